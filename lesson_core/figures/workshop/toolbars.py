"""The controls that depend on the view: a neuron's weights, the pen, a table's columns, a class's link."""

from collections.abc import Collection

from ...kit import Button, Field, Folded, Menu, Note, Part, Table, Toolbar
from .controls import LAYERS
from .features import FEATURES
from .problem import LETTERS
from .reading import Loaded, Reading
from .readouts import input_names, neuron_name, short
from .run import Run, name_of

PREVIEW_ROWS = 4
HIDEABLE = {
    "données": ["data"],
    "activation": ["activation"],
    "taux": ["rate"],
    "couches": LAYERS,
    "entrées": list(FEATURES),
    "poids": ["weights"],
    "bruit": ["noise"],
    "graine": ["seed"],
    "part de validation": ["share"],
    "lots": ["batch"],
    "perte": ["loss"],
    "descente": ["optimiser"],
    "départ": ["start"],
    "pénalité": ["penalty", "strength"],
    "mes points": ["points"],
    "ce panneau": ["hide"],
}


class Advice(Note):
    """It is about buttons, which a saved drawing does not have."""

    def lines(self) -> list[str]:
        return []


def weight_fields(run: Run, epoch: int, layer: int, unit: int) -> Toolbar:
    values = dict(zip(run.shape.places(), run.training.parameters(epoch), strict=True))
    fields = []
    for source, name in enumerate([*input_names(run, layer), "biais"]):
        entry = f"{{old}}{{step}}:{name_of((layer, unit, source))}:{{value}};"
        fields.append(Field(name, values[layer, unit, source], {"changes": entry}))
    return Toolbar(f"{neuron_name(run, layer, unit)} : ses poids", *fields, Button("Fermer", {"chosen": ""}))


def pens(pen: int, drawn: str) -> Toolbar:
    classes = [
        Button(f"classe {name}", {"pen": rank}, pressed=rank == pen) for rank, name in enumerate(LETTERS)
    ]
    all_but_last = drawn[: drawn.rfind(";", 0, -1) + 1]
    erasers = (
        Button("Retirer le dernier point", {"drawn": all_but_last}),
        Button("Tout effacer", {"drawn": ""}),
    )
    return Toolbar("Dessiner", *classes, *erasers)


def comparison(curve: str, kept: str) -> Toolbar:
    forget = [Button("Oublier la courbe grise", {"kept": ""})] if kept else []
    return Toolbar("", Button("Garder cette courbe pour comparer", {"kept": curve}), *forget)


def preview(loaded: Loaded) -> list[Part]:
    """The top of her table, and how it was read, which she can change."""
    if not (loaded.table and loaded.reading):
        return []
    table, reading = loaded.table, loaded.reading
    names = [short(name, 40) for name in table.names(reading.has_header)]
    columns = {str(rank): name for rank, name in enumerate(names)}

    def menu(label: str, field: str, options: dict[str, str]) -> Menu:
        fields = dict(zip(Reading._fields, reading.text.split("_"), strict=True))
        fresh = {"order": ""} if field in ("target", "has_header") else {}
        return Menu(
            label,
            options,
            fields[field],
            {"reading": "_".join((fields | fresh | {field: "{value}"}).values())},
        )

    menus = [
        menu("Abscisse", "x", columns),
        menu("Ordonnée", "y", columns),
        menu("Cible", "target", columns),
        menu("Décimales", "mark", {"comma": "à virgule", "point": "à point"}),
        menu("Première ligne", "has_header", {"1": "noms des colonnes", "0": "un point"}),
    ]
    if order := reading.order:
        rotations = {order[rank:] + order[:rank]: short(name, 60) for rank, name in enumerate(loaded.classes)}
        menus.append(menu("Classe +1" if len(order) == 2 else "Classe en bleu", "order", rotations))
    rows = [[str(line), *map(short, cells)] for line, cells in table.body(reading.has_header)[:PREVIEW_ROWS]]
    notes = [Note(text, warning=True) for text in loaded.doubts] + [Note(text) for text in loaded.notes]
    return [
        Toolbar("Lecture du tableau", *menus, is_wide=True),
        *notes,
        Table("Ses premières lignes", ["Ligne", *names], rows),
    ]


def teachers_panel(hidden: Collection[str]) -> Folded:
    switches = []
    for label, names in HIDEABLE.items():
        is_hidden = names[0] in hidden
        after = {*hidden} - {*names} if is_hidden else {*hidden, *names}
        switches.append(Button(label, {"hide": ",".join(sorted(after))}, pressed=is_hidden))
    advice = (
        "Réglez l’atelier, masquez ce dont l’exercice n’a pas besoin, puis copiez le lien. "
        "« Réinitialiser » fait tout revenir."
    )
    return Folded("Préparer un lien pour une classe", Advice(advice), Toolbar("Masquer", *switches))
