"""The first move is answered before Python comes, by the views that Python would give."""

import gzip
import json
import re
from threading import Event
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, LESSON_2, PATIENCE_MS, WORKSHOP, Figure
from lesson_core.kit.host import find, handle

FIGURE = re.compile(r'data-source="([^"]+)" data-language="fr"(?: data-frames="([^"]+)")?')


def frames_in(site, path):
    html = (site / path / "index.html").read_text(encoding="utf-8")
    return {source: url and (site / path / url).read_bytes() for source, url in FIGURE.findall(html)}


@pytest.mark.parametrize("path", [LESSON_1, LESSON_2, WORKSHOP])
def test_every_control_has_frames_and_they_are_pythons_views(site, path):
    files = frames_in(site, path)
    assert sum(len(gzip.compress(content)) for content in files.values()) <= 250_000
    for source, content in files.items():
        reels = json.loads(content)
        assert list(reels) == (["epoch"] if path == WORKSHOP else list(find(source).controls))
        for name, reel in reels.items():
            views = list(reel["views"].items())
            for value, (drawing, readouts, summary, halted) in views[:: 1 + len(views) // 12]:
                drawing, readouts = (
                    "".join(reel["pieces"][rank] for rank in part) for part in (drawing, readouts)
                )
                expected = json.loads(handle(json.dumps({"source": source, "state": {name: value}})))
                assert [drawing, readouts, summary, halted] == list(expected.values())[:4], (
                    source,
                    name,
                    value,
                )


def test_each_position_has_a_frame_and_the_workshop_has_its_first_twenty_epochs(site):
    reels = json.loads(frames_in(site, LESSON_1)["lesson_core.figures.slice:slice_figure"])
    assert [len(reel["views"]) for reel in reels.values()] == [161, 61, 2]
    (run,) = frames_in(site, WORKSHOP).values()
    assert list(json.loads(run)["epoch"]["views"]) == [str(epoch) for epoch in range(21)]


def test_the_workshop_plays_its_first_epochs_at_a_pace_to_follow_and_python_goes_on(page, host):
    release = Event()
    host.faults["*.wasm"] = lambda reply: setattr(reply, "before_chunk", lambda at: release.wait(25))
    page.goto(host.url + WORKSHOP)
    figure = Figure(page, "workshop").becomes("loading")
    figure.root.evaluate(
        "f => (shown = [], f.addEventListener('draw', () => shown.push(Number(f.drawn.epoch))))"
    )
    figure.button("Lecture").click()
    expect(figure.status).to_contain_text("Valeurs en attente")
    assert page.evaluate("shown") == list(range(1, 21))
    release.set()
    page.wait_for_function("shown.at(-1) > 40", timeout=PATIENCE_MS)
    figure.button("Pause").click()
    assert page.evaluate("shown")[:22] == list(range(1, 23))


def test_frames_answer_at_once_and_python_takes_over_without_a_jump(page, host):
    release = Event()
    host.faults["*.wasm"] = lambda reply: setattr(reply, "before_chunk", lambda at: release.wait(25))
    page.goto(host.url + LESSON_1)
    figure = Figure(page, "slice").becomes("loading")
    figure.type(x1="-5")
    figure.shows(output="0,05")
    expect(figure.root).not_to_have_attribute("data-stale", "")
    figure.type(x2="1")
    expect(figure.status).to_contain_text("Valeurs en attente")
    figure.type(x1="1")
    figure.shows(output="−0,1")
    picture = figure.root.locator(".lesson-drawing").inner_html()
    release.set()
    figure.becomes("live")
    assert figure.root.locator(".lesson-drawing").inner_html() == picture


def test_a_page_gets_its_frames_before_the_wasm_and_only_its_own_figures_code(visit, host, site):
    visit(LESSON_2)
    paths = [path for path, _ in host.served]
    (wasm,) = (rank for rank, path in enumerate(paths) if path.endswith(".wasm"))
    assert len({path for path in paths[:wasm] if "/frames/" in path}) == len(frames_in(site, LESSON_2))
    names = set()
    for path in (path for path in paths if path.endswith(".zip") and "/stdlib." not in path):
        with ZipFile(site / path[path.index("assets/") :]) as archive:
            names |= set(archive.namelist())
    assert {"lesson_core/figures/backward.pyc", "lesson_core/backpropagation.pyc"} <= names
    assert [
        name for name in names if re.search("workshop|sharing|figures/slice|cells/|deep|autodiff", name)
    ] == []


def test_a_patched_picture_is_the_one_that_python_sent(visit):
    """Most moves only set attributes and texts."""
    check = """async (figure) => {
      const [slider] = figure.querySelectorAll("[type=range]"), wrong = [];
      for (const share of [0.1, 0.12, 0.5, 0.52, 0.9, 0]) {
        slider.value = Number(slider.min) + share * (slider.max - slider.min);
        await figure.update();
        const view = await figure.python.ask(() => figure.request);
        for (const part of ["drawing", "readouts"]) {
          const live = figure.querySelector(`.lesson-${part}`), fresh = live.cloneNode();
          fresh.innerHTML = view[part];
          if (!live.isEqualNode(fresh)) wrong.push([figure.id, share, part]);
        }
      }
      return wrong;
    }"""
    for path in (LESSON_1, LESSON_2):
        assert [
            wrong for figure in visit(path).locator("lesson-figure").all() for wrong in figure.evaluate(check)
        ] == []


def not_wasm(reply):
    reply.body = reply.body[:8] + b"\xff" * (len(reply.body) - 8)


def newer_syntax(reply):
    reply.body += b"\nclass { @@ }"


OLD_BROWSERS = {
    "wasm": lambda page, host: host.faults.update({"*.wasm": not_wasm}),
    "syntax": lambda page, host: host.faults.update({"*/pyodide.asm.js": newer_syntax}),
    "no module workers": lambda page, host: page.add_init_script(
        "Worker = class extends Worker { constructor(url, { name }) { super(url, { name }) } }"
    ),
}


@pytest.mark.parametrize("lack", OLD_BROWSERS)
def test_a_browser_too_old_for_python_is_named_and_keeps_frames_and_exercises(page, host, lack):
    OLD_BROWSERS[lack](page, host)
    page.goto(host.url + LESSON_1)
    figure = Figure(page, "slice").becomes("error")
    expect(figure.alert).to_contain_text("Ce navigateur est trop ancien")
    expect(figure.button("Réessayer")).to_have_count(0)
    figure.type(x1="-5")
    figure.shows(output="0,05")
    page.get_by_label("Votre réponse").first.fill("23")
    page.keyboard.press("Enter")
    expect(page.locator("lesson-question").first).to_have_attribute("data-verdict", "right")


def test_the_pages_scripts_keep_to_what_safari_15_reads(site):
    newer = r"\(\?<[=!]|static \{|\.at\(|\.findLast|\.toSorted"
    newer += r"|structuredClone|Object\.hasOwn|import\.meta|^import "
    for name in ("boot.js", "main.js"):
        (script,) = site.glob(f"assets/lesson/scripts.*/{name}")
        assert re.findall(newer, script.read_text(encoding="utf-8"), re.MULTILINE) == []
