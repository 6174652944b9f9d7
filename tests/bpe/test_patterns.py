"""Patterns and splits mean here what they mean in Oniguruma and in tiktoken."""

import pytest
import regex
import tiktoken
from tokenizers import Regex, pre_tokenizers

from bpe import BpeError
from bpe.split import PATTERNS, split_words
from bpe.split.cuts import BEHAVIORS, Delimiters
from bpe.split.pattern import Pattern
from bpe.split.syntax import translate
from tests.bpe import references, texts

SAMPLES = [text for text in texts.random_unicode(250) if not regex.search(r"\p{Cs}", text)]
SAMPLES += ["12345678 a\n\nb \n", "\n", "aab--b-", "ſ K ß ²½ \u200d", "é" * 3 + "🙂𝐀中"]
# fmt: off
SYNTAX = [
    *PATTERNS.values(), r"\p{N}{1,3}+", r"\d{2}?1", r"\d{1,2}?", r"\s+$", r"^\s*\S", r"\A.|.\z",
    "^", r"\w+", r"[\w]+", r"\W", r"[^\W\d]", r"\P{L}\p{Lu}?", r"[\p{Han}\p{Hiragana}\p{Latin}]+",
    r"\p{C}+", r"[^\p{Cn}\p{S}]", r"(?i:[a-k]|'s)+", r"(?i:[^s])", r"(a|b)(?=b)",
    r"(?<![a-z])[a-z]", r"(ab|a)?b", r"(?:a|)?-", r"(?:a|b)??b",
    r"(?>a+)b?", r"a*", r"a*?b", r"\s*+\n?", r"[]a]", r"[a\-z-]", r"[^(\s|[.,!?…。])]+",
    r"[\x00-\x1f]", r"\x{1F642}|\u00e9|\t|\v|\.", r"[一-龥぀-ゟ]+", r"a||b", r"\p{M}{2,}",
]
# fmt: on


def their_words(pattern, behavior, invert, text):
    name = regex.sub(r"(?<=.)[A-Z]", r"_\g<0>", behavior).lower()
    split = pre_tokenizers.Split(Regex(pattern), name, invert)
    return [word for word, _ in split.pre_tokenize_str(text)]


@pytest.mark.parametrize("pattern", SYNTAX)
def test_a_pattern_matches_as_in_tokenizers(pattern):
    cut = Delimiters(Pattern(pattern), "Removed", invert=True)
    for text in SAMPLES:
        assert cut.words(text) == their_words(pattern, "Removed", True, text), ascii(text)


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize("behavior", BEHAVIORS)
@pytest.mark.parametrize("pattern", [r"\s", r"[a-]*", r"\S+|\s"])
def test_each_behavior_cuts_as_in_tokenizers(pattern, behavior, invert):
    cut = Delimiters(Pattern(pattern), behavior, invert)
    for text in SAMPLES[-40:]:
        assert cut.words(text) == their_words(pattern, behavior, invert, text), ascii(text)


@pytest.mark.parametrize("pattern", [r"\p{N}{1,3}+", r"\s++$|^.", r"\d{2}?", r"\w+", r"(?i:'s|k)"])
def test_tiktokens_syntax_is_read_and_rewritten_for_tokenizers(pattern):
    translation = translate(pattern, tiktoken=True)
    cut = Delimiters(Pattern.of(*translation.parts), "Removed", invert=True)
    for text in SAMPLES:
        # With every stretch of the text as a token, tiktoken's tokens are its words.
        stretches = {text[i:j].encode() for j in range(len(text) + 1) for i in range(j)}
        ranks = {token: rank for rank, token in enumerate(sorted(stretches))}
        theirs = tiktoken.Encoding(
            "words", pat_str=pattern, mergeable_ranks=ranks, special_tokens={}
        )
        words = [theirs.decode([id]) for id in theirs.encode_ordinary(text)]
        assert cut.words(text) == words, ascii(text)
        assert their_words(translation.source, "Removed", True, text) == words, ascii(text)


@pytest.mark.parametrize("split", ["gpt2", "cl100k", "o200k"])
def test_a_named_split_is_the_pattern_that_tiktoken_uses(split):
    pattern = translate(references.tiktoken_encoding(split)._pat_str, tiktoken=True).source
    for text in [*SAMPLES, texts.source_code(5_000)]:
        assert split_words(text, split) == their_words(pattern, "Isolated", False, text)


@pytest.mark.parametrize("split", PATTERNS)
def test_a_named_split_is_the_pattern_that_we_publish(split):
    for text in ["", *SAMPLES]:
        assert split_words(text, split) == their_words(PATTERNS[split], "Removed", True, text)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a+)+$", "endless repeat inside another"),
        (r"(a)\1", r"\1"),
        (r"\bword", r"\b"),
        (r"\p{Greek}", r"\p{Greek}"),
        ("(?x)a b", "(?x"),
        ("[a-z&&[^b]]", "&&"),
        ("[[:alpha:]]", "[:"),
        ("(?i:é)", "beyond ASCII"),
        ("(?i:class)", "ligature"),
        ("(?<=a+)b", "fixed-width"),
        ("[z-a]", "backwards"),
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("[a", "unfinished"),
        ("(" * 500, "nested more than"),
        ("[" * 500, "nested more than"),
        ("a" * 10_001, "longer than"),
        (r"\p{L}" * 100, "too many large"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_understood_is_refused_by_name(pattern, cause):
    with pytest.raises(BpeError) as error:
        translate(pattern)
    assert cause in str(error.value)


def test_an_unknown_split_lists_the_real_ones():
    with pytest.raises(BpeError, match="none, whitespace, gpt2, cl100k, o200k"):
        split_words("text", "gpt3")


@pytest.mark.parametrize("last", [0x1B, 0x3100])
def test_the_whitespace_split_cuts_at_white_space_alone(last):
    points = [point for point in range(0x3100) if point <= last or point > 0x1F]
    text = "x".join(map(chr, points))
    assert split_words(text, "whitespace") == regex.findall(r"\P{White_Space}+", text)
