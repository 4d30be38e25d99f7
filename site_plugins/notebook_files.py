"""Make the listed notebooks pages of the site. Only a site that lists some imports this."""

import posixpath
from collections.abc import Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from pathspec import GitIgnoreSpec

from .bundle.runtime import ASSETS
from .notebooks.reading import NotebookError, read_notebook
from .page.pictures import as_file
from .problems import Place, Problems, as_typed, place_in_config
from .source.records import Notebook


class NotebookFile(File):
    """It keeps its name, so that the menu and links can give it. Its content is Markdown."""

    notebook = Notebook()

    def is_documentation_page(self) -> bool:
        return True


def add_notebooks(
    patterns: Sequence[str], files: Files, config: MkDocsConfig, alt: str, problems: Problems
) -> None:
    """`alt` describes the pictures that are saved in them."""
    config_file = Path(config.config_file_path).absolute()
    there = [file for file in files if file.src_uri.lower().endswith(".ipynb") and file.abs_src_path]
    there = [file for file in there if file.inclusion != InclusionLevel.EXCLUDED]
    for pattern in patterns:
        if not (pattern.startswith("!") or matching([pattern], there)):
            mend = (
                f"give a path from the docs folder, such as `{there[0].src_uri if there else 'tp/*.ipynb'}`"
            )
            problems.report(
                place_in_config(config_file, "notebooks", pattern), f"no notebook matches {pattern!r}; {mend}"
            )
    pages = {file.dest_uri: file for file in files.documentation_pages()}
    for file in matching(patterns, there):
        page = NotebookFile(
            file.src_uri, file.src_dir, file.dest_dir, file.use_directory_urls, inclusion=file.inclusion
        )
        place = Place(as_typed(str(file.abs_src_path), config_file.parent), 0)
        if (rival := pages.setdefault(page.dest_uri, page)) is not page:
            problems.report(
                place, f"this notebook's page would replace that of {rival.src_uri}; rename one of them"
            )
            continue
        try:
            page.notebook = read(file, page, place.file, files, config, alt)
        except NotebookError as error:
            problems.report(place, str(error))
        for where in page.notebook.remote[:1]:
            cause = "a picture from another host is shown as a link, since the site asks nothing of others"
            problems.note(where, f"{cause}; to show it, save it beside the notebook")
        page.content_string = page.notebook.markdown
        page.abs_src_path = file.abs_src_path  # For messages, and for the plugins that date a page.
        files.remove(file)
        files.append(page)
        files.append(copy_of(file, config))


def matching(patterns: Sequence[str], files: Sequence[File]) -> list[File]:
    """Patterns are as in `exclude_docs`, but may be typed with Windows' backslashes."""
    spec = GitIgnoreSpec.from_lines(pattern.replace("\\", "/").removeprefix("./") for pattern in patterns)
    return [file for file in files if spec.match_file(file.src_uri)]


def read(file: File, page: File, name: str, files: Files, config: MkDocsConfig, alt: str) -> Notebook:
    def attach(address: str) -> str:
        if not (picture := as_file(address)):
            return address
        if not files.get_file_from_path(path := f"{ASSETS}/{picture[0]}"):
            files.append(File.generated(config, path, content=picture[1], inclusion=file.inclusion))
        return "../" * file.src_uri.count("/") + path

    is_deeper = posixpath.dirname(page.dest_uri) != posixpath.dirname(file.src_uri)
    return read_notebook(Path(str(file.abs_src_path)), name, "../" if is_deeper else "", attach, alt)


def copy_of(file: File, config: MkDocsConfig) -> File:
    """The notebook as a download, at the address that it would have had. Its name is now the page's."""
    path = str(file.abs_src_path)
    copy = File.generated(config, f"{file.src_uri}.download", abs_src_path=path, inclusion=file.inclusion)
    copy.dest_uri = file.dest_uri
    return copy
