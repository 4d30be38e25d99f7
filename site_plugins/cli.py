"""The command `mkdocs-lesson`. Where scripts are not on the PATH, it is `python -m site_plugins.cli`."""

import logging
import sys
from pathlib import Path

import click
from mkdocs.exceptions import Abort

from .starter.writing import UNREACHABLE, requirement, write_course


@click.group(help="Tools for a course that is built with the MkDocs plugin `lesson`.")
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a small course into FOLDER. No file that is there is replaced."""
    try:
        write_course(folder)
    except FileExistsError as error:
        raise click.ClickException(f"{error}. Nothing was written; choose another folder.") from None
    except OSError as error:
        raise click.ClickException(
            f"{folder} cannot be written ({error.strerror}); choose another."
        ) from None
    python = "py" if sys.platform == "win32" else "python3"
    mkdocs = f"{python} -m mkdocs" if __name__ == "__main__" else "mkdocs"
    click.echo(f"Your course is in {folder}. Its lesson is {folder / 'docs' / 'index.md'}.")
    click.echo(f'To see it as you write, run: {mkdocs} serve --open --config-file "{folder / "mkdocs.yml"}"')
    if requirement() == UNREACHABLE:
        click.echo(f"Before you publish it on GitHub, complete {folder / 'requirements.txt'}.")


@main.command()
@click.argument("pages", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)
@click.option(
    "-f", "--config-file", default="mkdocs.yml", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def moodle(pages: tuple[Path, ...], output: Path, config_file: Path) -> None:
    """Write the exercises of PAGES, or of the whole course, as Moodle XML. A page may be a draft."""
    from .exporting import export_for_moodle  # MkDocs takes a while to import.

    if output.exists() and output.suffix.lower() != ".xml":
        raise click.ClickException(f"{output} would be replaced; give a name that ends in .xml")
    logging.getLogger("mkdocs").addHandler(logging.StreamHandler())
    try:
        export = export_for_moodle(config_file, pages)
    except Abort as error:
        raise click.ClickException(f"{error.message.strip()} Nothing was written.") from None
    for problem in export.left_out:
        click.echo(problem)
    if not export.questions:
        raise click.ClickException("There is no exercise that Moodle can take. Nothing was written.")
    try:
        output.write_bytes(export.xml)
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written ({error.strerror}).") from None
    click.echo(f"Questions written to {output}: {export.questions}. Left out: {len(export.left_out)}.")


if __name__ == "__main__":
    main()
