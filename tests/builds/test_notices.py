"""Whatever the site ships has a notice: the works are found in the built files, not in a list of ours."""

import json
import re
from pathlib import Path

import material
import pytest

LICENCES = "assets/lesson/licences"

# Compiled code names no packages, so each work is known by a string that it leaves in Pyodide's files.
# ABSENT_MARKERS are for the day when Pyodide links these libraries in.
MARKERS = {
    "bzip2": b"BZ2_bzCompress",
    "cfuhash": b"_Py_hashtable_new",
    "Emscripten": b"emscripten_stack_",
    "error-stack-parser": b"ErrorStackParser",
    "Expat": b"PyInit_pyexpat",
    "HACL*": b"HACL*",
    "hiwire": b"hiwire_new",
    "libffi": b"ffi_prep_cif",
    "liblzma": b"lzma_code",
    "libmpdec": b"libmpdec",
    "LLVM runtime libraries": b"__cxa_throw",
    "Mersenne Twister": b"PyInit__random",
    "mimalloc": b"mimalloc: error",
    "MiniLZ4": b"MiniLZ4",
    "musl": b"__fmodeflags",
    "pyzstd": b"PyInit__zstd",
    "SQLite": b"sqlite3_open",
    "stackframe": b"StackFrame",
    "Unicode Character Database": b"PyInit_unicodedata",
    "uvloop": b"asyncio/sslproto.py",
    "zlib": b"inflateInit",
    "zstd": b"ZSTD_compress",
}
ABSENT_MARKERS = {"libuuid": b"uuid_generate_time", "ncurses": b"PyInit__curses", "OpenSSL": b"EVP_Digest"}

# The notices' names for packages, files and Material's folders of icons, where they differ.
NAMES = {
    "clipboard": "clipboard.js",
    "fontawesome": "Font Awesome Free",
    "material": "Material Design Icons",
    "min": "lunr-languages",
    "tinyseg": "TinySegmenter",
}


def without_notice(site, notice, works):
    """Each work has a line "## name" there. A mention will not do: some are called `once` or `select`."""
    text = (site / LICENCES / notice).read_text(encoding="utf-8")
    named = {name.lower() for name in re.findall(r"^## (.+)$", text, re.MULTILINE)}
    return {work for work in works if NAMES.get(work, work).lower() not in named}


def read_all(site, *patterns):
    return [path.read_text(encoding="utf-8") for pattern in patterns for path in site.rglob(pattern)]


def bundled_packages(site):
    packages = set()
    for source_map in map(json.loads, read_all(site, "*.map")):
        # A package that comes already bundled, like clipboard.js, names its own in comments.
        for text in source_map["sources"] + source_map.get("sourcesContent", []):
            packages.update(re.findall(r"node_modules/((?:@[\w.-]+/)?[\w.-]+)/", text or ""))
        packages.update(re.findall(r"^(?!src/)(\w[\w.-]*)/", "\n".join(source_map["sources"]), re.MULTILINE))
    return packages - {"node_modules"}


def search_languages(site):
    works = {path.stem for path in site.glob("assets/javascripts/lunr/*")}
    for script in read_all(site, "wordcut.js"):
        works.update(re.findall(r"""\brequire\(["'](\w[\w-]*)["']\)""", script))
    # Browserify's names: `fs` is an empty stub, and the others are aliases of `process` and `util`.
    return works - {"fs", "_process", "sys"}


def icon_sets(site):
    outline = re.compile(r"""<path [^>]*?\bd=["']([^"']+)""")
    shipped = {path for text in read_all(site, "*.html", "*.css") for path in outline.findall(text)}
    return {
        folder.name
        for folder in (Path(material.__file__).parent / "templates/.icons").iterdir()
        if any(shipped.intersection(outline.findall(icon)) for icon in read_all(folder, "*.svg"))
    }


@pytest.mark.parametrize(
    ("find", "known"),
    [
        (bundled_packages, {"rxjs", "lunr", "tiny-emitter", "material-design-color"}),
        (search_languages, {"min"}),
        (icon_sets, {"material"}),
    ],
)
def test_what_the_theme_ships_has_a_notice(site, find, known):
    works = find(site)
    assert known <= works, "the search no longer finds what it should"
    assert not without_notice(site, "Material-components.txt", works)


def test_what_pyodide_ships_has_a_notice(site):
    shipped = b"".join(path.read_bytes() for path in site.glob("assets/lesson/pyodide-*/*"))
    works = {work for work, marker in (MARKERS | ABSENT_MARKERS).items() if marker in shipped}
    assert not without_notice(site, "Pyodide-components.txt", works)
    assert not MARKERS.keys() - works, "either the work has left Pyodide, or its marker has changed"


def test_the_notices_name_the_published_files_and_no_other(site):
    published = {path.name for path in (site / LICENCES).iterdir() if path.stat().st_size}
    index = (site / LICENCES / "NOTICE.txt").read_text(encoding="utf-8")
    assert set(re.findall(r"[\w.-]+\.txt", index)) == published - {"NOTICE.txt"} | {"communes.txt"}
