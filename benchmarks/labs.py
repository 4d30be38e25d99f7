"""How long a student waits for the training at the end of a lab."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from harness.reader import LESSON_1, LESSON_5, LESSON_6, LESSON_7, LESSON_8, LESSON_9, Cell
from harness.server import Host

from .bench import Bench, Row

RUNS = 3
TRAININGS = {LESSON_5: -3, LESSON_6: -1, LESSON_7: -1, LESSON_8: -1, LESSON_9: -1}
"""The rank of the cell that trains."""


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


def measure(bench: Bench) -> Iterator[Row]:
    live = median(time_to_live_python(bench) for _ in range(RUNS))
    for path, rank in TRAININGS.items():
        time = median(training_time(bench, path, rank) for _ in range(RUNS))
        yield Row(f"Last training of `{path}`", time, live, "s", "live Python")
