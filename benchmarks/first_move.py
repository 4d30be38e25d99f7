"""From navigation to a figure's first answer, and to live Python, with an empty cache."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.reader import LESSON_1, WORKSHOP
from harness.server import Host

from .bench import RELEASE, Bench, Row

LINES = {"loopback": (0, 5), "10 Mbit/s": (10e6, 5), "1.5 Mbit/s": (1.5e6, 1)}
"""Each line's speed, and how many runs it gets: on the slowest, the machine's noise hardly matters."""
CASES = {
    "Lesson 1": (LESSON_1, "first answered move", "[probes.firstMove('slice'), probes.live('slice')]"),
    "Workshop": (WORKSHOP, "first epoch shown", "[probes.firstEpoch(), probes.live('workshop')]"),
}
"""A page, what the reader waits for, and the probes that time it and live Python."""


def cold_visit(bench: Bench, site: Path, case: str, bits_a_second: float) -> list[float]:
    path, _, probes = CASES[case]
    with Host(site, compress=True, bits_a_second=bits_a_second) as host, bench.new_profile() as page:
        page.add_init_script(f"window.times = Promise.all({probes})")
        page.goto(host.url + path, wait_until="commit")
        return [time / 1000 for time in page.evaluate("times")]


def measure(bench: Bench) -> Iterator[Row]:
    sites = (bench.site, bench.released_site())
    for case, (_, awaited, _) in CASES.items():
        for site in sites:  # Untimed, so that the host has compressed every file.
            cold_visit(bench, site, case, 0)
        for line, (speed, runs) in LINES.items():
            times = defaultdict(list)
            for site in sites * runs:
                times[site].append(cold_visit(bench, site, case, speed))
            (answer, live), (_, their_live) = (map(median, zip(*times[site], strict=True)) for site in sites)
            yield Row(f"{case}: {awaited}, {line}", answer, live, "s", "live Python")
            yield Row(f"{case}: live Python, {line}", live, their_live, "s", RELEASE)
