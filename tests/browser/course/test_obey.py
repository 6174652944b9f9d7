import json

from playwright.sync_api import expect

from tests.browser.driver import Figure

PAGE = "making-a-model-obey.html"


def touched(lesson, name):
    """A figure that uses the model waits for this."""
    figure = Figure(lesson, name)
    figure.control("prompt").click()
    return figure.live()


def test_the_model_writes_json_and_a_forced_cut_changes_it(lesson):
    obey = touched(lesson, "obey").press("JSON").set(temperature=0)
    obey.control("step").press("End")
    expect(obey.output).to_contain_text("The answer a model")
    assert json.loads("".join(obey.live().tokens())) == {"name": "Tom", "age": 31}
    obey.set(straddle=False).control("step").press("End")
    expect(obey.output).to_contain_text("The answer a model")
    assert obey.live().tokens()[-4:-2] == [" ", "1"]


def test_the_reader_writes_an_answer_from_allowed_tokens(lesson):
    mask = Figure(lesson, "vocabulary_mask")
    mask.control("form").click()
    mask.live().press("a choice")
    # By hand: the space, and each beginning of " Yes" and " No".
    expect(mask.output).to_contain_text("6 of 50,277 tokens allowed")
    mask.output.get_by_role("button", name="Y", exact=True).click()
    expect(mask.output).to_contain_text("2 of 50,277 tokens allowed")
    mask.output.get_by_role("group", name="Inside one part").focus()
    for key in ("End", "Enter"):
        lesson.keyboard.press(key)
    expect(mask.control("written")).to_have_value(" Yes")
    expect(mask.output).to_contain_text("This is a whole answer")


def test_the_forced_cut_splits_the_space_from_the_number(lesson):
    cuts = touched(lesson, "forced_cut").press("a number")
    chips = cuts.output.locator(".chip")
    assert chips.all_text_contents() == [" 8", "\n", " ", "8", "\n"]
    cuts.control("answer").fill("eight")
    expect(cuts.element).to_contain_text("does not fit the schema")


def test_the_figure_that_needs_no_model_fetches_no_numpy(page, course):
    page.goto(course.url + PAGE)
    Figure(page, "vocabulary_mask").set(written="{")
    assert course.fetched("pythia-14m") + course.fetched("numpy") == []
