"""A kernel slides along a signal. Each of its places is one row of a dense layer's matrix."""

from ...convolution import Conv1D, windows
from ...examples import DIFFERENCE, SIGNAL
from ...kit import Lines, Maths, Plot, Readout, Slider, View, factor, figure, french, point
from .common import WEIGHTS, frame, row

((KERNEL,),) = DIFFERENCE.kernels
N, K = len(SIGNAL), len(KERNEL)


@figure(
    "convolution",
    "Le noyau glisse",
    {
        "place": Slider("Position", 1, N),
        "stride": Slider(Maths("Pas $s$"), 1, 3),
        "padding": Slider(Maths("Marge $p$"), 0, 1),
        "shift": Slider("Décalage", 0, 2),
    },
)
def convolution_figure(place: int, stride: int, padding: int, shift: int) -> View:
    signal, layer = [*[0] * shift, *SIGNAL][:N], Conv1D([[KERNEL]], [0], stride=stride, padding=padding)
    (output,), dense = layer([signal]), layer.as_dense(N)
    rank = min(place, len(output)) - 1
    window = windows(N, K, stride, padding)[rank]
    seen = [signal[i] if 0 <= i < N else 0 for i in window]

    sliding = panel("Signal, noyau et sortie")
    row(sliding, [*[0] * padding, *signal, *[0] * padding], -padding, 6.5)
    frame(sliding, window.start, 6.5, K)
    row(sliding, KERNEL, window.start, 4.5, WEIGHTS)
    left = (N - len(output)) / 2
    row(sliding, output, left, 1.7)
    frame(sliding, left + rank, 1.7, 1)
    sliding.line(*([(i + 0.5, 5.5), (i + 0.5, 4.5)] for i in window), tone="grey", width=1.3)
    sliding.arrow((window.start + K / 2, 3.5), (left + rank + 0.5, 1.7), tone="grey", width=1.3, gap=2)

    matrix = panel("Le même calcul, en couche dense")
    top = 3.6 + len(output) / 2
    matrix.cells(dense.weights, WEIGHTS, at=(0, top))
    frame(matrix, 0, top - rank, N)

    products = " + ".join(f"{factor(w)}\u00a0×\u00a0{french(x)}" for w, x in zip(KERNEL, seen, strict=True))
    is_past = f"la position s’arrête à {len(output)}" if place > len(output) else ""
    return View(
        f"Sur le signal {point(*signal)}, le noyau {point(*KERNEL)} donne {point(*output)}. "
        f"En position {rank + 1}, il voit {point(*seen)}.",
        sliding,
        matrix,
        Lines([Maths(f"$z_{rank + 1} = {products} = {french(output[rank])}$")]),
        Readout("length", "Sorties", len(output), is_past),
        Readout("shared", "Paramètres", layer.parameter_count, "noyau et biais"),
        Readout("dense", "Ceux d’une couche dense", dense.parameter_count),
    )


def panel(title: str) -> Plot:
    """A plot as wide as the signal and its padding, in which cells are square."""
    return Plot((-1, N + 1), (0, 7), title=title, height=270, aspect=8 / 7, axes=False, narrow=True)
