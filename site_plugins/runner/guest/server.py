"""What the build may ask of the course: figures, values of expressions, outputs of cells."""

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from .blame import (
    COURSE,
    Barred,
    CodeLine,
    RefusalError,
    bar,
    blaming,
    describe,
    origin_of,
    suspect,
    watch_for_loops,
)
from .catalogue import Catalogue, Entry
from .draws import MOST_COMBINATIONS, Pick, combinations, with_drawn
from .expressions import (
    FUNCTIONS,
    Polynomial,
    evaluate,
    has_floats,
    leaves,
    matrices_in,
    numbers_in,
    plain,
    round_as_at_school,
    shape_of,
)
from .formulas import sample
from .imports import Found, imports_of
from .mends import mend_for
from .setup import line_in_setup, run_setup


class Server:
    """`start` and `load` come first, in that order. Each cell begins from the state between the two.

    A request about a page comes after its `setup`.
    """

    def handle(self, message: str) -> str:
        action, arguments, barred = json.loads(message)
        self._barred = [CodeLine(*code_line) for code_line in barred]
        watch_for_loops()
        bar(self._barred)
        try:
            with blaming("Python"):
                return json.dumps({"result": getattr(self, action)(**arguments)})
        except RefusalError as refusal:
            return json.dumps({"error": str(refusal)})
        except Barred:
            return json.dumps({"barred": True})

    def start(self, language: str) -> None:
        """As the reader's worker starts."""
        self._language = language
        sys.dont_write_bytecode = True
        sys.path.insert(0, COURSE.rstrip("/"))
        with suppress(BaseException):  # `load` meets the same fault, and reports it.
            from lesson_core.kit import cell, host  # noqa: F401
            from lesson_core.words import spoken

            spoken.append(language)

    def load(self, modules: dict[str, str], owns_core: bool) -> list[tuple[str, int, str]]:
        """Import every module, and say what went wrong."""
        self._catalogue = Catalogue(modules, self._barred, owns_core=owns_core)
        with suppress(Exception):  # Now, rather than again for each figure.
            from lesson_core.words import unbreakable

            from . import descriptions  # noqa: F401

            unbreakable("")
        return sorted(self._catalogue.problems)

    def setup(self, module: str, source: str) -> dict[str, Any]:
        """Run a page's setup, if it has one. Give its `figures` and `prelude`, or the line of its `fault`."""
        if not source:
            return {}
        try:
            made, prelude = run_setup(module, source, self._catalogue.imports)
            return {"fault": None, "prelude": prelude, "figures": self._catalogue.add_setup(made)}
        except (Barred, RefusalError):
            raise
        except BaseException as error:
            mend = mend_for(error) or "mend its code"
            if isinstance(error, NameError):
                mend = self._mend_in_setup(error.name or "", vars(sys.modules[module]))
            origin = origin_of(error)
            where = f" at {origin.file}:{origin.line}" if origin and origin.file != f"{module}.py" else ""
            return {
                "fault": [
                    line_in_setup(error, module),
                    f"the setup fails with {describe(error)}{where}; {mend}",
                ]
            }

    def _mend_in_setup(self, name: str, defined: Iterable[str]) -> str:
        from lesson_core import kit

        if name in kit.__all__:
            return f"write `from lesson_core.kit import {name}`"
        return self._catalogue.mend_for_name(
            name, {*self._catalogue.names, *(n for n in defined if n[0] != "_")}
        )

    def figures(self) -> list[str]:
        return self._catalogue.figures

    def imports(self, programs: list[str]) -> list[list[Found] | None]:
        return list(map(imports_of, programs))

    @contextmanager
    def _drawing(self, name: str) -> Iterator[Entry]:
        entry = self._catalogue.find(name)
        from lesson_core.words import speaking

        suspect(entry.code_line)
        with speaking(self._language_of(entry)):
            yield entry

    def _language_of(self, entry: Entry) -> str:
        """Our own figures are written in French, so their numbers and punctuation stay French."""
        return "fr" if entry.is_ours else self._language

    def home(self, name: str) -> str:
        """Name the module that holds this figure."""
        return self._catalogue.find(name).source.partition(":")[0]

    def controls(self, name: str) -> list[str]:
        return list(self._catalogue.find(name).figure.controls)

    def settings(self, name: str, pairs: list[tuple[str, str]], in_block: bool) -> list[dict[str, str]]:
        """For each control and text, the `value` as the page spells it, or the `error`."""
        figure, read = self._catalogue.find(name).figure, []
        for control, text in pairs:
            try:
                value = figure.read_one(control, text, setting=in_block)
                read.append({"value": figure.controls[control].write(value)})
            except ValueError as error:
                read.append({"error": str(error)})
        return read

    def figure(self, name: str, state: dict[str, str]) -> dict[str, Any]:
        with self._drawing(name) as entry, blaming(f"figure {name!r}"):
            from .descriptions import describe_figure

            values = entry.figure.read(state)
            described = describe_figure(entry.figure, values, entry.figure(**values))
        return described | {"source": entry.source, "language": self._language_of(entry)}

    def drawing(self, name: str, state: dict[str, str]) -> str:
        """A view as an SVG file."""
        with self._drawing(name) as (figure, _, _), blaming(f"figure {name!r}"):
            from lesson_core.kit.standalone import standalone_svg

            values = figure.read(state)
            return standalone_svg(figure(**values), figure.title, figure.settings(values))

    def try_state(self, name: str, state: dict[str, str]) -> None:
        with self._drawing(name) as (figure, _, _), blaming(f"figure {name!r}"):
            # A run is not trained again: the reader's browser does that, in slices.
            slow = [key for key, control in figure.controls.items() if not getattr(control, "seekable", True)]
            values = figure.read({key: text for key, text in state.items() if key not in slow})
            figure(**values).render(figure.settings(values))

    def frames(self, name: str, state: dict[str, str], control: str, seconds: float) -> dict[str, Any]:
        with self._drawing(name) as (figure, _, _):
            from .frames import reel

            return reel(figure, state, control, seconds)

    def try_buttons(self, name: str, state: dict[str, str]) -> None:
        """What a reader gets with one click must work too."""
        with self._drawing(name) as (figure, _, _):
            for label, preset in figure.presets.items():
                with blaming(f"preset {label!r} of figure {name!r}"):
                    figure(**figure.read(state | dict(preset)))
            for export in figure.exports:
                with blaming(f"export {export.filename!r} of figure {name!r}"):
                    export.write(**figure.read(state))

    @contextmanager
    def _computing(self, expression: str, drawn: Sequence[Pick] = ()) -> Iterator[dict[str, Any]]:
        """Yields the names that an expression may use, and says why it fails."""
        names = FUNCTIONS | self._catalogue.names
        try:
            yield (names := with_drawn(names, drawn))
        except (Barred, RefusalError):
            raise
        except NameError as error:
            mend = self._catalogue.mend_for_name(error.name or "", names)
            if error.name == "log":
                mend = "write `ln`, or `math.log10`"
            elif hasattr(math, error.name or ""):
                mend = f"write `math.{error.name}`"
            elif re.fullmatch(r"[a-z]\d?", error.name or ""):
                mend = f"if it is an exercise's, give it a `variables:` or `draw:` option; else {mend}"
            raise RefusalError(f"`{expression}` uses the unknown name {error.name!r}; {mend}") from None
        except BaseException as error:
            origin, mend = origin_of(error), mend_for(error) or "mend the expression"
            where = f" at {origin.file}:{origin.line}" if origin and origin.file.startswith("setup_") else ""
            raise RefusalError(f"`{expression}` fails with {describe(error)}{where}; {mend}") from None

    def evaluate(self, expression: str, drawn: Sequence[Pick] = ()) -> object:
        """The numbers that the page must write, as exact ratios. Those of a matrix come as rows."""
        with self._computing(expression, drawn) as names:
            value = plain(
                evaluate(expression, {"round": round_as_at_school, "polynomial": Polynomial} | names)
            )
            if isinstance(value, Polynomial):
                return {"coefficients": list(map(str, value.coefficients)), "variable": value.variable}
            numbers = [str(number) for number in numbers_in(value)]
            if len(numbers) > 1 and len(shape_of(value)) == 2:
                return [[str(number) for number in numbers_in(row)] for row in value]
            return numbers

    def check(self, expression: str, drawn: Sequence[Pick]) -> dict[str, Any]:
        """The same for a check, which must know the floats, the matrices, and whether order counts."""
        with self._computing(expression, drawn) as names:
            value = plain(evaluate(expression, names))
            ordered = sorted(value) if isinstance(value, set | frozenset) else value
            pairs = zip(leaves(ordered), numbers_in(ordered), strict=True)
            numbers = [leaf if isinstance(leaf, float) else str(number) for leaf, number in pairs]
            return {
                "numbers": numbers,
                "matrices": list(matrices_in(ordered)),
                "is_set": ordered is not value,
            }

    def answer(self, expression: str, drawn: list[Pick]) -> dict[str, Any]:
        """The same for a question, with their shape."""
        with self._computing(expression, drawn) as names:
            value = plain(evaluate(expression, names))
            numbers = [str(number) for number in numbers_in(value)]
            shape = shape_of(value) if len(numbers) > 1 else []
            return {"numbers": numbers, "shape": shape, "has_floats": has_floats(value)}

    def formula(self, expression: str, drawn: list[Pick], points: list[dict[str, float]]) -> dict[str, Any]:
        with self._computing(expression, drawn) as names:
            return sample(expression, names, points)

    def variants(self, draws: list[tuple[str, str]], most: int) -> dict[str, Any]:
        """All the combinations, or a seeded sample of `most`."""
        from random import Random

        with self._computing("; ".join(values for _, values in draws)) as names:
            every = list(islice(combinations(draws, names), MOST_COMBINATIONS + 1))
        if len(every) > MOST_COMBINATIONS:
            raise RefusalError(f"this draw has over {MOST_COMBINATIONS} combinations; shorten its ranges")
        kept = sorted(Random(0).sample(range(len(every)), min(most, len(every))))
        return {"count": len(every), "kept": [every[rank] for rank in kept]}

    def cell(self, **arguments: Any) -> dict[str, Any]:
        from .cells import cell

        return cell(**arguments)

    def proof(self, **arguments: Any) -> dict[str, Any] | None:
        from .cells import proof

        return proof(**arguments)

    def notebook(self, **arguments: Any) -> list[dict[str, Any]]:
        from .cells import notebook

        return notebook(**arguments)
