"""The two promises, against each release: programs keep working, and what users stored opens whole."""

import inspect
import json
import re
import shutil
from pathlib import Path
from pkgutil import resolve_name

import pytest
from playwright.sync_api import expect

from harness.reader import Figure
from harness.sites import OPTIMISING, ROOT, build

HERE = Path(__file__).parent
RELEASES = ("v1", "v2")
NOT_IN_THE_COURSE = ("formes/", "parabole/")
each_release = pytest.mark.parametrize("release", RELEASES)


def recorded(release, name):
    return json.loads((HERE / release / f"{name}.json").read_bytes())


def ids_in(site, page):
    return re.findall(r' id="([^"]+)"', (site / page / "index.html").read_text(encoding="utf-8"))


@each_release
def test_its_markdown_builds_with_the_same_anchors(tmp_path, release):
    site = build(shutil.copytree(HERE / release / "course", tmp_path / "course"), **OPTIMISING)
    for page, anchors in recorded(release, "anchors").items():
        assert [found for found in ids_in(site, page) if found in anchors] == anchors


@each_release
def test_todays_course_keeps_its_addresses(site, release):
    for page, anchors in recorded(release, "anchors").items():
        assert page in NOT_IN_THE_COURSE or set(anchors) <= set(ids_in(site, page)), page


@pytest.mark.parametrize(
    "path", sorted({link.split("#")[0] for r in RELEASES for link in recorded(r, "links")})
)
def test_its_links_give_the_same_readouts(visit, path):
    page = visit(path)
    for link, shown in (item for release in RELEASES for item in recorded(release, "links").items()):
        if not link.startswith(f"{path}#"):
            continue
        fragment = link.partition("#")[2]
        page.evaluate("fragment => location.hash = fragment", fragment)
        figure = Figure(page, fragment.partition("?")[0])
        figure.shows(**shown["readouts"])
        if "column" in shown:
            expect(figure.root.locator("tbody td:nth-child(2)")).to_have_text(shown["column"])
        expect(figure.alert).to_be_empty()


@each_release
def test_its_public_names_take_the_same_arguments(release):
    for name, released in recorded(release, "names").items():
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


@pytest.mark.parametrize(
    "released",
    [
        "serve site test lint chromium test-python314 test-browsers lint-workflow bench",
        "check test-scripts fuzz",
    ],
    ids=RELEASES,
)
def test_its_make_targets_exist(released):
    targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"))
    assert set(released.split()) <= set(targets)
