"""What the workshop writes under its plots: scores, counts, mistakes, gradients and weights."""

from collections import Counter
from math import hypot

from ...kit import Maths, Note, Part, Readout, Table, counted
from ...network import parameter_count
from ..common import measured, percent, significant
from .features import COORDINATES, FEATURES
from .problem import Score
from .run import Run


def short(name: str, most: int = 28) -> str:
    """A long name keeps both its ends, since either may be what sets it apart."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def neuron_name(run: Run, layer: int, unit: int) -> str:
    if layer == 0:
        return "Entrée " + FEATURES[run.features[unit]].label
    if layer <= len(run.hidden):
        return f"Neurone {unit + 1} de la couche {layer}"
    return (
        f"Score de la classe {short(run.classes[unit], 20)}"
        if run.problem.outputs > 1
        else "Neurone de sortie"
    )


def input_names(run: Run, layer: int) -> list[str]:
    if layer == 1:
        return [FEATURES[name].label for name in run.features]
    return [Maths(f"$h_{unit + 1}$") for unit in range(run.shape.sizes[layer - 1])]


def layer_name(run: Run, layer: int) -> str:
    return f"Couche cachée {layer}" if layer <= len(run.hidden) else "Couche de sortie"


def score_readouts(run: Run, epoch: int) -> list[Readout]:
    labels = {"train": "Perte d’entraînement"} | ({"test": "Perte de validation"} if run.data.test else {})
    readouts = []
    for part, label in labels.items():
        score = run.score(epoch, part)
        readouts.append(Readout(part, label, measured(score.loss, 3), success(score) if run.classes else ""))
    return readouts


def success(score: Score) -> str:
    return f"{percent(score.right)} de réussite"


def shape_readouts(run: Run, regions: int | None) -> list[Readout]:
    why_none = "activation lisse" if set(run.features) <= set(COORDINATES) else "entrées non affines"
    return [
        Readout("regions", "Régions", regions or "aucune", "" if regions else why_none),
        Readout(
            "parameters", "Paramètres", parameter_count(run.shape.sizes), "-".join(map(str, run.shape.sizes))
        ),
    ]


def remarks(run: Run, wanted_loss: str, dead: int, *, ignores_noise: bool) -> Note:
    """How many points there are, and each setting that does not do what it seems to."""
    sentences = [
        f"{counted(len(run.data.train), 'point')} d’entraînement, {len(run.data.test)} de validation."
    ]
    if dead:
        sentences.append(f"{counted(dead, 'neurone mort', 'neurones morts')}.")
    if not set(run.features) <= set(COORDINATES):
        sentences.append(
            "Avec un carré, un produit ou un sinus en entrée, les frontières se courbent : "
            "le réseau n’est plus affine par morceaux dans le plan, et ses régions ne sont plus tracées."
        )
    if run.loss != wanted_loss and run.classes:
        sentences.append("Avec plus de deux classes, la perte est l’entropie croisée.")
    elif run.loss != wanted_loss:
        sentences.append("Pour prédire une valeur, la perte est le carré de l’écart.")
    if run.problem.spread != 1:
        sentences.append("La perte est mesurée sur la cible ramenée entre −1 et 1.")
    if ignores_noise:
        sentences.append("Le bruit ne s’applique pas à vos points.")
    return Note(" ".join(sentences))


def confusion(run: Run, epoch: int) -> list[Part]:
    tables: list[Part] = [Note("Chaque ligne est une vraie classe, et chaque colonne une réponse du réseau.")]
    names = [short(name, 60) for name in run.classes]
    for part, title in (("train", "Points d’entraînement"), ("test", "Points de validation")):
        truths = [run.problem.rank(label) for _, _, label in run.samples[part]]
        counts = Counter(zip(truths, run.problem.verdicts(run.answers(epoch, part)), strict=True))
        rows = [[name, *(str(counts[i, j]) for j in range(len(names)))] for i, name in enumerate(names)]
        tables += [Table(title, ["Classe", *names], rows)] if truths else []
    return tables


def gradient_sizes(run: Run, epoch: int) -> Table:
    slopes = list(zip(run.shape.places(), run.training.gradient(epoch), strict=True))
    rows = [
        [
            layer_name(run, layer),
            significant(hypot(*(slope for place, slope in slopes if place[0] == layer)), 2),
        ]
        for layer in range(1, len(run.shape.sizes))
    ]
    return Table("Sur tous les points d’entraînement", ["Couche", "Norme du gradient"], rows)


def weight_tables(run: Run, epoch: int) -> list[Table]:
    """One table a layer, and one row a unit."""
    tables = []
    for rank, layer in enumerate(run.network(epoch).layers, start=1):
        rows = [
            [str(unit + 1), *(significant(float(value)) for value in (*weights, layer.biases[unit]))]
            for unit, weights in enumerate(layer.weights)
        ]
        tables.append(Table(layer_name(run, rank), ["Neurone", *input_names(run, rank), "biais"], rows))
    return tables
