"""The files of frames that a site ships, and the attribute by which each figure finds its own."""

import json
import re
from collections.abc import Iterable
from html import escape

from ..runner.figures import Shown
from ..runner.frames import PAGE_BYTES, frames_of, gzipped_size
from ..toolchain.cache import digest

STAND_IN = re.compile(' data-frames="waiting-([0-9a-f]+)"')


def identity(figure: Shown) -> str:
    return digest(json.dumps([figure.key, figure.drawn and figure.drawn["source"], figure.state]).encode())


class FrameFiles:
    """`files` is keyed by path under the site's assets."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._by_page: dict[str, dict[str, str]] = {}

    def stand_in(self, figure: Shown) -> str:
        return f' data-frames="waiting-{identity(figure)}"'

    def draw(self, page: str, figures: Iterable[Shown]) -> None:
        room, names = PAGE_BYTES, self._by_page.setdefault(page, {})
        for figure in figures:
            if content := frames_of(figure, room):
                names[identity(figure)] = name = f"frames/{digest(content)}.json"
                self.files[name] = content
                room -= gzipped_size(content)

    def of(self, page: str, figures: Iterable[Shown]) -> list[str]:
        """The files of these figures of a page."""
        names = self._by_page.get(page, {})
        return [names[identity(figure)] for figure in figures if identity(figure) in names]

    def fill(self, html: str, page: str, assets_url: str) -> str:
        """A figure that is shown on a page other than its own, as in an excerpt, has none."""

        def attribute(found: re.Match[str]) -> str:
            name = self._by_page.get(page, {}).get(found[1])
            return f' data-frames="{escape(assets_url)}/{name}"' if name else ""

        return STAND_IN.sub(attribute, html)
