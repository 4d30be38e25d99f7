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
    files = {name: source.encode() for name, source in SOURCES.items()}
    imports = {name: [Import(*found) for found in imports_of(source)] for name, source in SOURCES.items()}
    assert Needs(Packages({"optics": Path("optics")}, files, owns_core=False), imports).of([module]) == needed
