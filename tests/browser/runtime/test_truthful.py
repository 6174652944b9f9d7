"""Nothing passes for the answer to other inputs, and nothing that was typed leaks or is lost."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import CLIPBOARD, copied_by
from tests.browser.driver import PHONE, Figure, observers_told, reader
from tests.browser.host import Host
from tests.sites import build_site, write_site

FIGURES = """
    from typing import Annotated
    from site_builder.live import *

    def echo(*inputs):
        return View("|".join(inputs), summary="|".join(inputs))

    @figure(title="A light figure with a title of some length", presets={"Example": {"words": "e"}})
    def light(words: str = "w", own: str = "o"):
        return echo(words, own)

    @figure(title="A heavy figure with a title of some length", data=["data/big.bin"], record=0)
    def heavy(words: str = "w", own: str = "o"):
        return echo(words, own)

    @figure
    def tall(n: Annotated[int, Number(0, 9)] = 1, note: Annotated[str, Text(lines=30)] = ""):
        return str(n)
"""
PAGE = """
    ```{{live}} light
    :carry: words
    :caption: What the light figure shows, in enough words to fill a line.
    ```
    ```{{live}} heavy
    :share: words
    ```
    It is {{eval}}`words`. [Turn]({other}.md), [set](#heavy.own=linked), [both](#light.words=l).
"""
# What each figure and value shows, unless a reader can tell that it is no answer.
LIES = """() => [...document.querySelectorAll("live-figure, live-value")].flatMap((one) => {
    const output = one.querySelector(".figure-output") ?? one;
    const fields = one === output ? [document.querySelector("[name=words]")]
        : [...one.querySelectorAll(".control [name]")];
    const truth = fields.map((field) => field.value).join("|");
    const { opacity, visibility } = getComputedStyle(output);
    const isFleeting = one.matches("[state=busy]:not([data-slow])");
    const isBelieved = visibility === "visible" && opacity > 0.5 && !isFleeting;
    const heard = one.querySelector(".figure-summary")?.textContent;
    const said = [isBelieved && output.textContent, heard].filter(Boolean);
    return said.filter((text) => text !== truth).map((text) => `${text} for ${truth}`);
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "index.md": PAGE.format(other="next"),
        "next.md": PAGE.format(other="index"),
        "tall.md": "```{live} tall\n```",
        "figures/echoes.py": FIGURES,
        "data/big.bin": Random(0).randbytes(5_500_000),
    }
    folder = tmp_path_factory.mktemp("truthful")
    with Host(build_site(write_site(folder / "site", files), folder / "out")) as host:
        yield host


def without_python(page):
    page.add_init_script("WebAssembly.compile = () => new Promise(() => {})")
    return page


def turn(page):
    left = page.locator("main").element_handle()
    page.get_by_role("link", name="Turn").click()
    page.wait_for_function("left => !left.isConnected", arg=left)


@pytest.mark.parametrize("has_python", [False, True])
def test_no_picture_or_summary_passes_for_the_answer_to_other_inputs(page, site, has_python):
    dice, light, heavy = Random(has_python), Figure(page, "light"), Figure(page, "heavy")
    (page if has_python else without_python(page)).goto(site.url + "#heavy.own=first")

    def press(button):
        return button.count() and button.first.dispatch_event("click")

    def edit():
        field = dice.choice([light, heavy]).control(dice.choice(["words", "own"]))
        field.fill(dice.choice("wo123"))

    steps = {
        edit: 3,
        lambda: press(page.get_by_role("link", name=dice.choice(["set", "both"]), exact=True)): 2,
        lambda: press(page.get_by_role("button", name=dice.choice(["Example", "Undo"]))): 2,
        lambda: press(dice.choice([light, heavy]).button("Reset")): 1,
        lambda: turn(page): 2,
        page.reload: 0.3 if has_python else 2,
    }
    for step in [lambda: None, *dice.choices([*steps], [*steps.values()], k=30)]:
        step()
        assert page.evaluate(LIES) == []
        if has_python:
            light.live()
            expect(page.locator("[state=busy]")).to_have_count(0)
            assert page.evaluate(LIES) == []


def test_a_waiting_figure_offers_to_draw_a_links_inputs(page, site):
    page.goto(site.url + "#heavy.own=linked")
    heavy = Figure(page, "heavy")
    expect(heavy.output).to_be_hidden()
    heavy.button("Undo").click()
    expect(heavy.output).to_be_visible()
    page.get_by_role("link", name="set", exact=True).click()
    expect(heavy.reaches("drawn").output).to_be_hidden()
    expect(heavy.press("Show this example").output).to_have_text("w|linked")
    expect(heavy.output).to_be_visible()


def test_an_untouched_embed_does_not_speak_of_other_inputs(page, site):
    page.goto(site.url + "tall.html")
    page.evaluate(
        "src => document.body.prepend(Object.assign(document.createElement('iframe'), {src}))",
        "embed/light.html#light.own=theirs",
    )
    light = Figure(page.frame_locator("iframe"), "light")
    expect(light.output).to_be_hidden()
    expect(light.element.locator(".figure-summary")).to_be_empty()


def test_a_copied_link_holds_only_what_its_figure_reads(browser, site):
    with reader(browser, permissions=CLIPBOARD) as page:
        without_python(page).goto(site.url)
        light, heavy = Figure(page, "light"), Figure(page, "heavy")
        light.control("own").fill("private")
        light.control("words").fill("shared")
        heavy.control("own").fill("(Hi!) Bye.")
        link = copied_by(heavy.button("Copy link")).partition("#")[2]
        assert link == "at=figure-heavy&light.words=shared&heavy.own=%28Hi%21%29%20Bye%2E"


def test_undo_outlasts_a_page_turn_and_a_reload_but_not_a_later_edit(page, site):
    without_python(page).goto(site.url)
    light = Figure(page, "light")
    words = light.control("words")
    for away in [lambda: (turn(page), turn(page)), page.reload]:
        words.fill("mine")
        light.button("Example").click()
        away()
        expect(words).to_have_value("e")
        light.button("Undo").click()
        expect(words).to_have_value("mine")
    light.button("Example").click()
    turn(page)
    words.fill("later")
    turn(page)
    expect(words).to_have_value("later")
    expect(light.button("Undo")).to_have_count(0)


def test_reset_leaves_what_was_made_in_another_figure_or_lesson(page, site):
    without_python(page).goto(site.url)
    light, heavy = Figure(page, "light"), Figure(page, "heavy")
    words = light.control("words")
    words.fill("mine")
    heavy.control("own").fill("x")
    heavy.button("Reset").click()
    assert heavy.inputs() == {"words": "mine", "own": "o"}
    turn(page)
    expect(words).to_have_value("mine")
    light.button("Reset").click()
    for there in ["w", "mine", "w"]:
        expect(words).to_have_value(there)
        turn(page)
    heavy.control("words").fill("set below")
    heavy.button("Reset").click()
    expect(words).to_have_value("w")


COVERED = """() => {
    const lines = (one) => { const range = new Range(); range.selectNodeContents(one);
        return [...range.getClientRects()]; };
    const all = (selector) => [...document.querySelectorAll(selector)];
    const over = all(".tokenlore-notice, .figure-status").map(one => one.getBoundingClientRect());
    return all(".figure-title, .caption").filter((one) => lines(one).some((a) => over.some((b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    ))).map((one) => one.textContent);
}"""


def test_on_a_phone_nothing_covers_a_title_or_a_caption(browser, site):
    with reader(browser, **PHONE) as page:
        without_python(page).goto(site.url)
        light = Figure(page, "light")
        expect(Figure(page, "heavy").element).to_contain_text("Touch to start")
        for button in ["Example", "Reset"]:
            light.button(button).tap()
            light.control("words").fill("mine")
            light.button(button).tap()
            expect(light.notice).to_be_in_viewport(ratio=1)
            observers_told(page)
            assert page.evaluate(COVERED) == []


def test_a_refusal_is_said_by_its_field_when_the_output_is_out_of_sight(browser, site):
    with reader(browser, **PHONE) as page:
        page.goto(site.url + "tall.html")
        tall = Figure(page, "tall").set(n=12)
        expect(tall.output).not_to_be_in_viewport()
        expect(tall.notice).to_contain_text("from 0 to 9")
        expect(tall.notice).to_be_in_viewport(ratio=1)
        expect(tall.set(n=2).notice).to_have_count(0)


AS_SAFARI = """{
    const times = [];
    for (const name of ["pushState", "replaceState"]) {
        const real = History.prototype[name];
        History.prototype[name] = function (...given) {
            if (times.filter((time) => time > performance.now() - 10000).length >= 100)
                throw new DOMException("Too many", "SecurityError");
            times.push(performance.now());
            real.apply(this, given);
        };
    }
}"""


def test_links_work_after_safari_has_refused_the_history(page, site):
    page.add_init_script(AS_SAFARI)
    without_python(page).goto(site.url)
    link = page.get_by_role("link", name="both")
    link.evaluate("link => { for (let n = 0; n < 120; n++) link.click() }")
    page.get_by_role("link", name="Turn").click()
    expect(page).to_have_url(site.url + "next.html")
