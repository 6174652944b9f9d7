"""Added tokens get the ids and the matching that tokenizers gives them."""

import pytest
from tokenizers import Tokenizer

import bpe
from tests.bpe import references
from tests.bpe.families import FAMILIES, family
from tests.bpe.references import hugging_face_encode

ADDED = ["<tool>", "the", "Whale Oil", "ﬁsh", " of", "<tool>", "<s>", "Ġthe", "日本"]
SPECIAL = ["<|eot|>", "<tool>s", "Whale Oil", "</s>", "ing"]
SAMPLES = [
    "a<tool>b <tool> <TOOL><tool>s<|eot|> <|EOT|>",
    "bathe the whale oil, Whale Oil of often fish ﬁsh",
    "<s>sing</s> Ġthe 日本語",
]


def assert_added_alike(base, theirs):
    ours = base.with_tokens(added=ADDED, special=SPECIAL).with_tokens(added=["later"])
    theirs.add_tokens(ADDED)
    theirs.add_special_tokens(SPECIAL)
    theirs.add_tokens(["later"])
    saved = ours.to_json()
    for text in [*SAMPLES, "later"]:
        ids = hugging_face_encode(theirs, text, special=True)
        assert ours.encode(text, special=True) == ids, text
        assert Tokenizer.from_str(saved).encode(text, add_special_tokens=False).ids == ids, text
        assert bpe.load(saved.encode()).encode(text, special=True) == ids, text
    assert ours.vocab_size == max(theirs.get_vocab().values()) + 1


@pytest.mark.parametrize("name", FAMILIES)
def test_each_family(name):
    text = family(name)[0]
    assert_added_alike(bpe.load(text.encode()), Tokenizer.from_str(text))


def test_new_ids_follow_the_last_across_a_gap_and_are_saved_so():
    lines = (references.RANK_FILES / "r50k_base.tiktoken").read_bytes().splitlines(keepends=True)
    base = bpe.load(b"".join(lines[:300]), split="gpt2", special_tokens={"<|end|>": 400})
    ours, text = base.with_tokens(added=["café"], special=["<x>"]), "café<x><|end|>"
    reloaded = bpe.load(ours.to_json().encode())
    assert Tokenizer.from_str(ours.to_json()).encode(text).ids == [401, 402, 400]
    for tokenizer in (ours, reloaded):
        assert tokenizer.encode(text, special=True) == [401, 402, 400]
        assert tokenizer.decode([401, 402, 400]) == text


def test_a_special_token_is_found_only_on_request_and_the_original_is_unchanged():
    gpt2 = bpe.load("gpt2")
    ours = gpt2.with_tokens(added=["<tool>"], special=["<|eot|>"])
    assert ours.encode("a<tool><|eot|>") == [64, 50257, *gpt2.encode("<|eot|>")]
    assert ours.special_tokens == {"<|endoftext|>": 50256, "<|eot|>": 50258}
    assert gpt2.vocab_size == 50257


def test_adding_a_special_token_again_does_not_let_a_text_spell_it():
    gpt2, text = bpe.load("gpt2"), "a<|endoftext|>"
    ours, theirs = gpt2.with_tokens(added=["<|endoftext|>"]), Tokenizer.from_str(gpt2.to_json())
    theirs.add_tokens(["<|endoftext|>"])
    assert ours.encode(text) == hugging_face_encode(theirs, text, special=False) != [64, 50256]


def test_naming_an_ordinary_token_leaves_other_texts_whole():
    ours, text = bpe.load("gpt2").with_tokens(added=["Ġthe", "é"]), "in the 鯨"
    assert ours.decode(ours.encode(text)) == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"added": "<tool>"}, r"added must be a list of texts, as in \['<tool>'\]"),
        ({"special": [""]}, "not empty"),
        ({"added": [b"a"]}, "must be a text"),
    ],
)
def test_a_mistake_is_named(options, cause):
    with pytest.raises(bpe.BpeError, match=cause):
        bpe.load("gpt2").with_tokens(**options)
