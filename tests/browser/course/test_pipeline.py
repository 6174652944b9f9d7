from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader

PAGE = "pipeline.html"


def test_on_a_phone_the_switches_and_the_ids_share_the_screen(browser, course):
    with reader(browser, **PHONE) as page:
        page.goto(course.url + PAGE)
        pipeline = Figure(page, "pipeline").live()
        pipeline.control("special").evaluate("one => one.scrollIntoView()")
        for part in (pipeline.control("special"), pipeline.output.locator(".tokens").last):
            expect(part).to_be_in_viewport(ratio=0.9)
        pipeline.set(special=False).control("special").evaluate("one => one.scrollIntoView()")
        expect(pipeline.output.locator(".chip").last).to_be_in_viewport(ratio=0.9)
