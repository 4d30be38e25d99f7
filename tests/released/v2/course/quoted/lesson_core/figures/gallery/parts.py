from lesson_core import kit
from lesson_core.kit import Maths, Slider, View, figure


@figure(
    "gallery-parts", "Une somme", {"n": Slider("n", 1, 9, 1, 4)}
)
def parts(n: int) -> View:
    total = n * (n + 1) // 2
    formula = Maths(r"$S_n = \frac{n(n + 1)}{2}$")
    return View(
        f"La somme vaut {total}.",
        kit.Readout("sum", Maths(f"$S_{n}$"), total),
        kit.Table("Le carré", ["n", Maths("$n^2$")], [[n, n * n]]),
        kit.Note("De 1 à n, les entiers ont pour somme"),
        kit.Lines([formula + Maths(f"$ = {total}$")]),
        kit.Folded("En matrice", kit.Matrices("", {"M": [[1, n]]})),
    )
