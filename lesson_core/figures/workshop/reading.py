"""From the reader's table to points: which columns, which decimal mark, which classes.

All of it is guessed, shown to her, and carried by her links. A link that carries none of it is from
version 1, whose fixed choices are in own_points.py.
"""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...datasets import Sample
from ...kit import counted, french
from ..common import X1_NAME, X2_NAME, listed
from .entries import (
    GROUPED,
    MARKS,
    PointsError,
    class_name,
    digits_of,
    is_missing,
    is_number,
    likely_mark,
    number,
    proofs,
)
from .own_points import read_points
from .table import Grid, Row, holds_measures, read_grid, refuse_unreadable, require_point_count

MOST_CLASSES = 5
"""As many as plots.py has styles. The messages spell it out."""
MOST_NAMED, MOST_LISTED = 3, 5
"""How many stray lines get a doubt of their own, and how many incomplete ones a note lists."""
TARGET_NAMES = {"classe", "class", "label", "étiquette", "espèce", "species", "cible", "target", "catégorie"}
INDEX_NAMES = {"", "id", "index", "n°", "nº", "numéro", "rowid", "rownames", "unnamed: 0"}


class Reading(NamedTuple):
    """How to read a table: the ranks of three columns, the decimal mark, and whether a header comes first.

    `order` lists the classes by their rank of first appearance. Of two, the first has the target +1.
    """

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
    """What was read from her text. `doubts` name what was guessed.

    With a `fault` there is no sample, but there may be a table to show.
    """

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
    """Read her text as `wanted`: a Reading's text; "guess"; or nothing, in a link from version 1."""
    table = reading = None  # After a fault, she is still shown as much as was understood.
    try:
        table = read_grid(text)
        reading = guessed(table)
        if wanted not in ("", "guess"):
            reading = asked_for(wanted, table)
        loaded = read(table, reading)
    except PointsError as error:
        loaded = Loaded(table=table, reading=reading, fault=str(error))
    if not wanted:
        with suppress(PointsError):
            return as_in_version_1(text, loaded)
    return loaded


def as_in_version_1(text: str, today: Loaded) -> Loaded:
    """Read the points and targets as version 1 did, under today's names if today's reading agrees."""
    samples, classes, _ = read_points(text)
    if today.table and today.reading:
        for order in ("01", "10"):
            with suppress(PointsError):
                if (alike := read(today.table, today.reading._replace(order=order))).samples == samples:
                    return alike
    return Loaded(samples, classes)


def asked_for(text: str, table: Grid) -> Reading:
    """Parse a Reading's text, and refuse a column that the table lacks."""
    x, y, target, mark, has_header, order = text.split("_")
    if max(int(x), int(y), int(target)) >= len(table.rows[0][1]):
        raise PointsError("Le tableau n’a pas la colonne demandée : choisissez-en une autre.")
    return Reading(int(x), int(y), int(target), mark, has_header == "1", order)


def guessed(table: Grid) -> Reading:
    """Guess which columns hold x, y and the target, the decimal mark, and whether there is a header."""
    has_header = starts_with_names(table)
    names = [name.lower() if has_header else "-" for name in table.rows[0][1]]  # "" would name an index.
    body = [cells for _, cells in table.body(has_header)]
    columns = [[cell for cell in column if not is_missing(cell)] for column in zip(*body, strict=True)]
    ranks = [rank for rank in range(len(names)) if not is_index(names[rank], columns[rank])]
    if len(ranks) < 3:
        ranks = list(range(len(names)))
    numeric = [rank for rank in ranks if is_mostly_numbers(columns[rank])]

    def fitness_as_target(rank: int) -> tuple[bool, ...]:
        """List the signs that a column is the target, the strongest first."""
        kinds = len(set(map(class_name, columns[rank])))
        has_classes = 2 <= kinds <= MOST_CLASSES
        repeats = has_classes and 2 * kinds <= len(columns[rank]) and rank in (ranks[0], ranks[-1])
        return names[rank] in TARGET_NAMES, has_classes and rank not in numeric, repeats, rank in numeric

    # The target must leave two columns of numbers. On a tie, it is the last.
    candidates = [rank for rank in ranks if len(set(numeric) - {rank}) >= 2] or ranks
    target = max(reversed(candidates), key=fitness_as_target)
    x, y, *_ = sorted((rank for rank in ranks if rank != target), key=lambda rank: rank not in numeric)
    cells = [cell for rank in numeric for cell in columns[rank]]
    return Reading(x, y, target, likely_mark(cells, table.separator), has_header, "")


def is_mostly_numbers(cells: list[str]) -> bool:
    return bool(cells) and 2 * sum(map(is_number, cells)) >= len(cells)


def starts_with_names(table: Grid) -> bool:
    """Whether the first row is a header: it holds words and no number, or pandas' 0, 1, 2."""
    first, *others = (cells for _, cells in table.rows)
    filled = [cell for cell in first if cell]
    is_words = not any(map(is_number, filled)) and sum(map(is_missing, filled)) < 2
    return bool(others) and (counts_from(0, filled) or is_words)


def is_index(name: str, cells: list[str]) -> bool:
    """Whether a column only numbers the rows. Three cells or fewer may count up by chance."""
    return name in INDEX_NAMES or (len(cells) > 3 and (counts_from(0, cells) or counts_from(1, cells)))


def counts_from(start: int, cells: list[str]) -> bool:
    return all(cell == str(count) for count, cell in enumerate(cells, start))


