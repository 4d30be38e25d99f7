"""Join our ES modules into one classic script: it takes one request, and runs from the disk too.

Our scripts use only `import { a, b } from "./file.js"` and `export` before a declaration.
"""

import re
from pathlib import Path

from .sources import text_bytes

IMPORT = re.compile(r'^import (\{[\w,\s]+\}) from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:class|const|function) (\w+))", re.MULTILINE)
# A comment that starts a line, a JSDoc type, or indentation. No string of ours spans lines or holds `/** @`.
FOR_READERS_OF_CODE = re.compile(rb"^ *(?:/\*(?s:.*?)\*/|//.*)\s*|/\*\* @(?s:.*?)\*/ ?|^ +", re.MULTILINE)


def bare(code: bytes) -> bytes:
    """One of our scripts or style sheets, a third lighter."""
    return FOR_READERS_OF_CODE.sub(b"", code)


def linked(entry: Path) -> bytes:
    root, modules = entry.parent.resolve(), dict[str, str]()

    def add(path: Path) -> str:
        """Add a module after those that it imports, and give the constant that holds its exports."""
        name = re.sub(r"\W", "_", path.resolve().relative_to(root).as_posix())
        if name not in modules:
            source = text_bytes(path).decode()
            body = IMPORT.sub(lambda found: f"const {found[1]} = {add(path.parent / found[2])};", source)
            exports = ", ".join(EXPORT.findall(body))
            modules[name] = (
                f"const {name} = (() => {{\n{EXPORT.sub('', body)}return {{ {exports} }};\n}})();\n"
            )
        return name

    add(entry)
    return f'(() => {{\n"use strict";\n{"".join(modules.values())}}})();\n'.encode()
