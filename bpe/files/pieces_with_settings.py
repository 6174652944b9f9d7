"""A SentencePiece model in a model's folder, where its class may renumber the pieces."""

from binascii import b2a_base64
from collections.abc import Mapping

from bpe.errors import BpeError
from bpe.files import classes
from bpe.files.fields import Fields
from bpe.files.folder import asked_for, assemble, checked_against, sentinels, wrong_class
from bpe.files.sentencepiece import read_pieces, read_sentencepiece
from bpe.files.settings import Settings
from bpe.saving import documents
from bpe.saving.documents import Json
from bpe.tokenizer import Tokenizer


def read_pieces_with_settings(name: str, data: bytes, settings: Settings) -> Tokenizer:
    kind = classes.class_of(settings) or classes.GENERIC
    if kind is classes.GENERIC:
        return _as_it_is(name, data, settings)
    scored, found, table = read_pieces(data)
    model: Json
    if kind is classes.T5:
        gaps = [(token.content, 0.0) for token in reversed(sentinels(kind, settings))]
        model = {"vocab": [*map(list, scored + gaps)]}
    elif kind is classes.XLM_ROBERTA:  # It came from fairseq, which puts four tokens first.
        named = {role: token.content for role, token in settings.roles(kind.roles).items()}
        roles = ("bos", "pad", "eos", "unk", "mask")
        *first, mask = ((named.get(f"{role}_token", ""), 0.0) for role in roles)
        model = {"vocab": [*map(list, [*first, *scored[3:], mask])]}
    elif kind in (classes.LLAMA, classes.GEMMA):
        ids = {piece: id for id, (piece, _) in enumerate(scored)}
        model = {"vocab": ids, "merges": _every_merge(ids)}
    else:
        raise wrong_class(kind, "a SentencePiece model")
    charsmap = b2a_base64(table, newline=False).decode()
    normalizer = {"type": "Precompiled", "precompiled_charsmap": charsmap} if table else None
    document = documents.document([], None, None, model, normalizer=normalizer)
    return assemble(kind, Fields(document, ""), lambda: document, settings, others=found)


def _every_merge(ids: Mapping[str, int]) -> list[list[str]]:
    """Each way to make each piece, in the order of the ids and not of the scores."""
    cuts = ([piece[:at], piece[at:]] for piece in ids for at in range(1, len(piece)))
    return [cut for cut in cuts if cut[0] in ids and cut[1] in ids]


def _as_it_is(name: str, data: bytes, settings: Settings) -> Tokenizer:
    config = settings.config
    if name != "tokenizer.model" or not config.get("legacy", bool, True):
        raise BpeError(
            "Its settings do not say how the model uses SentencePiece's pieces, which may have "
            "other ids. Add its tokenizer.json, or load the .model file alone for their own ids."
        )
    usual = classes.LLAMA.roles
    named = {role: token.content for role, token in settings.roles(usual).items()}
    marks = [[named[role] for role in side] for side in asked_for(config, named)]
    return checked_against(read_sentencepiece(data, marks), settings, usual)
