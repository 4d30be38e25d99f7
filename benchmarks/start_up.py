"""Time and bytes to lesson 1's first live view, against a bare page with stock Pyodide."""

import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.reader import LESSON_1, all_live
from harness.server import Host, gzipped
from harness.sites import ROOT, write_files
from site_plugins.toolchain.deno import installed
from site_plugins.toolchain.packages import read_packages
from site_plugins.toolchain.zips import reproducible_zip

from .bench import RUNS, Bench, Row

STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("stock_worker.js", { type: "module" }).onmessage = () => dispatchEvent(new Event("draw"));
</script>"""


def stock_site(folder: Path, *, compiled: bool) -> Path:
    sources = reproducible_zip(read_packages([], ROOT).files)
    write_files(folder, {"index.html": BARE_PAGE, "lesson_core.zip": sources})
    shutil.copy(Path(__file__).with_name("stock_worker.js"), folder)
    for name in STOCK_FILES:
        shutil.copy(installed() / "node_modules/pyodide" / name, folder)
    if compiled:
        command = [str(ROOT / ".venv-3.14/bin/pyodide"), "py-compile", "--silent", "python_stdlib.zip"]
        subprocess.run(command, cwd=folder, check=True)
    return folder


def visits(bench: Bench, site: Path, path: str, bits_a_second: float, count: int) -> list[float]:
    """Seconds to the first view, for each visit of one new profile."""
    times = []
    with Host(site, compress=True, bits_a_second=bits_a_second) as host, bench.new_profile() as page:
        for _ in range(count):
            page.goto(host.url + path, wait_until="commit")
            times.append(page.evaluate("probes.firstView") / 1000)
            page.wait_for_timeout(1000)
            page.goto("about:blank")
    return times


def measure(bench: Bench) -> Iterator[Row]:
    stock = stock_site(bench.scratch / "stock", compiled=False)
    sites = {
        "ours": (bench.site, LESSON_1),
        "stock": (stock, ""),
        "py-compile": (stock_site(bench.scratch / "compiled", compiled=True), ""),
    }
    for site, path in sites.values():  # Untimed, so that the host has compressed every file.
        visits(bench, site, path, 0, 1)
    times = defaultdict(list)
    for _ in range(RUNS):
        for name, (site, path) in sites.items():
            first, second = visits(bench, site, path, 0, 2)
            times["loopback", name].append(first)
            times["second visit", name].append(second)
            times["10 Mbit/s", name] += visits(bench, site, path, 10e6, 1)
    for case in ("loopback", "10 Mbit/s", "second visit"):
        for rival in ("stock", "py-compile"):
            ours, theirs = median(times[case, "ours"]), median(times[case, rival])
            yield Row(f"First live view, {case}", ours, theirs, "s", rival)

    with Host(bench.site, compress=True) as host, bench.new_profile() as page:
        page.goto(host.url + LESSON_1, wait_until="networkidle")
        all_live(page)
    runtime = sum(size for path, size in host.served if "/pyodide-" in path or "/stdlib." in path)
    theirs = sum(len(gzipped((stock / name).read_bytes())) for name in STOCK_FILES)
    yield Row("Runtime, gzipped", runtime / 1e6, theirs / 1e6, "MB", "stock")
    rest = sum(size for path, size in host.served if "/frames/" not in path) - runtime
    yield Row("All else that lesson 1 loads, gzipped", rest / 1e3, 400, "kB")
