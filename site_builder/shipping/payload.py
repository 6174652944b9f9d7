"""The form in which the page fetches Python and data: gzip around a mark, a length and the bytes.

A host may add a layer of gzip or take ours off, so the page inflates until it sees the mark. The
mark also stops it short of a content that is itself gzip, and tells an error page from a file.
theme/runtime/payload.js reads this.
"""

import gzip
import json

_MARK = b"TKLR"


def pack(content: bytes, level: int = 9) -> bytes:
    return gzip.compress(_MARK + len(content).to_bytes(4, "little") + content, level, mtime=0)


def archive(files: dict[str, bytes], **more: object) -> bytes:
    """A line of JSON that lists the files, and then their bytes. The worker unpacks it."""
    listing = {"sizes": [(name, len(content)) for name, content in files.items()]} | more
    return b"".join([json.dumps(listing).encode(), b"\n", *files.values()])
