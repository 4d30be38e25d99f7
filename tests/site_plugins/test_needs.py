"""A figure's module brings the files that importing it will open, and no other."""

from pathlib import Path

import pytest

from site_plugins.runner.guest.imports import imports_of
from site_plugins.toolchain.needs import Needs
from site_plugins.toolchain.packages import Import, Packages

SOURCES = {
    "optics/__init__.py": "",
    "optics/units.py": "",
    "optics/tables.py": "open(__file__)",
    "optics/glass.csv": "",
    "optics/figures/__init__.py": "",
    "optics/figures/lens.py": "from ..units import METRE",
    "optics/figures/prism.py": "from . import lens",
}
PARENTS = {"optics/__init__.py", "optics/figures/__init__.py"}


def needs_in(sources):
    files = {name: source.encode() for name, source in sources.items()}
    imports = {name: [Import(*found) for found in imports_of(source)] for name, source in sources.items()}
    return Needs(Packages({"optics": Path("optics")}, files, owns_core=False), imports)


@pytest.mark.parametrize(
    ("module", "needed"),
    [
        ("optics.units", {"optics/__init__.py", "optics/units.py"}),
        ("optics.figures.lens", {*PARENTS, "optics/figures/lens.py", "optics/units.py"}),
        ("optics.figures.prism", set(SOURCES) - {"optics/tables.py", "optics/glass.csv"}),
        ("optics.tables", set(SOURCES)),
    ],
)
def test_a_module_needs_its_parents_its_imports_and_what_it_may_open(module, needed):
    assert needs_in(SOURCES).of([module]) == needed


@pytest.mark.parametrize(
    ("source", "data"),
    [
        ('Path(__file__).with_name("glass.csv").read_text()', {"glass.csv"}),
        ("open(Path(__file__).resolve().parent / 'glass.csv')", {"glass.csv"}),
        ('Path(__file__).parent / "été" / f"{n}.csv"', {"été/1.csv", "été/2.csv"}),
        (
            'Path(__file__).parent/"été/1.csv", Path(__file__).with_name("glass.csv")',
            {"été/1.csv", "glass.csv"},
        ),
        ('Path(__file__).with_name(f"{n}.csv")', None),
        ('Path(__file__).with_name("%s.csv" % n)', None),
        ('Path(__file__).with_name("glass.csv").with_suffix(".txt")', None),
        ('(Path(__file__).parent / "glass.csv").parent', None),
        ('Path(__file__).parent / "été", Path(__file__).parent / "../optics/glass.csv"', None),
        ('Path(__file__).with_name("glass.csv"), Path(__file__).parent.glob("*.csv")', None),
        ('Path(__file__).with_name("glass.csv"), __import__(n)', None),
    ],
)
def test_a_module_that_names_its_files_gets_those_and_any_other_gets_all(source, data):
    sources = SOURCES | {"optics/tables.py": source, "optics/été/1.csv": "", "optics/été/2.csv": ""}
    needs = needs_in(sources)
    expected = {f"optics/{name}" for name in ("__init__.py", "tables.py", *data)} if data else set(sources)
    assert (needs.of(["optics.tables"]), needs.may_miss_some) == (expected, not data)
