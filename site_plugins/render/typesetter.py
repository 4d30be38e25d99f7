"""Formulas become HTML at build time, with MathML for screen readers and for the checks."""

import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ..bundle.cache import digest
from ..bundle.fonts import trimmed_font
from ..bundle.processes import LineProcess, NoAnswerError
from ..bundle.toolchain import deno_process, installed
from ..problems import SetupError
from ..theme.material import UNSEARCHED
from .plain_text import plain_text

REMEMBERED_PAGES = 500
FONTS = "node_modules/@mathjax/*/chtml/woff2/*"
FONT_URL = re.compile(r'url\("[^"]*?([^"/]+)\.woff2"\) format\("woff2"\);')


class Tex(NamedTuple):
    """`marked` is the same TeX with a character in place of each check, if it has any. It is never shown."""

    tex: str
    display: bool = False
    marked: str = ""


class Typeset(NamedTuple):
    """`text` stands for the formula where markup cannot go. A label comes with its number and anchor."""

    html: str = ""
    text: str = ""
    mathml: str = ""
    labels: Sequence[tuple[str, str, str]] = ()
    error: str = ""


class Typesetter:
    def __init__(self) -> None:
        self._process: LineProcess | None = None
        self._pages: dict[tuple[tuple[Tex, ...], str], list[Typeset]] = {}
        self._css = ""
        self._fonts: dict[str, bytes] = {}
        self._characters: set[str] = set()

    def typeset(self, formulas: Sequence[Tex], prefix: str = "") -> Sequence[Typeset]:
        """A whole page at once, since formulas share macros and labels. `prefix` starts their numbers."""
        key = (tuple(formulas), prefix)
        if formulas and key not in self._pages:
            answer = self._ask({"formulas": formulas, "prefix": prefix})
            if len(self._pages) >= REMEMBERED_PAGES:
                del self._pages[next(iter(self._pages))]
            self._pages[key] = [assemble(formula) for formula in answer["formulas"]]
            self._fonts = self._fonts or {path.stem: path.read_bytes() for path in installed().glob(FONTS)}
            self._css = answer["css"]
            self._characters.update(*(unescape(formula.html) for formula in self._pages[key]))
        return self._pages.get(key, [])

    def _ask(self, question: object) -> Any:
        self._process = self._process or deno_process(Path(__file__).with_name("typeset.js"))
        try:
            return self._process.ask(question, patience=120)
        except NoAnswerError:
            self.close()
            raise SetupError("MathJax stopped, or ran for two minutes on one page.") from None

    def assets(self, *, trim_fonts: bool) -> dict[str, bytes]:
        """The style sheet for all that was typeset, and the fonts that it names."""
        files = {}

        def publish(url: re.Match[str]) -> str:
            font = self._fonts[url[1]]
            font = trimmed_font(font, self._characters) if trim_fonts else font
            files[name := f"fonts/{url[1]}.{digest(font)}.woff2"] = font
            return f'url("{name}") format("woff2");font-display:swap;'

        css = FONT_URL.sub(publish, re.sub(r"\s*\n\s*", "", self._css).replace("@font-face", "\n@font-face"))
        return {f"maths.{digest(css.encode())}.css": css.encode(), **files} if css else {}

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def assemble(result: dict[str, Any]) -> Typeset:
    if "error" in result:
        return Typeset(error=result["error"])
    try:
        tree = ElementTree.fromstring(result["mathml"])
    except ElementTree.ParseError:
        return Typeset(error="It holds a character that a page cannot show")
    if any(not element.get("href", "#").startswith("#") for element in tree.iter()):  # \mmlToken can set one.
        return Typeset(error="A formula may not link outside its page")
    if any(element.text in ("???", "(???)") for element in tree.iter()):
        return Typeset(error=r"No numbered formula of this page has this \label")
    html = result["html"].replace("<mjx-math", f'<mjx-math aria-hidden="true" {UNSEARCHED}')
    html = html.replace(
        "<a href", '<a tabindex="-1" href'
    )  # What is hidden from screen readers takes no focus.
    if tree.get("display") == "block":  # It may scroll, so the keyboard must be able to reach it.
        html = html.replace("<mjx-container", f'<mjx-container tabindex="0" {UNSEARCHED}', 1)
    numbered = [label for label in result["labels"] if label[1] != "???"]
    spoken = re.sub(r'(<\w+) id="[^"]*"', r"\1", result["mathml"])  # The visible formula has the anchors.
    html = (
        html.removesuffix("</mjx-container>")
        + f"<mjx-assistive-mml>{spoken}</mjx-assistive-mml></mjx-container>"
    )
    return Typeset(html, plain_text(tree), result["marked"] or result["mathml"], numbered)
