"""Places, restricted merges, errors and caches; and the quick merge loop against the plain one."""

import os
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe import BpeError, Token
from bpe.assemble import bpe_tokenizer, unigram_tokenizer, wordpiece_tokenizer
from bpe.models.merging import SHORT
from bpe.models.plain import encode_word
from bpe.split import split_words
from tests.bpe import references, texts
from tests.bpe.families import family

LETTERS = [b"a", b"b", b"c"]


def from_merges(merges, alphabet=LETTERS, **options):
    vocabulary = list(dict.fromkeys([*alphabet, *(left + right for left, right in merges)]))
    options = {"base": "chars", "split": "none", "end_of_word": None} | options
    return bpe_tokenizer(vocabulary, merges, **options)


def cut(tokenizer, text):
    return [token.bytes for token in tokenizer.tokens(text)]


def places(tokenizer, text, **options):
    return [text[token.start : token.end] for token in tokenizer.tokens(text, **options)]


@st.composite
def merge_lists(draw):
    """In any order, so that a rule may come before the rules that make its parts."""
    tokens, merges = list(LETTERS), []
    for _ in range(draw(st.integers(0, 12))):
        merges.append((draw(st.sampled_from(tokens)), draw(st.sampled_from(tokens))))
        tokens.append(b"".join(merges[-1]))
    return draw(st.permutations(merges))


