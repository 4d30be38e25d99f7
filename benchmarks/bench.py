"""What each part of the benchmark is given, and what it gives back."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from harness.chromium import QUIET, required
from harness.reader import all_live
from harness.server import Host
from harness.sites import ROOT, build

RUNS = 5
RELEASE = os.environ.get("AGAINST") or "230da99"


def released_checkout(folder: Path) -> Path:
    """The release that ratios are taken against. MkDocs, run in this folder, imports its plugin, not ours."""
    result = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if result.returncode:
        raise SystemExit(f"The benchmark needs commit {RELEASE}: run it in a full clone.")
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=result.stdout, cwd=folder, check=True)
    return folder


class Row(NamedTuple):
    """A result beside its `reference`: a rival measured in the same run, or a budget."""

    measure: str
    result: float
    reference: float
    unit: str
    against: str = "budget"

    def __str__(self) -> str:
        result, reference = (f"{float(f'{x:.3g}'):g} {self.unit}".strip() for x in self[1:3])
        ratio = self.result / self.reference
        return f"| {self.measure} | {result} | {reference} ({self.against}) | {ratio:.2f} |"


class Bench(NamedTuple):
    playwright: Playwright
    scratch: Path
    site: Path

    def released_site(self) -> Path:
        folder = self.scratch / "released-site"
        return folder / "site" if folder.exists() else build(released_checkout(folder))

    @contextmanager
    def new_profile(self, width: int = 1280) -> Iterator[Page]:
        """A new Chromium, with an empty cache on disk."""
        with TemporaryDirectory(dir=self.scratch) as profile:
            context = self.playwright.chromium.launch_persistent_context(
                profile,
                executable_path=required(self.playwright),
                args=QUIET,
                viewport={"width": width, "height": 800},
            )
            context.add_init_script(path=Path(__file__).with_name("probes.js"))
            context.pages[0].wait_for_timeout(1000)  # Chromium is busy with its own start for a moment.
            yield context.pages[0]
            context.close()

    @contextmanager
    def live_page(self, path: str, site: Path | None = None) -> Iterator[Page]:
        with Host(site or self.site) as host, self.new_profile() as page:
            page.goto(host.url + path)
            all_live(page)
            yield page
