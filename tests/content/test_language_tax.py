import pytest
import regex

from figures.language_tax.language_tax import language_tax, tax_causes
from figures.language_tax.training_mix import HELD_OUT, corpus, training_mix
from tests.bpe.references import reference_encode, tiktoken_encoding
from tests.content.drawn import Tried
from tests.content.texts import DECLARATION


def test_every_language_has_tiktokens_count_and_its_price():
    drawn = Tried(language_tax, tokenizer="gpt2", article=5, window=1000, price=3)
    ids = {name: reference_encode("gpt2", articles[4]) for name, articles in DECLARATION.items()}
    english = len(ids["English"])
    assert sorted(drawn.rows()) == [
        [name, f"{n:,}", f"{n / english:.1f}×", f"{n / 10:.1f}%", f"${3 * n:,}"]
        for name, n in sorted((name, len(found)) for name, found in ids.items())
    ]
    polish = drawn.press("Polish")
    assert f"Polish: {len(ids['Polish'])} tokens" in polish.text
    assert polish.ids(1) == ids["Polish"]


def test_small_shares_and_cents_are_not_rounded_away():
    drawn = Tried(language_tax, tokenizer="cl100k", article=1, window=128000, price=2.5)
    assert len(reference_encode("cl100k", DECLARATION["English"][0])) == 33
    assert drawn.rows()[0] == ["English", "33", "1.0×", "0.026%", "$82.50"]


def test_the_readers_text_is_parted_into_floor_and_missing_merges():
    text = "சுதந்திரம் for all"
    drawn = Tried(tax_causes, text=text)
    assert f"Bytes: {len(text.encode())}," in drawn.text
    for name in ("gpt2", "cl100k", "o200k"):
        floor = len(regex.findall(tiktoken_encoding(name)._pat_str, text))
        length = len(reference_encode(name, text))
        said = drawn.texts(f"[data-tokenizer={name}] p")[0]
        assert f"{length} tokens = {floor} forced + {length - floor} for want" in said


def test_unseen_hindi_is_bare_bytes_until_the_corpus_has_some():
    size = len("\n".join(DECLARATION["Hindi"][:5]).encode())
    drawn = Tried(training_mix, hindi=0, text=" अधिकार")
    assert f"Hindi {size:,}," in drawn.texts(".reading")[0]
    assert drawn.ids() == list(" अधिकार".encode())
    assert len(drawn.set(hindi=80).ids()) <= 2
    floor = regex.findall(tiktoken_encoding("gpt2")._pat_str, " अधिकार")
    assert len(drawn.set(hindi=80, split="gpt2").ids()) == len(floor) == 5


@pytest.mark.parametrize("hindi", [0, 10, 100])
def test_the_articles_that_are_measured_are_never_trained_on(hindi):
    text = "\n".join(corpus(hindi))
    for language in ("Hindi", "English"):
        assert not [one for one in DECLARATION[language][:HELD_OUT] if one in text]
