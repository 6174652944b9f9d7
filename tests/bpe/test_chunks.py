"""A text in chunks gets the ids of the whole, and is not held whole."""

import random
import re

import pytest

import bpe
from bpe import chunks
from tests.bpe import texts
from tests.bpe.families import FAMILIES, family
from tests.bpe.test_sentencepiece import trained

PIECES = [
    *texts.prose(1_500).split(" "),
    *texts.random_unicode(60, seed=2),
    *texts.mixed_scripts(60).splitlines(),
    *(run * 150 for run in ("7", "a", "A", " ", "\n ", ".", "語")),
    *("  <mask>  ", "it's", "<s>", " <|endoftext|>"),
]
TEXT = " ".join(random.Random(0).choices(PIECES, k=600))


@pytest.fixture(autouse=True)
def narrow_margin(monkeypatch):
    monkeypatch.setattr(chunks, "MARGIN", 24)


def assert_as_whole(tokenizer, text=TEXT, **options):
    """Returns the share of the ids that came in the longest list."""
    expected = tokenizer.encode(text, **options)
    for size in (1, 333):
        parts = (text[at : at + size] for at in range(0, len(text), size))
        runs = list(tokenizer.encode_chunks(parts, **options))
        assert [id for run in runs for id in run] == expected
    return max(map(len, runs)) / max(len(expected), 1)


@pytest.mark.parametrize("name", ["gpt2", "cl100k", "o200k", "bert", "t5", "pythia", "mistral-7b"])
def test_a_real_vocabulary(name):
    assert assert_as_whole(bpe.load(name), special=True, template=True) < 0.5


@pytest.mark.parametrize("name", FAMILIES)
def test_each_family(name):
    assert_as_whole(bpe.load(family(name)[0].encode()), special=True, template=True)


@pytest.mark.parametrize("name", ["gpt2", "mistral-7b"])
def test_dropout_goes_on_from_chunk_to_chunk(name):
    assert assert_as_whole(bpe.load(name), dropout=0.3, seed=1) < 0.5


def test_a_model_that_takes_the_text_as_one_word_gets_it_whole():
    assert assert_as_whole(bpe.load(trained("unigram", "default"))) == 1


@pytest.mark.parametrize("text", ["", "word " * 100 + " " * 999, "ab " * 50 + "7" * 2_000 + " a"])
def test_a_text_with_few_places_to_stop(text):
    for name in ("cl100k", "bert"):
        assert_as_whole(bpe.load(name), text, template=True)


def test_a_split_that_depends_on_what_came_long_before():
    words_of = re.compile(r'"[^"]*"|\w+|\W').findall
    text = " ".join(random.Random(0).choices(["call", "me", '"an old sea dog"'], k=2_000))
    parts = (text[at : at + 7] for at in range(0, len(text), 7))
    assert [word for run in chunks.words_of_chunks(parts, words_of) for word in run] == words_of(
        text
    )