def read(table: Grid, reading: Reading) -> Loaded:
    """Turn the table's complete rows into samples, with notes and doubts. Raise PointsError if it cannot."""
    x, y, target, mark, has_header, _ = reading
    body = [(line, [cells[x], cells[y], cells[target]]) for line, cells in table.body(has_header)]
    rows = [row for row in body if not any(map(is_missing, row[1]))]
    require_point_count(rows)
    for line, cells in rows:
        refuse_unreadable(line, cells)
    points = [[number(line, cell, mark) for cell in cells[:2]] for line, cells in rows]
    targets, classes, order = targets_of(rows, reading)

    names = table.names(has_header)
    incomplete = [line for line, cells in body if any(map(is_missing, cells))]
    return Loaded(
        samples=tuple((a, b, value) for (a, b), value in zip(points, targets, strict=True)),
        classes=classes,
        names=(names[x], names[y], names[target]) if has_header else Loaded().names,
        table=table,
        reading=reading._replace(order=order),
        notes=notes_on(classes, incomplete, table.skipped),
        doubts=tuple(doubts(table, reading, rows, has_classes=bool(classes))),
    )


def notes_on(classes: tuple[str, ...], incomplete: list[int], skipped: int) -> tuple[str, ...]:
    """Tell her what the targets are, and which lines were left out."""
    sentences = []
    if len(classes) == 2:
        sentences.append(f"Cible +1 : « {classes[0][:60]} » ; cible −1 : « {classes[1][:60]} ».")
    if not classes:
        sentences.append("La cible prend plus de cinq valeurs : le réseau cherche à la prédire.")
    if incomplete:
        lines = list(map(str, incomplete))
        if len(lines) > MOST_LISTED:
            lines[MOST_LISTED - 1 :] = ["d’autres"]
        count = counted(len(incomplete), "ligne écartée", "lignes écartées")
        sentences.append(f"{count}, faute d’une valeur : {listed(lines)}.")
    if skipped:
        sentences.append(f"Titres ou notes : {counted(skipped, 'ligne ignorée', 'lignes ignorées')}.")
    return (" ".join(sentences),) if sentences else ()


def targets_of(rows: list[Row], reading: Reading) -> tuple[list[float], tuple[str, ...], str]:
    """Return each row's target, the classes as first written, and their order. Many numbers make no class."""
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
    targets = (1, -1) if len(keys) == 2 else range(len(keys))
    labels = {keys[rank]: target for rank, target in zip(ranks, targets, strict=True)}
    classes = tuple(written[keys[rank]] for rank in ranks)
    return [labels[class_name(cells[2])] for _, cells in rows], classes, "".join(map(str, ranks))


def doubts(table: Grid, reading: Reading, rows: list[Row], *, has_classes: bool) -> list[str]:
    """List what may have been misread, so that she can check it."""
    numbers = [(line, cell) for line, row in rows for cell in (row[:2] if has_classes else row)]
    return [
        *ambiguous_number(numbers, reading.mark),
        *(doubtful_header(*table.rows[0]) if reading.has_header else []),
        *stray_lines(table.strays),
        *repeated_columns(table.names(reading.has_header), reading),
        *(lone_classes(rows) if has_classes else []),
    ]


def ambiguous_number(cells: list[tuple[int, str]], chosen_mark: str) -> list[str]:
    """Point out the first number such as 1,250, unless the others prove that its mark is decimal."""
    sure = proofs([cell for _, cell in cells])
    for line, cell in cells:
        mark = next((mark for mark in ",." if GROUPED[mark].fullmatch(digits_of(cell))), "")
        if mark and (sure != {mark} or mark != MARKS[chosen_mark]):
            value = french(number(line, cell, chosen_mark))
            return [
                f"Ligne {line} : « {cell} » est ambigu, et a été lu {value}. "
                f"Au besoin, changez le réglage « Décimales »."
            ]
    return []


def doubtful_header(line: int, header: list[str]) -> list[str]:
    """Point out a header that holds numbers, and so may be a point."""
    if any(map(is_number, header)) or holds_measures(header):
        return [f"Ligne {line} : {quoted(header)} est pris pour les noms des colonnes."]
    return []


def stray_lines(strays: list[Row]) -> list[str]:
    """Point out the first lines that look like points and were left out, with what they lack."""
    found = []
    for line, stray in strays[:MOST_NAMED]:
        has_units = holds_measures(stray)
        lack = "ses nombres doivent être écrits sans unité" if has_units else "il lui manque des valeurs"
        found.append(f"Ligne {line} : {quoted(stray)} est écarté ; si c’est un point, {lack}.")
    if len(strays) > MOST_NAMED:
        found.append(f"En tout, {len(strays)} lignes sont écartées ainsi.")
    return found


def lone_classes(rows: list[Row]) -> list[str]:
    """Point out each class of one point, unless there are only two classes, or nearly all are so."""
    counts = Counter(class_name(cell) for _, (_, _, cell) in rows)
    if len(counts) <= 2 or len(rows) <= len(counts) + 1:
        return []
    return [
        f"Ligne {line} : la classe « {cell[:30]} » n’a que ce point. Est-ce une faute de frappe ?"
        for line, (_, _, cell) in rows
        if counts[class_name(cell)] == 1
    ]


def quoted(cells: list[str]) -> str:
    return f"« {' ; '.join(filter(None, cells))[:40]} »"


def repeated_columns(names: list[str], reading: Reading) -> list[str]:
    """Point out a column that she has given two roles."""
    if reading.target in (reading.x, reading.y):
        name = quoted([names[reading.target]])
        return [f"{name} sert à la fois d’entrée et de cible : le réseau reçoit la réponse qu’il cherche."]
    if reading.x == reading.y:
        return [f"{quoted([names[reading.x]])} sert d’abscisse et d’ordonnée : les points sont alignés."]
    return []
