"""Import the course's packages afresh from their own folders, and say where in them an error arose."""

import sys
import traceback
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType


class SourceOnlyLoader(SourceFileLoader):
    """Cached bytecode is checked to the second, so it can hide a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class CourseFinder(MetaPathFinder):
    def __init__(self, paths: dict[str, Path]) -> None:
        self.paths = paths

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = self.paths.get(fullname.partition(".")[0])
        spec = PathFinder.find_spec(fullname, path or [str(top.parent)]) if top else None
        if spec and spec.origin:
            spec.loader = SourceOnlyLoader(fullname, spec.origin)
        return spec

    def place_of(self, error: BaseException) -> tuple[str, int] | None:
        """The deepest line of the author's own code, rather than of the library that it called."""
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno))
        places = [
            (Path(file).relative_to(top.parent).as_posix(), line or 1)
            for file, line in frames
            for top in self.paths.values()
            if Path(file).is_relative_to(top)
        ]
        for library in ("lesson_core/", "lesson_core/kit/"):
            if own := [place for place in places if not place[0].startswith(library)]:
                return own[-1]
        return None


def describe(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {' '.join(text.split())[:300]}"
