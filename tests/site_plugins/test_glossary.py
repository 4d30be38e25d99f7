"""The glossary and the lessons' bold terms answer each other."""

import re

from harness.sites import ROOT

DOCS = ROOT / "docs"
TERM = re.compile(r"\*\*(\S[^*\n]*[^*. ])\*\*(?:\{ (#\S+) \})?")
"""A bold sentence, which ends with its full stop, is a heading."""


def test_each_bold_term_has_an_entry_that_leads_to_it():
    terms = [
        f"{page.relative_to(DOCS).as_posix()}{anchor or ': ' + term}"
        for page in [*DOCS.glob("lecons/*.md"), DOCS / "atelier.md"]
        for term, anchor in TERM.findall(
            re.sub(r"(?s)```.*?```|<!--.*?-->|(?m:^/.*?$)", "", page.read_text("utf-8"))
        )
    ]
    entries = re.findall(r"(?m)^\| \[.*?\]\((.*?)\)<br>", (DOCS / "glossaire.md").read_text("utf-8"))
    assert sorted(terms) == sorted(entries)
