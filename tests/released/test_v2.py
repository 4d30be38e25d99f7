"""What only version 2 stored. See also test_every_release.py."""

import json
import runpy
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from harness.reader import Cell, Figure
from lesson_core.kit.host import handle

V2 = Path(__file__).with_name("v2")
EMBEDS, LINKS, WORK = (json.loads((V2 / f"{name}.json").read_bytes()) for name in ("embeds", "links", "work"))
RUNS = [link for link in LINKS if "#workshop" in link]


def test_its_embedded_figures_keep_their_addresses(site):
    assert [address for address in EMBEDS if not (site / address).exists()] == []


@pytest.mark.parametrize("link", RUNS, ids=lambda link: link[17:45])
def test_its_workshop_links_replay_the_same_run(link):
    state = dict(parse_qsl(link.partition("?")[2]))
    request = {"source": "lesson_core.figures.workshop:workshop_figure", "state": state, "file": "reseau.py"}
    names = {}
    exec(json.loads(handle(json.dumps(request)))["text"], names)
    assert names["network"](LINKS[link]["input"]) == pytest.approx(LINKS[link]["outputs"], rel=1e-12)


def test_its_exported_network_runs():
    exported, last_run = runpy.run_path(str(V2 / "reseau.py")), LINKS[RUNS[-1]]
    assert exported["network"](last_run["input"]) == pytest.approx(last_run["outputs"], rel=1e-12)
    best = last_run["outputs"].index(max(last_run["outputs"]))
    assert exported["predict"](*last_run["input"]) == ["chat", "chien", "lapin"][best]


@pytest.mark.parametrize("path", WORK["shown"])
def test_its_saved_work_is_shown_again(page, host, path):
    page.goto(host.url + "licences/")
    for area in ("localStorage", "sessionStorage"):
        page.evaluate(f"entries => void Object.assign({area}, entries)", WORK[area])
    page.goto(host.url + path)
    shown = WORK["shown"][path]
    for anchor, answer in shown["answers"].items():
        question = page.locator(f"#{anchor}")
        expect(question).to_have_attribute("data-verdict", answer["verdict"])
        expect(question.locator(".lesson-variant")).to_have_attribute("data-values", answer["values"])
        read = "inputs => inputs.map((input) => input.type === 'text' ? input.value : input.checked)"
        assert question.locator("[name=answer]").evaluate_all(read) == answer["fields"]
    for rank, kept in enumerate(shown["cells"]):
        cell = Cell(page, rank)
        cell.holds(kept["code"])
        assert cell.root.get_attribute("data-verdict") == kept["verdict"]
        cell.press("Reprendre mon code précédent")
        cell.holds(kept["aside"])
    for key, readouts in shown["figures"].items():
        Figure(page, key).shows(**readouts)
