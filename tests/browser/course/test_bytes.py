from playwright.sync_api import expect
from tokenizers.pre_tokenizers import ByteLevel

from tests.bpe.references import reference_encode
from tests.browser.driver import Figure

PAGE = "bytes.html"


def hexadecimal(text):
    return text.encode().hex(" ").upper().split()


def test_two_alphabets_differ_on_a_letter_that_training_never_met(lesson):
    figure = Figure(lesson, "two_alphabets").set(words="ab 3", text="abé")
    assert figure.ids(0) == [2, None]
    assert figure.ids(1) == [256, 0xC3, 0xA9]


def test_utf8_tells_characters_code_points_and_bytes_apart(lesson):
    figure = Figure(lesson, "utf8").set(text="e\u0301🇧🇷")
    expect(figure.output).to_contain_text("2 characters, 4 code points, 11 bytes")
    expect(figure.output.locator(".bits b")).to_have_text(
        ["0", "110", "10", *["11110", "10", "10", "10"] * 2]
    )


def test_byte_tokens_lays_ids_under_their_bytes(lesson):
    text = "🦩 नमस्ते"
    figure = Figure(lesson, "byte_tokens").set(text=text, vocabulary="cl100k")
    ids = reference_encode("cl100k", text)
    assert figure.ids() == ids
    expect(figure.output.locator(".run .id")).to_have_text([str(id) for id in ids])
    expect(figure.output.locator(".octet")).to_have_text(hexadecimal(text))
    expect(figure.output).not_to_contain_text("\ufffd")


def test_byte_spelling_agrees_with_hugging_face(lesson):
    text = "naïve\t語 x"
    [(spelled, _)] = ByteLevel(add_prefix_space=False, use_regex=False).pre_tokenize_str(text)
    figure = Figure(lesson, "byte_spelling").set(text=text)
    assert "".join(figure.tokens(1)) == spelled
    assert set(figure.output.locator(".used").all_text_contents()) == set(spelled)


def test_round_trip_holds_back_half_a_character(lesson):
    assert len(reference_encode("gpt2", "a🙂")) == 3
    figure = Figure(lesson, "decoding").set(text="a🙂", step=2)
    expect(figure.output.locator(".held .byte")).to_have_text(["F0", "9F"])
    expect(figure.output.locator(".verbatim")).to_have_text("a")
    figure.set(step=3)
    expect(figure.output.locator(".verbatim")).to_have_text("a🙂")
    expect(figure.output.locator(".came-back")).to_have_text("✓ what you typed")
