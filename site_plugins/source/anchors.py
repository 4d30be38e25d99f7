"""Anchors that keep their letters, whatever the site's language."""

import re
import unicodedata

LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "’": " ", "'": " "})


def slugify(title: str, separator: str) -> str:
    """« Le rôle de σ au cœur » becomes le-role-de-sigma-au-coeur."""
    letters = unicodedata.normalize("NFKD", title.lower().translate(LIGATURES))
    letters = re.sub("[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), letters)
    return separator.join(re.findall(r"[a-z0-9_]+", re.sub("[\u0300-\u036f]", "", letters)))
