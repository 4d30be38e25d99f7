"""What the plugin costs an author."""

import os
import re
import shutil
import subprocess
import time
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from uuid import uuid4

from harness.courses import code_cell, config, notebook, shown, text_cell
from harness.reader import LESSON_1
from harness.sites import MKDOCS, QUIET, copy_course, page_once_it_holds, serving, write_files

from .bench import RELEASE, RUNS, Bench, Row, released_checkout

LESSON = f"docs/{LESSON_1.rstrip('/')}.md"
SAVES = 3
PAUSE = 6  # Seconds between two saves, in which the spare interpreter starts.


def on_released_pages(folder: Path, released: Path) -> Path:
    """Copy today's code with the release's pages, whose work does not grow with the course."""
    copy_course(folder)
    shutil.rmtree(folder / "docs")
    shutil.copytree(released / "docs", folder / "docs")
    shutil.copy(released / "mkdocs.yml", folder)
    return folder


def rivals(folder: Path) -> tuple[Path, Path]:
    """Today's code and the release's, with the same pages."""
    folder.mkdir()
    theirs = released_checkout(folder / "released")
    return on_released_pages(folder / "ours", theirs), theirs


def rebuild(bench: Bench) -> Iterator[Row]:
    """From a save to the new page being served. Each edit is new to the cache."""
    ours, theirs = rivals(bench.scratch / "serving")
    edits = {
        "a text edit": (LESSON, "\nRetouche {word}, avec $x_{run}$.\n"),
        "an edit of a figure": ("lesson_core/figures/slice.py", "# {word}\n"),  # The page shows this file.
    }
    with serving(ours) as our_url, serving(theirs) as their_url:
        for what, (file, text) in edits.items():
            times: dict[Path, list[float]] = {ours: [], theirs: []}
            for run in range(SAVES):
                for folder, url in ((ours, our_url), (theirs, their_url)):
                    time.sleep(PAUSE)
                    word, start = uuid4().hex, time.perf_counter()
                    with (folder / file).open("a", encoding="utf-8") as edited:
                        edited.write(text.format(word=word, run=run))
                    page_once_it_holds(url + LESSON_1, word)
                    times[folder].append(time.perf_counter() - start)
            yield Row(f"Rebuild after {what}", median(times[ours]), median(times[theirs]), "s", RELEASE)


def second_build(bench: Bench) -> Iterator[Row]:
    ours, theirs = rivals(bench.scratch / "again")
    _, *runs = [(cost_of_build(ours)[0], cost_of_build(theirs)[0]) for _ in range(1 + RUNS)]
    seconds, their_seconds = map(median, zip(*runs, strict=True))
    yield Row("Second strict build, nothing changed", seconds, their_seconds, "s", RELEASE)


def decks(bench: Bench) -> Iterator[Row]:
    with_decks, without = (copy_course(bench.scratch / name) for name in ("with-decks", "without"))
    settings = (without / "mkdocs.yml").read_text(encoding="utf-8")
    (without / "mkdocs.yml").write_text(settings.replace("slides: true", "slides: false"), encoding="utf-8")
    _, *runs = [(cost_of_build(with_decks)[0], cost_of_build(without)[0]) for _ in range(1 + RUNS)]
    seconds, their_seconds = map(median, zip(*runs, strict=True))
    yield Row("Second strict build, with slides", seconds, their_seconds, "s", "without")


def cost_of_build(folder: Path) -> tuple[float, float]:
    """Seconds, and the peak MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([*MKDOCS, "build", "--strict", "--quiet"], cwd=folder, env=os.environ | QUIET)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The build in {folder} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1e3


def scaling(bench: Bench) -> Iterator[Row]:
    once, released = rivals(bench.scratch / "scaling")
    tenfold = on_released_pages(bench.scratch / "tenfold", released)
    for copy in range(9):
        shutil.copytree(once / "docs", tenfold / f"docs/{copy}", ignore=shutil.ignore_patterns("manual"))
        for page in (tenfold / f"docs/{copy}").rglob("*.md"):
            page.write_text(made_different(page.read_text(encoding="utf-8"), copy), encoding="utf-8")

    def after_a_python_edit(folder: Path) -> tuple[float, float]:
        with (folder / "lesson_core/examples.py").open("a", encoding="utf-8") as file:
            file.write(f"# {uuid4().hex}\n")
        return cost_of_build(folder)

    runs = [(*after_a_python_edit(tenfold), *after_a_python_edit(once)) for _ in range(3)]
    seconds, memory, base_seconds, base_memory = map(median, zip(*runs, strict=True))
    yield Row("Build time, ten times the pages", seconds, base_seconds, "s", "four lessons")
    yield Row("Build memory, ten times the pages", memory, base_memory, "MB", "four lessons")


def large_notebooks(bench: Bench) -> Iterator[Row]:
    """Each is new to the cache. A tenth of its bytes is text with formulas, and the rest is saved output."""

    def seconds_for(megabytes: float) -> float:
        cells = [code_cell("import torch")]
        for rank in range(round(megabytes * 100)):
            text = f"## Partie {rank}\n\n$x_{{{uuid4().int}}}$ " + "Une phrase de ce long carnet. " * 30
            picture = shown({"image/png": b64encode(os.urandom(6400)).decode()})
            cells += [text_cell(text), code_cell(f"dessine({rank})", picture)]
        files = {"mkdocs.yml": config("notebooks: [tp.ipynb]"), "docs/tp.ipynb": notebook(*cells)}
        return cost_of_build(write_files(bench.scratch / "notebook", files))[0]

    runs = [(seconds_for(5), seconds_for(1.25), seconds_for(0.01)) for _ in range(3)]
    large, small, empty = map(median, zip(*runs, strict=True))
    yield Row("A notebook of 5 MB, less an empty one", large - empty, 4 * (small - empty), "s", "4 × 1.25 MB")


def made_different(page: str, copy: int) -> str:
    """So that no page reuses another's typesetting, checks or cells."""
    page = re.sub(r"(<!--[=~] .*?) -->", rf"\1 # {copy} -->", page)
    return page.replace("```python\n", f"```python\n# {copy}\n") + f"\n$x_{copy}$\n"
