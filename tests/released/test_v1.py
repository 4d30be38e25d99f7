"""What only version 1 stored. See also test_every_release.py."""

import json
import runpy
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from harness.reader import PATIENCE_MS
from lesson_core.kit.host import handle

V1 = Path(__file__).with_name("v1")
CELLS, LINKS = (json.loads((V1 / f"{name}.json").read_bytes()) for name in ("cells", "links"))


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
    page.goto(host.url + "licences/")
    (key,) = CELLS[path]
    page.evaluate("key => localStorage[key] = 'print(6 * 7)'", f"lesson /cours/{path} cell {key}")
    page.goto(host.url + path)
    cell = page.locator("lesson-cell", has_text="print(6 * 7)")
    cell.get_by_role("button", name="Exécuter").click()
    expect(cell.get_by_role("log")).to_have_text("42", timeout=PATIENCE_MS)
