"""A calculation that the reader types, taken one operation at a time: forward, then backward."""

from fractions import Fraction

from ... import autodiff
from ...kit import Lines, Maths, Note, Player, Readout, Slider, TextLine, View, figure
from .drawing import brief, graph_plot, sent_back, what_it_sends
from .expression import MOST_OPERATIONS, UnreadableError, read_graph

NEURON = "½(ReLU(wx + b) − y)²"
START = {"w": "0.5", "x": "2", "b": "-0.25", "y": "1"}


@figure(
    "graph",
    "Le graphe d’un calcul",
    {
        "step": Player("Étape", 2 * MOST_OPERATIONS, speed=1, spares=list(START)),
        "text": TextLine(Maths("Votre calcul, $L$ ="), NEURON, limit=60),
        **{
            name: Slider(Maths(f"${name}$"), -3, 3, step="0.25", default=value)
            for name, value in START.items()
        },
    },
    groups={"Régler les variables": list(START)},
    sources=[autodiff],
)
def graph_figure(step: int, text: str, **values: Fraction) -> View:
    try:
        graph = read_graph(text, {name: float(value) for name, value in values.items()})
    except UnreadableError as error:
        return View(str(error), Note(str(error), warning=True))
    operations = graph.operations
    last = 2 * len(operations)
    step = min(step, last)
    speakers = operations[::-1][: max(0, step - len(operations))]
    derivatives = sent_back(graph, speakers) if step >= len(operations) else {}
    active = speakers[-1] if speakers else operations[step - 1] if step else None
    if speakers and active:
        lines = what_it_sends(graph, active, derivatives)
    elif active:
        lines = [f"Passe avant : « {graph.labels[active]} » donne {brief(active.data)}."]
    else:
        lines = ["Au départ, seules les variables ont une valeur."]
    if step == last:
        lines.append("La passe arrière est terminée.")
    result = brief(graph.root.data) if step >= len(operations) else "?"
    inputs = [node for node in graph.labels if not node.parents]
    slopes = {graph.labels[node]: brief(derivatives[node]) if step == last else "?" for node in inputs}
    return View(
        f"Étape {step} sur {last}. {' ; '.join(lines)}",
        graph_plot(graph, derivatives, operations[step:], active),
        Lines(lines),
        Readout("result", Maths("$L$"), result),
        *(Readout(f"d{name}", Maths(f"$∂L/∂{name}$"), slope) for name, slope in slopes.items()),
        last_step=last if step == last else 0,
    )
