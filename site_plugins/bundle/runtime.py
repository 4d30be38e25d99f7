"""The files that bring a page to life, each under a name that changes with its content."""

import json
from pathlib import Path

from ..runner.interpreter import ENVIRONMENT
from ..theme.settings import Additions
from .archives import bundles, packed
from .cache import digest
from .esbuild import editor_script, minified
from .fonts import Fonts
from .linker import bare, linked
from .packages import Packages
from .sources import text_bytes
from .toolchain import installed
from .wheels import Wheels

BROWSER = Path(__file__).parents[1] / "browser"
NOTICES = Path(__file__).with_name("notices")
ASSETS = "assets/lesson"
PREVIEW_SCRIPT = "preview/problems.js"
SHEETS = (
    "shared/page.css",
    "figure/plot.css",
    "figure/controls.css",
    "figure/parts.css",
    "figure/figure.css",
    "figure/board.css",
    "question/question.css",
    "cell/cell.css",
    "work/notice.css",
    "work/progress.css",
    "statement/statement.css",
    "shared/still.css",
)


def notices() -> dict[str, bytes]:
    return {f"licences/{path.name}": text_bytes(path) for path in sorted(NOTICES.iterdir())}


def preview_files() -> dict[str, bytes]:
    return {name: text_bytes(BROWSER / name) for name in (PREVIEW_SCRIPT, "preview/problems.css")}


def stylesheet(packages: Packages, theme: Additions, fonts: Fonts) -> dict[str, bytes]:
    sheets = [text_bytes(path) for path in (*(BROWSER / name for name in SHEETS), *theme.styles)]
    css = b"\n".join([fonts.css, packages.files["lesson_core/kit/marks.css"], *sheets])
    css = bare(css)
    return {f"lesson.{digest(css)}.css": css} | fonts.files


class Runtime:
    """Pyodide, the two archives and our scripts. `files` is keyed by path under ASSETS."""

    def __init__(self, packages: Packages, library: bytes, theme: Additions, *, compiled: bool) -> None:
        scripts = {
            "boot.js": b"\n".join(map(text_bytes, [BROWSER / "boot.js", *theme.scripts])),
            "main.js": linked(BROWSER / "main.js"),
            "worker.js": text_bytes(BROWSER / "shared/worker.js"),
            "cells.js": text_bytes(BROWSER / "cell/runner.js"),
        }
        scripts = {name: bare(script) for name, script in scripts.items()}
        scripts["main.js"] = minified(scripts["main.js"], "the pages' script")
        self.scripts = f"scripts.{digest(*scripts.values())}"
        self.files = {f"{self.scripts}/{name}": content for name, content in scripts.items()}

        source = installed() / "node_modules/pyodide"
        pyodide = f"pyodide-{json.loads((source / 'package.json').read_bytes())['version']}"
        whole, lean, packs = bundles(packages.files, library if compiled else None)
        # As .js, because many servers give .mjs a type that browsers refuse to run.
        parts = {
            "loader": (f"{pyodide}/pyodide.js", (source / "pyodide.mjs").read_bytes()),
            "engine": (f"{pyodide}/pyodide.asm.js", (source / "pyodide.asm.mjs").read_bytes()),
            "wasm": (f"{pyodide}/pyodide.asm.wasm", (source / "pyodide.asm.wasm").read_bytes()),
            "fullLibrary": (f"{pyodide}/python_stdlib.zip", (source / "python_stdlib.zip").read_bytes()),
            "library": (f"stdlib.{digest(library)}.zip", packed({"stdlib.zip": library})),
            "fullBundle": (f"lesson_core.{digest(whole)}.zip", whole),
            "bundle": (f"lean/lesson_core.{digest(lean)}.zip", lean),
        }
        self.files |= dict(parts.values())
        of_packs = {module: (f"lean/{module}.{digest(pack)}.zip", pack) for module, pack in packs.items()}
        self.files |= dict(of_packs.values())
        # Addresses are relative to the worker's script.
        self.manifest = {
            "files": downloads(parts),
            "packs": downloads(of_packs),
            "info": json.loads((source / "pyodide-lock.json").read_bytes())["info"],
            "env": ENVIRONMENT,
        }


def downloads(files: dict[str, tuple[str, bytes]]) -> dict[str, object]:
    return {key: {"url": f"../{name}", "size": len(data)} for key, (name, data) in files.items()}


class CellFiles:
    """What only a site with cells ships, and only a reader who touches one downloads."""

    def __init__(self, wheels: Wheels) -> None:
        script = editor_script()
        editor = f"editor.{digest(script)}.js"
        self.files = {editor: script} | {wheel.file: wheel.content for wheel in wheels.by_name.values()}
        self.manifest = {
            "editor": f"../{editor}",
            "wheels": {
                module: [{"url": f"../{w.file}", "size": len(w.content), "name": w.name} for w in needed]
                for module, needed in wheels.by_module.items()
            },
        }
