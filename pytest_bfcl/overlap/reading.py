"""Streams a training file of any shape as its letters and digits, with marks between fields.

No JSON or CSV is parsed, so a question is found wherever it stands, however often it was encoded.
"""

import bz2
import gzip
import io
import json
import lzma
import re
import string
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError

# What `reduced` leaves besides letters and digits: the end of a line, and of a field or sentence.
LINE_END, FIELD_END = b"\n", b"|"
CHUNK_CHARACTERS = 1 << 20

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|([nrt]))?")
# In prose a space follows a comma. In a table none does.
_COMMA_IN_PROSE = re.compile(r"[,;] ")
# Characters past U+FFFF go too, as their escaped halves do.
_FOREIGN_SIGNS = re.compile(r"[^\w\x00-\x7f]+|[\U00010000-\U0010ffff]+")
_UNFINISHED = re.compile(r"(?:\\+(?:u[0-9a-fA-F]{0,3})?|[,;])\Z")
_SEPARATORS = b"\"'\t,;:.?!<>[]{}|"
_MARKS = bytes.maketrans(_SEPARATORS, FIELD_END * len(_SEPARATORS))
_KEPT = (string.ascii_lowercase + string.digits).encode() + _SEPARATORS + LINE_END
_DROPPED = bytes(code for code in range(128) if code not in _KEPT)
_WHAT_IS_READ = "Give JSON, CSV or other text in UTF-8 (also as .gz, .bz2 or .xz), or .parquet."


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16)).replace("\n", "|")
    return "|" if escape[2] else ""


def reduced(text: str) -> bytes:
    """Without case, accents, spaces and punctuation. In UTF-8 a Chinese character weighs three."""
    text = unicodedata.normalize("NFKD", _ESCAPE.sub(_unescaped, text)).casefold()
    if not text.isascii():
        text = _FOREIGN_SIGNS.sub("", text.replace("。", "."))
    return _COMMA_IN_PROSE.sub("", text).encode().translate(_MARKS, _DROPPED)


def letters(marked: bytes) -> bytes:
    return marked.translate(None, LINE_END + FIELD_END)


def read_reduced(path: Path) -> Iterator[bytes]:
    """Yields the file in pieces of bounded size, however long its lines are."""
    held, empty = "", True
    try:
        for chunk in _parquet(path) if path.suffix.lower() == ".parquet" else _text(path):
            text = held + chunk
            # An escape may go on in the next chunk.
            unfinished = _UNFINISHED.search(text, max(len(text) - 32, 0))
            held = unfinished[0] if unfinished else ""
            piece = reduced(text[: len(text) - len(held)])
            empty = empty and not letters(piece)
            yield piece
    except UnicodeError:
        raise UsageError(f"{path}: not UTF-8 text. {_WHAT_IS_READ}") from None
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as cause:
        if reason := getattr(cause, "strerror", None):
            raise UsageError(f"{path}: {reason}. Name one or more training files.") from None
        raise UsageError(f"{path}: {cause}. Is the file cut short, or named wrongly?") from None
    if empty:
        raise UsageError(f"{path}: holds no text. Name the file with the training data.")


def _text(path: Path) -> Iterator[str]:
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))
        while chunk := text.read(CHUNK_CHARACTERS):
            yield chunk


def _parquet(path: Path) -> Iterator[str]:
    """A line for each row."""
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise UsageError(f"{path}: reading Parquet needs `pip install pyarrow`.") from None
    with path.open("rb") as file:
        for batch in ParquetFile(file).iter_batches(256):
            rows = (json.dumps(row, ensure_ascii=False, default=str) for row in batch.to_pylist())
            yield "\n".join(rows) + "\n"
