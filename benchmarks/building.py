"""What the plugin costs an author."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from uuid import uuid4

from harness.reader import LESSON_1
from harness.sites import MKDOCS, QUIET, copy_course, page_once_it_holds, serving

from .bench import RELEASE, RUNS, Bench, Row, released_checkout

LESSON = f"docs/{LESSON_1.rstrip('/')}.md"
PAUSE = 6  # Seconds between two saves, in which the spare interpreter starts.


def rivals(folder: Path) -> tuple[Path, Path]:
    """Today's code and the release's, each with the release's pages: today's course is much longer."""
    folder.mkdir()
    ours, theirs = copy_course(folder / "ours"), released_checkout(folder / "released")
    shutil.rmtree(ours / "docs")
    shutil.copytree(theirs / "docs", ours / "docs")
    shutil.copy(theirs / "mkdocs.yml", ours)
    return ours, theirs


def rebuild(bench: Bench) -> Iterator[Row]:
    """From a save to the new page being served. Each edit is new to the cache."""
    ours, theirs = rivals(bench.scratch / "serving")
    edits = {
        "a text edit": (LESSON, "\nRetouche {word}, avec $x_{run}$.\n"),
        "a Python edit": ("lesson_core/figures/slice.py", "# {word}\n"),  # The page shows this file.
    }
    with serving(ours) as our_url, serving(theirs) as their_url:
        for what, (file, text) in edits.items():
            times: dict[Path, list[float]] = {ours: [], theirs: []}
            for run in range(RUNS):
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


def cost_of_build(folder: Path) -> tuple[float, float]:
    """Seconds, and the peak MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([*MKDOCS, "build", "--strict", "--quiet"], cwd=folder, env=os.environ | QUIET)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The build in {folder} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1e3


def scaling(bench: Bench) -> Iterator[Row]:
    once, tenfold = copy_course(bench.scratch / "once"), copy_course(bench.scratch / "tenfold")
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
    yield Row("Build time, ten times the pages", seconds, base_seconds, "s", "this site")
    yield Row("Build memory, ten times the pages", memory, base_memory, "MB", "this site")


def made_different(page: str, copy: int) -> str:
    """So that no page reuses another's typesetting, checks or cells."""
    page = re.sub(r"(<!--[=~] .*?) -->", rf"\1 # {copy} -->", page)
    return page.replace("```python\n", f"```python\n# {copy}\n") + f"\n$x_{copy}$\n"
