"""Plausible wrong answers to each lesson's short exercise, each one slip from its solution."""

import re

import pytest

from site_builder.reading.names import page_name
from site_builder.worker.kernel.attempt import attempt
from tests.sites import ROOT

LESSONS = {page_name(one.name): one.read_text("utf-8") for one in ROOT.glob("content/[0-9]*.md")}
FITTING_RULE = "for rule in rules:\n        if rule in neighbours:"
SLIPS = {
    "what-a-model-sees": [
        ("text.split()", "text.lower().split()"),
        ("text.split()", "dict.fromkeys(text.split())"),
        ("vocabulary.index(word)", "['', 'the', 'whale'].index(word)"),
        ("word in vocabulary", "word in ' '.join(vocabulary)"),
        ("else 0", "else -1"),
    ],
    "training": [
        ("+ count", "+ 1"),
        ("pairs.get(pair, 0) + count", "count"),
        ("+ count", "+ count * word.count(pair)"),
        ("word[i : i + 2]", "''.join(sorted(word[i : i + 2]))"),
        ("range(len(word) - 1)", "range(0, len(word) - 1, 2)"),
    ],
    "encoding": [
        (FITTING_RULE, "for rule in neighbours:\n        if rule in rules:"),
        (FITTING_RULE, "for rule in neighbours[::-1]:\n        if rule in rules:"),
        ("in rules:", "in rules[::-1]:"),
        ("in rules:", "in sorted(rules, reverse=True):"),
        ("rule in neighbours", "''.join(rule) in ''.join(tokens)"),
        ("rule in neighbours", "rule[0] in tokens and rule[1] in tokens"),
    ],
    "bytes": [
        ("128 <= byte", "128 < byte"),
        ("<= 191", "< 191"),
        ("not 128 <= byte <= 191", "byte < 128"),
        ("return count", "return len(data.decode(errors='replace'))"),
    ],
    "pipeline": [(" ?", " *"), (" ?", " "), (" ?", ".?"), ("{1,3}", "{3}"), ("[0-9]", " ?[0-9]")],
    "vectors": [
        ("a * b", "a + b"),
        ("a * b", "abs(a * b)"),
        ("sum(", "max("),
        ("scores.index(max(scores))", "max(scores)"),
        ("scores.index(max(scores))", "scores.index(max(scores)) if max(scores) > 0 else 0"),
    ],
    "vocabulary-size": [(" / ", " // "), ("len(text.encode())", "len(text)"), ("1000 * ", "")],
    "real-tokenizers": [
        ("token.bytes.decode()", "token.bytes.decode('ascii')"),
        ("broken += 1", "return 1"),
        ("broken += 1", "broken += len(token.bytes)"),
    ],
    "language-tax": [
        ('"NFC"', '"NFD"'),
        ('"NFC"', '"NFKC"'),
        ("    text = unicodedata", "    unicodedata"),
        ("    english = unicodedata", "    unicodedata"),
        (" / ", " // "),
    ],
    "three-algorithms": [
        ("min(best[end], best[start] + costs[piece])", "best[start] + costs[piece]"),
        ("best[start] +", "best[end - 1] +"),
        ("+ costs[piece]", "+ 1"),
        ("best[start] + costs[piece])", "best[start] + costs[piece]); break"),
    ],
    "next-token": [
        ("exp(score / temperature)", "exp(score) / temperature"),
        ("score / temperature", "score * temperature"),
        ("exp(score", "exp(abs(score)"),
        ("in scores]", "in sorted(scores, reverse=True)]"),
    ],
    "where-a-prompt-ends": [
        ("return rest +", "return tokens[:1] +"),
        ("return rest +", "return rest[-1:] +"),
        ("tokens[:-1], tokens[-1]", "tokens[:1], tokens[-1]"),
        ("model(rest)", "model(rest[-1:])"),
        ("model(rest)", "model(tokens)"),
        ("startswith(last)", "startswith(last[0])"),
        ("token.startswith(last)", "last in token"),
        ("key=chances.get", "key=len"),
    ],
    "making-a-model-obey": [
        ("answer.startswith(written + token)", "written + token in answer"),
        ("answer.startswith(written + token)", "(written + token).startswith(answer)"),
        ("answer.startswith(written + token)", "answer[len(written) :].startswith(token)"),
        ("written + token", "token"),
        ("return kept", "return sorted(kept)"),
    ],
    "inside-the-model": [
        ("+= share", "= share"),
        ("share * vector[i]", "vector[i] / len(vectors)"),
        ("share * vector[i]", "shares[0] * vector[i]"),
        ("range(len(vector))", "range(min(len(vector), len(shares)))"),
    ],
    "tokenizers-at-work": [
        (" or stop.startswith(rest)", ""),
        ("rest.startswith(stop) or ", ""),
        ("stop.startswith(rest)", "rest in stop"),
        ("stop.startswith(rest)", "rest[0] == stop[0]"),
        ("range(len(text))", "reversed(range(len(text)))"),
    ],
    "glitch-tokens": [("< least", "<= least"), ("< least", "== 0"), ("range(size)", "counts")],
    "measuring-fairly": [
        ("-log2", "log2"),
        ("sum(", "max("),
        ("text.encode()", "chances"),
        ("text.encode()", "text"),
        ("in chances", "in set(chances)"),
    ],
    "beyond-tokenizers": [
        ("> threshold", ">= threshold"),
        ("> threshold", "> 3"),
        ("patches[-1] +=", "patches[0] +="),
        ("doubt > threshold", "doubts[text.index(character)] > threshold"),
    ],
}


def part(page, kind):
    code = re.findall(rf"(?ms)^```\{{{kind}\}}\n(.*?)```", LESSONS[page])[-1]
    return code.partition("\nfor size in")[0]  # Trying it out there takes seconds.


def test_every_lesson_has_slips_to_try():
    assert LESSONS.keys() - SLIPS.keys() == {"write-it-yourself"}


@pytest.mark.parametrize("page", SLIPS)
def test_the_solution_passes_and_no_slip_does(page):
    solution, checks = part(page, "solution"), part(page, "checks")
    assert attempt(solution, checks)["verdict"] == "passed"
    assert [right for right, _ in SLIPS[page] if right not in solution] == []
    verdicts = {slip: attempt(solution.replace(*slip), checks)["verdict"] for slip in SLIPS[page]}
    assert {slip: verdict for slip, verdict in verdicts.items() if verdict != "failed"} == {}
