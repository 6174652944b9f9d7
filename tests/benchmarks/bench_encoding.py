"""Encoding as a user meets it: the first text of a new process, beside tiktoken and tokenizers.

Loading the vocabulary is not timed. Whatever the first text has to build is.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from random import Random

import bpe
from tests.benchmarks.measure import Row, best_seconds
from tests.bpe import references, texts

RUNS = {"a letter": "a", "spaces": " ", "CJK": "的一是不了"}
SET_UP = {
    "bpe": "import bpe; encode = bpe.load(name).encode",
    "tiktoken": "from tests.bpe.references import *\n"
    "encode = tiktoken_encoding(name).encode_ordinary",
    "tokenizers": "from tests.bpe.references import *; peer = hugging_face(HUB[name])\n"
    "encode = lambda text: peer.encode(text, add_special_tokens=False).ids",
}
TIMING = """
import json, sys, time
name, text = json.load(sys.stdin)
{}
start = time.process_time()
ids = encode(text)
print(time.process_time() - start, hash(tuple(ids)))
"""
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def first_text(library, name, text):
    command = [sys.executable, "-c", TIMING.format(SET_UP[library])]
    options = {"input": json.dumps([name, text]), "text": True, "cwd": references.ROOT}
    seconds, ids = subprocess.check_output(command, **options).split()
    return float(seconds), ids


def against(what, name, text, peer, rounds=7, **reach):
    runs = [[first_text(one, name, text) for one in ("bpe", peer)] for _ in range(rounds)]
    (ours, our_ids), (theirs, their_ids) = map(min, zip(*runs, strict=True))
    assert our_ids == their_ids
    detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, {len(text.encode()) // 1000} KB"
    return Row(f"Encode {what}, {name}", ours / theirs, f"× {peer}", detail=detail, **reach)


def a_long_file():
    """New words keep coming, so that the cache of words fills."""
    random, prose = Random(0), texts.prose().encode()
    with tempfile.NamedTemporaryFile() as file:
        while file.tell() < 500e6:
            file.write(prose + random.randbytes(8000).hex(" ", 4).encode())
        file.flush()
        command = [sys.executable, "-m", "bpe", "encode", file.name]
        kibibytes = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *command]))
    return Row("The most memory of `bpe encode` on 500 MB", kibibytes * 1024 / 1e6, "MB", 200)


def run():
    prose = texts.prose(400_000)
    languages = "\n".join(text[:600] for text in texts.translations().values())
    for name in ("o200k", "cl100k", "gpt2", "bert", "t5"):
        peer = "tiktoken" if name in references.TIKTOKEN else "tokenizers"
        reach = 3.5 if peer == "tiktoken" else None
        yield against("English prose", name, prose, peer, at_most=reach)
        reach = 10 if name == "o200k" else None
        yield against("every language", name, languages, peer, at_most=reach)

    for name in bpe.VOCABULARIES:
        growth = {kind: tenfold(name, unit) for kind, unit in RUNS.items()}
        yield Row(
            f"One unbroken run of a million characters, {name}",
            max(growth.values()),
            "× a tenth of it",
            at_most=20,
            detail=", ".join(f"{kind} {ratio:.1f}" for kind, ratio in growth.items()),
        )
    yield a_long_file()


def cold_encode(name, text):
    tokenizer = bpe.load(name)
    for cache in tokenizer._caches:
        cache.clear()
    return tokenizer.encode(text)


def tenfold(name, unit):
    short, long = (unit * (length // len(unit)) for length in (100_000, 1_000_000))
    rounds = 20 if name == "bert" and unit.isascii() else 2  # These take a millisecond or so.
    times = best_seconds(
        partial(cold_encode, name, long), partial(cold_encode, name, short), rounds=rounds
    )
    return times[0] / times[1]
