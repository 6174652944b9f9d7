import pytest

from figures.real_tokenizers.boundaries import boundaries
from figures.real_tokenizers.letter_count import letter_count
from figures.real_tokenizers.real_texts import quirks, two_texts
from site_builder.live import InputError
from tests.bpe.references import reference_encode, tiktoken_encoding
from tests.content.drawn import Tried


def test_two_texts():
    drawn = Tried(two_texts, first="Guten Tag", second="Bom dia 🙂", model="gpt2")
    assert drawn.ids(0) == reference_encode("gpt2", "Guten Tag")
    assert drawn.ids(1) == reference_encode("gpt2", "Bom dia 🙂")


def test_quirks():
    drawn = Tried(quirks).preset("paths").set(models=["cl100k", "bert"])
    text = drawn.inputs["text"]
    assert "notes.txt" in text
    assert drawn.ids(0) == reference_encode("cl100k", text)
    assert drawn.ids(1) == reference_encode("bert", text)
    with pytest.raises(InputError, match="Tick at least one tokenizer"):
        drawn.set(models=[])


def test_a_boundary_names_the_rules_that_would_have_crossed_it():
    drawn = Tried(boundaries, text="strawberry jam", model="gpt-oss")
    [raw] = [one for one in drawn.all(".tokens [data-set]") if "".join(one.itertext()) == "raw"]
    rank = tiktoken_encoding("gpt-oss").encode_single_token
    assert drawn.press_part(raw).texts(".rule") == [
        f"st + ra (rank {rank('stra'):,})",
        f"ra + w (rank {rank('raw'):,})",
    ]


@pytest.mark.parametrize(
    ("model", "text", "headline"),
    [
        ("gpt-oss", "1234", "The text was split here first."),
        ("gpt-oss", "a<|end|>", "A special token stands alone."),
        ("gpt2", "unhappiness", "No merge reaches across."),
        ("bert", "unhugged", "Nothing longer matched."),
        ("t5", "unhugged", "The likeliest path cuts here."),
        ("t5", "🦜", "The vocabulary has a gap."),
    ],
)
def test_each_cause_of_a_boundary(model, text, headline):
    drawn = Tried(boundaries, text=text, model=model)
    assert drawn.press_part(drawn.all(".tokens [data-set]")[0]).texts(".cause strong") == [headline]


def test_letter_count():
    hidden = Tried(letter_count, word="mississippi", letter="s")
    assert hidden.tokens(0) == [str(id) for id in reference_encode("gpt-oss", " mississippi")]
    assert hidden.texts(".sum strong") == ["?"] * 4
    shown = hidden.set(letters=True)
    assert shown.texts(".sum strong") == ["4"] * 4
    terms = " + ".join(str(token.count("S")) for token in shown.tokens(2))
    assert shown.texts(".sum")[2] == f"{terms} = 4"
    assert shown.set(word="ちち", letter="ち", model="gpt2").texts(".sum strong") == ["2"] * 4
