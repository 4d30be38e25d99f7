"""Run the named parts of the benchmark, or all of them, and print a Markdown table."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from harness.sites import ROOT, build

from . import building, first_move, interaction, labs, real_data, start_up
from .bench import Bench

PARTS = {
    "start": start_up.measure,
    "move": first_move.measure,
    "sliders": interaction.sliders,
    "later": interaction.later_sliders,
    "cell": labs.first_run,
    "labs": labs.measure,
    "models": real_data.measure,
    "models-memory": real_data.memory,
    "throttled": interaction.throttled_sliders,
    "shift": interaction.layout_shift,
    "heap": interaction.heap,
    "workshop": interaction.workshop,
    "memory": interaction.workshop_memory,
    "serve": building.rebuild,
    "build": building.second_build,
    "decks": building.decks,
    "scale": building.scaling,
    "notebook": building.large_notebooks,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PARTS):
        raise SystemExit(f"Unknown part {unknown.pop()!r}; the parts are {', '.join(PARTS)}.")
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        bench = Bench(playwright, Path(scratch), build(ROOT, Path(scratch, "site")))
        print("| Measure | Result | Against | Ratio |\n|---|---|---|---|")
        for name in names or PARTS:
            for row in PARTS[name](bench):
                print(row, flush=True)


main(sys.argv[1:])
