"""A text as a table, the way pandas, R and spreadsheets save or copy one. Messages are for the reader."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ...kit import french
from .entries import NUMBER, PointsError, is_missing, is_number

SEPARATORS = {";": "des points-virgules", "\t": "des tabulations", ",": "des virgules", " ": "des espaces"}
MOST_POINTS, MOST_COLUMNS = 2000, 100
MOST_OTHER_ROWS = 20
"""Room for a header, titles and notes, beside the points."""
SAMPLE_LINES = 60
"""The separator is guessed from the first lines: enough of them to get past any titles."""
LONGEST_LINE = 10_000
"""Only that many characters of a line serve to guess its separator: `csv` refuses a huge cell."""
LOOKALIKES = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "\ufeff": None})
NOT_UTF8 = "Ce fichier n’est pas du texte UTF-8 : enregistrez-le au format « CSV UTF-8 »."
NO_POINT = "Aucun point : écrivez un point par ligne, sous la forme x₁ ; x₂ ; classe."

Row = tuple[int, list[str]]
"""A line number and its cells."""


class Grid(NamedTuple):
    """Rows of one width. `skipped` counts the titles and notes around them.

    The `strays` are left out too, though they look like points with a slip in them.
    """

    rows: list[Row]
    skipped: int
    separator: str
    strays: list[Row]

    def body(self, has_header: bool) -> list[Row]:
        return self.rows[1:] if has_header else self.rows

    def names(self, has_header: bool) -> list[str]:
        """Name each column by the header, or else by its rank."""
        header = self.rows[0][1]
        return [
            (has_header and " ".join(name.split())) or f"colonne {rank}"
            for rank, name in enumerate(header, 1)
        ]


def cleaned(text: str) -> str:
    """Return the text with one way of writing each accent, minus sign and space. Refuse a binary file."""
    if "\0" in text:
        raise PointsError(NOT_UTF8)
    return unicodedata.normalize("NFC", text).translate(LOOKALIKES)


def looks_like_a_point(cells: list[str]) -> bool:
    return len(cells) >= 3 and sum(map(is_number, cells)) >= 2


def read_grid(text: str) -> Grid:
    """Find the table in a text, without its titles and empty columns. Raise PointsError if there is none."""
    text = cleaned(text)
    separator = likely_separator(text)
    rows = split(text, separator)
    width = usual_width(rows)
    if width > MOST_COLUMNS or len(rows) > MOST_POINTS + MOST_OTHER_ROWS:
        raise PointsError(
            f"Ce tableau a {french(len(rows))} lignes et {width} colonnes ; "
            f"l’atelier accepte jusqu’à {french(MOST_POINTS)} points et {MOST_COLUMNS} colonnes."
        )
    for line, cells in rows:
        refuse_other_separators(line, cells, separator)

    table = without_titles([(line, cells) for line, cells in rows if filled_count(cells) > 1])
    table[0] = with_row_names(table, width)
    refuse_other_widths(table, width, separator)
    kept = without_empty_columns(table, width)

    kept_lines = {line for line, _ in table}
    values = {cell for _, cells in table[1:] for cell in cells if cell}
    strays = [(line, cells) for line, cells in rows if line not in kept_lines and is_stray(cells, values)]
    return Grid(kept, len(rows) - len(table) - len(strays), separator, strays)


def filled_count(cells: list[str]) -> int:
    return sum(map(bool, cells))


def likely_separator(text: str) -> str:
    """Pick the separator that makes the most lines look like points.

    On a tie, commas come late in SEPARATORS: they are also the French decimal mark.
    """
    sample = text.splitlines()[:SAMPLE_LINES]
    return max(SEPARATORS, key=lambda mark: sum(looks_like_a_point(cells_of(line, mark)) for line in sample))


def usual_width(rows: list[Row]) -> int:
    """Find the most common number of cells among the rows that look like points."""
    widths = Counter(len(cells) for _, cells in rows[: 2 * MOST_POINTS] if looks_like_a_point(cells))
    if not widths:
        raise PointsError(NO_POINT)
    return max(widths, key=widths.__getitem__)  # most_common(1) would import heapq, which is not shipped.


def refuse_other_widths(table: list[Row], width: int, separator: str) -> None:
    """Refuse a row with too many cells or too few. Any but the first may lack its last one."""
    for rank, (line, cells) in enumerate(table):
        fewest = width - 1 if rank else width
        if any(cells[width:]) or len(cells) < fewest:
            message = f"Ligne {line} : il faut {width} colonnes, et il y en a {len(cells)}."
            if separator == ",":
                message += " Avec des virgules décimales, séparez les colonnes par des points-virgules."
            raise PointsError(message)


def without_empty_columns(table: list[Row], width: int) -> list[Row]:
    """Keep the columns that hold something. A row that lacks its last cell gets an empty one."""
    padded = [(line, [*cells, ""]) for line, cells in table]
    used = [rank for rank in range(width) if any(cells[rank] for _, cells in padded)]
    if len(used) < 3:
        raise PointsError(NO_POINT)
    return [(line, [cells[rank] for rank in used]) for line, cells in padded]


def is_stray(cells: list[str], values: Collection[str]) -> bool:
    """Whether it was meant for a point: it has measures, or a lone number or one of the table's `values`."""
    filled = [cell for cell in cells if cell]
    return (len(filled) == 1 and (is_number(filled[0]) or filled[0] in values)) or holds_measures(filled)


