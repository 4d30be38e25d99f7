"""The no-break spaces of the site's language, put in for the author."""

import re
from collections.abc import Sequence
from html import unescape
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from .language import Language

VERBATIM = {"code", "pre", "kbd", "samp", "script", "style"}
NO_BREAK = "\u00a0\u202f"
# A factorial takes no space: n!, and 5! or (n − 1)! where the sentence goes on. In French, a and y are words.
AFTER_A_LONE_LETTER = r"(?<=(?<![\w’'-])[b-xzB-XZ])"
AFTER_A_TERM = r"(?<=[0-9)ay])(?<![^\W\d][ay])"
SENTENCE_GOES_ON = r"(?:\x02|\)|\s+[a-zà-ÿ=×/+−<>≈-])"
FACTORIAL = f"{AFTER_A_LONE_LETTER}!|{AFTER_A_TERM}!{SENTENCE_GOES_ON}"
LONGEST_ENTITY = 10  # Of those that are a space, such as &#x0202f;.


def where_space_goes_before(sign: str) -> str:
    r"""A pattern for the gap before this sign. \x02 and \x03 are the two ends of a placeholder.

    Where no space was typed, only the end of a word counts: not 12:30, an address or a smiley.
    """
    escaped = re.escape(sign)
    if sign == "%":
        return r"(?<=[0-9\x03]) (?=%)"
    if sign not in ";?!:":
        return rf"(?<![{NO_BREAK} \n])[ \n]*+(?={escaped})"
    run_of_signs, smiley = (":{1,9}", r"[-)(\w]") if sign == ":" else ("[;?!]{1,9}", "[-)(]")
    typed_space = rf"(?<![ \n])[ \n]++(?={escaped}(?!{smiley}))"
    after_word = r"(?:(?<=[\w)»\x03…%])|^)"
    before_gap = rf"(?={run_of_signs}(?:[\s)»]|\x02lesson|$))"
    return f"{typed_space}|(?!{FACTORIAL}){after_word}(?={escaped}){before_gap}"


class Typography:
    def __init__(self, language: Language) -> None:
        rules = [(where_space_goes_before(sign), space) for sign, space in language.space_before.items()]
        rules += [
            (rf"(?<={re.escape(sign)})[ \n]*+(?![{NO_BREAK}])", space)
            for sign, space in language.space_after.items()
        ]
        if language.space_in_thousands:
            rules.append((r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))", language.space_in_thousands))
        # Between coordinates, as in (2 ; −1,5), the line must not break after the semicolon either.
        if space := language.space_before.get(";"):
            rules.append((rf"(?<=[0-9\x03]{space};) (?=[-−]?[0-9][0-9,]*[)\[\]{space}])", "\u00a0"))
        self._language = language
        self._rules = [(re.compile(pattern), space) for pattern, space in rules]

    def spaced(self, text: str, stash: Sequence[object]) -> str:
        """The text with the language's no-break spaces."""

        def as_character(entity: re.Match[str]) -> str:
            """Decode an &nbsp; typed beside punctuation, so that the rules see it and add no second space."""
            index, (start, end) = int(entity[1]), entity.span()
            space = unescape(str(stash[index])[:LONGEST_ENTITY]) if index < len(stash) else ""
            before, after = text[start - 1 : start], text[end : end + 1]
            is_beside = before in self._language.space_after or after in self._language.space_before
            return space if is_beside and space.isspace() else entity[0]

        text = HTML_PLACEHOLDER_RE.sub(as_character, text)
        for pattern, space in self._rules:
            text = pattern.sub(space, text)
        return text

    def add_spaces(self, element: Element, stash: Sequence[object]) -> None:
        """Space all the prose of a tree. `stash` has the raw HTML and entities that Markdown set aside."""
        if element.tag in VERBATIM:
            return
        if element.text and not isinstance(element.text, AtomicString):
            element.text = self.spaced(element.text, stash)
        for child in element:
            self.add_spaces(child, stash)
            if child.tail:
                child.tail = self.spaced(child.tail, stash)
