import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import BpeError, load
from bpe.training import plain, wordpiece
from tests.bpe.texts import prose
from tests.bpe.training.corpora import KNOWN, TIE_RULES, seeded, word_counts

HUGS = KNOWN["wordpiece"]["corpus"]


def by_definition(corpus, score, ties="first", min_count=2):
    """The merges, and who tied with each, from exact fractions counted afresh every time."""
    words = {(word[0], *("##" + rest for rest in word[1:])): n for word, n in corpus.items()}
    characters = sorted(set("".join(corpus)))
    vocabulary = characters + ["##" + character for character in characters]
    while True:
        tokens = Counter(token for word, n in words.items() for token in word * n)
        scores = {
            (a, b): Fraction(n, tokens[a] * tokens[b]) if score == "likelihood" else n
            for (a, b), n in plain.count_pairs(words).items()
            if n >= min_count
        }
        if not scores:
            return
        tied = [pair for pair in scores if scores[pair] == max(scores.values())]
        left, right = plain.break_tie(tied, ties, vocabulary)
        yield (left, right), set(tied)
        vocabulary.append(left + right[2:])
        words = {
            tuple(
                vocabulary[-1] if token == left + right else token
                for token in plain.merge(word, (left, right))
            ): n
            for word, n in words.items()
        }


def test_known_answers():
    expected = KNOWN["wordpiece"]["merges"]
    found = []
    for step in list(wordpiece.steps(HUGS, merges=len(expected)))[:-1]:
        left, right = step.winner
        apart = step.token_counts[left] * step.token_counts[right]
        found.append([left, right, str(Fraction(step.pairs[step.winner], apart))])
    assert found == expected


@pytest.mark.parametrize("score", ["likelihood", "frequency"])
@pytest.mark.parametrize("ties", TIE_RULES)
@seeded
@given(word_counts("abcéя"), st.integers(1, 3))
def test_it_follows_the_definition(score, ties, corpus, min_count):
    options = {"score": score, "ties": ties, "min_count": min_count}
    *steps, last = wordpiece.steps(corpus, **options)
    found = [(step.winner, {step.winner, *step.tied}) for step in steps]
    assert found == list(by_definition(corpus, **options))
    assert all(next(iter(step.pairs)) == step.winner for step in steps)
    vocabulary = wordpiece.train(corpus, **options).vocabulary
    assert [token.decode() for token in vocabulary.values()] == [*last.vocabulary, "[UNK]"]


@pytest.mark.parametrize("size", [1000, pytest.param(5000, marks=pytest.mark.full)])
def test_likelihood_follows_the_definition_on_prose(size):
    corpus = Counter(re.findall("[A-Za-z]+", prose(size)))
    expected = [left + right[2:] for (left, right), _ in by_definition(corpus, "likelihood")]
    last = next(wordpiece.steps(corpus, start=10**6))
    assert list(last.vocabulary[len(last.alphabet) :]) == expected


def test_vocab_size_counts_unknown_once():
    tokenizer = wordpiece.train(HUGS, vocab_size=19, special_tokens=["[CLS]", "[UNK]"])
    assert tokenizer.vocab_size == 19
    assert tokenizer.special_tokens == {"[UNK]": 17, "[CLS]": 18}


def test_a_known_character_is_known_in_any_place():
    tokens = wordpiece.train(HUGS, merges=0).tokens("sub")
    assert [token.bytes for token in tokens] == [b"s", b"##u", b"##b"]


def test_a_literal_mark_is_punctuation():
    tokenizer = wordpiece.train("##ab ##ab ###")
    assert [token.bytes for token in tokenizer.tokens("##ab")] == [b"#", b"#", b"ab"]


@pytest.mark.parametrize("text", ["", "   "])
def test_no_words_leave_only_unknown(text):
    assert wordpiece.train(text).vocabulary == {0: b"[UNK]"}
    assert [step.stopped for step in wordpiece.steps(text)] == ["no_pairs"]


@pytest.mark.parametrize("function", [wordpiece.train, wordpiece.steps])
def test_bad_arguments(function):
    with pytest.raises(BpeError, match="score must be 'likelihood' or 'frequency'"):
        function(HUGS, score="best")
    with pytest.raises(BpeError, match="Ask for 15 or more"):
        function(HUGS, vocab_size=14)


def test_an_enormous_word_does_not_spoil_the_saved_file():
    word = "".join(chr(0x4E00 + n) for n in range(1100))
    trained = wordpiece.train({word: 2, "hug": 2}, score="frequency")
    assert [token.bytes for token in load(trained.to_json().encode()).tokens("hug")] == [b"hug"]
