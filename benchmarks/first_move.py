"""From navigation to the first answered move, and to live Python, on the slice figure in view."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.reader import LESSON_1
from harness.server import Host

from .bench import RELEASE, Bench, Row

LINES = {"loopback": (0, 15), "10 Mbit/s": (10e6, 3), "1.5 Mbit/s": (1.5e6, 1)}
"""Each line's speed, and how many runs it gets: the slower it is, the less the machine's noise matters."""
START = "window.times = Promise.all([probes.firstMove('slice'), probes.live('slice')])"


def cold_visit(bench: Bench, site: Path, bits_a_second: float) -> list[float]:
    with Host(site, compress=True, bits_a_second=bits_a_second) as host, bench.new_profile() as page:
        page.add_init_script(START)
        page.goto(host.url + LESSON_1, wait_until="commit")
        return [time / 1000 for time in page.evaluate("times")]


def measure(bench: Bench) -> Iterator[Row]:
    sites = (bench.site, bench.released_site())
    for site in sites:  # Untimed, so that the host has compressed every file.
        cold_visit(bench, site, 0)
    for line, (speed, runs) in LINES.items():
        times = defaultdict(list)
        for site in sites * runs:
            times[site].append(cold_visit(bench, site, speed))
        (move, live), (_, their_live) = (map(median, zip(*times[site], strict=True)) for site in sites)
        yield Row(f"First answered move, {line}", move, live, "s", "live Python")
        yield Row(f"Live Python, {line}", live, their_live, "s", RELEASE)
