"""esbuild joins scripts to the modules that they import, and minifies them."""

import json
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from ..problems import SetupError
from .cache import fingerprint, keep, log, recall
from .deno import deno_process, version
from .processes import NoAnswerError
from .sources import text_bytes

PATIENCE = 300


def bundled(
    what: str, entries: Mapping[str, Mapping[str, object]], sources: Mapping[str, bytes]
) -> dict[str, bytes]:
    """One script for each of the `entries`, which gives its options for esbuild.

    `sources` holds the entries and their modules, by path. Any other import is a pinned npm package.
    """
    bundler = Path(__file__).with_name("join.js")
    order = {"entries": entries, "sources": {path: source.decode() for path, source in sources.items()}}
    name = f"script-{fingerprint(version().encode(), json.dumps(order).encode(), text_bytes(bundler))}"
    if not (answer := recall(name)):
        log.info("Bundling %s (kept in the cache)", what)
        with closing(deno_process(bundler)) as process:
            try:
                answer = json.dumps(process.ask(order, PATIENCE)).encode()
            except NoAnswerError:
                raise SetupError(f"esbuild could not bundle {what}: see above.") from None
        keep(name, answer)
    return {entry: script.encode() for entry, script in json.loads(answer).items()}
