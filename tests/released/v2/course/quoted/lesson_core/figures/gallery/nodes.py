from lesson_core.kit import Plot, TextArea, View, figure

WORD = TextArea("Un mot", limit=12, example="neurone")


@figure("gallery-nodes", "Compter", {"word": WORD})
def nodes(word: str) -> View:
    word = word or "neurone"
    plot = Plot((0, 10), (0, 2), height=70, axes=False)
    plot.link((2.5, 1), (9, 1), "longueur", along=0.6)
    plot.node((2.5, 1), word, tone="blue", filled=True)
    plot.node((9, 1), str(len(word)))
    return View(f"Ce mot a {len(word)} signes.", plot)
