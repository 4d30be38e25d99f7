"""Write into lesson_core/data."""

import json
from pathlib import Path

DATA = Path(__file__).parents[1] / "lesson_core/data"


def write(name: str, text: str) -> None:
    (DATA / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {name}")


def write_json(name: str, entries: dict[str, object]) -> None:
    """One entry a line, so that a diff says which have changed."""
    lines = (
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}" for key, value in entries.items()
    )
    write(name, "{\n" + ",\n".join(lines) + "\n}\n")
