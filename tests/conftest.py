import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from harness.chromium import launch
from harness.reader import LESSON_1, all_live
from harness.server import Host
from harness.sites import ROOT, build

expect.set_options(timeout=15_000)


def built_once(course, tmp_path_factory):
    """For the whole run: its parallel workers' temporary folders have one parent."""
    base = tmp_path_factory.getbasetemp()
    site = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"site-of-{course.name}"
    with FileLock(f"{site}.lock"):
        if not site.exists():
            build(course, base / "building").rename(site)
    return site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This course."""
    return built_once(ROOT, tmp_path_factory)


@pytest.fixture
def parabola(tmp_path):
    """The example course, to edit."""
    return shutil.copytree(ROOT / "examples/parabola", tmp_path / "cours")


@pytest.fixture(scope="session")
def parabola_site(tmp_path_factory):
    return built_once(ROOT / "examples/parabola", tmp_path_factory)


@pytest.fixture(scope="session")
def host_that_the_site_knows(tmp_path_factory):
    """Only a site that was built with its address has instant navigation."""
    with Host(tmp_path_factory.mktemp("addressed"), "/cours/") as server:
        build(ROOT, server.root, SITE_URL=server.url)
        yield server


@pytest.fixture
def instant_host(host_that_the_site_knows):
    host_that_the_site_knows.served.clear()
    host_that_the_site_knows.faults.clear()
    return host_that_the_site_knows


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def host(site):
    """The course, always under a sub-path."""
    with Host(site, "/cours/") as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages that keep their `errors`. None may throw, or ask anything of another host."""
    contexts, thrown, requests = [], [], []

    def open_page(**options):
        contexts.append(browser.new_context(locale="fr-FR", **options))
        page = contexts[-1].new_page()
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: thrown.append(f"{error} {error.stack}"))
        contexts[-1].on("request", lambda request: requests.append(request.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in thrown if "__md_" not in error] == []  # Material, under a strict CSP.
    assert [url for url in requests if not url.startswith(("http://127.0.0.1:", "file:", "blob:"))] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(host, new_page):
    """Opens a page of the course and waits for its figures. The console must stay free of errors."""
    pages = []

    def go(path=LESSON_1, **options):
        pages.append(new_page(**options))
        pages[-1].goto(host.url + path)
        all_live(pages[-1])
        return pages[-1]

    yield go
    assert [error for page in pages for error in page.errors] == []
