"""Two files of lesson_core that the plugin uses too, loaded alone: the rest runs only in Pyodide."""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["grammar", "safe_html"]


def loaded_alone(path: str) -> ModuleType:
    spec = spec_from_file_location(Path(path).stem, Path(__file__).parents[2] / "lesson_core" / path)
    assert spec and spec.loader
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


if TYPE_CHECKING:
    from lesson_core.cells.safe_html import safe_html
    from lesson_core.kit import numerals as grammar
else:
    grammar, safe_html = loaded_alone("kit/numerals.py"), loaded_alone("cells/safe_html.py").safe_html
