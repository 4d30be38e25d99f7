"""`make fuzz`: no page may give a traceback, and the time must grow with the size and no faster."""

import sys
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from random import Random

from markdown import markdown

from harness.pages import USUAL, converter_for
from site_plugins.builder import Builder

PIECES = [
    *r"$ $$ \( \) \[ \] \\ { } { } ^ _ & % , . ; ( ) [ ] | ! / - − + 0 1 25 0,5 000 x é √ ² ½ 10 e × * ** ` ``".split(),
    *r"\frac \sqrt \text{ \begin{aligned} \end{aligned} \label{a} \eqref{a} \tag{1} \left( \right) \, \SI".split(),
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
SMALL, GROWTH, SLOWEST = 500, 8, 3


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


def seconds_of(work: Callable[[str], object], text: str) -> float:
    start = time.perf_counter()
    work(text)
    return time.perf_counter() - start


def growth(convert: Callable[..., object]) -> int:
    """Markdown itself is slow on some of these, and runs up to three times: that much is not ours."""
    failures = 0
    for piece in REPEATED:
        for around in ("a <b {} fin", "$$ {} $$"):
            small, large = (around.format(piece * count) for count in (SMALL, SMALL * GROWTH))
            before, after = seconds_of(convert, small), seconds_of(convert, large)
            ours = (
                after - 4 * seconds_of(lambda text: markdown(text, extensions=USUAL), large)
                if after > 1
                else 0
            )
            if ours > 1 and ours > SLOWEST * GROWTH * before:
                failures += 1
                print(
                    f"{around.format(piece)!r}: {before:.2f} s, then {after:.2f} s at {GROWTH} times the size"
                )
    print(f"{2 * len(REPEATED)} patterns, {failures} grow too fast")
    return failures


if __name__ == "__main__":
    with closing(Builder()) as builder:
        converter = converter_for(builder)
        sys.exit(fuzz(converter, float(sys.argv[1]) if sys.argv[1:] else 180) + growth(converter) > 0)
