"""Find a Chromium for Playwright to drive. Run as a program, get one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
SHELL = "chromium-headless-shell"
"""The same engine with no window around it, which spares the tests a quarter of their time."""
# Chromium draws its address bar as a web page, which costs each new window two seconds of processor.
ADDRESS_BAR = "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI"
# Only the last --disable-features counts, so ours must repeat those that Playwright turns off.
PLAYWRIGHTS = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning"""
DISABLED = ",".join([*ADDRESS_BAR.split(), *PLAYWRIGHTS.split(), "InitialWebUI"])
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET += [f"--disable-features={DISABLED}"]
# With no screen, the GPU is imitated at great cost. One process for all tabs lets them share compiled wasm.
THRIFTY = ["--disable-gpu", "--disable-software-rasterizer"]
# The shell would round each letter's width to a whole pixel, which readers' browsers do not.
THRIFTY += ["--font-render-hinting=none"]
MEND = (
    "No Chromium was found. Run `python -m playwright install --with-deps chromium` in .venv, "
    "or `sudo apt-get install chromium`, or set CHROMIUM to the path of one."
)


def find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("CHROMIUM"):
        if not shutil.which(chosen):
            raise SystemExit(f"CHROMIUM is {chosen!r}, which is not a program. Correct it, or unset it.")
        return shutil.which(chosen)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


def required(playwright: Playwright) -> str:
    if not (path := find(playwright)):
        raise SystemExit(MEND)
    return path


def launch(playwright: Playwright, *, keeps_pages: bool = False) -> Browser:
    """If it `keeps_pages`, Back shows a page as it was left, as readers' browsers do. The shell cannot."""
    shell = None if keeps_pages or os.environ.get("CHROMIUM") else shutil.which(SHELL)
    ignored = ["--disable-back-forward-cache"] if keeps_pages else []
    options = [*QUIET, *THRIFTY] if keeps_pages else [*QUIET, *THRIFTY, "--process-per-site"]
    return playwright.chromium.launch(
        executable_path=shell or required(playwright), args=options, ignore_default_args=ignored
    )


def install_system_packages(*names: str) -> None:
    """Only where it takes no password."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        print(f"Installing the system's {', '.join(names)}", flush=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *names]):
            subprocess.run(["apt-get", "-qq", *command], env=environment, stdout=subprocess.DEVNULL)


def main() -> None:
    with sync_playwright() as playwright:
        if not find(playwright):
            print("Fetching Playwright's Chromium", flush=True)
            subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
        if not find(playwright):
            install_system_packages("chromium", SHELL, "fonts-dejavu-core")
        launch(playwright).close()


if __name__ == "__main__":
    main()
