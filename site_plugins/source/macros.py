"""The TeX macros that mkdocs.yml gives to every page."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..problems import Place, Problems
from .records import Macro

# What YAML makes of \alpha, \beta, \frac, \text or \_ between double quotes.
YAML_ESCAPE = re.compile("[\0-\t\v-\x1f\x85\xa0]")
ARGUMENT = re.compile(r"(?<!\\)#([1-9])")


def read_macros(macros: Mapping[object, object], config_file: Path, problems: Problems) -> list[Macro]:
    r"""Turn each macro into a \newcommand. MathJax's own form, [body, count], is read too."""
    read = []
    for name, given in macros.items():
        place, bare = place_of(str(name), config_file), str(name).removeprefix("\\")
        body = given[0] if isinstance(given, list) and len(given) == 2 else given
        if not (isinstance(name, str) and re.fullmatch("[A-Za-z]+", bare)):
            cause = f"a macro's name is made of letters, and {name!r} is not"
            problems.report(place, f"{cause}; rename or quote it")
        elif not isinstance(body, str | int | float) or YAML_ESCAPE.search(str(body)):
            mend = "put its TeX in single quotes, since YAML changes what follows a backslash in double ones"
            problems.report(place, f"the macro {bare} is {given!r}; {mend}")
        else:
            count = max(map(int, ARGUMENT.findall(str(body))), default=0)
            read.append(Macro(place, f"\\newcommand{{\\{bare}}}[{count}]{{{body}}}"))
    return read


def place_of(name: str, config_file: Path) -> Place:
    """The line of mkdocs.yml that defines this macro, or else its first."""
    text = config_file.read_text(encoding="utf-8-sig")
    found = re.compile(rf"(?<!\w){re.escape(name)}['\"]? *:").search(text, max(0, text.find("macros:")))
    return Place(config_file.name, text.count("\n", 0, found.start()) + 1 if found else 1)
