"""The plugin's `requirements`: a name alone is from Pyodide's distribution, and a pin from the index."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from packaging.specifiers import Specifier
from packaging.utils import canonicalize_name

from ..problems import Place, Problems, place_in_config
from .distribution import by_name, from_distribution, provider_of, with_needs
from .index import from_index
from .wheels import Wheel, WheelError, Wheels

NAME = re.compile(r"\w[\w.-]*")
PINNED = re.compile(r"(?P<name>[\w.-]+) *== *(?P<version>[\w.!+-]+)(?: +--hash=sha256:[0-9a-f]{64})*")
NOT_FOR_BROWSERS = ("jax", "keras", "tensorflow", "torch", "torchvision")


def read_requirements(requirements: Sequence[str], config_file: Path, problems: Problems) -> Wheels:
    """Fetch the wheels, and report each requirement that cannot be met at its line of mkdocs.yml."""
    typed = [requirement.strip() for requirement in requirements]
    names = [str(name) for name in map(canonicalize_name, filter(NAME.fullmatch, typed)) if name in by_name()]
    brought_by = {need: name for name in names for need in with_needs(name)} | {name: name for name in names}
    places: dict[Wheel, Place] = {}
    for requirement in typed:
        place = place_in_config(config_file, "requirements", requirement)
        try:
            had = {wheel.name for wheel in places}
            places |= dict.fromkeys(wheels_of(requirement, brought_by, had), place)
        except WheelError as error:
            problems.report(place, str(error))
    wheels = Wheels(places)
    for wheel, place in places.items():
        report_unmet_needs(wheel, wheels, place, problems)
    return wheels


def wheels_of(requirement: str, brought_by: dict[str, str], had: set[str]) -> list[Wheel]:
    """Fetch what a requirement adds to those `had`.

    `brought_by` has each package that comes from the distribution, with the requirement that brings it.
    """
    if NAME.fullmatch(requirement) and (name := str(canonicalize_name(requirement))) in brought_by:
        return [from_distribution(need) for need in with_needs(name) if need not in had]
    if not (pin := PINNED.fullmatch(requirement)):
        raise WheelError(about_unpinned(requirement))
    if (name := canonicalize_name(pin["name"])) in brought_by:
        version = by_name()[name]["version"]
        if Specifier(f"=={version}").contains(pin["version"], prereleases=True):
            return []
        cause = f"`{brought_by[name]}` brings {name} {version} from Pyodide's distribution"
        raise WheelError(f"{cause}, which clashes with the pin {name}=={pin['version']}; remove the pin")
    if name in had:
        raise WheelError(f"{name} is required twice; keep one")
    return [from_index(requirement)]


def about_unpinned(requirement: str) -> str:
    name = re.split(r"[^\w.-]", requirement)[0] or "numpy"
    pin = f"`{name}==VERSION`"
    if name != requirement:
        alone = f", or `{name}` alone for Pyodide's own" if canonicalize_name(name) in by_name() else ""
        return f"the requirement {requirement!r} is not one pinned package; write {pin}{alone}"
    close = provider_of(name) or next(iter(get_close_matches(name.lower(), by_name(), 1, cutoff=0.8)), "")
    mend = f"did you mean {close!r}? If not, write {pin}" if close else f"write {pin}"
    return f"Pyodide's distribution has no package {name!r}; {mend}, to take it from the package index"


def report_unmet_needs(wheel: Wheel, wheels: Wheels, place: Place, problems: Problems) -> None:
    for need in wheel.needs:
        other = wheels.by_name.get(name := canonicalize_name(need.name))
        if not (other and need.specifier.contains(other.version, prereleases=True)):
            mend = f"pin such a version in `requirements`, as `{need.name}==…`"
            if not other and name in by_name() and need.specifier.contains(by_name()[name]["version"]):
                mend = f"add `{name}` to `requirements`"
            problems.report(place, f"{wheel.name} needs {need.name}{need.specifier}; {mend}")


def how_to_import(module: str) -> str:
    """Tell an author how the reader's Python can have a module that is not a standard one."""
    if module.partition(".")[0] in NOT_FOR_BROWSERS:
        return "it has no build for browsers, so its code can be shown and not run"
    if provider := provider_of(module.partition(".")[0]):
        return f"add `{provider}` to the plugin's `requirements`"
    return (
        "if it is pure Python of your own, add it to the plugin's `packages`; "
        "if it has a wheel for Pyodide, pin it in the plugin's `requirements`"
    )
