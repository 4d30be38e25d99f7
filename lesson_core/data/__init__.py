"""Public data, and the weights that were trained on them. README.md gives their sources and licences.

In the browser, a file of this folder is downloaded only when it is opened.
"""

import os


def text_of(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
