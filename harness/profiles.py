"""The browser profiles in which tests open their pages, each as a new reader would have it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Request

from site_plugins.toolchain.deno import installed

from .server import Host

COMPILE = "async () => void (window.kept = await WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')))"


class Profile:
    """One of its tabs holds Pyodide's wasm, so the others need not compile it: that is a third of a test."""

    def __init__(self, context: BrowserContext, *, runs_scripts: bool) -> None:
        self.context, self._origins = context, set[str]()
        self._keeper = context.new_page()
        if runs_scripts:
            with Host(installed() / "node_modules/pyodide") as host:
                self._keeper.goto(host.url + "package.json")
                self._keeper.evaluate(COMPILE)
        self._devtools = context.new_cdp_session(self._keeper)
        context.on("request", self._remember)

    def _remember(self, request: Request) -> None:
        address = urlsplit(request.url)
        self._origins.add(f"{address.scheme}://{address.netloc}")

    def empty(self) -> None:
        """Close the test's tabs, and forget what they stored and fetched."""
        for page in self.context.pages:
            if page is not self._keeper:
                page.close()
        while self._origins:
            origin = self._origins.pop()
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        self._devtools.send("Network.clearBrowserCache")


class Profiles:
    """Lends the same profiles again and again, and makes one only if none with those options is free."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._free = defaultdict[str, list[Profile]](list)

    @contextmanager
    def profile(self, **options: Any) -> Iterator[BrowserContext]:
        if not (free := self._free[repr(options)]):
            context = self._browser.new_context(locale="fr-FR", **options)
            free.append(Profile(context, runs_scripts=options.get("java_script_enabled", True)))
        lent = free.pop()
        try:
            yield lent.context
        finally:
            lent.empty()
            free.append(lent)

    @contextmanager
    def disposable(self) -> Iterator[BrowserContext]:
        """A profile that is closed whole. A tab may never close alone while live reload is at work."""
        with self._browser.new_context(locale="fr-FR") as context:
            yield context
