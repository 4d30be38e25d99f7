"""How long a student waits for her first cell, and for the training at the end of a lab."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from harness.reader import LESSON_1, LESSON_5, LESSON_6, LESSON_7, LESSON_8, LESSON_9, Cell, all_live
from harness.server import Host

from .bench import RELEASE, Bench, Row

RUNS = 3
TRAININGS = {LESSON_5: -3, LESSON_6: -1, LESSON_7: -1, LESSON_8: -1, LESSON_9: -1}
"""The rank of the cell that trains."""
TIME_A_RUN = """async (cell) => {
  const start = performance.now(), status = cell.querySelector("[role=status]");
  cell.querySelector("[data-action=run]").click();
  while (status.textContent !== "Terminé.") await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def time_to_live_python(bench: Bench) -> float:
    with Host(bench.site) as host, bench.new_profile() as page:
        page.goto(host.url + LESSON_1, wait_until="commit")
        return float(page.evaluate("probes.live('slice')")) / 1000


def training_time(bench: Bench, path: str, rank: int) -> float:
    """From the first click on « Exécuter »: the cells' Python starts, and those above run first."""
    with bench.live_page(path) as page:
        page.locator("[data-action=adopt]").evaluate_all("buttons => buttons.forEach(b => b.click())")
        cell, start = Cell(page, rank), perf_counter()
        if "Error" in (output := cell.run().inner_text()):
            raise RuntimeError(output)
        return perf_counter() - start


def first_run_time(bench: Bench, site: Path, bits_a_second: float) -> float:
    """From the first click on « Exécuter » in lesson 1, whose figures have already fetched the wasm."""
    with Host(site, bits_a_second=bits_a_second, compress=True) as host, bench.new_profile() as page:
        page.goto(host.url + LESSON_1)
        all_live(page)
        return float(Cell(page).root.evaluate(TIME_A_RUN)) / 1000


def first_run(bench: Bench) -> Iterator[Row]:
    sites = (bench.site, bench.released_site())
    for site in sites:  # Untimed, so that the host has compressed every file.
        first_run_time(bench, site, 0)
    for line, bits_a_second in (("loopback", 0), ("10 Mbit/s", 10e6)):
        turns = [[first_run_time(bench, site, bits_a_second) for site in sites] for _ in range(RUNS)]
        ours, released = map(median, zip(*turns, strict=True))
        yield Row(f"A cell's first run, {line}", ours, released, "s", RELEASE)


def measure(bench: Bench) -> Iterator[Row]:
    live = median(time_to_live_python(bench) for _ in range(RUNS))
    for path, rank in TRAININGS.items():
        time = median(training_time(bench, path, rank) for _ in range(RUNS))
        yield Row(f"Last training of `{path}`", time, live, "s", "live Python")
