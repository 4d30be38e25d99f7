"""esbuild joins the cells' editor into one script, and minifies the page's."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from ..problems import SetupError
from .cache import fingerprint, keep, log, recall
from .processes import NoAnswerError
from .sources import text_bytes
from .toolchain import deno_process, version

HERE = Path(__file__).parent
PATIENCE = 300


def editor_script() -> bytes:
    """CodeMirror, and our settings for it."""
    options = {"bundle": True, "globalName": "lessonEditor", "target": "es2020"}
    return minified(text_bytes(HERE / "code_mirror.js"), "the cells' editor", options)


def minified(source: bytes, what: str, options: Mapping[str, object] = {}) -> bytes:
    bundler = HERE / "join.js"
    name = f"script-{fingerprint(version().encode(), source, repr(options).encode(), text_bytes(bundler))}"
    if not (script := recall(name)):
        log.info("Bundling %s (kept in the cache)", what)
        with closing(deno_process(bundler)) as process:
            try:
                script = str(process.ask([source.decode(), options], PATIENCE)).encode()
            except NoAnswerError:
                raise SetupError(f"esbuild could not bundle {what}: see above.") from None
        keep(name, script)
    return script
