"""The vocabularies in bpe/data, which tools/pack_vocabularies.py makes. Each is gzipped.

For bert, t5 and mistral-7b that is the maker's file. For the others it is the number of tokens in
four bytes, then one byte for each token's length, and then all the tokens: far quicker to read.
pythia has longer tokens and a list of merges, so neox.py has a form of its own.
"""

import zlib
from functools import cache
from io import BytesIO
from pathlib import Path

from bpe.tokenizer import Tokenizer

DATA = Path(__file__).parent.parent / "data"
_GZIP = 31  # zlib's way to ask for that header.


@cache
def load_packed(name: str) -> Tokenizer:
    if name in ("bert", "t5"):
        from bpe.files.tokenizer_json import read_tokenizer_text

        return read_tokenizer_text(_inflate(name).decode())
    if name == "mistral-7b":
        from bpe.files.sentencepiece import read_sentencepiece

        return read_sentencepiece(_inflate(name), (["<s>"], []))
    if name in ("olmo", "pythia"):
        from bpe.files.neox import neox_tokenizer

        return neox_tokenizer(name, _inflate("pythia"))
    from bpe.files import known
    from bpe.files.rank_file import ranked_tokenizer

    tokens = _tokens("o200k" if name == "gpt-oss" else name)
    encoding = known.encoding(name)
    if name == "mistral":
        return ranked_tokenizer([*[None] * len(encoding.special_tokens), *tokens], encoding)
    return ranked_tokenizer(tokens, encoding)


@cache
def _tokens(name: str) -> tuple[bytes, ...]:
    read = BytesIO(_inflate(name)).read
    lengths = read(int.from_bytes(read(4), "little"))
    return tuple(map(read, lengths))  # The garbage collector would walk a list again and again.


def _inflate(name: str) -> bytes:
    # In the browser this read may be interrupted while the file is fetched, and then run again.
    return zlib.decompress((DATA / f"{name}.vocab.gz").read_bytes(), _GZIP)
