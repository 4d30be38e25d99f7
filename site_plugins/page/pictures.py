"""The pictures that cells show. Each becomes a file, so that a page's text does not wait for them."""

import posixpath
from base64 import b64decode
from collections.abc import Sequence

from ..runner.cells import Chunk
from ..toolchain.cache import digest

ENDINGS = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}
"""An SVG stays in its page's <img>, where no script runs. As a file, it could be opened alone."""


def as_file(address: str) -> tuple[str, bytes] | None:
    """Give a name and a content to the picture at a data: address, unless it must stay there."""
    kind, _, encoded = address.removeprefix("data:").partition(";base64,")
    if kind not in ENDINGS:
        return None
    content = b64decode(encoded)
    return f"pictures/{digest(content)}.{ENDINGS[kind]}", content


class Pictures:
    """`files` is keyed by path under `assets`, which is from the site's root."""

    def __init__(self, assets: str) -> None:
        self._assets = assets
        self.files: dict[str, bytes] = {}

    def placed(self, output: Sequence[Chunk], page_url: str) -> list[Chunk]:
        """Give the same output, with an address from the page for each picture."""
        return [self._placed(chunk, page_url) for chunk in output]

    def _placed(self, chunk: Chunk, page_url: str) -> Chunk:
        if not (file := as_file(chunk.get("picture", ""))):
            return chunk
        name, content = file
        self.files[name] = content
        to_root = "../" * page_url.count("/")
        return chunk | {"picture": posixpath.join(to_root, self._assets, name)}
