"""What one entry of the reader's table says: a number, a class, or nothing. Messages are for the reader."""

import re

from ...kit import french
from ...kit.numerals import read_number

LARGEST = 1e9
"""Past this, scaling the points to the window would leave them too few digits."""
NUMBER = re.compile(
    r"[-+]? ?[$€£]? ?(?P<digits>(?:\d[\d ']*|[.,]\d)[\d.,]*(?:[eE][-+]?\d+)?) ?(?P<unit>[%$€£])?", re.ASCII
)
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "#div/0!", "#value!", "#valeur!"}
PLAIN_NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
)
"""A number with no unit, and nothing but spaces between its thousands."""
MARKS = {"comma": ",", "point": "."}
GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in ",."}
"""By mark, the digits in which it may part thousands."""


class PointsError(ValueError):
    """What is wrong with the reader's points, in her language."""


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def digits_of(cell: str) -> str:
    """The number without its sign and its unit, or nothing if it is no number."""
    found = NUMBER.fullmatch(cell)
    return found["digits"].replace("'", " ").strip() if found else ""


def proofs(cells: list[str]) -> set[str]:
    """The marks that are surely decimal somewhere: 1,5 and 1.234,567 leave no doubt, and 1,250 does."""
    sure = set()
    for digits in map(digits_of, cells):
        marks = [character for character in digits if character in ",."]
        if marks and not GROUPED[marks[-1]].fullmatch(digits):
            sure.add(marks[-1])
    return sure


def likely_mark(cells: list[str], separator: str) -> str:
    """Guess the decimal mark of these entries: "comma" or "point"."""
    seen = proofs(cells) or {mark for mark in ",." if any(mark in cell for cell in cells)}
    return "point" if seen == {"."} or (seen != {","} and separator == ",") else "comma"


def number(line: int, cell: str, mark: str) -> float:
    """Read a number with this decimal mark. Its unit is dropped: 12 % is 12."""
    digits = re.sub("[.,](?=[eE])", "", digits_of(cell))  # numpy prints 5.e-03.
    whole, decimal, rest = digits.partition(MARKS[mark])
    other = "." if mark == "comma" else ","
    if GROUPED[other].fullmatch(whole):
        digits = whole.replace(other, "") + decimal + rest
    try:
        value = read_number(digits)
    except ValueError:
        raise PointsError(f"Ligne {line} : « {cell[:30]} » n’est pas un nombre.") from None
    if value > LARGEST:
        raise PointsError(f"Ligne {line} : « {cell[:30]} » dépasse {french(LARGEST)} ; changez d’unité.")
    return float(-value if cell.startswith("-") else value)


def class_name(cell: str) -> str:
    """The name by which classes are compared: 1, +1 and 1,00 are one class; so are Chat and chat."""
    if not PLAIN_NUMBER.fullmatch(cell):
        return cell.lower()
    value = float(cell.replace(" ", "").replace(",", ".")) + 0  # Adding 0 makes −0 into 0.
    return f"{value:.15g}".replace(".", ",").replace("-", "−")
