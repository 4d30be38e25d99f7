"""Details lag only during play. The clock is the test's own."""

from types import SimpleNamespace

import pytest

from lesson_core.kit import Lagging, host, hurry


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(hurry, "monotonic", lambda: clock.now)
    yield clock
    hurry.is_playing[0] = False


@pytest.mark.parametrize(
    ("playing", "cost", "wait", "key", "step", "shown"),
    [
        (False, 0.1, 0, "a", 2, "new"),
        (False, 0.1, 99, "a", 1, "old"),
        (False, 0.1, 0, "b", 1, "new"),
        (True, 0.1, 0.69, "a", 2, "old"),  # For seven times its cost.
        (True, 0.1, 0.71, "a", 2, "new"),
        (True, 5, 0.99, "a", 2, "old"),  # But for a second at most.
        (True, 5, 1.01, "a", 2, "new"),
        (True, 0.1, 99, "a", 1, "old"),
        (True, 0.1, 0, "b", 2, "new"),
    ],
)
def test_what_is_shown_next(clock, playing, cost, wait, key, step, shown):
    def make_slowly():
        clock.now += cost
        return "old"

    lagging, hurry.is_playing[0] = Lagging(), playing
    assert lagging("a", 1, make_slowly) == "old"
    clock.now += wait
    assert lagging(key, step, lambda: "new") == shown


def test_a_pause_catches_up_with_the_step_that_was_skipped(clock):
    def make_slowly():
        clock.now += 0.1
        return 1

    lagging, hurry.is_playing[0] = Lagging(), True
    assert (lagging("a", 1, make_slowly), lagging("a", 2, lambda: 2)) == (1, 1)
    hurry.is_playing[0] = False
    assert lagging("a", 2, lambda: 2) == 2


def test_each_request_says_whether_the_player_runs(clock):
    request = {"source": "lesson_core.figures.slice:slice_figure", "state": {}}
    for more, expected in (({"playing": True}, True), ({}, False), ({"playing": False}, False)):
        host.answer(request | more)
        assert hurry.is_playing[0] is expected
