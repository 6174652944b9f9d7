import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.bpe.references import reference_encode
from tests.browser.driver import Figure

PAGE = "write-it-yourself.html"


def solution(exercise):
    return exercise.locator("details").last.locator("pre").text_content()


def run(exercise, code):
    exercise.scroll_into_view_if_needed()
    exercise.locator(".cm-content").fill(code)
    exercise.locator("[data-action=run]").click()


@pytest.mark.full  # Each run starts a new Python. tests/content has these slips, and many more.
@pytest.mark.parametrize(
    ("name", "right", "wrong", "step"),
    [
        ("count-the-pairs", "+ count", "+ 1", "the count of (b'a', b'b') should be 3, not 1."),
        ("merge-a-pair", "i += 1", "pass", "a loop never ends."),
        ("learn-the-rules", "< 2", "< 1", "rule 1 is (b'a', b'b'), and should not be there."),
        ("encode-a-word", "min(", "max(", "applying rule 2, (b'a', b'b')."),
        (
            "decode-the-ids",
            'errors="replace"',
            "",
            "line 7, `return data.decode()`, raises UnicodeDecode",
        ),
    ],
)
def test_a_slip_is_named_and_the_solution_passes(lesson, name, right, wrong, step):
    exercise = lesson.locator(f"#exercise-{name}")
    run(exercise, solution(exercise).replace(right, wrong))
    expect(exercise).to_have_attribute("state", "failed")
    expect(exercise.locator(".exercise-message")).to_contain_text(f"First wrong step: {step}")
    run(exercise, solution(exercise))
    expect(exercise).to_have_attribute("state", "passed")


def test_the_readers_own_code_runs_on_their_text_and_on_their_machine(page, course):
    page.goto(course.url + PAGE)
    exercise, text = page.locator("#exercise-decode-the-ids"), "Naïve  code's 42 🫐"
    # It passes the checks, and shows whose code is running.
    run(exercise, solution(exercise) + '.replace("Naïve", "Mine")\nprint("trying")')
    expect(exercise).to_have_attribute("state", "passed")
    figure = Figure(page, "your_tokenizer")
    for _ in range(2):
        assert figure.set(text=text).ids() == reference_encode("gpt2", text)
        expect(figure.output).to_contain_text("Yours so far: 1 of 7.")
        expect(figure.output.locator(".verbatim")).to_have_text(text.replace("Naïve", "Mine"))
        page.reload()
        figure.live().press("Reset")
    expect(page.locator(".tokenlore-notice", has_text="no longer loaded")).to_have_count(0)
    with page.expect_download() as download:
        figure.button("Download my_tokenizer.py").click()
    file = download.value.path()
    assert '"Mine"' in file.read_text("utf-8")
    printed = subprocess.check_output([sys.executable, "-I", "-S", file, text], text=True)
    assert printed == f"{reference_encode('gpt2', text)}\n"
