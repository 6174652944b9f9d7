"""`bpe encode`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from bpe.cli import display, reading
from bpe.cli.progress import ProgressLine
from bpe.errors import BpeError
from bpe.tokenizer import Tokenizer

SUMMARY = "turn text into ids"

_COLOURED_CHUNKS = 4  # A longer text goes to a terminal as plain ids.


def add_arguments(parser: ArgumentParser) -> None:
    reading.add_text_to_encode(parser)
    parser.add_argument(
        "--template", action="store_true", help="add what the model expects, such as [CLS]"
    )
    parser.add_argument(
        "--dropout", type=float, metavar="P", help="pass over each merge with this probability"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="for --dropout (default: 0)")
    parser.add_argument("--count", action="store_true", help="print only the number of tokens")


def run(arguments: Namespace) -> None:
    if arguments.seed is not None and arguments.dropout is None:
        raise BpeError("--seed is only for --dropout.")
    tokenizer = reading.tokenizer_to_encode_with(arguments)
    options = {name: getattr(arguments, name) for name in ("special", "template", "dropout")}
    options["seed"] = arguments.seed or 0
    with ProgressLine("Encoding", " MB") as line:
        # Ids that scroll past show the progress themselves, and the line would be drawn over them.
        is_quiet = arguments.count or not sys.stdout.isatty()
        chunks = reading.chunks_to_encode(arguments, line if is_quiet else None)
        first = list(islice(chunks, _COLOURED_CHUNKS))
        is_short = len(first) < _COLOURED_CHUNKS or arguments.color == "always"
        text = chain(first, chunks)
        if arguments.count:
            count = sum(map(len, tokenizer.encode_chunks(text, **options)))
            line.clear()
            print(count)
        elif arguments.json or (is_short and display.wants_colour(arguments.color)):
            _show_tokens(tokenizer, "".join(text), options, arguments.json)
        else:
            _print_ids(tokenizer.encode_chunks(text, **options))


def _print_ids(runs: Iterable[list[int]]) -> None:
    gap = ""
    for ids in filter(None, runs):
        sys.stdout.write(gap + " ".join(map(str, ids)))
        gap = " "
    print()


def _show_tokens(tokenizer: Tokenizer, text: str, options: dict[str, Any], as_json: bool) -> None:
    ids, tokens = tokenizer.encode(text, **options), tokenizer.tokens(text, **options)
    if as_json:
        details = [display.token_document(tokenizer, token) for token in tokens]
        display.print_json({"ids": ids, "tokens": details})
    else:
        print(display.coloured_text(tokens))
        print(" ".join(display.coloured(map(str, ids))))
        print(display.counted(len(ids), "token"))
