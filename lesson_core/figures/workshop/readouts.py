"""What the workshop writes under its plots: scores, counts and weights."""

from ...kit import Note, Readout, Table, counted, french, subscript
from ...network import Network, parameter_count
from ..common import measured
from .run import Run, Score


def score_readouts(run: Run, epoch: int) -> list[Readout]:
    labels = {"train": "Perte d’entraînement"}
    if run.data.test:
        labels["test"] = "Perte de test"
    readouts = []
    for part, label in labels.items():
        score = run.score(epoch, part)
        readouts.append(Readout(part, label, measured(score.loss, 3), success(score)))
    return readouts


def success(score: Score) -> str:
    return f"{french(100 * score.right, 0)} % de réussite"


def region_readout(count: int | None) -> Readout:
    if count is None:
        return Readout("regions", "Régions", "aucune", "activation lisse")
    return Readout("regions", "Régions", count)


def parameter_readout(network: Network) -> Readout:
    shape = "-".join(map(str, network.sizes))
    return Readout("parameters", "Paramètres", parameter_count(network.sizes), shape)


def data_note(run: Run) -> Note:
    """How many points there are and, for the reader's own, how they were read."""
    sentences = [f"{counted(len(run.data.train), 'point')} d’entraînement, {len(run.data.test)} de test."]
    if run.own:
        positive, negative = run.classes
        sentences.append(f"Cible +1 : « {positive[:30]} » ; cible −1 : « {negative[:30]} ».")
        if run.noise:
            sentences.append("Le bruit ne s’applique pas à vos points.")
        if run.own.skipped:
            sentences.append(f"Titre ou en-tête : {counted(run.own.skipped, 'ligne')}.")
    return Note(" ".join(sentences))


def weight_tables(network: Network) -> list[Table]:
    """One table a layer, and one row a unit."""
    tables = []
    for rank, layer in enumerate(network.layers, start=1):
        title = "Couche de sortie" if rank == len(network.layers) else f"Couche cachée {rank}"
        letter = "x" if rank == 1 else "h"
        inputs = [letter + subscript(index + 1) for index in range(layer.inputs)]
        rows = []
        for unit, weights in enumerate(layer.weights):
            values = [french(value, 3, pad=True) for value in (*weights, layer.biases[unit])]
            rows.append([str(unit + 1), *values])
        tables.append(Table(title, ["Neurone", *inputs, "biais"], rows))
    return tables
