"""Type-check the build's Deno scripts, against the types that the pinned npm packages bring."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from deno import find_deno_bin

from site_plugins.toolchain.deno import TOOLS

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for path in [TOOLS / "deno.json", TOOLS / "deno.lock", *map(Path, sys.argv[1:])]:
            shutil.copy(path, scratch)
        command = [find_deno_bin(), "check", "--quiet", "--frozen", "."]
        sys.exit(subprocess.run(command, cwd=scratch).returncode)
