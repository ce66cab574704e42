"""Streams a training file of any shape as its letters and digits, with marks between fields.

No JSON or CSV is parsed, so a question is found wherever it stands, however often it was encoded.
"""

import bz2
import gzip
import html
import io
import json
import lzma
import re
import string
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.entries.datasets.parquet import read_parquet_rows

# What `reduced` leaves besides letters and digits: the end of a line, and of a field or sentence.
LINE_END, FIELD_END = b"\n", b"|"
CHUNK_CHARACTERS = 1 << 20

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|([nrt]))?")
# In prose a space follows a comma. In a table none does.
_COMMA_IN_PROSE = re.compile(r"[,;] ")
# Characters past U+FFFF go too, as their escaped halves do.
_FOREIGN_SIGNS = re.compile(r"[^\w\x00-\x7f]+|[\U00010000-\U0010ffff]+")
_UNFINISHED = re.compile(r"(?:\\+(?:u[0-9a-fA-F]{0,3})?|[,;]|&#?\w{0,10})\Z")
# An entity may have been escaped again.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,32};)")
# In a chat as one text, the next speaker's label may be all that ends a question.
_LABEL = re.compile(
    r"#{2,}|(?<= )(?=(?:assistant|user|human|gpt|bot|ai|system|model|response|answer|a) ?:)"
)
# Two words in a row, or a run of a script that has no spaces.
_PROSE = re.compile(r"\b[^\W\d_]+,? [^\W\d_]+\b|[^\W\x00-\u0dff]{2,}|(?:\\u[0-9a-f]{4}){2,}")
_SAMPLED_CHARACTERS = 1 << 15
# Token ids have far more digits than this for each letter of the labels beside them.
_MOST_DIGITS_FOR_A_LETTER = 30
_LFS_POINTER = "version https://git-lfs"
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
    text = _ESCAPE.sub(_unescaped, text)
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(f"&{found[1]}").replace("\n", "|"), text)
    text = _LABEL.sub("|", unicodedata.normalize("NFKD", text).casefold())
    if not text.isascii():
        text = _FOREIGN_SIGNS.sub("", text.replace("。", "."))
    return _COMMA_IN_PROSE.sub("", text).encode().translate(_MARKS, _DROPPED)


def letters(marked: bytes) -> bytes:
    return marked.translate(None, LINE_END + FIELD_END)


def read_reduced(path: Path) -> Iterator[bytes]:
    """Yields the file in pieces of bounded size, however long its lines are."""
    held, sample, prose, digits = "", "", 0, 0
    try:
        for chunk in _parquet(path) if path.suffix.lower() == ".parquet" else _text(path):
            text = held + chunk
            # An escape may go on in the next chunk.
            unfinished = _UNFINISHED.search(text, max(len(text) - 32, 0))
            held = unfinished[0] if unfinished else ""
            if not prose and text.startswith(_LFS_POINTER):
                raise UsageError(
                    f"{path}: only a Git LFS pointer. Get the file with `git lfs pull`."
                )
            # With the end of the piece before, since a word may begin there.
            sample = sample[-32:] + (text[:_SAMPLED_CHARACTERS] if prose else text)
            prose += sum(map(len, _PROSE.findall(sample)))
            digits += sum(map(sample[-len(text) :].count, string.digits))
            yield reduced(text[: len(text) - len(held)])
    except UnicodeError:
        raise UsageError(f"{path}: not UTF-8 text. {_WHAT_IS_READ}") from None
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as cause:
        if reason := getattr(cause, "strerror", None):
            raise UsageError(f"{path}: {reason}. Name one or more training files.") from None
        raise UsageError(f"{path}: {cause}. Is the file cut short, or named wrongly?") from None
    if not prose or digits > _MOST_DIGITS_FOR_A_LETTER * prose:
        raise UsageError(
            f"{path}: holds no text, so nothing can be found in it. Name the file with the "
            "training data. If that has token ids, decode them first."
        )


def _text(path: Path) -> Iterator[str]:
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))
        while chunk := text.read(CHUNK_CHARACTERS):
            yield chunk


def _parquet(path: Path) -> Iterator[str]:
    """A line for each row."""
    rows = (json.dumps(row, ensure_ascii=False) + "\n" for _, row in read_parquet_rows(path))
    while lines := "".join(islice(rows, 256)):
        yield lines
