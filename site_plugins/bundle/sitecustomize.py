"""Added to the trimmed library, so that Pyodide starts without its event loop.

No figure awaits, and the loop would import asyncio, ssl, subprocess and logging. Empty modules stand in
while Pyodide starts, then withdraw: a package that imports asyncio gets the real one.
"""

import sys

STAND_INS = {name: type(sys)(name) for name in ("asyncio", "pyodide.webloop")}


def withdraw() -> None:
    for name in STAND_INS:
        del sys.modules[name]


vars(STAND_INS["pyodide.webloop"])["_initialize_event_loop"] = withdraw
sys.modules.update(STAND_INS)
