"""MkDocs' files, as the rest of the plugin needs them."""

from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from .toolchain.published import Published, PublishedFile

PUBLISHED = (InclusionLevel.INCLUDED, InclusionLevel.NOT_IN_NAV)


def published_among(files: Files, config: MkDocsConfig) -> Published:
    """The author's files that the site copies as they are: no page, template, draft or excluded file."""
    templates = {*config.extra_templates, *config.theme.static_templates}
    return Published(
        {
            file.src_uri: PublishedFile(file.url, size_of(file), partial(content_of, file))
            for file in files
            if file.inclusion in PUBLISHED and not file.is_documentation_page()
            if file.src_uri not in templates and file.src_dir not in config.theme.dirs
        }
    )


def content_of(file: File) -> bytes:
    return file.content_bytes


def size_of(file: File) -> int:
    """A link that leads nowhere counts as empty. MkDocs will say what it thinks of it."""
    if not file.abs_src_path:
        return len(file.content_bytes)
    return path.stat().st_size if (path := Path(file.abs_src_path)).exists() else 0
