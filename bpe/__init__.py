"""Tokenizers that match the real ones id for id, and show their work.

>>> import bpe
>>> bpe.load("gpt2").encode("Hello, world")
[15496, 11, 995]
"""

from bpe.errors import BpeError
from bpe.files import VOCABULARIES, load
from bpe.ids import parse_ids
from bpe.stream import Stream
from bpe.tokenizer import Tokenizer
from bpe.tokens import Token
from bpe.training.byte_pair import steps, train
from bpe.training.records import CorpusWord, Step

__all__ = [
    "VOCABULARIES",
    "BpeError",
    "CorpusWord",
    "Step",
    "Stream",
    "Token",
    "Tokenizer",
    "load",
    "parse_ids",
    "steps",
    "train",
]
