"""What is not ours is left alone, and what authors really type is read."""

import re
from random import Random

import markdown
import pytest

from site_plugins.source.anchors import slugify

# What Material's documentation recommends, less arithmatex.
RECOMMENDED = "abbr attr_list def_list md_in_html".split() + [
    f"pymdownx.{name}"
    for name in "betterem caret critic details emoji highlight inlinehilite keys mark smartsymbols snippets "
    "tabbed tasklist tilde".split()
]
INLINE = [
    *"texte|*em*|**gras**|a\\/b|\\*|&nbsp;|&amp;|&copy;|12,5|2 000".split("|"),
    *"n!|Quoi ?|a: b|«c»|1/2|++ctrl+c++|:smile:".split("|"),
    *"`$a$`|``a ` $b``|`<!--= 1 -->`|`#!python x = '$a'`|`\\(x`|5 $|==m==|H~2~O|{++ajout++}|HTML|a[^1]".split(
        "|"
    ),
    "[fichier](a.txt){ download }",
    "[lien](https://example.org/$a$/?b=$c#d?e)",
    "[ancre](#un-titre)",
    "[](#vide)",
    "<https://example.org/$x$>",
    "https://example.org/?$top=1&$skip=2",
    '![image](a.png "titre"){ width=50% }',
    '<span title="$a$ \\frac{1}">b</span>',
    "<code>$PATH:$HOME</code>",
    "<!-- une note à 5 $, $x -->",
    "Voir \\[1\\] et \\[2\\]",
]
HEADS = ["!!! note", "!!!note", "???+ tip", '=== "A"']
LEAVES = [
    "```sh\necho $A $$ \\(\n\n/// doc\n<!--= 1 -->\n```",
    '~~~ python title="a.py" linenums="1"\nprint("$")\n~~~',
    "```sh option inconnue\necho $A\n\necho $B et $C\n```",
    "Code\n\n    /// Une doc\n    ///\n    /// figure\n    echo $A \\frac{1}{2}",
    "<pre>\n$ ls\n\n$ pwd\n</pre>",
    "<script>\n$(a); $(b) // figure\n</script>",
    "<!--\n/// figure | slice\n$x\n-->",
    "&nbsp;",
    "---",
    "*[HTML]: Hyper Text",
    "[^1]: Une note.",
    "[cible]: https://example.org/a#b?c",
]


def random_block(random, depth=0):
    def line():
        return " ".join(["Mot", *random.choices(INLINE, k=random.randint(1, 3))])

    def inside(margin):
        return "\n".join(margin + text for text in random_block(random, depth + 1).split("\n"))

    makers = [
        line,
        line,
        lambda: random.choice(LEAVES),
        lambda: f"## {line()}",
        lambda: f"| a | b |\n|-|-|\n| {line()} | c |",
    ]
    if depth < 2:
        makers += [
            lambda: f"- {line()}\n\n{inside(' ' * random.choice([2, 4]))}\n- [x] {line()}",
            lambda: f"1. {line()}\n\n{inside(' ' * random.choice([3, 4]))}\n\n2. {line()}",
            lambda: f"{random.choice(HEADS)}\n\n{inside('    ')}",
            lambda: inside("> "),
            lambda: f"Terme\n\n:   {line()}\n\n{inside('    ')}",
            lambda: f"<div markdown>\n\n{inside('')}\n\n</div>",
        ]
    return random.choice(makers)()


def without_spacing(html):
    html = re.sub(r"(?:\s|&nbsp;)*([;:?!%»])|(«)(?:\s|&nbsp;)*", r"\1\2", html)
    return re.sub(r"(?<=[0-9])\u202f(?=[0-9])", " ", html)


@pytest.mark.parametrize("seed", range(40))
def test_a_page_with_none_of_our_syntax_is_unchanged(convert, seed):
    random = Random(seed)
    text = "\n\nFin.\n\n".join(random_block(random) for _ in range(6))
    names = ["toc", "tables", "admonition", "footnotes", "pymdownx.superfences", *RECOMMENDED]
    expected = markdown.markdown(text, extensions=names, extension_configs={"toc": {"slugify": slugify}})
    page = convert(text, *RECOMMENDED)
    assert without_spacing(page.html) == without_spacing(expected)
    assert page.problems == []


def test_only_an_item_that_holds_our_syntax_is_indented_further(convert):
    html = convert("1. Un\n\n   suite $x$\n\n2. Deux\n\n   dehors").html
    assert re.search(r"(?s)suite.*</li>.*Deux.*</ol>\s*<p>dehors</p>", html)


@pytest.mark.parametrize(
    "rest", ["\n   soit 3<!--= 3 -->\n", "\n   b\n\n    - $x$\n", "   /// theorem\n   b\n   ///"]
)
def test_an_item_with_a_check_or_a_block_stays_in_its_list(convert, rest):
    page = convert(f"1. a\n{rest}\n2. b")
    assert (page.problems, page.html.count("<ol"), "<pre" in page.html) == ([], 1, False)


def test_an_attribute_list_may_follow_a_check(convert):
    assert convert("**12**<!--= 12 -->{ .r }", "attr_list").html == '<p><strong class="r">12</strong></p>'


def test_brackets_around_a_number_are_a_formula_only_on_their_own(convert):
    assert convert(r"Voir \[1\] et \[2\].").html == "<p>Voir [1] et [2].</p>"
    assert convert("Soit \\[ x = 1 \\] puis\n\n\\[2\\]").displayed == 2


def test_a_factorial_gets_no_space(convert):
    html = convert("On a n! permutations, 5! = 120 et (n − 1)! aussi. Il y en a 5! Vas-y! Quel n!").html
    assert (
        html
        == "<p>On a n! permutations, 5! = 120 et (n − 1)! aussi. Il y en a 5\u202f! Vas-y\u202f! Quel n!</p>"
    )


