"""The model is 23 MB, so it comes only when a reader asks for what was not recorded."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader, unfold_figures

WITH_THE_MODEL = {
    "next-token": ["next_token", "sampling", "other_cuts", "move_the_cuts"],
    "where-a-prompt-ends": ["prompt_end", "healing"],
    "making-a-model-obey": ["obey", "forced_cut"],
    "inside-the-model": ["two_meanings", "cut_attention"],
    "measuring-fairly": ["scores_by_language"],
    "tokenizers-at-work": ["padded_prompt", "truncated_prompt", "new_token"],
}
UNRECORDED = """async figure => {
    const gestures = () => [...figure.querySelectorAll(
        "[data-preset], .figure-output [data-set], [type=radio], [type=checkbox], option")];
    const [start, missing] = [figure.inputs, []];
    for (let at = 0; at < gestures().length; at++) {
        const part = gestures()[at];
        if (part.matches("option")) figure.set({ [part.closest("select").name]: part.value });
        else part.click();
        let found;
        while ((found = figure.recording.find(figure.inputs)) instanceof Promise) await found;
        if (!found) missing.push(figure.inputs);
        figure.set(start);
        await new Promise(done => setTimeout(done));
    }
    return [gestures().length, missing];
}"""


def heavy(host):
    return host.fetched("pythia-14m") + host.fetched("numpy")


@pytest.mark.parametrize("name", WITH_THE_MODEL)
def test_presets_and_first_presses_need_no_model(page, course, name):
    page.route("**/wasm.*", lambda route: route.abort())  # The page's other figures can wait.
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{course.url}{name}.html")
    unfold_figures(page)
    for one in WITH_THE_MODEL[name]:
        figure = Figure(page, one)
        status = figure.element.locator(".figure-status")
        expect(status).to_contain_text("Examples are ready; anything else fetches 2")
        tried, missing = figure.element.evaluate(UNRECORDED)
        assert tried and not missing, one
    assert heavy(course) == []


def test_the_model_comes_when_it_is_needed_can_be_retried_and_stays(browser, course):
    with reader(browser, **PHONE) as page:
        page.goto(course.url + "vectors.html")
        Figure(page, "wrong_tokenizer").set(text="Hello")
        for name, figure, inputs in [
            ("where-a-prompt-ends", "ruled_out", {"text": "of Americ"}),
            ("making-a-model-obey", "vocabulary_mask", {"written": '{"n'}),
        ]:
            page.locator(f"nav a[href$='{name}.html']").first.dispatch_event("click")
            Figure(page, figure).set(**inputs)
        page.locator("nav a[href$='next-token.html']").first.dispatch_event("click")
        figure = Figure(page, "next_token")
        figure.output.get_by_role("button").first.tap()
        expect(figure.output).to_contain_text("4 tokens")
        assert heavy(course) == []

        page.route("**/pythia-14m*", lambda route: route.abort())
        figure.output.get_by_role("button").first.click()  # A tap so soon would be a double one.
        expect(figure.reaches("failed").failure).to_contain_text("pythia-14m")
        page.unroute("**/pythia-14m*")
        figure.press("Retry")
        expect(figure.control("text")).to_have_value("Thank you very much for")
        assert figure.tokens() == ["Thank", " you", " very", " much", " for"]

        page.locator("a[rel=next]").tap()
        Figure(page, "prompt_end").set(text="Thank you very")
        assert len(course.fetched("pythia-14m")) == 1
