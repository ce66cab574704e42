"""Reads text and JSON files as people and their editors save them."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json

MAX_JSON_BYTES = 2_000_000_000
# A record starts at the first character that is no separator. Joined files leave byte order
# marks and end-of-file marks between records.
_RECORD_START = re.compile(r"[^\s,\]\ufeff\x1a]")
_ARRAY_START = re.compile(r"[\s\ufeff\x1a]*\[")
_OBJECT_LINE = re.compile(r"^\{.*", re.MULTILINE)
_ROWS_TO_SAMPLE, _LINES_TO_SAMPLE = 50, 200
_DECODER = json.JSONDecoder()


def read_text(path: Path, max_bytes: int = MAX_JSON_BYTES) -> str:
    """Reads UTF-8, UTF-16 or UTF-32 with any line ends, whatever the locale."""
    try:
        if path.stat().st_size > max_bytes:
            raise UsageError(f"{path}: over the limit of {max_bytes:,} bytes. Split the file.")
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as cause:
        raise UsageError(f"{path}: {cause.strerror}. Check the path.") from None
    except UnicodeDecodeError as cause:
        line = cause.object.count(b"\n", 0, cause.start) + 1
        raise UsageError(
            f"{path}:{line}: not {cause.encoding.upper()} text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_json(path: Path) -> Any:
    """Reads a file that is one JSON document."""
    text = read_text(path)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as cause:
        raise _invalid(path, getattr(cause, "lineno", 1), cause, "Fix or replace it.") from None


def read_json_records(path: Path, hand_written: bool = False) -> Iterator[tuple[int, Json]]:
    """Yields each object of a JSON lines file or a JSON array, with the line where it starts."""
    decoder = json.JSONDecoder(object_pairs_hook=_with_distinct_keys if hand_written else None)
    for line, record in _values(path, read_text(path), decoder):
        if not isinstance(record, dict):
            raise UsageError(f"{path}:{line}: expected a JSON object, one to a line.")
        yield line, record


def read_json_rows(path: Path) -> Iterator[tuple[int, Any]]:
    """Like `read_json_records`, but JSON lines are streamed, and a broken one yields its error."""
    lines = _lines(path)
    head = list(islice(lines, _LINES_TO_SAMPLE))
    if not _is_json_lines("".join(head)):
        yield from _values(path, "".join(chain(head, lines)).lstrip("\ufeff"), _DECODER)
        return
    for number, line in enumerate(chain(head, lines), 1):
        try:
            values = [_DECODER.decode(line)]
        except (ValueError, RecursionError):
            try:
                values = [value for _, value in _values(path, line, _DECODER)]
            except UsageError as cause:
                values = [cause]
        for value in values:
            yield number, value


def _lines(path: Path) -> Iterator[str]:
    left = MAX_JSON_BYTES
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))
            while path.stat().st_size <= MAX_JSON_BYTES and left >= 0:
                if not (lines := text.readlines(1 << 20)):
                    return
                left -= sum(map(len, lines))
                yield from lines
    except UnicodeDecodeError:
        if opener is open:
            # That names the line.
            read_text(path)
        raise UsageError(f"{path}: not UTF-8 text. Save the file as UTF-8.") from None
    except (OSError, EOFError, zlib.error) as cause:
        reason = getattr(cause, "strerror", None)
        fix = "Check the path." if reason else "Is the file cut short, or named wrongly?"
        raise UsageError(f"{path}: {reason or cause}. {fix}") from None
    raise UsageError(f"{path}: over the limit of {MAX_JSON_BYTES:,} bytes. Split the file.")


def _is_json_lines(text: str) -> bool:
    """Whether one of the first lines is a whole object, and not an item of an array."""
    if _ARRAY_START.match(text):
        return False
    for line in islice(_OBJECT_LINE.finditer(text), _ROWS_TO_SAMPLE):
        with suppress(ValueError, RecursionError):
            return bool(_DECODER.raw_decode(line[0]))
    return False


def _values(path: Path, text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, Any]]:
    array = _ARRAY_START.match(text)
    line, start, end, closed = 1, 0, array.end() if array else 0, not array
    while found := _RECORD_START.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        closed = closed or "]" in text[end:start]
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as cause:
            raise _invalid(path, line, cause, "Fix or remove the record there.") from None
        yield line, value
    if not closed and "]" not in text[end:]:
        raise UsageError(f"{path}:{line}: the JSON array is never closed. Is the file cut short?")


def _invalid(path: Path, line: int, cause: Exception, fix: str) -> UsageError:
    problem = "nested too deeply" if isinstance(cause, RecursionError) else str(cause)
    if isinstance(cause, json.JSONDecodeError):
        problem = cause.msg + (f", noticed on line {cause.lineno}" if cause.lineno != line else "")
        before, after = cause.doc[: cause.pos], cause.doc[cause.pos :]
        if after.startswith("```"):
            fix = "Remove the Markdown fence."
        elif after.startswith(("#", "//", "/*")):
            fix = "JSON has no comments: remove it."
        elif after.startswith(("}", "]")) and before.rstrip().endswith(","):
            fix = "Remove the comma before the closing bracket."
    return UsageError(f"{path}:{line}: not valid JSON ({problem}). {fix}")


def _with_distinct_keys(pairs: list[tuple[str, Any]]) -> Json:
    mapping = dict(pairs)
    for key, value in pairs if len(mapping) < len(pairs) else ():
        if mapping[key] != value:
            raise ValueError(f"the key {key!r:.80} has two values")
    return mapping
