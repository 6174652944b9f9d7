"""What a pointer, a key or a link does in a lesson. The tests share one tab, and so one Python."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.bpe.references import reference_encode, tiktoken_encoding
from tests.browser.driver import Figure, observers_told, python_held_back, unfold_figures
from tests.browser.gliding import Glide

PAGE = "glossary.html"


@pytest.fixture
def figure(lesson):
    """Goes to a page by its link in the contents, and resets a figure of it."""

    def on(page, name):
        if not lesson.url.partition("#")[0].endswith(f"/{page}.html"):
            lesson.locator(f"a[href$='{page}.html']").first.dispatch_event("click")
            expect(lesson.locator(f"live-figure[name={name}]").first).to_be_attached()
            unfold_figures(lesson)
        found = Figure(lesson, name)
        found.element.scroll_into_view_if_needed()
        return found.press("Reset")

    return on


def test_a_token_lights_up_its_id(figure):
    both = figure("what-a-model-sees", "text_to_ids")
    both.output.locator(".chip").first.hover()
    expect(both.output.locator(".verbatim [data-lit]")).to_have_text([str(both.ids()[0])])


def test_the_links_of_the_text_take_training_to_its_end(lesson, figure):
    training = figure("training", "count_and_merge").set(words="aaa 5")
    lesson.get_by_role("link", name="From there on").click()
    lesson.get_by_role("link", name="Ask for 30 merges").click()
    expect(training.output).to_contain_text("Every pair that is left occurs only once.")
    assert training.live().tokens(6) == ["blu", "er"]


def test_be_the_trainer_by_keyboard(lesson, figure):
    game = figure("training", "be_the_trainer")
    game.output.locator(".offered").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        lesson.keyboard.press(key)
    expect(game.output).to_contain_text("Pick merge 2 of 3.")
    assert game.live().tokens(0) == ["b", "e", "r", "ry"]


def test_the_readers_words_go_with_them_to_the_next_lesson_and_back(lesson, figure):
    figure("training", "count_and_merge").set(words="bear 9")
    lesson.locator("a[rel=next]").click()
    replay = Figure(lesson, "replay").live()
    expect(replay.control("words")).to_have_value("bear 9")
    expect(replay.press("Reset").control("words")).to_have_value(re.compile("^berry 5"))
    lesson.go_back()
    expect(Figure(lesson, "count_and_merge").control("words")).to_have_value("bear 9")


def test_a_caption_brings_back_the_words_that_the_text_describes(lesson, figure):
    replay = figure("encoding", "replay")
    seven = replay.control("words").input_value()
    replay.set(words="bc 9, ab 3, abd 2")
    lesson.locator(".caption").get_by_role("link", name="go back to the seven").last.press("Enter")
    expect(replay.control("words")).to_have_value(seven)
    expect(Figure(lesson, "ban_a_merge").live().output).to_contain_text("berr")


def test_pressing_the_line_between_two_tokens_names_the_rules(lesson, figure):
    boundaries = figure("real-tokenizers", "boundaries").set(text="strawberry jam", model="gpt2")
    raw = boundaries.output.get_by_role("button").filter(has_text="raw")
    raw.scroll_into_view_if_needed()
    box = raw.bounding_box()
    lesson.mouse.click(box["x"] - 9, box["y"] + box["height"] / 2)
    expect(raw).to_have_attribute("aria-pressed", "true")
    rank = tiktoken_encoding("gpt2").encode_single_token("raw")
    expect(boundaries.output.locator(".rule").last).to_contain_text(f"(rank {rank:,})")
    boundaries.set(text="a<|endoftext|>").output.locator(".tokens").press("Home")
    lesson.keyboard.press("Enter")
    expect(boundaries.output.locator(".cause strong")).to_have_text("A special token stands alone.")


def test_the_price_in_the_text_follows_the_figure(lesson, figure):
    figure("language-tax", "language_tax").set(price=2.5).set(article=1, tokenizer="cl100k")
    expect(lesson.locator("p", has_text="That costs")).to_contain_text("$82.50 in English")


def test_a_wide_lattice_follows_the_step(figure):
    lattice = figure("three-algorithms", "lattice").set(word="antidisestablishmentarianism" * 2)
    for step in (50, 2):
        expect(lattice.set(step=step).output.locator(".now")).to_be_in_viewport(ratio=0.9)


def test_an_allowed_token_is_chosen_by_keyboard(lesson, figure):
    mask = figure("making-a-model-obey", "vocabulary_mask").press("a choice").press("Y")
    mask.output.get_by_role("group", name="Inside one part").focus()
    for key in ("End", "Enter"):
        lesson.keyboard.press(key)
    expect(mask.control("written")).to_have_value(" Yes")


def test_a_dot_names_its_token(lesson, figure):
    dot = figure("glitch-tokens", "glitch_hunt").output.locator("circle[r='4']").last
    dot.scroll_into_view_if_needed()
    observers_told(lesson)  # A scroll hides the reading, and is heard a frame late.
    dot.hover(force=True)
    reading = lesson.locator(".plot-reading :is(strong, b)")
    expect(reading.first).to_be_visible()
    name, id = reading.all_text_contents()[:2]
    assert reference_encode("gpt2", name.replace("·", " ")) == [int(id.replace(",", ""))]


def test_the_walkthroughs_embed_offers_the_stepper_that_its_stops_stand_for(
    lesson, figure, page, course
):
    figure("training", "count_and_merge")
    expect(Figure(lesson, "training_story").output).to_be_visible()
    expect(Figure(lesson, "training_story").control("step")).to_be_hidden()
    page.goto(course.url + "embed/training_story.html")
    story = Figure(page, "training_story")
    story.button("Step forward").click()
    expect(story.output.locator(".tokens").first.locator("[data-token-id]")).to_have_text(
        ["b", "er", "r", "y"]
    )


def test_a_link_to_a_folded_figure_unfolds_it(page, course):
    with python_held_back(page):
        page.goto(f"{course.url}training.html#at=figure-tie_rules&tie_rules.word=berry")
        ties = Figure(page, "tie_rules")
        expect(ties.element).to_be_in_viewport()
        expect(ties.control("word")).to_have_value("berry")


def test_a_pair_lights_up_in_the_text(figure):
    merges = figure("index", "merges").set(text="aaabdaaabac", step=1)
    merges.output.locator(".pair-bars li").nth(1).hover()
    expect(merges.output.locator(".tokens [data-lit]")).to_have_text(["a", "b", "a", "b"])


def test_nothing_to_merge_is_said_at_once_and_the_step_comes_back(figure):
    merges = figure("index", "merges").set(text="aaabdaaabac", step=2).set(text="xyz")
    expect(merges.output).to_contain_text("Nothing to merge")
    expect(merges.control("step")).to_have_value("0")
    expect(merges.set(text="aaabdaaabac").control("step")).to_have_value("2")


def test_two_tokens_meet_where_their_merge_stands_and_the_winner_goes_to_the_rules(figure):
    merges = figure("index", "merges").set(text="xyzabab", step=0)
    merges.output.scroll_into_view_if_needed()
    glide = Glide(merges, merges.button("Step forward").click).at(1)
    made, rule = glide.boxes(".tokens .chip"), glide.boxes(".rules .chip")
    a, b = glide.boxes(".tokens [data-ghost]", ghosts=True)[:2]
    [bar] = glide.boxes(".winner .track", ghosts=True)
    whole = made[-2]
    assert [a["left"], b["right"]] == approx([whole["left"], whole["right"]], abs=0.5)
    assert [bar["left"], bar["right"]] == approx([rule[2]["left"], rule[2]["right"]], abs=0.5)
    merges.live()
