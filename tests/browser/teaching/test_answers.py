"""Quizzes with several right answers, and with a typed one."""

import json

from playwright.sync_api import expect

from tests.pyodide import run_node
from tests.sites import ROOT

JUDGE = """
import { json } from "node:stream/consumers";
import { isAccepted } from "./runtime/exercise/typed-answer.js";
console.log(JSON.stringify((await json(process.stdin)).map(one => isAccepted(...one) === true)));
"""
# The answers, the tolerance, what is right and what is wrong.
TYPINGS = [
    (
        [1024],
        0,
        ["1024", " 1,024 ", "1 024", "1024.0", "１０２４", "١٠٢٤", "۱٬۰۲۴", "१०२४", "𝟏𝟎𝟐𝟒"],
        ["10,24", "0x400", "1", "1.024", "10²4", "€1024"],
    ),
    ([1.5], 0, ["1.500", "1,50", "١٫٥"], ["1,500"]),
    ([250000], 0, ["$250,000", "250 000 $", "2,50,000"], ["$250"]),
    ([0], 0, ["0", "-0", "0.0"], ["", " ", "none", "0,,0"]),
    ([-1.5], 0, ["-1.5", "−1,5", "-15e-1"], ["1.5", "-15", "-1.5 m"]),
    ([1234.5], 0, ["1,234.5", "1.234,5"], ["1,234,5", "12345"]),
    ([1], 0.1, ["1.1", ".9"], ["1.11", "0.89"]),
    (["Café au lait", "latte"], 0, ["cafe\u0301  AU lait ", "Latte"], ["cafe au lait", "lat te"]),
    (["007"], 0, ["007"], ["7"]),
]


def test_what_people_type():
    cases = [
        ([typed, accepted, tolerance, {"shown": "In $?"}], typed in right)
        for accepted, tolerance, right, wrong in TYPINGS
        for typed in right + wrong
    ]
    german = {"decimalMark": ","}
    cases += [(["1.024", [1024], 0, german], True), (["1,125", [1.125], 0, german], True)]
    verdicts = json.loads(run_node(JUDGE, ROOT / "theme", [case for case, _ in cases]))
    assert [(case, verdict) for (case, _), verdict in zip(cases, verdicts, strict=True)] == cases


def test_several_are_right_only_together_and_are_remembered(page, address):
    page.goto(address)
    quiz = page.locator(".quiz").first
    verdict, feedback = quiz.get_by_role("status"), quiz.locator(".feedback:visible")
    quiz.get_by_label("two").check()
    quiz.get_by_label("three").check()
    expect(feedback).to_have_count(0)
    quiz.locator("summary").click()
    expect(verdict).to_have_text("Not quite.")
    told = ["Right. Two is.", "Not quite. Three is not.", "This one is right. Four is."]
    expect(feedback).to_have_text(told, use_inner_text=True)
    quiz.get_by_label("four").check()
    expect(verdict).to_have_text("Not quite.")
    quiz.get_by_label("three").uncheck()
    expect(verdict).to_have_text("Right.")
    quiz.get_by_label("two").uncheck()
    expect(verdict).to_have_text("Not quite.")
    quiz.get_by_label("two").check()
    page.reload()
    expect(verdict).to_have_text("Right.")
    assert [box.is_checked() for box in quiz.get_by_role("checkbox").all()] == [True, False, True]


def test_a_typed_answer_is_judged_on_enter_and_is_remembered(page, address):
    page.goto(address)
    quiz = page.locator(".quiz").last
    field, verdict = quiz.get_by_label("Your answer"), quiz.get_by_role("status")
    field.fill("1024 times")
    field.press("Enter")
    expect(verdict).to_contain_text("Type just a number")
    field.fill("1000")
    expect(verdict).to_be_empty()
    expect(quiz.get_by_text("The answer")).to_be_hidden()
    field.press("Enter")
    expect(verdict).to_have_text("Not quite.")
    expect(quiz.get_by_text("The answer: 1024")).to_be_visible()
    field.fill("1,024")
    expect(verdict).to_have_text("Right.")
    page.reload()
    expect(field).to_have_value("1,024")
    field.fill("")
    page.reload()
    expect(field).to_have_value("")
