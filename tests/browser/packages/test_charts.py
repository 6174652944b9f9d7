"""Plotly's charts under the strict policy. Any breach, or request to another host, fails a test."""

import pytest
from nbformat.v4 import new_output
from playwright.sync_api import expect

from site_builder.build import Builder
from site_builder.worker.show import PLOTLY
from site_builder.writers.disk import write_folder
from site_builder.writers.pages import site_files
from tests.browser.driver import PHONE, Figure, reader
from tests.browser.host import Host
from tests.site_builder.notebooks import code, notebook
from tests.sites import write_site

RAIN = """Rain's "><img src=x onerror=x></plotly-chart> $x$"""
POINTS = {
    "data": [{"type": "scattergl", "mode": "markers", "y": [3, 1, 2]}],
    "layout": {"title": RAIN, "width": 900},
}
BARS = f"""
from site_builder.live import figure

class Bars:
    def __init__(self, y):
        self.y = list(y)

    def _repr_mimebundle_(self, **_):
        return {{"{PLOTLY}": {{"data": [{{"type": "bar", "y": self.y}}]}}}}

@figure
def bars(n: int = 2):
    return Bars(range(1, n + 1))
"""


@pytest.fixture(scope="module")
def charts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charts")
    files = {
        "site.toml": 'run_cells = false\ndownload = "all.html"',
        "index.md": "# Bars\n\n```{live} bars\n```\n\n[On](01-saved.ipynb)",
        "01-saved.ipynb": notebook(
            "# Saved", code("1", new_output("display_data", {PLOTLY: POINTS}))
        ),
        "figures/bars.py": BARS,
    }
    site = write_site(folder / "site", files)
    write_folder(site_files(Builder(site).build()), folder / "out", site)
    return folder / "out"


def test_a_chart_follows_its_figure_and_a_saved_one_fits_a_phone(browser, charts):
    with Host(charts) as host, reader(browser, **PHONE) as page:
        page.goto(host.url)
        expect(page.locator("plotly-chart .point")).to_have_count(2)
        Figure(page, "bars").live().set(n=5)
        expect(page.locator("plotly-chart .point")).to_have_count(5)
        page.get_by_role("link", name="On", exact=True).click()
        expect(page.locator("plotly-chart .gtitle")).to_have_text(RAIN)
        expect(page.locator("plotly-chart .point")).to_have_count(3)
        assert page.locator("plotly-chart .main-svg").first.bounding_box()["width"] < 360


def test_an_embed_and_the_offline_file_draw_theirs(page, charts):
    with Host(charts) as host:
        page.goto(host.url + "embed/bars.html")
        expect(page.locator("plotly-chart .point")).to_have_count(2)
    page.goto((charts / "all.html").as_uri() + "#page=saved")
    expect(page.locator("plotly-chart:visible .point")).to_have_count(3)
