"""Every byte that a built site or an export gives away, with whatever is packed unpacked."""

import base64
import binascii
import html
import io
import json
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.sites import snapshot

_BASE64 = re.compile(rb"(?<=[>,\"'])[A-Za-z0-9+/]{8,}+={0,2}(?=[<\"')\\&])")


def _unpacked(name, content):
    yield name, content
    with suppress(zlib.error):
        if content.startswith(b"\x1f\x8b"):
            yield from _unpacked(f"{name}!gzip", zlib.decompress(content, 31))
            return
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from _unpacked(f"{name}!{member}", archive.read(member))
        return
    if content.startswith(b"TKLR"):
        yield from _payload(name, content[8:])
        return
    if b"\0" not in content[:1000]:
        for found in _BASE64.findall(content):
            with suppress(binascii.Error):
                yield from _unpacked(f"{name}!base64", base64.b64decode(found))
        if name.endswith(".html"):  # Highlighting cuts a word into spans.
            text = html.unescape(re.sub(r"<[^<>]*>", "", content.decode(errors="replace")))
            yield f"{name}!text", unquote_to_bytes(text)


def _payload(name, content):
    listing, _, rest = content.partition(b"\n")
    if not listing.startswith(b'{"sizes"'):
        yield from _unpacked(f"{name}!payload", content)
        return
    start = 0
    for member, size in json.loads(listing)["sizes"]:
        yield from _unpacked(f"{name}!{member}", rest[start : start + size])
        start += size


def published(output):
    """Each name and its bytes. `output` is a built folder, an exported file, or bytes by name."""
    if isinstance(output, Path):
        output = snapshot(output) if output.is_dir() else {output.name: output.read_bytes()}
    for name, content in output.items():
        yield from _unpacked(name, content)


def leaks(output, marker="KEEPOUT"):
    """Each word that begins with the marker, in any case, and where it is."""
    pattern, found = re.compile(re.escape(marker.lower().encode()) + rb"\w*"), {}
    for name, content in published(output):
        for word in pattern.findall(f"{name} ".encode().lower() + content.lower()):
            found.setdefault(word.decode().upper(), name)
    return found


def everything(folder, **options):
    """The hosted site's files, and its export as `export.html`."""
    site = Builder(folder, **options).build()
    files = {name: make() for name, make in site_files(site).items()}
    return files | {"export.html": single_file(site)}
