"""One operation, which knows its own slopes and nothing of the rest of the graph."""

from fractions import Fraction

from ...kit import Choice, Lines, Maths, Readout, Slider, View, figure
from .drawing import brief, graph_plot, what_it_sends
from .expression import read_graph

OPERATIONS = {"sum": "a + b", "product": "a × b", "relu": "ReLU(a)"}


@figure(
    "local",
    "Une seule opération",
    {
        "operation": Choice("Opération", OPERATIONS, default="product"),
        "a": Slider(Maths("$a$"), -4, 4, step="0.5", default=3),
        "b": Slider(Maths("$b$"), -4, 4, step="0.5", default="0.5"),
        "received": Slider("Dérivée reçue", -2, 2, step="0.5", default=2),
    },
)
def local_figure(operation: str, a: Fraction, b: Fraction, received: Fraction) -> View:
    graph = read_graph(OPERATIONS[operation], {"a": float(a), "b": float(b)})
    slopes = dict(graph.root.parents)
    derivatives = {graph.root: float(received)} | {
        node: float(received * slope) for node, slope in slopes.items()
    }
    lines = what_it_sends(graph, graph.root, dict(derivatives))
    return View(
        f"{OPERATIONS[operation]} reçoit la dérivée {brief(received)}. {' ; '.join(lines)}",
        graph_plot(graph, derivatives, active=graph.root),
        Lines(lines),
        *(
            Readout(f"slope_{graph.labels[node]}", Maths(f"Pente en ${graph.labels[node]}$"), slope)
            for node, slope in slopes.items()
        ),
    )
