"""Figure blocks, and the links that set a figure to the state that the prose discusses."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from ..course_client import Course, CourseError
from ..problems import Report, suggestion
from .blocks import Block


class Shown(NamedTuple):
    """A figure on a page, and the settings that its block gives. An unknown figure has no name."""

    name: str
    state: dict[str, str]


def read_state(
    name: str, settings: Iterable[tuple[int, str, str]], course: Course, report: Report
) -> dict[str, str]:
    state = {}
    for position, control, text in settings:
        try:
            state[control] = course.ask("setting", name=name, control=control, text=text)
        except CourseError as error:
            report(position, str(error))
    return state


def render_figure(block: Block, shown: dict[str, Shown], course: Course, report: Report) -> tuple[str, str]:
    """The HTML around the caption. `shown` gains the figure: as `name`, then `name-2`, `name-3`…"""
    name = key = block.argument
    rank = 1
    while key in shown:
        rank += 1
        key = f"{name}-{rank}"
    shown[key] = Shown("", {})
    try:
        course.ask("controls", name=name)
        settings = ((option.position, control, option.value) for control, option in block.options.items())
        shown[key] = Shown(name, read_state(name, settings, course, report))
        opening, closing = course.ask("figure", name=name, state=shown[key].state, key=key)
        course.ask("try_buttons", name=name, state=shown[key].state)
    except CourseError as error:
        report(block.start, str(error))
        return "", ""
    return opening, closing


def check_link(fragment: str, position: int, shown: dict[str, Shown], course: Course, report: Report) -> str:
    """`slice?x1=2&x2=-1,5` as the browser reads it, once the figure is known to have that state."""
    key, _, query = fragment.partition("?")
    key = unquote(key)
    if key not in shown:
        report(
            position, f"the link is to a figure {key!r} that its page does not show; {suggestion(key, shown)}"
        )
        return key
    if not shown[key].name:  # Already reported, at its block.
        return key
    pairs = [unquote(pair).partition("=") for pair in query.replace("&amp;", "&").split("&") if pair]
    if len({control for control, _, _ in pairs}) < len(pairs):
        report(position, "the link sets a control twice; keep one value")
    name, initial = shown[key]
    state = read_state(
        name, ((position, control.strip(), text) for control, _, text in pairs), course, report
    )
    try:
        course.ask("figure", name=name, state=initial | state, key=key)
    except CourseError as error:
        report(position, str(error))
    return f"{key}?{urlencode(state)}"
