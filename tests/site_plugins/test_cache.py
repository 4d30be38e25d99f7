import json
import os
import time

import pytest

from site_plugins.runner.answers import Answers
from site_plugins.toolchain import cache
from site_plugins.toolchain.cache import keep, prune, recall
from site_plugins.toolchain.deno import CHECKSUMS, is_whole

A, B, C = (f"compiled-{letter * 12}" for letter in "abc")
DAY = 24 * 3600


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LESSON_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-1], lambda b: b[:-1] + b"!", lambda b: b"", lambda b: b + b"\n"]
)
def test_a_damaged_entry_is_never_used(folder, damage):
    keep(A, b"one\ntwo")
    assert recall(A) == b"one\ntwo"
    (folder / A).write_bytes(damage((folder / A).read_bytes()))
    assert recall(A) is None


def test_an_entry_under_another_name_is_not_used(folder):
    keep(A, b"one")
    (folder / A).rename(folder / B)
    assert recall(B) is None


def test_a_full_disk_loses_nothing_and_leaves_nothing(folder, monkeypatch, caplog):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    keep(A, b"one")
    monkeypatch.setattr(type(folder), "write_bytes", fill_up)
    caplog.set_level("INFO")
    keep(A, b"two")
    assert (recall(A), [path.name for path in folder.iterdir()]) == (b"one", [A])
    assert "No space left on device" in caplog.text


def test_what_has_not_served_for_a_month_is_pruned_and_nothing_that_is_not_ours(folder):
    for name in (A, B, C):
        keep(name, b"x")
    (folder / "tools-0123456789ab/node_modules").mkdir(parents=True)
    (folder / "thesis.tex").write_text("mine")
    for path in folder.iterdir():
        age(path, 31 * DAY)
    age(folder / C, 29 * DAY)
    recall(A)
    prune()
    assert sorted(path.name for path in folder.iterdir()) == [A, C, "thesis.tex"]


def test_past_its_size_the_oldest_go_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for days, name in enumerate((B, A, C), start=1):
        keep(name, bytes(1000))
        age(folder / name, days * DAY)
    prune()
    assert sorted(path.name for path in folder.iterdir()) == [A, B]


def test_answers_outlive_the_process_unless_they_may_be_due_to_a_busy_machine(folder):
    answers = Answers("a" * 12)
    answers.add("sure", {"result": 1})
    answers.add("slow", {"lost": "late"}, lasting=False)
    answers.save()
    assert (answers.get("sure"), answers.get("slow")) == ({"result": 1}, {"lost": "late"})
    later = Answers("a" * 12)
    assert (later.get("sure"), later.get("slow")) == ({"result": 1}, None)


def test_two_builds_at_once_keep_each_others_answers(folder):
    preview, build = Answers("a" * 12), Answers("a" * 12)
    for answers, request in ((build, "built"), (preview, "previewed")):
        answers.add(request, {"result": request})
        answers.save()
    later = Answers("a" * 12)
    assert (later.get("built"), later.get("previewed")) == ({"result": "built"}, {"result": "previewed"})


def test_every_kind_that_can_be_kept_is_pruned(folder):
    for kind in ("packed", "script"):
        keep(name := f"{kind}-{'a' * 64}", b"x")
        age(folder / name, 90 * DAY)
    prune()
    assert list(folder.iterdir()) == []
    with pytest.raises(ValueError, match="expected one of KINDS"):
        keep(f"novel-{'a' * 64}", b"x")


def test_what_another_build_may_be_using_stays_even_past_the_size(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 0)
    for name, minutes in ((A, 59), (B, 61)):
        keep(name, b"x")
        age(folder / name, 60 * minutes)
    prune()
    assert [path.name for path in folder.iterdir()] == [A]


def test_a_package_that_is_damaged_after_it_was_verified_is_seen(tmp_path):
    (tmp_path / "a.js").write_bytes(b"whole")
    (tmp_path / CHECKSUMS).write_text(json.dumps({"a.js": cache.fingerprint(b"whole")}), encoding="utf-8")
    assert is_whole(tmp_path)
    (tmp_path / "a.js").write_bytes(b"cut")
    assert not is_whole(tmp_path)
