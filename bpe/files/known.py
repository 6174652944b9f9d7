"""What published rank files leave out: each one's split and special tokens."""

from binascii import b2a_base64
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bpe.split import CONTRACTION, LEAD, LOWER, UPPER

_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
QWEN_PATTERN = rf"{CONTRACTION}|{LEAD}\p{{L}}+|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}"
QWEN_3_5_PATTERN = (
    rf"{CONTRACTION}|{LEAD}[\p{{L}}\p{{M}}]+|\p{{N}}| ?[^\s\p{{L}}\p{{M}}\p{{N}}]+[\r\n]*|{_SPACES}"
)
TEKKEN_PATTERN = (
    f"{LEAD}{UPPER}*{LOWER}+|{LEAD}{UPPER}+{LOWER}*"
    rf"|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"
)
# Older Tekken files do not list theirs.
TEKKEN_SPECIAL: tuple[str, ...] = (
    "<unk>", "<s>", "</s>", "[INST]", "[/INST]", "[AVAILABLE_TOOLS]", "[/AVAILABLE_TOOLS]",
    "[TOOL_RESULTS]", "[/TOOL_RESULTS]", "[TOOL_CALLS]", "[IMG]", "<pad>", "[IMG_BREAK]",
    "[IMG_END]", "[PREFIX]", "[MIDDLE]", "[SUFFIX]", "[SYSTEM_PROMPT]", "[/SYSTEM_PROMPT]",
    "[TOOL_CONTENT]",
)  # fmt: skip


class Encoding(NamedTuple):
    split: str
    special_tokens: Mapping[str, int]
    pattern: str | None = None  # In tiktoken's syntax. It takes the place of the split.
    nfc: bool = False
    start: tuple[int, ...] = ()  # The ids that the model expects before a text.


def tekken(pattern: str, names: Sequence[str], reserved: int) -> Encoding:
    names = [*names, *(f"<SPECIAL_{id}>" for id in range(len(names), reserved))]
    ids = {name: id for id, name in enumerate(names)}
    return Encoding("none", ids, pattern, start=(ids["<s>"],) if "<s>" in ids else ())


def _harmony() -> dict[str, int]:
    named = {"return": 200002, "constrain": 200003, "channel": 200005, "start": 200006}
    named |= {"end": 200007, "message": 200008, "call": 200012}
    reserved = {f"reserved_{id}": id for id in range(200000, 201088) if id not in named.values()}
    # 200018 has two names. It decodes as the first.
    return {"startoftext": 199998, "endoftext": 199999, "endofprompt": 200018} | named | reserved


def encoding(name: str) -> Encoding:
    match name:
        case "qwen":
            special = {"<|endoftext|>": 151643, "<|im_start|>": 151644, "<|im_end|>": 151645}
            return Encoding("none", special, QWEN_PATTERN, nfc=True)
        case "mistral":
            return tekken(TEKKEN_PATTERN, TEKKEN_SPECIAL, 1000)
        case "gpt2":
            split, ids = "gpt2", {"endoftext": 50256}
        case "cl100k":
            fim = {"fim_prefix": 100258, "fim_middle": 100259, "fim_suffix": 100260}
            split, ids = "cl100k", {"endoftext": 100257, **fim, "endofprompt": 100276}
        case "o200k":
            split, ids = "o200k", {"endoftext": 199999, "endofprompt": 200018}
        case _:
            split, ids = "o200k", _harmony()
    return Encoding(split, {f"<|{word}|>": ids[word] for word in sorted(ids, key=ids.__getitem__)})


# The SHA-256 of each published rank file, and the encoding whose split and special tokens it uses.
_PUBLISHED = {
    "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930": "gpt2",  # r50k_base
    "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069": "gpt2",  # p50k_base
    "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7": "cl100k",
    "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d": "o200k",
    "b2b1b8dfb5cc5f024bafc373121c6aba3f66f9a5a0269e243470a1de16a33186": "qwen",
}


def published_as(tokens: Iterable[tuple[int, bytes | None]]) -> str | None:
    """Judged by the ids and tokens, so that it does not matter how an editor has saved the file."""
    from hashlib import sha256

    lines = (b"%b %d\n" % (b2a_base64(token, newline=False), id) for id, token in tokens if token)
    return _PUBLISHED.get(sha256(b"".join(lines)).hexdigest())
