"""Of the files that came together, finds those that make a tokenizer, and reads them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from bpe.errors import BpeError
from bpe.files.fields import Fields
from bpe.files.kinds import WANTED, File, Kind, identify, named
from bpe.files.options import Options
from bpe.files.settings import Settings
from bpe.tokenizer import Tokenizer

Source = Callable[[], bytes]

# By the names that published files have, the most exact first. A later group is not even read
# if an earlier one is there, and a fault in a file with such a name is never passed over.
_USUAL_NAMES = (
    r"tokenizer\.json",
    r".*tekken.*\.json",
    r".*\.model(\.v\w+)?|.*\.tiktoken",
    r".*vocab\.json|.*merges\.txt|encoder\.json|vocab\.bpe",
    r".*vocab\.txt",
)
SETTINGS_NAMES = (
    "special_tokens_map.json",
    "tokenizer_config.json",
    "config.json",
    "added_tokens.json",
    "chat_template.jinja",
)
_WHOLE: tuple[Kind, ...] = ("tokenizer.json", "tekken.json", ".model", ".tiktoken", "vocab.txt")
_PAIR: tuple[Kind, ...] = ("vocab.json", "merges.txt")
_NO_VOCABULARY = {
    "config.json": "a model's config.json, which describes its network",
    "tokenizer_config.json": "a tokenizer_config.json, which has settings",
    "added_tokens.json": "an added_tokens.json, which has a few extra tokens",
    "special_tokens_map.json": "a special_tokens_map.json, which names a few tokens",
    "chat_template.jinja": "a chat template, which writes a conversation as text",
}


def is_usual(name: str) -> bool:
    return name in SETTINGS_NAMES or any(re.fullmatch(usual, name) for usual in _USUAL_NAMES)


def read_together(sources: Mapping[str, Source], options: Options) -> Tokenizer:
    @contextmanager
    def naming(name: str) -> Iterator[None]:
        try:
            yield
        except BpeError as error:
            raise BpeError(f"{name}: {error}" if len(sources) > 1 else str(error)) from None

    files = {}
    for name in _worth_reading(list(sources)):
        try:
            with naming(name):
                files[name] = identify(sources[name](), name)
        except BpeError:
            if is_usual(name) or len(sources) == 1:
                raise
    names = _vocabulary(files)
    with naming(" with ".join(names)):
        return _read(names[0], [files[name] for name in names], _settings(files), options)


def _is_settings(name: str) -> bool:
    return any(re.fullmatch(named(*usual.split(".")), name) for usual in SETTINGS_NAMES)


def _worth_reading(names: list[str]) -> list[str]:
    for usual in _USUAL_NAMES:
        if found := [name for name in names if re.fullmatch(usual, name)]:
            if found[0].endswith("tokenizer.json"):
                return found + [name for name in names if _is_settings(name)]
            # Half of a pair may have been renamed, as in "merges (1).txt".
            return found + [n for n in names if n in SETTINGS_NAMES or not is_usual(n)]
    return names


def _vocabulary(files: Mapping[str, File]) -> list[str]:
    """The name of the file that has it, or those of the pair."""

    def the_one(kind: Kind) -> str | None:
        names = [name for name, file in files.items() if file.kind == kind]
        if len(names) > 1:
            raise BpeError(f"{names[0]} and {names[1]} are two tokenizers' files. Choose one.")
        return names[0] if names else None

    for kind in _WHOLE:
        if (name := the_one(kind)) is not None:
            return [name]
    vocab, merges = map(the_one, _PAIR)
    if vocab is not None and merges is not None:
        return [vocab, merges]
    if vocab is not None or merges is not None:
        has, lacks = _PAIR if merges is None else reversed(_PAIR)
        raise BpeError(f"A {has} is half of a tokenizer. Add the {lacks} that goes with it.")
    if len(files) == 1:
        [file] = files.values()
        raise BpeError(f"This is {_NO_VOCABULARY[file.kind]} and no vocabulary. {WANTED}")
    raise BpeError(f"None of the files has a vocabulary. {WANTED}")


def _settings(files: Mapping[str, File]) -> Settings | None:
    # Of two that look alike, the one with the usual name counts.
    ranked = (files[name] for name in sorted(files, key=_is_settings))
    by_kind = {file.kind: file for file in ranked if file.kind in _NO_VOCABULARY}
    if not by_kind:
        return None
    kinds: tuple[Kind, ...] = (
        "tokenizer_config.json",
        "special_tokens_map.json",
        "added_tokens.json",
        "config.json",
    )
    config, special, added, model = (
        Fields(by_kind[kind].json.values if kind in by_kind else {}, kind) for kind in kinds
    )
    template = by_kind.get("chat_template.jinja")
    return Settings(config, special, added, model, template.text if template else "")


def _read(name: str, files: list[File], settings: Settings | None, options: Options) -> Tokenizer:
    kind, data, text, fields = files[0]
    if kind in ("vocab.json", "vocab.txt"):
        from bpe.files.vocab_files import read_pair, read_vocab_txt

        if kind == "vocab.txt":
            return read_vocab_txt(text, settings or Settings(), options)
        return read_pair(fields, files[1].text, settings or Settings(), options)
    if kind != ".tiktoken":
        options.only()
    if not settings:
        return _read_alone(files[0], options)
    from bpe.files.folder import checked_against, read_json_with_settings

    if kind == "tokenizer.json":
        return read_json_with_settings(fields, lambda: json.loads(text), settings)
    if kind == ".model":
        from bpe.files.pieces_with_settings import read_pieces_with_settings

        return read_pieces_with_settings(name, data, settings)
    return checked_against(_read_alone(files[0], options), settings, {})


def _read_alone(file: File, options: Options) -> Tokenizer:
    kind, data, text, fields = file
    if kind == ".tiktoken":
        from bpe.files.rank_file import read_rank_file

        return read_rank_file(text, options)
    if kind == ".model":
        from bpe.files.sentencepiece import read_sentencepiece

        return read_sentencepiece(data)
    if kind == "tekken.json":
        from bpe.files.tekken import read_tekken

        return read_tekken(fields)
    from bpe.files.tokenizer_json import read_tokenizer_json

    return read_tokenizer_json(fields, lambda: json.loads(text))
