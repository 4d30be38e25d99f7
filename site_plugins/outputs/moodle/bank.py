"""Turn a page's exercises into questions, and put each exercise's variants in one category."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from xml.etree.ElementTree import Element

from ...page.finished import Content
from ...page.kinds.group import is_step
from ...page.variants import renumbered
from ...problems import Problem
from ...render.language import Language
from ...source.records import Cell, Exercise, Group, Record
from ..tree import Node, tree_of
from . import elements
from .cloze import fields_of, outside_fields
from .steps import Step, StepReader
from .text import LeftOutError, Rewriter, Text

CANNOT_RUN = "Moodle's core cannot mark a program"

Family = tuple[str, list[Element]]
"""An exercise's name, and a question for each of its variants."""


class Bank:
    """The questions of one page. Once they are made, `left_out` says what is not among them, and why."""

    def __init__(self, content: Content, rewriter: Rewriter, language: Language) -> None:
        self._content, self._rewriter, self._words = content, rewriter, language.page
        nodes = tree_of(content.html).descendants()
        self._nodes: Mapping[Record, Node] = {content.records[n.slot]: n for n in nodes if n.slot is not None}
        self._reader = StepReader(content, self._nodes, rewriter, language)
        self.left_out: list[Problem] = []

    def questions(self, path: Sequence[str]) -> Iterator[Element]:
        """`path` names the page's category. A quiz can draw one question from a category."""
        for exercise in (record for record, listed in self._content.listed.items() if not listed.letter):
            for name, variants in self._families(exercise):
                yield elements.category([*path, name] if len(variants) > 1 else path)
                yield from variants

    def _families(self, exercise: Record) -> list[Family]:
        try:
            if isinstance(exercise, Group):
                return self._of_group(exercise)
            if not isinstance(exercise, Exercise):
                raise LeftOutError(CANNOT_RUN)
            name, family = self._name_of(exercise), self._content.variants.family_of(exercise)
            return [(name, [alone(with_values(name, one), self._reader.step_of(one)) for one in family])]
        except LeftOutError as error:
            self._leave_out(exercise, error)
            return []

    def _name_of(self, exercise: Record) -> str:
        label = self._content.listed[exercise].label
        return self._words["exercise"].format(number=label).replace("\xa0", " ")

    def _leave_out(self, exercise: Record, why: object) -> None:
        self.left_out.append(Problem(exercise.place, f"{self._name_of(exercise)} is left out: {why}"))

    def _of_group(self, group: Group) -> list[Family]:
        """The steps that Moodle marks make one question. An open one is an essay, after all above it."""
        variants, name = self._content.variants, self._name_of(group)
        steps = [record for record in variants.held_by(group) if is_step(record)]
        read = {step: self._read(step) for step in steps}
        own_draws = [step for step in steps if isinstance(step, Exercise) and step.draws]
        drawn = [variants.family_of(one) for one in (group, *own_draws)]
        families: dict[str, list[Element]] = {}
        for rank in range(max(map(len, drawn))):
            values = [family[rank % len(family)] for family in drawn]
            for title, element in self._of_variant(group, read, rank, name, values):
                families.setdefault(title, []).append(element)
        return list(families.items())

    def _read(self, step: Record) -> list[Step]:
        """Each variant of a step; or nothing, if it is left out."""
        try:
            if isinstance(step, Cell):
                raise LeftOutError(CANNOT_RUN)
            assert isinstance(step, Exercise)
            return list(map(self._reader.step_of, self._content.variants.family_of(step)))
        except LeftOutError as error:
            self._leave_out(step, error)
            return []

    def _of_variant(
        self,
        group: Group,
        read: Mapping[Record, list[Step]],
        rank: int,
        name: str,
        values: Sequence[Exercise],
    ) -> Iterator[tuple[str, Element]]:
        first, *passages = self._passages(group, list(read), rank)
        context, cloze, solution, hints = first, outside_fields(first), Text(), list[Text]()
        has_fields = False
        for (record, variants), passage in zip(read.items(), passages, strict=True):
            if variants:
                step, letter = variants[rank % len(variants)], self._content.listed[record].letter
                heading = Text(f"<p><strong>{escape(letter)})</strong></p>")
                context = context.then(heading, step.statement)
                if step.answers:
                    cloze = cloze.then(outside_fields(heading.then(step.statement)), fields_of(step))
                    solution = solution.then(heading, step.solution) if step.solution.html else solution
                    hints, has_fields = hints + [heading.then(hint) for hint in step.hints], True
                else:
                    title = self._name_of(record)
                    only_this = escape(self._words["moodle_only"].format(letter=letter))
                    statement = context.then(Text(f"<p><em>{only_this}</em></p>"))
                    essay = elements.essay(with_values(title, *values), step._replace(statement=statement))
                    yield title, essay
            context, cloze = context.then(passage), cloze.then(outside_fields(passage))
        if has_fields:
            yield name, elements.question("cloze", with_values(name, *values), cloze, solution, hints)

    def _passages(self, group: Group, steps: Sequence[Record], rank: int) -> list[Text]:
        """The group's own text, in one variant: before its first step, then after each."""
        html, node, variants = self._content.html, self._nodes[group], self._content.variants
        title = node.title
        edges = [title.end if title else node.inner_start]
        for step in steps:
            last = variants.family_of(step)[-1] if isinstance(step, Exercise) else step
            edges += [self._nodes[step].start, self._nodes[last].end]
        pieces = [html[a:b] for a, b in zip(edges[::2], [*edges[1::2], node.inner_end], strict=True)]
        pieces[0] = (f"<p><strong>{title.inner(html)}</strong></p>" if title else "") + pieces[0]
        numbers = [{}, *(copy.numbers for copy in variants.copies_of(group))]
        return [self._rewriter.text(renumbered(piece, numbers[rank % len(numbers)])) for piece in pieces]


def with_values(name: str, *variants: Exercise) -> str:
    values = ", ".join(filter(None, (variant.place.variant for variant in variants)))
    return f"{name} ({values})" if values else name


def alone(name: str, step: Step) -> Element:
    if not step.answers:
        return elements.essay(name, step)
    if step.is_choice:
        return elements.multichoice(name, step)
    if not step.shape:
        return elements.numerical(name, step)
    text = outside_fields(step.statement).then(fields_of(step))
    return elements.question("cloze", name, text, step.solution, step.hints)