def holds_measures(cells: list[str]) -> bool:
    """Whether two cells start with a number, as in 0,4 m ; 5 kg."""
    return sum(bool(NUMBER.match(cell)) for cell in cells) >= 2


def cells_of(line: str, separator: str) -> list[str]:
    """Split one line into its cells."""
    reader = csv.reader([line[:LONGEST_LINE]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(reader, [])]


def split(text: str, separator: str) -> list[Row]:
    """Split a text into the rows that hold something. Refuse a quotation mark that is never closed."""
    reader = csv.reader(io.StringIO(f"{text}\n", newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            # A cell may hold a line break, but not the end of the text nor, under the header, whole rows.
            holds_the_end = any(cell.endswith("\n") for cell in cells)
            holds_rows = any("\n" in cell and cell.count(separator) > 1 for cell in cells)
            if holds_the_end or (holds_rows and rows):
                raise csv.Error
            if any(cell.strip() for cell in cells):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise PointsError(f"Ligne {line} : un guillemet est ouvert, et n’est pas refermé.") from None
    return rows


def refuse_other_separators(line: int, cells: list[str], separator: str) -> None:
    """Refuse a row that is no point as it is split, and would be one with another separator."""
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
    """Drop the rows above the first point, but for the fullest of them, which is the header."""
    first = next(rank for rank, (_, cells) in enumerate(rows) if looks_like_a_point(cells))
    width = filled_count(rows[first][1])
    while first and len(above := rows[first - 1][1]) >= width and is_faulty_point(above):
        first -= 1
    # A header that is too short must be seen: decimal commas may have made the rows longer.
    fewest_names = 3 if width > 3 else 2
    headings = [(line, cells) for line, cells in rows[:first] if filled_count(cells) >= fewest_names]
    header = [max(headings, key=lambda row: filled_count(row[1]))] if headings else []
    return header + rows[first:]


def is_faulty_point(cells: list[str]) -> bool:
    """Whether a row is a point with a slip in it: it still has a number, or the marks of missing ones."""
    return any(map(is_number, cells)) or sum(is_missing(cell) for cell in cells if cell) > 1


def with_row_names(table: list[Row], width: int) -> Row:
    """Return the header, with an empty name first if R left it out: that of the column of rows' names."""
    line, header = table[0]
    firsts = [cells[0] for _, cells in table[1:]]
    is_one_short = len(header) == width - 1 and not any(map(is_number, header))
    return (line, ["", *header] if is_one_short and len(set(firsts)) == len(firsts) else header)


def refuse_unreadable(line: int, cells: list[str]) -> None:
    """Refuse a row that holds U+FFFD, which the browser puts for bytes that are not UTF-8."""
    if "\ufffd" in "".join(cells):
        raise PointsError(f"Ligne {line} : un caractère est illisible. {NOT_UTF8}")


def require_point_count(rows: list[Row]) -> None:
    if not rows:
        raise PointsError(NO_POINT)
    if len(rows) > MOST_POINTS:
        raise PointsError(
            f"Il y a {french(len(rows))} lignes ; l’atelier accepte jusqu’à {french(MOST_POINTS)} points."
        )
