"""What the commands take in: a tokenizer, and text from a file, standard input or `--text`."""

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import bpe
from bpe.cli.progress import ProgressLine
from bpe.errors import BpeError
from bpe.split import SPLITS
from bpe.text_files import decode_chunks

STANDARD_INPUT = "-"
CHUNK_BYTES = 2**18
_USE_TEXT = "To give the text itself, use --text."
_NAME_THE_ENCODING = "If it is text, name its encoding, as in --encoding cp1252."


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="of the input, such as cp1252 (default: UTF-8, or what a byte order mark says)",
    )


def add_tokenizer(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-t",
        "--tokenizer",
        default="gpt2",
        metavar="NAME",
        help=f"{', '.join(bpe.VOCABULARIES)}, a model's folder, or a tokenizer's file "
        "(default: gpt2)",
    )
    words = parser.add_mutually_exclusive_group()
    words.add_argument("--split", choices=SPLITS, help="for a .tiktoken file or a vocab.json")
    words.add_argument("--pattern", metavar="P", help="the same, as a pattern in tiktoken's syntax")
    parser.add_argument(
        "--lowercase",
        action=BooleanOptionalAction,
        help="for a vocab.txt (default: as the tokenizer_config.json beside it says)",
    )


def add_text_to_encode(parser: ArgumentParser) -> None:
    """The arguments that `encode` and `explain` share."""
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", metavar="FILE", help="(default: standard input)")
    source.add_argument("--text", help="the text itself, instead of a file")
    add_encoding(parser)
    add_tokenizer(parser)
    parser.add_argument("--special", action="store_true", help="recognise special tokens")
    parser.add_argument("--merges", type=int, metavar="N", help="use only the first N merges")
    parser.add_argument(
        "--ban",
        nargs=2,
        action="append",
        default=[],
        type=os.fsencode,
        metavar=("LEFT", "RIGHT"),
        help="never make this merge (may be repeated)",
    )
    parser.add_argument(
        "--color",
        choices=("auto", "always", "never"),
        default="auto",
        help="auto colours a terminal, unless NO_COLOR is set",
    )


def load_tokenizer(arguments: Namespace) -> bpe.Tokenizer:
    return bpe.load(
        arguments.tokenizer,
        split=arguments.split,
        pattern=arguments.pattern,
        lowercase=arguments.lowercase,
    )


def tokenizer_to_encode_with(arguments: Namespace) -> bpe.Tokenizer:
    tokenizer = load_tokenizer(arguments)
    if arguments.merges is not None and arguments.merges < 0:
        raise BpeError(f"--merges must be 0 or more, not {arguments.merges}.")
    if arguments.merges is not None or arguments.ban:
        banned = [(left, right) for left, right in arguments.ban]
        tokenizer = tokenizer.with_merges(first=arguments.merges, banned=banned)
    return tokenizer


def chunks_to_encode(arguments: Namespace, line: ProgressLine | None = None) -> Iterator[str]:
    if arguments.text is not None:
        return iter([read_argument(arguments.text, arguments.encoding)])
    return _read_chunks(arguments.file or STANDARD_INPUT, arguments.encoding, _USE_TEXT, line)


def read_argument(text: str, encoding: str | None) -> str:
    """Python passes on an argument's undecodable bytes as surrogates. They are read as a file's."""
    if any("\udc80" <= character <= "\udcff" for character in text):
        return "".join(decode_chunks([os.fsencode(text)], "--text", _NAME_THE_ENCODING, encoding))
    return text


def read_text(file: str, encoding: str | None, advice: str = _USE_TEXT) -> str:
    return "".join(_read_chunks(file, encoding, advice))


def _read_chunks(
    file: str, encoding: str | None, advice: str, line: ProgressLine | None = None
) -> Iterator[str]:
    """A file's text as it is, line ends included, but for a leading byte order mark."""
    name = "Standard input" if file == STANDARD_INPUT else file
    try:
        with (
            nullcontext(_standard_input())
            if file == STANDARD_INPUT
            else Path(file).open("rb") as stream
        ):
            size = 0 if file == STANDARD_INPUT else Path(file).stat().st_size
            texts = decode_chunks(_bytes_of(stream), name, _NAME_THE_ENCODING, encoding)
            for number, text in enumerate(texts):
                if not (number or encoding) and text.count("\0") * 4 > len(text) > 3:
                    print(
                        f"bpe: {name} is full of NUL bytes. If it is UTF-16 without a byte order "
                        "mark, give --encoding utf-16-le or utf-16-be.",
                        file=sys.stderr,
                    )
                if line and number and text:
                    line.report(number * CHUNK_BYTES // 10**6, size // 10**6)
                yield text
    except FileNotFoundError:
        raise BpeError(f"There is no file {file!r}. {advice}") from None
    except OSError as error:
        raise BpeError(f"{name} cannot be read: {error.strerror}.") from None


def _bytes_of(stream: BinaryIO) -> Iterator[bytes]:
    # A short chunk is the last. Reading again would make a terminal wait for a second Ctrl-D.
    while len(data := stream.read(CHUNK_BYTES)) == CHUNK_BYTES:
        yield data
    yield data


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise BpeError("Standard input is closed. Name a file.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"bpe: Reading what you type. End it with {end}.", file=sys.stderr)
    return sys.stdin.buffer
