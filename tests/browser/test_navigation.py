import re

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, Figure, all_live, lay_out_all, python_workers
from harness.server import Host
from harness.sites import build, write_files

PLAIN = "licences/"
"""A page to search from, with no figure to wait for."""


def formula_widths(page):
    lay_out_all(page)
    return page.locator("mjx-math:not(details *)").evaluate_all(
        "all => all.map(e => Math.round(e.offsetWidth))"
    )


def test_instant_navigation(page, instant_host):
    page.goto(instant_host.url, wait_until="networkidle")
    page.evaluate("window.sameDocument = true")
    page.locator("article").get_by_role("link", name="Ce que calcule un réseau").click()
    all_live(page)
    widths = formula_widths(page)
    page.locator("article").get_by_role("link", name="Rétropropagation et descente").click()
    Figure(page, "descent").becomes("live")
    for move in (page.go_back, page.go_forward, page.go_back):
        move()
        page.wait_for_timeout(300)
    figure = Figure(page, "slice").becomes("live")
    page.get_by_role("link", name=re.compile("au point .−5")).click()
    figure.shows(output="0,05")
    figure.button("Copier le lien").click()
    figure.type(x1="2")
    figure.shows(output="−0,2")
    assert formula_widths(page) == widths
    assert (page.evaluate("window.sameDocument"), len(python_workers(page)), page.errors) == (True, 1, [])
    assert [path for path, _ in instant_host.served if "python_stdlib" in path] == []  # Each pack was enough.


@pytest.mark.parametrize("which", ["instant_host", "host"])
def test_the_contents_scroll_without_wiping_the_readers_work(page, request, which):
    host = request.getfixturevalue(which)
    page.goto(host.url + LESSON_1, wait_until="networkidle")
    answer = page.get_by_label("Votre réponse").first
    answer.fill("23")
    page.locator(".md-sidebar--primary").get_by_role("link", name="À vous de calculer").click()
    expect(page.locator("lesson-cell").first).to_be_in_viewport()
    page.go_back()
    expect(answer).to_be_in_viewport()
    page.wait_for_timeout(500)
    assert [path for path, _ in host.served].count("/cours/" + LESSON_1) == 1
    expect(answer).to_have_value("23")
    page.locator("article").get_by_role("link", name="Rétropropagation et descente").click()
    Figure(page, "descent").becomes("live")
    page.go_back()
    Figure(page, "slice").becomes("live")
    page.go_forward()
    Figure(page, "descent").becomes("live")


def test_an_anchor_and_a_reload_land_in_the_right_place(visit):
    page = visit(LESSON_1 + "#figure-depth")
    expect(Figure(page, "depth").plot).to_be_in_viewport()
    page = visit()
    assert "Combien de morceaux" in page.locator("article").inner_text()
    page.evaluate("scrollTo(0, 5000)")
    page.reload()
    all_live(page)
    assert page.evaluate("scrollY") == pytest.approx(5000, abs=30)


def test_arriving_from_search_breaks_no_formula_and_no_figure(visit):
    widths = formula_widths(visit())
    page = visit(LESSON_1 + "?h=relu+x+0+sortie")
    expect(page.locator("article mark").first).to_be_visible()
    assert formula_widths(page) == widths
    Figure(page, "slice").type(x1="-5")
    Figure(page, "slice").shows(output="0,05")
    assert page.locator("svg mark, math mark").count() == 0
    assert 'print("sortie :"' in page.locator("lesson-cell textarea").first.input_value()


@pytest.fixture(scope="module")
def searching(lasting_page):
    """A page for the tests that do not leave it. It indexes the course only once."""
    return lasting_page(PLAIN)


def clear_the_search(page):
    page.locator(".md-search__input").fill("")
    expect(page.locator(".md-search-result__link")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "found"),
    [("reseau", "réseau"), ("réseau", "réseau"), ("activation", "activation"), ("retropropagation", "Rétro")],
)
def test_search(searching, query, found):
    clear_the_search(searching)
    searching.locator(".md-search__input").press_sequentially(query, delay=30)
    expect(searching.locator(".md-search-result__list")).to_contain_text(found)