def test_a_tag_left_open_is_text(convert):
    attributes = " ".join(f'a{rank}="x"' for rank in range(200))
    assert convert(f"a <b {attributes} fin $x$").tex == ["x"]


def test_pymdownxs_question_and_ours_both_work(convert):
    ours = "/// question | 1\nUn ?\n\n//// solution\nUn.\n////\n///"
    page = convert(
        f"/// question | Pourquoi $x$\nTexte\n///\n\n{ours}\n\n/// example\nTexte\n///",
        "pymdownx.blocks.admonition",
        configs={"pymdownx.blocks.admonition": {"types": ["question", "example"]}},
    )
    assert (page.problems, page.tex) == ([], ["x"])
    assert re.findall('<div class="(admonition \\w+)"|<(lesson-question)', page.html) == [
        ("admonition question", ""),
        ("", "lesson-question"),
        ("admonition example", ""),
    ]


@pytest.mark.parametrize("configs", [{}, {"pymdownx.superfences": {"preserve_tabs": True}}])
def test_a_fault_in_a_snippet_has_its_own_file_and_line(convert, tmp_path, configs):
    (tmp_path / "a.md").write_text("Un\n\n```\n1<!--= 2 -->\n```\n\n3<!--= 4 -->\n\n3<!--= 5 -->\n")
    configs = configs | {"pymdownx.snippets": {"base_path": [str(tmp_path)]}}
    text = '!!! note\n    --8<-- "a.md:1:7"\n\n--8<-- "a.md:9"\n\n5<!--= 6 -->'
    page = convert(text, "pymdownx.snippets", configs=configs)
    assert [(file.rpartition("/")[2], line) for file, line, _ in page.places] == [
        ("a.md", 7),
        ("a.md", 9),
        ("page.md", 6),
    ]


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\text{nb_neurones}", "nb_neurones"),
        (r"\bm{x} \mathds{R}", "xR"),
        (r"\llbracket 1, n \rrbracket \left\llbracket x \right\rrbracket", "⟦1,n⟧⟦x⟧"),
        (r"\ce{2H2O}", "2H₂O"),
        (r"\SI{9,81}{m.s^{-2}}", "9,81ms⁻²"),
        (r"\SI[per-mode=symbol]{1,5e3}{\kilo\metre\per\second\squared}", "1,5×10³kms⁻²"),
        (r"\newcommand{\SI}[1]{s#1}\SI{i}", "si"),
        (r"t\,%", "t%"),
        (r"(1 + t%) = k", "(1+t%)=k"),
    ],
)
def test_tex_from_latex(convert, tex, shown):
    page = convert(f"${tex}$")
    assert (page.problems, [re.sub(r"[\sA]", "", text) for text in page.tex]) == ([], [shown])


def test_chemistry_has_its_arrows(convert):
    assert "MHC-M" in convert(r"$\ce{A -> B}$").html


def test_a_comment_in_a_long_formula_stays_a_comment(convert):
    page = convert("$$\n% une ligne\na + {%\nb} % pour mémoire\n+ t\\,%\n+ u % = k\n$$")
    assert (page.problems, page.tex, len(page.notes)) == ([], ["a+b+t%+u%=k"], 1)
    assert "this `%` is shown as a sign" in page.notes[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```math\nx\n```", "1: a `math` fence is shown as code; for a formula, use `$$`"),
        ("a) Question\n\n    3<!--= 4 -->", "3: this check is shown as code and not run"),
        ("$i=1,2$", "1: `1,2` is read as one number; if you mean otherwise, write `1, 2`"),
        ("$n^{1,58}$", "1: `1,58` is read as one number"),
        ("$f(0,5)$", "1: `0,5` is read as two numbers; if you mean otherwise, write `0{,}5`"),
        ("// figure | slice", "1: this line is shown as text; a block opens with three slashes"),
        ("/// figure | slice\n\nx2: 1\n///", "3: `x2: 1` is shown as text; if it is an option, indent it"),
        ("/// figure | slice\nx3: 1\n///", "2: `x3: 1` is shown as text"),
        ("| a |\n|---|\n| 1 | $x$ |", "3: `$x$` is not shown"),
    ],
)
def test_notes(convert, text, expected):
    page = convert(text)
    (note,) = page.notes
    assert (page.problems, note[: len(expected)]) == ([], expected)


@pytest.mark.parametrize("line", [r"Calculez : $3\times4$.", r"Calculez : $3 \times 4$.", "Attention: ReLU."])
def test_a_sentence_under_a_header_is_no_option(convert, line):
    page = convert(
        f"/// question | 12\n{line}\n//// solution\n12\n////\n///\n\n/// figure | slice\n{line}\n///"
    )
    assert (page.problems, page.notes, page.html.count(line[:8])) == ([], [], 2)


CELL = "/// python\n```python\nprint(1)\n```\n///"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"/// python\n```python\nx = 1\n///\n\nDu texte.\n\n{CELL}", "2: this code fence is never closed"),
        ("/// python\n```python\nx = 1\n///", "2: this code fence is never closed"),
        ("6,28<!--~ tau -->", "1: `tau` uses the unknown name 'tau'; write `math.tau`"),
        ("/// question | 10**400\n//// solution\n////\n///", "1: `10**400` is past 10**300"),
        ("<div>\n/// figure | depth\n///\n</div>", "2: Markdown does not take this for a block"),
    ],
)
def test_messages(convert, text, expected):
    (problem,) = convert(text).problems
    assert problem.startswith(expected)
