import re

import pytest
from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.browser.driver import Figure

PAGE = "training.html"


@pytest.fixture
def figure(lesson):
    """The figures share their words, so each test starts from Reset."""
    return lambda name: Figure(lesson, name).live().press("Reset")


def test_the_walkthroughs_embed_offers_the_stepper_that_its_stops_stand_for(page, course, lesson):
    expect(Figure(lesson, "training_story").control("step")).to_be_hidden()
    page.goto(course.url + "embed/training_story.html")
    story = Figure(page, "training_story").woken().press("Step forward")
    assert story.tokens(0) == ["b", "er", "r", "y"]


def test_count_and_merge_follows_the_pencil(figure):
    training = figure("count_and_merge").set(words="banana 2, bandana 1", step=1)
    assert training.tokens(0) == ["b", "an", "an", "a"]
    assert training.tokens(1) == ["b", "an", "d", "an", "a"]
    expect(training.output).to_contain_text("A tie between 2 pairs. It occurs 3 times")
    training.press("Step forward")
    assert training.tokens(2) == ["a", "b", "d", "n", "an", "ban"]
    assert training.output.locator(".rules .note").all_text_contents() == ["6 ×", "tie, 3 ×"]
    assert training.set(ties="lowest-id").tokens(0) == ["ban", "an", "a"]
    assert training.set(ties="shortest").tokens(0) == ["b", "an", "ana"]
    expect(training.output).to_contain_text("they agree")


def test_training_stops_at_a_pair_seen_once_unless_told_not_to(lesson, figure):
    training = figure("count_and_merge").set(words="aaa 5")
    lesson.get_by_role("link", name="From there on").click()
    lesson.get_by_role("link", name="Ask for 30 merges").click()
    expect(training.output).to_contain_text("Every pair that is left occurs only once.")
    assert training.tokens(6) == ["blu", "er"]
    assert training.set(min_count=1).tokens(6) == ["bluer"]


def test_be_the_trainer_can_be_won_and_lost(figure):
    game = figure("be_the_trainer")

    def pick(left, right):
        game.output.get_by_role("button", name=f"{left} and {right}").first.click()
        game.live()

    for pair in (("b", "e"), ("be", "r"), ("r", "y")):
        pick(*pair)
    # Of 113 tokens, these save 13, 10 and 14. Greedy's save 15, 10 and 10.
    expect(game.output).to_contain_text("You win!You leave 76 tokens, and greedy BPE leaves 78.")
    game.output.get_by_role("button", name="Undo").click()
    pick("s", "t")
    expect(game.output).to_contain_text("Greedy wins.You leave 85 tokens")


def test_picks_are_not_replayed_on_new_words(figure):
    game = figure("be_the_trainer")
    game.output.get_by_role("button", name="e and r").first.click()
    expect(game.output).to_contain_text("Pick merge 2 of 3.")
    expect(game.set(words="her 2, here 3").output).to_contain_text("Pick merge 1 of 3.")


def test_the_readers_words_go_with_them_to_the_next_lesson_and_back(page, course):
    page.goto(course.url + PAGE)
    Figure(page, "count_and_merge").set(words="bear 9")
    page.locator("a[rel=next]").click()
    replay = Figure(page, "replay").live()
    expect(replay.control("words")).to_have_value("bear 9")
    expect(replay.press("Reset").control("words")).to_have_value(re.compile("^berry 5"))
    page.go_back()
    expect(Figure(page, "count_and_merge").control("words")).to_have_value("bear 9")


def test_be_the_trainer_by_keyboard(lesson, figure):
    game = figure("be_the_trainer")
    game.output.locator(".choices").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        lesson.keyboard.press(key)
    expect(game.output).to_contain_text("Pick merge 2 of 3.")
    assert game.tokens(0) == ["b", "e", "r", "ry"]


def test_train_your_own_gives_a_file_that_hugging_face_agrees_with(lesson, figure):
    sample = "sloe gin, é"
    own = figure("train_your_own").set(text="abab abab", sample="abab")
    assert own.ids() == [257]
    file = {"name": "sloes.txt", "mimeType": "text/plain", "buffer": b"sloe gin\n" * 20}
    own.set(file=file, sample=sample)
    assert own.tokens()[:2] == ["sloe", " gin"]
    with lesson.expect_download() as download:
        own.button("Download tokenizer.json").click()
    assert Tokenizer.from_file(str(download.value.path())).encode(sample).ids == own.ids()


def test_stepping_keeps_the_height_and_shows_all_twelve_rules(figure):
    training = figure("count_and_merge")
    heights = {round(training.set(step=n).output.bounding_box()["height"]) for n in (0, 1, 11, 12)}
    assert len(heights) == 1
    assert training.output.locator(".rules").evaluate("r => r.scrollHeight <= r.clientHeight")


def test_a_link_to_a_folded_figure_unfolds_it(page, course):
    page.goto(f"{course.url}{PAGE}#at=figure-tie_rules&tie_rules.word=berry")
    ties = Figure(page, "tie_rules").live()
    expect(ties.element).to_be_in_viewport()
    assert ties.tokens() == ["berry"]
