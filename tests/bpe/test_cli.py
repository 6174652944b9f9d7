"""The `bpe` command, as a user runs it."""

import codecs
import io
import json
import re
import shlex
import subprocess
import sys
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

import bpe
from bpe.cli import main, progress, reading
from bpe.training import unigram, wordpiece
from tests.bpe import references
from tests.bpe.references import reference_encode
from tests.bpe.texts import prose

ROOT = Path(__file__).parents[2]
TEXT = "naïve café\r\nnaïve 語語 🍓\0\x1b[31m  naïve\n"


class Result(NamedTuple):
    status: int
    data: bytes
    errors: str

    @property
    def text(self):
        return self.data.decode()


class Stream(io.TextIOWrapper):
    def __init__(self, data=b"", *, terminal=False):
        super().__init__(io.BytesIO(data), encoding="utf-8", newline="", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")

    def run(command, stdin=b"", *, terminal=False):
        output, errors = Stream(terminal=terminal), Stream(terminal=terminal)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Stream(stdin))
            patch.setattr(sys, "stdout", output)
            patch.setattr(sys, "stderr", errors)
            status = main(shlex.split(command))
        return Result(status, output.buffer.getvalue(), errors.buffer.getvalue().decode())

    return run


def test_the_examples_in_the_manual(run):
    manual = (ROOT / "docs" / "bpe-command.md").read_text("utf-8")
    examples = re.findall(r"^\$ bpe (.*)\n((?:(?!\$ |```).*\n)*)", manual, re.MULTILINE)
    assert len(examples) == manual.count("\n$ ") > 0
    for command, shown in examples:
        result = run(command)
        assert (result.status, (result.text + result.errors).rstrip()) == (0, shown.rstrip())


@pytest.mark.parametrize(
    ("flags", "train", "options"),
    [
        ("--merges 50", bpe.train, {"merges": 50}),
        (
            "--vocab-size 200 --base chars --split whitespace --ties greatest "
            "--end-of-word attached --min-count 3 --special-token <a> --special-token <b>",
            bpe.train,
            {
                "vocab_size": 200,
                "base": "chars",
                "split": "whitespace",
                "ties": "greatest",
                "end_of_word": "attached",
                "min_count": 3,
                "special_tokens": ["<a>", "<b>"],
            },
        ),
        (
            "--merges 60 --across-words-after 40 --choose s e",
            bpe.train,
            {"merges": 60, "across_words_after": 40, "chosen": [("s", "e")]},
        ),
        ("--algorithm wordpiece --score frequency", wordpiece.train, {"score": "frequency"}),
        (
            "--algorithm unigram --vocab-size 99 --no-split-on-space --seed-size 70",
            unigram.train,
            {"vocab_size": 99, "split_on_space": False, "seed_size": 70},
        ),
    ],
)
def test_train_saves_what_the_library_trains(run, flags, train, options):
    Path("one.txt").write_bytes(prose(2000).encode())
    result = run(f"train one.txt - {flags} -o out.json --json", TEXT.encode())
    expected = train([prose(2000), TEXT], **options)
    assert Path("out.json").read_text("utf-8") == expected.to_json()
    document = json.loads(result.text)
    assert document["vocabulary"] == [expected.spelling(n) for n in range(expected.vocab_size)]
    assert document["merges"] == json.loads(expected.to_json())["model"].get("merges", [])


def test_train_by_lines(run):
    result = run("train --lines --split none --json", b"ab\r\nab\nab")
    assert json.loads(result.text)["merges"] == [["a", "b"]]


def test_train_lists_pieces_and_says_when_it_falls_short(run):
    result = run("train --algorithm wordpiece --merges 5", b"ab ab")
    assert result.text.splitlines()[-2:] == ['     4  "ab"', '     5  "[UNK]"']
    assert result.errors.startswith("Made 1 merge; the vocabulary has 6 ids. That is fewer")


@pytest.mark.parametrize(
    ("terminal", "shown"),
    [(False, "Training: 32 of 64\n"), (True, f"Training [{'#' * 15}{'.' * 15}] 32 of 64\r")],
)
def test_only_long_training_shows_progress(run, monkeypatch, terminal, shown):
    command = ("train --merges 64 -o out.json", prose(3000).encode())
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    assert "Training" not in run(*command, terminal=terminal).errors
    monkeypatch.setattr(progress, "monotonic", count(step=10).__next__)
    assert shown in run(*command, terminal=terminal).errors


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (TEXT.encode(), ""),
        (codecs.BOM_UTF8 + TEXT.encode(), ""),
        (codecs.BOM_UTF8 + TEXT.encode(), "--encoding utf-8"),
        *((f"\ufeff{TEXT}".encode(f"utf-{n}-{end}"), "") for n in (16, 32) for end in ("le", "be")),
        (TEXT.encode("gb18030"), "--encoding gb18030"),
    ],
    ids=range(8),
)
def test_text_is_read_as_it_is(run, data, flags):
    Path("in.txt").write_bytes(data)
    expected = Result(0, " ".join(map(str, reference_encode("gpt2", TEXT))).encode() + b"\n", "")
    assert run(f"encode in.txt {flags}") == run(f"encode {flags}", data) == expected


