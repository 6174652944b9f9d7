import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

import bpe
from figures.shared import corpora
from figures.vocabulary_size.size_costs import size_costs
from figures.vocabulary_size.vocabulary_size import lengths, size_curve, vocabulary_size
from tests.bpe.references import reference_encode
from tests.content.drawn import Tried
from tests.content.texts import chapters


def reference(size, corpus):
    """Hugging Face's trainer. It breaks ties its own way, so long texts differ a little."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=2,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([corpus], trainer)
    return tokenizer


@pytest.mark.parametrize("size", [256, 257, 300, 1000, 2460, 8192])
def test_undoing_merges_gives_the_length_that_stopping_early_gives(size):
    text = corpora.unseen()[:5000] + " aaaa ---- llll すもも"
    stopped = bpe.train(corpora.opening(), vocab_size=size)
    assert lengths("small", text)[size] == len(stopped.encode(text))


def test_the_readers_text_is_cut_as_a_trainer_stopped_at_that_size_would_cut_it():
    text = "Nothing surprising was written"
    drawn = Tried(vocabulary_size, text=text, size=256)
    assert drawn.ids() == list(text.encode())
    expected = reference(640, chapters("opening", "sequel")).encode(text).tokens
    assert drawn.set(size=640).tokens() == [token.replace("Ġ", " ") for token in expected]


def test_the_curve_reads_seen_unseen_and_the_readers_text():
    [readings] = Tried(size_curve, text="すもも", size=1024).texts("[data-corpus=small] .readings")
    assert "yours 1,000" in readings
    tokenizer = reference(1024, chapters("opening"))
    for name, text in (("seen", chapters("opening")), ("unseen", chapters("unseen"))):
        drawn = int(readings.split(f" {name} ")[1].split(",")[0])
        rate = 1000 * len(tokenizer.encode(text).ids) / len(text.encode())
        assert drawn == pytest.approx(rate, rel=0.01)


def test_the_costs_follow_the_model_and_the_document():
    drawn, unseen = Tried(size_costs, model="large", kilobytes=10), chapters("unseen")
    length = round(10_000 * len(reference_encode("o200k", unseen)) / len(unseen.encode()))
    first, *_, last = drawn.rows()
    assert (first[1:3], last[1:3]) == (["1.0M", "10,000"], ["819M", f"{length:,}"])

    def multiplications(size, tokens):
        return sum(
            32 * (12 * 4096**2 + 2 * 4096 * position) + size * 4096
            for position in range(1, tokens + 1)
        )

    first, *_, last = (float(times[:-1]) for times in drawn.texts("tbody .times"))
    ratio = multiplications(256, 10_000) / multiplications(199_998, length)
    assert first / last == pytest.approx(ratio, rel=0.01)
