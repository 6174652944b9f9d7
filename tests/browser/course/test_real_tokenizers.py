from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.bpe.references import reference_encode, tiktoken_encoding
from tests.browser.driver import Figure

PAGE = "real-tokenizers.html"


def test_two_texts(lesson):
    figure = Figure(lesson, "two_texts").set(first="Guten Tag", second="Bom dia 🙂", model="gpt2")
    assert figure.ids(0) == reference_encode("gpt2", "Guten Tag")
    assert figure.ids(1) == reference_encode("gpt2", "Bom dia 🙂")
    figure.press("Reset")


def test_quirks(lesson):
    figure = Figure(lesson, "quirks").press("paths").set(models=["cl100k", "bert"])
    text = figure.control("text").input_value()
    assert "notes.txt" in text
    assert figure.ids(0) == reference_encode("cl100k", text)
    assert figure.ids(1) == reference_encode("bert", text)
    expect(figure.set(models=[]).output).to_have_text("Tick at least one tokenizer.")


def test_pressing_the_line_between_two_tokens_names_the_rules(lesson):
    figure = Figure(lesson, "boundaries").set(text="strawberry jam", model="gpt-oss")
    raw = figure.output.get_by_role("button").filter(has_text="raw")
    raw.scroll_into_view_if_needed()
    box = raw.bounding_box()
    lesson.mouse.click(box["x"] - 9, box["y"] + box["height"] / 2)
    expect(raw).to_have_attribute("aria-pressed", "true")
    rank = tiktoken_encoding("gpt-oss").encode_single_token
    expect(figure.output.locator(".rule")).to_have_text(
        [f"st + ra (rank {rank('stra'):,})", f"ra + w (rank {rank('raw'):,})"]
    )


@pytest.mark.parametrize(
    ("model", "text", "headline"),
    [
        ("gpt-oss", "1234", "The text was split here first."),
        ("gpt-oss", "a<|end|>", "A special token stands alone."),
        ("gpt2", "unhappiness", "No merge reaches across."),
        ("bert", "unhugged", "Nothing longer matched."),
        ("t5", "unhugged", "The likeliest path cuts here."),
        ("t5", "🦜", "The vocabulary has a gap."),
    ],
)
def test_each_cause_is_reached_by_keyboard(lesson, model, text, headline):
    figure = Figure(lesson, "boundaries").set(text=text, model=model)
    figure.output.locator(".tokens").press("Home")
    lesson.keyboard.press("Enter")
    expect(figure.live().output.locator(".why strong")).to_have_text(headline)


def test_letter_count(lesson):
    figure = Figure(lesson, "letter_count").set(word="mississippi", letter="s")
    assert figure.tokens(0) == [str(id) for id in reference_encode("gpt-oss", " mississippi")]
    expect(figure.output.locator(".sum strong")).to_have_text(["?"] * 4)
    figure.set(letters=True)
    expect(figure.output.locator(".sum strong")).to_have_text(["4"] * 4)
    terms = " + ".join(str(token.count("S")) for token in figure.tokens(2))
    expect(figure.output.locator(".sum").nth(2)).to_have_text(f"{terms} = 4")
    figure.set(word="ちち", letter="ち", model="gpt2")
    expect(figure.output.locator(".sum strong")).to_have_text(["2"] * 4)


@pytest.mark.parametrize("text", ["I said مرحبا بالعالم today", "قلت hello big world اليوم"])
def test_a_boundary_is_marked_at_the_front_of_its_token_where_the_direction_turns(lesson, text):
    figure = Figure(lesson, "boundaries").live().set(model="gpt-oss", text=text)
    marks = figure.output.locator(".tokens [data-set]").evaluate_all(
        """chips => chips.map(chip => {
            const {left, width} = getComputedStyle(chip, "::before");
            const from = chip.getBoundingClientRect().left + parseFloat(left);
            return [from, from + parseFloat(width), parseFloat(left) > 0, chip.textContent];
        })"""
    )
    for _, _, on_the_right, token in marks:
        assert on_the_right == (not token.isascii()), token
    assert all(one[1] <= other[0] + 0.5 for one, other in pairwise(sorted(marks)))
