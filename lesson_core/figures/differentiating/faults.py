"""The three classic faults: to overwrite a derivative, to send it too early, and never to reset it."""

from fractions import Fraction

from ...autodiff import Value
from ...kit import Checkbox, Choice, Lines, Maths, Player, Plot, Readout, Slider, View, figure, french
from ..common import measured
from .drawing import brief, graph_plot, sent_back, what_it_sends
from .expression import Graph, read_graph

STEPS = 40


@figure(
    "paths",
    "Trois chemins",
    {
        "x": Slider(Maths("$x$"), -3, 3, step="0.25", default=3),
        "rule": Choice("Ce qui arrive à un nœud", {"add": "s’ajoute", "overwrite": "écrase le reste"}),
    },
)
def paths_figure(x: Fraction, rule: str) -> View:
    graph = read_graph("x × x + x", {"x": float(x)})
    derivatives = sent_back(graph, reversed(graph.operations), overwrites=rule == "overwrite")
    found, height = derivatives[graph.root.in_order()[0]], graph.root.data
    drawing = graph_plot(graph, derivatives)
    drawing.half = drawing.narrow = True
    plot = Plot(
        (-4, 4), (-4, 20), Maths("$x$"), Maths("$x^2 + x$"), narrow=True, height=200, drag=("x", None)
    )
    plot.line([(t / 4, (t / 4) ** 2 + t / 4) for t in range(-16, 17)], smooth=True)
    plot.line(
        [(t, height + found * (t - x)) for t in (-4, 4)],
        tone="orange",
        stroke="dashed",
        label="pente trouvée",
    )
    plot.handle((x, height))
    return View(
        f"En x = {french(x)}, la passe arrière trouve {brief(found)}, "
        f"et la vraie pente est {french(2 * x + 1)}.",
        drawing,
        plot,
        Readout("parts", Maths("Arrivées en $x$"), f"1, puis {french(x)}, puis {french(x)}"),
        Readout("found", "Pente trouvée", found),
        Readout("true", Maths("Vraie pente, $2x + 1$"), 2 * x + 1),
    )


def diamond() -> Graph:
    """u = x², and then L = u × (u + 1): two nodes use u."""
    x = Value(2)
    u = x**2
    total = u + 1
    root = u * total
    return Graph(root, {x: "x", u: "u = x²", total: "+ 1", root: "×"})


@figure(
    "order",
    "Qui parle le premier ?",
    {
        "step": Player("Étape", 3, speed=1, restarts=False),
        "order": Choice(Maths("Le nœud $u$ transmet"), {"early": "dès qu’il reçoit", "late": "en dernier"}),
    },
)
def order_figure(step: int, order: str) -> View:
    graph = diamond()
    u, total, root = graph.operations
    x = graph.root.in_order()[0]
    speakers = ([root, u, total] if order == "early" else [root, total, u])[:step]
    derivatives, active = sent_back(graph, speakers), speakers[-1] if speakers else None
    lines = (
        what_it_sends(graph, active, derivatives) if active else ["La dérivée de L par rapport à L vaut 1"]
    )
    root.backward()
    found = brief(derivatives[x]) if x in derivatives else "?"
    return View(
        f"Étape {step} sur 3. {' ; '.join(lines)}. Dérivée en x : {found} ; attendue : {brief(x.grad)}.",
        graph_plot(graph, derivatives, active=active),
        Lines(lines),
        Readout("found", "Dérivée trouvée", found),
        Readout("true", "Vraie dérivée", x.grad),
    )


def losses(rate: float, *, resets: bool) -> list[float]:
    """Those of a descent on ½(w − 1)², from w = 0."""
    w, history = Value(0.0), []
    for _ in range(STEPS + 1):
        loss = (w - 1) ** 2 / 2
        history.append(float(loss.data))
        if resets:
            w.grad = 0
        loss.backward()
        w.data -= rate * w.grad
    return history


@figure(
    "zeroing",
    "Oublier la remise à zéro",
    {
        "rate": Slider(Maths("Taux $η$"), "0.02", "0.5", step="0.02", default="0.1"),
        "forgets": Checkbox("Comparer avec l’oubli", default=True),
    },
)
def zeroing_figure(rate: Fraction, forgets: bool) -> View:
    right, wrong = (losses(float(rate), resets=resets) for resets in (True, False))
    plot = Plot((0, STEPS), (0, 0.6), "pas", "perte")
    plot.line(enumerate(right), label="avec remise à zéro")
    worst = max(wrong[STEPS // 2 :])
    if forgets:
        plot.line(enumerate(wrong), tone="orange", stroke="dashed", label="sans")
    return View(
        f"Après {STEPS} pas, la perte vaut {measured(right[-1], 4)}. "
        f"Sans remise à zéro, elle remonte à {measured(worst, 2)}.",
        plot,
        Readout("last", "Perte finale, avec", measured(right[-1], 4)),
        *([Readout("worst", "Pire des 20 dernières, sans", measured(worst, 4))] if forgets else []),
    )
