"""The worked network's output against x₁, with and without ReLU."""

from fractions import Fraction

from ..examples import WORKED_NETWORK
from ..kit import Checkbox, Maths, Plot, Readout, View, counted, figure, french, point, scientific
from ..patterns import Piece
from ..slices import departure_from_affine, slice_pieces
from .common import UNIT_TONES, X1, X1_NAME, X1_RANGE, X1_TICKS, X2, broken_line, listed, on_or_off

LEFT, RIGHT = X1_RANGE
TOP = 0.6


@figure("slice", "Une coupe dans le réseau", {"x1": X1, "x2": X2, "relu": Checkbox("ReLU", default=True)})
def slice_figure(x1: Fraction, x2: Fraction, relu: bool) -> View:
    network = WORKED_NETWORK if relu else WORKED_NETWORK.without_activations()
    pieces = slice_pieces(network, start=(LEFT, x2), end=(RIGHT, x2))
    gap = departure_from_affine(network, pieces)
    hidden, last = network.forward([x1, x2])
    (output,) = last.h
    collapsed = network.collapse()
    (collapsed_output,) = collapsed([x1, x2])

    corners = broken_line(pieces)
    plot = Plot(
        X1_RANGE, (-TOP, TOP), X1_NAME, Maths("sortie $ŷ$"), height=310, x_ticks=X1_TICKS, drag=("x1", None)
    )
    plot.line([corners[0], corners[-1]], tone="grey", stroke="dotted", width=1.5, label="corde")
    plot.line(corners, width=3.5, label="réseau")
    straight = [(end, collapsed([end, x2])[0]) for end in X1_RANGE]
    plot.line(straight, tone="orange", stroke="dashed", width=2, label="forme réduite")
    for piece in pieces[:-1]:
        mark_kink(plot, piece)
    plot.marker((x1, collapsed_output), tone="orange", shape="ring")
    plot.handle((x1, output))

    kinks = [kink_in_words(piece) for piece in pieces[:-1]]
    shape = f"une ligne brisée à {counted(len(kinks), 'coude')}, {listed(kinks)}" if kinks else "une droite"
    return View(
        f"Pour x₂ = {french(x2)}, {'avec' if relu else 'sans'} ReLU, la coupe est {shape}. "
        f"En {point(x1, x2)}, le réseau donne {french(output)} "
        f"et sa forme réduite {french(collapsed_output)}.",
        plot,
        Readout("output", "Sortie du réseau", output),
        Readout("collapsed", "Forme réduite", collapsed_output),
        *(
            Readout(
                f"z{unit}", Maths(f"Neurone {unit} : $z_{unit}$"), z, on_or_off(z) if relu else "sans ReLU"
            )
            for unit, z in enumerate(hidden.z, start=1)
        ),
        Readout("gap", "Écart à l’affine", french(gap) if gap > 1e-7 else scientific(gap)),
        Readout(
            "row",
            Maths("Produit $W^{(2)}W^{(1)}$"),
            "[" + " ; ".join(map(french, collapsed.weights[0])) + "]",
        ),
    )


def mark_kink(plot: Plot, piece: Piece) -> None:
    """Draw the kink that ends this piece. One unit is named above, the other below."""
    x, y = piece.end[0], piece.end_output[0]
    for _, unit in piece.switches:
        tone, side = UNIT_TONES[unit % 2], (-1) ** unit
        plot.line([(x, y), (x, side * TOP * 0.84)], tone=tone, width=1)
        plot.marker((x, y), tone=tone, shape="diamond")
        plot.text((max(-5.8, min(5.8, x)), side * TOP * 0.91), f"neurone {unit + 1}", tone=tone, bold=True)


def kink_in_words(piece: Piece) -> str:
    units = listed([f"neurone {unit + 1}" for _, unit in piece.switches])
    return f"en x₁ = {french(piece.end[0])} ({units})"
