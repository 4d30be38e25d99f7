"""What an author is told about a check or an equality: what was read, what was computed, and what to type."""

from collections.abc import Sequence

from ..runner.values import Computed
from ..source.records import Check
from .advice import in_place_of
from .equalities import Finding
from .expressions import Node, is_one_number
from .glyphs import quoted
from .matching import Step
from .numbers import Number, in_digits, is_rounding
from .quantities import Table
from .readings import Doubt
from .scalars import SCALES, Scalar

NOT_ARITHMETIC = "if it is meant, or is not plain arithmetic, put <!--!--> in its formula or its paragraph"
CHECK_THE_WHOLE = (
    "have the check give the whole or, for one number of it, put that number and its check in brackets: "
    "`(2<!--= 1 + 1 -->)`"
)
SPELLING = "write it as one number, with one decimal mark and no other sign between its digits"


class Messages:
    """The messages about one check. `text` is the line that it stands in."""

    def __init__(self, check: Check, computed: Computed, text: str, decimal_mark: str) -> None:
        self._check, self._computed, self._text, self._mark = check, computed, text, decimal_mark

    def too_few(self, count: int) -> str:
        cause = f"`{self._check.expression}` gives {len(self._computed.values)} number(s)"
        mend = "put the check just after the number(s), written in digits"
        return f"{cause}, but {count} stand before the check in its paragraph; {mend}"

    def wrong(self, step: Step) -> str:
        reading, values = step.reading, step.values
        written = self._quote(reading.start, reading.end)
        if reading.doubt is Doubt.MALFORMED:
            return f"cannot read `{written}` without guessing, and {self._gives(values)}; {SPELLING}"
        computed = f"computed {self._listed(values)} by `{self._check.expression}`"
        worth = self._listed([number.value for number in reading.numbers])
        is_calculation = not all(number.rough_unit for number in reading.numbers)
        cause = f"; {written} is {worth}" if is_calculation else ""
        return f"written {written}, {computed}{cause}; {self._mend(step)}"

    def _mend(self, step: Step) -> str:
        (number, *others), (value, *_) = step.reading.numbers, step.values
        if not others and self._check.exact and is_rounding(number, value, roughly=True):
            return "use <!--~ … --> for a rounded number"
        pairs = zip(step.reading.numbers, step.values, strict=True)
        advised = [self._advised(step, number, value) for number, value in pairs]
        needs_tilde = self._check.exact and any(is_rounded for _, is_rounded in advised)
        mend = (
            f"write `{' ; '.join(text for text, _ in advised)}`"
            + " and check it with <!--~ … -->" * needs_tilde
        )
        is_percentage = self._text[step.reading.end - 1] == "%"
        if is_percentage and not others and is_rounding(number, value / 100, roughly=True):
            is_share = -1 < value < 1  # If so, it is the text that has forgotten the hundred.
            return "% means hundredths, so " + (
                mend if is_share else f"write {self._with_factor(SCALES['%'])}"
            )
        return f"{mend}, or correct the expression"

    def _advised(self, step: Step, number: Number, value: Scalar) -> tuple[str, bool]:
        return in_place_of(step.reading.spot.node, number, value, self._mark, rounded=not self._check.exact)

    def doubtful(self, step: Step) -> str:
        reading, gives = step.reading, self._gives(step.values)
        written = self._quote(reading.start, reading.end)
        if reading.doubt is Doubt.OTHER_CELL:
            return f"`{written}` is in another cell or item, and {gives}; give each its own check"
        if reading.doubt is Doubt.STRUCK:
            return f"`{written}` is struck out, and {gives}; put the check after the number that stands"
        if reading.doubt is Doubt.HALF:
            right = self._advised(step, reading.numbers[0], step.values[0])[0]
            return f"written {written}, and {gives}; a half rounds away from zero, so write `{right}`"
        assert reading.seen
        return f"{self._what_is(reading.seen)}, and {gives}; {self._way_out(step, reading.seen, written)}"

    def _way_out(self, step: Step, seen: Node, written: str) -> str:
        match step.reading.doubt, seen.value:
            case Doubt.SCALED, Number(value=value):
                factor = SCALES.get(seen.operation) or value / (step.reading.numbers[0].value or 1) or 1
                cause = "% means hundredths, so " if seen.operation == "%" else ""
                digits = in_digits(step.values[0] / factor, self._mark)
                mends = [self._with_factor(factor), f"`{digits}` for `{written}`"]
                likelier, other = mends[::-1] if -1 < step.values[0] < 1 else mends
                return f"{cause}write {likelier}, or else write {other}"
            case Doubt.SHAPE, Table(shape=(rows, columns)):
                return f"it is written with {rows} row(s) of {columns}; give the two the same shape"
            case Doubt.SIGN, _:
                opposite = self._listed([-value for value in step.values])
                return f"a term has its sign, so have the check give {opposite}"
            case Doubt.UNSURE_SIGN, _:
                return "join a minus sign to its number, or put a blank line before a list"
            case Doubt.EITHER_SIGN, _:
                return f"have the check give both values, or write `±({written}{self._check.typed})`"
            case Doubt.CUT_SHORT, _:
                return "move the check after the last digit, or part the two numbers with a word"
            case Doubt.MALFORMED, _:
                return SPELLING
        return CHECK_THE_WHOLE

    def too_large(self, node: Node) -> str:
        cause = f"`{self._quote(node.start, node.end)}` is too large or too deeply nested to be read"
        mend = "check one number of it, in brackets, or remove the check"
        return f"{cause}, so it is not held to `{self._check.expression}`; {mend}"

    def _what_is(self, node: Node) -> str:
        text = self._quote(node.start, node.end)
        if node.value is None:
            return f"cannot read `{text}` as one number without guessing"
        worth = str(node.value).replace(",", self._mark)
        return f"the reader sees `{text}`" + ("" if worth == text else f", which is {worth}")

    def _gives(self, values: Sequence[Scalar]) -> str:
        """Say what the check gives: these values, or all of them if there is none."""
        is_some = 0 < len(values) < len(self._computed.values)
        listed = self._listed(values or self._computed.values)
        return f"`{self._check.expression}` gives {listed}" + " there" * is_some

    def _listed(self, values: Sequence[Scalar]) -> str:
        return " ; ".join(in_digits(value, self._mark) for value in values)

    def _with_factor(self, factor: Scalar) -> str:
        """Write the check again, with its value multiplied."""
        change = f"/ {1 / factor}" if 0 < factor < 1 else f"* {factor}"
        if len(self._computed.values) > 1:
            return f"`{change}` after that value in the check"
        return f"`<!--{'=' if self._check.exact else '~'} ({self._check.expression}) {change} -->`"

    def _quote(self, start: int, end: int) -> str:
        return quoted(self._text[start:end])


def about_false(finding: Finding, decimal_mark: str) -> str:
    """Give both sides' values, and the number to write if one side is a number."""
    left, sign, right, _ = finding.equality
    values = [str(side.value).replace(",", decimal_mark) for side in (left, right)]
    mend = "correct one of them"
    result, calculation = (left, right) if is_one_number(left) and not is_one_number(right) else (right, left)
    if is_one_number(result) and isinstance(result.value, Number) and isinstance(calculation.value, Number):
        value, rounded = calculation.value.value, sign.text != "="
        advised, _ = in_place_of(result, result.value, value, decimal_mark, rounded=rounded)
        mend = f"write `{advised}` for `{finding.right if result is right else finding.left}`"
    cause = f"in `{finding}`, the left side is {values[0]} and the right side {values[1]}"
    return f"{cause}; {mend} or, {NOT_ARITHMETIC}"


def about_too_large(finding: Finding) -> str:
    return f"`{finding}` is left unread: it is too large, or too deeply nested"