def test_utf16_without_a_mark_gets_a_warning(run):
    assert "--encoding utf-16-le" in run("encode", "hello".encode("utf-16-le")).errors


@pytest.mark.parametrize("flags", ["", "--json"])
@pytest.mark.parametrize("text", [TEXT, ""])
def test_encode_then_decode_gives_the_bytes_back(run, flags, text):
    assert run("decode", run(f"encode {flags}", text.encode()).data).data == text.encode()


@pytest.mark.parametrize("ids", ["15496 11 995", "15496,11,995,", "[15496, 11,\r\n995]\r\n"])
def test_ids_as_people_write_them(run, ids):
    Path("ids.txt").write_text(ids, "utf-16")
    for command in ("decode", "decode ids.txt", f"decode {ids}", f"decode '{ids}'"):
        assert run(command, ids.encode()).text == "Hello, world"


def test_a_printed_array_is_ids_and_a_file_with_brackets_in_its_name_is_a_file(run):
    assert run("decode 'array([15496,    11], dtype=int32)'").text == "Hello,"
    Path("ids [1].txt").write_text("tensor([[15496]], device='cuda:0')")
    assert run("decode 'ids [1].txt'").text == "Hello"


def test_a_rank_file_takes_a_pattern_and_a_vocab_txt_its_casing(run):
    ranks = shlex.quote(str(references.wheel_file(*references.QWEN)))
    pattern = shlex.quote(references.qwen_encoding()._pat_str)
    assert run(f"encode -t {ranks} --pattern {pattern} --text １０").text == "20109 26022\n"
    Path("vocab.txt").write_text("[UNK]\nthe\nThe\n")
    assert run("encode -t . --lowercase --text The").text == "1\n"
    assert run("encode -t vocab.txt --no-lowercase --text The").text == "2\n"


def test_decoding_part_of_a_character(run):
    assert run("decode 8582").data == "🍓".encode()[:2]
    assert run("decode 8582", terminal=True).text == "\\xf0\\x9f\n"
    assert json.loads(run("decode 8582 --json").text) == {"text": "\ufffd", "bytes": "f09f"}


def test_encoding_with_fewer_merges(run):
    assert run("encode --count --merges 0 --text hello").text == "5\n"
    expected = reference_encode("gpt2", "u") + reference_encode("gpt2", "g")
    assert json.loads(run("encode --json --ban u g --text ug").text)["ids"] == expected


def test_dropout(run):
    expected = bpe.load("gpt2").encode(TEXT, dropout=0.5, seed=3)
    assert expected != reference_encode("gpt2", TEXT)
    command = ("encode --dropout 0.5 --seed 3", TEXT.encode())
    assert bpe.parse_ids(run(*command).text) == expected


def test_a_long_file_is_read_in_chunks_with_progress(run, monkeypatch):
    text = (prose(3_000) + TEXT) * 20
    Path("long.txt").write_bytes(text.encode("utf-16"))
    monkeypatch.setattr(reading, "CHUNK_BYTES", 10_001)
    monkeypatch.setattr(progress, "monotonic", count(step=10).__next__)
    ids, result = reference_encode("gpt2", text), run("encode long.txt")
    assert (result.text, result.errors[:15]) == (" ".join(map(str, ids)) + "\n", "Encoding: 0 MB\n")
    assert run("encode long.txt", terminal=True) == result._replace(errors="")
    assert run("encode --count long.txt").text == f"{len(ids)}\n"
    assert "0xE9 at offset 30000" in run("encode", b"a " * 15_000 + b"\xe9!").errors


def test_colour_is_for_terminals(run, monkeypatch):
    command = "encode --text 'Hello, world'"
    shown = run(command, terminal=True).text
    assert len(set(re.findall(r"48;5;(\d+)m", shown))) == 3
    assert re.sub(r"\x1b\[[\d;]*m", "", shown) == "Hello, world\n15496 11 995\n3 tokens\n"
    assert run(f"{command} --color always").text == shown
    assert run(f"{command} --color never", terminal=True).text == "15496 11 995\n"
    monkeypatch.setenv("NO_COLOR", "1")
    assert run(command, terminal=True).text == "15496 11 995\n"


@pytest.mark.parametrize("command", ["encode", "explain", "train --min-count 1 --split none"])
def test_a_texts_control_characters_never_reach_the_terminal(run, command):
    shown = run(command, TEXT.encode(), terminal=True).text
    assert "\\u001b" in shown
    assert not any(character in shown for character in ("\x1b[31m", "\0", "\r", "\ufffd"))


