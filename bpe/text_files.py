"""A file's bytes as text."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from bpe.errors import BpeError

# UTF-32's little-endian byte order mark begins with UTF-16's, so it is tried first.
_MARKED = ("UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE")


def decode_chunks(
    chunks: Iterable[bytes], name: str, advice: str, encoding: str | None = None
) -> Iterator[str]:
    """In `encoding`, or what a byte order mark names, or UTF-8. The mark is left out."""
    rest = filter(None, chunks)
    first = next(rest, b"")
    codec = encoding or next((c for c in _MARKED if first.startswith("\ufeff".encode(c))), "UTF-8")
    read = 0
    try:
        "".encode(codec)  # Refuses a codec that is not for text, such as hex.
        decoder = codecs.getincrementaldecoder(codec)()
        for data in chain([first], rest, [b""]):
            mark, read = "" if read else "\ufeff", read + len(data)
            yield decoder.decode(data, final=not data).removeprefix(mark)
    except UnicodeDecodeError as error:
        offset = read - len(error.object) + error.start
        fault = f"see byte 0x{error.object[error.start]:02X} at offset {offset}"
        cut = "" if data else ". It may be cut short inside a character"
        raise BpeError(f"{name} is not {codec} text: {fault}{cut}. {advice}") from None
    except (LookupError, UnicodeError):
        raise BpeError(f"{codec} is not a text encoding that Python knows.") from None
