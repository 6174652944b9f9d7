"""What the token view writes. tests/browser/course/test_layout.py checks where it lands."""

import json
import re
from html import unescape

import pytest

import bpe
from figures.shared.token_view import Chip, chip, token_view, visible
from figures.shared.vocabularies import chips
from tests.sites import ROOT

CASES = (ROOT / "tests/bpe/cases/encoding.jsonl").read_text(encoding="utf-8").splitlines()
TEXTS = [json.loads(line)["text"] for line in CASES]
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def view(text, model="gpt2", **options):
    return str(token_view(chips(bpe.load(model).tokens(text)), **options))


def wholes(html):
    return [unescape(whole) for whole in re.findall('data-whole="([^"]*)"', html)]


def drawn(text):
    return unescape(re.sub("<[^>]*>", "", visible(text.encode())))


@pytest.mark.parametrize("ids", [False, True])
@pytest.mark.parametrize("model", ["gpt2", "gpt-oss", "bert", "t5"])
def test_every_token_is_drawn_once_in_order_and_no_replacement_character_is_invented(model, ids):
    for text in [*TEXTS, "\0\u0301", "a\x85\u2028b"]:
        html = view(text, model, ids=ids)
        found = [int(id) for id in re.findall(r'data-token-id="(\d+)"', html)]
        assert found == bpe.load(model).encode(text)
        assert "\0" not in html, "a browser would make it U+FFFD"
        if not re.search("[\ufffd\ud800-\udfff]", text):
            assert "\ufffd" not in html


def test_a_real_replacement_character_is_shown():
    assert "\ufffd" in view("a real \ufffd")


def test_every_kind_of_blank_has_a_sign_of_its_own():
    blanks = " \t\n\r\0\x0b\x1f\x85\xa0\xad\u2003\u2009\u200b\u200d\u2028\u202e\u202f\u2800\u3000\u3164\ufe0f\ufeff"  # noqa: E501
    signs = [
        re.fullmatch("a<i class=(.*)</i>b", visible(f"a{one}b".encode()), re.S) for one in blanks
    ]
    assert len({sign[1] for sign in signs}) == len(blanks)


def test_a_typed_backslash_n_is_no_newline():
    assert "newline" in visible(b"\n")
    assert visible(rb"\n") == r"\n"


@pytest.mark.parametrize("text", ["🧑🏽\u200d🚀", "❤\ufe0f", "❤\ufe0f\u200d🔥", "می\u200cرود"])
def test_joiners_stay_where_they_shape_the_text(text):
    assert drawn(text) == text


@pytest.mark.parametrize(
    ("text", "shown"), [("ि", "◌ि"), ("##ि", "##◌ि"), (" \u0301", " ◌\u0301"), ("कि", "कि")]
)
def test_a_mark_without_its_letter_sits_on_a_circle(text, shown):
    assert drawn(text) == shown


def test_part_of_a_character_is_hex():
    assert re.findall('class="byte">(..)<', visible("é🙂".encode()[:-1])) == ["F0", "9F", "99"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plain", []),
        ("a🙂b", ["🙂"]),
        ("🧑🏽\u200d🚀", ["🧑🏽\u200d🚀"]),
        ("🇫🇷🇩🇪", ["🇫🇷", "🇩🇪"]),
        (SCOTLAND, [SCOTLAND]),
        ("क्षत्रिय", ["क्ष", "त्रि", "य"]),
        ("น้ำ", ["น้ำ"]),
        ("\u2003", ["U+2003"]),
    ],
)
def test_tokens_that_share_a_character_stand_under_it(text, expected):
    assert wholes(view(text)) == expected


def test_a_pile_of_marks_is_broken_up_between_code_points():
    text = "a" + "\u0301" * 200
    parts = wholes(view(text))
    assert len(parts) > 1
    assert "".join(parts) == text


def test_markup_is_text():
    hostile = '<img src=x onerror="go()">\u0301'
    assert "<img" not in chip(hostile)
    html = str(token_view([Chip(hostile[:-1].encode()), Chip(hostile[-1].encode())]))
    assert "<img" not in html
    assert wholes(html) == [hostile]


def test_a_lone_surrogate_is_its_bytes():
    assert re.findall('class="byte">(..)<', chip("\ud83e")) == ["ED", "A0", "BE"]


def test_a_window_gives_true_totals():
    html = str(token_view([Chip(b"a", 1)] * 50, start=1000, total=5000, window=10))
    assert html.count("data-token-id") == 10
    assert "Showing tokens 1,001 to 1,010 of 5,000." in html
    assert 'aria-label="5,000 tokens"' in html


def test_a_token_keeps_its_colour_as_the_text_changes():
    tint = re.compile(r'chip (t\d)[^"]*" data-token-id="262"')
    assert tint.search(view("in the end"))[1] == tint.search(view("not at all, the start"))[1]
