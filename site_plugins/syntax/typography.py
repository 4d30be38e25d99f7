"""French typography put in for the author: no-break spaces, and anchors that keep their letters."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

VERBATIM = {"code", "pre", "kbd", "samp", "script", "style"}
# Without a space already there, only at the end of a word: not in 12:30, a URL or a smiley.
ENDS_WORD = r"(?:(?<=[\w)»\x03…%])|^)(?={marks}+(?:[\s)»]|$))"
RULES = [
    (
        re.compile(r"[ \n]+(?=[;?!](?![-)(]))|(?<=[0-9\x03]) (?=%)|" + ENDS_WORD.format(marks="[;?!]")),
        "\u202f",
    ),
    (re.compile(r"[ \n]+(?=:(?![-)(\w]))|" + ENDS_WORD.format(marks=":")), "\u00a0"),
    (re.compile(r"(?<=«)[ \n]*+(?![\u00a0\u202f])|(?<![\u00a0\u202f \n])[ \n]*(?=»)"), "\u00a0"),
    (re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))"), "\u202f"),
    # Between coordinates, as in (2 ; −1,5), the line must not break after the semicolon either.
    (re.compile(r"(?<=[0-9]\u202f;) (?=[-−]?[0-9][0-9,]*[)\[\]\u202f])"), "\u00a0"),
]
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "’": " ", "'": " "})


def french_spaces(text: str) -> str:
    for pattern, space in RULES:
        text = pattern.sub(space, text)
    return text


def add_french_spaces(element: Element) -> None:
    if element.tag in VERBATIM:
        return
    if element.text and not isinstance(element.text, AtomicString):
        element.text = french_spaces(element.text)
    for child in element:
        add_french_spaces(child)
        if child.tail:
            child.tail = french_spaces(child.tail)


def slugify(title: str, separator: str) -> str:
    """« Le rôle de σ au cœur » becomes le-role-de-sigma-au-coeur."""
    letters = unicodedata.normalize("NFKD", title.lower().translate(LIGATURES))
    letters = re.sub("[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), letters)
    return separator.join(re.findall(r"[a-z0-9_]+", re.sub("[\u0300-\u036f]", "", letters)))
