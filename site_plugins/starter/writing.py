"""Copy the starter's files into a folder."""

import json
from importlib.metadata import distribution
from pathlib import Path

FILES = {
    "mkdocs.yml": "mkdocs.yml",
    "docs/index.md": "index.md",
    ".github/workflows/pages.yml": "pages.yml",
    ".gitignore": "gitignore.txt",
}
"""The source of each. A package cannot be trusted to keep hidden files."""
NAME = "mkdocs-lesson"
UNREACHABLE = f"""\
# The plugin was installed from this computer, which GitHub cannot reach.
# Replace ADDRESS by that of its repository, as in git+https://host/owner/name
{NAME} @ ADDRESS
"""


def write_course(folder: Path) -> None:
    """Write all the files or, if one of them is there, none."""
    texts = {path: Path(__file__).with_name(name).read_text("utf-8") for path, name in FILES.items()}
    texts["requirements.txt"] = requirement()
    taken = [path for path in texts if (folder / path).exists() or (folder / path).is_symlink()]
    if taken:
        raise FileExistsError(f"{folder} already has {', '.join(taken)}")
    for path in texts:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        with (folder / path).open("x", encoding="utf-8") as file:
            file.write(text)


def requirement() -> str:
    """Name this very plugin for pip. pip has noted where it came from, unless that was an index."""
    installed = distribution(NAME)
    if not (noted := installed.read_text("direct_url.json")):
        return f"{NAME}=={installed.version}\n"
    origin = json.loads(noted)
    if origin["url"].startswith("file:"):
        return UNREACHABLE
    if vcs := origin.get("vcs_info"):
        return f"{NAME} @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}\n"
    return f"{NAME} @ {origin['url']}\n"
