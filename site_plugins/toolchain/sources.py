"""Source files as git stores them, whatever line endings a checkout gave them."""

from pathlib import Path

SOURCES = {".css", ".js", ".json", ".md", ".py", ".pyi", ".toml"}


def text_bytes(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


def shipped_bytes(path: Path) -> bytes:
    """A data file stays as it is: a program may count on its every byte."""
    return text_bytes(path) if path.suffix in SOURCES else path.read_bytes()
