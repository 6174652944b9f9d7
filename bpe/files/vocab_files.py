"""The files from before tokenizer.json: vocab.json with merges.txt, and BERT's vocab.txt.

They hold a model and no pipeline. That comes from the class which their settings name, or else
from the class whose tokens they have.
"""

from collections.abc import Collection, Mapping

from bpe import limits
from bpe.errors import BpeError
from bpe.files import classes, known
from bpe.files.classes import TokenizerClass
from bpe.files.fields import Fields, shown
from bpe.files.folder import assemble, wrong_class
from bpe.files.options import Options
from bpe.files.read_model import read_ids
from bpe.files.settings import Settings
from bpe.saving import documents
from bpe.saving.documents import Json
from bpe.spelling import spell, unspell
from bpe.split import named_split
from bpe.tokenizer import Tokenizer

# A whole pair has a few tokens that no merge makes, and a few that GPT-2's split would cut.
_MOST_UNMADE = 10
_MOST_CUT = 0.01


def read_vocab_txt(text: str, settings: Settings, options: Options) -> Tokenizer:
    options.only("lowercase")
    lines = text.rstrip().split("\n")
    if len(lines) > limits.IDS:
        raise BpeError(f"A vocab.txt may have {limits.IDS:,} lines at most.")
    ids = {line.rstrip(): id for id, line in enumerate(lines)}
    is_mpnet = "<s>" in [token.content for token in settings.roles({}).values()]
    kind = classes.class_of(settings) or _guessed(classes.MPNET if is_mpnet else classes.BERT, ids)
    if kind.model.get("type") != "WordPiece":
        raise wrong_class(kind, "a vocab.txt")
    unknown = settings.roles(classes.BERT.roles).get("unk_token")
    if unknown and unknown.content not in ids:
        raise BpeError(
            f"It has no line {unknown.content}, which WordPiece needs for unknown words."
        )
    if options.lowercase is not None:
        config = settings.config.values | {"do_lower_case": options.lowercase}
        settings = settings._replace(config=Fields(config, ""))
    if not settings.config.has("do_lower_case"):
        capitals = any(
            piece != piece.lower() for piece in ids if piece.isalpha() and piece.isascii()
        )
        raise BpeError(
            "A vocab.txt does not say whether text is put in lower case first. Add a "
            "tokenizer_config.json that has do_lower_case, or set the option lowercase. "
            "This one has "
            + (
                "capitals, so it is probably cased."
                if capitals
                else "no capitals, so it probably is."
            )
        )
    return _read(kind, {"vocab": ids}, settings)


def read_pair(vocab: Fields, merges_txt: str, settings: Settings, options: Options) -> Tokenizer:
    options.only("split", "pattern")
    ids = read_ids(Fields({"vocab.json": vocab.values}, ""), "vocab.json")
    merges = _merges(merges_txt, ids)
    if sum(spell(bytes([byte])) in ids for byte in range(256)) < 200 or "the</w>" in ids:
        raise BpeError(
            "This vocab.json is not of GPT-2's byte-level kind, and its files do not say how to "
            "split text. Use the model's tokenizer.json."
        )
    added = {token.content for token in settings.numbered()}
    kind = classes.class_of(settings) or _class_of_pair(ids, added)
    is_told = options.split is not None or options.pattern is not None
    if is_told and kind is classes.GENERIC:
        kind = _guessed(classes.GPT2, ids)
    if not kind.on_bytes:
        raise wrong_class(kind, "a vocab.json")
    added.update(token.content for token in settings.roles(kind.roles).values())
    _check_whole(ids, merges, added, merges_txt.endswith("\n"))

    if is_told:
        splitters = documents.splitters(options.split or "none", options.translated_pattern)
        kind = kind._replace(steps=classes.byte_level(splitters, nfc=kind.name == "GPTNeoX"))
    elif not kind.name.startswith("Qwen"):
        _check_gpt2_split(merges)
    return _read(kind, {"vocab": ids, "merges": merges}, settings)


def _read(kind: TokenizerClass, model: Json, settings: Settings) -> Tokenizer:
    document = documents.document([], None, None, model)
    return assemble(kind, Fields(document, ""), lambda: document, settings)


def _class_of_pair(ids: Mapping[str, int], added: Collection[str]) -> TokenizerClass:
    if "<|startoftranscript|>" in added:
        return classes.WHISPER
    if all(spelling in ids for spelling in classes.ROBERTA.roles.values()):
        return classes.ROBERTA._replace(roles={**classes.ROBERTA.roles, **classes.WIDE_MASK})
    return _guessed(classes.QWEN if _published_as(ids) == "qwen" else classes.GPT2, ids)


def _guessed(kind: TokenizerClass, ids: Mapping[str, int]) -> TokenizerClass:
    """A class that no file names must not add tokens that the vocabulary lacks."""
    usual = Settings().roles(kind.roles)
    roles = {role: token for role, token in usual.items() if token.content in ids}
    has_marks = {"cls_token", "sep_token"} <= roles.keys()
    return kind._replace(roles=roles, marks=kind.marks if has_marks else None)


def _merges(text: str, ids: Mapping[str, int]) -> list[list[str]]:
    merges: list[list[str]] = []
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not (pair := line.split()) or line.startswith("#version"):
            continue
        if len(pair) != 2 or any(part not in ids for part in (*pair, "".join(pair))):
            if number == len(lines) and merges:
                raise BpeError("merges.txt is cut short in its last line. Download it again.")
            raise BpeError(
                f"Line {number} of merges.txt, {shown(line.strip())}, is not two tokens of "
                "vocab.json that make a third. Are the two files from one model?"
            )
        merges.append(pair)
    return merges


def _check_whole(
    ids: Mapping[str, int], merges: list[list[str]], added: set[str], ends_a_line: bool
) -> None:
    made = {left + right for left, right in merges}
    unmade = sum(
        any(token[:at] in ids and token[at:] in ids for at in range(1, len(token)))
        for token in ids.keys() - made - added
        if len(token) <= limits.TOKEN_CHARACTERS
    )
    if unmade > _MOST_UNMADE * ends_a_line:
        raise BpeError(
            f"merges.txt is cut short, or is another model's: none of its {len(merges):,} merges "
            f"makes {unmade:,} of the tokens in vocab.json."
        )


def _check_gpt2_split(merges: list[list[str]]) -> None:
    """Tokens were learned inside words, so they show whether the words were GPT-2's."""
    sample = [unspell(left + right) or b"" for left, right in merges[:: len(merges) // 2000 + 1]]
    words = named_split("gpt2").words
    cut = [text for token in sample if len(words(text := token.decode(errors="ignore"))) > 1]
    if len(cut) > _MOST_CUT * len(sample) + 2:
        raise BpeError(
            f"This pair was not made with GPT-2's split, which would cut its token {cut[0]!r}. "
            "Use the model's tokenizer.json, or set the option split or pattern."
        )


def _published_as(ids: Mapping[str, int]) -> str | None:
    return known.published_as(sorted((id, unspell(token) or b"") for token, id in ids.items()))
