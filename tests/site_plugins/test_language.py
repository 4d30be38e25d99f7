import json
import re

import pytest

from harness.sites import ROOT
from site_plugins.builder import Builder, Settings

TABLES = {path.stem: json.loads(path.read_bytes()) for path in ROOT.glob("lesson_core/kit/words/*.json")}
SECTIONS = ("python", "page", "cited", "scripts")


@pytest.mark.parametrize("code", TABLES)
def test_each_table_has_the_same_entries_and_blanks(code):
    def shape(table):
        entries = {(s, key): text for s in SECTIONS for key, text in table[s].items()}
        return set(table), {entry: set(re.findall(r"\{\w+\}", text)) for entry, text in entries.items()}

    assert shape(TABLES[code]) == shape(TABLES["fr"])


def test_french_punctuation_never_starts_a_line():
    texts = [*TABLES["fr"]["page"].values(), *TABLES["fr"]["scripts"].values()]
    assert [text for text in texts if re.search(r"[\w ][:;?!%»]|« ", text)] == []


def test_the_scripts_and_the_templates_hold_no_words_of_their_own():
    scripts = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("site_plugins/browser/**/*.js")}
    said = {key for text in scripts.values() for key in re.findall(r'say\("(\w+)"', text)}
    assert said and said <= set(TABLES["fr"]["scripts"])
    french = {path.name for path, text in scripts.items() if re.search("[à-öø-ÿ’]", re.sub("//.*", "", text))}
    assert french == {"parser.js", "answers.js"}  # What a student types is read alike in every language.
    for template in ROOT.glob("site_plugins/render/templates/*"):
        text = re.sub(r"(?s)\{[{%#].*?[}%#]\}", "", template.read_text(encoding="utf-8"))
        assert not re.search(r"\w", re.sub(r"(?s)<.*?>|&nbsp;|[\w-]+=", "", text)), template.name


def test_english_changes_what_is_shown(convert_english):
    page = convert_english(
        "Why? Well: «it» is 2 000.\n\n/// question | 1 / 3\n    digits: 2\n\n//// solution\nSo.\n////\n///"
    )
    assert "<p>Why? Well: «it» is 2 000.</p>" in page.html
    assert re.search(r"Exercise 1.*Your answer <small>\(to the nearest 0\.01\).*>Check<", page.html, re.S)


def test_english_changes_nothing_that_is_read(convert, convert_english):
    text = "## L’œuvre de $\\sigma$\n\n$t = 0,25$<!--= 1 / 4 -->, 0.5<!--= 1 / 2 -->, 1 250<!--= 1250 -->."
    french, english = convert(text), convert_english(text)
    assert (english.problems, english.notes, english.tex) == ([], [], ["σ", "t=0,25"])
    assert english.toc[0]["id"] == french.toc[0]["id"] == "l-oeuvre-de-sigma"


def test_outside_french_a_comma_before_three_digits_gets_a_note(convert, convert_english):
    page = convert_english("It is 1,250<!--= 1.25 -->, not 0,125<!--= 0.125 -->.")
    assert page.problems == []
    assert page.notes == ["1: `1,250` was read as 1.250; for thousands, write `1 250`"]
    advised = convert_english("It is 1 250<!--= 1250 -->.")
    assert (advised.problems, advised.notes) == ([], [])
    assert convert("1,250<!--= 1.25 -->").notes == []
    wrong = convert_english("1,250<!--= 1250 -->")
    (problem,) = wrong.problems
    assert problem.startswith("1: written 1,250, computed 1250 ")
    assert wrong.notes == page.notes


def test_our_own_figures_stay_french(convert_english):
    html = convert_english("/// figure | slice\n    x2: 1.5\n///").html
    assert '<div class="lesson-readouts" lang="fr">' in html
    assert re.search('name="output"[^>]*>−0,125<', html)
    assert "ReLU\u00a0: oui" in html
    assert ">Reset</button>" in html


def test_a_language_without_a_table_gets_english_and_a_note():
    builder = Builder()
    builder.start(Settings(ROOT / "mkdocs.yml", language="de"))
    (note,) = builder.finish()
    assert note.is_note
    assert note.message.endswith("add lesson_core/kit/words/de.json")
    assert builder.tools.templates.language.page["reset"] == "Reset"
