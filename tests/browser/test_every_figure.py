"""Every figure of every site here, present and future, on ordinary and on awkward inputs.

The browser must show what the builder's Python draws, or the same refusal. And everything on
its page must work by keyboard.
"""

import json
import re
import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest
from markupsafe import escape

from site_builder.build import Builder
from site_builder.live import InputError, Upload
from site_builder.reading.files import find_lessons, read_text
from site_builder.reading.names import page_name
from site_builder.worker.dispatch import draw
from tests.browser.driver import Figure, reader, unfold_figures
from tests.browser.host import Host
from tests.browser.keyboard import answer_quiz, inputs_set_by_keyboard, run_exercise
from tests.recordings import answers
from tests.sites import EXAMPLE, GALLERY, ROOT, figures_of

SITES = {"course": ROOT / "content", "example": EXAMPLE, "gallery": GALLERY}
PAGES = [
    (site, page_name(source))
    for site, folder in SITES.items()
    for source in find_lessons(folder)
    if re.search(r"\{(live|walkthrough|quiz|exercise)\}", read_text(folder / source, source))
]
# The example has every kind of control. Sweeping the other sites too takes minutes.
swept = pytest.mark.parametrize(
    "opened",
    [pytest.param(one, marks=[pytest.mark.full] * (one[0] != "example")) for one in PAGES],
    indirect=True,
    ids="-".join,
)
AWKWARD = [
    "",
    "a",
    "   ",
    "cut \ud83e here \udd8a",
    "a\0b",
    "<img src=x onerror=alert(1)> </script> &amp; <img src=x",
    "🧑🏽‍🚀 👨‍👩‍👧 🇮🇳",
    "كتبت 3 رسائل (PDF) שלום!",
    "किताब にほんご\r\n\t\u00a0",
]
PROSE = "It was the best of times; call me 7 times, Ishmael, on 12/25.\n"

SHOWS = """async (figure, json) => {
    const [inputs, html] = JSON.parse(json);
    figure.set(inputs);
    if (figure.getAttribute("state") === "live") figure.redraw();
    while (!["live", "failed"].includes(figure.getAttribute("state"))) {
        await new Promise(done => setTimeout(done, 2));
    }
    if (figure.matches("[state=failed]")) return figure.querySelector(".figure-notice").textContent;
    const shown = figure.querySelector(".figure-output").cloneNode(true);
    const wanted = shown.cloneNode();
    wanted.innerHTML = html;
    // Python leaves a formula as its source, for the page to draw.
    for (const one of shown.querySelectorAll("[data-tex]:has(> math)"))
        one.textContent = one.dataset.tex;
    shown.normalize();
    if (shown.querySelector("img[onerror]")) return "the text became markup";
    if (shown.isEqualNode(wanted)) return "";
    let at = 0;
    while (at < html.length && shown.innerHTML[at] === wanted.innerHTML[at]) at++;
    const around = one => one.innerHTML.slice(Math.max(0, at - 60), at + 80);
    return JSON.stringify([shown, wanted].map(around));
}"""


@cache
def built(site):
    """On the command's own import path, so that it is found in the cache."""
    with patch.object(sys, "path", [one for one in sys.path if one != str(SITES["course"])]):
        return Builder(SITES[site]).build()


@contextmanager
def drawable(site, uses):
    """The uses, each with its real figure in place of the outline."""
    with figures_of(SITES[site]) as real_figure:
        yield [replace(use, figure=real_figure(use)) for use in uses]


def values_to_try(parameter, use):
    control = parameter.control
    match control.widget:
        case "text":
            # A pasted novel is over any limit here, and must be refused rather than drawn.
            return [*AWKWARD, "x" * (control.max_length + 1)]
        case "hidden":
            return ["", "-1", "99999", "<b> 1,\0"]
        case "number" | "slider" | "stepper" | "simulation":
            return [
                *{
                    *map(
                        str,
                        (control.min, control.max, *use.drawing["ranges"].get(parameter.name, ())),
                    )
                }
            ]
        case "choice":
            return list(control.values)
        case "choices":
            return ["", ",".join(control.values)]
        case "point" | "points" | "cells":
            corners = [f"{x},{y}" for x in control.spans[0] for y in control.spans[1]]
            lists = [";".join(corners), ";".join(corners[:2]), ";".join(corners[:1] * 3)]
            return ["", "<b>,1", "1e9,0", "1,1;", *corners, *lists]
        case "toggle":
            return ["true", "false"]
    return []


def awkward_cases(use):
    for name, parameter in use.figure.parameters.items():
        yield from ({name: value} for value in sorted(values_to_try(parameter, use)))


def cases_at_the_limits(use):
    for name, parameter in use.figure.parameters.items():
        if parameter.control.widget == "text":
            most = parameter.control.max_length
            yield from ({name: (text * most)[:most]} for text in (PROSE, "a", " ", "語"))


