"""Every element shows what the store holds now, with the browser's back-forward cache on."""

import json
import shutil
from copy import deepcopy
from random import Random

import pytest
from playwright.sync_api import expect

from harness.chromium import launch
from harness.profiles import Profiles
from harness.reader import Cell, Figure
from harness.server import Host
from harness.sites import build, write_files

PAGE = """# {name}

[Ailleurs]({other}.md) [Régler](#relu?z=-2)

/// question | 23
Combien ?

//// solution
Voilà.
////
///

/// figure | relu
    z: 1
///

/// python
```python
x = 0
```
///
"""
CONFIG = """site_name: {name}
site_url: !ENV [SITE_URL, ""]
theme: {{name: material, features: [navigation.instant]}}
plugins: [lesson]
"""
CLEAN = {"answer": "", "z": "1", "code": "x = 0"}
SEEN = """() => ({
  page: document.querySelector("h1").textContent,
  answer: document.querySelector("[name=answer]").value,
  verdict: document.querySelector("lesson-question").dataset.verdict ?? "",
  summary: document.querySelector("lesson-progress td div").textContent,
  z: document.querySelector("[name=z]").value,
  code: document.querySelector("textarea")?.value ?? document.querySelector(".cm-content").textContent,
})"""


def small_course(folder, name="Cours"):
    pages = {f"docs/{a}.md": PAGE.format(name=a, other=b) for a, b in ("ab", "ba")}
    return write_files(
        folder, {"mkdocs.yml": CONFIG.format(name=name), "docs/index.md": "# Accueil", **pages}
    )


@pytest.fixture(scope="module")
def profiles(playwright):
    with launch(playwright, keeps_pages=True) as keeping:
        yield Profiles(keeping)


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A course; inside it, another, and the first again with instant navigation. None gets Python."""
    folder = tmp_path_factory.mktemp("origin")
    with Host(build(small_course(folder / "first"))) as host:
        build(folder / "first", folder / "instant", SITE_URL=host.url + "instant/").rename(
            host.root / "instant"
        )
        shutil.move(build(small_course(folder / "second", "<b>Optique")), host.root / "autre")
        host.faults["*/worker.js"] = lambda reply: setattr(reply, "body", b"")
        yield host


@pytest.fixture(params=["", "instant/"], ids=["plain", "instant"])
def url(origin, request):
    return origin.url + request.param


def sees(tab, name, **work):
    wanted = CLEAN | work
    verdict = "" if not wanted["answer"] else "right" if wanted["answer"] == "23" else "wrong"
    wanted = {"page": name, "verdict": verdict, "summary": wanted["answer"]} | wanted
    is_so = f"(wanted) => Object.entries(({SEEN})()).every(([key, text]) => text === wanted[key])"
    try:
        tab.wait_for_function(
            f"(wanted) => {{ try {{ return ({is_so})(wanted) }} catch {{}} }}", arg=wanted, timeout=8000
        )
    except Exception:
        assert tab.evaluate(SEEN) == wanted


def press(tab, label):
    tab.get_by_role("button", name=label, exact=True).click()


def answer(tab, text):
    tab.get_by_label("Votre réponse").fill(text)
    press(tab, "Vérifier")


def leave(tab):
    with tab.expect_navigation():  # To look at a page while it is being put away would have it dropped.
        tab.get_by_role("link", name="Ailleurs").click()


def travel(tab, steps):
    """Playwright's own go_back waits for a load, which a kept page does not have."""
    tab.evaluate("steps => void setTimeout(() => history.go(steps))", steps)


def opened(context, address, name="a", **work):
    tab = context.new_page()
    tab.goto(f"{address}{name}/")
    sees(tab, name, **work)
    return tab


def test_back_after_an_erasure_shows_a_clean_page(page, url):
    page.goto(url + "a/")
    page.evaluate("window.isKept = true")
    answer(page, "18")
    Figure(page, "relu").type(z="2")
    Cell(page).write("x = 1")
    page.wait_for_load_state("networkidle")  # A page that is still fetching is not kept.
    leave(page)
    sees(page, "b")
    press(page, "Effacer mon travail")
    travel(page, -1)
    sees(page, "a")
    assert page.evaluate("window.isKept")


def test_back_shows_her_newest_answer(page, url):
    page.goto(url + "a/")
    answer(page, "18")
    leave(page)
    sees(page, "b")
    leave(page)
    sees(page, "a", answer="18")
    answer(page, "23")
    travel(page, -2)
    page.wait_for_timeout(300)
    sees(page, "a", answer="23")


