"""The normalizer, pre_tokenizer and decoder sections of tokenizer.json."""

import re
from binascii import a2b_base64
from collections.abc import Sequence
from math import prod
from typing import Literal, cast

from bpe import decoders, limits
from bpe.characters import WHITESPACE, complement, listed, named, union
from bpe.errors import BpeError
from bpe.files.fields import Fields
from bpe.normalize import letters
from bpe.normalize.forms import Form, UnicodeForm
from bpe.normalize.precompiled import Precompiled
from bpe.normalize.replace import Prepend, Replace, Strip
from bpe.saving.documents import LAST_SPACE
from bpe.split import named_split
from bpe.split.cuts import BEHAVIORS, Delimiters, Matches
from bpe.split.marks import Lead, bert_split, metaspace
from bpe.split.pattern import Pattern
from bpe.split.syntax import translate
from bpe.stages import Rewrite, Step

Alphabet = Literal["characters", "bytes", "spelled bytes"]

# fmt: off
NORMALIZERS = ("BertNormalizer", "ByteLevel", "Lowercase", "NFC", "NFD", "NFKC", "NFKD",
               "Precompiled", "Prepend", "Replace", "Strip", "StripAccents")
PRE_TOKENIZERS = ("BertPreTokenizer", "ByteLevel", "CharDelimiterSplit", "Digits", "Metaspace",
                  "Punctuation", "Split", "Whitespace", "WhitespaceSplit")
DECODERS = ("BPEDecoder", "ByteFallback", "ByteLevel", "Fuse", "Metaspace", "Replace", "Strip",
            "WordPiece")
# fmt: on


def read_normalizers(file: Fields) -> list[Rewrite]:
    steps = file.steps("normalizer", "normalizers")
    normalizers = [normalizer for step in steps for normalizer in _normalizer(step)]
    _check_growth(file, "normalizer", normalizers)
    return normalizers


def _normalizer(step: Fields) -> list[Rewrite]:
    match kind := step.choice("type", NORMALIZERS):
        case "BertNormalizer":
            return _bert_normalizer(step)
        case "ByteLevel":
            return [letters.spell_bytes()]
        case "Lowercase":
            return [letters.lowercase()]
        case "Precompiled":
            table = step.get("precompiled_charsmap", str)
            try:
                return [Precompiled(a2b_base64(table, strict_mode=True))]
            except ValueError:
                step.fail("precompiled_charsmap", "is damaged")
        case "Prepend":
            return [Prepend(step.text("prepend"))]
        case "Replace":
            return [_replace(step)]
        case "Strip":
            return [Strip(step.get("strip_left", bool), step.get("strip_right", bool))]
        case "StripAccents":
            return [letters.drop("accent")]
        case _:
            return [UnicodeForm(cast(Form, kind))]


def _bert_normalizer(step: Fields) -> list[Rewrite]:
    normalizers: list[Rewrite] = []
    if step.get("clean_text", bool):
        normalizers.append(letters.bert_clean())
    if step.get("handle_chinese_chars", bool):
        normalizers.append(letters.bert_pad_chinese())
    if step.get("strip_accents", bool, step.get("lowercase", bool)):
        normalizers += UnicodeForm("NFD"), letters.drop("bert-accent")
    if step.get("lowercase", bool):
        normalizers.append(letters.lowercase())
    return normalizers


def read_splitters(file: Fields, for_bpe: bool) -> tuple[list[Step], Alphabet]:
    """The steps, and what the model gets from them.

    ByteLevel spells each byte as a character, and later steps see that spelling. Where it is last,
    BPE can take the bytes themselves.
    """
    steps = file.steps("pre_tokenizer", "pretokenizers")
    kinds = [step.values["type"] for step in steps]
    splitters: list[Step] = []
    for step, kind in zip(steps, kinds, strict=True):
        splitters += _splitter(step) + [letters.spell_bytes()] * (kind == "ByteLevel")
    _check_growth(file, "pre_tokenizer", [one for one in splitters if isinstance(one, Rewrite)])
    marking = [kind for kind in kinds if kind in ("ByteLevel", "Metaspace")]
    if not for_bpe or marking[-1:] != ["ByteLevel"]:
        return splitters, "characters"
    return (splitters[:-1], "bytes") if kinds[-1] == "ByteLevel" else (splitters, "spelled bytes")


