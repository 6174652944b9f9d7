"""Tells what a file is from its content, and names those that are no tokenizer."""

import re
from typing import Any, Literal, NamedTuple

from bpe import limits
from bpe.errors import BpeError
from bpe.files.fields import Fields, parse_json
from bpe.text_files import decode_chunks

Kind = Literal[
    "tokenizer.json",
    "tekken.json",
    ".model",
    ".tiktoken",
    "vocab.json",
    "merges.txt",
    "vocab.txt",
    "tokenizer_config.json",
    "config.json",
    "added_tokens.json",
    "special_tokens_map.json",
    "chat_template.jinja",
]

WANTED = (
    "Use the file called tokenizer.json, tekken.json, *.model, *.tiktoken or vocab.txt, "
    "or vocab.json with merges.txt."
)
_BINARY = {
    rb"GGUF": "a GGUF model",
    rb"PK\x03\x04": "a zip archive, such as PyTorch's weights",
    rb"\x1f\x8b": "a gzip archive",
    rb'(?s).{4}\0{4}\{"': "a safetensors file of weights",
}
_RANK_LINE = re.compile(r"\s*[A-Za-z0-9+/]*=*[ \t]+\d+[ \t\r]*(\n|\Z)")
_SETTINGS = re.compile(
    r"do_lower_case|model_max_length|tokenizer_class|added_tokens_decoder|\w+_token"
)


class File(NamedTuple):
    kind: Kind
    data: bytes
    text: str
    json: Fields


def identify(data: bytes, name: str = "") -> File:
    """`name` decides only between files whose content is alike."""
    if len(data) > limits.FILE_BYTES:
        raise BpeError(f"The file is larger than the limit of {limits.FILE_BYTES // 2**20} MiB.")
    no_json = Fields({}, "")
    # A list of pieces, whose first has a text and perhaps a score and a type.
    if len(data) > 3 and data[0] == data[2] == 10 and data[1] - data[3] in (2, 4, 7, 9):
        return File(".model", data, "", no_json)
    for signature, what in _BINARY.items():
        if re.match(signature, data):
            raise BpeError(f"This is {what}, and not a tokenizer's file. {WANTED}")
    text = "".join(decode_chunks([data], "The file", WANTED))
    if "\n" not in text:
        text = text.replace("\r", "\n")
    start = text.lstrip()[:2000]
    if not start:
        raise BpeError("The file is empty.")
    if start.startswith("version https://git-lfs"):
        raise BpeError("This is a Git LFS pointer. Fetch the real file with `git lfs pull`.")
    if re.match(r"(?i)(<!--.*?-->\s*)?<(!doctype|html|head|body|\?xml)\b", start, re.DOTALL):
        raise BpeError("This is a web page, and not the file that it shows. Download the raw file.")
    if re.fullmatch(named("chat_template", "jinja"), name):
        return File("chat_template.jinja", data, text, no_json)
    if start.startswith(("{", "[")) and not re.match(r"\[[A-Za-z]\w*\][ \t\r]*\n", start):
        file = parse_json(text)
        return File(_kind_of_json(file.values, name), data, text, file)
    return File(_kind_of_text(text, start, name), data, text, no_json)


def named(stem: str, suffix: str = "json") -> str:
    """A pattern for a file's name, with the number that a second download gets."""
    return rf"{stem}[ (\d)]*\.{suffix}"


def _kind_of_json(values: dict[str, Any], name: str) -> Kind:
    if isinstance(values.get("model"), dict):
        return "tokenizer.json"
    if isinstance(values.get("config"), dict) and isinstance(values.get("vocab"), list):
        return "tekken.json"
    if re.fullmatch(named(".*added_tokens"), name):
        return "added_tokens.json"
    if re.fullmatch(named(".*special_tokens_map"), name):
        return "special_tokens_map.json"
    numbers = sum(type(value) is int for value in values.values())
    if name.endswith("vocab.json") or (numbers > 2 and numbers > 0.9 * len(values)):
        return "vocab.json"
    if re.fullmatch(named(".*tokenizer_config"), name):
        return "tokenizer_config.json"
    if "model_type" in values or "architectures" in values or name == "config.json":
        return "config.json"
    if any(map(_SETTINGS.fullmatch, values)):
        return "tokenizer_config.json"
    raise BpeError(f'This JSON has no "model" object, and is no vocabulary. {WANTED}')


def _kind_of_text(text: str, start: str, name: str) -> Kind:
    if start.startswith("#version") or name.endswith(("merges.txt", "vocab.bpe")):
        return "merges.txt"
    if _RANK_LINE.match(start):
        return ".tiktoken"
    lines = start.splitlines()[:20]
    if all(re.fullmatch(r".+\t-?[\d.e+-]+", line) for line in lines[:5]):
        raise BpeError("This is SentencePiece's .vocab, a list to read. Use the .model beside it.")
    if name.endswith("vocab.txt") or re.search(r"(?m)^(\[UNK\]|<unk>)[ \t\r]*$", text):
        return "vocab.txt"
    if len(lines) > 2 and all(len(line.split()) == 2 for line in lines):
        return "merges.txt"
    raise BpeError(f"Line 1 should start a tokenizer's file, and is {lines[0][:40]!r}. {WANTED}")
