"""Masks and constrained answers, against lists of every answer, `re` and `json`."""

import json
import re
from itertools import product

import numpy as np
import pytest

from figures.model.prediction import chances
from figures.model.tokens import encoded, tokenizer
from figures.obey.allowed import mask
from figures.obey.forced_cut import bits_after, both_cuts, forced_cut
from figures.obey.forms import CHOICE, JSON, NUMBER, SEA, TOM
from figures.obey.grammar import START, grammar_of
from figures.obey.masking import masked, obeying
from figures.obey.obey import obey
from figures.obey.vocabulary_mask import vocabulary_mask
from site_builder.live import InputError
from tests.content.drawn import Tried

ANSWERS = {
    CHOICE: [" Yes\n", " No\n"],
    "<a|an|café|猫>, <is|isn't>.": [
        f"{one}, {other}.\n" for one, other in product(["a", "an", "café", "猫"], ["is", "isn't"])
    ],
}


def mask_after(form, written):
    grammar = grammar_of(form)
    return mask(grammar, [START, *grammar.walk(START, written)][-1])


@pytest.mark.parametrize("form", ANSWERS)
def test_a_mask_holds_just_the_tokens_that_continue_some_answer(form):
    ids = {token: id for id, token in tokenizer().vocabulary.items()}
    expected = {}
    for answer in map(str.encode, ANSWERS[form]):
        for start in range(len(answer) + 1):
            runs = {answer[start:end] for end in range(start + 1, len(answer) + 1)}
            expected.setdefault(answer[:start], set()).update(runs & ids.keys())
    for written, tokens in expected.items():
        allowed = mask_after(form, written).allowed
        assert {tokenizer().token_bytes(id) for id in allowed} == tokens


@pytest.mark.parametrize(
    ("written", "inside", "straddling"),
    [
        (b'{"name": "', rb"[A-Za-z]{1,10}", rb'[A-Za-z]{1,10}",?'),
        (b'{"name": "Ada", "age":', rb" ", rb" (0|[1-9][0-9]{0,5})"),
        (b'{"name": "Ada", "age": ', rb"0|[1-9][0-9]{0,5}", rb"[0-9]+}\n?"),
        (b'{"name": "Ada", "age": 2024', rb"[0-9]{1,2}", rb"[0-9]*}\n|[0-9]+}"),
    ],
)
def test_straddling_tokens_are_told_apart(written, inside, straddling):
    def matching(pattern):
        return {id for id, token in tokenizer().vocabulary.items() if re.fullmatch(pattern, token)}

    found = mask_after(JSON, written)
    assert found.straddling == matching(straddling)
    closing = matching(rb"}") if written[-1:].isdigit() else set()
    assert set(found.allowed) - found.straddling == matching(inside) | closing


def test_the_map_has_a_dot_at_each_allowed_id():
    dots = re.findall(r"M(\d+) (\d+)h0", str(vocabulary_mask(JSON, "").html))
    assert [tokenizer().token_bytes(400 * int(y) + int(x)) for x, y in dots] == [b"{", b'{"']


def test_a_mask_rescales_and_comes_before_the_temperature():
    shares = np.array([0.96, 0.03, 0.01])
    assert masked(shares, [1, 2]) == pytest.approx([0, 0.75, 0.25])
    assert masked(shares, [1, 2], 0.5) == pytest.approx([0, 0.9, 0.1])
    assert masked(shares, [1, 2], 0).tolist() == [0, 1, 0]


@pytest.mark.parametrize(("temperature", "seed", "straddle"), [*product([0, 2], [1, 2], [1, 0])])
def test_every_answer_is_json_of_the_right_shape(temperature, seed, straddle):
    draws = obeying(encoded(SEA), grammar_of(JSON), temperature, seed, bool(straddle))
    record = json.loads(tokenizer().decode([draw.id for draw in draws]))
    assert list(record) == ["name", "age"]
    assert record["name"].isalpha() and record["age"] in range(10**6)


def test_a_forced_cut_falls_at_the_edges_and_costs_what_the_model_says():
    usual, forced = both_cuts(NUMBER, " 36")
    assert [tokenizer().token_bytes(id) for id in usual] == [b" 36", b"\n"]
    assert [tokenizer().token_bytes(id) for id in forced] == [b" ", b"36", b"\n"]
    shares = [chances(encoded(TOM) + forced[:at])[id] for at, id in enumerate(forced)]
    assert bits_after(TOM, forced) == pytest.approx(-np.log2(shares))


@pytest.mark.parametrize(
    "form",
    [
        "<>",
        "<b>",
        "<a|>",
        "<word>s",
        "<number><number>",
        "x" * 150,
        "<word> " * 14,
        "<number",
        '{"age": number>}',
        "<1|2",
        "<word <number>",
    ],
)
def test_a_bad_form_is_refused(form):
    with pytest.raises(InputError):
        grammar_of(form)


def test_a_record_of_three_fields_can_hold_a_year():
    form = '{"title": "<word>", "author": "<word>", "published": <number>}'
    record = '{"title": "Emma", "author": "Austen", "published": 1815}\n'
    draws = obeying(encoded(record * 2), grammar_of(form), 0, 1)
    assert tokenizer().decode([draw.id for draw in draws]) == record


def test_a_text_that_does_not_fit_is_refused():
    for answer in ["", "8", " 08", " 1000000", " 8\n"]:
        with pytest.raises(InputError):
            forced_cut(SEA, NUMBER, answer)
    with pytest.raises(InputError):
        vocabulary_mask(CHOICE, " Not")


@pytest.mark.parametrize("text", ["", "\ud83d", "a < b & c", "e\u0301猫", "\0", "x" * 99])
def test_any_fixed_text_is_written_exactly(text):
    for view in (obey(text, text, 60), vocabulary_mask(text, text), forced_cut(text, text, text)):
        view.summary.encode()
    draws = obeying((), grammar_of(text), 1, 1)
    written = tokenizer().decode([draw.id for draw in draws])
    assert written == tokenizer().decode(tokenizer().encode(text + "\n"))


def test_the_model_writes_json_and_a_forced_cut_changes_it():
    start = Tried(obey).preset("JSON").set(temperature=0)
    free, forced = (start.set(straddle=one, step=60) for one in (True, False))
    assert "The answer a model" in free.text and "The answer a model" in forced.text
    assert json.loads("".join(free.tokens())) == {"name": "Tom", "age": 31}
    assert forced.tokens()[-4:-2] == [" ", "1"]


def test_the_reader_writes_an_answer_from_allowed_tokens():
    start = Tried(vocabulary_mask).preset("a choice")
    # By hand: the space, and each beginning of " Yes" and " No".
    assert "6 of 50,277 tokens allowed" in start.text
    begun = start.press(" Y")
    assert "2 of 50,277 tokens allowed" in begun.text
    whole = begun.press("es")
    assert whole.inputs["written"] == " Yes" and "This is a whole answer" in whole.text


def test_the_forced_cut_splits_the_space_from_the_number():
    cuts = Tried(forced_cut).preset("a number")
    assert cuts.texts(".chip") == [" 8", "\n", " ", "8", "\n"]
    with pytest.raises(InputError, match="does not fit the schema"):
        cuts.set(answer="eight")
