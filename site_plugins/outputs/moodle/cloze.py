"""Moodle's embedded answers: a field is written {1:NUMERICAL:%100%2:0.1#feedback~…} in the text."""

import re
from collections.abc import Sequence

from .steps import Answer, Step, decimal
from .text import LeftOutError, Text

LIKE_A_FIELD = re.compile(r"\{(?=[0-9]*:|#)")
SPECIAL = str.maketrans({"&": "&amp;", **{sign: f"&#{ord(sign)};" for sign in "#~}\\"}})


def outside_fields(text: Text) -> Text:
    """An author's brace must not open a field, nor stand for one as {#1} does."""
    return text._replace(html=LIKE_A_FIELD.sub("&#123;", text.html))


def inside_field(text: Text) -> str:
    r"""Moodle decodes a field's entities once, and then takes the backslash from any \} or \#."""
    if text.files:
        raise LeftOutError("an option or a feedback of Moodle's embedded answers cannot hold a picture")
    return re.sub(r"\\(?=[}#])", "&#92;", text.html).translate(SPECIAL)


def field(kind: str, alternatives: Sequence[tuple[float, str, Text]]) -> str:
    """Older versions of Moodle take only whole percentages. It scales the right options to a sum of 100."""
    written = (
        f"%{round(percent)}%{answer}" + (feedback.html and f"#{inside_field(feedback)}")
        for percent, answer, feedback in alternatives
    )
    return f"{{1:{kind}:{'~'.join(written)}}}"


def fields_of(step: Step) -> Text:
    if step.is_choice:
        options = [(answer.percent, inside_field(answer.label), answer.feedback) for answer in step.answers]
        return Text(f"<div>{field('MULTICHOICE_V' if step.is_single else 'MULTIRESPONSE', options)}</div>")
    right, *mistakes = step.answers
    fields = [number_field(step, right, mistakes, rank) for rank in range(len(right.numbers))]
    if len(step.shape) < 2:
        return Text(f"<p>({' ; '.join(fields)})</p>" if step.shape else f"<p>{fields[0]}</p>")
    width = step.shape[1]
    rows = (
        "".join(f"<td>{one}</td>" for one in fields[at : at + width]) for at in range(0, len(fields), width)
    )
    return Text(f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>")


def number_field(step: Step, right: Answer, mistakes: Sequence[Answer], rank: int) -> str:
    """Moodle marks each entry alone. A mistake's advice goes with the first entry that it gets wrong."""

    def first_wrong(mistake: Answer) -> int:
        gaps = [abs(a - b) for a, b in zip(mistake.numbers, right.numbers, strict=True)]
        return next(at for at, gap in enumerate(gaps) if gap > step.margin)

    answers = [right, *(mistake for mistake in mistakes if first_wrong(mistake) == rank)]
    return field(
        "NUMERICAL",
        [(a.percent, f"{decimal(a.numbers[rank])}:{decimal(step.margin)}", a.feedback) for a in answers],
    )
