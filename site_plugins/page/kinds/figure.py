"""A figure that Python draws or, with no name, a picture of the author's own."""

import re
from urllib.parse import quote

from ...render.templates import Around
from ...runner.figures import draw, end_of_run
from ...source.blocks import BlockSource, Syntax
from ...source.options import options_of
from ...source.records import FigureBlock, Record
from ..blocks import Blocks, Kind
from ..finished import LiveFigure

PICTURE = re.compile(r"[\s>]*[!<|\[\x02]")
"""How an image, a link, a tag, a table or a fence starts."""


def read(source: BlockSource) -> Record:
    block, place = source.block, source.place
    if block.argument:
        return FigureBlock(place, block.argument, block.options, block.label)
    options_of(block, source.problems)
    if block.closing and not PICTURE.match("\n".join(line.text for line in source.lines)):
        mend = "write `/// figure | name`, or put an image first in it"
        source.problems.report(place, f"this figure has neither a name nor a picture; {mend}")
    return FigureBlock(place, "", [], block.label)


def show(block: FigureBlock, blocks: Blocks) -> None:
    """A picture always has a number; a figure that Python draws, only if it has a label."""
    templates = blocks.tools.templates
    number = blocks.labels.number("figure", block.label) if block.label or not block.name else ""
    caption = {"number": number, "anchor": block.label.value if block.label else ""}
    if not block.name:
        before, between, after = templates.pieces("picture", **caption)
        blocks.html[block] = Around(before, after, (between, ""))
        return
    shown = blocks.drawn[block] = draw(block, blocks.figures, blocks.python, blocks.problems)
    if not (drawn := shown.drawn):
        return
    if drawn["mode"] == "still":
        blocks.html[block] = templates.around("still", figure=drawn, key=shown.key, **caption)
        return
    address = own_address(blocks.origin.url, shown.key)
    home = blocks.python.home_of(shown.name, drawn["source"].partition(":")[0])
    live = {
        "home": home.for_the_page,
        "figure": drawn,
        "key": shown.key,
        "address": address,
        "frames": blocks.tools.frames.stand_in(shown),
    }
    blocks.html[block] = templates.around("figure", **live, **caption, end=end_of_run(shown))
    alone = templates.render("figure", **live, number="", anchor="", content="", end=None)
    blocks.live_figures[block] = LiveFigure(
        shown, drawn["title"], home, drawn["mode"] == "film", alone, address
    )


def own_address(page_url: str, key: str) -> str:
    """From the site's root: lesson/figure-relu.html, or lesson.figure-relu.html beside lesson.html."""
    return f"{page_url.removesuffix('html')}figure-{quote(key)}.html"


FIGURE = Kind(Syntax(("label",), holds="no block", is_figure=True, keeps_name=True), read, show)
