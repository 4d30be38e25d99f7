from lesson_core.kit import Choice, Plot, Ticks, View, figure

VOTES = {"a": [5, 3, 2], "b": [1, 2, 7]}
GROUP = Choice("Groupe", {"a": "A", "b": "B"})


@figure(
    "gallery-bars",
    "Un sondage",
    {"group": GROUP},
    presets={"Le groupe B": {"group": "b"}},
)
def bars(group: str) -> View:
    names: Ticks = {1: "chat", 2: "chien", 3: "lapin"}
    plot = Plot((0.4, 3.6), (0, 8), x_ticks=names, height=150)
    plot.bars(VOTES[group])
    return View(f"Les voix : {VOTES[group]}.", plot)
