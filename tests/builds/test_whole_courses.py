"""What only a site of several pages, with MkDocs' other plugins, can show."""

import os
import re

import pytest
from playwright.sync_api import expect

from harness.reader import PATIENCE_MS, Figure
from harness.server import Host
from harness.sites import build, try_build, write_files

CONFIG = r"""
site_name: Essai
theme: material
validation: {anchors: warn}
markdown_extensions:
  - pymdownx.snippets: {base_path: !relative $config_dir}
plugins:
  - search
  - blog
  - lesson:
      macros:
        R: '\mathbb{R}'
        \norme: ['\lVert #1 \rVert', 1]
nav:
  - index.md
  - 'L’angle $\theta$': cours/un.md
  - cours/deux.md
  - blog/index.md
"""
FILES = {
    "mkdocs.yml": CONFIG,
    "docs/index.md": "# Le nombre $\\pi$\n\n$\\norme{x} \\in \\R$ ; 0,5 et 0,25<!--= 1 / 4 -->.\n\n"
    "Le [](cours/un.md#gros), \\ref{gros}, \\eqref{un}.\n\n"
    "[a](cours/un.md#slice?relu=non&x1=1,5) [b](cours/un/#slice?relu=oui) [c](a.txt#b?c)",
    "docs/a.txt": "",
    "docs/cours/un.md": "---\nchapter: 2\n---\n# Un\n\n/// theorem\nlabel: gros\n$$x \\label{un}$$\n///\n\n"
    "/// figure | slice\n///",
    "docs/cours/deux.md": "---\ntitle: Vers $\\R^2$\n---\nTexte",
    "docs/blog/index.md": "# Blog",
    "docs/blog/posts/a.md": "---\ndate: 2026-01-01\n---\n# A\n\n/// figure | depth\n///\n\n"
    "\\ref{gros}\n\n<!-- more -->\n\nSuite",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("whole"), FILES)
    result = try_build(folder, "--verbose")
    assert result.returncode == 0, re.findall("WARNING.*|ERROR.*|(?s:Traceback.*)", result.stderr)
    return folder / "site", result.stderr


def read(course, page):
    return (course[0] / page / "index.html").read_text(encoding="utf-8")


def test_references_and_links_reach_other_pages(course):
    links = re.findall(
        r'<a [^>]*?href="(?:\./)?([^"]*#[^"]*)">(.*?)</a>',
        re.search("(?s)<p>Le .*</article>", read(course, ""))[0],
    )
    assert links == [
        ("cours/un/#gros", "théorème\u00a02.1"),
        ("cours/un/#gros", "2.1"),
        ("cours/un/#mjx-eqn%3Aun", "(2.1)"),
        ("cours/un/#slice?relu=0&amp;x1=1.5", "a"),
        ("cours/un/#slice?relu=1", "b"),
        ("a.txt#b?c", "c"),
    ]
    assert "\x02" not in (course[0] / "search/search_index.json").read_text(encoding="utf-8").replace(
        "\\u0002", "\x02"
    )


def test_macros_serve_every_page_and_titles_show_no_tex(course):
    home = read(course, "")
    assert '<mi mathvariant="double-struck">R</mi>' in home
    assert re.findall(r"Le nombre \S|L’angle \S|Vers \S+", re.search("(?s)<nav.*</nav>", home)[0])[:3] == [
        "Le nombre π",
        "Le nombre π",
        "L’angle θ",
    ]
    assert "<title>Vers R² - Essai</title>" in read(course, "cours/deux")
    assert "$" not in re.sub(r"(?s)<script.*?</script>", "", home)


def test_a_verbose_build_lists_the_decimals_with_no_check(course):
    assert re.findall("docs/.*no check: .*", course[1]) == [
        "docs/index.md: decimal numbers with no check: 0,5"
    ]


def test_a_figure_in_a_blogs_excerpt_is_live(course, page):
    with Host(course[0]) as host:
        page.goto(host.url + "blog/")
        Figure(page, "depth").type(k="6")
        expect(Figure(page, "depth").root).to_contain_text("64", timeout=PATIENCE_MS)
        page.get_by_role("link", name="2.1").click()
        expect(page.locator("#gros")).to_be_in_viewport()


def test_what_leads_nowhere_is_reported(tmp_path):
    files = {
        "mkdocs.yml": "site_name: A\nplugins:\n  - lesson:\n      macros:\n"
        '        a: "\\\\frac{1"\n        t: "\\theta"',
        "docs/a.md": "$x$ \\ref{l}\n\n[a](b.md#slice?relu=peut-être)\n\n[b](../b/#slise?x1=1)",
        "docs/b.md": "/// figure | slice\n///\n\n/// lemma\nlabel: l\n///",
        "docs/c.md": "/// lemma\nlabel: l\n///",
    }
    found = re.findall(r"WARNING -  (.*?: \S+ \S+ \S+)", try_build(write_files(tmp_path, files)).stderr)
    assert found == [
        "docs/a.md:1: docs/b.md and docs/c.md",
        "docs/a.md:3: relu: 'peut-être' is",
        "docs/a.md:5: the link is",
        "mkdocs.yml:5: bad TeX in",
        "mkdocs.yml:6: the macro t",
    ]


def test_a_dirty_build_checks_the_pages_that_did_not_change(parabola):
    build(parabola)
    module = parabola / "my_course/__init__.py"
    module.write_bytes(module.read_bytes().replace(b"x**2", b"x**3"))
    os.utime(parabola / "docs/index.md", (0, 0))
    assert "docs/index.md:3: written 2, computed 4" in try_build(parabola, "--dirty").stderr
