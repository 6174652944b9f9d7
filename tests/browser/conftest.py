import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import chromium_path, reader, unfold_figures
from tests.browser.host import Host

# Most tests end before optimized WebAssembly is ready, so only the hottest code is optimized. That,
# and emulating no GPU, saves over a third of the processor's work for a page.
THRIFTY = ["--js-flags=--wasm-tiering-budget=2000000000", "--disable-gpu"]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    launched = playwright.chromium.launch(executable_path=chromium_path(), args=THRIFTY)
    yield launched
    launched.close()


@pytest.fixture
def page(browser):
    with reader(browser) as fresh:
        yield fresh


@pytest.fixture
def course(built_course):
    with Host(built_course) as host:
        yield host


@pytest.fixture(scope="module")
def lesson(request, browser, built_course):
    """The course's page that the test module names as PAGE. Its tests share it, and its Python."""
    with Host(built_course) as host, reader(browser) as shared:
        shared.goto(host.url + request.module.PAGE)
        unfold_figures(shared)
        yield shared
