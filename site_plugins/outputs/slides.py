"""A lesson as slides. Its prose becomes the speaker's notes, and all the rest is shown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from ..page.finished import Content, FinishedPage
from ..page.kinds.group import is_step
from ..problems import Place, Problems
from ..render.filling import as_text
from ..source.records import (
    FOR_SLIDES,
    PLACEHOLDER,
    Cell,
    Exercise,
    FigureBlock,
    Group,
    NotebookCell,
    Prediction,
    Record,
    Setup,
    placeholder,
    placeholders_in,
)
from .tree import COMMENT, Node, tree_of

LINES, COLUMNS = 11, 75
"""About what a slide holds under its title, in type that is read from the back of a room."""
ALONE = LINES + 1
UNSEEN = ("script", "style", "template")


class Piece(NamedTuple):
    """What one element of the page brings: something `shown`, that takes some `lines`, and `notes`."""

    shown: str = ""
    lines: int = 0
    notes: str = ""
    is_question: bool = False


BREAK = Piece(lines=ALONE)


@dataclass
class Slide:
    """Its `title` and `body` are HTML, and its `notes` plain text. The page's own title has `level` 1."""

    title: str
    level: int
    body: str = ""
    lines: int = 0
    notes: list[str] = field(default_factory=list)


def has_deck(page: FinishedPage) -> bool:
    return page.origin.wants_deck and bool(page.figures or page.exercises)


def deck_name(page_url: str) -> str:
    """Its file is beside the lesson's, so that the same relative addresses work."""
    return f"{page_url.removesuffix('html')}slides.html".rpartition("/")[2]


def slides_of(page: FinishedPage, problems: Problems) -> list[Slide]:
    content = page.content
    assert content
    nodes = tree_of(content.html).children
    for node in (inner for top in nodes if top.tag != "p" for inner in top.descendants()):
        if node.tag == COMMENT and FOR_SLIDES.fullmatch(node.inner(content.html)):
            cause = f"`{node.whole(content.html)}` is inside a block or a list, which is never split"
            problems.doubt(Place(page.origin.file, 0), f"{cause}; move it before that block")
    slides: list[Slide] = []
    for heading, pieces in sections(nodes, content):
        title = content.filled(title_of(heading, content.html)) if heading else ""
        slides += packed(pieces, title, int(heading.tag[1]) if heading else 2)
    return slides


def title_of(heading: Node, html: str) -> str:
    """Without its permanent link, or the anchors that one slide after another would repeat."""
    title = heading.inner(html)
    for node in heading.children:
        if "headerlink" in node.attributes.get("class", "") or (
            not node.inner(html) and "id" in node.attributes
        ):
            title = title.replace(node.whole(html), "")
    return title


def sections(nodes: Sequence[Node], content: Content) -> Iterator[tuple[Node | None, list[Piece]]]:
    """Yield each heading, with what comes under it."""
    heading, pieces, lead = None, list[Piece](), Piece()
    for (node, orders), (following, _) in pairwise([*with_orders(nodes, content), (None, set())]):
        assert node
        pieces += [BREAK] if "break" in orders else []
        if "skip" in orders:
            pieces.append(Piece(notes=in_words(node.whole(content.html), content) if node.tag == "p" else ""))
        elif re.fullmatch("h[1-6]", node.tag):
            yield heading, [*pieces, lead]
            heading, pieces, lead = node, [], Piece()
        elif node.tag == "p" and following and leads_to(following, content, is_wanted="show" in orders):
            lead = after(lead, Piece(content.filled(node.whole(content.html)), lines_of(node, content)))
        else:
            first, *others = pieces_of(node, content, is_wanted="show" in orders) or [Piece()]
            pieces, lead = [*pieces, after(lead, first), *others], Piece()
    yield heading, [*pieces, lead]


def with_orders(nodes: Sequence[Node], content: Content) -> Iterator[tuple[Node | None, set[str]]]:
    """Yield each element, with what the comments before it or in its paragraph ask: show, skip or break."""
    orders: set[str] = set()
    for node in with_variants_joined(nodes, content):
        for comment in node.children if node.tag == "p" else [node]:
            if comment.tag == COMMENT and (found := FOR_SLIDES.fullmatch(comment.inner(content.html))):
                orders.add((found[1] or "break").lower())
        if node.tag != COMMENT:
            yield node, orders
            orders = set()


def leads_to(following: Node, content: Content, *, is_wanted: bool) -> bool:
    """Whether a paragraph goes on the slide of what follows it. That before a cell says what it is for."""
    record = record_of(following, content)
    is_formula = following.tag == "p" and bool(displayed_in(following.whole(content.html), content))
    is_listing = following.tag == "pre" or any(child.tag == "pre" for child in following.children)
    return isinstance(record, Cell) or (
        is_wanted and (is_formula or is_listing or isinstance(record, Exercise | Prediction))
    )


