"""One entry of a BibTeX file becomes a work. pybtex reads its fields, and pylatexenc their TeX."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError
from pylatexenc import latex2text, latexwalker

from .works import Person, Work, WorkError

# What pylatexenc would drop. An accent is a command of one sign, and it knows them all.
MORE_COMMANDS = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    **{"og": "«\u00a0", "fg": "\u00a0»", "textgreater": ">", "textless": "<", "textbar": "|"},
    **{"textunderscore": "_", "textbackslash": "\\", "textdollar": "$", "relax": "", "protect": ""},
    **dict.fromkeys(("em", "it", "bf", "sc", "rm", "tt", "itshape", "textsf", "texttt", "mbox"), ""),
    **dict.fromkeys(("textsuperscript", "textsubscript", "mkbibemph", "mkbibquote", "enquote"), ""),
}
COMMANDS = latex2text.get_default_latex_context_db()
COMMANDS.add_context_category(
    "more", [latex2text.MacroTextSpec(name, text) for name, text in MORE_COMMANDS.items()], prepend=True
)
COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
UNESCAPED = re.compile(r"(?<!\\)(?=[%&#])")
"""People leave these as they are in a title, where TeX would take % for a comment."""


def work_of(key: str, entry: str, strings: str, parent: str) -> Work:
    """`strings` has the file's @string definitions, and `parent` the entry that its `crossref` names."""
    fields, persons = parsed(entry, strings)
    if parent:
        inherited, their_persons = parsed(parent, strings)
        fields = {"booktitle": inherited.get("title", "")} | inherited | fields
        persons = their_persons | persons

    def first_of(*names: str) -> str:
        return as_text(next((fields[name] for name in names if fields.get(name)), ""))

    named = persons.get("author") or persons.get("editor") or []
    people = [person_of(person) for person in named if str(person) != "others"]
    dated = re.match("[0-9]{4}", first_of("date"))
    if not (first_of("title") or people):
        raise WorkError(f"the entry {key!r} has no title and no author; add them")
    return Work(
        key,
        people,
        has_others=len(people) < len(named),
        year=first_of("year") or (dated[0] if dated else ""),
        title=": ".join(filter(None, [first_of("title"), first_of("subtitle")])),
        within=first_of("journal", "journaltitle", "booktitle"),
        volume=first_of("volume"),
        number=first_of("number", "issue"),
        pages=re.sub(" ?[-–]+ ?", "–", first_of("pages")),
        edition=first_of("edition"),
        publisher=first_of("publisher", "school", "institution", "organization"),
        address=address_in(fields),
    )


def parsed(entry: str, strings: str) -> tuple[dict[str, str], dict[str, list[Any]]]:
    """Give the fields and the persons of an entry, by their names in small letters."""
    parser = Parser()
    try:
        parser.parse_string(strings)
    except PybtexError as error:
        raise WorkError(f"a @string of this file cannot be read ({error.args[0]}); mend it") from None
    try:
        found = next(iter(parser.parse_string(entry).entries.values()))
    except PybtexError as error:
        mend = "look for a missing comma or brace, and put each value between braces"
        line = getattr(error, "lineno", None) or 1
        raise WorkError(f"this entry cannot be read ({error.args[0]}); {mend}", line - 1) from None
    return (
        {name.lower(): value for name, value in found.fields.items()},
        {role.lower(): people for role, people in found.persons.items()},
    )


def as_text(tex: str) -> str:
    """Give what TeX would print, with no styles. pylatexenc drops a command that it does not know."""
    for name in COMMAND.findall(tex):
        if name.isalpha() and not COMMANDS.get_macro_spec(name):
            raise WorkError(f"`\\{name}` is unknown in an entry; type the text that it stands for")
    try:
        text = latex2text.LatexNodes2Text(COMMANDS).latex_to_text(
            UNESCAPED.sub(r"\\", tex), tolerant_parsing=False
        )
    except latexwalker.LatexWalkerError:
        raise WorkError(f"the TeX of `{tex[:60]}` cannot be read; for a dollar sign, write `\\$`") from None
    return re.sub("[ \n]+", " ", text).strip()


def person_of(person: Any) -> Person:
    family = as_text(" ".join([*person.prelast_names, *person.last_names, *person.lineage_names]))
    given = as_text(" ".join([*person.first_names, *person.middle_names]))
    # Jean-Pierre gives J.-P., and J.D. gives J. D.
    initials = re.sub(r"(\w)[^\s.-]*\.?\s*", r"\1. ", given).replace(" -", "-")
    return Person(family, initials.strip())


def address_in(fields: Mapping[str, str]) -> str:
    """A DOI lasts longer than an address. Only one on the web is kept: no other is safe in a link."""
    names = ("doi", "url", "howpublished", "eprint")
    doi, url, published, eprint = (re.sub(r"\\url\b|[\\{}]", "", fields.get(name, "")) for name in names)
    if found := re.search(r"10\.\S+", doi):
        return f"https://doi.org/{quote(found[0], safe='/%():;')}"
    if found := re.search(r"(?<!\S)https?://\S+", f"{url} {published}"):
        return found[0]
    is_on_arxiv = "arxiv" in (fields.get("archiveprefix", "").lower(), fields.get("eprinttype", "").lower())
    return f"https://arxiv.org/abs/{quote(eprint)}" if is_on_arxiv and eprint else ""
