"""How version 1 read the reader's points. Its links must replay the same run; reading.py reads new ones."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from ...datasets import Sample
from ...kit import french
from ..common import listed

MOST_POINTS = 2000
LARGEST = 1e9
NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
)
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
LOOKALIKES = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "\ufeff": None})
NOT_UTF8 = "Ce fichier n’est pas du texte UTF-8 : enregistrez-le au format « CSV UTF-8 »."

Row = tuple[int, list[str]]
"""A line number and its cells."""


class PointsError(ValueError):
    pass


class OwnPoints(NamedTuple):
    """The samples, the names of classes +1 and −1, and how many rows above them were titles."""

    samples: tuple[Sample, ...]
    classes: tuple[str, str]
    skipped: int


def read_points(text: str) -> OwnPoints:
    """One point a row: x₁, x₂, then its class, which is any of two words or numbers."""
    separator, rows = best_reading(cleaned(text))
    skipped = count_headings(rows)
    rows = rows[skipped:]
    require_point_count(rows)
    for row in rows:
        require_three_cells(row, separator)

    marks = decimal_marks(rows)
    points = [(coordinate(line, x, marks), coordinate(line, y, marks)) for line, (x, y, _) in rows]
    names = [class_name(name) for _, (_, _, name) in rows]
    positive, negative = two_classes(names, rows)
    samples = [(x, y, 1 if name == positive else -1) for (x, y), name in zip(points, names, strict=True)]
    return OwnPoints(tuple(samples), (positive, negative), skipped)


def cleaned(text: str) -> str:
    """With one way of writing each accent, minus sign and space."""
    if "\0" in text:
        raise PointsError(NOT_UTF8)
    return unicodedata.normalize("NFC", text).translate(LOOKALIKES)


def best_reading(text: str) -> tuple[str, list[Row]]:
    """The separator that gives the most points, and its rows."""
    # Commas come last: they are also the French decimal mark.
    readings = {separator: cells_of(text, separator) for separator in ";\t ,"}
    best = max(readings, key=lambda separator: count_points(readings[separator]))
    return best, readings[best]


def count_headings(rows: list[Row]) -> int:
    """How many rows come before the first point."""
    classes = {class_name(cells[2]) for _, cells in rows if is_point(cells)}
    for index, (_, cells) in enumerate(rows):
        if not is_heading(cells, classes):
            return index
    return len(rows)


def require_point_count(rows: list[Row]) -> None:
    if not rows:
        raise PointsError("Aucun point : écrivez un point par ligne, sous la forme x₁ ; x₂ ; classe.")
    if len(rows) > MOST_POINTS:
        raise PointsError(
            f"Il y a {french(len(rows))} lignes ; l’atelier accepte jusqu’à {french(MOST_POINTS)} points."
        )


def require_three_cells(row: Row, separator: str) -> None:
    line, cells = row
    if "\ufffd" in "".join(cells):
        raise PointsError(f"Ligne {line} : un caractère est illisible. {NOT_UTF8}")
    if len(cells) == 3 and all(cells):
        return
    found = len([cell for cell in cells if cell])
    message = f"Ligne {line} : il faut 3 colonnes (x₁, x₂, classe), et il y en a {found}."
    if found > 3 and separator == ",":
        message += " Avec des virgules décimales, séparez les colonnes par des points-virgules."
    elif found > 3:
        message += " Retirez les colonnes en trop."
    raise PointsError(message)


def decimal_marks(rows: list[Row]) -> set[str]:
    """Which of the point and the comma the coordinates use."""
    characters = "".join(x + y for _, (x, y, _) in rows)
    return {mark for mark in ".," if mark in characters}


def cells_of(text: str, separator: str) -> list[Row]:
    """The rows that hold something, less the empty columns that spreadsheets leave on either side."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise PointsError(
            f"Ligne {reader.line_num} : cette ligne est illisible ; vérifiez les guillemets."
        ) from None
    spans = []
    for line, cells in rows:
        if used := [column for column, cell in enumerate(cells) if cell]:
            spans.append((line, cells, used[0], used[-1]))
    # A title alone in its row does not say where the table starts.
    start = min((first for _, _, first, last in spans if first < last), default=0)
    return [(line, cells[min(start, first) : last + 1]) for line, cells, first, last in spans]


def is_point(cells: list[str]) -> bool:
    return len(cells) >= 3 and all(map(NUMBER.fullmatch, cells[:2]))


def count_points(rows: list[Row]) -> int:
    return sum(is_point(cells) for _, cells in rows)


def is_heading(cells: list[str], classes: set[str]) -> bool:
    """A mistyped first point must not pass for a title: it still has a coordinate, or its class."""
    if len(cells) == 1:  # Unless it is a point typed with other separators.
        return class_name(re.split(r"[;\t ,]", cells[0])[-1]) not in classes
    coordinates = cells[:2] if len(cells) > 2 else cells[:1]
    return not any(map(NUMBER.fullmatch, coordinates)) and class_name(cells[-1]) not in classes


def as_float(cell: str) -> float:
    return float(cell.replace(" ", "").replace(",", "."))


def coordinate(line: int, cell: str, marks: set[str]) -> float:
    if not NUMBER.fullmatch(cell):
        raise PointsError(f"Ligne {line} : « {cell[:30]} » n’est pas un nombre.")
    if len(marks) > 1 and MAYBE_THOUSANDS.fullmatch(cell):
        raise PointsError(
            f"Ligne {line} : « {cell} » est ambigu, car le fichier mêle points et virgules. "
            "Gardez un seul séparateur décimal, sans séparateur de milliers."
        )
    value = as_float(cell)
    if abs(value) > LARGEST:
        raise PointsError(f"Ligne {line} : « {cell[:30]} » dépasse {french(LARGEST)} ; changez d’unité.")
    return value


def class_name(cell: str) -> str:
    """1, +1 and 1,00 are one class; so are Chat and chat."""
    if NUMBER.fullmatch(cell):
        return f"{as_float(cell) + 0:.15g}".replace(".", ",").replace("-", "−")
    return cell.lower()


def two_classes(names: list[str], rows: list[Row]) -> tuple[str, str]:
    """The class that gets the target +1, then the other: 1 rather than 0 or −1, b rather than a."""
    classes = [name for name, _ in Counter(names).most_common()]
    quoted = [f"« {name[:30]} »" for name in classes[:3]]
    if len(classes) == 1:
        raise PointsError(f"Tous les points sont de la classe {quoted[0]} : il faut deux classes.")
    if len(classes) > 2:
        raise PointsError(
            f"Ligne {rows[names.index(classes[2])][0]} : {quoted[2]} serait une troisième classe, après "
            f"{listed(quoted[:2])}. La troisième colonne ne doit prendre que deux valeurs."
        )
    negative, positive = sorted(classes, key=lambda name: (not name.startswith("−"), name))
    return positive, negative
