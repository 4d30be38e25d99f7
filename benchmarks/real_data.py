"""The pad, the transformer, and the dense network that learns the digits. The strokes are synthetic."""

import re
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from time import monotonic, perf_counter

from playwright.sync_api import Page

from harness.reader import LESSON_1, LESSON_7, LESSON_9, Figure, python_workers
from harness.strokes import written
from lesson_core.data.communes import for_test

from .bench import RUNS, Bench, Row
from .interaction import SLIDERS, slowest_moves
from .labs import time_to_live_python

DIGITS, NAMES = 6, 8
MEMORY_SECONDS = 600


def draw_a_digit(page: Page, random: Random) -> list[float]:
    strokes = written(random.randrange(10), random)
    return list(Figure(page, "reader").root.evaluate("(figure, ink) => probes.draw(figure, ink)", strokes))


def type_a_name(page: Page, random: Random) -> list[float]:
    name = random.choice(for_test())
    return list(Figure(page, "writer").root.evaluate("(figure, name) => probes.type(figure, name)", name))


def slowest_answer(bench: Bench, *, is_drawing: bool) -> float:
    """The 95th percentile."""
    act, turns = (draw_a_digit, DIGITS) if is_drawing else (type_a_name, NAMES)
    with bench.live_page(LESSON_7 if is_drawing else LESSON_9) as page:
        return quantiles([time for seed in range(turns) for time in act(page, Random(seed))], n=20)[-1]


def time_to_ninety_percent(bench: Bench) -> float:
    """From untrained weights. The third epoch is the first to pass."""
    with bench.live_page(f"{LESSON_7}figure-confusion.html#confusion?epoch=0") as page:
        figure, start = Figure(page, "confusion"), perf_counter()
        figure.root.evaluate("figure => (figure.controls.change({ epoch: '3' }), figure.update())")
        seconds = perf_counter() - start
        figure.shows(right=re.compile(r"^9\d,"))
        return seconds


def measure(bench: Bench) -> Iterator[Row]:
    sliders, strokes, keys = [], [], []
    for _ in range(RUNS):  # By turns, since the machine's speed drifts.
        sliders.append(slowest_moves(bench, bench.site, 1, pages={LESSON_1: SLIDERS[LESSON_1]}))
        strokes.append(slowest_answer(bench, is_drawing=True))
        keys.append(slowest_answer(bench, is_drawing=False))
    slowest = max(median(run[link] for run in sliders) for link in sliders[0])
    for name, runs in (("A stroke", strokes), ("A key", keys)):
        yield Row(
            f"{name}, to the new picture, p95", median(runs), slowest, "ms", "lesson 1's slowest slider"
        )
    live = median(time_to_live_python(bench) for _ in range(RUNS))
    training = median(time_to_ninety_percent(bench) for _ in range(RUNS))
    yield Row("The dense network, to 90 % on validation", training, live, "s", "live Python")


def memory(bench: Bench) -> Iterator[Row]:
    """Each page has its own Python, and they take turns."""
    with bench.live_page(LESSON_7) as drawing, bench.live_page(LESSON_9) as typing:
        random, end = Random(0), monotonic() + MEMORY_SECONDS
        while monotonic() < end:
            draw_a_digit(drawing, random)
            type_a_name(typing, random)
        for name, page in (("drawing", drawing), ("typing", typing)):
            heap = python_workers(page)[0].evaluate("heap()")
            yield Row(f"Wasm heap after ten minutes of turns at {name}", heap / 1e6, 150, "MB")
