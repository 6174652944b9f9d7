"""The tokenizer that a reader of the playground chose: one from the menu, or dropped files."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import bpe
from figures.shared.vocabularies import LABELS
from site_builder.live import Choice, File, InputError, Text, Upload

# By its name or its beginning. Any other dropped file, a prompt in JSON too, is a text.
_A_TOKENIZERS_FILE = (
    r"^(?:.*(?:tokenizer(?:_config)?|tekken\w*|vocab|added_tokens|special_tokens_map)[ (\d)]*\.json"
    r"|(?:config|encoder)\.json|.*(?:merges|vocab)[ (\d)]*\.txt|vocab\.bpe"
    r"|chat_template[ (\d)]*\.jinja"
    r"|.*\.(?:model(?:\.v\w+)?|tiktoken))\n"
    r'|^.*\n\s*(?:#version:|\{[^]*"(?:added_tokens|pre_tokenizer|num_vocab_tokens)"\s*:'
    r'|\{\s*"model"\s*:\s*(?:\{\s*"(?:type|vocab)"|$))'
)
_LOWERCASE = {"settings": None, "lower": True, "kept": False}

Model = Annotated[str, Choice(LABELS, label="Tokenizer")]
TokenizerFile = Annotated[
    Upload | None,
    File(
        label="Your tokenizer’s files",
        max_bytes=100_000_000,
        multiple=True,
        claims=_A_TOKENIZERS_FILE,
        replaces="model",
    ),
]
Pattern = Annotated[
    str,
    Text(
        label="Pattern, for a .tiktoken file or vocab.json",
        lines=1,
        max_length=10_000,
        placeholder="As its files say",
    ),
]
Lowercase = Annotated[
    str,
    Choice(
        {"settings": "As its files say", "lower": "Yes: uncased", "kept": "No: cased"},
        label="Lowercase, for a vocab.txt",
    ),
]


class Chosen(NamedTuple):
    label: str
    tokenizer: bpe.Tokenizer


@lru_cache(maxsize=1)
def read(upload: Upload, pattern: str, lowercase: str) -> Chosen:
    files = dict(upload.files())
    label = " + ".join(files) if len(files) < 3 else f"Your set of {len(files)} files"
    try:
        tokenizer = bpe.load(files, pattern=pattern or None, lowercase=_LOWERCASE[lowercase])
    except bpe.BpeError as error:
        where = " The options are under “Your own tokenizer”." * ("option" in str(error))
        raise InputError(f"{label} cannot be used. {error}{where}") from None
    return Chosen(label, tokenizer)


def choose(
    model: str, upload: Upload | None = None, pattern: str = "", lowercase: str = "settings"
) -> Chosen:
    """Files take the place of the menu's choice, which is then not even fetched."""
    return read(upload, pattern, lowercase) if upload else Chosen(LABELS[model], bpe.load(model))
