"""The real vocabularies: their labels, their data files, and their tokens as chips."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

import bpe
from figures.shared.token_view import Chip, chip

LABELS = {
    "gpt2": "GPT-2",
    "cl100k": "GPT-4",
    "o200k": "GPT-4o",
    "gpt-oss": "gpt-oss",
    "bert": "BERT",
    "t5": "T5",
    "olmo": "OLMo",
    "pythia": "Pythia",
    "qwen": "Qwen",
    "mistral": "Mistral",
    "mistral-7b": "Mistral 7B",
}

_SAME_FILE = {"gpt-oss": "o200k", "olmo": "pythia"}


def labels(*names: str) -> dict[str, str]:
    """The options of a menu."""
    return {name: LABELS[name] for name in names}


def files(*names: str) -> list[str]:
    """What a figure that may load these vocabularies passes to `@figure(data=)`."""
    return sorted({f"bpe/data/{_SAME_FILE.get(name, name)}.vocab.gz" for name in names})


@lru_cache(maxsize=16)
def styles(tokenizer: bpe.Tokenizer) -> dict[int | None, str]:
    """The chip style of each id that is no ordinary token."""
    special: dict[int | None, str] = dict.fromkeys(tokenizer.special_tokens.values(), "special")
    return special | {tokenizer.unknown_id: "unknown", None: "unknown"}


def chips(tokens: Iterable[bpe.Token], tokenizer: bpe.Tokenizer | None = None) -> list[Chip]:
    """Given their `tokenizer` too, special and unknown tokens are drawn as such."""
    style: dict[int | None, str] = styles(tokenizer) if tokenizer else {None: "unknown"}
    return [Chip(token.bytes, token.id, style.get(token.id, "")) for token in tokens]


def id_chips(ids: Iterable[int], tokenizer: bpe.Tokenizer) -> list[Chip]:
    """The same from ids, which `encode` finds many times sooner than `tokens` finds places."""
    style = styles(tokenizer)
    return [Chip(tokenizer.token_bytes(id), id, style.get(id, "")) for id in ids]


def id_name(id: int, tokenizer: bpe.Tokenizer) -> str:
    """One token as plain text, for a plot, where there can be no chip."""
    data = tokenizer.token_bytes(id)
    text = data.decode(errors="surrogateescape")
    return text.replace(" ", "·") if text.isprintable() else data.hex(" ").upper()


def id_chip(id: int, tokenizer: bpe.Tokenizer) -> Markup:
    """One token, for a table or a list."""
    return chip(tokenizer.token_bytes(id), styles(tokenizer).get(id, ""))
