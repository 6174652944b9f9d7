"""The `bpe` command: train, encode, decode and explain."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from bpe.cli import decode, encode, explain, train
from bpe.errors import BpeError

_COMMANDS = {"train": train, "encode": encode, "decode": decode, "explain": explain}

_EXAMPLES = """examples:
  bpe train book.txt --merges 2000 -o tokenizer.json
  bpe encode -t tokenizer.json chapter.txt
  bpe explain -t gpt-oss --text "strawberry"
  bpe decode -t gpt2 15496 11 995"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. Returns the exit status: 1 for bad input, while bad usage exits with 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BpeError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("Out of memory.")
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Files report their own faults, so this is the output. Exiting would flush it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough.
            return 141
        return _fail(f"Cannot write the output: {error.strerror}.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bpe",
        description="Train tokenizers, run the real ones, and see why they cut where they do.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # Or a flag added later could break a script.
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(
            name, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.set_defaults(run=module.run)
    return parser


def _fail(message: str) -> int:
    print(f"bpe: {message}", file=sys.stderr)
    return 1