def results_for(page, query):
    clear_the_search(page)
    page.locator(".md-search__input").focus()
    page.keyboard.insert_text(query)
    page.keyboard.press("End")
    expect(page.locator(".md-search-result__link").first).to_be_visible()
    return page.locator(".md-search-result__link").evaluate_all("links => links.map(link => link.href)")


def test_an_elided_word_does_not_swamp_the_search(searching):
    assert results_for(searching, "l'activation") == results_for(searching, "activation")
    assert results_for(searching, "fonction d’activation") == results_for(searching, "fonction activation")


def test_a_word_typed_without_its_accent_is_highlighted_with_it(page, without_python):
    page.goto(without_python.url + PLAIN)
    page.goto(next(link for link in results_for(page, "reseau") if "lecons" in link))
    expect(page.locator("article mark", has_text="réseau").first).to_be_visible()


@pytest.mark.parametrize("query", ["fonction de perte", "règle de la chaîne"])
def test_a_search_leads_to_the_lesson_and_lights_no_small_word(page, without_python, query):
    page.goto(without_python.url + PLAIN)
    results = results_for(page, query)
    assert "/lecons/" in results[0]
    page.goto(next(link for link in results if not link.endswith("?h=")))  # A page's title heads its results.
    expect(page.locator("article mark").first).to_be_attached()
    assert {"de", "la"}.isdisjoint(page.locator("article mark").all_inner_texts())


@pytest.mark.parametrize(("query", "entry"), [("bias", "Biais"), ("backpropagation", "Rétropropagation")])
def test_an_english_word_finds_its_entry_of_the_glossary_alone(searching, query, entry):
    results_for(searching, query)
    result = searching.locator(".md-search-result__link[href*=glossaire]").first
    expect(result.locator("p")).to_have_text([re.compile(f"{entry} {query} · ")])


TABS = """# Titre

[Loin](#loin) [Figure](#relu?z=-2)

=== "Un"

    Premier.

=== "Deux"

    === "Trois"

        /// figure | relu
        ///

    === "Quatre"

        ## Loin
"""


def test_a_link_opens_the_tabs_around_its_target(page, tmp_path):
    config = "site_name: A\ntheme: material\nplugins: [lesson]\n"
    config += "markdown_extensions: [pymdownx.tabbed: {alternate_style: true}]"
    plain = TABS.replace("/// figure | relu\n        ///", "Rien.").replace("[Figure](#relu?z=-2)", "")
    files = {"mkdocs.yml": config, "docs/index.md": TABS, "docs/seule.md": plain}
    with Host(build(write_files(tmp_path, files))) as host:
        page.goto(host.url + "seule/#loin")
        expect(page.locator("#loin")).to_be_in_viewport()
        page.goto(host.url)
        for link, target in [("Loin", "#loin"), ("Figure", "#figure-relu"), ("Loin", "#loin")]:
            page.locator("article").get_by_role("link", name=link).click()
            expect(page.locator(target)).to_be_in_viewport()


def test_what_is_off_screen_waits_while_python_starts_and_nothing_moves_under_a_press(page, without_python):
    page.goto(without_python.url + LESSON_1, wait_until="commit")
    expect(page.locator("html")).to_have_class(re.compile("lesson-starting"))
    expect(page.locator("html")).not_to_have_class(re.compile("lesson-starting"))
    # The start is played again now that its timer has run out, so that the press does not race it.
    page.evaluate("""() => {
      const { classList } = document.documentElement;
      classList.add("lesson-starting");
      addEventListener("pointerup", () => window.stoodStill = classList.contains("lesson-starting"));
    }""")
    page.locator("article h1").evaluate("title => title.tabIndex = 0")  # It takes the focus with no scroll.
    page.locator("article h1").click(delay=300)
    assert page.evaluate("stoodStill")
    expect(page.locator("html")).not_to_have_class(re.compile("lesson-starting"))
