"""`bpe train`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bpe.cli import reading
from bpe.cli.display import counted, print_json, quoted, spelled
from bpe.cli.progress import ProgressLine
from bpe.errors import BpeError
from bpe.files import load
from bpe.files.kinds import identify
from bpe.files.paths import read
from bpe.split import SPLITS
from bpe.tokenizer import Tokenizer
from bpe.training import byte_pair, unigram, wordpiece
from bpe.training.ties import TIE_RULES

SUMMARY = "learn a tokenizer from a corpus"

_TRAINERS: dict[str, Callable[..., Tokenizer]] = {
    "bpe": byte_pair.train,
    "wordpiece": wordpiece.train,
    "unigram": unigram.train,
}
# Each option that is passed on to a trainer: its flag, and the algorithms that have it.
_OPTIONS = {
    "merges": ("--merges", ("bpe", "wordpiece")),
    "vocab_size": ("--vocab-size", tuple(_TRAINERS)),
    "min_count": ("--min-count", tuple(_TRAINERS)),
    "special_tokens": ("--special-token", tuple(_TRAINERS)),
    "ties": ("--ties", ("bpe", "wordpiece")),
    "base": ("--base", ("bpe",)),
    "split": ("--split", ("bpe",)),
    "end_of_word": ("--end-of-word", ("bpe",)),
    "across_words_after": ("--across-words-after", ("bpe",)),
    "chosen": ("--choose", ("bpe",)),
    "score": ("--score", ("wordpiece",)),
    "split_on_space": ("--no-split-on-space", ("unigram",)),
    "seed_size": ("--seed-size", ("unigram",)),
}


def add_arguments(parser: ArgumentParser) -> None:
    def option(name: str, purpose: str, **settings: Any) -> None:
        flag, algorithms = _OPTIONS[name]
        only = "" if len(algorithms) == len(_TRAINERS) else f"{', '.join(algorithms)}: "
        parser.add_argument(flag, dest=name, default=None, help=only + purpose, **settings)

    number = {"type": int, "metavar": "N"}
    parser.add_argument("files", nargs="*", metavar="FILE", help="(default: standard input)")
    parser.add_argument("--text", help="the corpus itself, instead of files")
    parser.add_argument("--lines", action="store_true", help="take each line as a text of its own")
    reading.add_encoding(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="PATH",
        help="save a tokenizer.json here, instead of listing what was learned",
    )
    parser.add_argument(
        "--force", action="store_true", help="let -o replace a file that is not a tokenizer.json"
    )
    parser.add_argument("--algorithm", choices=_TRAINERS, default="bpe", help="(default: bpe)")
    option("merges", "stop after N merges (default: when no pair is common enough)", **number)
    option("vocab_size", "stop at N ids, the alphabet and special tokens included", **number)
    option("min_count", "learn nothing that occurs fewer than N times (default: 2)", **number)
    option("special_tokens", "reserve an id (may be repeated)", action="append", metavar="TEXT")
    option("ties", "which of equally good pairs wins (default: first)", choices=TIE_RULES)
    option("base", "the alphabet (default: bytes)", choices=byte_pair.BASES)
    option("split", "how text is cut into words (default: gpt2)", choices=SPLITS)
    option("end_of_word", "end each word with </w>", choices=byte_pair.END_OF_WORD[1:])
    option("across_words_after", "after N merges, let a token span several words", **number)
    option(
        "chosen",
        "make this merge first (may be repeated)",
        nargs=2,
        action="append",
        type=os.fsencode,
        metavar=("LEFT", "RIGHT"),
    )
    option("score", "how pairs are ranked (default: likelihood)", choices=wordpiece.SCORES)
    option("split_on_space", "let a piece span several words", action="store_false")
    option("seed_size", "start from N substrings (default: four for each kept)", **number)


def run(arguments: Namespace) -> None:
    options = _options(arguments)
    if arguments.output:
        _check_output(arguments)
    with ProgressLine("Training") as line:
        train = _TRAINERS[arguments.algorithm]
        tokenizer = train(_corpus(arguments, line), **options, progress=line.report)
    if arguments.output:
        _check_output(arguments)  # Again: training may have taken hours.
        tokenizer.save(arguments.output)
    if arguments.json:
        print_json(_document(tokenizer))
    elif not arguments.output:
        for row in _listing(tokenizer):
            print(row)
    sys.stdout.flush()
    print(_summary(tokenizer, line.done, arguments), file=sys.stderr)


def _options(arguments: Namespace) -> dict[str, Any]:
    """Those that were given. The trainers hold the defaults."""
    given = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    for name in given:
        flag, algorithms = _OPTIONS[name]
        if arguments.algorithm not in algorithms:
            raise BpeError(
                f"{flag} is for --algorithm {' or '.join(algorithms)}, not {arguments.algorithm}."
            )
    if arguments.algorithm == "unigram" and "vocab_size" not in given:
        raise BpeError("Unigram prunes down to a size, so it needs --vocab-size.")
    if arguments.text is not None and arguments.files:
        raise BpeError("Give files or --text, not both.")
    return given


def _check_output(arguments: Namespace) -> None:
    """Refuse now what would otherwise fail only when the training is done."""
    output = arguments.output
    if arguments.end_of_word == "separate":
        raise BpeError("A tokenizer.json cannot hold --end-of-word separate. Use attached.")
    if arguments.algorithm == "bpe" and arguments.base != "chars":
        # A special token may clash with a byte, and that is known without a corpus.
        byte_pair.train("", special_tokens=arguments.special_tokens or ()).to_json()
    try:
        if output.is_dir():
            raise BpeError(f"{output} is a folder. Name a file, as in {output / 'tokenizer.json'}.")
        if not output.parent.is_dir():
            raise BpeError(f"Cannot write {output}: there is no folder {output.parent}.")
        if output.exists() and any(
            Path(f).exists() and output.samefile(f) for f in arguments.files
        ):
            raise BpeError(f"{output} is part of the corpus, and would be overwritten.")
        if output.is_file() and not arguments.force and not _is_tokenizer_or_empty(output):
            raise BpeError(
                f"{output} exists, and is not a tokenizer.json. "
                "Choose another name with -o, or replace it with --force."
            )
    except OSError as error:
        raise BpeError(f"Cannot use {error.filename}: {error.strerror}.") from None


def _is_tokenizer_or_empty(file: Path) -> bool:
    if not file.stat().st_size:
        return True
    try:
        return identify(read(file)).kind == "tokenizer.json" and bool(load(file))
    except BpeError:
        return False


def _corpus(arguments: Namespace, line: ProgressLine) -> Iterator[str]:
    """One file is in memory at a time."""
    empty = True
    for text in _texts(arguments):
        empty = empty and not text
        line.note("Counting words")
        if arguments.lines:
            yield from (row.removesuffix("\r") for row in text.split("\n"))
        else:
            yield text
        line.note("")
    if empty:
        raise BpeError("The corpus is empty, so there is nothing to learn from.")


def _texts(arguments: Namespace) -> Iterator[str]:
    if arguments.text is not None:
        yield reading.read_argument(arguments.text, arguments.encoding)
    else:
        for file in arguments.files or [reading.STANDARD_INPUT]:
            yield reading.read_text(file, arguments.encoding)


def _listing(tokenizer: Tokenizer) -> Iterator[str]:
    vocabulary = tokenizer.vocabulary
    if tokenizer.algorithm != "bpe":
        yield f"{'id':>6}  token"
        yield from (f"{token_id:>6}  {quoted(token)}" for token_id, token in vocabulary.items())
        return
    first_id = len(vocabulary) - len(tokenizer.special_tokens) - len(tokenizer.merges)
    yield f"{'id':>6}  {'count':>8}  merge"
    merges = zip(tokenizer.merges, tokenizer.merge_counts, strict=True)
    for token_id, ((left, right), count) in enumerate(merges, first_id):
        yield f"{token_id:>6}  {count:>8}  {quoted(left)} + {quoted(right)}"


def _document(tokenizer: Tokenizer) -> dict[str, Any]:
    return {
        "algorithm": tokenizer.algorithm,
        "vocabulary": [tokenizer.spelling(token_id) for token_id in tokenizer.vocabulary],
        "merges": [[spelled(tokenizer, token) for token in pair] for pair in tokenizer.merges],
        "merge_counts": tokenizer.merge_counts,
        "special_tokens": tokenizer.special_tokens,
    }


def _summary(tokenizer: Tokenizer, merges: int, arguments: Namespace) -> str:
    size = counted(tokenizer.vocab_size, "id")
    sentences = [
        f"The vocabulary has {size}."
        if tokenizer.algorithm == "unigram"
        else f"Made {counted(merges, 'merge')}; the vocabulary has {size}."
    ]
    if merges < (arguments.merges or 0) or tokenizer.vocab_size < (arguments.vocab_size or 0):
        sentences.append("That is fewer than you asked for: nothing else occurs often enough.")
    if arguments.output:
        sentences.append(f"Saved {arguments.output}.")
    return " ".join(sentences)
