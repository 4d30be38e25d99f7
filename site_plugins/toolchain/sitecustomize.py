"""Added to the trimmed library, so that Pyodide starts without what no figure uses.

Its event loop, package loader, help texts and error display would import half the standard library, and
make the start a sixth longer. Small modules stand in while Pyodide starts, then withdraw: a package that
imports asyncio gets the real one.
"""

import gc
import sys


class Folder:
    """Pyodide wants an object that it can ask for its path."""

    def __str__(self) -> str:
        return "/lib"


def withdraw() -> None:
    for name in STAND_INS:
        del sys.modules[name]
    gc.freeze()
    gc.enable()


STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "_pyodide.docstring": {"get_cmeth_docstring": lambda _: "", "dedent_docstring": str},
    "textwrap": {"dedent": str},
    "traceback": {"print_exception": sys.excepthook},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Folder(),
        "DSO_DIR": Folder(),
        "init_loaded_packages": withdraw,  # The last thing that Pyodide does.
    },
}
for name, content in STAND_INS.items():
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(content)
gc.disable()  # Start-up leaves no garbage worth looking for.
