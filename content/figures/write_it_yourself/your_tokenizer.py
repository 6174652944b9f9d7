"""The reader's own functions with GPT-2's rules, beside GPT-2's real tokenizer."""

import inspect
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Annotated, Any

from htpy import code, div, p

import bpe
from figures.shared import vocabularies
from figures.shared.layers import finding, layer, verbatim, verdict
from figures.shared.surrogates import well_formed
from figures.shared.token_view import Chip, token_view
from figures.shared.wording import counted
from figures.write_it_yourself import joining, tokenizer
from site_builder.live import Download, InputError, Solved, Text, Upload, View, figure

SENTENCE = "You wrote a tokenizer! It's 100% yours 🍓"
EXERCISES = {
    "count_pairs": "count-the-pairs",
    "merge": "merge-a-pair",
    "split": "split-the-text",
    "train": "learn-the-rules",
    "vocabulary": "number-the-tokens",
    "encode": "encode-a-word",
    "decode": "decode-the-ids",
}
_WINDOW = 300
_HEAD = '''\
"""A byte-level BPE tokenizer, with GPT-2's rules. It needs nothing but Python 3.10 or later.

Run it as: python my_tokenizer.py "Some text"
"""

'''
_YOURS = "# Your code, just as it passed its checks.\nYOURS = {}"
_OURS = "# Our functions, which stand in for any that you have not written, and then the glue."
_TAIL = '''
def gpt2_rules():
    tokens, rules = vocabulary([]), []
    for line in GPT2.splitlines():
        left, right = (tokens[int(id)] for id in line.split())
        rules.append((left, right))
        tokens.append(left + right)
    return rules


def main():
    import sys

    text = " ".join(sys.argv[1:]) or input("Text: ")
    with redirect_stdout(io.StringIO()):  # Whatever the functions print is not the answer.
        ids = encode(text, gpt2_rules())
    print(ids)


# Each line is a rule, as the ids of its two parts. Copyright (c) 2019 OpenAI, MIT licence.
GPT2 = """\\
{rules}
"""

if __name__ == "__main__":
    main()
'''


def _literal(code: str) -> str:
    """The code as a string in Python, line for line wherever that keeps it exact."""
    is_plain = "'''" not in code and code.replace("\n", "").replace("\t", "").isprintable()
    return f"r'''\n{code.rstrip()}\n'''" if is_plain else repr(code)


def _own(solved: Upload | None) -> dict[str, str]:
    passed = {one.name: one.data.decode() for one in solved.files()} if solved else {}
    return {function: passed[name] for function, name in EXERCISES.items() if name in passed}


@lru_cache(maxsize=2)
def _program(solved: Upload | None) -> str:
    own = [f'YOURS["{name}"] = {_literal(code)}' for name, code in _own(solved).items()]
    ours = [inspect.getsource(module).split("\n", 1)[1].strip() for module in (tokenizer, joining)]
    parts = [_YOURS, *own, _OURS, *ours, "join(globals(), YOURS)"]
    return "\n\n\n".join(parts) + "\n\n"


@lru_cache(maxsize=2)
def _functions(solved: Upload | None) -> dict[str, Callable[..., Any]]:
    functions: dict[str, Any] = {"__name__": "my_tokenizer"}
    exec(_program(solved), functions)
    return functions


def as_one_file(solved: Upload | None) -> str:
    gpt2 = bpe.load("gpt2")
    id_of = {token: id for id, token in gpt2.vocabulary.items()}
    rules = "\n".join(f"{id_of[left]} {id_of[right]}" for left, right in gpt2.merges)
    return _HEAD + _program(solved) + _TAIL.format(rules=rules)


def _run(text: str, solved: Upload | None) -> tuple[list[Chip], str]:
    rules = list(bpe.load("gpt2").merges)
    try:
        with redirect_stdout(io.StringIO()):
            mine = _functions(solved)
            ids, tokens = mine["encode"](text, rules), mine["vocabulary"](rules)
            return [Chip(tokens[id], id) for id in ids], str(mine["decode"](ids, rules))
    except Exception as error:
        raise InputError(
            f"On this text, your code raises {type(error).__name__}: {error}"
        ) from None


@figure(
    title="Your tokenizer, and GPT-2’s",
    data=vocabularies.files("gpt2"),
    presets={"code": {"text": "if x:\n    print('¡hola!')"}, "Japanese": {"text": "いちごが好き"}},
)
def your_tokenizer(
    text: Annotated[str, Text(label="Any text", max_length=2_000)] = SENTENCE,
    solved: Annotated[Upload | None, Solved()] = None,
) -> View:
    text, gpt2 = well_formed(text), bpe.load("gpt2")
    (mine, back), real = _run(text, solved), vocabularies.id_chips(gpt2.encode(text), gpt2)
    agree = [one.id for one in mine] == [one.id for one in real]
    words = "The ids are the same." if agree else "The ids differ."
    own = _own(solved)
    names = [code(class_={"own": name in own})["✓ " * (name in own), name] for name in EXERCISES]
    return View(
        div(".your-tokenizer")[
            p(".functions")[f"Yours so far: {len(own)} of {len(EXERCISES)}. ", names],
            [
                layer(
                    title,
                    counted(len(chips), "token"),
                    token_view(chips[:_WINDOW], ids=True, total=len(chips), label=title),
                )
                for title, chips in (("Your encode", mine), ("GPT-2’s tokenizer", real))
            ],
            p[finding(agree, words)],
            layer("Your decode", verdict(back, text), verbatim(back, "Decoded")),
        ],
        summary=f"{len(own)} of the {len(EXERCISES)} functions are yours. {words}",
        downloads=[Download("my_tokenizer.py", lambda: as_one_file(solved))],
    )
