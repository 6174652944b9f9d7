"""The built course in a real browser, for the benchmarks that need one."""

import os
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import chromium_path
from tests.browser.host import Host
from tests.sites import ROOT, build_site

_scratch = tempfile.TemporaryDirectory()


@cache
def built_course():
    ready = os.environ.get("TOKENLORE_BUILT_COURSE")
    return Path(ready) if ready else build_site(ROOT / "content", Path(_scratch.name, "course"))


@contextmanager
def course_in_browser():
    with Host(built_course()) as host, sync_playwright() as playwright:
        yield host, playwright.chromium.launch(executable_path=chromium_path())
