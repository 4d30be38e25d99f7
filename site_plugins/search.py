"""Make Material's search suit French: « réseau » from `reseau`, « l'activation » from `activation`."""

from pathlib import Path

from .toolchain import TOOLS

SEPARATOR = r"[\s\-,:;!?.()\[\]«»'’]+"


def extend_worker(site: Path) -> None:
    """Material has no hook into its search worker, except the language file that the worker loads."""
    language = site / "assets/javascripts/lunr/min/lunr.fr.min.js"
    addition = (TOOLS / "search.js").read_bytes()
    if language.exists() and not (script := language.read_bytes()).endswith(addition):
        language.write_bytes(script + b";\n" + addition)
