"""What the plugin costs an author."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.reader import LESSON_1
from harness.sites import MKDOCS, QUIET, copy_course, page_once_it_holds, serving

from .bench import RUNS, Bench, Row

LESSON = f"docs/{LESSON_1.rstrip('/')}.md"


def rebuild(bench: Bench) -> Iterator[Row]:
    """From saving a lesson to its new page being served."""
    ours, plain = copy_course(bench.scratch / "ours"), copy_course(bench.scratch / "plain")
    config = plain / "mkdocs.yml"
    config.write_text(config.read_text(encoding="utf-8").replace("  - lesson\n", ""), encoding="utf-8")
    times: dict[Path, list[float]] = {ours: [], plain: []}
    with serving(ours) as our_url, serving(plain) as plain_url:
        for run in range(RUNS):
            for folder, url in ((ours, our_url), (plain, plain_url)):
                time.sleep(1)
                start = time.perf_counter()
                with (folder / LESSON).open("a", encoding="utf-8") as lesson:
                    lesson.write(f"\nRetouche{run}, avec $x_{run}$.\n")
                page_once_it_holds(url + LESSON_1, f"Retouche{run}")
                times[folder].append(time.perf_counter() - start)
    yield Row("Rebuild after a text edit", median(times[ours]), median(times[plain]), "s", "no plugin")


def cost_of_build(folder: Path) -> tuple[float, float]:
    """Seconds, and the peak MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([*MKDOCS, "build", "--quiet"], cwd=folder, env=os.environ | QUIET)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The build in {folder} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1e3


def scaling(bench: Bench) -> Iterator[Row]:
    once, tenfold = copy_course(bench.scratch / "once"), copy_course(bench.scratch / "tenfold")
    for copy in range(9):
        shutil.copytree(once / "docs", tenfold / f"docs/{copy}", ignore=shutil.ignore_patterns("manual"))
        for page in (tenfold / f"docs/{copy}").rglob("*.md"):  # So that no page's typesetting is reused.
            page.write_bytes(page.read_bytes() + f"\n$x_{copy}$\n".encode())
    runs = [(*cost_of_build(tenfold), *cost_of_build(once)) for _ in range(3)]
    seconds, memory, base_seconds, base_memory = map(median, zip(*runs, strict=True))
    yield Row("Build time, ten times the pages", seconds, base_seconds, "s", "this site")
    yield Row("Build memory, ten times the pages", memory, base_memory, "MB", "this site")
