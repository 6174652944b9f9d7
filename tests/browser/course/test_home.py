from playwright.sync_api import expect
from pytest import approx

from tests.browser.driver import Figure, reader
from tests.browser.gliding import Glide

PAGE = "index.html"


def test_a_pair_lights_up_in_the_text(lesson):
    merges = Figure(lesson, "merges").set(text="aaabdaaabac", step=1)
    merges.output.locator(".pair-bars li").nth(1).hover()
    expect(merges.output.locator(".tokens [data-lit]")).to_have_text(["a", "b", "a", "b"])


def test_nothing_to_merge_is_said_at_once_and_the_step_comes_back(lesson):
    merges = Figure(lesson, "merges").set(text="aaabdaaabac", step=2).set(text="xyz")
    expect(merges.output).to_contain_text("Nothing to merge")
    expect(merges.control("step")).to_have_value("0")
    expect(merges.set(text="aaabdaaabac").control("step")).to_have_value("2")


def test_play_runs_to_the_end_and_pause_holds(page, course):
    page.clock.install(time=0)
    page.goto(course.url)
    merges = Figure(page, "merges").set(text="aaabdaaabac", step=0)
    page.clock.pause_at(3600)
    merges.button("Play").click()
    merges.button("Pause").click()
    for _ in range(3):  # It would wait for each drawing.
        page.clock.run_for(2000)
        merges.live()
    assert merges.control("step").input_value() == "1"
    page.clock.resume()
    merges.button("Play").click()
    expect(merges.control("step")).to_have_value("3")
    expect(merges.button("Play")).to_be_visible()


def test_two_tokens_meet_where_their_merge_stands_and_the_winner_goes_to_the_rules(lesson):
    merges = Figure(lesson, "merges").set(text="xyzabab", step=0)
    merges.output.scroll_into_view_if_needed()
    glide = Glide(merges, merges.button("Step forward").click).at(1)
    made, rule = glide.boxes(".tokens .chip"), glide.boxes(".rules .chip")
    a, b = glide.boxes(".tokens [data-ghost]", ghosts=True)[:2]
    [bar] = glide.boxes(".winner .track", ghosts=True)
    whole = made[-2]
    assert [a["left"], b["right"]] == approx([whole["left"], whole["right"]], abs=0.5)
    assert [bar["left"], bar["right"]] == approx([rule[2]["left"], rule[2]["right"]], abs=0.5)
    merges.live()


def test_the_page_is_whole_without_javascript(browser, course):
    with reader(browser, java_script_enabled=False) as page:
        page.goto(course.url)
        merges = Figure(page, "merges").reaches("drawn")
        text = merges.control("text").input_value()
        assert "".join(merges.tokens()) == text
        assert 1 < len(merges.tokens()) < len(text)
        expect(merges.button("Copy link")).to_have_count(0)
