"""Typical wrong answers, each one slip away from the lesson's own solution."""

import re

import pytest

from figures.write_it_yourself.your_tokenizer import EXERCISES
from site_builder.worker.kernel.attempt import attempt
from tests.sites import ROOT

LESSON = (ROOT / "content" / "11-write-it-yourself.md").read_text(encoding="utf-8")


def parts(kind):
    bodies = re.findall(rf"```\{{{kind}\}}\n(.*?)```", LESSON, re.DOTALL)
    return dict(zip(EXERCISES, bodies, strict=True))


STARTERS, CHECKS, SOLUTIONS = parts("starter"), parts("checks"), parts("solution")


def slip(name, right, wrong):
    assert right in SOLUTIONS[name]
    return name, SOLUTIONS[name].replace(right, wrong)


LONGEST_MATCH = """
from figures.write_it_yourself.tokenizer import vocabulary

def encode(text, rules):
    tokens, rest, ids = vocabulary(rules), text.encode(), []
    while rest:
        token = max(filter(rest.startswith, tokens), key=len)
        ids.append(tokens.index(token))
        rest = rest[len(token):]
    return ids
"""
EVERY_RULE = """
from figures.write_it_yourself.tokenizer import merge, split, vocabulary

def encode(text, rules):
    ids, tokens = [], vocabulary(rules)
    for word in split(text):
        for rule in rules:
            word = merge(word, rule)
        ids += map(tokens.index, word)
    return ids
"""
REPLACE = """
def merge(word, pair):
    return tuple(b" ".join(word).replace(b" ".join(pair), b"".join(pair)).split())
"""
COUNT_ONCE = """
from collections import Counter
from figures.write_it_yourself.tokenizer import count_pairs, split

def train(text, merges):
    pairs = Counter(count_pairs(Counter(split(text))))
    return [pair for pair, count in pairs.most_common(merges) if count > 1]
"""

# The answer, the first wrong step, and the input that shows it.
WRONG = {
    "ignores the word's count": (
        slip("count_pairs", "+ count", "+ 1"),
        "the count of (b'a', b'b') should be 3, not 1.",
        "{(b'a', b'b'): 3}",
    ),
    "overwrites a count": (
        slip("count_pairs", "pairs.get(pair, 0) + count", "count"),
        "the count of (b'a', b'b') should be 5, not 3.",
        "{(b'a', b'b'): 2, (b'a', b'b', b'c'): 3}",
    ),
    "takes pairs two by two": (
        slip("count_pairs", "word, word[1:]", "word[::2], word[1::2]"),
        "the count of (b'b', b'c') should be 1, not 0.",
        "{(b'a', b'b', b'c'): 1}",
    ),
    "adds to a missing key": (
        slip("count_pairs", "pairs.get(pair, 0)", "pairs[pair]"),
        "line 5, `pairs[pair] = pairs[pair] + count`, raises KeyError",
        "{(b'a', b'b'): 1}",
    ),
    "steps over one token": (
        slip("merge", "i += 2", "i += 1"),
        "token 2 is b'b', and should not be there.",
        "(b'a', b'b'), (b'a', b'b')",
    ),
    "loses the last token": (
        slip("merge", "< len(word)", "< len(word) - 1"),
        "token 2 should be b'c', and is missing.",
        "(b'a', b'b', b'c'), (b'a', b'b')",
    ),
    "never moves on": (
        slip("merge", "i += 1", "pass"),
        "a loop never ends.",
        "(b'a', b'b', b'c'), (b'a', b'b')",
    ),
    "returns a list": (
        slip("merge", "tuple(merged)", "merged"),
        "it returns a list, and should return a tuple.",
        "(b'a', b'b'), (b'a', b'b')",
    ),
    "compares the spelling": (
        slip("merge", "word[i : i + 2] == pair", "b''.join(word[i : i + 2]) == b''.join(pair)"),
        "token 1 should be b'a', not b'abc'.",
        "(b'a', b'bc'), (b'ab', b'c')",
    ),
    "replaces text": (
        ("merge", REPLACE),
        "token 1 should be b'ca', not b'cab'.",
        "(b'ca', b'b'), (b'a', b'b')",
    ),
    "returns a number": (
        slip("merge", "tuple(merged)", "len(merged)"),
        "it returns an int, and should return a tuple.",
        "(b'a', b'b'), (b'a', b'b')",
    ),
    "gives digits no space": (
        slip("split", 'f" ?[{digits}]+"', 'f"[{digits}]+"'),
        "word 2 should be (b' ', b'1', b'2'), not (b' ',).",
        "'a 12'",
    ),
    "lets signs run into whitespace": (
        slip("split", r"[^\s{letters}", "[^{letters}"),
        "word 1 should be (b'!',), not (b'!', b' ', b'!').",
        "'! !'",
    ),
    "counts only once": (
        ("train", COUNT_ONCE),
        "rule 2 should be (b'ab', b'c'), not (b'b', b'c'). The best pairs then are ab + c (2)",
        "'abc,abc', 2",
    ),
    "breaks ties by the alphabet": (
        slip("train", "max(pairs, key", "max(sorted(pairs), key"),
        "rule 1 should be (b'c', b'd'), not (b'a', b'b').",
        "'cd,cd,ab,ab', 1",
    ),
    "forgets the key": (
        slip("train", ", key=pairs.get", ""),
        "rule 1 should be (b'a', b'b'), not (b'c', b'd').",
        "'ab,ab,cd,cd', 1",
    ),
    "merges a pair seen once": (
        slip("train", "< 2", "< 1"),
        "rule 1 is (b'a', b'b'), and should not be there.",
        "'ab', 1",
    ),
    "runs out of pairs": (
        slip("train", ", default=0", ""),
        "line 11, `if max(pairs.values()) < 2:`, raises ValueError",
        "'ab,ab', 2",
    ),
    "lists a byte twice": (
        slip("vocabulary", " if b not in visible", ""),
        "the token with the id 221 should be b'\\x7f', not b'!'.",
        "[]",
    ),
    "takes the longest match": (
        ("encode", LONGEST_MATCH),
        "applying rule 2, (b'a', b'b').",
        "'abc', [(b'b', b'c'), (b'a', b'b')]",
    ),
    "goes backwards": (
        slip("encode", "min(", "max("),
        "applying rule 2, (b'a', b'b').",
        "'abc', [(b'b', b'c'), (b'a', b'b')]",
    ),
    "merges only once": (
        slip("encode", "while True", "for _ in range(1)"),
        "applying rule 2, (b'ab', b'c').",
        "'abc', [(b'a', b'b'), (b'ab', b'c')]",
    ),
    "numbers from 1": (
        slip("encode", "vocabulary(rules))", "vocabulary(rules), 1)"),
        "turning the text into ids, before any rule.",
        "'ab', []",
    ),
    "decodes token by token": (
        slip("decode", "join(tokens[id]", "join(tokens[id].decode(errors='replace').encode()"),
        "adding the id 102, which is b'\\xa9'.",
        "[127, 102], []",
    ),
    "drops half a character": (
        slip("decode", "replace", "ignore"),
        "adding the id 127, which is b'\\xc3'.",
        "[64, 127], []",
    ),
    "fails on half a character": (
        slip("decode", 'errors="replace"', ""),
        "line 7, `return data.decode()`, raises UnicodeDecodeError",
        "[64, 127], []",
    ),
    "joins with spaces": (
        slip("decode", 'b""', 'b" "'),
        "adding the id 65, which is b'b'.",
        "[64, 65], []",
    ),
}

