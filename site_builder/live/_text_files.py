"""Text from a file as people save them: with or without a BOM, in UTF-8 or UTF-16."""

import json


class NotTextError(ValueError):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(f"{cause}. Save it as UTF-8.")
        self.line = line


def decode_text(data: bytes) -> str:
    """The text without its BOM. Line endings stay as they are."""
    marked = json.detect_encoding(data)  # Without a mark, it guesses and adds a byte order.
    encoding = marked if marked in ("utf-16", "utf-32") else "utf-8"
    if encoding == "utf-8" and data.count(0) * 4 > len(data):
        raise NotTextError("is full of NUL bytes, as UTF-16 without a byte order mark is", 1)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        cause = (
            f"is not {encoding.upper()} text: byte 0x{data[error.start]:02X} "
            f"at offset {error.start:,} does not belong there"
        )
        raise NotTextError(cause, data.count(b"\n", 0, error.start) + 1) from None
