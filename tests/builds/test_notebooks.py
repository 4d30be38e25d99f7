"""A listed notebook is a page."""

import re
from base64 import b64decode
from html import unescape

import pytest
from markdown import Markdown
from markdown_it import MarkdownIt

from harness.courses import code_cell, config, notebook, shown, text_cell
from harness.sites import try_build, write_files
from site_plugins.notebooks.commonmark import Rewriter
from site_plugins.notebooks.outputs import saved_outputs
from site_plugins.notebooks.reading import NotebookError, parsed

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
SAVED = {"output_type": "stream", "name": "stdout", "text": "enregistré\n"}
RAISED = {"output_type": "error", "ename": "ZeroDivisionError", "evalue": "", "traceback": []}
LIVE = notebook(
    text_cell("# Le carré\nOn a $3^2 = 9$<!--= 3**2 -->.\n* un\n* deux"),
    text_cell("![Un point](attachment:un%20point.png)", attachments={"un point.png": {"image/png": PNG}}),
    code_cell("%matplotlib inline\nx = int(open('x.txt').read())", SAVED),
    code_cell("x * 7"),
    code_cell("x * 100;"),
    code_cell("1 / 0", RAISED),
    code_cell("print('après', x)", tags=("hide-input",)),
    text_cell("[Suite](torch.ipynb)"),
)
NOTEBOOKS = {
    "vivant": LIVE,
    "windows": b"\xef\xbb\xbf" + LIVE.replace("\n", "\r\n").encode(),
    "torch": notebook(code_cell("a = 1"), code_cell("b = 2\nimport torch", SAVED, shown({"image/png": PNG}))),
    "pip": notebook(code_cell("!pip install x", SAVED)),
    "reseau": notebook(code_cell("open('/home/elle/a.csv')", SAVED)),
    "julia": notebook(code_cell("println(1)", SAVED), language="julia"),
    "faux": notebook(code_cell("a = 1"), text_cell("Titre\n\n10<!--= 3**2 -->")),
    "liens": notebook(
        text_cell('<a href="https://a.example/x">\n<img alt="Colab"\nsrc="https://a.example/b.svg"/></a>'),
        text_cell("[![Badge](https://a.example/c.svg)](https://a.example/y) et [plus bas](#Où-aller-?)"),
        text_cell("## Où aller ?\n\n![](https://b.example/d_(1).png) `![](https://c.example/)`"),
        text_cell('<iframe src="//d.example/e"></iframe>\n<script src="https://e.example/f.js"></script>'),
        code_cell("%%time\nif 1:\n    %time print(6 * 7)"),
    ),
    "coupe": LIVE[:200],
    "vide": notebook(),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {f"docs/tp/{name}.ipynb": content for name, content in NOTEBOOKS.items()}
    files |= {"docs/tp/x.txt": "6", "docs/autre.ipynb": LIVE, "docs/index.md": "[TP](tp/vivant.ipynb)"}
    settings = config(r"notebooks: ['tp\*.ipynb', 'td/*.ipynb']")
    folder = write_files(tmp_path_factory.mktemp("notebooks"), files | {"mkdocs.yml": settings})
    return folder / "site", try_build(folder).stderr


def article(built, name):
    html = (built[0] / f"tp/{name}/index.html").read_text(encoding="utf-8")
    return unescape(re.search("(?s)<article.*</article>", html)[0])


def about(built, name):
    return re.findall(rf"(\w+) +-  docs/tp/{name}\.ipynb(.*)", built[1])


def test_its_text_is_a_lessons_and_its_cells_run_in_turn(built):
    html = article(built, "vivant")
    assert about(built, "vivant") == []
    assert ("<mjx-container" in html, html.count("<li>"), html.count("<lesson-cell")) == (True, 2, 5)
    outputs = re.findall(r'(?s)<pre tabindex="0">\n(.*?)</pre>', html)
    assert [text.strip().splitlines()[-1] for text in outputs] == [
        "42",
        "ZeroDivisionError: division by zero",
        "après 6",
    ]
    assert (html.count('"lesson-folded"'), 'href="../torch/"' in html) == (1, True)
    picture = re.search(r'<img alt="Un point" src="([^"]*)"', html)[1]
    assert (built[0] / "tp/vivant" / picture).resolve().read_bytes() == b64decode(PNG)


def test_the_file_stays_downloadable_and_one_that_is_not_listed_is_only_a_file(built):
    assert 'href="../vivant.ipynb" download' in article(built, "vivant")
    assert [(built[0] / path).read_text("utf-8") for path in ("tp/vivant.ipynb", "autre.ipynb")] == [LIVE] * 2
    assert 'href="tp/vivant/"' in (built[0] / "index.html").read_text(encoding="utf-8")


def test_it_asks_nothing_of_other_hosts_and_its_links_to_headings_work(built):
    html = article(built, "liens")
    assert re.findall(r'src="(?:https:)?//[^"]*', html) == []
    assert re.findall(r'<a href="((?:https:)?//[^"]*)"[^>]*>\s*([\w.]+)', html) == [
        ("https://a.example/x", "Colab"),
        ("https://a.example/y", "Badge"),
        ("https://b.example/d_(1).png", "b.example"),
        ("//d.example/e", "d.example"),
    ]
    assert all(part in html for part in ("<code>![](https://c.example/)", 'id="Où-aller-?"', "\n42\n"))
    ((level, note),) = about(built, "liens")
    assert (level, note[:38]) == ("INFO", ":cell 3:3: a picture from another host")


def test_one_saved_on_windows_is_the_same(built):
    assert len({article(built, name).replace(f"../{name}.ipynb", "") for name in ("windows", "vivant")}) == 1


@pytest.mark.parametrize(
    ("name", "place", "cause"),
    [
        ("torch", ":cell 2:2", "cannot import torch"),
        ("pip", ":cell 1:1", "`!pip install x` needs Jupyter"),
        ("reseau", ":cell 1:1", "FileNotFoundError"),
        ("julia", "", "its language is julia"),
    ],
)
def test_one_that_a_browser_cannot_run_is_fixed_with_one_note(built, name, place, cause):
    ((level, note),) = about(built, name)
    assert level == "INFO"
    assert re.match(f"{place}: this notebook is shown fixed.*{cause}", note)
    html = article(built, name)
    assert ("enregistré" in html, "<lesson-cell" in html, "boot.js" in html) == (True, False, False)
    assert html.count("ne peut pas s’exécuter") == 1


def test_messages_name_the_cell_the_file_or_the_setting(built):
    (_, wrong), (_, cut) = about(built, "faux") + about(built, "coupe") + about(built, "vide")
    assert wrong.startswith(":cell 2:3: written 10, computed 9")
    assert cut.startswith(": this file is not a valid notebook")
    assert "mkdocs.yml:6: no notebook matches 'td/*.ipynb'" in built[1]
    assert "Traceback" not in built[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" " * 30_000_001, "has 30 MB, and the limit is 30"),
        (notebook(text_cell("é")).replace(r"\u00e9", "é").encode("cp1252"), "not UTF-8"),
        (b"[]", "not a valid notebook"),
        (b"", "not a valid notebook"),
        (notebook({"cell_type": "code"}).encode(), "not a valid notebook"),
    ],
    ids=["large", "cp1252", "list", "empty", "no source"],
)
def test_what_is_no_notebook_is_refused(tmp_path, content, cause):
    with pytest.raises(NotebookError, match=cause):
        parsed(write_files(tmp_path, {"a.ipynb": content}) / "a.ipynb")


