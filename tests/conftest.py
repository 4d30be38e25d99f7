import pytest

from harness.sites import ROOT, build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This course, built once."""
    return build(ROOT, tmp_path_factory.mktemp("site"))
