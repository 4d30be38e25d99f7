"""What the build may ask of the course: figures, values of expressions, outputs of cells."""

import json
import math
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from .blame import COURSE, Barred, RefusalError, Spot, bar, blaming, describe, suspect, watch_for_loops
from .catalogue import Catalogue, Entry
from .draws import MOST_COMBINATIONS, Pick, combinations, with_drawn
from .expressions import FUNCTIONS, evaluate, numbers_in, round_as_at_school, shape_of
from .formulas import sample
from .idle_tests import idle_tests


class Server:
    """`start` and `load` come first, in that order. Each cell begins from the state between the two."""

    def handle(self, message: str) -> str:
        action, arguments, barred = json.loads(message)
        self._barred = [Spot(*spot) for spot in barred]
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
            from lesson_core.cells import run  # noqa: F401
            from lesson_core.kit import host  # noqa: F401
            from lesson_core.kit import language as kit_language

            kit_language.spoken.append(language)

    def load(self, modules: dict[str, str]) -> list[tuple[str, int, str]]:
        """Import every module, and say what went wrong."""
        self._catalogue = Catalogue(modules, self._barred)
        with suppress(Exception):  # Now, rather than again for each figure.
            from lesson_core.kit.language import unbreakable

            from . import descriptions  # noqa: F401

            unbreakable("")
        return sorted(self._catalogue.problems)

    @contextmanager
    def _drawing(self, name: str) -> Iterator[Entry]:
        entry = self._catalogue.find(name)
        from lesson_core.kit.language import speaking

        suspect(entry.spot)
        with speaking(self._language_of(entry)):
            yield entry

    def _language_of(self, entry: Entry) -> str:
        """Our own figures are written in French, so their numbers and punctuation stay French."""
        return "fr" if entry.is_ours else self._language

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
            mend = self._catalogue.mend_for_unknown(error.name or "", names)
            if error.name == "log":
                mend = "write `ln`, or `math.log10`"
            elif hasattr(math, error.name or ""):
                mend = f"write `math.{error.name}`"
            elif re.fullmatch(r"[a-z]\d?", error.name or ""):
                mend = f"if it is an exercise's, give it a `variables:` or `draw:` option; else {mend}"
            raise RefusalError(f"`{expression}` uses the unknown name {error.name!r}; {mend}") from None
        except BaseException as error:
            raise RefusalError(f"`{expression}` fails with {describe(error)}; mend the expression") from None

    def evaluate(self, expression: str, drawn: Sequence[Pick] = (), to_show: bool = False) -> list[str]:
        """The numbers that an expression gives, as exact ratios."""
        with self._computing(expression, drawn) as names:
            value = evaluate(expression, ({"round": round_as_at_school} if to_show else {}) | names)
            return [str(number) for number in numbers_in(value)]

    def answer(self, expression: str, drawn: list[Pick]) -> dict[str, Any]:
        """The same, with their shape."""
        with self._computing(expression, drawn) as names:
            value = evaluate(expression, names)
            numbers = [str(number) for number in numbers_in(value)]
            return {"numbers": numbers, "shape": shape_of(value) if len(numbers) > 1 else []}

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

    def cell(self, code: str, tests: str | None, earlier: list[str], wheels: list[str]) -> dict[str, Any]:
        """What the cell shows and what goes wrong, after the `earlier` cells whose variables it shares."""
        from lesson_core.cells import run
        from lesson_core.cells import wheels as installer
        from lesson_core.cells.tracebacks import line_of
        from lesson_core.kit.language import word

        for wheel in wheels:
            installer.install(f"/tmp/{wheel}")
        if any(run.run(other, shared=True).error for other in earlier):
            raise Barred  # That cell has its own message.
        result = run.run(code, tests, shared=bool(earlier))
        errors = [result.error] if result.error else [failure.error for failure in result.failures]
        if any(isinstance(error, Barred) for error in errors):
            raise Barred
        troubles = [
            {
                "cause": describe(error),
                "line": line_of(error, word("cell" if result.error else "tests")),
                "in_tests": not result.error,
            }
            for error in errors
        ]
        return {
            "pieces": result.pieces,
            "troubles": troubles,
            "tests": result.tests,
            "was_cut": result.was_cut,
            "idle": idle_tests(tests or ""),
        }