def test_saved_html_keeps_its_table_and_nothing_that_runs():
    html = """<style>td {color: red}</style><script>alert(1)</script></div></article>
<table onclick="alert(1)"><tr><th colspan=2>a &lt;b&gt;</th>
<td rowspan='1" onload="x'><a href="javascript:x">1</a>
<img src=x onerror=alert(1)><svg onload=alert(1)><text>2</text></svg><iframe src=//x></iframe>"""
    (piece,) = saved_outputs([shown({"text/html": html, "text/plain": "texte"})], "")
    assert "".join(piece["table"].split("\n")) == (
        '<table><tr><th colspan="2">a &lt;b&gt;</th><td>1</td></tr></table>'
    )


def test_a_saved_svg_is_a_picture_a_widget_is_its_text_and_a_progress_bar_is_its_last_state():
    outputs = [
        shown({"image/svg+xml": "<svg onload='x'/>"}),
        shown(
            {"text/html": "<script>draw()</script>", "application/javascript": "x", "text/plain": "Curseur"}
        ),
        SAVED | {"text": "10%\r"},
        SAVED | {"text": "\x1b[32m100%\x1b[0m\n"},
    ]
    assert saved_outputs(outputs, "Image") == [
        {"picture": "data:image/svg+xml;base64,PHN2ZyBvbmxvYWQ9J3gnLz4=", "alt": "Image"},
        {"text": "Curseur"},
        {"text": "100%\n"},
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "Liste :\n- a\n  - b\n  - c\n- d",
        "1) a\n   1) b\n2) c",
        "3. a\n\n   suite\n4. b",
        "#pas un titre\n ## Un titre\ntexte",
        "Code :\n```\nx = 1",
        "texte\n| a | b |\n|---|---|\n| 1 | 2 |",
        '<div class="alert">\n\n**gras**\n\n</div>',
        "> a\n> b\n\ntexte",
    ],
)
def test_a_cell_is_read_as_commonmark_reads_it(cell):
    def outline(html):
        return "".join(re.sub(r"</?p>| (?:class|style)=\"[^\"]*\"", "", html).split())

    ours = Markdown(extensions=["tables", "fenced_code", "md_in_html", "sane_lists"])
    rewritten = "\n".join(line for _, line in Rewriter(cell).rows())
    assert outline(ours.convert(rewritten)) == outline(MarkdownIt("commonmark").enable("table").render(cell))
