import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader
from tests.browser.host import Host
from tests.browser.runtime.test_truthful import AS_SAFARI
from tests.browser.test_for_everyone import AXE, VIOLATIONS
from tests.sites import build_site, tokenlore, write_site

TITLE, OPENING, FIGURE, FIRST_STOP, SECOND_STOP, SEVERAL, TYPED, TALL = range(1, 9)
COUNT = 10


def is_at(page, number):
    expect(page.locator(".slide-count")).to_have_text(f"{number} of {COUNT}")
    assert page.url.endswith(f"present={number}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shown(page):
    return " ".join(page.locator(".lesson:visible").inner_text().split())


def test_a_figure_stays_live_keeps_its_inputs_and_holds_the_keys(page, address):
    page.goto(address)
    doubling = Figure(page, "doubling").live().set(years=3)
    page.get_by_role("link", name="Present").click()
    is_at(page, TITLE)
    assert shown(page).endswith("Growth")
    press(page, "ArrowRight", "PageDown")
    is_at(page, FIGURE)
    assert shown(page).startswith("Doubling")
    assert "Its caption" in shown(page)
    assert "opening" not in shown(page)
    expect(doubling.output).to_have_text("Now: 8")

    doubling.control("years").press("ArrowRight")
    expect(doubling.output).to_have_text("Now: 16")
    doubling.control("note").press_sequentially("r f")
    press(page, "ArrowLeft")
    is_at(page, FIGURE)
    expect(page.locator(".slide-keys")).to_contain_text("This control has the arrows")
    doubling.control("years").press("PageUp")
    is_at(page, OPENING)

    press(page, " ")
    page.reload()
    is_at(page, FIGURE)
    expect(doubling.live().output).to_contain_text(": 16")
    press(page, "Escape")
    expect(page.locator(".site-header")).to_be_visible()
    expect(doubling.element).to_be_in_viewport()
    press(page, "ArrowRight", "Home")
    expect(page.locator("[data-offstage]")).to_have_count(0)
    assert "present" not in page.url
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "16px"


def test_each_stop_is_a_slide_and_links_lead_to_slides(page, address):
    page.goto(f"{address}#present={FIRST_STOP}")
    counting = Figure(page, "counting").live()
    expect(counting.output).to_have_text("At 1")
    press(page, "ArrowRight")
    expect(counting.output).to_have_text("At 5")
    assert ("First stop" in shown(page), "Second stop" in shown(page)) == (False, True)
    press(page, "ArrowLeft")
    expect(counting.output).to_have_text("At 1")

    press(page, "ArrowLeft")
    page.get_by_role("link", name="Twenty years").click()
    expect(Figure(page, "doubling").output).to_have_text("Now: 1,048,576")
    is_at(page, FIGURE)
    page.get_by_role("link", name="the quiz").click()
    is_at(page, SEVERAL)
    page.go_back()
    is_at(page, FIGURE)


def test_a_rehearsed_quiz_starts_unanswered_and_a_clicker_can_do_everything(page, address):
    page.goto(address)
    quiz = page.locator(".quiz").first
    quiz.get_by_label("two").check()
    quiz.locator("summary").click()
    expect(quiz.get_by_role("status")).to_have_text("Not quite.")
    page.goto(f"{address}#present={SEVERAL}")
    expect(quiz.get_by_label("two")).not_to_be_checked()
    expect(quiz.get_by_text("The answer")).to_be_hidden()
    press(page, "PageDown")
    expect(quiz.get_by_text("The answer: two · four")).to_be_visible()
    quiz.get_by_label("four").check()
    quiz.get_by_label("four").uncheck()
    quiz.get_by_label("two").check()
    press(page, "PageDown")
    is_at(page, TYPED)
    expect(page.get_by_text("Ten doublings.")).to_be_hidden()
    press(page, "r")
    expect(page.get_by_text("Ten doublings.")).to_be_visible()

    press(page, "PageDown")
    last = page.get_by_text("Line 40")
    expect(last).not_to_be_in_viewport()
    while page.url.endswith(f"={TALL}"):
        was_seen = last.bounding_box()["y"] < page.locator(".slide-bar").bounding_box()["y"]
        press(page, "PageDown")
    assert was_seen

    page.go_back()
    expect(page.locator(".slide-bar")).to_have_count(0)
    expect(quiz.get_by_label("two")).to_be_checked()


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_a_slide_fills_the_screen_in_large_type(page, address, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{address}#present={OPENING}")
    paragraph = page.get_by_text("An opening paragraph.")
    assert paragraph.evaluate("one => parseFloat(getComputedStyle(one).fontSize)") > height / 32
    assert paragraph.bounding_box()["width"] > width * 0.8
    assert page.evaluate("document.documentElement.scrollHeight") == height
    page.evaluate(AXE)
    rules = {"page-has-heading-one": {"enabled": False}}  # It is on the first slide.
    assert page.evaluate(VIOLATIONS, {"rules": rules}) == []


def test_a_lesson_that_reads_leftwards_goes_on_to_the_left(page, built_example):
    with Host(built_example) as host:
        page.goto(f"{host.url}arabic.html#present=1")
        expect(page.locator(".slide-count")).to_contain_text("1 of")
        press(page, "ArrowLeft")
        assert page.url.endswith("present=2")


def test_by_touch_and_out_of_order(browser, address):
    with reader(browser, **PHONE) as page:
        page.goto(f"{address}#present=999")
        is_at(page, COUNT)
        page.get_by_label("Go to a section").select_option(label="Growth")
        page.get_by_label("Skip the prose").tap()
        page.get_by_role("button", name="Next").tap()
        is_at(page, FIGURE)
        expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Close").tap()
        expect(page.get_by_text("An opening paragraph.")).to_be_visible()


def test_in_the_single_file(page, class_folder, tmp_path):
    assert tokenlore("export", class_folder, "-o", tmp_path / "all.html").returncode == 0
    address = (tmp_path / "all.html").as_uri()
    page.goto(f"{address}#page=growth")
    page.get_by_role("link", name="Present").click()
    press(page, "ArrowRight", "ArrowRight")
    is_at(page, FIGURE)
    assert page.url == f"{address}#page=growth&present={FIGURE}"
    page.reload()
    expect(Figure(page, "doubling").live().set(years=2).output).to_have_text("Now: 4")
    page.goto(f"{address}#page=index")
    expect(page.get_by_role("heading", name="Home")).to_be_visible()
    expect(page.locator(".slide-bar")).to_have_count(0)


DRIVEN = f"""
# Driven

```{{setup}}
from htpy import p
from site_builder.live import figure

@figure
def lines(count: int = 1):
    return [p["A line"] for _ in range(count)]
```
```{{inputs}}
count = 1
```

Draw {{input}}`count` lines. {"More words. " * 12}

```{{live}} lines
:share: count
:hide: count
```

## Later

```{{live}} lines
:name: again
:share: count
```
```{{dropdown}}
Folded away.
```
"""


def test_a_slide_has_its_sentence_refits_and_forgets_the_rehearsal(page, tmp_path):
    site = build_site(write_site(tmp_path / "site", {"index.md": DRIVEN}), tmp_path / "out")
    page.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', {value: false})")
    with Host(site) as host:
        page.goto(host.url)
        page.get_by_text("Answer").click()
        page.goto(host.url + "#present=2")
        expect(page.get_by_role("button", name="Full screen")).to_have_count(0)
        page.locator("[data-input]").fill("9")
        expect(Figure(page, "lines").output.locator("p")).to_have_count(9)
        page.wait_for_function("() => document.documentElement.scrollHeight === innerHeight")
        press(page, "PageDown")
        expect(Figure(page, "again").element).to_be_visible()
        expect(page.locator("[data-input]")).to_have_value("9")
        expect(page.locator("[data-input]")).to_be_visible()
        expect(page.get_by_text("Folded away.")).to_be_hidden()


def test_a_key_that_is_held_down_leaves_safari_room_for_links(page, address):
    page.add_init_script(AS_SAFARI)
    page.goto(f"{address}#present={TITLE}")
    page.evaluate(
        """for (let n = 0; n <= 120; n++)
            dispatchEvent(new KeyboardEvent("keydown", {key: n % 2 ? "PageUp" : "PageDown"}))"""
    )
    page.wait_for_url(f"**#present={OPENING}")
    page.evaluate("history.pushState(null, '')")