@pytest.mark.parametrize(
    ("name", "detail"), [("gpt2", "merges"), ("bert", "matches"), ("t5", "lattice")]
)
def test_explain(run, name, detail):
    text = "Unhugging 語"
    ids = reference_encode(name, text)
    document = json.loads(run(f"explain -t {name} --json", text.encode()).text)
    assert [token["id"] for token in document["tokens"]] == ids
    assert len(document["boundaries"]) == len(ids) - 1
    assert document["words"][0][detail]
    report = run(f"explain -t {name}", text.encode()).text
    assert re.findall(r'^ +(\d+)  "', report, re.MULTILINE) == list(map(str, ids))
    assert report.count("  | ") == len(ids) - 1


def test_a_character_with_no_id_is_explained_and_not_encoded(run):
    run("train --base chars --text abab -o ab.json")
    assert 'no id  "z"' in run("explain -t ab.json --text abz").text
    refused = run("encode -t ab.json --text abz")
    assert refused.status == 1
    assert "'z'" in refused.errors


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("train", b"", "corpus is empty"),
        ("train", codecs.BOM_UTF8, "corpus is empty"),
        ("train --vocab-size 10", b"abab", "256 or more"),
        ("train --merges -1", b"abab", "0 or more"),
        ("train --merges 1 --vocab-size 300", b"abab", "not both"),
        ("train --algorithm unigram", b"abab", "needs --vocab-size"),
        ("train --score frequency", b"abab", "--score is for --algorithm wordpiece, not bpe"),
        ("train --end-of-word separate -o out.json", b"abab", "cannot hold"),
        ("train --special-token a -o out.json", b"", "cannot hold the special token"),
        ("train -o .", b"abab", "is a folder"),
        ("train -o nowhere/out.json", b"abab", "no folder nowhere"),
        ("train latin.txt -o ./latin.txt", b"", "would be overwritten"),
        ("train latin.txt --text a", b"", "not both"),
        ("train latin.txt", b"", r"latin.txt is not UTF-8 .* 0xE9 at offset 3\. .* --encoding"),
        ("train .", b"", "cannot be read"),
        ("encode hello", b"", "no file 'hello'.* --text"),
        ("encode", b"\xff\xfea\0b", "Standard input is not UTF-16-LE .* offset 4"),
        ("encode --encoding utf-8-sig", b"\xef\xbb\xbfa\xe9!", "0xE9 at offset 4"),
        ("encode --text caf\udce9", b"", "--text is not UTF-8"),
        ("encode --encoding klingon", b"a", "klingon is not a text encoding"),
        ("encode --encoding hex", b"a", "hex is not a text encoding"),
        ("encode -t gpt3", b"a", "gpt3.*gpt2"),
        ("encode -t bert --merges 1", b"a", "Only BPE"),
        ("encode --merges -1", b"a", "--merges must be"),
        ("encode --dropout 2", b"a", "from 0 to 1"),
        ("encode --seed 2", b"a", "only for --dropout"),
        ("decode 50257", b"", "50257"),
        ("decode -1", b"", "-1"),
        ("decode", b"1\n2.5", r"'2.5' is not an id \(line 2\)"),
        ("decode", b"9" * 5000, "is not an id"),
        ("decode hello", b"", "no file 'hello'"),
        ("explain", b"a" * 1001, "up to 1,000"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input_gets_one_clear_line(run, command, stdin, message):
    Path("latin.txt").write_bytes(b"caf\xe9!")
    result = run(command, stdin)
    assert (result.status, result.data) == (1, b"")
    assert re.fullmatch(f"bpe: .*{message}.*\n", result.errors)


@pytest.mark.parametrize(
    "content", [b"low lower", b'{"model": "mine"}', b"[1, 2]", b"\x89PNG", b"YQ== 0\n", b" \n"]
)
@pytest.mark.parametrize("command", ["train -o a.txt", "train -o a.txt b.txt"])
def test_training_replaces_no_other_file_unless_forced(run, command, content):
    Path("a.txt").write_bytes(content)
    Path("b.txt").write_text("abab")
    refused = run(command, b"abab")
    assert (refused.status, "--force" in refused.errors) == (1, True)
    assert Path("a.txt").read_bytes() == content
    assert run(f"{command} --force", b"abab").status == 0
    assert bpe.load("a.txt").merges == [(b"a", b"b")]


@pytest.mark.parametrize("earlier", ["", "--algorithm wordpiece", "--base chars", None])
def test_training_replaces_a_tokenizer_or_an_empty_file(run, earlier):
    Path("out").touch()
    if earlier is not None:
        assert run(f"train --text xyxy -o out {earlier}").status == 0
    assert run("train --text abab -o out").status == 0
    assert bpe.load("out").merges == [(b"a", b"b")]


def test_as_a_process_whose_reader_goes_away():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "bpe", "encode"], cwd=ROOT, **pipes) as process:
        process.stdin.write(b"Hello" + b" world" * 100_000)
        process.stdin.close()
        assert process.stdout.read(9) == b"15496 995"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
