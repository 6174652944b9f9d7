"""Write Hugging Face's tokenizer.json."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from bpe.added import AddedToken
from bpe.errors import BpeError
from bpe.models.bpe import Bpe
from bpe.scores import write_score
from bpe.spelling import spell
from bpe.split import PATTERNS, between_words, named_split

if TYPE_CHECKING:
    from bpe.models.unigram import Unigram
    from bpe.models.wordpiece import WordPiece

Json = dict[str, Any]
Template = tuple[Sequence[int], Sequence[int]]

LAST_SPACE = r" \z"
BYTE_LEVEL: Json = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}


def bpe_document(
    model: Bpe,
    added: Sequence[AddedToken],
    split: str,
    pattern: str | None = None,
    *,
    nfc: bool = False,
    template: Template = ((), ()),
) -> Json:
    if model.end_of_word == "separate":
        raise BpeError(
            'tokenizer.json cannot hold end_of_word="separate". Train with "attached" to save.'
        )
    added = _one_name_each(added)
    steps = splitters(split, pattern) + [BYTE_LEVEL] * model.byte_level

    decoders = [BYTE_LEVEL if model.byte_level else {"type": "Fuse"}]
    if model.end_of_word:
        between = between_words(split)
        decoders.insert(0, replace(rf"{model.mark.decode()}\z", _spelled(model, between)))
        decoders += [replace(LAST_SPACE, "")] * len(between)

    return document(
        added,
        chain("pretokenizers", steps),
        chain("decoders", decoders),
        bpe_section(model, _bpe_vocab(model, added)),
        normalizer={"type": "NFC"} if nfc else None,
        template=template,
    )


def bpe_section(model: Bpe, vocab: dict[str, int]) -> Json:
    return {
        "type": "BPE",
        "dropout": None,
        "unk_token": None if model.unknown is None else model.token_bytes(model.unknown).decode(),
        "continuing_subword_prefix": None,
        "end_of_word_suffix": model.mark.decode() if model.end_of_word else None,
        "fuse_unk": model.fuse_unknown,
        "byte_fallback": model.byte_fallback,
        "ignore_merges": model.whole_words,
        "vocab": vocab,
        "merges": _merges(model),
    }


def _bpe_vocab(model: Bpe, added: Sequence[AddedToken]) -> dict[str, int]:
    vocab = {_spelled(model, token): id for token, id in model.ids.items()}
    for token in added:
        if token.content in vocab:
            raise BpeError(
                f"tokenizer.json cannot hold the special token {token.content!r}, "
                "because an ordinary token has the same spelling."
            )
    return _keeping_ids(vocab, added)


def _keeping_ids(vocab: dict[str, int], added: Sequence[AddedToken]) -> dict[str, int]:
    """`tokenizers` numbers added tokens on from the vocabulary, unless it finds them in it."""
    new = (token for token in added if token.content not in vocab)
    if any(token.id != id for id, token in enumerate(new, len(vocab))):
        return vocab | {token.content: token.id for token in added}
    return vocab


def _one_name_each(added: Sequence[AddedToken]) -> list[AddedToken]:
    """An id can have one name in this format. gpt-oss has a second for 200018."""
    return sorted({token.id: token for token in reversed(added)}.values())


def replace_merges(whole: Json, model: Bpe) -> Json:
    return whole | {"model": whole["model"] | {"ignore_merges": False, "merges": _merges(model)}}


def replace_added(whole: Json, added: Sequence[AddedToken]) -> Json:
    added = _one_name_each(added)
    model, vocab = whole["model"], whole["model"]["vocab"]
    # Only a dictionary of ids can have gaps. Unigram's vocabulary is a list.
    if isinstance(vocab, dict):
        model = model | {"vocab": _keeping_ids(vocab, added)}
    return whole | {"added_tokens": [token._asdict() for token in added], "model": model}


def wordpiece_document(model: WordPiece, added: Sequence[AddedToken]) -> Json:
    section = {
        "type": "WordPiece",
        "unk_token": model.token_bytes(model.unknown).decode(),
        "continuing_subword_prefix": model.prefix,
        "max_input_chars_per_word": model.limit,
        "vocab": model.ids,
    }
    decoder = {"type": "WordPiece", "prefix": model.prefix, "cleanup": False}
    return document(added, {"type": "BertPreTokenizer"}, decoder, section)


def unigram_document(model: Unigram, added: Sequence[AddedToken], mark: str, split: bool) -> Json:
    marks = {"type": "Metaspace", "replacement": mark, "prepend_scheme": "always", "split": split}
    section = {"type": "Unigram", "unk_id": model.unknown, "vocab": model.scored}
    undo = chain("decoders", [marks | {"prepend_scheme": "never"}, *fuse_and_strip(1)])
    return document(added, marks, undo, section | {"byte_fallback": False})


def document(
    added: Sequence[AddedToken],
    split: Json | None,
    undo: Json | None,
    model: Json,
    *,
    normalizer: Json | None = None,
    template: Template = ((), ()),
) -> Json:
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [token._asdict() for token in added],
        "normalizer": normalizer,
        "pre_tokenizer": split,
        "post_processor": post_processor(template, added),
        "decoder": undo,
        "model": model,
    }


def post_processor(template: Template, added: Sequence[AddedToken]) -> Json | None:
    if not any(template):
        return None
    names = {token.id: token.content for token in added}
    before, after = (
        [{"SpecialToken": {"id": names[id], "type_id": 0}} for id in side] for side in template
    )
    first, second = ({"Sequence": {"id": name, "type_id": 0}} for name in "AB")
    return {
        "type": "TemplateProcessing",
        "single": [*before, first, *after],
        "pair": [*before, first, *after, *before, second, *after],
        "special_tokens": {
            names[id]: {"id": names[id], "ids": [id], "tokens": [names[id]]}
            for side in template
            for id in side
        },
    }


def _spelled(model: Bpe, token: bytes) -> str:
    return spell(token) if model.byte_level else token.decode()


def _merges(model: Bpe) -> list[list[str]]:
    # Of a pair that is listed twice we obey the first, and `tokenizers` would obey the last.
    return [[_spelled(model, part) for part in pair] for pair in dict.fromkeys(model.merges)]


def splitters(split: str, pattern: str | None) -> list[Json]:
    """A `pattern` takes the place of the named split."""
    if pattern is not None:
        return [split_step(pattern, "Removed", invert=True)]
    named_split(split)  # Refuses an unknown name.
    if split == "whitespace":
        return [{"type": "WhitespaceSplit"}]
    return [] if split == "none" else [split_step(PATTERNS[split], "Isolated", invert=False)]


def split_step(pattern: str, behavior: str, invert: bool) -> Json:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": behavior, "invert": invert}


def replace(pattern: str, content: str) -> Json:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def replace_text(old: str, new: str) -> Json:
    return {"type": "Replace", "pattern": {"String": old}, "content": new}


def fuse_and_strip(spaces: int) -> list[Json]:
    """The decoders that join the tokens, and take this many spaces off the start."""
    return [{"type": "Fuse"}, {"type": "Strip", "content": " ", "start": spaces, "stop": 0}]


def chain(key: str, steps: list[Json]) -> Json | None:
    return {"type": "Sequence", key: steps} if len(steps) > 1 else next(iter(steps), None)


class ExactScores(list[Any]):
    """A Unigram vocabulary whose scores `tokenizers` must read to the last bit."""


def json_text(document: Json) -> str:
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    if isinstance(document["model"]["vocab"], ExactScores):
        return re.sub(
            r"(?m)(?<=^ {8})-?\d+\.\d+$", lambda score: write_score(float(score[0])), text
        )
    return text
