"""The worked network's output against x₁, with and without ReLU."""

from fractions import Fraction

from ..examples import WORKED_NETWORK
from ..kit import Checkbox, Plot, Readout, View, counted, figure, french, point, scientific, subscript
from ..slices import Piece, departure_from_affine, slice_pieces
from .common import UNIT_TONES, X1, X1_RANGE, X1_TICKS, X2, listed, on_or_off

TOP = 0.6


@figure("slice", "Une coupe dans le réseau", {"x1": X1, "x2": X2, "relu": Checkbox("ReLU", default=True)})
def slice_figure(x1: Fraction, x2: Fraction, relu: bool) -> View:
    network = WORKED_NETWORK if relu else WORKED_NETWORK.without_activations()
    collapsed = network.collapse()
    hidden, last = network.forward([x1, x2])
    output = last.h[0]
    pieces = slice_pieces(network, *[(end, x2) for end in X1_RANGE])
    corners = [(pieces[0].start[0], pieces[0].start_output[0])]
    corners += [(piece.end[0], piece.end_output[0]) for piece in pieces]
    gap = departure_from_affine(network, pieces)

    plot = Plot(X1_RANGE, (-TOP, TOP), "x₁", "sortie ŷ", height=280, x_ticks=X1_TICKS, drag=("x1", None))
    plot.line([corners[0], corners[-1]], tone="grey", stroke="dotted", width=1.5, label="corde")
    plot.line(corners, width=3.5, label="réseau")
    straight = [(end, collapsed([end, x2])[0]) for end in X1_RANGE]
    plot.line(straight, tone="orange", stroke="dashed", width=2, label="forme réduite")
    kinks = [mark_kink(plot, piece) for piece in pieces[:-1]]
    plot.marker((x1, collapsed([x1, x2])[0]), tone="orange", shape="ring")
    plot.handle((x1, output))

    shape = f"une ligne brisée à {counted(len(kinks), 'coude')}, {listed(kinks)}" if kinks else "une droite"
    return View(
        f"Pour x₂ = {french(x2)}, {'avec' if relu else 'sans'} ReLU, la coupe est {shape}. "
        f"En {point(x1, x2)}, le réseau donne {french(output)} "
        f"et sa forme réduite {french(collapsed([x1, x2])[0])}.",
        plot,
        Readout("output", "Sortie du réseau", output),
        Readout("collapsed", "Forme réduite", collapsed([x1, x2])[0]),
        *(
            Readout(
                f"z{unit}", f"Neurone {unit} : z{subscript(unit)}", z, on_or_off(z) if relu else "sans ReLU"
            )
            for unit, z in enumerate(hidden.z, start=1)
        ),
        Readout("gap", "Écart à l’affine", french(gap) if gap > 1e-7 else scientific(gap)),
        Readout("row", "Produit W⁽²⁾W⁽¹⁾", "[" + " ; ".join(map(french, collapsed.weights[0])) + "]"),
    )


def mark_kink(plot: Plot, piece: Piece) -> str:
    """Draw the kink that ends this piece and say it in words. One unit is named above, the other below."""
    x, y = piece.end[0], piece.end_output[0]
    for _, unit in piece.switches:
        tone, side = UNIT_TONES[unit % 2], (-1) ** unit
        plot.line([(x, y), (x, side * TOP * 0.84)], tone=tone, width=1)
        plot.marker((x, y), tone=tone, shape="diamond")
        plot.text((max(-5.8, min(5.8, x)), side * TOP * 0.91), f"neurone {unit + 1}", tone=tone, bold=True)
    units = listed([f"neurone {unit + 1}" for _, unit in piece.switches])
    return f"en x₁ = {french(x)} ({units})"
