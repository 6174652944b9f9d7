"""Gliding, simulations, maths, recordings and a reader's work, in each browser."""

import pytest

from tests.browser.elsewhere.test_other_browsers import firefox, webkit  # noqa: F401
from tests.browser.host import Host
from tests.sites import build_site, write_site

LESSON = """
    ```{setup}
    from typing import Annotated
    from htpy import p, span
    from site_builder.live import *

    @figure
    def moving(by: int = 1, n: Annotated[int, Simulation(lambda n, by: n + by)] = 1):
        return [
            p[span(moves("pad"))["x" * 9 * n], span(moves("word"), class_="word")["word"]],
            plot(marks.arrow((0, 0), (3, n)), x_label="x", y_label="y", y_range=(0, 5)),
            diagram([("a", "b")], nodes={"a": tex(f"q_{n} + 1")}),
        ]
    ```
    ```{live} moving
    ```
    ```{setup}
    :build-only:
    @figure
    def recorded(n: Annotated[int, Stepper(0, 3)] = 2):
        return f"{n} cubed is {n**3}"
    ```
    ```{live} recorded
    ```
    ```{quiz} How many?
    :answer: 27
    ```
"""
STEER = """async () => {
    const find = selector => document.querySelector(selector);
    const box = selector => find(`.figure-output ${selector}`).getBoundingClientRect();
    const pause = ms => new Promise(done => setTimeout(done, ms));
    const until = async isSo => {
        for (let turn = 0; !isSo(); turn++) {
            if (turn > 1000) throw new Error(`Never ${isSo}, in ${document.body.innerText}`);
            await pause(50);
        }
    };
    const figure = find("live-figure");
    const step = async () => {
        await pause(200);
        const drawn = new Promise(done => figure.addEventListener("drawn", done, {once: true}));
        find("[data-step='1']").click();
        await drawn;
    };
    const rested = () => !figure.outdated && !find("[data-gliding]");
    await until(() => figure.matches("[state=live]"));
    await step();
    figure.set({by: "2"});
    await until(rested);
    const places = () => [box(".word").x, box(".segment").y];
    const before = places();
    await step();
    const start = places();
    await until(() => rested() && find("[data-tex^=q_4] math"));
    const {a, b} = find(".chart .head").getScreenCTM();
    const [line, node, maths] = [".segment", ".node rect", ".node math"].map(box);
    const middle = one => [one.x + one.width / 2, one.y + one.height / 2];
    const hasMoved = places().map((one, at) => Math.abs(one - before[at]) > 50);

    find("[name=recorded] [data-step='1']").click();
    await until(() => !find("[name=recorded]").outdated);
    const work = {
        format: "tokenlore-work", version: 1, site: {title: "Motion", url: ""}, name: "Zoë",
        work: {"index:quiz-how-many": {answer: "27", revealed: true}},
    };
    const chosen = new DataTransfer();
    chosen.items.add(new File([JSON.stringify(work)], "zoe.json"));
    Object.assign(find("reader-work [type=file]"), {files: chosen.files})
        .dispatchEvent(new Event("change"));
    await until(() => find("reader-work [role=status]").textContent);
    return {
        recorded: find("[name=recorded] .figure-output").textContent,
        loaded: [find("[name=reader]").value, find(".quiz-verdict").className],
        startsWhereItWas: start.map((one, at) => Math.abs(one - before[at]) < 1),
        hasMoved,
        headPointsAlong: Math.abs(b / a + line.height / line.width) < 0.03,
        mathsIsCentred: middle(maths).map((one, at) => Math.abs(one - middle(node)[at]) < 5),
        mathsFits: maths.width < node.width,
    };
}"""
EXPECTED = {
    "recorded": "3 cubed is 27",
    "loaded": ["Zoë", "quiz-verdict good"],
    "startsWhereItWas": [True, True],
    "hasMoved": [True, True],
    "headPointsAlong": True,
    "mathsIsCentred": [True, True],
    "mathsFits": True,
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    files = {"index.md": LESSON, "site.toml": 'title = "Motion"\ndownload = "all.html"'}
    folder = tmp_path_factory.mktemp("motion")
    with Host(build_site(write_site(folder / "site", files), folder / "out")) as serving:
        yield serving


@pytest.fixture(params=["file", pytest.param("hosted", marks=pytest.mark.full)])
def address(request, host):
    return host.url if request.param == "hosted" else (host.folder / "all.html").as_uri()


@pytest.mark.parametrize("kind", ["page", pytest.param("firefox", marks=pytest.mark.full)])
def test_chromium_and_firefox(request, kind, address):
    page = request.getfixturevalue(kind)
    page.goto(address)
    assert page.evaluate(STEER) == EXPECTED


@pytest.mark.full
def test_webkit(address, monkeypatch):
    with webkit(monkeypatch) as driver:
        driver.set_script_timeout(120)
        driver.get(address)
        assert driver.execute_script(f"return ({STEER})()") == EXPECTED
