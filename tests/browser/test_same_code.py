"""The browser runs the very code that the tests run."""

import json
from itertools import product
from random import Random
from zipfile import ZipFile

from harness.reader import LESSON_1, Figure
from harness.server import Host
from harness.sites import ROOT, build, copy_course
from lesson_core.kit import Checkbox, Choice, Player, Slider
from lesson_core.kit.host import find, handle

ASK = """requests => Promise.all(
  requests.map(request => customElements.get("lesson-figure").pythons.for("").ask(() => request)))"""


def test_the_bundle_holds_the_tested_sources(site):
    (bundle,) = (site / "assets/lesson").glob("lesson_core.*.zip")
    with ZipFile(bundle) as archive:
        shipped = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    tested = {p.relative_to(ROOT).as_posix(): p.read_bytes() for p in ROOT.glob("lesson_core/**/*.py")}
    assert shipped == tested


def any_value(control, random):
    if isinstance(control, Player):
        return str(random.randint(0, 5))
    if isinstance(control, Slider):
        steps = int((control.maximum - control.minimum) / control.step)
        return control.write(control.minimum + control.step * random.randint(0, steps))
    if isinstance(control, Choice):
        return random.choice(list(control.options))
    return random.choice("01") if isinstance(control, Checkbox) else ""


def test_the_browsers_views_and_training_runs_equal_cpythons(visit):
    def source(name):
        return f"lesson_core.figures.{name}:{name}_figure"

    grid = product(("-8", "-6", "0", "1.5", "4.5", "8"), ("-2.5", "-1.5", "-0.5", "0", "2"), "01")
    requests = [{"source": source("slice"), "state": {"x1": a, "x2": b, "relu": r}} for a, b, r in grid]
    random = Random(1)
    names = "regions parameters collapse relu forward depth backward descent fit workshop"
    for name, _ in product(names.split(), range(8)):
        state = {key: any_value(c, random) for key, c in find(source(name)).controls.items()}
        requests.append({"source": source(name), "state": state})
    for name, state in (("overfitting", {"epoch": "200"}), ("start", {"epoch": "60", "start": "different"})):
        requests.append({"source": f"lesson_core.figures.classifying.{name}:{name}_figure", "state": state})
    for place in (
        "differentiating.graph:graph",
        "deep.batches:batches",
        "deep.valley:race",
        "deep.stack:stack",
    ):
        later = f"lesson_core.figures.{place}_figure"
        for _ in range(4):
            state = {key: any_value(c, random) for key, c in find(later).controls.items() if key != "text"}
            requests.append({"source": later, "state": state})
    for optimiser in ("momentum", "adam"):
        state = {"data": "five", "optimiser": optimiser, "rate": "0.01", "sine1": "1", "epoch": "20"}
        requests.append({"source": source("workshop"), "state": state, "file": "reseau.py"})
    for activation in ("relu", "tanh", "sigmoid"):  # The export holds every weight, to the last digit.
        state = {"data": "spiral", "activation": activation, "rate": "0.1", "noise": "0.2", "epoch": "40"}
        requests.append({"source": source("workshop"), "state": state, "file": "reseau.py"})
    for request, reply in zip(requests, visit().evaluate(ASK, requests), strict=True):
        assert "error" not in reply
        assert reply == json.loads(handle(json.dumps(request))), request


def test_a_weight_changed_in_python_reaches_a_returning_reader(page, site, tmp_path):
    examples = copy_course(tmp_path) / "lesson_core/examples.py"
    examples.write_bytes(examples.read_bytes().replace(b'"0.5", "-0.5")]', b'"0.5", "-0.6")]'))
    for lesson in tmp_path.glob("docs/**/*.md"):  # Their checks would, rightly, stop the build.
        lesson.write_text("# Leçon\n\n/// figure | slice\n///", encoding="utf-8")
    redeployed = build(tmp_path)
    with Host(site) as host:
        for host.root, expected in ((site, "−0,2"), (redeployed, "−0,32")):
            page.goto(host.url + LESSON_1)
            Figure(page, "slice").type(x1="2")
            Figure(page, "slice").shows(output=expected)
