"""It built, so it builds: each page that a release's own tests converted with no message."""

import json
from pathlib import Path

import pytest

V1, V2 = (json.loads((Path(__file__).parent / name / "pages.json").read_bytes()) for name in ("v1", "v2"))


@pytest.mark.parametrize("text", V1)
def test_a_page_of_version_1_builds(convert, text):
    assert convert(text).problems == []


@pytest.mark.parametrize("page", V2, ids=lambda page: page["text"][:40])
def test_a_page_of_version_2_builds(request, page):
    convert = request.getfixturevalue("convert_english" if "language" in page else "convert")
    options = {"configs": page.get("configs", {}), "chapter": page.get("chapter", "")}
    assert convert(page["text"], *page.get("extensions", []), **options).problems == []
