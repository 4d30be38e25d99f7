"""The no-break spaces of the site's language, put in for the author."""

import re
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from ..language import Language

VERBATIM = {"code", "pre", "kbd", "samp", "script", "style"}
NO_BREAK = "\u00a0\u202f"


def where_space_goes_before(mark: str) -> str:
    """Not in 12:30, a URL or a smiley: with no space already there, only at the end of a word."""
    sign = re.escape(mark)
    if mark == "%":
        return r"(?<=[0-9\x03]) (?=%)"
    if mark not in ";?!:":
        return rf"(?<![{NO_BREAK} \n])[ \n]*(?={sign})"
    run, not_before = (":+", r"[-)(\w]") if mark == ":" else ("[;?!]+", "[-)(]")
    typed = rf"(?<![ \n])[ \n]+(?={sign}(?!{not_before}))"
    return rf"{typed}|(?:(?<=[\w)»\x03…%])|^)(?={sign})(?={run}(?:[\s)»]|$))"


class Typography:
    def __init__(self, language: Language) -> None:
        rules = [(where_space_goes_before(mark), space) for mark, space in language.space_before.items()]
        rules += [
            (rf"(?<={re.escape(mark)})[ \n]*+(?![{NO_BREAK}])", space)
            for mark, space in language.space_after.items()
        ]
        if language.space_in_thousands:
            rules.append((r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))", language.space_in_thousands))
        # Between coordinates, as in (2 ; −1,5), the line must not break after the semicolon either.
        if space := language.space_before.get(";"):
            rules.append((rf"(?<=[0-9]{space};) (?=[-−]?[0-9][0-9,]*[)\[\]{space}])", "\u00a0"))
        self._rules = [(re.compile(pattern), space) for pattern, space in rules]

    def spaced(self, text: str) -> str:
        for pattern, space in self._rules:
            text = pattern.sub(space, text)
        return text

    def add_spaces(self, element: Element) -> None:
        if element.tag in VERBATIM:
            return
        if element.text and not isinstance(element.text, AtomicString):
            element.text = self.spaced(element.text)
        for child in element:
            self.add_spaces(child)
            if child.tail:
                child.tail = self.spaced(child.tail)