def test_an_erasure_reaches_a_second_tab_and_ctrl_z_brings_nothing_back(page, origin):
    first = opened(page.context, origin.url)
    answer(first, "18")
    Cell(first).write("x = 1")
    first.wait_for_timeout(600)  # The editor would undo both changes as one.
    second = opened(page.context, origin.url, answer="18", code="x = 1")
    press(second, "Effacer mon travail")
    sees(first, "a")
    Cell(first).editor.press("Control+z")
    for tab in (first, second):
        sees(tab, "a")


def test_a_double_click_keeps_the_way_back_and_so_does_going_back(page, origin):
    page.goto(origin.url + "a/")
    answer(page, "18")
    page.get_by_role("button", name="Effacer mon travail").dblclick()
    sees(page, "a")
    answer(page, "19")
    for text in ("18", "19"):
        press(page, "Annuler")
        sees(page, "a", answer=text)


@pytest.mark.parametrize(("erased", "kept"), [("", "autre/"), ("autre/", "")])
def test_two_courses_on_one_origin_keep_apart(page, origin, erased, kept):
    for course in (kept, erased):
        page.goto(f"{origin.url}{course}a/")
        answer(page, "18")
    press(page, "Effacer mon travail")
    opened(page.context, origin.url + erased)
    opened(page.context, origin.url + kept, answer="18")


def test_a_page_has_one_memory_however_its_address_is_spelt(page, origin):
    page.goto(origin.url + "a/")
    key = page.locator("lesson-question").get_attribute("data-key")
    as_in_version_2 = f"lesson /a/index.html question {key}"
    page.evaluate(
        "key => localStorage[key] = JSON.stringify({answer: '18', verdict: 'wrong'})", as_in_version_2
    )
    for spelling in ("a/", "a/index.html"):
        page.goto(origin.url + spelling)
        sees(page, "a", answer="18")


def test_links_in_a_row_and_a_reset_of_the_code_are_undone_in_one_way(page, origin):
    page.goto(origin.url + "a/")
    Figure(page, "relu").type(z="2")
    page.get_by_role("link", name="Régler").click()
    page.evaluate("location.hash = 'relu?z=-1'")
    sees(page, "a", z="-1")
    expect(page.get_by_role("button", name="Annuler")).to_be_in_viewport()
    press(page, "Annuler")
    Cell(page).write("x = 1")
    press(page, "Rétablir le code")
    sees(page, "a", z="2")
    press(page, "Annuler")
    sees(page, "a", z="2", code="x = 1")
    expect(page.get_by_role("button", name="Annuler")).to_have_count(0)


@pytest.mark.parametrize("second_link", ["#relu?z=-2", "#relu?z=2"])
def test_two_embeds_of_one_figure_keep_apart(page, origin, second_link):
    frames = "".join(
        f'<iframe src="/a/figure-relu.html{link}"></iframe>' for link in ("#relu?z=2", second_link)
    )
    write_files(origin.root, {"moodle.html": frames})
    page.goto(origin.url + "moodle.html")
    first, second = (page.frame_locator(f"iframe >> nth={rank}").locator("[data-for=z]") for rank in (0, 1))
    expect(first).to_have_value("2")
    first.fill("1")  # The page's own value, which is no news outside an embed.
    page.reload()
    expect(first).to_have_value("1")
    expect(second).to_have_value(second_link[8:].replace("-", "−"))
    page.frame_locator("iframe >> nth=0").get_by_role("button", name="Réinitialiser").click()
    expect(first).to_have_value("2")
    opened(page.context, origin.url)


def saved_file(tab):
    with tab.expect_download() as download:
        press(tab, "Enregistrer mon travail")
    return download.value.path().read_bytes()


def open_file(tab, content):
    file = {"name": "mon-travail.json", "mimeType": "application/json", "buffer": content}
    tab.get_by_label("Ouvrir un travail enregistré").set_input_files(file)


def test_her_work_goes_to_another_computer_in_a_file(new_page, origin):
    school, home = new_page(), new_page()
    for name, text in (("a", "23"), ("b", "18")):
        school.goto(f"{origin.url}{name}/")
        answer(school, text)
    Cell(school).write("é = '</b>'")
    home.goto(origin.url + "instant/b/")  # The same course, at another address.
    answer(home, "5")
    Figure(home, "relu").type(z="2")
    open_file(home, b"\xef\xbb\xbf" + saved_file(school).replace(b"\n", b"\r\n"))  # As Notepad saves it.
    sees(home, "b", answer="18", z="2", code="é = '</b>'")
    other_page = opened(home.context, origin.url + "instant/", answer="23")
    press(home, "Annuler")
    sees(home, "b", answer="5", z="2")
    sees(other_page, "a")


