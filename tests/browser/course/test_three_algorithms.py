from playwright.sync_api import expect

from tests.browser.driver import Figure

PAGE = "three-algorithms.html"


def test_a_wide_lattice_follows_the_step(lesson):
    lattice = Figure(lesson, "lattice")
    lattice.element.scroll_into_view_if_needed()
    lattice.live().set(word="antidisestablishmentarianism" * 2)
    for step in (50, 2):
        expect(lattice.set(step=step).output.locator(".now")).to_be_in_viewport(ratio=0.9)