def expected_html(use, inputs, uploads=None):
    try:
        return draw(use.figure, inputs, uploads)["html"]
    except InputError as error:
        return f'<p class="refusal">{escape(error)}</p>'


def share_nothing(path, reply):
    """Each figure alone: its input would otherwise set the others to work too."""
    if path.endswith(".html"):
        reply.body = re.sub(rb'"(shared|carried)": \[.*?]', rb'"\1": []', reply.body)
        reply.body = reply.body.replace(b'"recordings":', b'"unused":')  # So that Python answers.
        reply.body = reply.body.replace(b"live-value", b"span")
        reply.body = reply.body.replace(b'class="walkthrough"', b"")


@pytest.fixture(scope="module")
def opened(request, browser):
    """A page and its figures. Its tests share it, and so Python's start and caches."""
    site, name = request.param
    folder = request.getfixturevalue(f"built_{site}")  # First, so that `built` finds it cached.
    uses = [use for use in built(site).lessons[name].figures.values() if use.has_output]
    uses = [use for use in uses if not use.objection]
    still = reader(browser, reduced_motion="reduce")  # A glide changes a picture's attributes.
    with Host(folder) as host, still as page, drawable(site, uses) as uses:
        host.tamper = share_nothing
        page.goto(f"{host.url}{name}.html")
        unfold_figures(page)
        yield page, uses


def differences(page, uses, make_cases):
    for use in uses:
        figure = Figure(page, use.name).woken()
        for case in [*make_cases(use), {}]:
            inputs = use.inputs | case
            message = json.dumps([inputs, expected_html(use, inputs)])
            if difference := figure.element.evaluate(SHOWS, message):
                yield f"{use.name} {ascii(case)[:80]}: {difference}"


ASKED = """(figure, inputs) => new Promise(done => {
    new MutationObserver(() => figure.matches("[state=failed]") && done(figure.textContent))
        .observe(figure, { attributeFilter: ["state"] });
    figure.ask({}, { do: "draw", inputs }, done);
})"""


def untypeset(reply):
    return re.sub(r'(data-tex=\\"[^"]*">).*?(</span>|</div>)', r"\1\2", json.dumps(reply))


def recorded_differences(page, uses, recordings, most):
    for use in uses:
        recording = recordings.get(use.name)
        figure = Figure(page, use.name).woken()
        every = list(answers(recording)) if recording else []
        # The opening picture and the presets come first.
        near = len(use.figure.presets) + 1
        for inputs, reply in every[:near] + every[near:][:: -max(1, len(every) // most)]:
            if untypeset(figure.element.evaluate(ASKED, inputs)) != untypeset(reply):
                yield use.name, inputs


@pytest.mark.parametrize("opened", PAGES, indirect=True, ids="-".join)
@pytest.mark.parametrize("most", [3, pytest.param(10**6, marks=pytest.mark.full)])
def test_recorded_answers_are_those_of_the_browsers_python(opened, most, request):
    site, name = request.node.callspec.params["opened"]
    recordings = built(site).recordings.get(name, {})
    unrecorded = [use for use in opened[1] if use.name not in recordings]
    assert list(recorded_differences(*opened, recordings, most)) == []
    assert list(differences(opened[0], unrecorded, lambda use: use.figure.presets.values())) == []


@swept
def test_awkward_inputs(opened):
    assert list(differences(*opened, awkward_cases)) == []


@swept
@pytest.mark.full
def test_the_longest_text_allowed(opened):
    assert list(differences(*opened, cases_at_the_limits)) == []


@swept
def test_by_keyboard_and_input_method(opened):
    page, uses = opened
    for use in uses:
        figure = Figure(page, use.name).woken()
        has_parts = figure.output.locator("[data-set]").count()
        # What is solved has no control: it comes from the exercises, which are run below.
        unseen = {"solved"} if has_parts else {"solved", "hidden"}
        offered = {
            name
            for name, parameter in use.figure.parameters.items()
            if name not in use.hidden and parameter.control.widget not in unseen
        }
        assert inputs_set_by_keyboard(figure) >= offered, use.name
    for quiz in page.locator(".quiz").all():
        answer_quiz(quiz)
    for exercise in page.locator("code-exercise").all():
        run_exercise(exercise)


@pytest.mark.parametrize("site", ["course", "example"])
def test_a_junk_file_is_drawn_or_refused(site, request):
    request.getfixturevalue(f"built_{site}")
    tried = 0
    with drawable(site, [use for use, _ in built(site).embeds.values()]) as uses:
        for use in uses:
            for name, parameter in use.figure.parameters.items():
                junk = [b"", b"\xff\x00\xfe", b"{", b"<img src=x>"] * (
                    parameter.control.widget == "file"
                )
                for data in junk:
                    assert "<img" not in expected_html(
                        use, use.inputs, {name: Upload("<img>", data)}
                    )
                    tried += 1
    assert tried
