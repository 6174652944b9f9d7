"""A vocabulary with its settings, put together as transformers' AutoTokenizer does it."""

from collections.abc import Callable, Mapping, Sequence

from bpe import limits
from bpe.added import AddedToken
from bpe.errors import BpeError
from bpe.files import classes
from bpe.files.classes import ALONE, GENERIC, Marks, TokenizerClass
from bpe.files.fields import Fields
from bpe.files.read_model import model_kind
from bpe.files.settings import NO_ID, Settings
from bpe.files.tokenizer_json import read_added, read_tokenizer_json
from bpe.saving.documents import ExactScores, Json
from bpe.tokenizer import Tokenizer


def read_json_with_settings(
    file: Fields, original: Callable[[], Json], settings: Settings
) -> Tokenizer:
    kind = classes.class_of(settings) or GENERIC
    splitters = file.steps("pre_tokenizer", "pretokenizers")
    on_bytes = any(step.values["type"] == "ByteLevel" for step in splitters)
    if kind is classes.LLAMA and on_bytes:
        kind = GENERIC  # Some models name this class by mistake, and transformers knows it.
    algorithm = model_kind(file.child("model"))
    if kind is not GENERIC and (
        algorithm != kind.model["type"] or (algorithm == "BPE" and on_bytes != kind.on_bytes)
    ):
        raise wrong_class(kind, "this tokenizer.json")
    if kind.model.get("type") == "Unigram":
        file = Fields(original(), "")  # The class gets the scores as Python reads them.
    if kind is classes.NEOX:  # It alone drops the file's template.
        kind = kind._replace(marks=lambda _: ([], []))
    return assemble(kind, file, original, settings, whole=True)


def wrong_class(kind: TokenizerClass, what: str) -> BpeError:
    return BpeError(
        f"Its settings ask for transformers' {kind.name}Tokenizer, which cannot use {what}. {ALONE}"
    )


def assemble(
    kind: TokenizerClass,
    file: Fields,
    original: Callable[[], Json],
    settings: Settings,
    *,
    whole: bool = False,
    others: Sequence[AddedToken] = (),
) -> Tokenizer:
    """`file` is a `whole` tokenizer.json, or as much of one as another format holds.

    `others` are tokens of its vocabulary that are to be found first.
    """
    roles = settings.roles(kind.roles)
    changes = kind.steps(settings.config, file)
    # A list of special tokens in tokenizer_config.json takes the place of the class's own.
    own = () if Settings(settings.config).other_special() else (*others, *sentinels(kind, settings))
    added = _added(kind, file, settings, roles)
    added |= {token.content: token for token in own if token.content not in added}
    changes["added_tokens"] = [token._asdict() for token in added.values()]
    model = kind.model.copy()
    if (model.get("type") == "WordPiece" or kind is classes.GEMMA) and "unk_token" in roles:
        model["unk_token"] = roles["unk_token"].content

    def changed(document: Json) -> Json:
        own = document["model"]
        words = {key: own[key] for key in ("vocab", "merges") if key in own}
        return document | changes | {"model": model | words if model else own}

    named = {role: token.content for role, token in roles.items()}
    marks = kind.marks(settings.config) if kind.marks else None
    if marks is None and not whole:
        marks = asked_for(settings.config, named)
    tokenizer = read_tokenizer_json(
        Fields(changed(file.values), ""),
        lambda: _with_exact_scores(changed(original())) if model else changed(original()),
        marks and [[named.get(mark, mark) for mark in side] for side in marks],
    )
    return tokenizer._with_chat(settings.chat_template, named)


def _with_exact_scores(document: Json) -> Json:
    model = document["model"]
    if model["type"] != "Unigram":
        return document
    return document | {"model": model | {"vocab": ExactScores(model["vocab"])}}


def asked_for(config: Fields, roles: Mapping[str, str]) -> Marks:
    before, after = (
        [role] * (role in roles and config.get(f"add_{role}", bool, False))
        for role in ("bos_token", "eos_token")
    )
    return before, after


def _added(
    kind: TokenizerClass, file: Fields, settings: Settings, roles: Mapping[str, AddedToken]
) -> dict[str, AddedToken]:
    """In the order in which those outside the vocabulary get their ids."""
    in_file = read_added(file)
    numbered = {token.id: token for token in settings.numbered()}
    if not settings.lists_every_token:
        numbered |= {token.id: token for token in in_file}
    listed = [*(in_file if kind is GENERIC else ()), *sorted(numbered.values())]
    tokens = {token.content: token for token in listed}
    for token in roles.values():
        tokens[token.content] = tokens.get(token.content, token)._replace(special=True)
    for token in settings.other_special():
        tokens.setdefault(token.content, token)
    return tokens


def sentinels(kind: TokenizerClass, settings: Settings) -> Sequence[AddedToken]:
    """T5's tokens for the gaps in a text."""
    count = (
        settings.config.number("extra_ids", limits.ADDED_TOKENS, 100) if kind is classes.T5 else 0
    )
    return [AddedToken(NO_ID, f"<extra_id_{number}>") for number in range(count)]


def checked_against(
    tokenizer: Tokenizer, settings: Settings, usual: Mapping[str, str | AddedToken]
) -> Tokenizer:
    """For a format that has its own steps and special tokens, which settings must only repeat."""
    kind = classes.class_of(settings) or GENERIC
    if kind is not GENERIC:
        raise wrong_class(kind, "this file")
    ids, roles = tokenizer.special_tokens, settings.roles(usual)
    for token in (*settings.numbered(), *roles.values(), *settings.other_special()):
        if token.content not in ids or token.id not in (NO_ID, ids[token.content]):
            raise BpeError(
                f"Its settings add the token {token.content!r}, which needs the model's "
                f"tokenizer.json. {ALONE}"
            )
    named = {role: token.content for role, token in roles.items()}
    return tokenizer._with_chat(settings.chat_template, named)
