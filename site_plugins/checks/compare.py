"""Hold a check, or a value that the page writes, to what the reader sees there."""

import re
from fractions import Fraction
from functools import lru_cache

from ..problems import Problems
from ..runner.values import Computed
from ..source.python_commas import decimal_comma
from ..source.records import Check, Value
from .glyphs import quoted
from .matching import Match, Matcher
from .messages import Messages
from .other_ways import ANYWHERE, IN_CHECKS, rewritten
from .parser import parse
from .readings import Readings

MAYBE_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


@lru_cache(maxsize=1024)
def readings_of(marked: str) -> Readings:
    return Readings(parse(marked))


@lru_cache(maxsize=8)
def other_ways_of(marked: str) -> list[str]:
    return list(rewritten(marked, ANYWHERE + IN_CHECKS))


def compare(
    check: Check, computed: Computed, marked: str, rank: int, decimal_mark: str, problems: Problems
) -> Match:
    """Report what is wrong or doubtful about the check that is the line's mark of that rank."""
    readings, position, match = best_match(check, computed, marked, rank)
    messages = Messages(check, computed, readings.text, decimal_mark)
    if match.wrongs and (huge := readings.too_large_before(position)):
        problems.doubt(check.place, messages.too_large(huge))
    elif match.taken < len(computed.values):
        problems.report(check.place, decimal_comma(check.expression) or messages.too_few(match.taken))
    elif match.wrongs:
        for step in (step for step in match.steps if step.is_wrong):
            problems.report(check.place, decimal_comma(check.expression) or messages.wrong(step))
    elif match.doubts:
        problems.doubt(check.place, messages.doubtful(next(s for s in match.steps if s.reading.doubt)))
    if decimal_mark != ",":
        doubt_thousands(check, match, readings.text, problems)
    return match


def best_match(check: Check, computed: Computed, marked: str, rank: int) -> tuple[Readings, int, Match]:
    """Match a check in the line's usual sense and, unless that holds, in each other one that it may have."""

    def in_sense(line: str) -> tuple[Readings, int, Match]:
        readings, position = readings_of(line), parse(line).marks[rank]
        return readings, position, Matcher(readings, position, computed, exact=check.exact).best()

    def gravity(tried: tuple[Readings, int, Match]) -> int:
        match = tried[2]
        return 2 if match.wrongs or match.taken < len(computed.values) else min(1, match.doubts)

    usual = in_sense(marked)
    return min([usual, *map(in_sense, other_ways_of(marked))], key=gravity) if gravity(usual) else usual


def doubt_thousands(check: Check, match: Match, text: str, problems: Problems) -> None:
    """For a language whose readers would take the comma of 1,250 otherwise."""
    for step in match.steps:
        for found in MAYBE_THOUSANDS.findall(text, step.reading.start, step.reading.end):
            point, space = found.replace(",", "."), found.replace(",", " ")
            problems.doubt(check.place, f"`{found}` was read as {point}; for thousands, write `{space}`")


def inspect_value(value: Value, number: Fraction, marked: str, rank: int, problems: Problems) -> None:
    """Report a written value that its neighbours turn into another number."""
    readings, position = readings_of(marked), parse(marked).marks[rank]
    if not (count := readings.count_before(position)):
        return
    leaf = readings.leaves[count - 1]
    node, parent = leaf.node, leaf.parent.node if leaf.parent else None
    is_itself = node.end == position and getattr(node.value, "value", None) == abs(number)
    if node.end >= position and not is_itself:
        seen = quoted(readings.text[node.start : node.end])
        cause = f"the value reads as part of `{seen}`, since it touches other digits"
        problems.report(value.place, f"{cause}; set it apart with a word or a sign")
    elif parent and parent.operation == "%" and 0 < abs(number) < 1 and "100" not in value.expression:
        seen = quoted(readings.text[parent.start : parent.end])
        cause = f"the reader sees `{seen}`, and % means hundredths"
        hundredfold = f"100 * ({value.expression})"
        mend = f"write `<!--=> {hundredfold} -->` or, if that is meant, `<!--=> {hundredfold} / 100 -->`"
        problems.doubt(value.place, f"{cause}; {mend}")
