"""Type-check the build's Deno scripts in the cache, where the npm packages that they import are."""

import subprocess
import sys

from deno import find_deno_bin

from site_plugins.toolchain import deno_environment, installed

if __name__ == "__main__":
    scripts = sorted(installed().glob("*.js"))
    command = [find_deno_bin(), "check", "--quiet", "--frozen", "--node-modules-dir=auto", *map(str, scripts)]
    sys.exit(subprocess.run(command, cwd=installed(), env=deno_environment()).returncode)
