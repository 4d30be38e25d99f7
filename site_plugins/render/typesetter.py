"""Formulas become HTML at build time, with MathML for screen readers and for the checks."""

import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError, fromstring

from ..problems import SetupError
from ..theme.material import UNSEARCHED
from ..toolchain.deno import deno_process
from ..toolchain.processes import LineProcess, NoAnswerError
from .plain_text import plain_text

REMEMBERED_PAGES = 500  # So that a preview typesets only what has changed, in bounded memory.
PATIENCE_IN_SECONDS = 120
UNKNOWN_NUMBER = "???"  # What MathJax writes for a label that has no number.
NO_SUCH_LABEL = r"No numbered formula of this page has this \label"


class Tex(NamedTuple):
    """A formula to typeset. `marked`, never shown, is its TeX with a mark for each check, if it has any."""

    tex: str
    display: bool = False
    marked: str = ""


class Typeset(NamedTuple):
    """A typeset formula. `text` is for where markup cannot go. A label is a name, a number and an anchor."""

    html: str = ""
    text: str = ""
    mathml: str = ""
    labels: Sequence[tuple[str, str, str]] = ()
    error: str = ""
    source: Tex = Tex("")


class Typesetter:
    """Runs typeset.js. `css` and `characters` are what all the formulas typeset so far need."""

    def __init__(self) -> None:
        self._process: LineProcess | None = None
        self._pages: dict[tuple[tuple[Tex, ...], str], list[Typeset]] = {}
        self.css = ""
        self.characters: set[str] = set()

    def typeset(self, formulas: Sequence[Tex], prefix: str = "") -> Sequence[Typeset]:
        """Typeset a whole page, since its formulas share macros and labels. `prefix` starts each number."""
        key = (tuple(formulas), prefix)
        if key not in self._pages:
            answer = self._ask({"formulas": formulas, "prefix": prefix})
            if len(self._pages) >= REMEMBERED_PAGES:
                del self._pages[next(iter(self._pages))]
            self._pages[key] = [assemble(formula) for formula in answer["formulas"]]
            self.css = answer["css"]
            self.characters.update(*(unescape(formula.html) for formula in self._pages[key]))
        return self._pages[key]

    def expanded(self, formulas: Sequence[str]) -> list[str]:
        """Write out the macros that a page's formulas define, and our own commands, for another MathJax."""
        return list(self._ask({"expand": formulas}))

    def _ask(self, question: object) -> Any:
        self._process = self._process or deno_process(Path(__file__).with_name("typeset.js"))
        try:
            return self._process.ask(question, patience=PATIENCE_IN_SECONDS)
        except NoAnswerError:
            self.close()
            raise SetupError("MathJax stopped, or ran for two minutes on one page.") from None
        except SetupError:
            self.close()
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def assemble(result: dict[str, Any]) -> Typeset:
    """Make a Typeset of MathJax's answer for one formula, or give the error that it hides."""
    if "error" in result:
        return Typeset(error=result["error"])
    try:
        tree = fromstring(result["mathml"])
    except ParseError:
        return Typeset(error="It holds a character that a page cannot show")
    if any(not element.get("href", "#").startswith("#") for element in tree.iter()):  # \mmlToken can set one.
        return Typeset(error="A formula may not link outside its page")
    if any(element.text in (UNKNOWN_NUMBER, f"({UNKNOWN_NUMBER})") for element in tree.iter()):
        return Typeset(error=NO_SUCH_LABEL)
    labels = [(name, plain_text(fromstring(tag)), anchor) for name, tag, anchor in result["labels"]]
    numbered = [label for label in labels if label[1] != UNKNOWN_NUMBER]
    html = accessible(result["html"], result["mathml"], is_display=tree.get("display") == "block")
    return Typeset(html, plain_text(tree), result["marked"] or result["mathml"], numbered)


def accessible(html: str, mathml: str, *, is_display: bool) -> str:
    """Hide the drawn formula from screen readers, and give them its MathML instead."""
    html = html.replace("<mjx-math", f'<mjx-math aria-hidden="true" {UNSEARCHED}')
    html = html.replace("<a href", '<a tabindex="-1" href')  # What is hidden takes no focus.
    if is_display:  # It may scroll, so the keyboard must be able to reach it.
        html = html.replace("<mjx-container", f'<mjx-container tabindex="0" {UNSEARCHED}', 1)
    spoken = re.sub(r'(<\w+) id="[^"]*"', r"\1", mathml)  # The drawn formula has the anchors.
    unclosed = html.removesuffix("</mjx-container>")
    return f"{unclosed}<mjx-assistive-mml>{spoken}</mjx-assistive-mml></mjx-container>"
