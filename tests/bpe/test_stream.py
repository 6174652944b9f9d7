"""A stream's pieces join to the decoded text, and each comes as soon as it is certain."""

import json
import random
from itertools import product

import numpy as np
import pytest
from tokenizers import Tokenizer

import bpe
from tests.bpe import texts
from tests.bpe.families import FAMILIES, family
from tests.bpe.test_sentencepiece import trained

CORPUS = texts.prose(1_000) + texts.mixed_scripts(6)


def learned(saved=False, **options):
    tokenizer = bpe.train(CORPUS, merges=40, split="whitespace", **options)
    return bpe.load(tokenizer.to_json().encode()) if saved else tokenizer


KINDS = {
    **{name: lambda name=name: bpe.load(name) for name in ("gpt2", "bert", "t5", "mistral-7b")},
    **{name: lambda name=name: bpe.load(family(name)[0].encode()) for name in FAMILIES},
    "space as suffix": lambda: bpe.load(trained("bpe", "suffix")),
    "separate marks": lambda: learned(end_of_word="separate"),
    "attached marks": lambda: learned(end_of_word="attached"),
    "saved marks": lambda: learned(saved=True, end_of_word="attached"),
}


def streamed(tokenizer, ids):
    stream = tokenizer.stream()
    return [*map(stream.feed, ids), stream.finish()]


@pytest.mark.parametrize("kind", KINDS)
def test_the_pieces_join_to_the_text_and_little_is_held_back(kind):
    tokenizer, chance = KINDS[kind](), random.Random(0)
    every = list(tokenizer.vocabulary)
    real = [token.id for token in tokenizer.tokens(CORPUS + " 🙂  x") if token.id is not None]
    for _ in range(100):
        start = chance.randrange(len(real))
        ids = real[start : start + chance.randrange(9)]
        for _ in range(chance.randrange(4)):
            ids.insert(
                chance.randint(0, len(ids)), chance.choice(every[: chance.choice((300, -1))])
            )
        pieces = streamed(tokenizer, ids)
        assert "".join(pieces) == tokenizer.decode(ids), ids
        assert pieces[-1].replace("\ufffd", "") in ("", " "), ids


def replace(kind, old, new):
    return {"type": "Replace", "pattern": {kind: old}, "content": new}


DECODERS = [
    {"type": "Fuse"},
    {"type": "ByteFallback"},
    {"type": "BPEDecoder", "suffix": "</w>"},
    {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
    {"type": "WordPiece", "prefix": "##", "cleanup": True},
    {"type": "Strip", "content": "▁", "start": 2, "stop": 0},
    replace("String", "aab", "▁"),
    replace("Regex", "a+", "b"),
    replace("Regex", r" \z", ""),
]
PIECES = ["a", "aa", "b", "▁", "▁a", "a</w>", "##b", ".", " ", "<0x61>", "<0x20>"]


def with_decoders(steps, pieces=PIECES):
    model = {"type": "BPE", "vocab": {piece: id for id, piece in enumerate(pieces)}, "merges": []}
    return json.dumps({"model": model, "decoder": {"type": "Sequence", "decoders": steps}})


def test_any_three_decoders_in_any_order_stream_what_tokenizers_decodes():
    chance = random.Random(0)
    for steps in product(DECODERS, repeat=3):
        file = with_decoders(steps)
        ours, theirs = bpe.load(file.encode()), Tokenizer.from_str(file)
        for _ in range(8):
            ids = chance.choices(range(len(PIECES)), k=chance.randint(1, 7))
            assert "".join(streamed(ours, ids)) == ours.decode(ids), steps
            # To us, </w> is a mark only at a token's end.
            if "</w>" not in ours.decode(ids):
                assert ours.decode(ids) == theirs.decode(ids), steps


@pytest.mark.parametrize(
    "step",
    [replace("String", "aab", "-"), {"type": "Strip", "content": "▁", "start": 1, "stop": 2}],
)
def test_only_what_some_next_ids_would_change_is_held_back(step):
    steps = [{"type": "ByteFallback"}, {"type": "Fuse"}, step]
    tokenizer = bpe.load(with_decoders(steps, ["a", "b", "▁", "<0xC3>", "<0xA9>"]).encode())
    for ids in product(range(5), repeat=3):
        futures = [tokenizer.decode([*ids, *more]) for more in [(), *product(range(5), repeat=2)]]
        given = "".join(streamed(tokenizer, ids)[:-1])
        if "\ufffd" not in tokenizer.decode(ids):
            assert all(future.startswith(given) for future in futures), ids
            following = {future[len(given) :][:1] for future in futures}
            assert len(following) > 1, ids


def test_a_character_comes_with_its_last_byte():
    mistral = bpe.load("mistral-7b")
    assert streamed(mistral, mistral.encode("a 🦜")) == ["a", " ", "", "", "", "🦜", ""]
    assert streamed(bpe.load("gpt2"), np.array([8582, 50256, 8582])) == [
        *("", "\ufffd<|endoftext|>", "", "\ufffd")
    ]


def test_a_bad_id_loses_nothing_and_a_finished_stream_takes_no_more():
    stream = bpe.load("gpt2").stream()
    assert stream.feed(8582) == ""
    with pytest.raises(bpe.BpeError, match="No token has the id 60000"):
        stream.feed(60_000)
    assert (stream.feed(25081), stream.finish(), stream.finish()) == ("🙂", "", "")
    with pytest.raises(bpe.BpeError, match="finished"):
        stream.feed(64)
