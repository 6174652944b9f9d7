"""Markup, quotes and formulas in a picture, whoever draws it, and in a file of a reader's work."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure, python_held_back
from tests.browser.host import Host
from tests.browser.teaching.test_work import downloaded, load
from tests.site_builder.samples import fenced
from tests.sites import build_site, write_site

TEXT = """"'><u onclick=x>&amp;</script>$x$ \\n{name}$&<span data-tex="y">y</span>"""
FIGURES = f"""
from typing import Annotated
from site_builder.live import *

TEXT = {TEXT!r}

@figure(presets={{"Other": {{"text": TEXT + "2"}}}})
def everywhere(
    text: str = TEXT + "1",
    heard: Annotated[list, Simulation(lambda heard, text: [*heard, text])] = [],
):
    named = {{"x_label": text, "y_label": text + tex("z")}}
    pictures = [
        diagram([(text, "b", text, linked(text))], nodes={{"b": (text, sets(text=text))}}),
        plot(marks.heatmap([[1]], x=[text], y=[text], value_format=lambda _: text), **named),
        plot(marks.bars({{text: 1}}, label=text, key=text), x_label=None, y_label=None),
        plot(
            marks.line([0, 1], [0, 1], label=text),
            marks.dots([0], [1], names=[text]),
            marks.text((0, 0), text),
            marks.image([[0]], label=text),
            **named,
        ),
    ]
    return View([pictures, heard], summary=text)

@figure
def typed(formula: str = "x"):
    return tex(formula)
"""
PLACES = {
    ".node text": 2,
    ".diagram .label text": 1,
    ".matrix :is(.name, .tick, .values text)": 3,
    ".axis-label.x": 2,
    ".legend > span": 1,
    ".line-chart:not(.matrix) text:not(.tick)": 2,
    ".figure-summary": 1,
}
FOREIGN = "u, [onclick], script, img, a[href], [style*='url(']"
FORMULAS = [
    r"""\text{"'><u onclick=x>\&amp;}""",
    r"\operatorname{<u>}",
    r"\href{javascript:x}{a}",
    r"\url{javascript:x}",
    r"\includegraphics{//example.org/a.png}",
    r"\style{background:url(//example.org)}{a}",
    r"\color{red;background:url(//example.org)}a",
    r"""\colorbox{"><u>}{a}""",
    r"""\ref{"><u>}""",
    r"""\verb|"><u>|""",
    r"\def\a{\a\a}\a",
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    files = {
        "index.md": fenced("{live} everywhere") + fenced("{live} typed"),
        "01-quiz.md": fenced("{quiz} Say", ':answer: "a"'),
        "figures/a.py": FIGURES,
    }
    with Host(build_site(write_site(folder / "site", files), folder / "out")) as serving:
        yield serving


def test_in_a_picture_that_is_built_recorded_or_drawn_by_the_browser(page, host):
    figure, typed = Figure(page, "everywhere"), Figure(page, "typed")

    def shows(text):
        for selector, count in PLACES.items():
            expect(figure.element.locator(selector)).to_have_text([text] * count)
        expect(figure.output.locator("math")).to_have_text(["z", "z"])
        assert figure.output.locator(FOREIGN).count() == 0

    with python_held_back(page):
        page.goto(host.url)
        shows(TEXT + "1")
        figure.button("Other").click()
        shows(TEXT + "2")
    figure.press("Step forward").set(text=TEXT + "3").press("Step forward")
    shows(TEXT + "3")
    expect(figure.output).to_contain_text(f"{TEXT}2{TEXT}3")
    for formula in FORMULAS:
        expect(typed.set(formula=formula).output.locator("math, .bad-tex")).to_have_count(1)
        assert typed.output.locator(FOREIGN).count() == 0, formula


def test_in_a_file_of_work(page, host, tmp_path):
    page.goto(host.url + "quiz.html")
    page.get_by_label("Your answer").fill(TEXT)
    page.get_by_label("Your name").fill(TEXT)
    work = json.loads(downloaded(page, tmp_path / "work.json").read_text())
    work["work"]["quiz:place"] = {"title": TEXT, "section": TEXT, "anchor": TEXT, "time": 1}
    page.get_by_role("button", name="Clear").click()

    def told(**changes):
        content = json.dumps(work | changes).encode()
        return load(page, {"name": "<u>{name}", "mimeType": "", "buffer": content})

    expect(told(site={"title": TEXT, "url": ""})).to_contain_text(TEXT)
    expect(told()).to_have_text("<u>{name} is loaded.")
    for label in ("Your answer", "Your name"):
        expect(page.get_by_label(label)).to_have_value(TEXT)
    expect(told(name=TEXT + "!")).to_contain_text(TEXT + "!")
    page.locator(".site-title").click()
    expect(page.locator(".continue bdi")).to_have_text(f"{TEXT} › {TEXT}")
    assert page.locator(".continue a").get_attribute("href").startswith(host.url + "quiz.html#")
    assert page.locator("u, [onclick]").count() == 0
