"""Windows' own Python and Deno, under Wine, with this project installed as an author would install it.

Debian 12's Wine cannot run Deno, so Wine comes in a Debian 13 of its own, which is kept in the user's cache.
Making it and entering it both need root. Run as a program, this module makes it ready.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from .chromium import install_system_packages
from .sites import QUIET, ROOT

DEBIAN = user_cache_path("mkdocs-lesson-wine") / "debian"
PREFIX = "/wine"
DRIVES = {"C": DEBIAN / "wine/drive_c", "D": DEBIAN / "wine/drive_d"}
PYTHON, PYTHON_VERSION = DRIVES["C"] / "Python", "3.12"
# pip reads the markers for this machine, so it would leave out what only Windows needs.
FOR_WINDOWS_ALONE = ["colorama"]
# The mounts are in a namespace of their own, so they end with the program.
ENTER = 'mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"'


def in_debian(*command: str, folder: str = "/", variables: Mapping[str, str] = {}) -> list[str]:
    """The command line that runs a program in that Debian, with no variable of this machine."""
    wine = {
        "PATH": "/usr/bin",
        "HOME": "/root",
        "LANG": "C.UTF-8",
        "WINEPREFIX": PREFIX,
        "WINEDEBUG": "-all",
        "XDG_RUNTIME_DIR": "/tmp",
    }
    settings = [f"{name}={value}" for name, value in {**wine, **QUIET, **variables}.items()]
    return [
        "unshare",
        "--mount",
        "sh",
        "-c",
        ENTER,
        str(DEBIAN),
        "env",
        "-i",
        "-C",
        folder,
        *settings,
        *command,
    ]


@contextmanager
def python(*arguments: str, folder: Path, **variables: str) -> Iterator["subprocess.Popen[str]"]:
    """Windows' Python, started in a folder of one of the DRIVES. Its two outputs come as one."""
    inside = f"/{folder.relative_to(DEBIAN)}"
    command = in_debian("wine", r"C:\Python\python.exe", *arguments, folder=inside, variables=variables)
    streams = subprocess.PIPE, subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(
        command, stdin=streams[0], stdout=streams[1], stderr=streams[2], encoding="cp1252", errors="replace"
    ) as process:
        try:
            yield process
        finally:
            subprocess.run(in_debian("wineserver", "--kill"))


def run_python(*arguments: str, folder: Path, **variables: str) -> str:
    """What it prints. A failure raises."""
    with python(*arguments, folder=folder, **variables) as process:
        said = process.communicate()[0]
    if process.returncode:
        raise RuntimeError(said)
    return said


def install_wine() -> None:
    if not (DEBIAN / "usr/lib/wine").exists() or (DEBIAN / "debootstrap").exists():
        print(f"Installing Debian 13 and Wine into {DEBIAN} (a few minutes, and 2 GB)", flush=True)
        if not shutil.which("debootstrap"):
            install_system_packages("debootstrap")
        shutil.rmtree(DEBIAN, ignore_errors=True)
        DEBIAN.mkdir(parents=True)
        command = ["debootstrap", "--variant=minbase", "--include=wine,wine64", "trixie", str(DEBIAN)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    if not DRIVES["D"].exists():
        print("Setting Wine up", flush=True)
        subprocess.run(in_debian("sh", "-c", "wineboot --init && wineserver --wait"), check=True)
        (DEBIAN / "wine/dosdevices/d:").symlink_to("../drive_d")
        DRIVES["D"].mkdir()


def install_python() -> None:
    if not (PYTHON / "python.exe").exists():
        print(f"Fetching Windows' Python {PYTHON_VERSION} from conda-forge", flush=True)
        command = ["micromamba", "create", "--quiet", "--yes", "--channel=conda-forge", "--platform=win-64"]
        subprocess.run([*command, "--prefix", str(PYTHON), f"python={PYTHON_VERSION}"], check=True)


def install_project() -> None:
    """Each time, from the working tree, with Windows' wheels of what it needs."""
    print("Installing the project for Windows", flush=True)
    pip, packages = [sys.executable, "-m", "pip", "--quiet"], PYTHON / "Lib/site-packages"
    shutil.rmtree(packages, ignore_errors=True)
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")  # A copy, or setuptools would leave its build folder in ours.
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "site", "tests", "build"))
        options = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
        options += ["--no-compile", "--constraint", str(ROOT / "constraints.txt"), "--target", str(packages)]
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, str(source)], check=True)
        wheel = next(Path(scratch).glob("*.whl"))
        subprocess.run([*pip, "install", *options, str(wheel), *FOR_WINDOWS_ALONE], check=True)
    (PYTHON / "Scripts").mkdir(exist_ok=True)
    shutil.move(packages / "bin/deno.exe", PYTHON / "Scripts/deno.exe")


def main() -> None:
    if sys.platform != "linux" or os.geteuid():
        raise SystemExit("Wine runs in a chroot, which needs Linux and root: run `sudo make test-windows`.")
    if not shutil.which("micromamba"):
        raise SystemExit("Windows' Python comes from conda-forge: put micromamba on PATH.")
    install_wine()
    install_python()
    install_project()


if __name__ == "__main__":
    main()
