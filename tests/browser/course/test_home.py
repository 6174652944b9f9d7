from playwright.sync_api import expect

from tests.browser.driver import Figure, python_held_back, reader


def test_the_page_is_whole_without_javascript(browser, course):
    with reader(browser, java_script_enabled=False) as page:
        page.goto(course.url)
        merges = Figure(page, "merges").reaches("drawn")
        text = merges.control("text").input_value()
        assert "".join(merges.tokens()) == text
        assert 1 < len(merges.tokens()) < len(text)
        expect(merges.button("Copy link")).to_have_count(0)


def test_play_runs_to_the_end_and_pause_holds_before_python_has_come(page, course):
    page.clock.install(time=0)
    with python_held_back(page):
        page.goto(course.url)
        merges = Figure(page, "merges")
        step = merges.control("step")
        step.fill("11")
        expect(merges.output.locator(".rules li")).to_have_count(11)
        page.clock.pause_at(3600)
        merges.button("Play").click()
        merges.button("Pause").click()
        for _ in range(3):  # It would wait for each drawing.
            page.clock.run_for(2000)
            expect(merges.element).not_to_have_attribute("data-outdated", "")
        assert step.input_value() == "12"
        page.clock.resume()
        merges.button("Play").click()
        expect(step).to_have_value("14")
        expect(merges.button("Play")).to_be_visible()
