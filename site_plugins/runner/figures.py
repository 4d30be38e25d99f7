"""Draw the figures of a page, and try the states that links give them."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

from ..problems import Problems, suggestion
from ..source.records import FigureBlock, Link, Option
from .course import Course, reporting


class Shown(NamedTuple):
    """A figure on a page, under its `key` in links. `drawn` is its description, unless it failed."""

    key: str
    name: str
    state: dict[str, str]
    drawn: dict[str, Any] | None


def read_state(
    name: str, options: Sequence[Option], course: Course, problems: Problems, *, in_block: bool
) -> dict[str, str]:
    pairs = [(option.name, option.value) for option in options]
    state = {}
    for option, read in zip(
        options, course.ask("settings", name=name, pairs=pairs, in_block=in_block), strict=True
    ):
        if "error" in read:
            problems.report(option.place, read["error"])
        else:
            state[option.name] = read["value"]
    return state


def draw(block: FigureBlock, shown: dict[str, Shown], course: Course, problems: Problems) -> Shown:
    """`shown` gains the figure: as `name`, then `name-2`, `name-3`…"""
    name = key = block.name
    rank = 1
    while key in shown:
        rank += 1
        key = f"{name}-{rank}"
    shown[key] = Shown(key, name, {}, None)
    with reporting(block.place, problems):
        state = read_state(name, block.options, course, problems, in_block=True) if block.options else {}
        drawn = course.ask("figure", name=name, state=state)
        shown[key] = Shown(key, name, state, drawn)
        if drawn["presets"] or drawn["exports"]:
            course.ask("try_buttons", name=name, state=state)
    return shown[key]


def follow(link: Link, shown: dict[str, Shown], course: Course, problems: Problems) -> str:
    """`slice?x1=2&x2=-1,5` as the browser reads it, once the figure is known to have that state; else ""."""
    key, _, query = link.typed.partition("?")
    key = unquote(key)
    if key not in shown:
        cause = f"the link is to a figure {key!r} that its page does not show"
        problems.report(link.place, f"{cause}; {suggestion(key, shown)}")
        return ""
    figure = shown[key]
    if not figure.drawn:  # Already reported, at its block.
        return ""
    pairs = [unquote(pair).partition("=") for pair in query.replace("&amp;", "&").split("&") if pair]
    options = [Option(link.place, control.strip(), text) for control, _, text in pairs]
    if len({option.name for option in options}) < len(options):
        problems.report(link.place, "the link sets a control twice; keep one value")
    state = {}
    with reporting(link.place, problems):
        state = read_state(figure.name, options, course, problems, in_block=False)
        course.ask("try_state", name=figure.name, state=figure.state | state)
    return f"{key}?{urlencode(state)}"
