import pytest

from harness.pages import converter_for
from site_plugins.builder import Builder


def speaking(language):
    builder = Builder()
    yield converter_for(builder, language)
    builder.tools.course.save()  # Keeps the answers, so that the next run is quick.
    builder.close()


@pytest.fixture(scope="session")
def convert():
    yield from speaking("fr")


@pytest.fixture(scope="session")
def convert_english():
    yield from speaking("en-GB")
