"""Our scripts and styles, as a site ships them."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..toolchain.cache import digest
from ..toolchain.deno import installed
from ..toolchain.esbuild import bundled
from ..toolchain.packages import Packages
from ..toolchain.sources import text_bytes

BROWSER = Path(__file__).parents[1] / "browser"
PREVIEW_SCRIPT = "preview/problems.js"
ENTRIES = {
    # Classic scripts run from the disk too. The first must be read even by a browser too old for the second.
    "boot.js": ("boot.js", {"format": "iife", "target": "es2017"}),
    "main.js": ("main.js", {"format": "iife", "target": "es2022"}),
    "worker.js": ("shared/worker.js", {"format": "esm", "target": "es2022"}),
    "cells.js": ("cell/runner.js", {"format": "esm", "target": "es2022"}),
}
"""By the name that it is published under, each script's source and its options for esbuild."""
SHEETS = (
    "shared/page.css",
    "figure/plot.css",
    "figure/controls.css",
    "figure/parts.css",
    "figure/figure.css",
    "figure/board.css",
    "question/question.css",
    "cell/cell.css",
    "work/notice.css",
    "work/progress.css",
    "statement/statement.css",
    "shared/still.css",
    "paper/paper.css",
)
CSS_COMMENT = re.compile(rb"/\*.*?\*/\s*", re.DOTALL)


def browser_sources() -> dict[str, bytes]:
    paths = {path.relative_to(BROWSER).as_posix(): path for path in BROWSER.rglob("*.js")}
    return {name: text_bytes(paths[name]) for name in sorted(paths)}


def page_scripts(after_boot: Sequence[Path]) -> dict[str, bytes]:
    """The scripts of a page that has figures, questions or cells. A theme's own go `after_boot`."""
    sources = browser_sources()
    sources["boot.js"] += b"".join(map(text_bytes, after_boot))
    scripts = bundled("the pages' scripts", dict(ENTRIES.values()), sources)
    return {name: scripts[source] for name, (source, _) in ENTRIES.items()}


def editor_script() -> bytes:
    """CodeMirror, and our settings for it."""
    name, options = "code_mirror.js", {"globalName": "lessonEditor", "target": "es2020"}
    return bundled("the cells' editor", {name: options}, {name: text_bytes(Path(__file__).with_name(name))})[
        name
    ]


def deck_files() -> dict[str, bytes]:
    """reveal.js, then our own script and styles for slides, in the order in which a deck loads them."""
    reveal, ours = installed() / "node_modules/reveal.js/dist", "deck/deck.js"
    files = {
        Path(name).name: (reveal / name).read_bytes()
        for name in ("reveal.css", "reveal.js", "plugin/notes.js")
    }
    files["deck.css"] = CSS_COMMENT.sub(b"", text_bytes(BROWSER / "deck/deck.css"))
    files["deck.js"] = bundled("the slides' script", {ours: ENTRIES["main.js"][1]}, browser_sources())[ours]
    folder = f"slides.{digest(*files.values())}"
    return {f"{folder}/{name}": content for name, content in files.items()}


def tabs_script() -> tuple[str, bytes]:
    """The name and the content of the script for pages with tabs, which may have no other."""
    script = text_bytes(BROWSER / "tabs.js")
    return f"tabs.{digest(script)}.js", script


def preview_files() -> dict[str, bytes]:
    return {name: text_bytes(BROWSER / name) for name in (PREVIEW_SCRIPT, "preview/problems.css")}


def stylesheet(packages: Packages, font_faces: bytes, of_theme: Sequence[Path]) -> dict[str, bytes]:
    """Our one style sheet, by its name. It needs no esbuild, which a site of plain text does not fetch."""
    sheets = [text_bytes(path) for path in (*(BROWSER / name for name in SHEETS), *of_theme)]
    css = CSS_COMMENT.sub(b"", b"\n".join([font_faces, packages.files["lesson_core/kit/marks.css"], *sheets]))
    return {f"lesson.{digest(css)}.css": css}
