"""A page for each figure alone, to put in another site's frame."""

from collections.abc import Sequence
from urllib.parse import unquote

from ..page.finished import FinishedPage, LiveFigure
from ..render.templates import Templates


def file_name(figure: LiveFigure) -> str:
    """Its page goes beside the lesson's, so that the same relative addresses work."""
    return unquote(figure.address).rpartition("/")[2]


def embed_html(
    page: FinishedPage,
    figure: LiveFigure,
    live: str,
    base_url: str,
    sheets: Sequence[str],
    templates: Templates,
) -> str:
    """`live` is the figure with its scripts. `sheets` are the site's styles, from its root at `base_url`."""
    return templates.render(
        "figure_page",
        title=figure.title,
        figure=live,
        sheets=[base_url + sheet for sheet in sheets],
        lesson=f"{base_url}{page.origin.url}#figure-{figure.shown.key}",
    )
