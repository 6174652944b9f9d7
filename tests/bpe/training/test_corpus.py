from collections import Counter
from functools import partial

import pytest

from bpe.split import split_words
from bpe.training import corpus, unigram, wordpiece
from tests.bpe.texts import random_unicode, source_code

SPLITS = {
    **{
        name: partial(split_words, split=name) for name in ("whitespace", "gpt2", "cl100k", "o200k")
    },
    "wordpiece": wordpiece._words,
    "unigram": partial(unigram._words, split_on_space=True),
}


@pytest.mark.parametrize("name", SPLITS)
def test_splitting_a_block_at_a_time_finds_the_same_words(name, monkeypatch):
    monkeypatch.setattr(corpus, "_BLOCK", 1)
    split = SPLITS[name]
    text = " ".join([*random_unicode(3000, length=4), source_code(5000)])
    assert list(corpus.count_words(text, split).items()) == list(Counter(split(text)).items())


def test_the_longest_special_token_is_cut_out():
    assert corpus.count_words("a<s>b<s><s>c", str.split, ["<s>", "<s>b"]) == {"a": 1, "c": 1}