words = st.text("abc", min_size=1, max_size=12) | st.text(
    "abc", min_size=SHORT, max_size=SHORT + 30
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(merge_lists(), words)
def test_the_quick_encoder_equals_the_plain_one(merges, word):
    tokenizer = from_merges(merges)
    expected = encode_word([letter.encode() for letter in word], merges)
    assert cut(tokenizer, word) == expected
    assert [tokenizer.token_bytes(id) for id in tokenizer.encode(word)] == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(merge_lists(), words, st.integers(0, 13), st.data())
def test_restricting_merges_is_like_never_having_learned_them(merges, word, first, data):
    merges = list(dict.fromkeys(merges))
    banned = data.draw(st.lists(st.sampled_from(merges), max_size=2)) if merges else []
    kept = [pair for pair in merges[:first] if pair not in banned]
    restricted = from_merges(merges).with_merges(first=first, banned=banned)
    assert restricted.merges == kept
    assert cut(restricted, word) == encode_word([letter.encode() for letter in word], kept)


def test_a_rank_file_stops_where_the_published_merge_list_does():
    listed, text = bpe.load(references.hub_file("openai-community/gpt2")), texts.prose(2_000)
    for first in (0, 1, 300, 50_000):
        ranked = bpe.load("gpt2").with_merges(first=first)
        assert ranked.encode(text) == listed.with_merges(first=first).encode(text)


def test_a_ban_in_a_rank_file_removes_the_token_and_leaves_the_original_alone():
    gpt2 = bpe.load("gpt2")
    assert cut(gpt2.with_merges(banned=[(b" t", b"he")]), " the") == [b" t", b"he"]
    assert cut(gpt2, " the") == [b" the"]


def test_merge_counts_follow_their_merges():
    tokenizer = from_merges([(b"a", b"b"), (b"b", b"c"), (b"c", b"c")], merge_counts=[9, 5, 2])
    assert tokenizer.with_merges(banned=[(b"b", b"c")]).merge_counts == [9, 2]


def test_byte_level_places_are_the_characters_that_the_bytes_fall_in():
    tokenizer = bpe.load("gpt2")
    for text in [texts.mixed_scripts(30), "a👨‍👩‍👧 é"]:
        owner = [at for at, character in enumerate(text) for _ in character.encode()]
        offset = 0
        for token in tokenizer.tokens(text):
            end = offset + len(token.bytes)
            assert (token.start, token.end) == (owner[offset], owner[end - 1] + 1)
            offset = end
        assert offset == len(owner)


def test_berts_places_are_those_of_tokenizers():
    text = texts.mixed_scripts(200) + " İstanbul, Cafe\u0301s\x00 中文"
    expected = references.hugging_face(references.HUB["bert"]).encode(
        text, add_special_tokens=False
    )
    assert [(token.start, token.end) for token in bpe.load("bert").tokens(text)] == expected.offsets


def test_places_survive_a_normalizer_that_changes_the_length():
    assert places(bpe.load("t5"), "ﬁne  ｄｏｇ\u200b cafe\u0301") == ["ﬁne", "ｄｏｇ", "cafe\u0301"]
    qwen = bpe.load(family("qwen")[0].encode())
    assert list(dict.fromkeys(places(qwen, "\u1112\u1161\u11ab!"))) == ["\u1112\u1161\u11ab", "!"]


def test_places_count_surrogates_as_they_were_given():
    assert places(bpe.load("o200k"), "\ud83d\ude00 a") == ["\ud83d\ude00", " a"]


@pytest.mark.parametrize("name", bpe.VOCABULARIES)
def test_places_never_run_backwards_and_bytes_are_the_vocabularys(name):
    tokenizer = bpe.load(name)
    for text in texts.random_unicode(150, seed=5):
        tokens = tokenizer.tokens(text, special=True, template=True)
        assert all(0 <= token.start <= token.end <= len(text) for token in tokens)
        assert all(a.start <= b.start and a.end <= b.end for a, b in pairwise(tokens))
        assert all(token.bytes == tokenizer.token_bytes(token.id) for token in tokens)


def test_a_fallback_token_has_its_byte_and_its_spelling():
    llama = bpe.load(family("llama-2")[0].encode())
    tokens = llama.tokens("🙂")[1:]
    assert b"".join(token.bytes for token in tokens) == "🙂".encode()
    assert llama.spelling(tokens[0].id) == "<0xF0>"


def test_a_separate_end_of_word_mark_covers_no_text_and_decodes_as_a_space():
    options = {"split": "whitespace", "end_of_word": "separate"}
    tokenizer = from_merges([(b"a", b"</w>")], [*LETTERS, b"</w>"], **options)
    assert tokenizer.tokens("a\n b") == [
        Token(4, b"a</w>", 0, 1),
        Token(1, b"b", 3, 4),
        Token(3, b"</w>", 4, 4),
    ]
    assert tokenizer.decode([4, 1, 3]) == "a b"


def test_wordpiece_and_unigram_get_an_unknown_token_and_then_the_special_ones():
    wordpiece = wordpiece_tokenizer(["a", "##b"], special_tokens=["[CLS]", "[UNK]"])
    assert wordpiece.special_tokens == {"[UNK]": 2, "[CLS]": 3}
    assert wordpiece.encode("ab ac") == [0, 1, 2]
    unigram = unigram_tokenizer([("▁a", -1.0)], split_on_space=True, special_tokens=["</s>"])
    assert unigram.encode("a??</s>", special=True) == [0, unigram.unknown_id, 2]


def test_a_first_unigram_piece_keeps_its_inner_space():
    tokenizer = unigram_tokenizer([("▁of▁the", -1.0)], split_on_space=False)
    assert tokenizer.decode(tokenizer.encode("of the of the")) == "of the of the"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: bpe.load("gpt2").encode(b"text"), "must be a str, and not bytes"),
        (lambda: bpe.load("gpt2").decode([50257]), "No token has the id 50257"),
        (lambda: bpe.load("gpt2").decode([-1]), "No token has the id -1"),
        (lambda: bpe.load("gpt2").decode([1.0]), "whole number"),
        (lambda: bpe.load("gpt2").decode([None]), "whole number"),
        (lambda: bpe.load("gpt2").decode(5), "list of ids"),
        (lambda: bpe.load("cl100k").token_bytes(100256), "with gaps"),
        (lambda: bpe.load("gpt2").with_merges(first=-1), "0 or more"),
        (lambda: bpe.load("gpt2").with_merges(banned=["th"]), "a pair of tokens"),
        (lambda: bpe.load("gpt2").with_merges(banned=None), "a list of pairs"),
        (lambda: split_words(b"a", "gpt2"), "must be a str"),
        (lambda: bpe.load("gpt-4"), "GPT-4 uses cl100k"),
        (lambda: bpe.load("gpt2").with_merges(banned=[(b"zq", b"qz")]), "no merge of"),
        (lambda: bpe.load("bert").with_merges(first=1), "Only BPE"),
        (lambda: bpe.load("t5").merge_tree(5), "Only BPE"),
        (lambda: bpe.train("", special_tokens="<s>"), "a list of texts"),
        (lambda: bpe.train("", special_tokens=None), "a list of texts"),
        (lambda: bpe.steps("", special_tokens=["x" * 2000]), "1,024 characters"),
        (lambda: bpe.train("", chosen=None), "a list of pairs"),
        (lambda: bpe.train("", special_tokens=[""]), "not empty"),
        (lambda: bpe.train("", special_tokens=["<s>", "<s>"]), "given twice"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(BpeError, match=cause):
        mistake()


def test_the_word_cache_is_bounded(monkeypatch):
    monkeypatch.setattr("bpe.word_cache.CACHED_WORDS", 3)
    tokenizer = from_merges([], split="whitespace")
    assert tokenizer.encode("a b c aa bb " + "c" * 65) == [0, 1, 2, 0, 0, 1, 1] + [2] * 65
    assert list(tokenizer._caches[False]) == ["aa", "bb"]


def test_character_level_work_imports_no_reader_and_no_table():
    script = (
        "import sys, bpe; bpe.train('low low', merges=2, base='chars', split='whitespace')"
        ".tokens('low'); print(bpe.characters.table.cache_info().misses, *sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": str(references.ROOT)}
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", script], env=environment, text=True
    )
    tables_read, *modules = output.split()
    assert tables_read == "0"
    assert not {"json", "unicodedata", "bpe.explain", "bpe.split.syntax"} & set(modules)


def test_a_banned_pair_may_be_text():
    tokenizer = bpe.train("low low", split="whitespace").with_merges(banned=[("lo", "w")])
    assert [token.bytes for token in tokenizer.tokens("low")] == [b"lo", b"w"]
