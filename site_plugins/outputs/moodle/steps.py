"""One variant of a question, in the terms that Moodle has: a statement, and answers that each have a mark."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from math import floor, log10
from typing import NamedTuple

from ...page.finished import Content
from ...render.language import Language
from ...runner.questions import Numbers, is_short
from ...runner.values import shown
from ...source.records import Choice, Exercise, Hint, Mistake, Proposal, Question, Record, Solution
from ..tree import Node
from .text import LeftOutError, Rewriter, Text

SIGNIFICANT_DIGITS = 4
"""Asked for where the site takes 1/3 or √2: Moodle takes only decimals."""
MOST_RIGHT_OPTIONS = 10
"""Moodle refuses a mark that is not in its list, which has 1/n up to there."""


class Answer(NamedTuple):
    """Its `numbers` or its `label`, and its mark in percent."""

    percent: float
    feedback: Text
    numbers: Sequence[Fraction] = ()
    label: Text = Text()


class Step(NamedTuple):
    """An open question has no `answers`. Numbers have a `shape`, and are right within `margin`."""

    statement: Text
    solution: Text
    hints: Sequence[Text]
    answers: Sequence[Answer] = ()
    shape: Sequence[int] = ()
    margin: Fraction = Fraction(0)

    @property
    def is_choice(self) -> bool:
        return bool(self.answers) and not self.answers[0].numbers

    @property
    def is_single(self) -> bool:
        return sum(answer.percent > 0 for answer in self.answers) == 1


def decimal(number: Fraction) -> str:
    """With a point and no exponent, to more digits than Moodle keeps."""
    return f"{Decimal(f'{Decimal(number.numerator) / number.denominator:.15g}').normalize():f}"


class StepReader:
    """`nodes` has the element of each block, by its record."""

    def __init__(
        self, content: Content, nodes: Mapping[Record, Node], rewriter: Rewriter, language: Language
    ) -> None:
        self._content, self._nodes, self._rewriter, self._language = content, nodes, rewriter, language

    def statement_of(self, exercise: Exercise) -> Text:
        """All that is in it, but for its parts."""
        html, node = self._content.html, self._nodes[exercise]
        parts = [self._nodes[part] for part in exercise.parts]
        edges = [
            node.inner_start,
            *(edge for part in parts for edge in (part.start, part.end)),
            node.inner_end,
        ]
        return self._rewriter.text("".join(html[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)))

    def step_of(self, exercise: Exercise) -> Step:
        """Raises LeftOutError if Moodle cannot mark it."""
        if isinstance(exercise, Question) and exercise.variables:
            raise LeftOutError("Moodle's core cannot mark a formula")
        solutions = [self._text_of(part) for part in exercise.parts if isinstance(part, Solution)]
        hints = [self._text_of(part) for part in exercise.parts if isinstance(part, Hint)]
        step = Step(self.statement_of(exercise), Text().then(*solutions), hints)
        if isinstance(exercise, Choice):
            return step._replace(answers=self._options(exercise.options))
        assert isinstance(exercise, Question)
        return self._with_numbers(step, exercise) if exercise.expression else step

    def _text_of(self, part: Record) -> Text:
        """Without its title."""
        node = self._nodes[part]
        start = node.title.end if node.title else node.inner_start
        return self._rewriter.text(self._content.html[start : node.inner_end])

    def _options(self, options: Sequence[Proposal]) -> list[Answer]:
        """With several right ones, ticking every box is worth nothing."""
        rights = sum(option.is_right for option in options)
        if rights > MOST_RIGHT_OPTIONS:
            raise LeftOutError(f"Moodle cannot share a mark among more than {MOST_RIGHT_OPTIONS} options")
        wrongs = min(MOST_RIGHT_OPTIONS, len(options) - rights)
        answers = []
        for option in options:
            title = self._nodes[option].title
            assert title
            percent = 100 / rights if option.is_right else -100 / wrongs if rights > 1 else 0
            label = self._rewriter.text(title.inner(self._content.html))
            answers.append(Answer(percent, self._text_of(option), label=label))
        return answers

    def _with_numbers(self, step: Step, question: Question) -> Step:
        mistakes = [part for part in question.parts if isinstance(part, Mistake)]
        right, wrongs = self._content.solved[question], [self._content.solved[one] for one in mistakes]
        assert isinstance(right, Numbers)
        foreseen = [wrong for wrong in wrongs if isinstance(wrong, Numbers)]
        margin, words = right.margin or margin_for(right, foreseen), self._language.page
        answers = [Answer(100, Text(), right.values)]
        answers += [Answer(0, self._text_of(m), w.values) for m, w in zip(mistakes, foreseen, strict=True)]
        if margin:
            rounding = words["rounded_to"].format(unit=shown(2 * margin, self._language.decimal_mark))
            line = Text(f"<p>{escape(words['moodle_decimal'].format(rounding=rounding))}</p>")
            step = step._replace(statement=step.statement.then(line))
        return step._replace(answers=answers, shape=right.shape, margin=margin)


def margin_for(right: Numbers, mistakes: Sequence[Numbers]) -> Fraction:
    """0 for short decimals. Otherwise half a unit of a digit, too small to take in a mistake."""
    endless = [value for value in right.values if not is_short(value)]
    if not endless:
        return Fraction(0)
    margin = Fraction(10) ** (floor(log10(min(map(abs, endless)))) + 1 - SIGNIFICANT_DIGITS) / 2
    while any(right._replace(margin=margin).overlaps(mistake) for mistake in mistakes):
        margin /= 10
    return min(margin, Fraction(1, 200))
