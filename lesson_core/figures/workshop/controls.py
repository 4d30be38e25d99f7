"""What the reader sets. The first four are in view; the others unfold."""

from ...kit import Changes, Checkbox, Choice, Control, Hidden, Maths, Player, Slider, TextArea
from .features import FEATURES

MOST_LAYERS, MOST_UNITS = 6, 8
LAYERS = [f"layer{rank}" for rank in range(1, MOST_LAYERS + 1)]
DATA = {
    "xor": "XOR",
    "circle": "cercle",
    "clusters": "deux amas",
    "spiral": "spirale",
    "three": "trois bras",
    "five": "cinq amas",
    "plane": "plan",
    "bumps": "bosses",
    "drawn": "mon dessin",
    "own": "mes points",
}
NUMBER, NEURON = r"-?\d(\.\d{1,3})?", r"\d\.\d"


def numbers(label: str, values: str, default: str) -> Choice:
    return Choice(label, {value: value.replace(".", ",") for value in values.split()}, default)


ABOUT_THE_VIEW: dict[str, Control] = {
    "pointed": Hidden(NEURON, fleeting=True),
    "chosen": Hidden(NEURON, fleeting=True),
    "pen": Hidden("[0-4]", fleeting=True),
    "kept": Hidden(r"(\d{1,4}:\d{1,2}(\.\d{1,4})?,)+"),
    "hide": Hidden(r"\w+(,\w+)*", hides=True),
}
SHARES = {share: f"{share} %" for share in ("10", "20", "30")} | {"third": "un tiers"}
SHARES |= {str(share): f"{share} %" for share in range(40, 100, 10)}

CONTROLS: dict[str, Control] = {
    "epoch": Player("Époque", 2000, speed=50, seekable=False, spares=list(ABOUT_THE_VIEW)),
    "data": Choice("Données", DATA),
    "activation": Choice(
        "Activation",
        {"none": "aucune", "relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoïde"},
        default="relu",
    ),
    "rate": numbers(Maths("Taux $η$"), "0.001 0.003 0.01 0.03 0.1 0.3 1", default="0.03"),
    **{
        name: Slider(f"Couche {name[-1]}", 0, MOST_UNITS, default={"layer1": 8, "layer2": 4}.get(name, 0))
        for name in LAYERS
    },
    **{name: Checkbox("Entrée " + feature.label, name in ("x1", "x2")) for name, feature in FEATURES.items()},
    "noise": Slider("Bruit", 0, "0.5", step="0.05"),
    "seed": Slider("Graine", 1, 99),
    "share": Choice("Part gardée pour la validation", SHARES, default="third"),
    "batch": Slider("Taille des lots", 1, 50, default=10),
    "loss": Choice("Perte", {"square": "carré de l’écart", "entropy": "entropie croisée"}),
    "optimiser": Choice("Descente", {"plain": "simple", "momentum": "avec élan", "adam": "Adam"}),
    "start": Choice(
        "Poids de départ",
        {"usual": "habituels", "zero": "nuls", "small": "trop petits", "large": "trop grands"},
    ),
    "penalty": Choice("Pénalité", {"none": "aucune", "l1": "L1", "l2": "L2"}),
    "strength": numbers(Maths("Force de la pénalité $λ$"), "0.001 0.003 0.01 0.03 0.1 0.3 1", default="0.01"),
    "points": TextArea(
        "Mes points",
        limit=500_000,
        example="Collez un tableau, ou ouvrez un fichier « CSV UTF-8 ».\n1,5;2;chat\n-0,5;1;chien",
        selects={"data": "own"},
        resets={"reading": "guess"},
    ),
    "reading": Hidden(r"guess|\d{1,3}_\d{1,3}_\d{1,3}_(comma|point)_[01]_[0-4]{0,5}"),
    "drawn": Hidden(f"({NUMBER},{NUMBER},[0-4];)+", limit=8000),
    "changes": Changes(follows=["rate"]),
    **ABOUT_THE_VIEW,
}
GROUPS = {
    "Régler les couches et les entrées": [*LAYERS, *FEATURES],
    "Régler les données": ["noise", "seed", "share"],
    "Régler l’apprentissage": ["batch", "loss", "optimiser", "start", "penalty", "strength"],
    "Apporter mes points": ["points"],
}
