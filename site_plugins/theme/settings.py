"""Settle a theme's settings, and say what the pages need in order to suit it."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import material

if TYPE_CHECKING:
    from mkdocs.theme import Theme

HERE = Path(__file__).parent
DARK = HERE / "dark.css"
# Left alone, themes are in English and take fonts or scripts from other hosts.
MATERIAL_DEFAULTS = {"language": "fr", "font": False}
OTHER_DEFAULTS = {"highlightjs": False}


class Additions(NamedTuple):
    """The styles come after ours, and the scripts after boot.js."""

    styles: tuple[Path, ...] = ()
    scripts: tuple[Path, ...] = ()
    is_textbook: bool = False

    def as_textbook(self) -> "Additions":
        return self._replace(styles=(*self.styles, HERE / "textbook.css"), is_textbook=True)


def settle(theme: "Theme", chosen: Collection[str], plugins: Mapping[str, Any]) -> tuple[str, Additions]:
    """Fill in what the author has not `chosen`; give the site's language, and the theme's additions."""
    if material.is_material(theme.dirs):
        theme.update({key: value for key, value in MATERIAL_DEFAULTS.items() if key not in chosen})
        material.split_words_at_apostrophes(plugins)
        return str(theme["language"]), Additions((DARK, HERE / "material.css"), (HERE / "material.js",))
    theme.update({key: value for key, value in OTHER_DEFAULTS.items() if key not in chosen})
    if "locale" not in chosen:
        theme["locale"] = type(theme.locale).parse(theme.get("language", "fr").replace("-", "_"))
    return str(theme.get("language") or theme.locale), Additions((DARK, HERE / "mkdocs.css"))
