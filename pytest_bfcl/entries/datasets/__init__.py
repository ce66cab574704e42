"""Reads fine-tuning and evaluation data sets as cases."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import ExpectedReply
from pytest_bfcl.core.errors import LimitExceeded, UsageError
from pytest_bfcl.core.files.userfiles import read_json_rows
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.cases.names import category_from_stem
from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, NOT_TO_LEARN, BadRow, LeftOut
from pytest_bfcl.entries.datasets.layouts import columns_hint, missing_column
from pytest_bfcl.entries.datasets.parquet import NOT_JSON, read_parquet_rows
from pytest_bfcl.entries.datasets.rows import DatasetRowReader
from pytest_bfcl.entries.datasets.spans import SPAN_INPUT, without_other_spans
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.entries.pydantic_models import as_json

_IN_MEMORY = "cases"
_ROWS_TO_SAMPLE = 1_000


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def rows_of(path: Path) -> Iterable[tuple[int, Any]]:
    rows = read_parquet_rows(path) if is_parquet(path) else read_json_rows(path)
    return without_other_spans(rows)


def read_dataset_file(path: Path, loading: Loading) -> list[Entry]:
    stem = Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
    category, unit = category_from_stem(stem, f"{path}:1"), "row" if is_parquet(path) else "line"
    return _read(rows_of(path), str(path), unit, category, loading)


def read_dataset_rows(rows: Any, loading: Loading) -> list[Entry]:
    """`rows` is a list of mappings, or a `datasets.Dataset`."""
    if isinstance(rows, Mapping) or not isinstance(rows, Iterable):
        raise UsageError(
            f"`cases` takes a path, a list of rows or a Dataset, not a {type(rows).__name__}. "
            'Of several splits, pick one, as in `dataset["test"]`.'
        )
    numbered = without_other_spans(enumerate(map(_copied, rows)))
    return _read(numbered, "`cases`", "index", _IN_MEMORY, loading)


def _as_json(value: Any) -> Any:
    try:
        return value.tolist() if hasattr(value, "tolist") else as_json(value)
    except TypeError:
        return NOT_JSON


def _copied(row: Any) -> Any:
    """Returns a copy that holds only JSON values. Columns that are not read may hold anything."""
    if not isinstance(row, Mapping):
        return None
    copy = {}
    for key, value in row.items():
        try:
            plain = isinstance(value, str)
            copy[key] = value if plain else json.loads(json.dumps(value, default=_as_json))
        except (TypeError, ValueError, RecursionError) as cause:
            copy[key] = f"({cause})"
    return copy


def _read(
    rows: Iterable[tuple[int, Any]], origin: str, unit: str, category: str, loading: Loading
) -> list[Entry]:
    rows = iter(rows)
    first = list(islice(rows, _ROWS_TO_SAMPLE))
    if not first:
        raise UsageError(f"{origin}: holds no rows, nor spans with `{SPAN_INPUT}`.")
    sample = [row for _, row in first if isinstance(row, dict)]
    hint = columns_hint(sample[:20])
    if absent := missing_column(sample, loading.columns):
        raise UsageError(f"{origin}: has no column {absent!r}. {hint}")
    reader, left_out = DatasetRowReader(category, loading), LeftOut(origin, unit)
    count = 0
    entries: list[Entry] = []
    for number, row in chain(first, rows):
        count += 1
        problems: list[BadRow] = []
        try:
            if isinstance(row, UsageError):
                raise BadRow(BROKEN_JSON)
            found, problems = reader.entries(row, f"{origin}:{number}")
            entries += found
            for problem in problems:
                left_out.add_turn(number, problem)
        except BadRow as problem:
            problems = [problem]
            left_out.add_row(number, problem)
        except (LimitExceeded, RecursionError) as cause:
            problems = [BadRow("over a limit", str(cause))]
            left_out.add_row(number, *problems)
        if any(each.cause != NOT_TO_LEARN for each in problems):
            # The message on broken JSON has a line number, which other edits change.
            loading.leave_out(category, row if isinstance(row, dict) else problems[0].cause)
    if not reader.has_tools and (entries or reader.has_calls):
        raise UsageError(
            f"{origin}: no row offers a tool, so any model would pass. A row lists its tools "
            f"under `tools` or `functions`, or between <tools> tags in its system prompt. {hint}"
        )
    for note in left_out.notes(count, hint):
        loading.note(note)
    for column, times in reader.unread.items():
        loading.note(
            f"{origin}: the column {column!r:.60} may be part of the prompt in {times:,} of "
            f"{count:,} rows, and is not read. To read it as the system prompt, use "
            f"{setting('columns', f'system={column}')}."
        )
    if not any(isinstance(entry.expected, ExpectedReply) for entry in entries):
        loading.note(f"{origin}: no reply in it has a call, so every case expects none. {hint}")
    return entries