def _splitter(step: Fields) -> list[Step]:
    match step.choice("type", PRE_TOKENIZERS):
        case "BertPreTokenizer":
            return [bert_split()]
        case "ByteLevel":
            lead: list[Step] = [Lead(" ")] if step.get("add_prefix_space", bool) else []
            return [*lead, named_split("gpt2")] if step.get("use_regex", bool, True) else lead
        case "CharDelimiterSplit":
            return [Delimiters(Pattern.of(listed(step.character("delimiter"))), "Removed")]
        case "Digits":
            behavior = "Isolated" if step.get("individual_digits", bool) else "Contiguous"
            return [Delimiters(Pattern.of(union(named("N"), named("recent-digit"))), behavior)]
        case "Metaspace":
            mark = step.character("replacement")
            return metaspace(mark, _prepend_scheme(step), step.get("split", bool, True))
        case "Punctuation":
            behavior = step.choice("behavior", BEHAVIORS, "Isolated")
            return [Delimiters(Pattern.of(named("bert-punctuation")), behavior)]
        case "Split":
            behavior = step.choice("behavior", BEHAVIORS)
            return [Delimiters(_pattern(step), behavior, step.get("invert", bool))]
        case "Whitespace":
            rest = complement(union(named("word"), listed(WHITESPACE)))
            return [Matches(Pattern.of(named("word"), "+|", rest, "+"))]
        case _:
            return [named_split("whitespace")]


def read_decoders(file: Fields, byte_level: bool) -> list[decoders.Decoder]:
    if not file.has("decoder"):
        return [] if byte_level else [decoders.spaced()]
    steps = file.steps("decoder", "decoders")
    _check_growth(file, "decoder", [_replace(s) for s in steps if s.values["type"] == "Replace"])
    chain = [decoder for step in steps for decoder in _decoder(step)]
    if not byte_level:
        return chain
    # Our tokens are bytes already, whereas the file's steps expect to start from their spelling.
    if steps and steps[0].values["type"] == "ByteLevel":
        return chain[1:]
    return [decoders.to_spelling(), *chain]


def _decoder(step: Fields) -> list[decoders.Decoder]:
    match step.choice("type", DECODERS):
        case "BPEDecoder":
            return [decoders.EndOfWord(step.text("suffix").encode(), b" ")]
        case "ByteFallback":
            return [decoders.ByteFallback()]
        case "ByteLevel":
            return [decoders.from_spelling(), decoders.Fuse()]
        case "Fuse":
            return [decoders.Fuse()]
        case "Metaspace":
            mark = step.character("replacement").encode()
            return [decoders.metaspace(mark, _prepend_scheme(step) != "never")]
        case "Replace":
            return [_replacing_decoder(step)]
        case "Strip":
            left, right = (step.number(key, limits.TOKEN_CHARACTERS) for key in ("start", "stop"))
            return [decoders.Strip(step.character("content").encode(), left, right)]
        case _:
            return [decoders.wordpiece(step.text("prefix").encode(), step.get("cleanup", bool))]


def _replacing_decoder(step: Fields) -> decoders.Decoder:
    """A stream must wait for all the text that a regular expression sees, so do without one."""
    pattern, new = step.child("pattern"), step.text("content")
    if old := pattern.text("String", ""):
        return decoders.Replace(old.encode(), new.encode())
    if not pattern.has("String") and (pattern.values.get("Regex"), new) == (LAST_SPACE, ""):
        return decoders.Strip(b" ", 0, 1)
    return decoders.rewrite(_replace(step))


def _prepend_scheme(step: Fields) -> str:
    older = "always" if step.get("add_prefix_space", bool, True) else "never"
    return step.choice("prepend_scheme", ("always", "first", "never"), older)


def _replace(step: Fields) -> Replace:
    pattern = step.child("pattern")
    may_be_empty = not (pattern.has("String") and pattern.text("String"))
    return Replace(_pattern(step), step.text("content"), may_be_empty=may_be_empty)


def _pattern(step: Fields) -> Pattern:
    pattern = step.child("pattern")
    if pattern.has("String"):
        return Pattern.of(re.escape(pattern.text("String")))
    source = pattern.get("Regex", str)
    try:
        return Pattern.of(*translate(source).parts)
    except BpeError as error:
        raise BpeError(f"{pattern.name('Regex')}: {error}") from None


def _check_growth(file: Fields, key: str, rewrites: Sequence[Rewrite]) -> None:
    if prod(max(rewrite.growth, 1) for rewrite in rewrites) > limits.GROWTH:
        file.fail(key, f"could make a text more than {limits.GROWTH:,} times longer")
