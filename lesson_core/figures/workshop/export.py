"""The trained network as a Python program, for lesson_core or for PyTorch."""

from typing import Any

from ...network import Dense
from .features import COORDINATES, FEATURES
from .run import Run, current_run

MODULES = {"relu": "nn.ReLU()", "tanh": "nn.Tanh()", "sigmoid": "nn.Sigmoid()"}
NO_SCALING = Dense([[1, 0], [0, 1]], [0, 0])


def exported(epoch: int, **setup: Any) -> str:
    run = current_run(**setup)
    reached = run.training.reach(epoch)
    lines = [*heading(run, reached, "from lesson_core import Dense, Network"), "network = Network(["]
    for layer in run.network(reached).layers:
        lines += layer_source(layer)
    return "\n".join([*lines, "])", *functions(run, "network(features(x1, x2))")])


def exported_for_pytorch(epoch: int, **setup: Any) -> str:
    run = current_run(**setup)
    reached = run.training.reach(epoch)
    modules, state = list[str](), []
    for layer in run.network(reached).layers:
        for name, values in (("weight", [list(row) for row in layer.weights]), ("bias", list(layer.biases))):
            state.append(f'    "{len(modules)}.{name}": torch.tensor({values!r}, dtype=torch.float64),')
        modules.append(f"    nn.Linear({layer.inputs}, {layer.outputs}),")
        modules += [f"    {MODULES[layer.activation]},"] if layer.activation in MODULES else []
    lines = [
        *heading(run, reached, "import torch\nfrom torch import nn"),
        "network = nn.Sequential(",
        *modules,
    ]
    lines += [").double()", "network.load_state_dict({", *state, "})"]
    outputs = "network(torch.tensor(features(x1, x2), dtype=torch.float64)).tolist()"
    return "\n".join([*lines, *functions(run, outputs)])


def heading(run: Run, epoch: int, imports: str) -> list[str]:
    """The reader's own names go in as literals, which nothing in them can break out of."""
    x_name, y_name, target = map(str, run.problem.names)
    features = [str(FEATURES[name].label) for name in run.features]
    return [
        f"# Réseau entraîné dans l’atelier, à l’époque {epoch}. predict(x1, x2) donne sa réponse.",
        *(["from math import pi, sin", ""] if any("sin" in name for name in run.features) else []),
        imports,
        "",
        f"COLUMNS = {[x_name, y_name]!r}",
        f"FEATURES = {features!r}",
        f"CLASSES = {list(run.classes)!r}" if run.classes else f"TARGET = {target!r}",
        "",
    ]


def functions(run: Run, outputs: str) -> list[str]:
    lines = ["", "", "def features(x1, x2):"]
    scaling = run.data.scaling()
    if run.features != COORDINATES and scaling != NO_SCALING:
        lines += [
            f"    x{i + 1} = {scaling.weights[i][i]!r} * x{i + 1} + {scaling.biases[i]!r}" for i in (0, 1)
        ]
    lines.append(f"    return [{', '.join(FEATURES[name].source for name in run.features)}]")
    if run.problem.outputs > 1:
        answer = "CLASSES[outputs.index(max(outputs))]"
    elif run.classes:
        answer = "CLASSES[0] if outputs[0] > 0 else CLASSES[1]"
    else:
        answer = f"{run.problem.centre!r} + {run.problem.spread!r} * outputs[0]"
    return [*lines, "", "", "def predict(x1, x2):", f"    outputs = {outputs}", f"    return {answer}", ""]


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
