import pytest

from harness.sites import write_files
from site_plugins.bundle.packages import imports_of, read_packages
from site_plugins.problems import SetupError


def test_a_package_too_large_for_readers_is_refused(tmp_path):
    write_files(tmp_path, {"big/__init__.py": "", "big/data.bin": bytes(5_000_001)})
    with pytest.raises(SetupError, match=r"data.bin, the packages pass 5 MB"):
        read_packages(["big"], tmp_path)


def test_guarded_imports_are_optional_and_typing_imports_ignored():
    source = "if TYPE_CHECKING:\n import a\ntry:\n import b\nexcept ImportError:\n from c import d\n"
    assert imports_of(source) == (("b", "", 4, True), ("c", "d", 6, False))
