"""The reader never faces a dead or lying figure."""

import re
import time
from threading import Event

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, SLICE_ALONE, Cell, Figure, all_live, python_workers
from harness.sites import ROOT

FILES = [
    "*.wasm",
    "*/stdlib.*.zip",
    "*/lesson_core.*.zip",
    "*/figures.*.zip",
    "*/pyodide.asm.js",
    "*/worker.js",
]
COUNT_MESSAGES = """
window.traffic = { sent: 0, flying: 0, most: 0 };
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => typeof data === "string" && traffic.flying--);
  }
  postMessage(message) {
    if (typeof message === "string") traffic.sent++, traffic.most = Math.max(traffic.most, ++traffic.flying);
    super.postMessage(message);
  }
}"""


def not_found(reply):
    reply.status, reply.body = 404, b"Not found"


def cut_short(reply):
    reply.sent = len(reply.body) // 2


def proxy_page(reply):
    reply.body, reply.headers["Content-Type"] = b"<html>Acces interdit</html>", "text/html"


def open_slice(page, host):
    """With no frames, so that every answer is Python's."""
    host.faults["*/frames/*"] = not_found
    page.goto(host.url + SLICE_ALONE)
    return Figure(page, "slice")


def test_a_control_moved_while_loading_is_honoured(page, host):
    release = Event()
    host.faults["*.wasm"] = lambda reply: setattr(
        reply, "before_chunk", lambda at: at > 3e6 and release.wait(30)
    )
    figure = open_slice(page, host).becomes("loading")
    figure.root.scroll_into_view_if_needed()
    expect(figure.status).to_have_text(re.compile(r"Chargement de Python… [1-9]\d.%"))
    figure.type(x1="-5")
    expect(figure.status).to_contain_text("Valeurs en attente")
    expect(figure.root.locator(".lesson-values")).to_have_css("opacity", "0.45")
    release.set()
    figure.shows(output="0,05")
    expect(figure.status).to_be_hidden()
    expect(figure.root.locator(".lesson-values")).to_have_css("opacity", "1")


def test_200_quick_inputs(page, host):
    page.add_init_script(COUNT_MESSAGES)
    figure = open_slice(page, host)
    all_live(page)
    figure.input("x1").hover()
    page.mouse.down()
    figure.input("x1").evaluate("""async input => {
      for (let i = 199; i >= 0; i--) {
        input.value = -5 + i % 100 / 10;
        input.dispatchEvent(new Event("input", { bubbles: true }));
        if (i % 10 === 0) await new Promise(resolve => setTimeout(resolve));
      }
    }""")
    figure.shows(output="0,05", collapsed="0,15")
    traffic = page.evaluate("traffic")
    assert traffic["most"] == 1
    assert traffic["sent"] < 50
    expect(figure.input("x1")).to_be_focused()
    page.mouse.move(1270, 300)  # The button is still down.
    figure.shows(output="−0,5")


@pytest.mark.parametrize("fault", [not_found, cut_short, proxy_page])
@pytest.mark.parametrize("file", FILES)
def test_a_failed_download_can_be_retried(page, host, file, fault):
    host.faults[file] = fault
    figure = open_slice(page, host).becomes("error")
    expect(figure.alert).to_contain_text("Python n’a pas pu être téléchargé")
    expect(figure.plot).to_be_visible()
    figure.type(x1="-5")
    expect(figure.status).to_contain_text("Valeurs non actualisées")
    figure.shows(output="−0,15")
    host.faults.clear()
    figure.button("Réessayer").click()
    figure.shows(output="0,05")
    all_live(page)
    assert len(python_workers(page)) == 1


def hurried(reply):
    """The worker's 30 seconds of patience become 3."""
    assert b"3e4" in reply.body
    reply.body = reply.body.replace(b"3e4", b"3e3")


def test_a_slow_download_is_not_declared_dead(page, host):
    host.faults["*/worker.js"] = hurried
    host.faults["*/stdlib.*"] = lambda reply: setattr(reply, "before_chunk", lambda _: time.sleep(0.2))
    open_slice(page, host).becomes("live")


def test_a_stalled_download_is(page, host):
    host.faults["*/worker.js"] = hurried
    host.faults["*.wasm"] = lambda reply: setattr(reply, "before_chunk", lambda at: at and time.sleep(20))
    expect(open_slice(page, host).becomes("error").button("Réessayer")).to_be_visible()


@pytest.mark.parametrize("kind", ["application/octet-stream", "text/plain"])
def test_wrong_types(visit, host, kind):
    for pattern in ("*.wasm", "*.mjs", "*.zip"):
        host.faults[pattern] = lambda reply: reply.headers.update({"Content-Type": kind})
    figure = Figure(visit(SLICE_ALONE), "slice")
    figure.type(x1="-5")
    figure.shows(output="0,05")


def test_opened_from_the_disk(page, site):
    page.goto((site / LESSON_1 / "index.html").as_uri())
    figure = Figure(page, "slice")
    expect(figure.root).to_contain_text("la page est ouverte depuis un fichier")
    expect(figure.input("x1")).to_be_hidden()
    figure.shows(output="−0,15")
    assert page.locator("mjx-container mjx-math").first.bounding_box()["width"] > 5


def with_policy(host, policy):
    host.faults["*"] = lambda reply: reply.headers.update({"Content-Security-Policy": policy})


def test_webassembly_forbidden(page, host):
    with_policy(host, "script-src 'self' 'unsafe-inline'")
    figure = open_slice(page, host).becomes("error")
    expect(figure.alert).to_contain_text("n’autorise pas WebAssembly")
    figure.shows(output="−0,15")


def test_the_strictest_policy_that_allows_webassembly(page, host):
    with_policy(host, "script-src 'self' 'wasm-unsafe-eval'")
    figure = open_slice(page, host)
    figure.type(x1="-5")
    figure.shows(output="0,05")


def test_the_manuals_policy_keeps_the_whole_site_working(visit, host):
    manual = (ROOT / "docs/manual/publishing.md").read_text(encoding="utf-8")
    with_policy(host, re.search("(?m)^default-src.*", manual)[0])
    page = visit()
    Cell(page).press("Exécuter")
    with page.expect_download():
        Figure(page, "slice").button("Télécharger en SVG").click()
    page.locator(".md-search__input").press_sequentially("coude", delay=30)
    expect(page.locator(".md-search-result__list")).to_contain_text("coude")


def test_with_save_data_the_runtime_waits_for_a_touch(page, host):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', { value: true })")
    figure = open_slice(page, host)
    expect(figure.status).to_have_text("Touchez la figure pour l’activer")
    page.wait_for_load_state("networkidle")
    assert not [path for path, _ in host.served if path.endswith((".wasm", ".zip"))]
    figure.input("relu").click()
    all_live(page)
    figure.shows(gap=re.compile("^0$|10⁻"))


def test_a_host_that_sends_scripts_as_plain_text_is_named_as_the_cause(page, host):
    host.faults["*.js"] = lambda reply: reply.headers.update({"Content-Type": "text/plain"})
    page.goto(host.url + LESSON_1)
    expect(Figure(page, "slice").becomes("error").alert).to_contain_text(
        "envoie les fichiers .js comme du simple"
    )
