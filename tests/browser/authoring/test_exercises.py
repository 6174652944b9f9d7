import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import SOLUTION, Exercise, fresh_figure

PAGE = "factors.html"
STARTER = "def is_prime(n):\n    return n % 2 == 1"
RUNAWAYS = {
    "printing": ("while True: print('again')", "printed too much"),
    "memory": ("hoard = []\nwhile True: hoard.append(bytearray(10**7))", "ran out of memory"),
    "recursion": (
        "import functools\n@functools.cache\ndef down(n): return down(n + 1)\ndown(0)",
        "The code raised an error.",
    ),
    "crash": ("import os\nos.abort()", "Your code crashed Python."),
    "loop": ("while True: pass", "more than 10 seconds"),
}


@pytest.fixture
def exercise(lesson):
    return Exercise(lesson)


def assert_figures_answer(lesson):
    expect(fresh_figure(lesson, "factorise").set(n=35).output).to_have_text("35 = 5 × 7")


def test_the_starter_fails_with_the_authors_message(exercise):
    expect(exercise.run(STARTER).verdict).to_have_text("A check failed.")
    expect(exercise.message).to_have_text("2 is prime")


def test_a_solution_passes_and_its_output_is_text(exercise):
    exercise.write(f"{SOLUTION}\nprint('<b>', 6 * 7)")
    exercise.editor.press("Control+Enter")
    expect(exercise.verdict).to_have_text("All checks pass.")
    expect(exercise.output).to_contain_text("<b> 42")
    expect(exercise.solved).to_be_visible()


def test_an_error_names_the_readers_line(exercise):
    expect(exercise.run("a = 1\nb = a / 0").message).to_contain_text("ZeroDivisionError")
    expect(exercise.message).to_contain_text("line 2")


def test_modules_left_out_of_the_start_are_whole_when_imported(exercise):
    code = "import asyncio, logging\nlogging.warning(asyncio.Queue(7).maxsize)"
    expect(exercise.run(code).output).to_contain_text("WARNING:root:7")


def test_a_run_does_not_see_the_names_of_the_last(exercise):
    expect(exercise.run(SOLUTION).verdict).to_have_text("All checks pass.")
    expect(exercise.run("pass").message).to_contain_text("'is_prime' is not defined")


def test_reset_brings_back_the_starter(exercise):
    exercise.write("mine = 1")
    exercise.button("Reset").click()
    exercise.shows(STARTER)


def test_hints_and_the_solution_open_one_by_one(exercise):
    folds = {"Hint 1": "Try every divisor", "Hint 2": "Treat numbers", "Solution": "def is_prime"}
    for title, text in folds.items():
        fold = exercise.element.locator("details", has_text=title)
        expect(fold.get_by_text(text)).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.get_by_text(text)).to_be_visible()


def test_tab_indents_and_escape_then_tab_leaves_the_editor(lesson, exercise):
    exercise.write("pass")
    lesson.keyboard.press("Tab")
    assert exercise.editor.text_content() == "    pass"
    lesson.keyboard.press("Escape")
    lesson.keyboard.press("Tab")
    expect(exercise.button("Run")).to_be_focused()


def test_stop_ends_a_loop_and_the_next_run_works(lesson, exercise):
    exercise.run("pass")
    exercise.start("while True: pass")
    exercise.button("Stop").click()
    expect(exercise.verdict).to_have_text("Stopped.")
    assert_figures_answer(lesson)
    expect(exercise.run(SOLUTION).verdict).to_have_text("All checks pass.")


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_runaway_code_ends_in_a_message_with_the_figures_alive(lesson, exercise, kind):
    code, verdict = RUNAWAYS[kind]
    expect(exercise.run(code).verdict).to_contain_text(verdict)
    exercise.shows(code)
    assert len(exercise.output.text_content()) <= 20_000
    assert_figures_answer(lesson)
