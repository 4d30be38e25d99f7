"""Each patch in site_plugins/theme rests on a detail of a theme. These fail when an upgrade changes one."""

import re
from pathlib import Path

import material
import mkdocs
import pytest
from material.plugins.search.plugin import Parser

from harness.sites import ROOT
from site_plugins.theme.material import FRENCH_SEARCH, UNSEARCHED, is_material

MATERIAL = Path(material.__file__).with_name("templates")
MKDOCS = Path(mkdocs.__file__).with_name("themes") / "mkdocs"
SCRIPT, WORKER = "assets/javascripts/bundle.*.js", "assets/javascripts/workers/search.*.js"
STYLE, PALETTE = "assets/stylesheets/main.*.css", "assets/stylesheets/palette.*.css"


@pytest.mark.parametrize(
    ("theme", "file", "detail"),
    [
        pytest.param(MATERIAL, "mkdocs_theme.yml", r"(?m)^language: en", id="its default language"),
        pytest.param(MATERIAL, "base.html", "config.theme.font != false", id="no fonts from elsewhere"),
        pytest.param(MATERIAL, WORKER, r"/min/lunr\.\$\{\w+\}\.min\.js", id="search.js is loaded"),
        pytest.param(MATERIAL, FRENCH_SEARCH, r"\.fr=function\(\)", id="search.js wraps lunr.fr"),
        pytest.param(MATERIAL, WORKER, r"this\.use\(lunr\[", id="lunr.fr gets the builder"),
        pytest.param(MATERIAL, SCRIPT, 'history.scrollRestoration="manual"', id="its mark of navigation"),
        pytest.param(MATERIAL, SCRIPT, r'\(window,"popstate"\)', id="Back is heard on the window"),
        pytest.param(MATERIAL, SCRIPT, r'\(document\.body,"click"\)', id="clicks are heard on the body"),
        pytest.param(MATERIAL, SCRIPT, r'"link\[rel=alternate\]"', id="a deck is taken for a translation"),
        pytest.param(MATERIAL, SCRIPT, r"window\.document\$=", id="it tells of each new page"),
        pytest.param(MATERIAL, SCRIPT, "<mark data-md-highlight>", id="its highlighter"),
        pytest.param(MATERIAL, "base.html", '<article class="[^"]*md-typeset', id="the content's class"),
        pytest.param(
            MATERIAL, "base.html", "<body [^>]*data-md-color-scheme", id="the scheme is on the body"
        ),
        pytest.param(MATERIAL, PALETTE, r"\[data-md-color-scheme=slate\]", id="its dark scheme"),
        pytest.param(MATERIAL, STYLE, "--md-default-bg-color:", id="its paper"),
        pytest.param(MATERIAL, STYLE, "--md-code-font-family:", id="its code font"),
        pytest.param(MATERIAL, STYLE, "summary:before.*summary:after", id="its icons on <details>"),
        pytest.param(MKDOCS, "base.html", "if config.theme.highlightjs", id="no script from elsewhere"),
        pytest.param(MKDOCS, "base.html", "<html [^>]*data-bs-theme", id="MkDocs' dark scheme"),
        pytest.param(MKDOCS, "css/bootstrap.min.css", "--bs-body-bg:", id="MkDocs' paper"),
    ],
)
def test_the_theme_still_has(theme, file, detail):
    (path,) = theme.glob(file)
    assert re.search(detail, path.read_text(encoding="utf-8"))


def test_material_is_recognised():
    assert (is_material([MATERIAL]), is_material([MKDOCS])) == (True, False)


def test_materials_index_leaves_out_what_we_mark():
    parser = Parser()
    parser.feed(f"<p>gardé</p><form {UNSEARCHED}><p>exclu</p></form>")
    assert re.findall("gardé|exclu", "".join(parser.data[0].text)) == ["gardé"]


def test_no_other_folder_knows_the_theme():
    files = (
        path for path in ROOT.glob("site_plugins/**/*.*") if path.suffix in (".py", ".js", ".css", ".html")
    )
    knowing = re.compile(r"\.md-|--md-|data-md-|data-search-|lunr|Material")
    found = [path for path in files if knowing.search(path.read_text(encoding="utf-8"))]
    assert {path.parent.name for path in found} == {"theme"}
