"""Anchors that keep their letters, whatever the site's language."""

import re
import unicodedata
from xml.etree.ElementTree import Element

LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "’": " ", "'": " "})
ACCENT = re.compile("[\u0300-\u036f]")  # Once NFKD has parted it from its letter.


def slugify(title: str, separator: str) -> str:
    """Make a title's anchor: « Le rôle de σ au cœur » becomes le-role-de-sigma-au-coeur."""
    letters = unicodedata.normalize("NFKD", title.lower().translate(LIGATURES))
    letters = re.sub("[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), letters)
    return separator.join(re.findall(r"[a-z0-9_]+", ACCENT.sub("", letters)))


def add_jupyters_anchors(root: Element) -> None:
    """A notebook's links name a heading by its very text, with hyphens for its spaces."""
    taken = set()
    for heading in [element for element in root.iter() if re.fullmatch("h[1-6]", element.tag)]:
        text = "".join(heading.itertext()).strip()
        anchor = text.replace(" ", "-")
        if anchor.isprintable() and anchor not in taken and anchor != slugify(text, "-"):
            taken.add(anchor)
            marker = Element("span", id=anchor)
            marker.tail, heading.text = heading.text, None
            heading.insert(0, marker)
