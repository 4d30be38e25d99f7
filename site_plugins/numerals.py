"""The kit's number grammar, loaded alone: the rest of lesson_core runs only in Pyodide."""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

__all__ = ["grammar"]

if TYPE_CHECKING:
    from lesson_core.kit import numerals as grammar
else:
    spec = spec_from_file_location("numerals", Path(__file__).parents[1] / "lesson_core/kit/numerals.py")
    grammar = module_from_spec(spec)
    spec.loader.exec_module(grammar)
