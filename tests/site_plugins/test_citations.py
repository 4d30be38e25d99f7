"""Citations, from BibTeX files in the forms that Zotero, JabRef and people give them."""

import re
from html import unescape

import pytest

from harness.pages import converter_for
from site_plugins.builder import Builder

LIBRARY = r"""% Encoding: UTF-8
% Tenu par moi@example.org
@String{mit = {MIT Press}}

@Book{prince2023,
  author    = {Simon J. D. Prince},
  title     = {Understanding Deep Learning},
  publisher = mit,
  year      = 2023,
  edition   = {2},
}

@article{lecun_gradient-based_1998,
	title = {Gradient-based learning applied to {Document} {Recognition}},
	volume = {86},
	url = {http://example.org/document/726791/},
	doi = {10.1109/5.726791},
	abstract = {Au-delà de 99\% {\textgreater} 98 \inconnue},
	number = {11},
	journal = {Proceedings of the IEEE},
	author = {Lecun, Y. and Bottou, L. and Bengio, Y. and Haffner, P.},
	month = nov,
	year = {1998},
	pages = {2278--2324},
	file = {PDF:C\:\\Users\\moi\\Zotero\\a.pdf:application/pdf},
}

@inproceedings{adam,
  author = "Kingma, Diederik P. and Ba, Jimmy", title = "Adam: 100% \textit{sûr} \& $\alpha$-stable ?",
  crossref = {iclr}, eprint = {1412.6980}, archivePrefix = {arXiv}
}
@proceedings{iclr, title = {Actes d'{ICLR}}, date = {2015-05-07}}
@online{insee, author = {{Institut national et régional}}, title = {Communes}, url = {javascript:alert(1)}}
@book{ecole-b, author = {{\'E}mile-Jos\'{e} de la Vall{\'e}e and others}, title = {B}, year = {2001}}
@book{ecole-a, author = {de la Vallée, Émile-José and X and Y}, title = {A <script>}, year = {2001}}
@Comment{jabref-meta: databaseType:bibtex;}
"""


@pytest.fixture(scope="module")
def builder():
    yield (made := Builder())
    made.close()


@pytest.fixture
def citing(builder, tmp_path):
    def convert(text, library=LIBRARY, language="fr"):
        (tmp_path / "refs.bib").write_bytes(library.encode() if isinstance(library, str) else library)
        page = converter_for(builder, language, bibliography=str(tmp_path / "refs.bib"))(text)
        page.of_the_file = [f"{problem.place.line}: {problem.message}" for problem in builder.problems]
        page.said = seen(page.html.partition("<h2")[0])
        page.listed = [seen(item) for item in re.findall(r"<li id=.*?</li>", page.html)]
        return page

    return convert


def seen(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Voir [@prince2023].", "Voir (Prince, 2023)."),
        (r"Voir~\cite{prince2023}.", "Voir (Prince, 2023)."),
        ("[@Prince2023]", "(Prince, 2023)"),
        ("[voir @prince2023, p. 12; @adam]", "(voir Prince, 2023, p. 12 ; Kingma et Ba, 2015)"),
        ("[@prince2023;\n@adam]", "(Prince, 2023 ; Kingma et Ba, 2015)"),
        (r"\citep[voir][p.~3]{prince2023, adam}", "(voir Prince, 2023 ; Kingma et Ba, 2015, p. 3)"),
        (r"\cite[chap. 4]{prince2023}", "(Prince, 2023, chap. 4)"),
        (r"\citet[p. 3]{prince2023} le dit", "Prince (2023, p. 3) le dit"),
        ("Selon @lecun_gradient-based_1998.", "Selon Lecun et al. (1998)."),
        (
            "@prince2023 [chap. 7] et @adam [ici](https://exemple.fr)",
            "Prince (2023, chap. 7) et Kingma et Ba (2015) ici",
        ),
        ("Prince le dit [-@prince2023]", "Prince le dit (2023)"),
        (r"\citeauthor{adam}, en \citeyear{adam}\nocite{insee}", "Kingma et Ba, en 2015"),
        ("[@insee]", "(Institut national et régional, s. d.)"),
        ("[@ecole-b] [@ecole-a]", "(de la Vallée et al., 2001b) (de la Vallée et al., 2001a)"),
        ("[@ecole-b]", "(de la Vallée et al., 2001)"),
        ("| a |\n|---|\n| [@prince2023] |", "a (Prince, 2023)"),
        ("2 + 2 = 4 [@prince2023], soit 4<!--= 4 -->", "2 + 2 = 4 (Prince, 2023), soit 4"),
    ],
)
def test_a_citation_gives_the_authors_and_the_year(citing, typed, shown):
    page = citing(typed)
    assert (page.said, page.problems, page.notes, page.of_the_file) == (shown, [], [], [])


