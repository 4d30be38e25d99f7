"""Each flag of the kit, on and off."""

import pytest

from lesson_core.kit import Note, Player, Plot, View, figure
from lesson_core.kit.language import numeral
from lesson_core.kit.scale import Scale
from lesson_core.kit.widgets import Toolbar

BEND = [(1, 1), (2, 3), (3, 1)]


def frame(**flags):
    return Plot((1, 4), (1, 4), drag=("a", "b"), **flags).html("")


def mark(name, *arguments):
    def draw(**flags):
        plot = Plot((0, 4), (0, 4), axes=False)
        getattr(plot, name)(*arguments, **flags)
        return plot.content()

    return draw


@pytest.mark.parametrize(
    ("draw", "flag", "sign"),
    [
        (frame, "half", 'class="lesson-plot half"'),
        (frame, "narrow", 'class="lesson-plot half narrow"'),
        (frame, "square", 'class="lesson-plot square" style="--height:560px'),
        (frame, "axes", 'class="grid'),
        (frame, "x_log", 'data-x="a 1.0 4.0 log"'),
        (frame, "y_log", 'data-y="b 1.0 4.0 log"'),
        (mark("line", BEND), "smooth", "M140.0 180.0C"),
        (mark("area", BEND), "smooth", "M140.0 180.0C"),
        (mark("scatter", BEND), "hollow", 'class="specks paper"'),
        (mark("node", (1, 1)), "filled", 'class="area"'),
        (mark("link", (1, 1), (2, 2), "w"), "bold", "bold"),
        (mark("text", (1, 1), "w"), "bold", 'class="ink bold"'),
        (mark("text", (1, 1), "w"), "on_line", 'class="ink on'),
        (lambda **flags: Note("a", **flags).html(), "warning", "warning"),
        (
            lambda **flags: View("a", Toolbar("t", **flags)).render("")["readouts"],
            "is_wide",
            "lesson-working",
        ),
        (lambda **flags: numeral(0.5, 3, **flags), "pad", "0,500"),
    ],
)
def test_a_flag_shows_when_it_is_on_and_only_then(draw, flag, sign):
    assert sign in draw(**{flag: True})
    assert sign not in draw(**{flag: False})


@pytest.mark.parametrize(
    ("options", "sent"), [({}, False), ({"halted": True}, True), ({"last_step": 7}, 7)], ids=str
)
def test_a_view_tells_the_player_whether_to_stop_and_where(options, sent):
    view = View("a", **options)
    assert (view.halted, view.render("")["halted"]) == (bool(sent), sent)


@pytest.mark.parametrize(("crowded", "step"), [(False, 100_000), (True, 200_000)])
def test_ticks_that_stand_side_by_side_are_fewer(crowded, step):
    assert list(Scale((0, 600_000), crowded=crowded).ticks) == list(range(0, 600_001, step))


def test_only_a_counter_that_cannot_seek_refuses_a_setting_and_it_still_takes_a_link():
    seeking, replaying = (
        figure("a", "A", {"t": Player("t", 9, speed=1, seekable=seekable)})(lambda t: View("a"))
        for seekable in (True, False)
    )
    assert (seeking.read_one("t", "3", setting=True), replaying.read_one("t", "3")) == (3, 3)
    with pytest.raises(ValueError, match="t: this counter always starts at 0"):
        replaying.read_one("t", "3", setting=True)
