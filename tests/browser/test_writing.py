"""The author, with her page open on a running `mkdocs serve`."""

import re

import pytest
from playwright.sync_api import expect

from harness.sites import serving, write_files

FILLER = "Du texte.\n\n" * 60
CONFIG = """\
site_name: Essai
theme: material
validation: {anchors: warn}
plugins:
  - lesson:
      packages: [cours]
"""
CLEAN = {"mkdocs.yml": CONFIG, "cours/__init__.py": "", "cours/gros.bin": "", "docs/autre.md": "# Autre"}
REBUILD_MS = 90_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("writing"), CLEAN | {"docs/index.md": "# Début"})
    with serving(folder) as url:
        yield folder, url


@pytest.fixture
def page(new_page):
    return new_page(disposable=True)


@pytest.fixture
def save(server, page):
    """Saves her page, or other files, and waits until live reload has brought it."""
    folder, url = server
    page.goto(url)

    def saved(text, **others):
        word = f"Version{len(list(folder.glob('*.saved')))}"
        write_files(folder, {f"{word}.saved": "", "docs/index.md": f"# {word}\n\n{text}\n", **others})
        expect(page.locator("h1")).to_contain_text(word, timeout=REBUILD_MS)
        page.wait_for_load_state()

    return saved


def marks(page):
    return page.locator(".lesson-problem")


def test_each_problem_is_at_its_place_and_the_count_leads_to_it(page, save):
    save(FILLER * 3)
    page.evaluate("scrollTo(0, 2500)")
    save(
        f"{FILLER}Il y en a 12<!--= 15 -->.\n\n{FILLER}Un $ de trop.\n\nUn [lien](absent.md).\n\n"
        f"Une ![image](absente.png).\n\nUne [ancre](autre.md#rien).\n\n{FILLER}"
        "/// question | 1\nCombien ?\n\n//// solution\nDeux : 2<!--= 1 -->\n////\n///"
    )
    count = page.get_by_role("button", name="6 problems")
    expect(count).to_be_in_viewport()
    expected = [
        ("Il y en a 12", "docs/index.md:123: written 12, computed 15"),
        ("Un $ de trop", "stray dollar"),
        ("Un lien", "absent.md"),
        ("Une .", "absente.png"),
        ("Une ancre", "#rien"),
        ("Deux", "written 2, computed 1"),
    ]
    for text, message in expected:
        count.click()
        expect(page.locator(":focus")).to_contain_text(message)
        expect(page.locator(":focus")).to_be_in_viewport()
        assert page.evaluate("document.activeElement.previousElementSibling.textContent").startswith(text)
    save("Tout va bien.")
    expect(page.locator(".lesson-problems, .lesson-problem")).to_have_count(0)


def test_a_problem_in_another_page_is_counted_here_and_leads_there(page, save):
    save("Tout va bien.", **{"docs/autre.md": "# Autre\n\n1<!--= 2 -->"})
    page.get_by_role("button", name="1 problem").click(timeout=REBUILD_MS)
    page.get_by_role("link", name="docs/autre.md:3").click()
    expect(marks(page)).to_contain_text("written 1, computed 2")
    page.go_back()
    save("", **CLEAN)


def test_slips_while_writing(page, save):
    save(
        "/// question | 12\nCalculez : $3 \\times 4$.\n//// solution\n12\n////\n///\n\n"
        "/// figure | depth\nAttention: ReLU.\n///\n\n$(1 + t%) = k$\n\n// figure | slice"
    )
    expect(page.locator("lesson-question")).to_contain_text("Calculez")
    expect(page.locator("figcaption")).to_have_text("Attention\u00a0: ReLU.")
    expect(page.locator("math").last).to_have_text("(1+t%)=k")
    expect(page.get_by_role("button", name="1 note")).to_be_visible()
    expect(marks(page)).to_contain_text("a block opens with three slashes")
    cell = "/// python\n```python\nx = 1\n"
    save(f"6,28<!--~ tau -->\n\n{cell}///\n\nTexte.\n\n{cell}```\n///")
    expect(marks(page)).to_have_text(
        [re.compile(":3: .*write `math.tau`"), re.compile(":6: this code fence is never")]
    )


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("cours/gros.bin", bytes(5_000_001), "the packages pass 5 MB"),
        ("mkdocs.yml", CONFIG + "nav:\n  - Leçon 3 : le neurone: index.md\n", "line 8"),
        ("mkdocs.yml", CONFIG + "inconnu: 1\n", "Unrecognised configuration name: inconnu"),
    ],
    ids=["size", "yaml", "warning"],
)
def test_the_site_goes_on_answering_with_the_cause(page, server, save, file, content, message):
    save("Avant.")
    write_files(server[0], {file: content})
    expect(page.locator(".lesson-problems")).to_contain_text(message, timeout=REBUILD_MS)
    expect(page.get_by_role("button", name="1 problem")).to_be_in_viewport()
    save("Après.", **CLEAN)
    expect(page.locator(".lesson-problems")).to_have_count(0, timeout=REBUILD_MS)


def test_a_doubt_about_arithmetic_is_shown_under_its_sentence(page, save):
    save(f"Soit $x$.\n\n{FILLER}Un : *3 × 4* = 13.\n\n{FILLER}Deux : $2 + 2 = 5$.\n\n- Trois\n- 1 + 1 = 3")
    expect(page.get_by_role("button", name="3 notes")).to_be_visible()
    expect(marks(page)).to_contain_text(["left side is 12", "left side is 4", "left side is 2"])
    beside = "marks => marks.map(mark => (mark.closest('li') ?? mark.previousElementSibling).textContent)"
    assert [text[:2] for text in marks(page).evaluate_all(beside)] == ["Un", "De", "1 "]
