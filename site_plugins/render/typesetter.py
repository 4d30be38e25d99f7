"""Formulas become HTML at build time, with MathML for screen readers."""

import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ..bundle.cache import digest
from ..bundle.fonts import trimmed_font
from ..bundle.processes import LineProcess, NoAnswerError
from ..bundle.toolchain import deno_process, installed
from ..problems import SetupError
from ..theme.material import UNSEARCHED

Formulas = tuple[tuple[str, bool], ...]
"""Each formula's TeX, and whether it is displayed."""

SCRIPTS = {
    "msub": str.maketrans("0123456789+−()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ"),
    "msup": str.maketrans("0123456789+−()ikn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱᵏⁿ"),
}
ACCENTS = str.maketrans({"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"})
REMEMBERED_PAGES = 500
FONTS = "node_modules/@mathjax/mathjax-newcm-font/chtml/woff2/*"


class Typeset(NamedTuple):
    """`text` stands for the formula where markup cannot go: contents, titles, attributes."""

    html: str = ""
    text: str = ""
    error: str = ""


class Typesetter:
    def __init__(self) -> None:
        self._process: LineProcess | None = None
        self._pages: dict[Formulas, list[Typeset]] = {}
        self._css = ""
        self._fonts: dict[str, bytes] = {}
        self._characters: set[str] = set()

    def typeset(self, formulas: Formulas) -> Sequence[Typeset]:
        """A whole page at once, since a formula may define a macro for the next."""
        if formulas and formulas not in self._pages:
            self._process = self._process or deno_process(Path(__file__).with_name("typeset.js"))
            try:
                answer = self._process.ask(formulas, patience=120)
            except NoAnswerError:
                self.close()
                raise SetupError("MathJax stopped, or ran for two minutes on one page.") from None
            if len(self._pages) >= REMEMBERED_PAGES:
                del self._pages[next(iter(self._pages))]
            self._pages[formulas] = [assemble(**formula) for formula in answer["formulas"]]
            self._fonts = self._fonts or {path.name: path.read_bytes() for path in installed().glob(FONTS)}
            self._css = answer["css"]
            self._characters.update(*(unescape(formula.html) for formula in self._pages[formulas]))
        return self._pages.get(formulas, [])

    def assets(self, *, trim_fonts: bool) -> dict[str, bytes]:
        """The style sheet for all that was typeset, and the fonts that it names."""
        if not self._css:
            return {}
        css = re.sub(r"\s*\n\s*", "", self._css).replace("@font-face", "\n@font-face")
        css = css.replace('format("woff2");', 'format("woff2");font-display:swap;')
        fonts = {}
        for path in map(Path, re.findall(r'fonts/([^"]+)', css)):
            font = self._fonts[path.name]
            font = trimmed_font(font, self._characters) if trim_fonts else font
            name = f"fonts/{path.stem}.{digest(font)}.woff2"
            fonts[name], css = font, css.replace(f"fonts/{path.name}", name)
        return {f"maths.{digest(css.encode())}.css": css.encode(), **fonts}

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def assemble(html: str = "", mathml: str = "", error: str = "") -> Typeset:
    if error:
        return Typeset(error=error)
    tree = ElementTree.fromstring(mathml)
    if any(not element.get("href", "#").startswith("#") for element in tree.iter()):  # \mmlToken can set one.
        return Typeset(error="A formula may not link outside its page")
    if any(element.text in ("???", "(???)") for element in tree.iter()):
        return Typeset(error=r"No displayed formula before it has this \label and a \tag")
    html = html.replace("<mjx-math", f'<mjx-math aria-hidden="true" {UNSEARCHED}')
    if tree.get("display") == "block":  # It may scroll, so the keyboard must be able to reach it.
        html = html.replace("<mjx-container", f'<mjx-container tabindex="0" {UNSEARCHED}', 1)
    spoken = f"<mjx-assistive-mml>{mathml}</mjx-assistive-mml></mjx-container>"
    return Typeset(html.removesuffix("</mjx-container>") + spoken, plain_text(tree))


def plain_text(element: ElementTree.Element) -> str:
    tag, parts = element.tag.rpartition("}")[2], [plain_text(child) for child in element]
    if tag in SCRIPTS:
        return parts[0] + parts[1].translate(SCRIPTS[tag])
    if tag == "msubsup":
        return parts[0] + parts[2].translate(SCRIPTS["msup"]) + parts[1].translate(SCRIPTS["msub"])
    if tag == "mover":
        return parts[0] + parts[1].translate(ACCENTS)
    if tag == "mfrac":
        return "/".join(f"({part})" if re.search("[-+−]", part) else part for part in parts)
    if tag == "msqrt":
        return f"√({''.join(parts)})"
    return re.sub("[\u2061-\u2064]", "", element.text or "") + "".join(parts)
