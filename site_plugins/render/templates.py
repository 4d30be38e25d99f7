"""The Jinja templates, with the site's words. All that goes into them is escaped."""

import json
import re
from functools import cache, lru_cache, partial
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, String

from ..theme.material import UNSEARCHED
from .language import Language

CONTENT = uuid4().hex  # Stands for a block's content. It is random, so that no page holds it.
# Four kinds of token are enough to read by, and keep the page light.
COLOURS = {Keyword: "k", String: "s", Number: "m", Comment: "c"}


class Around(NamedTuple):
    """The HTML around a block's Markdown, and around the `part` that is its title or its caption."""

    before: str = ""
    after: str = ""
    part: tuple[str, str] = ("", "")


class Templates:
    def __init__(self, language: Language) -> None:
        self.language = language

    def render(self, name: str, **values: object) -> str:
        shared = {"language": self.language, "words": self.language.page, "unsearched": UNSEARCHED}
        return environment().get_template(f"{name}.html").render(shared | values)

    def pieces(self, name: str, **values: object) -> list[str]:
        """What lies before, between and after the places where the template puts `content`."""
        return self.render(name, content=CONTENT, **values).split(CONTENT)

    def around(self, name: str, **values: object) -> Around:
        """The HTML around a block. If the template puts `content` twice, the first is the block's title."""
        before, *after_title, after = self.pieces(name, **values)
        return Around(before, after, ("", "".join(after_title)))


@cache
def environment() -> Environment:
    templates = Environment(loader=FunctionLoader(on_one_line), autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"json": partial(json.dumps, ensure_ascii=False), "highlighted": highlighted}
    return templates


def on_one_line(name: str) -> str:
    """Load a template without its line breaks: they vanish between tags, and are a space elsewhere."""
    source = (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8").strip()
    source = re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source)
    return re.sub(r"\n\s*", " ", source)


@cache
def colour_of(kind: Any) -> str:
    return next((name for family, name in COLOURS.items() if kind in family), "")


@lru_cache(maxsize=256)
def highlighted(code: str) -> Markup:
    pieces = []
    for colour, tokens in groupby(PythonLexer().get_tokens(code), lambda token: colour_of(token[0])):
        text = escape("".join(text for _, text in tokens), quote=False)
        pieces.append(f'<span class="{colour}">{text}</span>' if colour else text)
    return Markup("".join(pieces))
