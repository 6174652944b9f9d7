from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure
from tests.browser.elsewhere.test_other_browsers import firefox, webkit  # noqa: F401
from tests.browser.host import Host
from tests.site_builder.notebooks import FIGURE, cells, code, notebook, random_cells
from tests.site_builder.samples import fenced
from tests.sites import build_site, write_site

CELLS = [
    code("%matplotlib inline\nimport numpy as np\nimport yaml"),
    code("steps, rate = np.arange(3), 2", tags=["remove-output"]),
    code("scale = 10"),
    code("1 / 0", tags=["raises-exception"]),
    code("print('<b>')\nint(steps.sum()) * scale * rate", tags=["hide-output"]),
    code(FIGURE + "def scaled(n: int = 1): return steps * scale * n"),
]


class Cell:
    def __init__(self, page, number):
        self.element = page.get_by_role("group", name=f"Cell {number}", exact=True)
        self.output = self.element.locator(".cell-output")
        self.editor = self.element.locator(".cm-content")
        self.verdict = self.element.locator(".exercise-verdict")

    def press(self, name):
        self.element.get_by_role("button", name=name, exact=True).click()
        expect(self.element).not_to_have_attribute("state", "running")
        return self

    def write(self, source):
        if not self.editor.count():
            self.press("Edit")
        expect(self.editor).to_be_visible()
        self.editor.press("ControlOrMeta+a")
        self.editor.page.keyboard.insert_text(source)
        return self


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "index.ipynb": notebook("# Cells", *CELLS),
        "plain.ipynb": notebook("# Plain", code("6 * 7")),
        "site.toml": 'packages = ["numpy"]\ndownload = "all.html"',
    }
    folder = tmp_path_factory.mktemp("cells")
    with Host(build_site(write_site(folder / "site", files), folder / "out")) as host:
        yield host


@pytest.mark.parametrize("offline", [False, True])
def test_a_cell_runs_after_the_edited_cells_before_it(page, site, offline):
    page.goto((site.folder / "all.html").as_uri() if offline else site.url)
    first, last = Cell(page, 1), Cell(page, 3)
    first.write("scale = 100")
    expect(first.element).to_contain_text("figures and values still use the original code")
    expect(last.element).to_contain_text("This output is from before your edit")
    expect(last.press("Run").output).to_have_text("<b>600")
    expect(last.element).not_to_contain_text("before your edit")
    expect(last.output).to_be_visible()
    expect(Figure(page, "scaled").set(n=2).output).to_have_text("[ 0 20 40]")
    first.write("scale = nothing")
    expect(last.press("Run").output).to_contain_text("an earlier cell")
    expect(last.output).to_contain_text("name 'nothing' is not defined")
    expect(last.press("Reset").output).to_have_text("<b>60")


def test_an_edit_is_kept_and_python_waits_for_run(page, site):
    site.sent.clear()
    page.goto(site.url + "plain.html")
    cell = Cell(page, 1).write("from htpy import b\nb['bold']")
    page.reload()
    expect(cell.editor).to_contain_text("b['bold']")
    expect(cell.element).to_have_attribute("data-edited", "")
    assert site.fetched("wasm") == []
    expect(cell.press("Run").output.locator("b")).to_have_text("bold")
    assert site.fetched("numpy") == []
    expect(cell.write("while True: print(1)").press("Run").verdict).to_contain_text("too much")
    cell.write("while True: pass").editor.press("Control+Enter")
    expect(cell.verdict).to_have_text("Running")
    expect(cell.press("Stop").verdict).to_have_text("Stopped.")
    expect(cell.press("Reset").output).to_have_text("42")
    expect(cell.editor).to_have_text("6 * 7")


# Each run is in a new worker, which imports NumPy anew.
RUN_TWICE = """async () => {
    const cell = [...document.querySelectorAll("code-cell")].at(-1);
    const ends = [];
    while (ends.length < 2) {
        cell.querySelector("[data-action=run]").click();
        while (cell.getAttribute("state") === "running")
            await new Promise(done => setTimeout(done, 50));
        const output = cell.querySelector(".cell-output").textContent;
        ends.push(`${cell.getAttribute("state")} ${output}`);
    }
    return ends;
}"""


@pytest.mark.full
def test_a_cell_in_firefox(firefox, site):  # noqa: F811
    firefox.goto(site.url)
    assert firefox.evaluate(RUN_TWICE) == ["passed <b>60"] * 2


@pytest.mark.full
def test_a_cell_in_webkit(site, monkeypatch):
    with webkit(monkeypatch) as driver:
        driver.set_script_timeout(120)
        driver.get(site.url)
        assert driver.execute_script(f"return ({RUN_TWICE})()") == ["passed <b>60"] * 2


DRAWS = """
import random
import numpy as np
from site_builder.live import figure
price = random.randint(100, 999), random.Random().randint(0, 10**9)
noise = np.random.randint(10**6), np.random.default_rng().integers(10**6)
@figure
def dice(text=""):
    draws = random.random(), np.random.rand(), np.random.default_rng().random()
    return f"{price} {noise} {draws}"
"""


def test_the_browser_gives_the_builds_answers(page, tmp_path):
    lesson = fenced("{setup}", DRAWS) + fenced("{live} dice", ":share: text")
    lesson += "{eval}`price` {eval}`text[:0] or price`\n"
    files = {
        "index.md": lesson,
        "figures/drawn.py": DRAWS.replace("def dice", "def other"),
        "other.md": fenced("{live} other"),
        "cells.md": cells(*random_cells(Random(3), 16)),
        "site.toml": 'packages = ["numpy"]',
    }
    with Host(build_site(write_site(tmp_path / "site", files), tmp_path / "out")) as host:
        page.goto(host.url)
        dice = Figure(page, "dice")
        built, price = dice.output.text_content(), page.locator("live-value").text_content()
        expect(dice.live().set(text="other").output).not_to_have_text(built)
        expect(page.locator("live-value")).to_have_attribute("state", "live")
        expect(page.locator("live-value")).to_have_text(price)
        expect(dice.output).to_contain_text(price)
        expect(dice.set(text="").output).to_have_text(built)
        page.goto(host.url + "other.html")
        other = Figure(page, "other")
        built = other.output.text_content()
        expect(other.live().set(text="other").output).not_to_have_text(built)
        expect(other.output).to_contain_text(built.rpartition(" (")[0])
        page.goto(host.url + "cells.html")
        count = page.locator("code-cell").count()
        for cell in (Cell(page, count // 2), Cell(page, count)):
            built = cell.output.text_content()
            expect(cell.press("Run").verdict).to_have_text("Ran in your browser.")
            expect(cell.output).to_have_text(built)
