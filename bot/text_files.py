"""Text as editors and shells save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""

import io
import json
import locale

BOM = "\ufeff"


def text_stream(raw: io.BufferedReader) -> io.TextIOWrapper:
    """Waits for no more than the first bytes, so a pipe can still be answered line by line."""
    return io.TextIOWrapper(raw, encoding=json.detect_encoding(raw.peek(4)[:4]), errors="replace")


def decoded(content: bytes) -> str:
    """A whole file. Bytes that make no sense become U+FFFD."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode(locale.getencoding(), errors="replace")
    # PowerShell's >> appends UTF-16 to a UTF-8 file.
    return text.replace("\0", "").replace(BOM, "")
