"""No text of a figure overflows or overlaps, whatever its state, and each figure fits a laptop's screen."""

import json
import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest

from harness.reader import GALLERY, LESSONS, lay_out_all
from lesson_core.kit import Cells, Checkbox, Choice, Hidden, Pad, Slider, TextLine
from lesson_core.kit.host import answer, find

FAULTS = """(figure, views) => views.flatMap(([state, picture, readouts]) => {
  const drawing = figure.querySelector(".lesson-drawing"), form = figure.querySelector("form");
  drawing.innerHTML = picture;
  figure.querySelector(".lesson-readouts").innerHTML = readouts;
  const faults = [], edge = form.getBoundingClientRect();
  const boxOf = (element) => { // Without its halo.
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!element.getBBox) return new DOMRect(x, y, width, height);
    const own = element.getBBox();
    return new DOMRect(x + (width - own.width) / 2, y + (height - own.height) / 2, own.width, own.height);
  };
  const shown = (selector) => [...form.querySelectorAll(selector)]
    .filter((element) => element.textContent.trim() && element.checkVisibility())
    .map((element) => ({ element, text: element.textContent, box: boxOf(element) }));
  const labels = shown(".lesson-frame text, .lesson-labels > span, .lesson-legend li, .lesson-plot-title");
  const overlap = (a, b, slack = 0.5) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 6; // A line's box is taller than its letters.
  labels.forEach(({ text, box }, rank) => {
    for (const other of labels.slice(0, rank)) {
      const areLetters = /^\\p{L}{2}$/u.test(text + other.text); // Those of one word may touch.
      if (overlap(box, other.box, areLetters ? 2.5 : 0.5)) faults.push(`${text} on ${other.text}`);
    }
    for (const node of drawing.querySelectorAll(".node > rect")) {
      const ring = node.getBoundingClientRect(), isInside = box.left >= ring.left && box.right <= ring.right;
      if (overlap(box, ring) && !(isInside && box.top >= ring.top && box.bottom <= ring.bottom)) {
        faults.push(`${text} on a node`);
      }
    }
  });
  for (const { text, box } of [...labels, ...shown(".lesson-readouts :is(output, span, p, .lesson-grid)")]) {
    if (box.left < edge.left - 0.5 || box.right > edge.right + 0.5) faults.push(`${text} overflows`);
  }
  const header = document.querySelector("header").offsetHeight;
  if (innerWidth > 1000 && edge.height > innerHeight - header) faults.push(`${edge.height} px tall`);
  return faults.map((fault) => `${figure.dataset.key} ${state}: ${fault}`);
})"""
IN_EACH_FIGURE = f"(figures, views) => figures.flatMap((figure, rank) => ({FAULTS})(figure, views[rank]))"


def positions(control):
    if isinstance(control, Slider):
        steps = int((control.maximum - control.minimum) / control.step)
        return [control.write(control.minimum + rank * control.step) for rank in range(steps + 1)]
    if isinstance(control, Cells):
        return [str(rank) * len(control.write(control.default)) for rank in range(len(control.values))]
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, TextLine):
        texts = ["", "x*x+x", "(w+x)(b+y)+(w-y)/(x-b)", "Mammouthmw", "Saint-Amand-Montrond-sur-Marmande"]
        return [text[: control.limit] for text in (*texts, control.default)]
    if isinstance(control, Pad):
        return ["", "0000", "00009999-99000099"]
    if isinstance(control, Hidden):
        return ["", "99"]
    return ["0", "1"] if isinstance(control, Checkbox) else ["", "W" * 6]


def states_of(figure, html):
    random, every = Random(1), {name: positions(control) for name, control in figure.controls.items()}
    yield from ({name: values[end]} for name, values in every.items() for end in (0, -1))
    yield from map(dict, figure.presets.values())
    yield from (
        dict(parse_qsl(unescape(q))) for q in re.findall(f'data-figure="{figure.name}\\?(.*?)"', html)
    )
    for _ in range(10):
        yield {name: random.choice(values) for name, values in every.items()}
        yield {name: values[random.choice((0, -1))] for name, values in every.items()}


def views_of(source, html):
    """Each different view of a figure, with a state that gives it."""
    views = {}
    for state in dict.fromkeys(json.dumps(state) for state in states_of(find(source), html)):
        view = answer({"source": source, "state": json.loads(state)})
        views.setdefault((view["drawing"], view["readouts"]), state)
    return [[state, *view] for view, state in views.items()]


@pytest.mark.parametrize("path", [*LESSONS, GALLERY, ""])
def test_every_state_can_be_read(new_page, host, path):
    host.faults["*/lesson/*.js"] = lambda reply: setattr(reply, "body", b"")  # The views come from here.
    page = new_page()
    page.goto(host.url + path)
    lay_out_all(page)
    html, figures, faults = page.content(), page.locator("lesson-figure"), []
    sources = figures.evaluate_all("all => all.map(figure => figure.dataset.source)")
    views = page.evaluate_handle("JSON.parse", json.dumps([views_of(source, html) for source in sources]))
    for width in (340, 800, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        faults += [f"{width}: {fault}" for fault in figures.evaluate_all(IN_EACH_FIGURE, views)]
    assert sources
    assert not faults, "\n".join(faults)