def test_a_wrong_or_damaged_file_is_named_and_changes_nothing(page, origin):
    files = {}
    for course in ("autre/", ""):
        page.goto(f"{origin.url}{course}a/")
        answer(page, "1818")
        files[course] = saved_file(page)
    answer(page, "19")
    for content, told in [
        (files[""][:-30], "incomplet, ou a été modifié"),
        (b"Page;Exercice\n", "n’a pas été créé par"),
        (files[""].replace(b"1818", b"2323"), "incomplet, ou a été modifié"),
        (files["autre/"], "un autre cours, « <b>Optique »"),
        (json.dumps(json.loads(files[""]) | {"version": 2}).encode(), "plus récente"),
        (json.dumps(json.loads(files[""]) | {"work": None}).encode(), "incomplet, ou a été modifié"),
        (b"", "n’a pas été créé par"),
    ]:
        open_file(page, content)
        expect(page.locator("lesson-work [role=alert]")).to_contain_text(told)
        sees(page, "a", answer="19")


class Reader:
    """Does one thing at a time, and keeps a model of her work and of each tab's history."""

    def __init__(self, context, url, seed):
        self.context, self.url, self.random = context, url, Random(seed)
        self.work, self.tabs = {"a": {}, "b": {}}, {}
        self.open_tab(None)

    def name_in(self, tab):
        history, rank = self.tabs[tab]
        return history[rank]

    def visit(self, tab, name):
        history, rank = self.tabs[tab]
        self.tabs[tab] = [*history[: rank + 1], name], rank + 1

    def open_tab(self, _):
        if len(self.tabs) == 3:
            self.tabs.pop(oldest := next(iter(self.tabs)))
            oldest.close()
        name = self.random.choice("ab")
        self.tabs[opened(self.context, self.url, name, **self.work[name])] = [name], 0

    def answer(self, tab):
        answer(tab, text := str(self.random.randrange(10, 20)))
        self.work[self.name_in(tab)]["answer"] = text

    def move(self, tab):
        Figure(tab, "relu").type(z=(z := str(self.random.randrange(-1, 3))))
        self.work[self.name_in(tab)]["z"] = z

    def write(self, tab):
        Cell(tab).write(code := f"x = {self.random.randrange(3)}")
        self.work[self.name_in(tab)]["code"] = code

    def follow_figure_link(self, tab):
        tab.get_by_role("link", name="Régler").click()
        self.work[self.name_in(tab)]["z"] = "-2"
        self.visit(tab, self.name_in(tab))

    def leave(self, tab):
        leave(tab)
        self.visit(tab, "b" if self.name_in(tab) == "a" else "a")

    def travel(self, tab):
        history, rank = self.tabs[tab]
        if others := [other for other in (rank - 1, rank - 2, rank + 1) if 0 <= other < len(history)]:
            travel(tab, (other := self.random.choice(others)) - rank)
            tab.wait_for_timeout(300)  # The page that she leaves may have the same name.
            self.tabs[tab] = history, other

    def reload(self, tab):
        tab.reload()

    def erase(self, tab):
        press(tab, "Effacer mon travail")
        before, self.work = deepcopy(self.work), {"a": {}, "b": {}}
        if any(CLEAN | work != CLEAN for work in before.values()) and self.random.random() < 0.4:
            self.check()
            tab.locator("lesson-work").get_by_role("button", name="Annuler").click()
            self.work = before

    def check(self):
        for tab in self.tabs:
            sees(tab, self.name_in(tab), **self.work[self.name_in(tab)])


def test_whatever_she_does_each_tab_shows_her_work(page, url):
    she = Reader(page.context, url, seed=int("instant" in url))
    actions = [she.answer, she.move, she.write, she.follow_figure_link, she.reload, she.open_tab, she.erase]
    actions += [she.leave, she.travel] * 2
    for action in [action for _ in range(4) for action in she.random.sample(actions, len(actions))]:
        print(action.__name__)
        tab = she.random.choice(list(she.tabs))
        tab.bring_to_front()
        action(tab)
        she.check()
