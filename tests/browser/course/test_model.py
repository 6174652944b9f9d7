import json
from math import exp

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader
from tests.content.record_model import RECORD

PAGE = "next-token.html"


def fetched(host, name):
    return [path for path, _ in host.sent if name in path]


def test_the_model_comes_on_a_touch_can_be_retried_and_stays(browser, course):
    with reader(browser, **PHONE) as page:
        page.goto(course.url + PAGE, wait_until="networkidle")
        figure = Figure(page, "next_token").reaches("drawn")
        expect(figure.element.locator(".figure-status")).to_contain_text("Touch to start (23 MB)")
        expect(figure.output).to_contain_text("much")
        assert fetched(course, "pythia-14m") == []

        page.route("**/pythia-14m*", lambda route: route.abort())
        figure.output.get_by_role("button").first.tap()
        expect(figure.reaches("failed").failure).to_contain_text("pythia-14m")
        page.unroute("**/pythia-14m*")
        figure.press("Retry")
        expect(figure.control("text")).to_have_value("Thank you very much")
        assert figure.tokens() == ["Thank", " you", " very", " much"]

        page.locator("a[rel=next]").tap()
        Figure(page, "prompt_end").live().set(text="Thank you very")
        assert len(fetched(course, "pythia-14m")) == 1


def test_the_first_part_fetches_neither_the_model_nor_numpy(page, course):
    page.goto(course.url + "vectors.html")
    Figure(page, "wrong_tokenizer").set(text="Hello")
    assert fetched(course, "pythia-14m") + fetched(course, "numpy") == []










