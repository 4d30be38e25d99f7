from lesson_core.kit import Player, Plot, View, figure

DAY = Player("Jour", 20, speed=5)


@figure("gallery-logarithm", "Doubler", {"day": DAY})
def logarithm(day: int) -> View:
    plot = Plot((0, 20), (1, 2e6), "jour", y_log=True, height=170)
    plot.curve(lambda x: 2**x)
    plot.marker((day, 2**day), tone="orange")
    return View(f"Au jour {day} : {2**day}.", plot)
