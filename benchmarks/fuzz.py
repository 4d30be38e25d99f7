"""`make fuzz`: no page may give a traceback, and the time must grow with the size and no faster."""

import re
import sys
import time
import timeit
import traceback
from collections.abc import Callable
from contextlib import closing
from fractions import Fraction
from itertools import product
from random import Random

from harness.pages import converter_for
from site_plugins.builder import Builder
from site_plugins.checks.compare import compare
from site_plugins.checks.equalities import proofread
from site_plugins.checks.glyphs import CHECK, WALL, seen
from site_plugins.checks.parser import parse
from site_plugins.checks.prose import PageReader
from site_plugins.page.conversion import SYNTAXES, read_block
from site_plugins.problems import Place, Problems
from site_plugins.render.filling import fill
from site_plugins.runner.values import Computed
from site_plugins.source.blocks import Surroundings
from site_plugins.source.lists import loose_items
from site_plugins.source.records import Check, placeholder
from site_plugins.source.scanner import Scanner
from site_plugins.source.tex import mend_tex
from site_plugins.source.text import Line, Text

PIECES = [
    *r"$ $$ \( \) \[ \] \\ { } { } ^ _ & % , . ; ( ) [ ] | ! / - − +".split(),
    *"0 1 25 0,5 000 x é √ ² ½ 10 e × * ** ` `` = = ≈ ± π ° : cos log ~~ <!--!-->".split(),
    *r"\frac \sqrt \text{ \begin{aligned} \end{aligned}".split(),
    *r"\begin{pmatrix} \end{pmatrix} \binom \det \{ \} \overline \cancel".split(),
    *r"\label{a} \eqref{a} \tag{1} \left( \right) \, \SI".split(),
    *("<!--= 1 -->", "<!--~ 1, 2 -->", "<!--=> -2 -->", "<!--", "-->", "<!--=", "$1<!--= 1 -->$", "$x$"),
    *(
        "<b>",
        "</b>",
        "<sup>",
        "</sup>",
        "<div markdown>",
        "</div>",
        "<pre>",
        "<a b='",
        "&nbsp;",
        "\x02",
        "\ue000",
    ),
    *(
        "[a](#depth?k=2)",
        "[](#a)",
        "](",
        "#a?",
        "![",
        "[^1]",
        "\n[^1]: ",
        "\n|a|b|\n|-|-|\n",
        "\U000f0001",
        "\0",
    ),
    *(
        " ",
        " ",
        " ",
        "\n",
        "\n",
        "\n\n",
        "\n    ",
        "\n  ",
        "\n> ",
        "\n- ",
        "\n# ",
        "\n```\n",
        "\n!!! note\n",
        "\t",
    ),
    *(
        f"\n{'/' * size} {name}"
        for size in (3, 4)
        for name in ("", "\n", "\n", "solution", "theorem | ", "figure")
    ),
    *("\n/// question | 1\n", "\n/// figure | depth\n", "\n/// python\n", "\n    label: a\n", "\n    k: 2\n"),
]
EXTENSIONS = (
    "attr_list",
    "md_in_html",
    "def_list",
    "pymdownx.details",
    "pymdownx.caret",
    "pymdownx.inlinehilite",
)
REPEATED = [
    *(
        "1 ",
        "1,",
        "- ",
        "−",
        "(",
        "(1 ",
        "|1",
        "]",
        "√",
        "x1",
        "a",
        " ",
        "! ",
        "«",
        "1<!--= 1 --> ",
        "<!--= 1 -->",
    ),
    *("1 + ", "1/", "2^", "1 = ", "1 = 2, ", "1<!--= 1 --> + ", "ln ", "π<!--= 1 -->", "x₁<!--= 1 -->"),
    *("$", "$ a ", "5 $ ", "\\(", "\\[1\\] ", "<!-- ", "](#", "[](#a) ", ' a="x"', "<b>", "\\frac ", "%"),
    *(
        "\n///",
        "\n/// a",
        "\n/// lemma\n///\n",
        "\n- a\n\n  $x$\n",
        "\n```\na\n```\n",
        "\n    $",
        "\n\n$x$ a",
    ),
]
SMALL, GROWTH, SLOWEST = 400, 8, 3


def fuzz(convert: Callable[..., object], seconds: float) -> int:
    seed, failures, end = int(time.time()) * 10**6, 0, time.monotonic() + seconds
    first = seed
    while time.monotonic() < end:
        random, seed = Random(seed), seed + 1
        text = "".join(random.choices(PIECES, k=random.randint(1, 40)))
        try:
            convert(text, *EXTENSIONS)
        except Exception:
            failures += 1
            print(f"{text!r}\n{traceback.format_exc(limit=-2)}")
    print(f"{seed - first} pages, {failures} tracebacks")
    return failures


def our_parsers(builder: Builder) -> dict[str, Callable[[str], object]]:
    """Each alone: Markdown and MathJax have slow cases of their own."""

    def as_text(text: str) -> Text:
        return Text([Line(line, Place("page.md", 1), [line]) for line in text.split("\n")])

    def as_html(text: str) -> str:
        return re.sub("<!--=.*?-->", placeholder(0), text)

    return {
        "scanner": lambda text: Scanner(
            as_text(text), (), Surroundings(SYNTAXES, read_block, (), lambda _: None, bool)
        ).scan(),
        "lists": lambda text: loose_items(as_text(text)),
        "TeX": lambda text: mend_tex(text, lambda *_: None),
        "typography": lambda text: builder.tools.typography.spaced(text, []),
        "reader": lambda text: PageReader(lambda _: (CHECK, [0])).read(as_html(text).replace("<!-- ", "")),
        "checks": verify_line,
        "filling": lambda text: fill(as_html(text), {}, {}),
    }


def verify_line(text: str) -> None:
    """Hold each check of one line to 1, and proofread the line. Each call has its own, past the caches."""
    line = WALL + CHECK.join(map(seen, re.split("<!--=.*?-->", f"{text} {time.time_ns()}")))
    check = Check(Place("page.md", 1), "", exact=True, expression="1")
    for rank in range(len(parse(line).marks)):
        compare(check, Computed([Fraction(1)]), line, rank, ",", Problems())
    proofread(line, set(), [])


def seconds_of(work: Callable[[str], object], text: str) -> float:
    return min(timeit.repeat(lambda: work(text), timer=time.process_time, repeat=2, number=1))


def growth(parsers: dict[str, Callable[[str], object]]) -> int:
    cases = list(product(parsers, REPEATED, ("a {} fin", "a <b {} fin>", "$$ {} $$")))
    failures = 0
    for name, piece, around in cases:
        before, after = (seconds_of(parsers[name], around.format(piece * n)) for n in (SMALL, SMALL * GROWTH))
        if after > max(0.1, SLOWEST * GROWTH * before):
            failures += 1
            print(
                f"{name}, {around.format(piece)!r}: {before:.3f} s, then {after:.2f} s at {GROWTH}× the size"
            )
    print(f"{len(cases)} repeated patterns, {failures} grow too fast")
    return failures


if __name__ == "__main__":
    with closing(Builder()) as builder:
        converter = converter_for(builder)
        sys.exit(
            fuzz(converter, float(sys.argv[1]) if sys.argv[1:] else 180) + growth(our_parsers(builder)) > 0
        )
