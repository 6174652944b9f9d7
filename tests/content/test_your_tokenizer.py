"""Lesson 11's functions fit together, and reach GPT-2's ids."""

import json
import subprocess
import sys

import pytest

from figures.write_it_yourself.your_tokenizer import EXERCISES, as_one_file, your_tokenizer
from site_builder.worker.kernel.attempt import attempt
from tests.bpe.references import ROOT, reference_encode
from tests.content.drawn import dropped
from tests.content.test_exercise_checks import CHECKS, SOLUTIONS

DECLARATION = json.loads((ROOT / "content/data/udhr.json").read_text("utf-8"))
TEXT = "\n".join(articles[0] for articles in DECLARATION.values()) + " It's  ²½ 1234\t\n\n  x_y 🍓 "


def solved(functions):
    return dropped({EXERCISES[name]: code.encode() for name, code in functions.items()})


# Each of these passes its checks, and would break the others in one flat file.
UNTIDY = {
    "merge": SOLUTIONS["merge"].replace("pair[0] + pair[1]", "helper(pair)")
    + "def helper(pair):\n    print('''joining''')\n    return pair[0] + pair[1]\n"
    + "for min in range(2): print(min)",
    "vocabulary": """
order = [*range(33, 127), *range(161, 173), *range(174, 256)]
order.extend(b for b in range(256) if b not in order); print(order)
def helper(b):
    return bytes([b])
def vocabulary(rules):
    return [*map(helper, order)] + [a + b for a, b in rules]
""",
    "encode": SOLUTIONS["encode"] + "import unittest\nprint(encode('a', []))\nraise SystemExit",
    "decode": """
import figures.write_it_yourself.tokenizer as course
if __name__ == "__main__":
    def decode(ids, rules):
        tokens = course.vocabulary(rules)
        return b"".join(tokens[id] for id in ids).decode(errors="replace")
""",
}


def test_code_that_passed_behaves_the_same_in_the_figure():
    verdicts = {attempt(code, CHECKS[name])["verdict"] for name, code in UNTIDY.items()}
    assert verdicts == {"passed"}
    view = your_tokenizer("Naïve 🍓", solved(UNTIDY))
    assert view.summary == "4 of the 7 functions are yours. The ids are the same."
    assert "✓ what you typed" in str(view.html)


@pytest.mark.parametrize(
    "own", [None, solved(SOLUTIONS), solved(UNTIDY)], ids=["stand-ins", "solutions", "untidy"]
)
def test_the_download_runs_by_itself(tmp_path, own):
    (tmp_path / "my_tokenizer.py").write_text(as_one_file(own), "utf-8")
    command = [sys.executable, "-I", "-S", "my_tokenizer.py", TEXT]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert json.loads(printed) == reference_encode("gpt2", TEXT)


def test_the_readers_functions_call_each_other_and_print_nothing(capsys):
    lazy = "def merge(word, pair):\n    raise LookupError('mine')\nprint('trying it')"
    program = {}
    exec(as_one_file(solved({"merge": lazy, "encode": SOLUTIONS["encode"]})), program)
    assert capsys.readouterr().out == ""
    with pytest.raises(LookupError, match="mine"):
        program["encode"]("ab", [(b"a", b"b")])
