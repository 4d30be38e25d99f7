"""Draw the figures of a page, and try the states that links give them."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

from ..problems import Problems, suggestion
from ..source.records import FigureBlock, Link, Option
from .course import reporting
from .page_python import PagePython


class Shown(NamedTuple):
    """A figure on a page, under its `key` in links. `drawn` is its description, unless it failed."""

    key: str
    name: str
    state: dict[str, str]
    drawn: dict[str, Any] | None
    python: PagePython


def read_state(
    name: str, options: Sequence[Option], python: PagePython, problems: Problems, *, in_block: bool
) -> dict[str, str]:
    """Return the options' values as the page spells them, and report those that the figure refuses."""
    pairs = [(option.name, option.value) for option in options]
    readings = python.ask("settings", name=name, pairs=pairs, in_block=in_block)
    state = {}
    for option, read in zip(options, readings, strict=True):
        if "error" in read:
            problems.report(option.place, read["error"])
        else:
            state[option.name] = read["value"]
    return state


def draw(block: FigureBlock, shown: dict[str, Shown], python: PagePython, problems: Problems) -> Shown:
    """Draw a block's figure, try its buttons, and add it to `shown`: as `name`, then `name-2`, `name-3`…"""
    name = key = block.name
    rank = 1
    while key in shown:
        rank += 1
        key = f"{name}-{rank}"
    shown[key] = Shown(key, name, {}, None, python)
    with reporting(block.place, problems):
        state = read_state(name, block.options, python, problems, in_block=True) if block.options else {}
        drawn = python.ask("figure", name=name, state=state)
        shown[key] = Shown(key, name, state, drawn, python)
        if drawn["presets"] or drawn["exports"]:
            python.ask("try_buttons", name=name, state=state)
    return shown[key]


def end_of_run(figure: Shown) -> Any:
    """The view at the last step, for paper, if the figure's player starts at 0. Otherwise None."""
    for control in figure.drawn["controls"] if figure.drawn else ():
        if control["kind"] == "player" and control["seekable"] and control["value"] == "0":
            state = figure.state | {control["name"]: control["high"]}
            drawn = figure.python.attempt("figure", name=figure.name, state=state)
            return drawn and drawn["view"]
    return None


def follow(link: Link, shown: dict[str, Shown], problems: Problems) -> str:
    """Try the state that a link such as `slice?x1=2&x2=-1,5` gives its figure.

    Return the link as the browser reads it, or "" if the page has no such figure to show.
    """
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
        state = read_state(figure.name, options, figure.python, problems, in_block=False)
        figure.python.ask("try_state", name=figure.name, state=figure.state | state)
    return f"{key}?{urlencode(state)}"
