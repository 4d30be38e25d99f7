"""The files that bring a page to life, each under a name that changes with its content."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ..toolchain.cache import digest
from ..toolchain.deno import installed
from ..toolchain.distribution import lock, pyodide_file
from ..toolchain.interpreter import ENVIRONMENT
from ..toolchain.libraries import whole_library
from ..toolchain.needs import Needs
from ..toolchain.packages import Packages
from ..toolchain.published import Published
from ..toolchain.sources import text_bytes
from ..toolchain.wheels import Wheel
from ..toolchain.zips import reproducible_zip
from .archives import Archives
from .scripts import editor_script, page_scripts

ASSETS = "assets/lesson"
HOST = "lesson_core.kit.host"
DATA = "lesson_core/data/"
OUR_FIGURES = ("lesson_core/figures/", "lesson_core/experiments/")

Download = dict[str, object]
"""An address, from the worker's script, and a size."""


def notices() -> dict[str, bytes]:
    folder = Path(__file__).with_name("notices")
    return {f"licences/{path.name}": text_bytes(path) for path in sorted(folder.iterdir())}


class Runtime:
    """Pyodide, its libraries, our scripts and the packages. `files` is keyed by path under ASSETS.

    The `manifest` tells the page's scripts where each is.
    """

    def __init__(self, library: bytes, theme_scripts: Sequence[Path]) -> None:
        scripts, source = page_scripts(theme_scripts), installed() / "node_modules/pyodide"
        self.scripts = f"scripts.{digest(*scripts.values())}"
        self.files = {f"{self.scripts}/{name}": content for name, content in scripts.items()}
        self._library = library
        self._lean: tuple[Archives, Needs] | None = None

        pyodide = f"pyodide-{pyodide_file('package.json')['version']}"
        # As .js, because many servers give .mjs a type that browsers refuse to run.
        parts = {
            "loader": ("pyodide.mjs", "pyodide.js"),
            "engine": ("pyodide.asm.mjs", "pyodide.asm.js"),
            "wasm": ("pyodide.asm.wasm", "pyodide.asm.wasm"),
        }
        self._downloads = {
            key: self._publish(f"{pyodide}/{name}", (source / original).read_bytes())
            for key, (original, name) in parts.items()
        }
        self._downloads["library"] = self._archive("stdlib", library)
        self._downloads["fullLibrary"] = self._archive(f"{pyodide}/python_stdlib", whole_library())
        self.manifest = {"files": self._downloads, "info": lock()["info"], "env": ENVIRONMENT}

    def add_sources(self, packages: Packages) -> None:
        """Publish the packages as they are, in one archive. It is quick, which is what a preview wants."""
        whole = self._archive("lesson_core", reproducible_zip(packages.files))
        self._downloads |= {"bundle": whole, "fullBundle": whole}

    def add_compiled(
        self, packages: Packages, needs: Needs, figures: Iterable[str], *, has_cells: bool
    ) -> None:
        """Publish the kit, on which any figure starts, and the full bundle. `figures` are the site's modules.

        Our figures that the site does not show are left out, unless a cell or a module may import anything.
        """
        archives, in_use = Archives(packages, self._library), needs.of(figures)
        self._lean = archives, needs
        needs_all = has_cells or needs.may_miss_some
        full = [
            name for name in packages.files if needs_all or name in in_use or not name.startswith(OUR_FIGURES)
        ]
        data = [name for name in full if name.startswith(DATA) and not name.endswith(".py")]
        self._downloads["bundle"] = self._archive("lean/lesson_core", archives.lean(needs.of([HOST])))
        self._downloads["fullBundle"] = self._archive("lesson_core", archives.whole({*full} - {*data}))
        if needs_all or f"{DATA}__init__.py" in in_use:
            self._add_data({name: packages.files[name] for name in data})

    def _add_data(self, files: Mapping[str, bytes]) -> None:
        """Publish lesson_core's data one file at a time: each is fetched only if Python opens it."""
        self.manifest["data"] = {
            name: self._publish(f"data/{digest(content)}.{name.removeprefix(DATA)}", content)
            for name, content in files.items()
        }

    def pack_for(self, figures: Collection[str]) -> Download | None:
        """Publish all that these modules need beyond the kit, if they come apart from it."""
        if not (self._lean and figures):
            return None
        archives, needs = self._lean
        return self._archive("lean/figures", archives.lean(needs.of(figures) - needs.of([HOST])))

    def add_editor(self) -> None:
        """Publish the editor, which only a reader who touches a cell downloads."""
        editor = editor_script()
        self.manifest["editor"] = self._publish(f"editor.{digest(editor)}.js", editor)["url"]

    def add_wheels(self, of_figures: Iterable[Wheel], by_module: Mapping[str, Sequence[Wheel]]) -> None:
        """Publish the figures' wheels, and those that a cell needs in order to import each module."""
        every = [*of_figures, *chain.from_iterable(by_module.values())]
        self.manifest["wheels"] = {w.name: self._publish(w.file, w.content) | w.placing for w in every}
        self.manifest["needs"] = {module: [w.name for w in wheels] for module, wheels in by_module.items()}

    def add_index(self, published: Published) -> None:
        """Publish the list of the files that Python may open, with their addresses from the site's root."""
        urls = {path: file.url for path, file in published.files.items()}
        index = json.dumps({"folders": published.folders, "urls": urls}, separators=(",", ":")).encode()
        self._downloads["index"] = self._publish(f"files.{digest(index)}.json", index)

    def _archive(self, stem: str, content: bytes) -> Download:
        return self._publish(f"{stem}.{digest(content)}.zip", content)

    def _publish(self, name: str, content: bytes) -> Download:
        self.files[name] = content
        return {"url": f"../{name}", "size": len(content)}
