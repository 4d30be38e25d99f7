"""The build's handle on the author's Python.

Every request starts from the state in which the packages were just imported and the page's setup run, or, for
a cell, from before both. So an answer depends on the request, the sources and the published files that it
looked at. It is kept under the hash of the first two, and serves as long as those files stay the same.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from ..problems import Place, Problem, Problems
from ..toolchain.cache import fingerprint
from ..toolchain.interpreter import identity
from ..toolchain.needs import FINDS_FILES, Needs
from ..toolchain.packages import CORE, Import, Packages
from ..toolchain.published import Published
from ..toolchain.sources import text_bytes
from ..toolchain.wheels import Wheel, Wheels
from .answers import Answers
from .interpreters import Interpreters
from .reuse import Reuse, hash_of
from .session import Scope, Sessions, guest_files


class CourseError(Exception):
    """The author's code or request failed. The text says why; there is none if that was already said."""


@contextmanager
def reporting(place: Place, problems: Problems) -> Iterator[None]:
    """Turn a CourseError into a problem at that place, and go on after the `with` block."""
    try:
        yield
    except CourseError as error:
        if str(error):
            problems.report(place, str(error))


class Course:
    """Answers requests from the cache, or else from an interpreter that it starts when first needed.

    Each build sets `published`. `setups` gives the place of each line of the setups, by their module's file.
    """

    def __init__(
        self,
        packages: Packages,
        language: str,
        sessions: Sessions,
        reuse: Reuse | None = None,
        wheels: Wheels | None = None,
    ) -> None:
        self.packages, self.language, self.wheels = packages, language, wheels or Wheels()
        self.published, self.setups = Published(), dict[str, Sequence[Place]]()
        self._interpreters = Interpreters(packages, language, sessions, lambda: self._wheels_of_packages)
        self._reuse = reuse
        self._hashes: dict[str, str] = {}
        runner = [text_bytes(path) for path in sorted(Path(__file__).parent.glob("*.py"))]
        guest = guest_files().values()
        names = [language, list(packages.paths), list(packages.files), self.wheels.files]
        self._answers = Answers(
            fingerprint(identity(), json.dumps(names).encode(), *runner, *guest, *packages.files.values())
        )
        # These outlast an edit of the packages, which need not all be parsed again.
        self._imports = Answers(fingerprint(identity(), *guest))
        self.was_asked = False

    def ask(self, action: str, scope: Scope | None = None, /, **arguments: object) -> Any:
        """Call a method of guest.server.Server, and return its result or raise CourseError."""
        self.was_asked, interpreters = True, self._interpreters
        request = json.dumps([action, arguments, scope and scope.key])
        key = self._key_for_reuse(request, action, arguments, scope)
        answer = self._if_fresh(self._answers.get(request)) or self._if_fresh(
            self._reuse and self._reuse.get(key)
        )
        if not answer:
            answer = interpreters.compute(action, arguments, scope, self.published)
            if "barred" not in answer:
                is_sound = "result" in answer and not (interpreters.lost or interpreters.lost_on_import)
                self._answers.add(request, answer, lasting=is_sound)
        if "result" in answer:
            if key and self._reuse is not None:
                self._reuse.keep(key, answer)
            return answer["result"]
        if code_line := answer.get("code_line"):
            interpreters.lost.setdefault(code_line, answer["lost"])
            raise CourseError("")  # `finish` reports it, at that line.
        raise CourseError(answer.get("error") or answer.get("lost", ""))

    def attempt(self, action: str, scope: Scope | None = None, /, **arguments: object) -> dict[str, Any]:
        """Ask for something that the site can do without. A failure is no problem, and is not tried again."""
        request = json.dumps([action, arguments, scope and scope.key])
        if not (answer := self._if_fresh(self._answers.get(request))):
            answer = self._interpreters.compute(action, arguments, scope, self.published)
            self._answers.add(request, answer)
        return dict(answer)

    def _if_fresh(self, answer: Any) -> Any:
        """Give an answer back, unless a file that it has read or missed has changed since."""
        return answer if answer and self.published.still_holds(answer.get("seen", {})) else None

    def _key_for_reuse(
        self, request: str, action: str, arguments: Mapping[str, Any], scope: Scope | None
    ) -> str:
        """Give the request with a hash of the files that it depends on; nothing if it is not to be reused."""
        if (
            self._reuse is None
            or action in ("load", "home", "figures", "notebook")
            or (scope and scope.setup)
        ):
            return ""
        if "code" in arguments:  # It is about a cell.
            programs = [arguments["code"], arguments["tests"] or "", *arguments["earlier"]]
            imports = [found for in_program in self.imports_of(programs) for found in in_program or ()]
            takes_a_package = any(
                not found.name and found.package in self.packages.paths for found in imports
            )
            if takes_a_package or FINDS_FILES.search("".join(programs).encode(errors="replace")):
                return ""  # It may reach any module.
            modules = ["lesson_core.kit.cell", *self.needs.named_in(imports)]
        elif "name" in arguments:  # It is about a figure.
            modules = ["lesson_core.kit.host", self.ask("home", name=arguments["name"])]
        else:  # An expression sees lesson_core's public names, and may go into any of the author's modules.
            modules = [name for name in self.packages.modules() if not name.startswith(f"{CORE}.")]
            modules += self.needs.named_in([Import(CORE, "", 0, optional=False)])
        if (wanted := " ".join(modules)) not in self._hashes:
            self._hashes[wanted] = hash_of(self.packages, self.needs.of(modules))
        return json.dumps([request, self.language, self.wheels.files, wanted, self._hashes[wanted]])

    @cached_property
    def needs(self) -> Needs:
        return Needs(self.packages, self.packages.imports(self.imports_of))

    def wheels_for(self, modules: Iterable[str]) -> list[Wheel]:
        """The wheels that these modules come from, or that they import if they are the packages' own."""
        if not self.wheels.by_name:
            return []
        names = list(modules)
        outside = self.needs.imported_by(names) if len(self.packages.paths) > 1 else ()
        return self.wheels.needed_by(name.partition(".")[0] for name in (*names, *outside))

    def wheels_for_cells(self, modules: Iterable[str]) -> list[Wheel]:
        """The same from top-level names, which is all that the browser reads in a cell's imports."""
        names = set(modules)
        inside = [module for module in self.packages.modules() if module.partition(".")[0] in names - {CORE}]
        return self.wheels_for([*names, *inside])

    def wheels_by_module(self) -> dict[str, list[Wheel]]:
        """Those that a cell needs, for each top-level module that needs any."""
        names = (*self.wheels.by_module, *self.packages.paths)
        return {name: wheels for name in names if (wheels := self.wheels_for_cells([name]))}

    @cached_property
    def _wheels_of_packages(self) -> list[Wheel]:
        return self.wheels_for_cells(self.packages.paths)

    def imports_of(self, programs: Sequence[str]) -> list[list[Import] | None]:
        """List the imports of each program, or None for one that the reader's Python cannot parse."""
        keys = {program: fingerprint(program.encode(errors="replace")) for program in programs}
        if new := [program for program, key in keys.items() if not self._imports.get(key)]:
            parsed = self._interpreters.compute("imports", {"programs": new}, None, self.published).get(
                "result"
            )
            for program, found in zip(new, parsed or [None] * len(new), strict=True):
                self._imports.add(keys[program], {"found": found}, lasting=bool(parsed))
        known = (self._imports.get(keys[program])["found"] for program in programs)
        return [found and [Import(*one) for one in found] for found in known]

    def save(self) -> None:
        self._answers.save()
        self._imports.save()

    def place_of(self, file: str, line: int) -> Place:
        """Find where the author typed a line of Python. A package's files are named as in the bundle."""
        places = self.setups.get(file)
        return places[min(line, len(places)) - 1] if places else Place(file, line)

    def finish(self) -> list[Problem]:
        """End a build, and give the problems of the Python itself."""
        problems = [Problem(Place(file, line), message) for file, line, message in self.ask("load")]
        lost = self._interpreters.lost_on_import | self._interpreters.lost
        problems += [Problem(self.place_of(file, line), message) for (file, line, _), message in lost.items()]
        self._interpreters.lost, self.was_asked = {}, False
        return problems

    def close(self) -> None:
        self._interpreters.close()
