"""Reads fine-tuning data sets as cases: OpenAI, ShareGPT, Hermes and xLAM rows."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import ExpectedReply
from pytest_bfcl.core.errors import LimitExceeded, UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.userfiles import read_json_rows
from pytest_bfcl.entries.cases.names import category_from_stem
from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, BadRow, BadRows
from pytest_bfcl.entries.datasets.rows import DatasetRowReader, is_dataset_row
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.entries.pydantic_models import as_json

__all__ = ["is_dataset_row", "read_dataset_file", "read_dataset_rows"]
_IN_MEMORY = "cases"


def read_dataset_file(path: Path, loading: Loading) -> list[Entry]:
    category = category_from_stem(path.stem, f"{path}:1")
    return _read(read_json_rows(path), str(path), "line", category, loading)


def read_dataset_rows(rows: Any, loading: Loading) -> list[Entry]:
    """`rows` is a list of mappings, or a `datasets.Dataset`."""
    if isinstance(rows, Mapping) or not isinstance(rows, Iterable):
        raise UsageError(
            f"`cases` takes a path, a list of rows or a Dataset, not a {type(rows).__name__}. "
            'Of several splits, pick one, as in `dataset["test"]`.'
        )
    return _read(enumerate(map(_copied, rows)), "`cases`", "index", _IN_MEMORY, loading)


def _copied(row: Any) -> Any:
    """Returns a copy that holds only JSON values. Columns that are not read may hold anything."""
    if not isinstance(row, Mapping):
        return None
    copy = {}
    for key, value in row.items():
        try:
            plain = isinstance(value, str)
            copy[key] = value if plain else json.loads(json.dumps(value, default=as_json))
        except (TypeError, ValueError, RecursionError) as cause:
            copy[key] = f"({cause})"
    return copy


def _read(
    rows: Iterable[tuple[int, Any]], origin: str, unit: str, category: str, loading: Loading
) -> list[Entry]:
    reader, bad = DatasetRowReader(category, loading), BadRows(origin, unit)
    count = 0
    entries: list[Entry] = []
    for number, row in rows:
        count += 1
        try:
            if isinstance(row, UsageError):
                raise BadRow(BROKEN_JSON)
            entries += reader.entries(row, f"{origin}:{number}")
        except BadRow as problem:
            bad.add(number, problem)
        except (LimitExceeded, RecursionError) as cause:
            bad.add(number, BadRow("over a limit", str(cause)))
    if not count:
        raise UsageError(f"{origin}: holds no rows.")
    summary = bad.summary(count)
    if not any(entry.functions for entry in entries):
        raise UsageError(
            f"{origin}: no row offers a tool, so any model would pass. A row lists its tools "
            "under `tools` or `functions`, or between <tools> tags in its system prompt."
        )
    if summary:
        loading.note(summary)
    if not any(isinstance(entry.expected, ExpectedReply) for entry in entries):
        loading.note(
            f"{origin}: no reply in it has a call, so every case expects none. Calls are read "
            "from `tool_calls`, `function_call`, `answers` and <tool_call> tags."
        )
    return entries
