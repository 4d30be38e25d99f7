"""The trained network as a Python program."""

from typing import Any

from ...network import Dense
from .run import current_run


def exported(epoch: int, **setup: Any) -> str:
    run = current_run(**setup)
    reached = run.training.reach(epoch)
    lines = [
        f"# Réseau entraîné dans l’atelier, à l’époque {reached}.",
        "# network([x1, x2]) renvoie (ŷ,) ; le signe de ŷ donne la classe.",
        "from lesson_core import Dense, Network",
        "",
        "network = Network([",
    ]
    for layer in run.network(reached).layers:
        lines += layer_source(layer)
    return "\n".join([*lines, "])", ""])


def layer_source(layer: Dense) -> list[str]:
    """repr writes a float so that it reads back to the last digit."""
    return [
        "    Dense(",
        "        [",
        *(f"            {list(row)!r}," for row in layer.weights),
        "        ],",
        f"        {list(layer.biases)!r},",
        f'        "{layer.activation}",',
        "    ),",
    ]