@pytest.mark.parametrize(
    "typed",
    [
        "Écrivez à prince2023@example.org, ou à @quelquun.",
        "[@prince2023](https://example.org/@prince2023)",
        "`[@prince2023]` et `\\cite{prince2023}`",
        "    @prince2023\n    def f(): ...",
        "<!-- [@inconnu] -->",
        "[à moi@example.org]",
    ],
)
def test_what_is_no_citation_stays_as_it_is(citing, convert, typed):
    page = citing(typed)
    assert (page.html, page.problems) == (convert(typed).html, [])


def test_the_page_ends_with_what_it_cites_in_order_and_once(citing):
    page = citing("[@prince2023; @lecun_gradient-based_1998; @adam; @insee; @ecole-a; @prince2023]")
    assert page.listed == [
        "de la Vallée, É.-J., X et Y (2001). A <script>.",
        "Institut national et régional (s. d.). Communes.",
        "Kingma, D. P. et Ba, J. (2015). Adam: 100% sûr & α-stable ? Actes d'ICLR. "
        "https://arxiv.org/abs/1412.6980",
        "Lecun, Y., Bottou, L., Bengio, Y. et Haffner, P. (1998). Gradient-based learning applied to "
        "Document Recognition. Proceedings of the IEEE, 86(11), 2278–2324. https://doi.org/10.1109/5.726791",
        "Prince, S. J. D. (2023). Understanding Deep Learning (éd. 2). MIT Press.",
    ]
    assert [entry["name"] for entry in page.toc] == ["Références"]
    assert set(re.findall('href="#([^"]*)', page.html)) == set(re.findall('<li id="([^"]*)', page.html))
    assert not re.search("<script|javascript:", page.html)


def test_the_list_goes_under_her_own_heading_and_before_the_notes(citing):
    page = citing("# A\n\nUn mot[^1].\n\n## Bibliographie\n\nLisez @prince2023.\n\n[^1]: Voir [@adam].")
    assert page.html.count("<h2") == 1
    assert page.html.index("Lisez") < page.html.index('id="ref-adam"') < page.html.index('class="footnote"')


def test_in_english(citing):
    page = citing("[@adam; @insee]", language="en")
    assert page.said == "(Kingma and Ba, 2015; Institut national et régional, n.d.)"


def test_an_unknown_key_is_a_message_at_its_line(citing):
    first, second = citing("Texte.\n\n[@prince2032]\n\\cite{zzz}").problems
    assert re.fullmatch(r"3: .*refs.bib has no entry 'prince2032'; did you mean 'prince2023'\?", first)
    assert second.endswith("has no entry 'zzz'; add it there")


def test_without_a_bibliography_nothing_changes(convert):
    assert convert("[@prince2023] et @adam").html == "<p>[@prince2023] et @adam</p>"
    (problem,) = convert(r"Voir \cite{prince2023}.").problems
    assert "name a BibTeX file in the plugin's `bibliography`" in problem


def test_windows_endings_and_mark_change_nothing(citing):
    saved = b"\xef\xbb\xbf" + LIBRARY.replace("\n", "\r\n").encode()
    assert citing("[@adam; @prince2023]", saved).html == citing("[@adam; @prince2023]").html


@pytest.mark.parametrize(
    ("library", "said"),
    [
        ("\n@book{a, title = {Été}}".encode("cp1252"), "2: this file is not UTF-8"),
        ("\n@book{a,\n title = {T}\n year = 2000}", "4: this entry cannot be read"),
        (
            "@book{a, title = {T}}\n\n@book{A, title = {U}}",
            "3: the key 'A' is also that of the entry at line 1",
        ),
        ("@book{a, title = {T}, title = {U}}", "1: this entry cannot be read"),
        ("@book{a, title = {T \\maCommande}}", "1: `\\maCommande` is unknown"),
        ("@book{a, title = {5 $ de trop}}", "1: the TeX of `5 $ de trop` cannot be read"),
        ("@book{a, title = {T}, publisher = inconnu}", "1: this entry cannot be read"),
        ("@book{a, title = {T}, crossref = {b}}", "1: this entry's crossref is 'b'"),
        ("@book{a, year = 2000}", "1: the entry 'a' has no title and no author"),
        ("@book{a, title = {T", "1: this entry cannot be read"),
    ],
)
def test_a_faulty_entry_is_one_message_in_its_file(citing, library, said):
    page = citing("[@a] et [@a]", library)
    (problem,) = page.of_the_file
    assert (problem[: len(said)], page.problems) == (said, [])


def test_a_faulty_entry_that_nobody_cites_does_no_harm(citing):
    page = citing("[@prince2023]", "@book{cassé, title = {T\n" + LIBRARY)
    assert (page.said, page.of_the_file) == ("(Prince, 2023)", [])
