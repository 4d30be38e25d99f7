"""The author's Python runs in the reader's interpreter, in a sandbox, and from one starting state."""

import socket
from contextlib import closing
from uuid import uuid4

import pytest

from harness.sites import write_files
from site_plugins.problems import SetupError
from site_plugins.runner import interpreters
from site_plugins.runner.course import Course, CourseError
from site_plugins.runner.reuse import Reuse
from site_plugins.runner.session import Scope, Sessions
from site_plugins.toolchain.deno import deno_process
from site_plugins.toolchain.interpreter import ENVIRONMENT
from site_plugins.toolchain.packages import read_packages

PACKAGE = """\
import os
from lesson_core.kit import Readout, Slider, View, figure

DATA = [1, 2, 3]

def double(x):
    return 2 * x

def endless():
    while True:
        double(1)

@figure("total", "Total", {"n": Slider("n", 0, 2)})
def total(n):
    if n == 1:
        endless()
    if n == 2:
        os.abort()
    return View("Total", Readout("total", "Total", sum(DATA)))
"""


def course_in(folder, files):
    """With a name of its own in a comment, so that no answer comes from the cache."""
    write_files(folder, {name: f"{text}\n# {uuid4()}" for name, text in files.items()})
    return closing(Course(read_packages(["physique"], folder), "fr", Sessions()))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with course_in(tmp_path_factory.mktemp("course"), {"physique/__init__.py": PACKAGE}) as loaded:
        yield loaded


@pytest.fixture
def impatient(monkeypatch):
    """Not for the imports, which a busy machine can make slow."""

    def hurry(course):
        course.ask("evaluate", expression=f"1 # {uuid4()}")
        monkeypatch.setattr(interpreters, "PATIENCE", 3)
        monkeypatch.setattr(interpreters, "LONG_PATIENCE", 3)

    return hurry


def output(course, code):
    result = course.ask("cell", Scope(), code=code, tests=None, earlier=[])
    printed = "".join(piece["text"] for piece in result["pieces"]).strip()
    return result["troubles"][0]["cause"] if result["troubles"] else printed


def test_it_is_the_readers_python(course):
    assert output(course, "import sys\nprint(sum([0.1] * 10), sys.platform)") == "1.0 emscripten"
    assert course.ask("evaluate", expression="print('bruit') or 0.1 + 0.2") == ["3/10"]


def test_a_cell_changes_nothing_for_checks_figures_or_other_cells(course):
    vandal = """
import builtins, js, math, physique
math.pi, builtins.sum, js.trace = 3, len, 1
physique.DATA.clear()
open("note.txt", "w").write("x")
open(physique.__file__, "w").close()
"""
    assert output(course, vandal) == ""
    assert course.ask("evaluate", expression="round(math.pi, 2), sum(DATA)") == ["157/50", "6"]
    assert ">6</output>" in course.ask("figure", name="total", state={})["view"]["readouts"]
    witness = (
        "import js, math, os, physique\nprint(math.pi > 3, physique.DATA, os.listdir(), hasattr(js, 'trace'))"
    )
    assert output(course, witness) == "True [1, 2, 3] [] False"


def test_a_check_changes_nothing_for_the_next(course):
    """Or an answer taken from the cache could differ from one computed afresh."""
    assert course.ask("evaluate", expression="DATA.pop(), len([0] * 10**7)") == ["3", "10000000"]
    assert course.ask("evaluate", expression="DATA.pop(), len(DATA)") == ["3", "2"]


