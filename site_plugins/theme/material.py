"""What Material for MkDocs needs. tests/site_plugins/test_theme.py holds each assumption made here."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..toolchain.sources import text_bytes

UNSEARCHED = "data-search-exclude"
"""The attribute that keeps an element out of the search index."""

# An elided word goes with its apostrophe: as terms of their own, d and l would match half the site.
SEPARATOR = r"\b[cdjlmnstCDJLMNST]['’]|\b[qQ]u['’]|[\s\-,:;!?.()\[\]«»'’]+"
FRENCH_SEARCH = "assets/javascripts/lunr/min/lunr.fr.min.js"


def is_material(theme_folders: Iterable[str]) -> bool:
    """By its files rather than its name, which a copy of the theme has not."""
    return any(Path(folder, "partials/language.html").exists() for folder in theme_folders)


def split_words_at_apostrophes(plugins: Mapping[str, Any]) -> None:
    """Set the search's separator, unless the author has, so that `activation` finds « l'activation »."""
    if search := plugins.get("material/search") or plugins.get("materialx/search"):
        settings = search.config.get("lunr", search.config)  # MaterialX has a section for each engine.
        settings["separator"] = settings["separator"] or SEPARATOR


def extend_search_worker(site: Path) -> None:
    """Material has no hook into its search worker, except the language file that the worker loads."""
    language, addition = site / FRENCH_SEARCH, text_bytes(Path(__file__).with_name("search.js"))
    if language.exists() and not (script := language.read_bytes()).endswith(addition):
        language.write_bytes(script + b";\n" + addition)
