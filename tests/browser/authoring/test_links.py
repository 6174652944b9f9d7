"""Inputs in the URL's fragment."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import copied_by, fresh_figure
from tests.browser.driver import Figure

PAGE = "further/counting.html"
NOTICE = "This link is damaged, so the defaults are shown."


def test_a_copied_link_opens_on_the_same_inputs_for_someone_else(lesson, page):
    heading = "100% a&b=c #+ é 素数"
    fresh_figure(lesson, "counting").set(limit=100, estimates=["gauss", "legendre"])
    sift = fresh_figure(lesson, "sift").set(numbers="89\n91", heading=heading)
    page.goto(copied_by(sift.button("Copy link")))
    opened = Figure(page, "sift").live()
    expect(opened.element).to_be_in_viewport()
    expect(opened.control("numbers")).to_have_value("89\n91")
    expect(opened.output).to_have_text(f"{heading}: 89")
    counting = Figure(page, "counting")
    assert counting.inputs()["limit"] == "1000"
    page.goto(copied_by(Figure(lesson, "counting").button("Copy link")))
    expect(counting.output).to_contain_text("There are 25 primes")
    expect(counting.output).to_contain_text("Legendre")


DAMAGE = {
    "sift.numbers=%E0%A4%A": "sift.numbers",
    "sift.colour=red": "sift.colour",
    "absent.n=3": "absent.n",
    "counting.limit=7": "Up to",
    "counting.estimates=gauss,euler": "Estimates",
    "mersenne.exponent=%3Cb%3E": "Exponent",
    "mersenne.exponent=128": "Exponent",
    "sift.file=secret.txt": "Pick a file",
}


@pytest.mark.parametrize(("damage", "named"), DAMAGE.items())
def test_a_links_good_values_stay_and_the_other_is_named(lesson, site, damage, named):
    fresh_figure(lesson, "counting")
    sift = fresh_figure(lesson, "sift")
    lesson.goto(f"{site.url}{PAGE}#sift.heading=Sound&{damage}")
    notice = lesson.get_by_text("Part of this link is damaged")
    expect(notice).to_contain_text(named)
    expect(notice).to_be_in_viewport()
    expect(sift.output).to_have_text("Sound: 53, 59")
    expect(Figure(lesson, "counting").output).to_contain_text("There are 168 primes")
    expect(Figure(lesson, "mersenne").output).to_have_text("127 is prime.")


@pytest.mark.parametrize("damage", ["sift.numbers=%E0%A4%A", "absent.n=3", "counting.limit=7"])
def test_a_link_with_nothing_good_gives_the_defaults_and_a_notice(lesson, site, damage):
    fresh_figure(lesson, "sift")
    lesson.goto(f"{site.url}{PAGE}#{damage}")
    expect(lesson.get_by_text(NOTICE)).to_be_in_viewport()
    expect(Figure(lesson, "sift").output).to_have_text("Found: 53, 59")
    expect(Figure(lesson, "counting").output).to_contain_text("There are 168 primes")


def test_a_link_past_the_limit_is_called_too_long(lesson, site):
    sift = fresh_figure(lesson, "sift").set(heading="Mine")
    lesson.goto(f"{site.url}{PAGE}#sift.heading={'a' * 100_001}")
    expect(lesson.get_by_text("100,014 characters, and the limit is 100,000")).to_be_in_viewport()
    expect(sift.output).to_have_text("Mine: 53, 59")


def test_opening_a_link_out_of_range_keeps_the_same_figures_other_value(page, site):
    page.goto(site.url + "factors.html#at=figure-factorise&factorise.n=1&factorise.powers=true")
    factorise = Figure(page, "factorise").live()
    expect(page.get_by_text("Part of this link is damaged")).to_be_in_viewport()
    expect(factorise.control("n")).to_have_value("84")
    expect(factorise.output).to_have_text("84 = 22 × 31 × 71")


def test_markup_in_a_link_is_text(lesson, site):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    lesson.goto(f"{site.url}{PAGE}#sift.heading={quote(markup)}")
    sift = Figure(lesson, "sift")
    expect(sift.output).to_contain_text(markup)
    expect(sift.element.locator("img, script")).to_have_count(0)


def test_back_and_reload_keep_each_figures_inputs(page, site):
    page.goto(site.url + "arabic.html")
    first, second = Figure(page, "factorise"), Figure(page, "second")
    second.control("n").fill("77")
    page.locator('a[rel="prev"]').click()
    expect(page).to_have_url(re.compile("counting.html$"))
    page.go_back()
    expect(second.control("n")).to_have_value("77")
    second.control("n").fill("143")
    page.reload()
    expect(second.output).to_have_text("143 = 11 × 13")
    expect(first.output).to_have_text("12 = 2 × 2 × 3")


@pytest.mark.parametrize(
    ("start", "primes"), [("", "89"), ("at=figure-sift&", "53, 59")], ids=["without", "with"]
)
def test_only_a_link_with_at_resets_the_inputs_that_it_omits(lesson, site, start, primes):
    sift = fresh_figure(lesson, "sift").set(numbers="89")
    lesson.goto(f"{site.url}{PAGE}#{start}sift.heading=Sent")
    expect(sift.output).to_have_text(f"Sent: {primes}")
