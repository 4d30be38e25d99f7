"""The two promises, against version 1: programs keep working, and what users stored opens whole."""

import inspect
import json
import re
import runpy
import shutil
from pathlib import Path
from pkgutil import resolve_name
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from harness.reader import PATIENCE_MS, Figure
from harness.sites import ROOT, build
from lesson_core.kit.host import handle

V1 = Path(__file__).with_name("v1")
ANCHORS, CELLS, LINKS, NAMES = (
    json.loads((V1 / f"{name}.json").read_bytes()) for name in ("anchors", "cells", "links", "names")
)


def ids_in(site, page):
    return re.findall(r' id="([^"]+)"', (site / page / "index.html").read_text(encoding="utf-8"))


def test_its_markdown_builds_with_the_same_anchors(tmp_path):
    site = build(shutil.copytree(V1 / "course", tmp_path / "course"))
    for page, anchors in ANCHORS.items():
        assert [found for found in ids_in(site, page) if found in anchors] == anchors


@pytest.mark.parametrize("page", [page for page in ANCHORS if page not in ("formes/", "parabole/")])
def test_todays_course_keeps_its_addresses(site, page):
    assert set(ANCHORS[page]) <= set(ids_in(site, page))


@pytest.mark.parametrize("path", dict.fromkeys(link.partition("#")[0] for link in LINKS))
def test_its_links_give_the_same_readouts(visit, path):
    page = visit(path)
    for link in (link for link in LINKS if link.startswith(path)):
        fragment, shown = link.partition("#")[2], LINKS[link]
        page.evaluate("fragment => location.hash = fragment", fragment)
        figure = Figure(page, fragment.partition("?")[0])
        figure.shows(**shown["readouts"])
        if "column" in shown:
            expect(figure.root.locator("tbody td:nth-child(2)")).to_have_text(shown["column"])
        expect(figure.alert).to_be_empty()


@pytest.mark.parametrize(
    "link", [link for link in LINKS if "#workshop" in link], ids=lambda link: link[17:70]
)
def test_its_workshop_links_replay_the_same_run(link):
    state = dict(parse_qsl(link.partition("?")[2]), epoch="8")
    request = {"source": "lesson_core.figures.workshop:workshop_figure", "state": state, "file": "reseau.py"}
    names = {}
    exec(json.loads(handle(json.dumps(request)))["text"], names)
    outputs = [names["network"](x)[0] for x in ([0.5, -1.0], [-1.25, 0.75])]
    assert outputs == LINKS[link]["outputs_at_epoch_8"]


def test_its_exported_network_runs():
    # At the origin, the hidden units give their biases, and the third is off.
    by_hand = (
        1.1165104474647136 - 0.714288484505516 * 0.0145515947634208 - 0.808021019876313 * 0.053707341826912815
    )
    assert runpy.run_path(str(V1 / "reseau.py"))["network"]([0, 0]) == pytest.approx((by_hand,), abs=1e-15)


@pytest.mark.parametrize("path", CELLS)
def test_code_saved_in_a_cell_is_found_again(page, host, path):
    page.goto(host.url)
    (key,) = CELLS[path]
    page.evaluate("key => localStorage[key] = 'print(6 * 7)'", f"lesson /cours/{path} cell {key}")
    page.goto(host.url + path)
    cell = page.locator("lesson-cell", has_text="print(6 * 7)")
    cell.get_by_role("button", name="Exécuter").click()
    expect(cell.get_by_role("log")).to_have_text("42", timeout=PATIENCE_MS)


def test_its_public_names_take_the_same_arguments():
    for name, released in NAMES.items():
        value = resolve_name(name)
        if released is None:
            continue
        today = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
        by_name = {parameter.name: parameter for parameter in today}
        for rank, (argument, kind, *default) in enumerate(released):
            parameter = by_name.pop(argument)
            assert parameter.kind.name == kind, name
            assert kind != "POSITIONAL_OR_KEYWORD" or today[rank] is parameter, name
            assert default in ([], [repr(parameter.default)]), name
        assert all(added.default is not added.empty for added in by_name.values()), name


def test_its_make_targets_exist():
    targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"))
    released = "serve site test lint chromium test-python314 test-browsers lint-workflow bench"
    assert set(released.split()) <= set(targets)
