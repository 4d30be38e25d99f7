import os
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from harness.chromium import launch
from harness.pages import converter_for
from harness.profiles import Profiles
from harness.reader import LESSON_1, all_live, end_the_start
from harness.server import Host
from harness.sites import OPTIMISING, ROOT, build
from site_plugins.builder import Builder

expect.set_options(timeout=15_000)
# Most builds here end before optimising Pyodide's wasm can pay, and it takes a third of their time.
os.environ["DENO_V8_FLAGS"] = "--liftoff-only"
# Or each of a hundred builds would compile the plugin again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def built_once(course, tmp_path_factory):
    """For the whole run: its parallel workers' temporary folders have one parent."""
    base = tmp_path_factory.getbasetemp()
    site = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"site-of-{course.name}"
    with FileLock(f"{site}.lock"):
        if not site.exists():
            build(course, base / "building", **OPTIMISING).rename(site)
    return site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This course."""
    return built_once(ROOT, tmp_path_factory)


@pytest.fixture(scope="session", autouse=True)
def course_first(request):
    """One worker builds the course at once, while the other runs tests that need none. Or both would wait."""
    is_needed = any("site" in test.fixturenames for test in request.session.items)
    if is_needed and os.environ.get("PYTEST_XDIST_WORKER") == "gw0":
        request.getfixturevalue("site")


@pytest.fixture
def parabola(tmp_path):
    """The example course, to edit."""
    return shutil.copytree(ROOT / "examples/parabola", tmp_path / "cours")


@pytest.fixture(scope="session")
def parabola_site(tmp_path_factory):
    return built_once(ROOT / "examples/parabola", tmp_path_factory)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def profiles(playwright):
    return Profiles(launch(playwright))


@pytest.fixture
def host(site):
    """The course, always under a sub-path."""
    with Host(site, "/cours/") as server:
        yield server


@pytest.fixture
def instant_host(site, host):
    """The course with instant navigation, which works between the pages that the sitemap lists.

    A build that is not told its address lists none. test_one_owner.py tries one that is.
    """
    pages = (path.relative_to(site).as_posix() for path in site.rglob("index.html"))
    urls = "".join(f"<url><loc>{host.url}{page.removesuffix('index.html')}</loc></url>" for page in pages)
    host.faults["*/sitemap.xml"] = lambda reply: setattr(reply, "body", f"<urlset>{urls}</urlset>".encode())
    return host


@pytest.fixture
def without_python(host):
    """For what must not depend on it; and the tests are the quicker for it."""
    host.faults["*/worker.js"] = lambda reply: setattr(reply, "body", b"")
    return host


@contextmanager
def opening_pages(profiles):
    """Opens pages that keep their `errors`. None may throw, or ask anything of another host."""
    thrown, requests = [], []

    def record(request):
        requests.append(request.url)

    def open_page(viewport=None, color_scheme=None, reduced_motion=None, disposable=False, **options):
        context = in_use.enter_context(profiles.disposable() if disposable else profiles.profile(**options))
        context.on("request", record)
        in_use.callback(context.remove_listener, "request", record)
        page = context.new_page()
        if viewport:
            page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: thrown.append(f"{error} {error.stack}"))
        return page

    with ExitStack() as in_use:
        yield open_page
    # Material's own: under a strict CSP, and in its search worker on a host that sends scripts as text.
    assert [
        error for error in thrown if "__md_" not in error and "javascripts/workers/search." not in error
    ] == []
    assert [url for url in requests if not url.startswith(("http://127.0.0.1:", "file:", "blob:"))] == []


@pytest.fixture
def new_page(profiles):
    with opening_pages(profiles) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def lasting_page(site, profiles):
    """Opens a page of the course that a file's tests share, because it is slow to get ready."""
    with Host(site, "/cours/") as host, opening_pages(profiles) as open_page:

        def go(path):
            page = open_page()
            page.goto(host.url + path)
            return page

        yield go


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
        end_the_start(pages[-1])
        return pages[-1]

    yield go
    assert [error for page in pages for error in page.errors] == []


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
