import re

from playwright.sync_api import expect

from harness.reader import PATIENCE_MS, Figure, all_live, python_workers
from harness.sites import try_build, write_files


def test_a_question_tells_right_named_and_other_answers_apart(visit):
    page = visit()
    for rank, answer, feedback in [
        (0, "18", "oublié les biais"),
        (0, "7", "Ce n’est pas cela"),
        (0, "vingt", "Entrez un nombre"),
        (0, " 23 ", "C’est juste"),
        (1, "−1", "C’est juste"),
        (3, "0,10", "C’est juste"),
        (3, ".1", "C’est juste"),
        (3, "1/10", "C’est juste"),
        (3, "1/0", "Entrez un nombre"),
    ]:
        question = page.locator("lesson-question").nth(rank)
        question.get_by_label("Votre réponse").fill(answer)
        page.keyboard.press("Enter")
        expect(question.get_by_role("status")).to_contain_text(feedback)


def run(page, code):
    page.locator("lesson-cell textarea").fill(code)
    page.get_by_role("button", name="Exécuter").click()
    return page.get_by_role("log")


def test_a_cell_runs_in_its_own_worker_with_the_whole_library(visit, host):
    page = visit()
    expect(page.get_by_role("log")).to_have_text("sortie : -0.15\ncoude en x1 = -6.0\ncoude en x1 = -4.0")
    assert not [path for path, _ in host.served if "python_stdlib" in path]
    output = run(
        page, "import statistics, lesson_core\nprint('<b>', statistics.mean([1, lesson_core.relu(4)]))"
    )
    expect(output).to_have_text("<b> 2.5", timeout=PATIENCE_MS)
    assert len(python_workers(page)) == 2
    expect(run(page, "x = 1\nx / 0")).to_contain_text("line 2, in <module>\n    x / 0")
    expect(page.locator("lesson-cell [role=status]")).to_have_text("Interrompu par une erreur.")
    expect(run(page, "while True: print('a')")).to_contain_text("Sortie trop longue")


def test_the_warm_up_never_runs_the_readers_code_again(visit):
    page = visit()
    count = "import sys\nsys.runs = getattr(sys, 'runs', 0) + 1\nsys.runs"
    for runs in "123":
        expect(run(page, count)).to_have_text(runs, timeout=PATIENCE_MS)
        page.wait_for_timeout(300)


def test_stop_ends_an_endless_loop_and_edits_survive_a_reload(visit):
    page = visit()
    run(page, "while True: pass")
    status = page.locator("lesson-cell [role=status]")
    expect(status).to_have_text("Exécution…", timeout=PATIENCE_MS)
    Figure(page, "slice").type(x1="-5")
    Figure(page, "slice").shows(output="0,05")
    page.get_by_role("button", name="Arrêter").click()
    expect(status).to_have_text("Programme arrêté.")
    expect(run(page, "6 * 7")).to_have_text("42", timeout=PATIENCE_MS)
    page.reload()
    all_live(page)
    expect(page.locator("lesson-cell textarea")).to_have_value("6 * 7")
    expect(status).to_contain_text("Code modifié")


def test_a_cell_that_needs_an_event_loop_fails_in_the_build_as_it_does_for_the_reader(visit, tmp_path):
    code = "import asyncio\nasyncio.run(asyncio.sleep(0))"
    files = {
        "mkdocs.yml": "site_name: A\nplugins: [lesson]",
        "docs/a.md": f"/// python\n```\n{code}\n```\n///",
    }
    failure = re.search(
        r"a.md:4: the cell fails with (RuntimeError: .{30})", try_build(write_files(tmp_path, files)).stderr
    )
    expect(run(visit(), code)).to_contain_text(failure[1], timeout=PATIENCE_MS)
