"""The no-break spaces of the site's language, put in for the author."""

import re
from collections.abc import Sequence
from html import unescape
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from ..language import Language

VERBATIM = {"code", "pre", "kbd", "samp", "script", "style"}
NO_BREAK = "\u00a0\u202f"
# n!, and 5! or (n − 1)! where the sentence goes on.
FACTORIAL = r"(?<=(?<![\w’'-])[b-xzB-XZ])!|(?<=[0-9)ay])(?<![^\W\d][ay])!(?:\x02|\)|\s+[a-zà-ÿ=×/+−<>≈-])"


def where_space_goes_before(mark: str) -> str:
    """Not in 12:30, a URL or a smiley: with no space already there, only at the end of a word."""
    sign = re.escape(mark)
    if mark == "%":
        return r"(?<=[0-9\x03]) (?=%)"
    if mark not in ";?!:":
        return rf"(?<![{NO_BREAK} \n])[ \n]*+(?={sign})"
    run, not_before = (":{1,9}", r"[-)(\w]") if mark == ":" else ("[;?!]{1,9}", "[-)(]")
    typed = rf"(?<![ \n])[ \n]++(?={sign}(?!{not_before}))"
    ends_word = rf"(?:(?<=[\w)»\x03…%])|^)(?={sign})(?={run}(?:[\s)»]|\x02lesson|$))"
    return f"{typed}|(?!{FACTORIAL}){ends_word}"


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
            rules.append((rf"(?<=[0-9\x03]{space};) (?=[-−]?[0-9][0-9,]*[)\[\]{space}])", "\u00a0"))
        self._marks_before, self._marks_after = set(language.space_after), set(language.space_before)
        self._rules = [(re.compile(pattern), space) for pattern, space in rules]

    def spaced(self, text: str, stash: Sequence[object]) -> str:
        def as_character(entity: re.Match[str]) -> str:
            """A space typed as &nbsp; beside punctuation, so that the rules see it and add no second one."""
            space = unescape(str(stash[int(entity[1])])[:10]) if int(entity[1]) < len(stash) else ""
            neighbours = text[entity.start() - 1 : entity.start()], text[entity.end() : entity.end() + 1]
            is_beside = neighbours[0] in self._marks_before or neighbours[1] in self._marks_after
            return space if is_beside and space.isspace() else entity[0]

        text = HTML_PLACEHOLDER_RE.sub(as_character, text)
        for pattern, space in self._rules:
            text = pattern.sub(space, text)
        return text

    def add_spaces(self, element: Element, stash: Sequence[object]) -> None:
        """`stash` holds the raw HTML and the entities that Markdown has set aside."""
        if element.tag in VERBATIM:
            return
        if element.text and not isinstance(element.text, AtomicString):
            element.text = self.spaced(element.text, stash)
        for child in element:
            self.add_spaces(child, stash)
            if child.tail:
                child.tail = self.spaced(child.tail, stash)
