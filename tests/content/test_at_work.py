import json
import re
from random import Random

import numpy as np
import pytest

from figures.at_work import changed_prompts, chats, offsets, streaming
from figures.model.prediction import chances
from figures.model.tokens import encoded
from site_builder.live import InputError
from tests.bpe.references import HUB, hugging_face, reference_encode
from tests.content.drawn import Drawn
from tests.sites import ROOT


def ids_of(view, style):
    return [int(chip.get("data-token-id")) for chip in Drawn(view).all(f".chip.{style}")]


def marked(view):
    return ids_of(view, "marked")


def test_the_loss_mask_covers_what_was_chosen_of_qwens_own_template():
    question, reply = "What is 2 + 2?", " 4.  "
    text = "".join(
        f"<|im_start|>{role}\n{words}<|im_end|>\n"
        for role, words in (("system", "Be brief."), ("user", question), ("assistant", reply))
    )
    ids, words = reference_encode("qwen", text, special=True), reference_encode("qwen", reply)
    assert json.dumps(ids, separators=(",", ":")) in re.sub(
        r"\s", "", (ROOT / "tests/content/chats.json").read_text("utf-8")
    )
    assert [marked(chats.loss_mask(question, reply, scored)) for scored in chats.SCORED] == [
        ids[1:-1],
        words,
        [*words, ids[-2]],
    ]


@pytest.mark.parametrize(("model", "starts"), [("qwen", 1), ("mistral", 2), ("mistral-7b", 2)])
def test_a_start_token_is_doubled_only_by_a_tokenizer_that_adds_one(model, starts):
    assert f"with {starts} start" in chats.doubled_start("Hi", model, adds=True).summary
    assert "with 1 start" in chats.doubled_start("Hi", model, adds=False).summary


# The likeliest id and its chance, from transformers 5.27.1 with the same ids and attention mask.
@pytest.mark.parametrize(
    ("side", "masked", "id", "chance"),
    [
        ("left", False, 3968, 0.446),
        ("left", True, 3968, 0.863),
        ("right", False, 50, 0.136),
        ("right", True, 50, 0.169),
    ],
)
def test_padding_does_what_it_does_in_transformers(side, masked, id, chance):
    shares = changed_prompts.padded(encoded("The United States of"), 4, side, masked)
    assert (shares.argmax(), shares.max()) == (id, pytest.approx(chance, abs=0.01))


def test_truncation_strikes_out_the_chosen_side():
    for side, lost in (("right", " c"), ("left", "a")):
        view = changed_prompts.truncated_prompt("a b c", 2, side)
        assert ids_of(view, "dropped") == reference_encode("pythia", lost)
    assert changed_prompts.truncated_prompt("a b c", 3).summary == "The prediction is unchanged."


def test_a_new_token_with_its_last_pieces_row_is_read_as_that_piece():
    *start, blue, berries = encoded("She ate blueberries")
    row = changed_prompts.new_row((blue, berries), "last")
    shares = changed_prompts.with_new_row((*start, 50_277), row)
    np.testing.assert_allclose(shares, chances((*start, berries)), rtol=1e-7)
    assert marked(changed_prompts.new_token()) == [50_277]
    for word in ("", "pears", "\ud83d"):
        with pytest.raises(InputError, match="stands in the prompt"):
            changed_prompts.new_token(word=word)


@pytest.mark.parametrize("model", ["gpt2", "bert"])
def test_offsets_highlight_what_hugging_faces_do_and_lengths_do_not(model):
    text = "<b> Zoë 🍓  in Paris"
    places = (
        hugging_face(HUB.get(model, "openai-community/gpt2"))
        .encode(text, add_special_tokens=False)
        .offsets
    )
    for token, (start, end) in enumerate(places, 1):
        drawn = Drawn(offsets.token_offsets(text, model, token, "offsets"))
        assert drawn.texts("mark") == [text[start:end]]
    assert "wrong place" in offsets.token_offsets(text, model, len(places), "lengths").summary


@pytest.mark.parametrize(
    ("text", "model", "alone"),
    [("a 🍓", "gpt2", "a ���"), ("a ripe pear", "mistral-7b", "aripepear")],
)
def test_only_a_stream_shows_what_the_model_wrote(text, model, alone):
    for decoder, screen in (("alone", alone), ("stream", text)):
        assert Drawn(streaming.streamed_reply(text, model, decoder)).texts(".verbatim") == [screen]


def test_holding_back_shows_just_what_comes_before_the_stop_string():
    random = Random(1)
    for _ in range(500):
        *pieces, stop = ("".join(random.choices("ab", k=random.randint(1, 3))) for _ in range(6))
        assert streaming.until_stop(pieces, stop, "hold")[0] == "".join(pieces).partition(stop)[0]
    careless = [streaming.until_stop(["x a", "b y"], "ab", way)[0] for way in ("token", "text")]
    assert careless == ["x ab y", "x a"]
