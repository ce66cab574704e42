"""Reads the rows of a Parquet file as JSON values."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json

# Stands for a value such as a date, whose spelling the table has lost.
NOT_JSON = "\0not JSON"
_ROWS_AT_A_TIME = 1_024
_Convert = Callable[[Any], Any]


def read_parquet_rows(path: Path) -> Iterator[tuple[int, Json]]:
    """Yields each row with its number, counted from 1."""
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise UsageError(
            f"{path}: reading Parquet needs the extra `parquet`, or `pip install pyarrow`."
        ) from None
    try:
        with ParquetFile(path) as file:
            convert = _converter(pa.struct(list(file.schema_arrow)))
            batches = file.iter_batches(_ROWS_AT_A_TIME)
            rows = (row for batch in batches for row in batch.to_pylist())
            yield from enumerate(map(convert, rows) if convert else rows, 1)
    except (pa.ArrowException, OSError, ValueError) as cause:
        raise UsageError(
            f"{path}: cannot be read as Parquet ({str(cause).strip():.200}). Is it cut short, or "
            "only a Git LFS pointer?"
        ) from None


def _converter(kind: Any) -> _Convert | None:
    """None where the values are JSON's already."""
    from pyarrow import types

    if getattr(kind, "extension_name", None) == "arrow.json":
        return json.loads
    if types.is_struct(kind):
        inner = {each.name: found for each in kind if (found := _converter(each.type))}
        return (lambda v: v | {k: _apply(c, v[k]) for k, c in inner.items()}) if inner else None
    if types.is_map(kind):
        of_value = _converter(kind.item_type)
        return lambda pairs: {str(key): _apply(of_value, each) for key, each in pairs}
    if types.is_dictionary(kind):
        return _converter(kind.value_type)
    if hasattr(kind, "value_type"):
        of_item = _converter(kind.value_type)
        return of_item and (lambda items: [_apply(of_item, each) for each in items])
    if types.is_binary(kind) or types.is_large_binary(kind):
        return lambda data: data.decode(errors="replace")
    scalar = types.is_integer(kind) or types.is_floating(kind) or types.is_boolean(kind)
    return None if scalar or types.is_null(kind) or "string" in str(kind) else lambda _: NOT_JSON


def _apply(convert: _Convert | None, value: Any) -> Any:
    return convert(value) if convert and value is not None else value
