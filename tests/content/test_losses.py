"""A count of tokens says what it leaves out."""

import re

import pytest

import bpe
from figures.playground.playground import tokenize
from figures.real_tokenizers.real_texts import quirks
from figures.shared.losses import lost

THAI = "สวัสดีครับ ยินดีต้อนรับ"


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("t5", THAI, "Loses the text of 2 unknown tokens (ส ว ด ค ร …)."),
        ("t5", "a {b}", "Loses the text of 2 unknown tokens ({ })."),
        ("t5", "ﬁne\nday", "Loses variant forms and spacing."),
        ("t5", "Plain words.", ""),
        (
            "bert",
            "Zoë  🦜",
            "Loses the text of 1 unknown token (🦜), accents, capitals and spacing.",
        ),
        ("bert", "soft\xadware", "Loses some characters."),
        ("bert", "1+1", "Loses spacing."),
        ("qwen", "cafe\u0301", ""),
        ("gpt2", THAI + "\ud83d", ""),
    ],
)
def test_what_is_lost_is_named(name, text, said):
    tokenizer = bpe.load(name)
    assert lost(tokenizer, text, tokenizer.encode(text)) == said


def test_no_share_is_given_for_or_against_a_count_that_loses_text():
    def shares(model, versus):
        view = tokenize(text=THAI, model=model, versus=versus, template=True)
        return re.findall(r"\d+% (?:more|fewer)|Loses", str(view.html))

    assert shares("gpt2", "t5") == shares("t5", "gpt2") == shares("t5", "none") == ["Loses"]
    assert re.fullmatch(r"\d+% fewer", *shares("gpt2", "mistral-7b"))
    assert "T5: 4 tokens. Loses" in quirks(text=THAI, models=("gpt2", "t5")).summary
