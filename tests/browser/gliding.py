"""Holding a glide still, to look at its frames."""

from playwright.sync_api import expect

from tests.browser.driver import observers_told, until

HOLD = """output => {
    const watcher = new MutationObserver(() => {
        if (!output.hasAttribute("data-gliding")) return;
        watcher.disconnect();
        for (const one of output.parentElement.getAnimations({subtree: true})) one.pause();
        output.held = true;
    });
    output.held = false;
    watcher.observe(output, {attributeFilter: ["data-gliding"]});
}"""
SEEK = """(output, share) => {
    const {duration} = output.getAnimations().at(-1).effect.getTiming();
    for (const one of output.parentElement.getAnimations({subtree: true}))
        one.currentTime = share * duration;
}"""
BOXES = """all => all.map(one => ({
    ...one.getBoundingClientRect().toJSON(), opacity: +getComputedStyle(one).opacity
}))"""


class Glide:
    """The one that `act` starts."""

    def __init__(self, figure, act):
        self.figure, page = figure, figure.element.page
        until(
            page, lambda: page.evaluate("!!document.querySelector('script[src*=glide]')?.offered")
        )
        page.wait_for_timeout(100)  # Pictures that come more quickly are a film, and do not glide.
        figure.output.evaluate(HOLD)
        act()
        expect(figure.output).to_have_js_property("held", True)

    def at(self, share):
        """Everything has arrived at 1."""
        self.figure.output.evaluate(SEEK, share)
        observers_told(self.figure.element.page)
        return self

    def boxes(self, selector, *, ghosts=False):
        picture = self.figure.element.locator(".figure-ghosts" if ghosts else ".figure-output")
        return picture.locator(selector).evaluate_all(BOXES)
