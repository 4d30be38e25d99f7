"""From the reader's table to points: which columns, which decimal mark, which classes.

All of it is guessed, shown to her, and carried by her links. A link that carries none of it is from
version 1, and own_points.py reads its text as it did then.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...datasets import Sample
from ...kit import counted, french
from ...kit.numerals import read_number
from ..common import X1_NAME, X2_NAME, listed
from .own_points import LARGEST, PointsError, Row, class_name, read_points, require_point_count
from .table import NUMBER, Grid, is_missing, is_number, read_grid, refuse_unreadable

MOST_CLASSES = 5
MARKS = {"comma": ",", "point": "."}
TARGET_NAMES = {"classe", "class", "label", "étiquette", "espèce", "species", "cible", "target", "catégorie"}
INDEX_NAMES = {"", "id", "index", "n°", "nº", "numéro", "rowid", "rownames", "unnamed: 0"}
GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in ",."}


class Reading(NamedTuple):
    """`order` lists the classes by their rank of first appearance. Of two, the first has the target +1."""

    x: int
    y: int
    target: int
    mark: str
    has_header: bool
    order: str

    @property
    def text(self) -> str:
        return f"{self.x}_{self.y}_{self.target}_{self.mark}_{self.has_header:d}_{self.order}"


class Loaded(NamedTuple):
    """With a `fault` there is no sample, but there may be a table to show. `doubts` name what was guessed."""

    samples: tuple[Sample, ...] = ()
    classes: tuple[str, ...] = ()
    names: tuple[str, str, str] = (X1_NAME, X2_NAME, "y")
    table: Grid | None = None
    reading: Reading | None = None
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    fault: str = ""


@lru_cache(maxsize=1)
def load(text: str, wanted: str) -> Loaded:
    """`wanted` is a Reading's text; "guess"; or nothing, in a link from version 1."""
    loaded = Loaded()
    try:
        table = read_grid(text)
        loaded = Loaded(table=table, reading=(reading := guessed(table)))
        if wanted not in ("", "guess"):
            loaded = loaded._replace(reading=(reading := asked_for(wanted, table)))
        loaded = read(table, reading)
    except PointsError as error:
        loaded = loaded._replace(fault=str(error))
    with suppress(PointsError):
        return loaded if wanted else as_in_version_1(text, loaded)
    return loaded


def as_in_version_1(text: str, today: Loaded) -> Loaded:
    """The same points and targets, under today's names if today's reading agrees."""
    samples, classes, _ = read_points(text)
    if any("\n" in name for name in classes):  # An open quote had swallowed rows.
        return today
    if today.table and today.reading:
        for order in ("01", "10"):
            with suppress(PointsError):
                if (alike := read(today.table, today.reading._replace(order=order))).samples == samples:
                    return alike
    return Loaded(samples, classes)


def asked_for(text: str, table: Grid) -> Reading:
    x, y, target, mark, has_header, order = text.split("_")
    if max(int(x), int(y), int(target)) >= len(table.rows[0][1]):
        raise PointsError("Le tableau n’a pas la colonne demandée : choisissez-en une autre.")
    return Reading(int(x), int(y), int(target), mark, has_header == "1", order)


def guessed(table: Grid) -> Reading:
    has_header = starts_with_names(table)
    names = [name.lower() if has_header else "-" for name in table.rows[0][1]]
    columns = [
        [c for c in column if not is_missing(c)]
        for column in zip(*(cells for _, cells in table.body(has_header)), strict=True)
    ]
    ranks = [
        rank for rank in range(len(names)) if not (len(names) > 3 and is_index(names[rank], columns[rank]))
    ]
    ranks = ranks if len(ranks) >= 3 else list(range(len(names)))
    numeric = [rank for rank in ranks if 2 * sum(map(is_number, columns[rank])) >= len(columns[rank]) > 0]

    def fitness_as_target(rank: int) -> tuple[bool, ...]:
        kinds = len(set(map(class_name, columns[rank])))
        has_classes = 2 <= kinds <= MOST_CLASSES
        repeats = has_classes and 2 * kinds <= len(columns[rank]) and rank in (ranks[0], ranks[-1])
        return names[rank] in TARGET_NAMES, has_classes and rank not in numeric, repeats, rank in numeric

    candidates = [rank for rank in ranks if len(set(numeric) - {rank}) >= 2] or ranks
    target = max(reversed(candidates), key=fitness_as_target)
    x, y, *_ = sorted((rank for rank in ranks if rank != target), key=lambda rank: rank not in numeric)
    cells = [cell for rank in numeric for cell in columns[rank]]
    return Reading(x, y, target, likely_mark(cells, table.separator), has_header, "")


def starts_with_names(table: Grid) -> bool:
    """Words where the other rows have numbers; or pandas' 0, 1, 2."""
    first, *others = (cells for _, cells in table.rows)
    numbered = [cell for cell in first if cell] == [str(rank) for rank in range(sum(map(bool, first)))]
    is_words = not any(map(is_number, first)) and sum(is_missing(cell) for cell in first if cell) < 2
    return bool(others) and (numbered or is_words)


def is_index(name: str, cells: list[str]) -> bool:
    counts = len(cells) > 3 and cells in (
        [str(start + rank) for rank in range(len(cells))] for start in (0, 1)
    )
    return name in INDEX_NAMES or counts


def digits_of(cell: str) -> str:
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
    seen = proofs(cells) or {mark for mark in ",." if any(mark in cell for cell in cells)}
    return "point" if seen == {"."} or (seen != {","} and separator == ",") else "comma"