def after(lead: Piece, piece: Piece) -> Piece:
    lines = ALONE if piece.lines == ALONE else min(LINES, lead.lines + piece.lines)
    return piece._replace(shown=lead.shown + piece.shown, lines=lines) if lead.shown else piece


def record_of(node: Node, content: Content) -> Record | None:
    return None if node.slot is None else content.records[node.slot]


def with_variants_joined(nodes: Sequence[Node], content: Content) -> list[Node]:
    """A question's other variants follow it, and are in the same element."""
    joined: list[Node] = []
    for node in nodes:
        if node.slot is not None and node.slot >= len(content.variants.originals):
            joined[-1].end = node.end
        else:
            joined.append(node)
    return joined


def pieces_of(node: Node, content: Content, *, is_wanted: bool = False) -> list[Piece]:
    html, record = node.whole(content.html), record_of(node, content)
    if isinstance(record, Setup) or node.tag in UNSEEN or "footnote" in node.attributes.get("class", ""):
        return []
    if node.tag == "hr":
        return [BREAK]
    if isinstance(record, Group):
        return steps_of(node, content)
    if isinstance(record, FigureBlock):
        return [Piece(content.filled(html), ALONE, in_words(node.inner(content.html), content))]
    if isinstance(record, Exercise | Prediction | Cell | NotebookCell):
        return [Piece(content.filled(html), ALONE, is_question=isinstance(record, Exercise))]
    if any(inner.tag == "img" for inner in node.descendants()):
        return [Piece(content.filled(html), ALONE)]
    if node.tag != "p" or is_wanted:
        return [Piece(content.filled(html), lines_of(node, content))]
    formulas = displayed_in(html, content)
    shown = "".join(f"<p>{placeholder(number)}</p>" for number in formulas)
    is_all = not PLACEHOLDER.sub("", node.inner(content.html)).strip()
    notes = "" if formulas and is_all else in_words(html, content)
    return [Piece(content.filled(shown), sum(formulas.values()), notes)]


def steps_of(group: Node, content: Content) -> list[Piece]:
    """Each step has a slide, under the common statement. A figure has one of its own."""
    html, nodes = content.html, with_variants_joined(group.children, content)
    opening, closing = html[group.start : group.inner_start], html[group.inner_end : group.end]
    pieces, common, own, has_begun = list[Piece](), "", "", False
    for node in nodes:
        records = [record_of(inner, content) for inner in (node, *node.descendants())]
        if isinstance(records[0], FigureBlock):
            pieces += pieces_of(node, content)
        elif any(record and is_step(record) for record in records):
            step = content.filled(opening + common + own + node.whole(html) + closing)
            pieces.append(Piece(step, ALONE, is_question=True))
            own, has_begun = "", True
        elif has_begun:
            own += node.whole(html)
        else:
            common += node.whole(html)
    return [*pieces, Piece(notes=in_words(own, content))]


def displayed_in(html: str, content: Content) -> dict[int, int]:
    """The lines that each displayed formula takes, by its number."""
    formulas = {n: content.formulas[n].source for n in placeholders_in(html) if n in content.formulas}
    return {number: 2 + source.tex.count("\\\\") for number, source in formulas.items() if source.display}


def lines_of(node: Node, content: Content) -> int:
    html = node.whole(content.html)
    rows = sum(inner.tag in ("li", "tr", "p") for inner in node.descendants())
    typed_lines = html.count("\n") if any(inner.tag == "pre" for inner in (node, *node.children)) else 0
    text = ceil(len(in_words(html, content)) / COLUMNS)
    return max(text + rows // 2, rows + 1, typed_lines) + sum(displayed_in(html, content).values())


def in_words(html: str, content: Content) -> str:
    """The speaker's window has none of our styles, so formulas go there as text."""
    return Markup(as_text(html, content.fillings)).striptags()


def packed(pieces: Sequence[Piece], title: str, level: int) -> list[Slide]:
    """Fill one slide after another. Prose goes with what it introduces, unless that is an exercise."""
    slides = [Slide(title, 1, lines=ALONE)] if level == 1 else []
    notes: list[str] = []
    is_closed = True
    for piece in pieces:
        if slides and (piece.is_question or slides[-1].level == 1):
            slides[-1].notes, notes = slides[-1].notes + notes, []
        notes += filter(None, [piece.notes])
        if piece.shown:
            if is_closed or slides[-1].lines + piece.lines > LINES:
                slides.append(Slide(title, max(level, 2)))
            slides[-1].body += piece.shown
            slides[-1].lines += piece.lines
            slides[-1].notes, notes = slides[-1].notes + notes, []
        is_closed = piece.lines == ALONE or (is_closed and not piece.shown)
    if notes and not slides:
        slides.append(Slide(title, 1))
    if slides:
        slides[-1].notes += notes
    return slides
