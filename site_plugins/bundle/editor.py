"""The cells' editor: CodeMirror and our settings for it, joined into one script by esbuild."""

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
    entry, bundler = text_bytes(HERE / "code_mirror.js"), HERE / "join.js"
    name = f"editor-{fingerprint(version().encode(), entry, text_bytes(bundler))}"
    if not (script := recall(name)):
        log.info("Bundling the cells' editor (kept in the cache)")
        with closing(deno_process(bundler)) as process:
            try:
                script = str(process.ask(entry.decode(), PATIENCE)).encode()
            except NoAnswerError:
                raise SetupError("esbuild could not bundle the cells' editor: see above.") from None
        keep(name, script)
    return script
