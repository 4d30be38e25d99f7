"""The workshop: train a network on points of the plane, and watch every neuron learn.

The controls choose the points, the layers and the method: together, one run of gradient descent.
The figure shows that run at one epoch.
"""

from typing import Any, NamedTuple

from ...kit import Export, Folded, Lagging, Note, Part, Plot, View, counted, figure
from ..common import DIVERGENCE
from ..diagram import blank
from . import readouts, toolbars
from .controls import CONTROLS, GROUPS
from .entries import PointsError
from .export import exported, exported_for_pytorch
from .network_map import HEIGHT, TITLE, dead_neurons, network_map
from .plots import decision_map, empty_plane, keepable, loss_curves, loss_plot
from .reading import load
from .run import Run, current_run


@figure(
    "workshop",
    "Entraîner un réseau",
    CONTROLS,
    exports=(
        Export("Exporter en Python", "reseau.py", exported),
        Export("Exporter pour PyTorch", "reseau_torch.py", exported_for_pytorch),
    ),
    mode="board",
    groups=GROUPS,
)
def workshop_figure(epoch: int, **setup: Any) -> View:
    try:
        view = view_of(current_run(**setup), epoch, setup)
    except PointsError as error:
        plots = empty_plane(), blank(HEIGHT, title=TITLE), loss_plot()
        view = View(str(error), *plots, Note(str(error), warning=True), halted=True)
    add_her_own_data(view, setup)
    return view


def view_of(run: Run, epoch: int, setup: dict[str, Any]) -> View:
    # Train up to that epoch. With too large a rate, the weights run away before it.
    reached = run.training.reach(epoch)
    warnings = [Note(DIVERGENCE.format(epoch=reached), warning=True)] if reached < epoch else []

    # What does the network answer? And is it right, even on the points that it has never seen?
    plane, regions = decision_map(run, reached, neuron(run, setup["pointed"]))
    scores = readouts.score_readouts(run, reached)

    # How does it do so? During play, this is drawn less often.
    asked = (run, run.plan, setup["chosen"], setup["hide"])
    details = LAGGING(
        asked, reached, lambda: details_of(run, reached, setup["chosen"], setup["hide"].split(","))
    )

    curves = loss_curves(run, reached, setup["kept"])
    curves.attach(toolbars.comparison(keepable(run, reached), setup["kept"]))

    sentences = [f"Époque {reached}.", *(f"{score.lines()[0]}." for score in scores)]
    sentences += [f"Le plan compte {counted(regions, 'région')}."] if regions else []
    ignores_noise = bool(setup["noise"]) and setup["data"] in ("own", "drawn")
    return View(
        " ".join([*sentences, *(warning.text for warning in warnings)]),
        plane,
        details.network,
        curves,
        *warnings,
        *scores,
        *readouts.shape_readouts(run, regions),
        readouts.remarks(run, setup["loss"], details.dead, ignores_noise=ignores_noise),
        *details.folded,
        last_step=reached + 1 if warnings else 0,
    )


class Details(NamedTuple):
    network: Plot
    dead: int
    folded: list[Part]


LAGGING = Lagging[Details]()


def details_of(run: Run, epoch: int, chosen: str, hidden: list[str]) -> Details:
    dead, (layer, unit) = dead_neurons(run, epoch), neuron(run, chosen) or (0, 0)
    folded: list[Part] = (
        [Folded("Voir la matrice de confusion", *readouts.confusion(run, epoch))] if run.classes else []
    )
    folded.append(Folded("Voir la taille des gradients", readouts.gradient_sizes(run, epoch)))
    folded.append(Folded("Voir les poids", *readouts.weight_tables(run, epoch)))
    if "hide" not in hidden:
        folded.append(toolbars.teachers_panel([name for name in hidden if name]))
    is_editing = layer and "weights" not in hidden
    network = network_map(run, epoch, dead, chosen if is_editing else "", can_grow="layer1" not in hidden)
    if is_editing:
        network.attach(toolbars.weight_fields(run, epoch, layer, unit))
    return Details(network, len(dead), folded)


def neuron(run: Run, key: str) -> tuple[int, int] | None:
    """Its layer and its rank, if the network still has it."""
    if not key:
        return None
    layer, unit = map(int, key.split("."))
    return (layer, unit) if layer < len(run.shape.sizes) and unit < run.shape.sizes[layer] else None


def add_her_own_data(view: View, setup: dict[str, Any]) -> None:
    """The pen or the table's preview, which are there even while her points cannot be used."""
    if setup["data"] == "drawn":
        pen = int(setup["pen"] or 0)
        view.plots[0].sketch({"drawn": f"{{old}}{{x}},{{y}},{pen};"})
        view.plots[0].attach(toolbars.pens(pen, setup["drawn"]))
    elif setup["data"] == "own":
        loaded = load(setup["points"], setup["reading"])
        first_wide = next((rank for rank, part in enumerate(view.parts) if part.is_wide), len(view.parts))
        view.parts[first_wide:first_wide] = toolbars.preview(loaded)
        if loaded.reading and setup["reading"]:
            view.pins = {"reading": loaded.reading.text}
