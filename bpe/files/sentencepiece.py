"""SentencePiece's .model files. The field numbers are those of its sentencepiece_model.proto."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from bpe import decoders, limits
from bpe.added import AddedToken
from bpe.errors import BpeError
from bpe.files import protobuf
from bpe.models import fallback_token
from bpe.models.bpe import SPACE_MARK
from bpe.models.scored import ScoredBpe, ScoredUnigram
from bpe.normalize.charsmap import CharsMap
from bpe.normalize.sentencepiece import SentencePieceNormalizer
from bpe.pipeline import Pipeline
from bpe.tokenizer import Parts, Tokenizer

T = TypeVar("T")

_PIECES, _TRAINER, _NORMALIZER = 1, 2, 3
_TEXT, _SCORE, _KIND = 1, 2, 3
_ALGORITHM, _SPACE_AS_SUFFIX, _BYTE_FALLBACK = 3, 24, 35
_CHARSMAP, _DUMMY_PREFIX, _SQUEEZE_SPACES, _ESCAPE_SPACES = 2, 3, 4, 5
_NORMAL, _UNKNOWN, _CONTROL, _USER_DEFINED, _UNUSED, _BYTE = range(1, 7)
_ALGORITHMS = {1: "unigram", 2: "bpe", 3: "word", 4: "char"}


class _Piece(NamedTuple):
    text: str
    score: float
    kind: int


_Message = Mapping[int, protobuf.Value]


def read_sentencepiece(data: bytes, marks: Sequence[Sequence[str]] = ((), ())) -> Tokenizer:
    """`marks` are the control tokens before and after a text."""
    pieces, trainer, normalizer = _parse(data)
    byte_fallback = bool(_get(trainer, _BYTE_FALLBACK, 0))
    _check(pieces, byte_fallback)
    steps = _normalizer(normalizer, trainer, [p.text for p in pieces if p.kind == _USER_DEFINED])
    match _ALGORITHMS.get(_get(trainer, _ALGORITHM, 1), "unknown"):
        case "bpe":
            model: ScoredBpe | ScoredUnigram = _bpe(pieces, byte_fallback)
        case "unigram":
            model = _unigram(pieces, byte_fallback)
        case other:
            raise BpeError(f"This is a SentencePiece {other} model. We read BPE and Unigram.")

    added = [
        AddedToken(id, p.text) for id, p in enumerate(pieces) if p.kind in (_UNKNOWN, _CONTROL)
    ]
    before, after = ([one.id for one in added if one.content in side] for side in marks)
    template = before, after
    undo = [decoders.metaspace(SPACE_MARK, prepended=False)]
    undo += [decoders.ByteFallback()] * byte_fallback
    undo += decoders.Fuse(), decoders.Strip(b" ", steps.extra == "start", steps.extra == "end")

    def document() -> dict[str, Any]:
        from bpe.saving.sentencepiece import sentencepiece_document

        return sentencepiece_document(model, steps, added, template)

    return Tokenizer(Parts(Pipeline(added, [steps]), model, undo, document, template))


def _damaged(cause: object) -> NoReturn:
    raise BpeError(f"This SentencePiece model is damaged: {cause}.") from None


def _get(message: _Message, number: int, default: T) -> T:
    value = message.get(number, default)
    if not isinstance(value, type(default)):
        _damaged(f"field {number} is of the wrong kind")
    return value


def _parse(data: bytes) -> tuple[list[_Piece], _Message, _Message]:
    cut_short = BpeError("This SentencePiece model is cut short. Download it again.")
    pieces: list[_Piece] = []
    sections: dict[int, dict[int, protobuf.Value]] = {}
    try:
        for number, value in protobuf.fields(data):
            if number not in (_PIECES, _TRAINER, _NORMALIZER) or not isinstance(value, bytes):
                continue
            message = dict(protobuf.fields(value))
            if number != _PIECES:
                sections.setdefault(number, {}).update(message)
                continue
            if len(pieces) == limits.IDS:
                raise BpeError(f"This SentencePiece model has more than {limits.IDS:,} pieces.")
            text = _get(message, _TEXT, b"").decode()
            pieces.append(_Piece(text, _get(message, _SCORE, 0.0), _get(message, _KIND, _NORMAL)))
    except protobuf.CutShortError:
        raise cut_short from None
    except protobuf.MalformedError as error:
        _damaged(error)
    except UnicodeDecodeError:
        _damaged(f"piece {len(pieces)} is not UTF-8")
    if len(sections) < 2:  # They come last, so a file that is cut between two pieces lacks them.
        raise cut_short
    return pieces, sections[_TRAINER], sections[_NORMALIZER]


def _check(pieces: Sequence[_Piece], byte_fallback: bool) -> None:
    seen = set()
    for id, (text, score, kind) in enumerate(pieces):
        if not 0 < len(text) <= limits.TOKEN_CHARACTERS:
            _damaged(f"piece {id} should have from 1 to {limits.TOKEN_CHARACTERS:,} characters")
        if text in seen:
            _damaged(f"piece {id} repeats an earlier one")
        if not (abs(score) < 1e30 and _NORMAL <= kind <= _BYTE):
            _damaged(f"piece {id} has an impossible score or type")
        seen.add(text)
    if sum(piece.kind == _UNKNOWN for piece in pieces) != 1:
        _damaged("it should have exactly one unknown piece")
    wanted = {fallback_token(byte).decode() for byte in range(256 * byte_fallback)}
    if {piece.text for piece in pieces if piece.kind == _BYTE} != wanted:
        _damaged("it should have all 256 byte pieces with byte fallback, and none without")


def _normalizer(spec: _Message, trainer: _Message, kept: list[str]) -> SentencePieceNormalizer:
    table = CharsMap(data) if (data := _get(spec, _CHARSMAP, b"")) else None
    if table and table.longest_replacement > limits.GROWTH:
        raise BpeError(f"Its normalizer could make a text over {limits.GROWTH:,} times longer.")
    end = "end" if _get(trainer, _SPACE_AS_SUFFIX, 0) else "start"
    return SentencePieceNormalizer(
        table,
        kept,
        mark=SPACE_MARK.decode() if _get(spec, _ESCAPE_SPACES, 1) else " ",
        squeeze=bool(_get(spec, _SQUEEZE_SPACES, 1)),
        extra=end if _get(spec, _DUMMY_PREFIX, 1) else "",
    )


def _unknown(pieces: Sequence[_Piece]) -> int:
    return [piece.kind for piece in pieces].index(_UNKNOWN)


def _bpe(pieces: Sequence[_Piece], byte_fallback: bool) -> ScoredBpe:
    vocabulary = [piece.text.encode() for piece in pieces]
    ids = {token: id for id, token in enumerate(vocabulary) if pieces[id].kind != _CONTROL}
    # A piece's rank is its id where the file is in order. Pieces with one score share a rank.
    merging = [id for id, piece in enumerate(pieces) if piece.kind in (_NORMAL, _UNUSED)]
    rank_of_score: dict[float, int] = {}
    for rank, score in zip(merging, sorted(-pieces[id].score for id in merging), strict=True):
        rank_of_score.setdefault(-score, rank)
    model = ScoredBpe(
        vocabulary,
        ids,
        {vocabulary[id]: rank_of_score[pieces[id].score] for id in merging},
        [piece.text for piece in pieces if piece.kind == _USER_DEFINED],
        unknown=_unknown(pieces),
        byte_fallback=byte_fallback,
    )
    for id in merging:
        if pieces[id].kind == _UNUSED and model.last_merge(vocabulary[id]):
            raise BpeError(f"Piece {id} is unused but a merge makes it, which is not supported.")
    return model


def _unigram(pieces: Sequence[_Piece], byte_fallback: bool) -> ScoredUnigram:
    scores = {text: score for text, score, kind in pieces if kind == _NORMAL}
    lowest = min(scores.values(), default=0.0)
    for text, _, kind in pieces:
        if kind == _USER_DEFINED:  # A score above 0 beats every other cut.
            scores[text] = array("f", [0.1 * (len(text.encode()) - 1)])[0]
    texts = [piece.text for piece in pieces]
    return ScoredUnigram(texts, scores, lowest, _unknown(pieces), byte_fallback)


def read_pieces(data: bytes) -> tuple[list[tuple[str, float]], list[AddedToken], bytes]:
    """For transformers: the scored pieces, those to find first, and the normalizer's table."""
    pieces, trainer, normalizer = _parse(data)
    _check(pieces, bool(_get(trainer, _BYTE_FALLBACK, 0)))
    found = (_CONTROL, _USER_DEFINED) if _get(trainer, _ALGORITHM, 1) == 2 else (_CONTROL,)
    return (
        [(text, score) for text, score, _ in pieces],
        [
            AddedToken(id, p.text, p.kind == _CONTROL)
            for id, p in enumerate(pieces)
            if p.kind in found
        ],
        _get(normalizer, _CHARSMAP, b""),
    )
