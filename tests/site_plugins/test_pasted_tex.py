"""TeX and Markdown as they come from a teacher's other documents."""

import re

import pytest

from site_plugins.problems import Place, Problems
from site_plugins.source.macros import read_macros


def text_of(page):
    return re.sub(r"\s", " ", re.sub("<[^>]*>", "", page.html))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"$$b = 1 \text{ si $x \in \mathbb{R}$}$$", "b=1 si x∈R"),
        (r"$\text{si $\frac{1}{2}$ et \(y\)} z$", "si 1/2 et yz"),
        (r"$\np{1234}$<!--= 1234 -->", "1234"),
        (r"$\np[kg]{12345,6789}$<!--= 12345.6789 -->", "12345,6789kg"),
        (r"$12\euro$<!--= 12 -->", "12€"),
        (r"$30\degres$<!--= 30 -->", "30∘"),
        (r"$\mathbbm{1}[x]$", "1[x]"),
    ],
)
def test_it_is_typeset(convert, text, shown):
    page = convert(text)
    assert (page.problems, ["".join(tex.split()) for tex in page.tex]) == ([], [shown.replace(" ", "")])


def test_numprint_parts_the_thousands(convert):
    assert convert(r"$\np{1234567}$").html == convert(r"$1\,234\,567$").html


@pytest.mark.parametrize("text", [r"$\zut{12}$<!--= 12 -->", r"Soit 3, puis $12 \zut$<!--= 12 -->"])
def test_an_unknown_command_has_one_message_that_names_macros(convert, text):
    (problem,) = convert(text).problems
    assert "define `zut` under the plugin's `macros:`" in problem


def test_a_faulty_formula_excuses_no_later_number(convert):
    assert "written 3, computed 4" in str(convert(r"$\zut$ vaut 3<!--= 4 -->").problems)


def test_a_tag_that_holds_tex_is_cited_as_it_is_shown(convert):
    assert ">(⋆)</a>" in convert("$$x \\tag{$\\star$} \\label{a}$$\n\nVoir \\eqref{a}.").html


def test_a_formula_may_cite_a_theorem(convert):
    page = convert("/// theorem\n    label: a\n\nOui.\n///\n\n" + r"$x \text{ par \ref{a}} \eqref{a}$")
    assert (page.problems, "".join(page.tex[0].split())) == ([], "xpar1(1)")
    assert "has the label 'b'" in convert(r"$x \text{ par \ref{b}}$").problems[0]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"« il est \[sic\] carré »", "[sic]"),
        (r"Il dit \[…\] puis part.", "[…]"),
        ("| 1 | 2 |\n|-|-|\n| 3 | \\[string\\] |", "[string]"),
    ],
)
def test_words_in_escaped_brackets_are_text(convert, text, shown):
    page = convert(text)
    assert (page.problems, page.tex, shown in text_of(page)) == ([], [], True)
    assert "is shown as words in brackets" in page.notes[0]


@pytest.mark.parametrize("text", [r"On a \[xy\] ici.", r"\[abc\]", r"On a \[sin x\] ici."])
def test_other_escaped_brackets_are_a_formula(convert, text):
    assert (convert(text).displayed, convert(text).notes) == (1, [])


@pytest.mark.parametrize(
    ("text", "extension"),
    [
        ('??? lesson-solution "Réponse"\n    Oui.', "pymdownx.details"),
        ('=== "A"\n\n    B', "pymdownx.tabbed"),
    ],
)
def test_markup_whose_extension_is_missing_gets_a_note(convert, text, extension):
    assert f"add `{extension}` to `markdown_extensions`" in convert(text).notes[0]
    assert convert(text, extension).notes == convert(f"```\n{text}\n```").notes == []


@pytest.mark.parametrize(("body", "count"), [("x", 0), ("#1 + #1", 1), ("#2", 2), (r"\#3 #1", 1)])
def test_a_macro_takes_as_many_arguments_as_the_highest_that_it_uses(tmp_path, body, count):
    (config_file := tmp_path / "mkdocs.yml").write_text("macros:\n  f: x\n")
    macros = read_macros({"f": body}, config_file, problems := Problems())
    assert (macros, problems) == ([(Place("mkdocs.yml", 2), rf"\newcommand{{\f}}[{count}]{{{body}}}")], [])
