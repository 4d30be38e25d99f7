"""The parameters of a 3 × 3 convolution, against those of a dense layer between the same sizes."""

from ...kit import Plot, Readout, Slider, Ticks, View, figure, french
from ...network import parameter_count

K = 3


@figure(
    "channels",
    "Ce que le partage fait gagner",
    {
        "side": Slider("Côté de l’image", 4, 128, step=4, default=28),
        "inputs": Slider("Canaux d’entrée", 1, 64),
        "kernels": Slider("Noyaux", 1, 64, default=32),
    },
)
def channels_figure(side: int, inputs: int, kernels: int) -> View:
    shared = parameter_count([inputs * K * K, kernels])
    dense = parameter_count([inputs * side * side, kernels * (side - K + 1) ** 2])

    names: Ticks = {1: "convolution", 2: "couche dense"}
    plot = Plot((0.4, 2.6), (1, 1e14), "", "paramètres", height=230, y_log=True, x_ticks=names)
    plot.bars({1: shared}, width=0.5)
    plot.bars({2: dense}, tone="orange", width=0.5)
    plot.text((1, shared), french(shared), tone="blue", dy=-10, bold=True)
    plot.text((2, dense), french(dense), tone="orange", dy=-10, bold=True)
    return View(
        f"La convolution a {french(shared)} paramètres, et la couche dense {french(dense)}.",
        plot,
        Readout("shared", "Convolution", shared, f"{kernels} × ({inputs} × 9 + 1)"),
        Readout("dense", "Couche dense", dense),
    )
