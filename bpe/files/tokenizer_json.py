"""Read Hugging Face's tokenizer.json. What we cannot do exactly, we refuse by name."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from bpe import limits
from bpe.added import AddedToken
from bpe.errors import BpeError
from bpe.files.fields import Fields, parse_json, shown
from bpe.files.read_model import model_kind, read_model
from bpe.files.read_steps import read_decoders, read_normalizers, read_splitters
from bpe.pipeline import Pipeline
from bpe.saving.documents import post_processor
from bpe.tokenizer import Parts, Tokenizer

POST_PROCESSORS = ("BertProcessing", "ByteLevel", "RobertaProcessing", "TemplateProcessing")


def read_tokenizer_text(text: str) -> Tokenizer:
    return read_tokenizer_json(parse_json(text), lambda: json.loads(text))


def read_tokenizer_json(
    file: Fields,
    original: Callable[[], dict[str, Any]],
    marks: Sequence[Sequence[str]] | None = None,
) -> Tokenizer:
    """`original` gives the file again, for saving: its text takes far less memory to keep.

    `marks` are the added tokens before and after a text, in place of the file's template.
    """
    section = file.child("model")
    splitters, alphabet = read_splitters(file, model_kind(section) == "BPE")
    normalizers, decoders = read_normalizers(file), read_decoders(file, alphabet != "characters")
    model, ids = read_model(section, alphabet)
    size = len(model.vocabulary) if model.algorithm == "unigram" else len(ids)
    added = _dealt(read_added(file), ids, size)

    normalize = Pipeline(normalizers=normalizers).normalize
    for token in added:
        if token.normalized and len(normalize(token.content)) > limits.TOKEN_CHARACTERS:
            file.fail(
                "added_tokens", f"has {shown(token.content)}, which is too long once normalized"
            )

    before, after = _template(file) if marks is None else (_ids_of(side, added) for side in marks)
    for id in sorted({*before, *after} - {*ids.values()} - {token.id for token in added}):
        file.fail("post_processor", f"adds the id {id}, which no token has")

    def document() -> dict[str, Any]:
        # These two shape a batch. We never apply them, so the saved file must not either.
        whole = {**original(), "truncation": None, "padding": None}
        if marks is not None:
            whole["post_processor"] = post_processor((before, after), added)
        return whole | {"added_tokens": [token._asdict() for token in added]}

    pipeline = Pipeline(added, normalizers, splitters)
    return Tokenizer(Parts(pipeline, model, decoders, document, (before, after)))


def read_added(file: Fields) -> list[AddedToken]:
    entries = file.children("added_tokens", limits.ADDED_TOKENS) if file.has("added_tokens") else []
    return [
        AddedToken(
            entry.get("id", int, at),
            entry.text("content"),
            *(entry.get(flag, bool) for flag in AddedToken._fields[2:]),
        )
        for at, entry in enumerate(entries)
        if entry.text("content")
    ]


def _dealt(tokens: list[AddedToken], ids: dict[str, int], next_id: int) -> list[AddedToken]:
    """As in `tokenizers`, the id written in the file counts for nothing: they are dealt afresh."""
    added: dict[str, AddedToken] = {}
    for token in tokens:
        content = token.content
        id = added[content].id if content in added else ids.get(content, next_id)
        next_id += content not in added and content not in ids
        added[content] = token._replace(id=id)
    return list(added.values())


def _ids_of(spellings: Sequence[str], added: list[AddedToken]) -> list[int]:
    ids = {token.content: token.id for token in added}
    for spelling in spellings:
        if spelling not in ids:
            raise BpeError(f"Its template needs the token {shown(spelling)}, which no file adds.")
    return [ids[spelling] for spelling in spellings]


def _template(file: Fields) -> tuple[Sequence[int], Sequence[int]]:
    steps = file.steps("post_processor", "processors")
    # ByteLevel only trims offsets, and we keep a token's space in its place.
    steps = [step for step in steps if step.choice("type", POST_PROCESSORS) != "ByteLevel"]
    if not steps:
        return (), ()
    if len(steps) > 1:
        file.fail("post_processor", "has more than one template, which is not supported")
    step = steps[0]
    if step.values["type"] != "TemplateProcessing":
        before, after = (_ids(step, key, step.get(key, list)[1:]) for key in ("cls", "sep"))
        return before, after

    sides: list[list[int]] = [[]]
    for item in step.children("single", limits.STEPS):
        if item.has("Sequence"):
            item.child("Sequence").choice("id", ("A",))
            sides.append([])
        else:
            token = step.child("special_tokens").child(item.child("SpecialToken").text("id"))
            sides[-1] += _ids(token, "ids", token.get("ids", list))
    if len(sides) != 2:
        step.fail("single", "should hold the text exactly once")
    return sides[0], sides[1]


def _ids(owner: Fields, key: str, ids: list[Any]) -> list[int]:
    for id in ids:
        if type(id) is not int:
            owner.fail(key, f"should hold an id, and holds {shown(id)}")
    return ids
