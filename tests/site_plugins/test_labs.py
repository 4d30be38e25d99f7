"""Each step of each lab, against right programs in several styles, and against the classic wrong ones.

The programs are in `labs/`. Each starts with `# right`, or with `# wrong: ` and words of the advice that it
must get first. It stands in place of the solution whose first function it defines again.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.labs import cells_of
from harness.sites import ROOT
from lesson_core.cells.run import run
from lesson_core.data.communes import SIGNS
from lesson_core.kit.cell import GIVEN
from lesson_core.models.sign_by_sign import next_sign

LABS = {
    lesson.stem: cells
    for lesson in sorted((ROOT / "docs/lecons").iterdir())
    if (cells := [cell for cell in cells_of(lesson.stem) if cell.share])
}


def programs(lesson):
    text = (Path(__file__).with_name("labs") / f"{lesson}.txt").read_text(encoding="utf-8")
    return re.findall(r"(?ms)^# (?:right|wrong: (.+?))\n(.*?)(?=^# right|^# wrong|\Z)", text)


def step_of(lesson, program):
    names = re.findall(r"(?m)^def (\w+)", program)
    return next(
        rank
        for rank, cell in enumerate(LABS[lesson])
        if cell.tests and any(f"def {name}(" in cell.code for name in names)
    )


def solutions(cells):
    return "\n".join(cell.solution for cell in cells)


@pytest.mark.parametrize("lesson", LABS)
def test_every_step_is_tried_right_and_wrong(lesson):
    steps = {rank for rank, cell in enumerate(LABS[lesson]) if cell.tests}
    tried = {(step_of(lesson, program), bool(advice)) for advice, program in programs(lesson)}
    assert tried == {(step, is_wrong) for step in steps for is_wrong in (False, True)}


@pytest.mark.parametrize(
    ("lesson", "advice", "program"),
    [
        pytest.param(lesson, advice, program, id=f"{lesson}-{rank}")
        for lesson in LABS
        for rank, (advice, program) in enumerate(programs(lesson))
    ],
)
def test_a_right_program_passes_and_a_wrong_one_gets_its_own_advice(lesson, advice, program):
    step = step_of(lesson, program)
    needed = [cell for cell in LABS[lesson][: step + 1] if "print" not in cell.code or "def " in cell.code]
    result = run(f"{solutions(needed)}\n{program}", LABS[lesson][step].tests, given=GIVEN)
    assert result.error is None
    assert [advice in failure.message for failure in result.failures[:1]] == ([True] if advice else []), [
        failure.message for failure in result.failures
    ]


def outcome(lesson, *replacements):
    code, names = solutions(cell for cell in LABS[lesson] if "show(" not in cell.code), {}
    for old, new in replacements:
        assert old in code
        code = code.replace(old, new)
    exec(code, names)
    return names


def test_lesson_5_finds_the_nine_derivatives_then_learns_xor_and_the_circle(capsys):
    assert outcome("derivation-automatique")["justes"] >= 90
    printed = capsys.readouterr().out
    assert "[-0.575, -1.15, 0.575, 1.15, -0.575, 0.575, -0.805, -1.15, -1.15]" in printed
    answers = re.findall(r"→ (\S+), pour (\d)", printed)
    assert [float(got) for got, _ in answers] == pytest.approx([0, 1, 1, 0], abs=0.01)


def test_in_lesson_6_only_adam_stands_a_steeper_valley():
    names = outcome("entrainer-un-reseau-profond", ("raideur = 25", "raideur = 40"))
    with_momentum, with_adam = names["distances"]
    assert with_adam < 0.01 < 1000 < with_momentum


def test_lesson_7s_network_passes_ninety_percent():
    names = outcome("lire-des-chiffres")
    assert names["reussite"](names["reseau"], *names["validation"]) > 0.92


def test_in_lesson_9_her_attention_drives_the_model(capsys):
    outcome("attention", ("range(5)", "range(1)"))
    outcome("attention", ("range(5)", "range(0)"), (" / np.sqrt(d)", ""))
    right, spoilt = re.findall(r"saint-mar : (.*)%", capsys.readouterr().out)
    assert (
        float(right)
        == pytest.approx(100 * next_sign("saint-mar")[SIGNS.index("t")], abs=0.05)
        != float(spoilt)
    )


@pytest.mark.parametrize("lesson", LABS)
def test_her_part_runs_without_our_package(lesson):
    hers = solutions(cell for cell in LABS[lesson] if "lesson_core" not in cell.code)
    program = f"import sys; sys.modules['lesson_core'] = None\n{hers}"
    assert (
        subprocess.run([sys.executable, "-Xutf8", "-"], input=program.encode(), capture_output=True).stderr
        == b""
    )
