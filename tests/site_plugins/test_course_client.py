import pytest

from harness.sites import ROOT, write_files
from site_plugins import course_client
from site_plugins.course_client import Course, CourseError
from site_plugins.packages import imports_of, read_packages
from site_plugins.problems import SetupError


def test_an_endless_loop_costs_one_message(monkeypatch):
    course = Course(read_packages([], ROOT))
    assert course.ask("evaluate", expression="print('bruit') or 0.1 + 0.2") == ["3/10"]
    with monkeypatch.context() as patch, pytest.raises(CourseError, match="endless loop"):
        patch.setattr(course_client, "PATIENCE", 0.2)
        course.ask("cell", code="while True: pass")
    assert course.ask("evaluate", expression="1 / 3") == ["1/3"]
    course.close()


def test_a_package_too_large_for_readers_is_refused(tmp_path):
    write_files(tmp_path, {"big/__init__.py": "", "big/data.bin": bytes(5_000_001)})
    with pytest.raises(SetupError, match=r"data.bin, the packages pass 5 MB"):
        read_packages(["big"], tmp_path)


def test_guarded_imports_are_optional_and_typing_imports_ignored():
    source = "if TYPE_CHECKING:\n import a\ntry:\n import b\nexcept ImportError:\n from c import d\n"
    assert imports_of(source) == (("b", "", 4, True), ("c", "d", 6, False))
