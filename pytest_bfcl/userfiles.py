"""Reads text and JSON files as people and their editors save them."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pytest_bfcl.errors import UsageError
from pytest_bfcl.records import Json

MAX_JSON_BYTES = 2_000_000_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A byte order mark also stands between records, where files were joined with `cat`.
_BETWEEN_RECORDS = re.compile(r"[\s\ufeff\x1a]*")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0\0\0" in data[:4]:
        return "utf-32-be" if data[0] == 0 else "utf-32-le"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def read_text(path: Path, max_bytes: int = MAX_JSON_BYTES) -> str:
    """UTF-8, UTF-16 or UTF-32, with any line ends, whatever the locale."""
    try:
        if path.stat().st_size > max_bytes:
            raise UsageError(f"{path}: over the limit of {max_bytes:,} bytes. Split the file.")
        data = path.read_bytes()
    except OSError as cause:
        raise UsageError(f"{path}: {cause.strerror}. Check the path.") from None
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as cause:
        line = data.count(b"\n", 0, cause.start) + 1
        raise UsageError(
            f"{path}:{line}: not {encoding.upper()} text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _explain(path: Path, line: int, cause: Exception) -> str:
    problem, fix = str(cause), "Mend or remove the record there."
    if isinstance(cause, json.JSONDecodeError):
        problem = cause.msg
        if cause.lineno != line:
            problem += f", noticed on line {cause.lineno}"
        around = cause.doc[max(cause.pos - 200, 0) : cause.pos + 200]
        before, after = around[: min(cause.pos, 200)], around[min(cause.pos, 200) :]
        if after.startswith("```"):
            fix = "Remove the Markdown fence."
        elif after.startswith(("#", "//", "/*")):
            fix = "JSON has no comments: remove it."
        elif after.startswith(("}", "]")) and before.rstrip().endswith(","):
            fix = "Remove the comma before the closing bracket."
    return f"{path}:{line}: not valid JSON ({problem}). {fix}"


def _with_distinct_keys(pairs: list[tuple[str, Any]]) -> Json:
    mapping = dict(pairs)
    for key, value in pairs if len(mapping) < len(pairs) else ():
        if mapping[key] != value:
            raise ValueError(f"the key {key!r:.80} has two values")
    return mapping


def read_json_records(path: Path, hand_written: bool = False) -> Iterator[tuple[int, Json]]:
    """Each object of a JSON lines file or a JSON array, with the line where it starts."""
    text = read_text(path)
    decoder = json.JSONDecoder(object_pairs_hook=_with_distinct_keys if hand_written else None)
    line, counted = 1, 0

    def skip(position: int) -> int:
        found = _BETWEEN_RECORDS.match(text, position)
        return found.end() if found else position

    position = skip(0)
    in_array = text.startswith("[", position)
    position = skip(position + in_array)
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        if in_array and text[position] == "]":
            in_array, position = False, skip(position + 1)
            continue
        record: Any
        try:
            record, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as cause:
            raise UsageError(_explain(path, line, cause)) from None
        if not isinstance(record, dict):
            raise UsageError(f"{path}:{line}: expected a JSON object, one to a line.")
        yield line, record
        position = skip(position)
        position = skip(position + text.startswith(",", position))
    if in_array:
        raise UsageError(f"{path}:{line}: the JSON array is never closed. Is the file cut short?")
