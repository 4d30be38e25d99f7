"""The browser profiles in which tests open their pages, each as a new reader would have it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Request

from site_plugins.toolchain.deno import installed

from .server import Host

COMPILE = "async () => void (window.kept = await WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')))"


class Profiles:
    """Lends one profile again and again, emptied each time, and makes a new one if that one will not do.

    A tab of the lent profile holds Pyodide's wasm. So its other tabs need not compile it, which would
    take a third of a test's time.
    """

    def __init__(self, browser: Browser) -> None:
        self._browser, self._is_lent = browser, False
        self._usual = browser.new_context(locale="fr-FR")
        self._keeper = self._usual.new_page()
        with Host(installed() / "node_modules/pyodide") as host:
            self._keeper.goto(host.url + "package.json")
            self._keeper.evaluate(COMPILE)
        self._devtools = self._usual.new_cdp_session(self._keeper)

    @contextmanager
    def profile(self, **options: Any) -> Iterator[BrowserContext]:
        if options or self._is_lent:
            with self._browser.new_context(locale="fr-FR", **options) as context:
                yield context
            return
        origins = set[str]()

        def remember(request: Request) -> None:
            address = urlsplit(request.url)
            origins.add(f"{address.scheme}://{address.netloc}")

        self._is_lent = True
        self._usual.on("request", remember)
        try:
            yield self._usual
        finally:
            self._usual.remove_listener("request", remember)
            self._empty(origins)
            self._is_lent = False

    def _empty(self, origins: set[str]) -> None:
        for page in self._usual.pages:
            if page is not self._keeper:
                page.close()
        for origin in origins:
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        self._devtools.send("Network.clearBrowserCache")
