"""What the playground draws for a reader's texts, ids and files."""

import json

import pytest

import bpe
from figures.playground.chat import chat
from figures.playground.detokenize import detokenize
from figures.playground.playground import tokenize
from figures.playground.vocabulary_search import vocabulary_search
from site_builder.live import InputError, Upload
from tests.bpe.references import hub_file, hugging_face, reference_encode, tiktoken_encoding
from tests.content.drawn import Tried
from tests.content.test_chat_formats import RECORDED

SENTENCE = "The wizard split the sentence with a spell."
GPT2 = "openai-community/gpt2"


def test_counts():
    drawn, tokens = Tried(tokenize, text="né 🙂", model="gpt2"), reference_encode("gpt2", "né 🙂")
    assert f"{len(tokens)} tokens 4 characters 8 bytes" in drawn.texts(".counts")[0]
    assert "The ids decode to exactly your text." in drawn.text
    assert "do not decode to exactly" in drawn.set(model="bert").text


def test_special_tokens_and_the_template_can_be_switched():
    text = "<|start|>user"
    plain, special = (Tried(tokenize, text=text, special=one) for one in (False, True))
    assert plain.ids() == reference_encode("gpt-oss", text)
    assert special.ids() == reference_encode("gpt-oss", text, special=True)
    assert special.texts(".chip.special") == ["<|start|>"]
    assert special.set(text="hi", model="bert", template=True).tokens() == ["[CLS]", "hi", "[SEP]"]


def test_side_by_side():
    drawn = Tried(tokenize, text=SENTENCE, model="t5", versus="all")
    models = ["t5", *(name for name in bpe.VOCABULARIES if name != "t5")]
    assert len(drawn.all(".tokens")) == len(models)
    for view, model in enumerate(models):
        assert drawn.ids(view) == reference_encode(model, SENTENCE)


def test_the_window_moves_over_a_long_text():
    text = " ".join(f"line {number}" for number in range(1100))
    first, expected = Tried(tokenize, text=text), reference_encode("gpt-oss", text)
    assert first.ids() == expected[:1000]
    assert f"{len(expected):,} tokens" in first.texts(".counts")[0]
    assert first.press("Later").ids() == expected[1000:2000]
    last = first.press("From token 3,001")
    assert last.ids() == expected[3000:]
    assert last.press("Earlier").ids() == expected[2000:3000]
    assert json.loads(last.download("ids.json")) == expected
    assert last.set(text=SENTENCE).ids() == reference_encode("gpt-oss", SENTENCE)


def test_an_endless_word_is_refused():
    with pytest.raises(InputError, match="unbroken run of over 100,000"):
        Tried(tokenize, text_file=Upload("long.txt", b"a" * 100_001))


def test_a_chat_has_its_makers_ids_and_counts_the_formats_share():
    case = RECORDED["cases"][0]
    texts = dict(zip(("system", "user", "assistant", "follow_up"), case["chat"], strict=True))
    for model, expected in case["ids"].items():
        drawn = Tried(chat, model=model, **texts)
        turns = range(len(drawn.all(".tokens")))
        assert [id for turn in turns for id in drawn.ids(turn)] == expected
        own = sum(len(reference_encode(model, text)) for text in case["chat"])
        counts = f"{len(expected)} tokens {own} in your messages {len(expected) - own} added"
        assert counts in drawn.texts(".counts")[0]


def test_a_chats_ids_decode_with_its_tokenizer_unless_the_reader_insists():
    [copy] = Tried(chat, model="qwen", user="Olé").all("[data-copy]")
    drawn = Tried(detokenize, ids=copy.get("data-copy"))
    assert "<|im_start|>user\nOlé<|im_end|>" in drawn.texts(".decoded")[0]
    assert "according to gpt-oss" in drawn.press("Decode with gpt-oss anyway").text


@pytest.mark.parametrize(
    ("ids", "text"),
    [
        ("tensor([[15496,\n 995]])", "Hello world"),
        (
            "{'input_ids': tensor([[15496, 11]], device='cuda:0'), 'attention_mask': [[1, 1]]}",
            "Hello,",
        ),
        ("8582", r"\xf0\x9f"),  # The first of GPT-2's two ids for 🙂.
    ],
)
def test_pasted_ids_are_decoded(ids, text):
    assert Tried(detokenize, model="gpt2", ids=ids).texts(".decoded") == [text]


@pytest.mark.parametrize(
    ("ids", "said"), [("1 two", "'two' is not an id"), ("50257", "No token has the id 50257")]
)
def test_what_is_no_id_is_refused(ids, said):
    with pytest.raises(InputError, match=said):
        Tried(detokenize, model="gpt2", ids=ids)


def test_vocabulary_search():
    gpt2 = tiktoken_encoding("gpt2")
    tokens = {id: gpt2.decode_single_token_bytes(id) for id in range(gpt2.n_vocab)}
    found = Tried(vocabulary_search, model="gpt2", piece="izard")
    assert found.ids() == [id for id, token in tokens.items() if b"izard" in token]
    longest = max(tokens, key=lambda id: len(tokens[id]))
    assert found.set(piece="", order="length").ids()[0] == longest


def test_a_dropped_tokenizer_gives_the_ids_of_hugging_face():
    file, text = (
        Upload("tokenizer.json", hub_file(GPT2).read_bytes()),
        "El mago dividió la oración 🙂",
    )
    drawn, expected = (
        Tried(tokenize, text=text, tokenizer_file=file),
        hugging_face(GPT2).encode(text).ids,
    )
    assert "tokenizer.json takes the place" in drawn.text
    assert drawn.ids() == expected
    assert Tried(detokenize, ids=str(expected), tokenizer_file=file).texts(".decoded") == [text]


def test_a_character_without_an_id_is_shown():
    model = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}
    file = Upload("small.json", json.dumps({"model": model}).encode())
    drawn = Tried(tokenize, text="abc", tokenizer_file=file)
    assert "no id for 1 character" in drawn.text
    assert (drawn.tokens(), drawn.ids()) == (["ab", "c"], [2, None])
