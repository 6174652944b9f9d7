"""The hosted page, the embed and the offline file, in Firefox and in WebKit."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import Figure, reader
from tests.browser.host import Host
from tests.browser.touch.hands import Maze

pytestmark = pytest.mark.full

TEXT, TOKENS = "aaabdaaabac", ["aaab", "d", "aaab", "a", "c"]
# It would never return if the browser loaded another document.
THERE_AND_BACK = """async () => {
    const find = selector => document.querySelector(`[data-current] ${selector}`);
    const until = async isSo => {
        while (!isSo()) await new Promise(done => setTimeout(done, 50));
    };
    const home = document.title;
    scrollTo({top: 300, behavior: "instant"});
    find("a[rel=next]").click();
    await until(() => document.title !== home && find("live-figure[state=live]"));
    const openedAtTop = scrollY === 0;
    history.back();
    await until(() => document.title === home && find("live-figure[state=live]"));
    const found = [openedAtTop, Math.abs(scrollY - 300) < 2, find("[name=text]").value];
    for (const link of ["a[rel=next]", "a[rel=next]", ":popover-open > a:last-child"]) {
        const title = document.title;
        find(".term")?.click();
        await new Promise(done => setTimeout(done, 200));
        find(link).click();
        await until(() => document.title !== title);
    }
    history.go(-3);
    await until(() => document.title === home);
    return found;
}"""
PREDICTS_ON_A_SLIDE = """async () => {
    const until = async isSo => {
        while (!isSo()) await new Promise(done => setTimeout(done, 50));
    };
    const figure = document.querySelector("live-figure[name=next_token]");
    await until(() => document.querySelector(".slide-bar"));
    while (!figure.offsetParent) dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown"}));
    const box = figure.querySelector("[name=text]");
    box.value = "She was born in the United States of"; // No recording has this.
    box.dispatchEvent(new Event("input", {bubbles: true}));
    await until(() => figure.matches("[state=failed], [state=live]:not([data-outdated])"));
    const likeliest = figure.querySelector(".figure-output [data-set]").textContent;
    const isOnSlide = !document.querySelector("h1").offsetParent;
    return [figure.getAttribute("state"), likeliest.includes("America"), isOnSlide];
}"""
MIDDLES = """return [...arguments].map(one => one.getBoundingClientRect())
    .map(box => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round))"""


def found(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"Install {names[0]}: see docs/contributing.md."
    return path


@pytest.fixture(params=["hosted", "embed", "file"])
def address(request, course, tmp_path):
    if request.param != "embed":
        offline = (course.folder / "tokenlore-course.html").as_uri()
        yield course.url if request.param == "hosted" else offline
        return
    (tmp_path / "index.html").write_text(
        f'<!doctype html><iframe src="{course.url}embed/merges.html" width="700" height="600" '
        'sandbox="allow-scripts allow-same-origin"></iframe>'
    )
    with Host(tmp_path, csp=f"frame-src {course.origin}") as blog:
        yield blog.url


@pytest.fixture
def firefox(playwright):
    path = found("firefox-esr", "firefox")
    launched = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    try:
        with reader(launched) as page:
            yield page
    finally:
        launched.close()


def test_firefox(firefox, address):
    firefox.goto(address)
    is_embed = firefox.locator("iframe").count()
    merges = Figure(firefox.frame_locator("iframe") if is_embed else firefox, "merges")
    assert merges.set(text=TEXT).tokens() == TOKENS
    if not is_embed:
        assert firefox.evaluate(THERE_AND_BACK) == [True, True, TEXT]
        assert merges.live().tokens() == TOKENS


@contextmanager
def webkit(monkeypatch):
    """Playwright drives only its own WebKit, so this one takes Selenium and a virtual screen."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(
        [found("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            service = webdriver.WebKitGTKService(found("WebKitWebDriver"))
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def test_webkit(address, monkeypatch):
    with webkit(monkeypatch) as driver:
        driver.get(address)
        frames = driver.find_elements(By.TAG_NAME, "iframe")
        for frame in frames:
            driver.switch_to.frame(frame)
        figure = driver.find_element(By.TAG_NAME, "live-figure")
        box = figure.find_element(By.NAME, "text")
        box.click()  # WebKit lets no script give a frame the focus before the reader has.
        box.clear()
        box.send_keys(TEXT)
        WebDriverWait(driver, 90).until(
            lambda _: figure.get_attribute("state") in ("live", "failed")
        )
        chips = figure.find_elements(By.CSS_SELECTOR, ".tokens [data-token-id]")
        assert [chip.text for chip in chips] == TOKENS
        if not frames:
            assert driver.execute_script(f"return ({THERE_AND_BACK})()") == [True, True, TEXT]


def test_the_model_on_a_slide_in_firefox(firefox, course):
    firefox.goto(course.url + "next-token.html#present=1")
    assert firefox.evaluate(PREDICTS_ON_A_SLIDE) == ["live", True, True]


def test_the_model_on_a_slide_in_webkit(course, monkeypatch):
    with webkit(monkeypatch) as driver:
        driver.set_script_timeout(120)
        driver.get(course.url + "next-token.html#present=1")
        assert driver.execute_script(f"return ({PREDICTS_ON_A_SLIDE})()") == ["live", True, True]


def test_dragging_and_painting_in_firefox(firefox, built_gallery):
    with Host(built_gallery) as host:
        firefox.goto(host.url + "paths.html")
        maze = Maze(firefox).live()
        for start, end in [((11, 4), (11, 8)), ((5, 6), (2, 1))]:
            firefox.mouse.move(*maze.pixel(*start))
            firefox.mouse.down()
            firefox.mouse.move(*maze.pixel(*end))
            firefox.mouse.up()
        assert maze.live().inputs() == {"walls": "", "start": "2,1", "goal": "17,6"}


def test_in_webkit_a_handle_follows_the_pointer_without_python(built_gallery, monkeypatch):
    with Host(built_gallery) as host, webkit(monkeypatch) as driver:
        host.tamper = lambda path, reply: "wasm." in path and setattr(reply, "status", 500)
        driver.get(host.url + "embed/race.html")
        WebDriverWait(driver, 90).until(
            lambda _: driver.find_elements(By.CLASS_NAME, "touch-sheet")
        )
        start, goal = driver.find_elements(By.CSS_SELECTOR, "[data-drag]")
        hand = ActionChains(driver)
        here, there = driver.execute_script(MIDDLES, start, goal)
        pointer = hand.w3c_actions.pointer_action
        pointer.move_to_location(*here).pointer_down().move_to_location(*there).pointer_up()
        hand.perform()
        assert start.get_attribute("aria-valuetext") == "17, 6"
        moved, still = driver.execute_script(MIDDLES, start, goal)
        assert moved == pytest.approx(still, abs=1)