OTHER_RIGHT_ANSWERS = [
    ("count_pairs", "from bpe.training.plain import count_pairs"),
    ("merge", "from bpe.training.plain import merge"),
    *((name, f"from figures.write_it_yourself.tokenizer import {name}") for name in EXERCISES),
]


def test_an_encoder_that_would_take_minutes_with_gpt2s_rules_is_told_so():
    assert "too slow" in attempt(EVERY_RULE, CHECKS["encode"])["message"]


@pytest.mark.parametrize(("answer", "step", "arguments"), WRONG.values(), ids=WRONG)
def test_a_wrong_answer_is_told_its_first_wrong_step_and_a_small_input(answer, step, arguments):
    name, code = answer
    result = attempt(code, CHECKS[name])
    assert result["verdict"] == "failed"
    assert result["message"].startswith(f"First wrong step: {step}")
    assert f"Input:    {name}({arguments})\n" in result["message"]


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_fails_with_an_input_to_try(name):
    result = attempt(STARTERS[name], CHECKS[name])
    assert result["verdict"] == "failed"
    assert f"Input:    {name}(" in result["message"]


@pytest.mark.parametrize(("name", "code"), [*SOLUTIONS.items(), *OTHER_RIGHT_ANSWERS])
def test_a_right_answer_passes(name, code):
    assert attempt(code, CHECKS[name]) == {"verdict": "passed", "output": "", "message": ""}


def test_printing_inside_the_loop_does_not_flood_a_right_answer():
    _, code = slip(
        "merge", "        if word", "        print(i, word, pair, merged)\n        if word"
    )
    assert attempt(code, CHECKS["merge"])["verdict"] == "passed"


def test_only_the_failing_calls_printing_is_shown():
    code = SOLUTIONS["merge"].replace("< len(word)", "< len(word) - 1")
    result = attempt(code.replace("    i = 0", "    i = 0\n    print(word)"), CHECKS["merge"])
    assert result["output"] == "(b'a', b'b', b'c')\n"
