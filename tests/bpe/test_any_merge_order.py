"""Bytes merge by rank, inside characters and across them, whatever the order of the merges."""

import random
from base64 import b64encode
from itertools import pairwise

import tiktoken

import bpe
from bpe.models.plain import encode_word
from tests.bpe.test_tokenizer import from_merges

BYTES = [bytes([byte]) for byte in range(256)]
LETTERS = "a éèकखি🙂"


def words(chance):
    return ["".join(chance.choices(LETTERS, k=chance.randint(2, 7))) for _ in range(30)]


def shuffled_merges(chance, texts):
    """Merges at random places, inside characters and across them, in no sensible order."""
    merges = {}
    for text in texts:
        symbols = [BYTES[byte] for byte in text.encode()]
        for _ in range(chance.randrange(len(symbols))):
            at, pair = chance.choice(list(enumerate(pairwise(symbols))))
            merges[pair] = symbols[at : at + 2] = [b"".join(pair)]
    return chance.sample(list(merges), len(merges))


def test_a_list_of_merges():
    for seed in range(15):
        chance = random.Random(seed)
        texts = words(chance)
        merges = shuffled_merges(chance, texts)
        tokenizer = from_merges(merges, BYTES, base="bytes")
        for text in texts:
            expected = encode_word([BYTES[byte] for byte in text.encode()], merges)
            assert list(map(tokenizer.token_bytes, tokenizer.encode(text))) == expected


def test_a_rank_file():
    for seed in range(15):
        chance = random.Random(seed)
        texts = words(chance)
        tokens = dict.fromkeys([*BYTES, *map(b"".join, shuffled_merges(chance, texts))])
        ranks = {token: rank for rank, token in enumerate(tokens)}
        theirs = tiktoken.Encoding("own", pat_str=".+", mergeable_ranks=ranks, special_tokens={})
        lines = (b"%b %d\n" % (b64encode(token), rank) for token, rank in ranks.items())
        ours = bpe.load(b"".join(lines), split="none")
        for text in texts + words(chance):
            assert ours.encode(text) == theirs.encode_ordinary(text)
