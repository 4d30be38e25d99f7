"""A reference to another page needs exactly one page that has its label."""

import pytest

from site_plugins.page.finished import Origin
from site_plugins.page.references import CrossReferences, Referable
from site_plugins.problems import Place, Problems
from site_plugins.render.labels import Label, Labels
from site_plugins.source.records import Reference


@pytest.mark.parametrize(
    ("holders", "messages"),
    [
        ([], ["c.md:3: no numbered formula or block has the label 'chain'; use one of: (there is none)"]),
        (["a.md"], []),
        (["a.md", "b.md"], ["c.md:3: a.md and b.md both have a label 'chain'; rename one of them"]),
    ],
)
def test_a_label_must_be_on_one_page(holders, messages):
    references, problems = CrossReferences(templates=None), Problems()
    for file in ("a.md", "b.md", "c.md"):
        references.pages[file] = Referable(Origin(Place(file, 1)), Labels("", problems), {}, problems)
    for file in holders:
        references.pages[file].labels["chain"] = Label("theorem", "1", "chain")
    reference = Reference(place=Place("c.md", 3), typed=r"\ref{chain}", label="chain", form="ref")
    references.stand_in(references.pages["c.md"], reference)
    references.settle()
    assert list(map(str, problems)) == messages