def read(table: Grid, reading: Reading) -> Loaded:
    x, y, target, mark, has_header, _ = reading
    body = [(line, [cells[x], cells[y], cells[target]]) for line, cells in table.body(has_header)]
    rows = [row for row in body if not any(map(is_missing, row[1]))]
    require_point_count(rows)
    for line, cells in rows:
        refuse_unreadable(line, cells)
    points = [[number(line, cell, mark) for cell in cells[:2]] for line, cells in rows]
    targets, classes, order = targets_of(rows, reading)

    names = table.names(has_header)
    notes = (
        [f"Cible +1 : « {classes[0][:60]} » ; cible −1 : « {classes[1][:60]} »."] if len(classes) == 2 else []
    )
    notes += [] if classes else ["La cible prend plus de cinq valeurs : le réseau cherche à la prédire."]
    if left_out := [str(line) for line, cells in body if any(map(is_missing, cells))]:
        lines = listed(left_out if len(left_out) < 6 else [*left_out[:4], "d’autres"])
        notes.append(
            f"{counted(len(left_out), 'ligne écartée', 'lignes écartées')}, faute d’une valeur : {lines}."
        )
    if table.skipped:
        notes.append(f"Titres ou notes : {counted(table.skipped, 'ligne ignorée', 'lignes ignorées')}.")
    return Loaded(
        samples=tuple((a, b, value) for (a, b), value in zip(points, targets, strict=True)),
        classes=classes,
        names=(names[x], names[y], names[target]) if has_header else Loaded().names,
        table=table,
        reading=reading._replace(order=order),
        notes=(" ".join(notes),),
        doubts=tuple(doubts(table, reading, rows, has_classes=bool(classes))),
    )


def number(line: int, cell: str, mark: str) -> float:
    """As she wrote it: 12 % is 12."""
    digits, other = digits_of(cell), "." if mark == "comma" else ","
    whole, decimal, rest = digits.partition(MARKS[mark])
    try:
        value = read_number(
            whole.replace(other, "") + decimal + rest if GROUPED[other].fullmatch(whole) else digits
        )
    except ValueError:
        raise PointsError(f"Ligne {line} : « {cell[:30]} » n’est pas un nombre.") from None
    if value > LARGEST:
        raise PointsError(f"Ligne {line} : « {cell[:30]} » dépasse {french(LARGEST)} ; changez d’unité.")
    return float(-value if cell.startswith("-") else value)


def targets_of(rows: list[Row], reading: Reading) -> tuple[list[float], tuple[str, ...], str]:
    """Each row's target; the classes, as first written; and their order. Many numbers make no classes."""
    written: dict[str, str] = {}
    for _, (_, _, cell) in rows:
        written.setdefault(class_name(cell), cell)
    keys = list(written)
    if len(keys) > MOST_CLASSES and 2 * sum(map(is_number, written.values())) > len(keys):
        return [number(line, cells[2], reading.mark) for line, cells in rows], (), ""
    if len(keys) == 1:
        raise PointsError(
            f"Tous les points sont de la classe « {rows[0][1][2][:30]} » : il faut deux classes."
        )
    if len(keys) > MOST_CLASSES:
        line, (_, _, cell) = next(row for row in rows if class_name(row[1][2]) == keys[MOST_CLASSES])
        raise PointsError(
            f"Ligne {line} : « {cell[:30]} » serait une sixième classe, et l’atelier s’arrête à cinq."
        )

    ranks = [int(digit) for digit in reading.order]
    if sorted(ranks) != list(range(len(keys))):
        ranks = list(range(len(keys)))
        if len(keys) == 2:  # + rather than -, 1 rather than 0 or −1, oui rather than non.
            ranks.sort(key=lambda rank: (keys[rank][0] not in "-−", keys[rank]), reverse=True)
    labels = {keys[rank]: place if len(keys) > 2 else 1 - 2 * place for place, rank in enumerate(ranks)}
    classes = tuple(written[keys[rank]] for rank in ranks)
    return [labels[class_name(cells[2])] for _, cells in rows], classes, "".join(map(str, ranks))


def doubts(table: Grid, reading: Reading, rows: list[Row], *, has_classes: bool) -> list[str]:
    found = []
    cells = [(line, cell) for line, row in rows for cell in (row[:2] if has_classes else row)]
    sure = proofs([cell for _, cell in cells])
    for line, cell in cells:
        mark = next((mark for mark in ",." if GROUPED[mark].fullmatch(digits_of(cell))), "")
        if mark and (sure != {mark} or mark != MARKS[reading.mark]):
            value = french(number(line, cell, reading.mark))
            found.append(
                f"Ligne {line} : « {cell} » est ambigu, et a été lu {value}. "
                f"Au besoin, changez le réglage « Décimales »."
            )
            break
    if reading.has_header and any(map(is_number, header := table.rows[0][1])):
        found.append(
            f"La première ligne, « {' ; '.join(header)[:40]} », est prise pour les noms des colonnes."
        )
    counts = Counter(class_name(row[2]) for _, row in rows)
    if has_classes and len(counts) > 2 and len(rows) > len(counts) + 1:
        lone = [(line, row[2]) for line, row in rows if counts[class_name(row[2])] == 1]
        found += [
            f"Ligne {line} : la classe « {name[:30]} » n’a que ce point. Est-ce une faute de frappe ?"
            for line, name in lone
        ]
    return found
