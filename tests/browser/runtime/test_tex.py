"""`tex` in pictures that the browser's Python draws."""

from playwright.sync_api import expect

from tests.browser.driver import Figure
from tests.browser.host import Host
from tests.sites import build_site, write_site

FILES = {
    "site.toml": "[macros]\nhalf = '\\frac12'",
    "index.md": """
        ```{setup}
        from site_builder.live import figure, marks, plot, tex

        @figure
        def typed(formula: str = "q_i", note: str = ""):
            return [tex(formula), note]

        @figure
        def matrix():
            return plot(marks.heatmap([[7]], x=[tex("k_1")], y=["q"]), x_label="Key", y_label="")
        ```
        ```{live} typed
        :share: formula
        ```
        ```{live} matrix
        ```
        Again: {eval}`tex(formula)`
    """,
}


def test_temml_comes_only_for_a_new_formula_and_bad_tex_is_said(page, tmp_path):
    with Host(build_site(write_site(tmp_path / "site", FILES), tmp_path / "out")) as host:
        page.goto(host.url)
        typed = Figure(page, "typed").live().set(note="!")
        expect(typed.output).to_have_text("qi!")
        assert not [path for path, _ in host.sent if "temml." in path]
        Figure(page, "matrix").output.locator("[data-axes]").hover()
        expect(page.locator(".plot-reading b msub")).to_have_text("k1")
        typed.set(formula=r"\half \mathbbm R")
        for home in (typed.output, page.locator("live-value")):
            expect(home.locator("math mfrac")).to_have_text("12")
        typed.set(formula=r"<img src=x> \nosuch")
        expect(typed.output.locator(".bad-tex")).to_contain_text(r"<img src=x> \nosuch (Unsupp")
