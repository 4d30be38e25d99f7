"""The files that bring a page to life, each under a name that changes with its content."""

import json
from html import escape
from pathlib import Path

from .archives import bundle
from .packages import Packages
from .toolchain import digest, installed

BROWSER = Path(__file__).with_name("browser")
NOTICES = Path(__file__).with_name("notices")
ASSETS = "assets/lesson"


def stylesheet(packages: Packages) -> dict[str, bytes]:
    sheets = [path.read_bytes() for path in sorted(BROWSER.glob("*.css"))]
    css = b"\n".join([packages.files["lesson_core/kit/marks.css"], *sheets])
    return {f"lesson.{digest(css)}.css": css}


class Runtime:
    """Pyodide, the two archives and our scripts. `files` is keyed by path under ASSETS."""

    def __init__(self, packages: Packages, library: Path, *, compiled: bool) -> None:
        scripts = {path.name: path.read_bytes() for path in sorted(BROWSER.glob("*.js"))}
        self._scripts = f"scripts.{digest(*scripts.values())}"
        self._modules = [name for name in scripts if name not in ("boot.js", "worker.js")]
        self.files = {f"{self._scripts}/{name}": content for name, content in scripts.items()}

        source = installed() / "node_modules/pyodide"
        pyodide = f"pyodide-{json.loads((source / 'package.json').read_bytes())['version']}"
        trimmed, course = library.read_bytes(), bundle(packages.files, library if compiled else None)
        # As .js, because many servers give .mjs a type that browsers refuse to run.
        parts = {
            "loader": (f"{pyodide}/pyodide.js", (source / "pyodide.mjs").read_bytes()),
            "engine": (f"{pyodide}/pyodide.asm.js", (source / "pyodide.asm.mjs").read_bytes()),
            "wasm": (f"{pyodide}/pyodide.asm.wasm", (source / "pyodide.asm.wasm").read_bytes()),
            "fullLibrary": (f"{pyodide}/python_stdlib.zip", (source / "python_stdlib.zip").read_bytes()),
            "library": (f"stdlib.{digest(trimmed)}.zip", trimmed),
            "bundle": (f"lesson_core.{digest(course)}.zip", course),
        }
        self.files |= dict(parts.values())
        self._manifest = json.dumps(
            {
                "files": {
                    part: {"url": f"../{name}", "size": len(data)} for part, (name, data) in parts.items()
                },
                "info": json.loads((source / "pyodide-lock.json").read_bytes())["info"],
            }
        )

    def tag(self, base_url: str, *, figures: bool) -> str:
        """What a page needs, first in its content: instant navigation runs scripts only there.

        It is not async, so that Python starts while the page is being laid out rather than after.
        """
        folder = escape(f"{base_url}{ASSETS}/{self._scripts}")
        return (
            f'<script src="{folder}/boot.js" data-modules="{" ".join(self._modules)}" '
            f'data-manifest="{escape(self._manifest)}"{" data-figures" * figures}></script>'
        )
