"""The addresses in a notebook's text, as the page needs them. No change adds or removes a line."""

import re
from collections.abc import Callable
from html import escape, unescape

ATTACHMENT = re.compile(r"""attachment:((?:[^\s"'()<>]|\([^\s()]*\))++)""")
RELATIVE_IN_HTML = re.compile(
    r"""(<(?:a|audio|img|source|video)\b[^<>]*?\b(?:href|src) *= *["']?+)(?![#/]|\w+:)""", re.IGNORECASE
)
IN_A_HEADINGS_ANCHOR = re.compile(r"\]\([^\s#()]*+#[^\s=()]*+\)")
"""With no `=` in it, an anchor's question mark is no link to a figure's state."""
REMOTE = r"(?:https?:)?//"
# What a browser would fetch from another host, and what Jupyter does not run. Code is only stepped over.
FETCHED = re.compile(
    rf"""
      (?P<code> `[^`\n]*+` )
    | (?P<script> <script\b .{{0,100000}}? </script> | <link\b [^<>]*+ > )
    | (?P<link> \[ | <a\b [^<>]*+ > \s*+ )?
      (?: !\[ (?P<alt> [^\[\]]*+ ) \] \( (?P<in_markdown> {REMOTE} (?:[^\s()]|\([^\s()]*\))++ ) [^()]*+ \)
        | < (?P<tag> audio|embed|iframe|img|source|video ) \b [^<>]*? \b src \s*=\s* ["']?
          (?P<in_html> {REMOTE} [^\s"'<>]++ ) [^<>]*+ > (?: \s*+ </(?P=tag)> )? )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
ALT = re.compile(r"""\balt *= *(["'])(.*?)\1""")


def without_other_hosts(text: str) -> tuple[str, list[int]]:
    """Make each picture of another host a link. Also give their rows, but for those that label a link."""
    rows = []

    def as_link(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        address, said = unescape(found["in_markdown"] or found["in_html"] or ""), ALT.search(found[0])
        label = escape(" ".join((found["alt"] or (said[2] if said else "")).split()) or host_of(address))
        if found["link"]:
            kept = found["link"].rstrip() + label
        elif address:
            rows.append(text.count("\n", 0, found.start()))
            kept = f'<a href="{escape(address)}" rel="noreferrer">{label}</a>'
        else:
            kept = ""
        return kept + "\n" * (found[0].count("\n") - kept.count("\n"))

    return FETCHED.sub(as_link, text), rows


def host_of(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]


def from_the_page(text: str, to_folder: str, attached: Callable[[str], str]) -> str:
    """MkDocs leads Markdown's links to the page's folder, and leaves those of raw HTML as they are."""
    text = ATTACHMENT.sub(lambda found: attached(found[1]) or found[0], text)
    text = IN_A_HEADINGS_ANCHOR.sub(lambda found: found[0].replace("?", "%3F"), text)
    return RELATIVE_IN_HTML.sub(lambda tag: tag[1] + to_folder, text)
