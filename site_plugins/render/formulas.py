"""Typeset a page's formulas, with the course's macros and the values written into them."""

import re
from collections.abc import Collection, Mapping, Sequence
from html import escape

from ..problems import Problems
from ..runner.values import Written
from ..source.records import FIRST_MARK, MARK_IN_TEX, Formula, Macro
from ..source.tex import mend_tex
from .labels import STATEMENTS, Labels
from .typesetter import NO_SUCH_LABEL, Tex, Typeset, Typesetter
from .values import in_tex

LATEX_STATEMENT = re.compile(r"\\begin\{(" + "|".join(STATEMENTS) + r")\}")
REFERENCE = re.compile(r"\\(?P<form>eqref|ref) *\{ *(?P<label>[^{}]*?) *\}")
LABEL = re.compile(r"\\label *\{ *([^{}]*?) *\}")
UNDEFINED = re.compile(r"Undefined control sequence \\(?P<name>[A-Za-z]+)")
FORMULA_IN_TITLE = re.compile(r"(?<![\w\\])\$(?=\S)([^$]+)(?<=\S)\$(?!\w)|\\\((.+?)\\\)")
LONGEST_QUOTE = 60  # Of a faulty formula, so that its message stays short.


class Formulas:
    def __init__(self, typesetter: Typesetter, macros: Sequence[Macro], decimal_mark: str) -> None:
        self._typesetter, self._macros, self._decimal_mark = typesetter, macros, decimal_mark
        self._preamble = [Tex(macro.definition) for macro in macros]

    def typeset(
        self, formulas: Sequence[Formula], values: Mapping[int, Written], labels: Labels, problems: Problems
    ) -> list[Typeset]:
        """Typeset a page's formulas, and report those that fail.

        `values` are those to write, by their record's number. `labels` are those of the blocks.
        """
        if not formulas:
            return []
        wanted = [self._tex_of(formula, values, labels) for formula in formulas]
        results = self._typesetter.typeset(self._preamble + wanted, labels.prefix)
        for macro, result in zip(self._macros, results, strict=False):
            if result.error:
                problems.report(macro.place, f"bad TeX in this macro: {result.error}; mend it")
        typeset = []
        known = {*labels, *(name for result in results for name, _, _ in result.labels)}
        for formula, asked, result in zip(formulas, wanted, results[len(self._macros) :], strict=True):
            if result.error:
                cause, tex = explained(result.error, asked.tex, known), " ".join(asked.tex.split())
                problems.report(formula.place, f"bad TeX in `{tex[:LONGEST_QUOTE]}`: {cause}")
                result = Typeset(f"<code>{escape(tex)}</code>", tex, error=result.error)
            typeset.append(result._replace(source=asked))
        return typeset

    def portable(self, formulas: Mapping[int, Typeset]) -> dict[int, str]:
        """Give the TeX of a page's formulas, with no macro and no label. Leave out any that still has one."""
        numbers = {name: number for formula in formulas.values() for name, number, _ in formula.labels}

        def number(found: re.Match[str]) -> str:
            shown = numbers.get(found["label"], "?")
            return rf"\textrm{{({shown})}}" if found["form"] == "eqref" else rf"\textrm{{{shown}}}"

        def without_labels(tex: str) -> str:
            as_tag = "" if r"\tag" in tex else r"\tag{{{}}}"
            tex = LABEL.sub(lambda found: as_tag.format(numbers.get(found[1], "?")), tex)
            return REFERENCE.sub(number, tex).replace("−", "-")

        sources = [formula.source for formula in formulas.values()]
        written = self._typesetter.expanded([source.tex for source in (*self._preamble, *sources)])
        texts = list(map(without_labels, written[len(self._preamble) :]))
        tried = self._typesetter.typeset(
            [Tex(text, s.display) for text, s in zip(texts, sources, strict=True)]
        )
        return {n: text for n, text, result in zip(formulas, texts, tried, strict=True) if not result.error}

    def plain(self, title: str) -> str:
        """A title from the menu or the front matter, which Markdown never sees, with its formulas as text."""

        def as_text(found: re.Match[str]) -> str:
            tex = mend_tex(found[1] or found[2], lambda *_: None)
            result = self._typesetter.typeset([*self._preamble, Tex(tex)])[-1]
            return found[0] if result.error else result.text

        return FORMULA_IN_TITLE.sub(as_text, title)

    def _tex_of(self, formula: Formula, values: Mapping[int, Written], labels: Labels) -> Tex:
        """Write the values into a formula, twice: to be shown, and with its marks left in for the checks."""
        shown, *pieces = MARK_IN_TEX.split(with_block_numbers(formula.tex, labels))
        marked = shown
        for mark, after in zip(pieces[::2], pieces[1::2], strict=True):
            value = values.get(formula.inside[ord(mark) - FIRST_MARK])
            if value is None:
                shown, marked = shown + after, marked + mark + after
            else:
                marked += in_tex(value, self._decimal_mark, shown, after, mark) + after
                shown += in_tex(value, self._decimal_mark, shown, after) + after
        return Tex(shown.strip(), formula.display, marked if pieces else "")


def with_block_numbers(tex: str, labels: Labels) -> str:
    """Write out each reference to a theorem or a figure, since MathJax knows only its equations."""

    def number(found: re.Match[str]) -> str:
        if not (label := labels.get(found["label"])):
            return found[0]
        return rf"\textrm{{({label.number})}}" if found["form"] == "eqref" else rf"\textrm{{{label.number}}}"

    return REFERENCE.sub(number, tex)


def explained(error: str, tex: str, labels: Collection[str]) -> str:
    """MathJax's error, with its mend. `labels` are those that the page has."""
    if statement := LATEX_STATEMENT.match(tex):
        return f"{error}; write a `/// {statement[1]}` block"
    if command := UNDEFINED.match(error):
        mend = f"correct it, or define `{command['name']}` under the plugin's `macros:` in mkdocs.yml"
        return f"{error}; {mend}"
    unknown = [found["label"] for found in REFERENCE.finditer(tex) if found["label"] not in labels]
    if error == NO_SUCH_LABEL and unknown:
        mend = "correct it or, for a label of another page, refer to it outside the formula"
        return f"No numbered formula or block of this page has the label {unknown[0]!r}; {mend}"
    return f"{error}; mend the formula"