def test_it_reaches_no_file_variable_program_or_port_of_this_machine(course, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""
import js, os, socket, subprocess
def refused(attempt):
    try:
        attempt()
    except Exception:
        return True
os.system("touch {tmp_path}/run")
refused(lambda: socket.create_connection({server.getsockname()}, 1))
print(
    refused(lambda: open("{tmp_path}/secret.txt")),
    refused(lambda: open("{tmp_path}/written", "w")),
    refused(lambda: subprocess.run(["touch", "{tmp_path}/run"])),
    refused(lambda: js.Deno),
    refused(lambda: os.environ["PYTEST_VERSION"]),
)"""
        assert output(course, code) == "True True True True True"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert [path.name for path in tmp_path.iterdir()] == ["secret.txt"]


def test_deno_refuses_the_same_to_the_scripts_themselves(tmp_path):
    script = """
const state = (name, more) => Deno.permissions.querySync({ name, ...more }).state;
const powers = ["net", "write", "env", "run", "sys", "ffi", "read"];
const granted = powers.filter((name) => state(name) === "granted");
console.log(JSON.stringify([granted, ["..", "."].map((path) => state("read", { path }))]));"""
    with closing(deno_process(write_files(tmp_path, {"a, (b)/ask.js": script}) / "a, (b)/ask.js")) as process:
        assert process.ask(None, 60) == [[], ["prompt", "granted"]]


def said(course, *request, **arguments):
    with pytest.raises(CourseError) as error:
        course.ask(*request, **arguments)
    return str(error.value)


def test_a_loop_in_the_package_costs_one_message_at_the_loop(course, impatient, monkeypatch):
    impatient(course)
    assert said(course, "figure", name="total", state={"n": "1"}) == ""
    monkeypatch.undo()
    assert said(course, "evaluate", expression="endless()") == ""
    assert course.ask("evaluate", expression="double(21)") == ["42"]
    (problem,) = course.finish()
    assert problem.place[:2] in [("physique/__init__.py", 10), ("physique/__init__.py", 11)]
    assert "still running after 3 s" in problem.message
    # The next build does not wait for it again, and forgets it once no page asks.
    assert said(course, "figure", name="total", state={"n": "1"}) == ""
    assert (course.finish(), course.finish()) == ([problem], [])


def test_a_crash_costs_one_message_at_its_figure(course):
    assert said(course, "figure", name="total", state={"n": "2"}) == ""
    assert said(course, "try_state", name="total", state={"n": "2"}) == ""
    (problem,) = course.finish()
    assert str(problem).startswith("physique/__init__.py:13: Python crashed")


def test_a_loop_in_a_cell_is_the_cells_fault_even_if_it_calls_the_package(course, impatient):
    impatient(course)
    code = "from physique import double\nwhile True:\n    double(1)"
    assert "endless loop" in said(course, "cell", Scope(), code=code, tests=None, earlier=[])
    assert (course.ask("evaluate", expression="double(2)"), course.finish()) == (["4"], [])


def test_a_crash_on_import_costs_one_message(tmp_path):
    files = {"physique/__init__.py": "import os\nos._exit(3)", "physique/a.py": "", "physique/b.py": ""}
    with course_in(tmp_path, files) as broken:
        assert (
            said(broken, "evaluate", expression="height(1)")
            == said(broken, "figure", name="x", state={})
            == ""
        )
        assert broken.ask("evaluate", expression="relu(2)") == ["2"]
        (problem,) = broken.finish()
    assert str(problem).startswith("physique/__init__.py:1: on import, Python crashed")


def test_two_figures_of_one_name_are_reported_in_the_real_file(tmp_path):
    again = "\n@figure('total', 'Encore')\ndef again():\n    pass"
    with course_in(tmp_path, {"physique/__init__.py": PACKAGE + again}) as twice:
        (problem,) = twice.finish()
    assert str(problem).startswith(
        "physique/__init__.py:21: a figure 'total' is already defined at physique/__init__.py:13"
    )


def test_a_second_build_starts_no_interpreter_and_an_edit_does(tmp_path, monkeypatch):
    with course_in(tmp_path, {"physique.py": "G = 10"}) as first:
        assert (first.ask("evaluate", expression="G"), first.finish()) == (["10"], [])
        first.save()
    monkeypatch.setattr(Sessions, "take", lambda _: pytest.fail("An interpreter was started"))
    second = Course(read_packages(["physique"], tmp_path), "fr", Sessions())
    assert (second.ask("evaluate", expression="G"), second.finish()) == (["10"], [])
    with course_in(tmp_path, {"physique.py": "G = 9"}) as edited, pytest.raises(pytest.fail.Exception):
        edited.ask("evaluate", expression="G")
    monkeypatch.setitem(ENVIRONMENT, "PYTHONHASHSEED", "1")  # As an upgrade of the plugin might.
    with pytest.raises(pytest.fail.Exception):
        Course(second.packages, "fr", Sessions()).ask("evaluate", expression="G")


def test_a_script_cannot_import_from_another_folders_node_modules(tmp_path):
    script = f"""
import {{ createRequire }} from "node:module";
const path = "{tmp_path}/node_modules/a/secret.json";
const require = createRequire(Deno.cwd() + "/a.js");
const ways = [() => require(path), () => import(path, {{ with: {{ type: "json" }} }})];
const outcomes = await Promise.allSettled(ways.map(async (way) => await way()));
console.log(JSON.stringify(outcomes.map(({{ status }}) => status)));"""
    files = {"ask.js": script, "node_modules/a/secret.json": "1", "node_modules/a/package.json": "{}"}
    with closing(deno_process(write_files(tmp_path, files) / "ask.js")) as process:
        assert process.ask(None, 60) == ["rejected", "rejected"]


def test_a_helper_that_answers_nonsense_is_quoted(tmp_path):
    script = write_files(tmp_path, {"odd.js": "console.log('Cannot load C:')"}) / "odd.js"
    with (
        closing(deno_process(script)) as process,
        pytest.raises(SetupError, match=r"odd\.js .* said: Cannot load C:"),
    ):
        process.ask(None, 60)


def test_a_preview_runs_again_only_what_imports_the_edited_file(tmp_path, monkeypatch):
    figure = """from lesson_core.kit import View, figure
{}
@figure("{}", "A")
def draw():
    return View(str(N))
"""
    files = {
        "physique/__init__.py": f"# {uuid4()}",
        "physique/nombres.py": "N = 1",
        "physique/a.py": figure.format("from .nombres import N", "a"),
        "physique/b.py": figure.format("N = 5", "b"),
    }
    reuse, computed, compute = Reuse(), [], interpreters.Interpreters.compute

    def spy(course, action, *rest):
        computed.append(action)
        return compute(course, action, *rest)

    def answers(edits):
        computed.clear()
        packages = read_packages(["physique"], write_files(tmp_path, edits))
        with closing(Course(packages, "fr", Sessions(), reuse)) as course:
            drawn = [course.ask("figure", name=name, state={})["view"]["summary"] for name in "ab"]
            cell = course.ask(
                "cell", Scope(), code="from physique.nombres import N; N", tests=None, earlier=[]
            )
            return [
                *drawn,
                cell["pieces"][0]["text"].strip(),
                *course.ask("evaluate", expression="nombres.N"),
            ]

    monkeypatch.setattr(interpreters.Interpreters, "compute", spy)
    assert answers(files) == ["1", "5", "1", "1"]
    assert answers({"physique/nombres.py": "N = 2"}) == ["2", "5", "2", "2"]
    assert [action for action in computed if action not in ("home", "imports")] == [
        "figure",
        "cell",
        "evaluate",
    ]
