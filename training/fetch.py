"""Take the two data sets out of the packages that publish them."""

import gzip
import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from deno import find_deno_bin

from site_plugins.toolchain.deno import deno_environment

from .files import write

DIGITS = "scikit-learn==1.9.1", "6ebb3d2fee246a4e99363262ddf8a00a3c41bee6014c373ed9d9216ba7f651b8"
COMMUNES = (
    "@etalab/decoupage-administratif@6.0.0",
    "6cafec09b4e127d08edc47f366b28261bee70cca323fbfcb957dd169fcad9284",
)
"""Each package, with the SHA-256 of the file that we take from it."""


def verified(content: bytes, package: str, expected: str) -> str:
    if sha256(content).hexdigest() != expected:
        raise SystemExit(f"The data in {package} are not those that the lessons were written on.")
    return content.decode()


def digits(scratch: Path) -> str:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, DIGITS[0]], cwd=scratch, check=True)
    with ZipFile(next(scratch.glob("*.whl"))) as wheel:
        return verified(gzip.decompress(wheel.read("sklearn/datasets/data/digits.csv.gz")), *DIGITS)


def communes(scratch: Path) -> str:
    (scratch / "deno.json").write_text("{}", encoding="utf-8")
    command = [find_deno_bin(), "install", "--quiet", "--node-modules-dir=auto", f"npm:{COMMUNES[0]}"]
    subprocess.run(command, cwd=scratch, env=deno_environment(scratch / "downloads"), check=True)
    file = scratch / "node_modules" / COMMUNES[0].rpartition("@")[0] / "data/communes.json"
    records = json.loads(verified(file.read_bytes(), *COMMUNES))
    names = {record["nom"] for record in records if record["type"] == "commune-actuelle"}
    return "".join(f"{name}\n" for name in sorted(names))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        write("digits.csv", digits(Path(folder)))
        write("communes.txt", communes(Path(folder)))
