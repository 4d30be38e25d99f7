"""Typeset a page's formulas, with the course's macros and the values written into them."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape

from ..problems import Problems
from ..source.blocks import STATEMENTS
from ..source.records import FIRST_MARK, MARK_IN_TEX, Formula, Macro
from ..source.tex import mend_tex
from .typesetter import Tex, Typeset, Typesetter
from .values import in_tex

LATEX_STATEMENT = re.compile(r"\\begin\{(" + "|".join(STATEMENTS) + r")\}")
IN_A_TITLE = re.compile(r"(?<![\w\\])\$(?=\S)([^$]+)(?<=\S)\$(?!\w)|\\\((.+?)\\\)")


class Formulas:
    def __init__(self, typesetter: Typesetter, macros: Sequence[Macro], decimal_mark: str) -> None:
        self._typesetter, self._macros, self._decimal_mark = typesetter, macros, decimal_mark

    def typeset(
        self, formulas: Sequence[Formula], values: Mapping[int, Fraction], prefix: str, problems: Problems
    ) -> list[Typeset]:
        """`values` are those to write, by their record's number. `prefix` starts equations' numbers."""
        if not formulas:
            return []
        preamble = [Tex(macro.definition) for macro in self._macros]
        wanted = [self._tex_of(formula, values) for formula in formulas]
        results = self._typesetter.typeset(preamble + wanted, prefix)
        for macro, result in zip(self._macros, results, strict=False):
            if result.error:
                problems.report(macro.place, f"bad TeX in this macro: {result.error}; mend it")
        typeset = []
        for formula, (tex, _, _), result in zip(formulas, wanted, results[len(preamble) :], strict=True):
            if result.error:
                tex, statement = " ".join(tex.split()), LATEX_STATEMENT.match(tex)
                mend = f"write a `/// {statement[1]}` block" if statement else "mend the formula"
                problems.report(formula.place, f"bad TeX in `{tex[:60]}`: {result.error}; {mend}")
                result = Typeset(f"<code>{escape(tex)}</code>", tex, error=result.error)
            typeset.append(result)
        return typeset

    def plain(self, title: str) -> str:
        """A title from the menu or the front matter, which Markdown never sees, with its formulas as text."""

        def as_text(found: re.Match[str]) -> str:
            tex = mend_tex(found[1] or found[2], lambda *_: None)
            result = self._typesetter.typeset([*(Tex(macro.definition) for macro in self._macros), Tex(tex)])[
                -1
            ]
            return found[0] if result.error else result.text

        return IN_A_TITLE.sub(as_text, title)

    def _tex_of(self, formula: Formula, values: Mapping[int, Fraction]) -> Tex:
        """What is shown, and what is read: the same, with each mark left in."""
        shown, *pieces = MARK_IN_TEX.split(formula.tex)
        marked = shown
        for mark, after in zip(pieces[::2], pieces[1::2], strict=True):
            value = values.get(formula.inside[ord(mark) - FIRST_MARK])
            if value is None:
                shown, marked = shown + after, marked + mark + after
            else:
                marked += in_tex(value, self._decimal_mark, shown, after, mark) + after
                shown += in_tex(value, self._decimal_mark, shown, after) + after
        return Tex(shown.strip(), formula.display, marked if pieces else "")
