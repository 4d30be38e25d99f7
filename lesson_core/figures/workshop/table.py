"""A text as a table, the way pandas, R and spreadsheets save or copy one. Messages are for the reader."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from ...kit import french
from .own_points import MOST_POINTS, NOT_UTF8, PointsError, Row, cleaned

SEPARATORS = {";": "des points-virgules", "\t": "des tabulations", ",": "des virgules", " ": "des espaces"}
MOST_COLUMNS = 100
NUMBER = re.compile(
    r"[-+]? ?[$€£]? ?(?P<digits>(?:\d[\d ']*|[.,]\d)[\d.,]*(?:[eE][-+]?\d+)?) ?(?P<unit>[%$€£])?", re.ASCII
)
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "#div/0!", "#value!", "#valeur!"}
NO_POINT = "Aucun point : écrivez un point par ligne, sous la forme x₁ ; x₂ ; classe."


class Grid(NamedTuple):
    """Rows of one width. `skipped` counts the titles and notes around them."""

    rows: list[Row]
    skipped: int
    separator: str

    def body(self, has_header: bool) -> list[Row]:
        return self.rows[1:] if has_header else self.rows

    def names(self, has_header: bool) -> list[str]:
        header = self.rows[0][1]
        return [
            (has_header and " ".join(name.split())) or f"colonne {rank}"
            for rank, name in enumerate(header, 1)
        ]


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def looks_like_a_point(cells: list[str]) -> bool:
    return len(cells) >= 3 and sum(map(is_number, cells)) >= 2


def read_grid(text: str) -> Grid:
    text = cleaned(text)
    sample = text.splitlines()[:60]
    # On a tie, commas come late: they are also the French decimal mark.
    separator = max(
        SEPARATORS, key=lambda mark: sum(looks_like_a_point(cells_of(line, mark)) for line in sample)
    )
    rows = split(text, separator)
    widths = Counter(len(cells) for _, cells in rows if looks_like_a_point(cells))
    if not widths:
        raise PointsError(NO_POINT)
    width = max(widths, key=widths.__getitem__)  # most_common(1) would import heapq, which is not shipped.
    if width > MOST_COLUMNS or len(rows) > MOST_POINTS + 20:
        raise PointsError(
            f"Ce tableau a {french(len(rows))} lignes et {width} colonnes ; "
            f"l’atelier accepte jusqu’à {french(MOST_POINTS)} points et {MOST_COLUMNS} colonnes."
        )
    for line, cells in rows:
        refuse_other_separators(line, cells, separator)

    table = without_titles([row for row in rows if sum(map(bool, row[1])) > 1])
    table[0] = with_row_names(table, width)
    for line, cells in table:
        if any(cells[width:]) or (len(cells) < width - 1 or (len(cells) < width and line == table[0][0])):
            advice = " Avec des virgules décimales, séparez les colonnes par des points-virgules." * (
                separator == ","
            )
            raise PointsError(f"Ligne {line} : il faut {width} colonnes, et il y en a {len(cells)}.{advice}")
    used = [
        rank for rank in range(width) if any(cells[rank : rank + 1] not in ([], [""]) for _, cells in table)
    ]
    if len(used) < 3:
        raise PointsError(NO_POINT)
    kept = [(line, [[*cells, ""][rank] for rank in used]) for line, cells in table]
    return Grid(kept, len(rows) - len(table), separator)


def cells_of(line: str, separator: str) -> list[str]:
    return [
        cell.strip()
        for cell in next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
    ]


def split(text: str, separator: str) -> list[Row]:
    """The rows that hold something."""
    reader = csv.reader(io.StringIO(f"{text}\n", newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            # A cell may hold a line break, but not the end of the text, nor whole rows.
            if any(
                cell.endswith("\n") or ("\n" in cell and cell.count(separator) > 1 and rows) for cell in cells
            ):
                raise csv.Error
            if any(cell.strip() for cell in cells):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise PointsError(f"Ligne {line} : un guillemet est ouvert, et n’est pas refermé.") from None
    return rows


def refuse_other_separators(line: int, cells: list[str], separator: str) -> None:
    if looks_like_a_point(cells):
        return
    whole = separator.join(cells).strip(separator).replace("\n", " ")
    for other, name in SEPARATORS.items():
        pieces = cells_of(whole, other)
        if other != separator and looks_like_a_point(pieces) and (other != " " or is_number(pieces[0])):
            raise PointsError(
                f"Ligne {line} : ses colonnes sont séparées par {name}, et celles des autres lignes par "
                f"{SEPARATORS[separator]}. Gardez un seul séparateur."
            )


def without_titles(rows: list[Row]) -> list[Row]:
    """Of the rows above the first point, the header stays: it is the fullest."""
    first = next(rank for rank, (_, cells) in enumerate(rows) if looks_like_a_point(cells))
    width = sum(map(bool, rows[first][1]))
    # A point with a slip in it still has a number, or the marks of missing ones.
    while first and len(above := rows[first - 1][1]) >= width and is_faulty_point(above):
        first -= 1
    # A header that is too short must be seen: decimal commas may have made the rows longer.
    headings = [row for row in rows[:first] if sum(map(bool, row[1])) >= min(3, max(2, width - 1))]
    return [*sorted(headings, key=lambda row: -sum(map(bool, row[1])))[:1], *rows[first:]]


def is_faulty_point(cells: list[str]) -> bool:
    return any(map(is_number, cells)) or sum(is_missing(cell) for cell in cells if cell) > 1


def with_row_names(table: list[Row], width: int) -> Row:
    """R gives no name to its first column, that of the rows' names."""
    line, header = table[0]
    firsts = [cells[0] for _, cells in table[1:]]
    is_one_short = len(header) == width - 1 and not any(map(is_number, header))
    return (line, ["", *header] if is_one_short and len(set(firsts)) == len(firsts) else header)


def refuse_unreadable(line: int, cells: list[str]) -> None:
    if "\ufffd" in "".join(cells):
        raise PointsError(f"Ligne {line} : un caractère est illisible. {NOT_UTF8}")
