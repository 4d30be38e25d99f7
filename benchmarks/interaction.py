"""How the figures behave once they are live."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import expect

from harness.reader import (
    LESSON_1,
    LESSON_2,
    LESSON_3,
    LESSON_4,
    LESSON_5,
    LESSON_6,
    WORKSHOP,
    Figure,
    all_live,
    python_workers,
)
from harness.server import Host
from lesson_core.figures.workshop.controls import LAYERS
from lesson_core.figures.workshop.features import FEATURES

from .bench import RELEASE, RUNS, Bench, Row

MOVES, UPDATES, TRAINING_SECONDS = 100, 10_000, 5
SLIDER_RUNS = 3
SLIDERS = {
    LESSON_1: [
        ("parameters", "n"),
        ("collapse", "x1"),
        ("relu", "z"),
        ("forward", "w11"),
        ("slice", "x2"),
        ("regions", "x2"),
        ("regions?network=deep", "x2"),
        ("depth", "k"),
    ],
    LESSON_2: [("backward?step=5", "x1"), ("descent", "rate"), ("fit", "epoch")],
    LESSON_3: [
        ("softmax", "z1"),
        ("entropy", "z1"),
        ("losses", "z"),
        ("xor", "b"),
        ("overfitting", "epoch"),
        ("start", "epoch"),
    ],
    LESSON_4: [
        ("tensors", "n"),
        ("convolution", "place"),
        ("channels", "kernels"),
        ("recurrent", "v"),
        ("time", "v"),
    ],
}
LATER_SLIDERS = {
    LESSON_5: [
        ("graph?step=12", "w"),
        ("local", "a"),
        ("paths", "x"),
        ("order", "step"),
        ("zeroing", "rate"),
    ],
    LESSON_6: [
        ("batches", "size"),
        ("valley", "rate"),
        ("race?step=60", "x"),
        ("stack", "gain"),
        ("normalise", "scale"),
    ],
}
"""Those that the release lacks."""
Cases = dict[str, list[tuple[str, str]]]


def slowest_moves(
    bench: Bench, site: Path, throttle: int, *, jumps: bool = False, pages: Cases = SLIDERS
) -> dict[str, float]:
    """Each case's 95th percentile."""
    p95 = {}
    for path, cases in pages.items():
        with bench.live_page(path, site) as page:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
            for link, name in cases:
                page.evaluate("link => location.hash = link", link)
                page.wait_for_timeout(300)
                slider = Figure(page, link.partition("?")[0]).input(name)
                times = slider.evaluate("(slider, how) => probes.slide(slider, ...how)", [MOVES, jumps])
                p95[link] = quantiles(times, n=20)[-1]
    return p95


def sliders(bench: Bench) -> Iterator[Row]:
    runs = [slowest_moves(bench, bench.site, 1) for _ in range(SLIDER_RUNS)]
    for link in runs[0]:
        yield Row(f"Slider, p95, `{link}`", median(run[link] for run in runs), 16, "ms")


def later_sliders(bench: Bench) -> Iterator[Row]:
    pages = {LESSON_1: SLIDERS[LESSON_1]} | LATER_SLIDERS
    runs = [slowest_moves(bench, bench.site, 1, pages=pages) for _ in range(SLIDER_RUNS)]
    p95 = {link: median(run[link] for run in runs) for link in runs[0]}
    slowest = max(p95.pop(link) for link, _ in SLIDERS[LESSON_1])
    for link, time in p95.items():
        yield Row(f"Slider, p95, `{link}`", time, slowest, "ms", "lesson 1's slowest")


def throttled_sliders(bench: Bench) -> Iterator[Row]:
    sites = (bench.site, bench.released_site())
    runs = [[slowest_moves(bench, site, 4) for site in sites] for _ in range(SLIDER_RUNS)]
    for link in runs[0][0]:
        ours, theirs = (median(run[side][link] for run in runs) for side in (0, 1))
        yield Row(f"Slider, p95, `{link}`, 4× throttle", ours, theirs, "ms", RELEASE)
    ours, theirs = (median(slowest_moves(bench, site, 4, jumps=True).values()) for site in sites)
    yield Row("Slider that jumps about, p95, median figure, 4× throttle", ours, theirs, "ms", RELEASE)


def layout_shift(bench: Bench) -> Iterator[Row]:
    """With a figure in view, on a line slow enough for the page to be painted first."""
    shifts = []
    for width, key in ((360, "slice"), (1280, "slice"), (360, "regions"), (1280, "forward")):
        with Host(bench.site, compress=True, bits_a_second=20e6) as host, bench.new_profile(width) as page:
            page.goto(f"{host.url}{LESSON_1}#figure-{key}")
            page.evaluate("document.fonts.ready")
            Figure(page, key).becomes("loading")
            before = page.evaluate("probes.shift")
            all_live(page)
            page.wait_for_timeout(500)
            shifts.append(page.evaluate("probes.shift") - before)
    yield Row("Layout shift as figures go live, worst case", max(shifts), 0.02, "")


def heap(bench: Bench) -> Iterator[Row]:
    with bench.live_page(LESSON_1) as page:
        (worker,) = python_workers(page)
        before = worker.evaluate("heap()")
        raised = page.evaluate("updates => probes.update(updates)", UPDATES)
        after = worker.evaluate("heap()")
    yield Row(
        f"Wasm heap after {UPDATES:,} updates, {raised:,} raising", after / 1e6, before / 1e6, "MB", "before"
    )


def training(bench: Bench, site: Path, activation: str) -> list[float]:
    """Epochs and redraws a second, with the player's cap lifted, and the time that a pause takes."""
    with bench.live_page(f"{WORKSHOP}#workshop?layer2=8&activation={activation}", site) as page:
        page.locator(".lesson-player").evaluate("player => player.dataset.speed = 10000")
        train = "(figure, seconds) => probes.train(figure, seconds)"
        return list(Figure(page, "workshop").root.evaluate(train, TRAINING_SECONDS))


def workshop(bench: Bench) -> Iterator[Row]:
    pauses: list[float] = []
    for activation in ("relu", "tanh"):
        runs = [
            [training(bench, site, activation) for site in (bench.site, bench.released_site())]
            for _ in range(RUNS)
        ]
        pauses += [ours[2] for ours, _ in runs]
        for rank, measure in enumerate(("epochs", "redraws")):
            ours, theirs = (median(run[side][rank] for run in runs) for side in (0, 1))
            yield Row(f"Workshop 2-8-8-1, {activation}: {measure}", ours, theirs, "/s", RELEASE)
    yield Row("Workshop: pause, worst case", max(pauses), 100, "ms")


def workshop_memory(bench: Bench) -> Iterator[Row]:
    """Every input, six layers of eight, five classes, and Adam, which keeps three numbers a parameter."""
    largest = [*(f"{name}=8" for name in LAYERS), *(f"{name}=1" for name in FEATURES)]
    link = f"{WORKSHOP}#workshop?data=five&optimiser=adam&rate=0.001&epoch=2000&{'&'.join(largest)}"
    with bench.live_page(link) as page:
        expect(Figure(page, "workshop").field("epoch")).to_have_text("2000", timeout=900_000)
        expect(Figure(page, "workshop").status).to_be_hidden(timeout=60_000)
        (worker,) = python_workers(page)
        yield Row(
            "Wasm heap after 2,000 epochs of the largest network", worker.evaluate("heap()") / 1e6, 150, "MB"
        )
