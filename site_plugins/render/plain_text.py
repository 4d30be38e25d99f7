"""A formula as plain text, for where markup cannot go: contents, titles, attributes."""

import re
from xml.etree.ElementTree import Element

SCRIPTS = {
    "msub": str.maketrans("0123456789+−()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ"),
    "msup": str.maketrans("0123456789+−()ikn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱᵏⁿ"),
}
ACCENTS = str.maketrans({"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"})
INVISIBLE_OPERATOR = re.compile("[\u2061-\u2064]")  # Such as the product in 2x.


def plain_text(element: Element) -> str:
    """Write MathML on one line, as in x₁² or (a+b)/2."""
    tag, parts = element.tag.rpartition("}")[2], [plain_text(child) for child in element]
    if tag in SCRIPTS:
        return parts[0] + parts[1].translate(SCRIPTS[tag])
    if tag == "msubsup":
        return parts[0] + parts[2].translate(SCRIPTS["msup"]) + parts[1].translate(SCRIPTS["msub"])
    if tag == "mover":
        return parts[0] + parts[1].translate(ACCENTS)
    if tag == "mfrac":
        return "/".join(f"({part})" if re.search("[-+−]", part) else part for part in parts)
    if tag == "msqrt":
        return f"√({''.join(parts)})"
    return INVISIBLE_OPERATOR.sub("", element.text or "") + "".join(parts)
