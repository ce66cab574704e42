"""Loads a user's own cases from YAML files, data sets and folders in BFCL's format."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.yamlfiles import load_yaml
from pytest_bfcl.core.records import Entry
from pytest_bfcl.entries.cases.bfcl_files import JSON_SUFFIXES, is_bfcl_row, read_bfcl_file
from pytest_bfcl.entries.cases.folders import (
    YAML_SUFFIXES,
    files_under,
    is_data_file,
    is_side_file,
    is_table,
    passed_over_note,
)
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.yaml_cases import is_case_document, read_yaml_cases
from pytest_bfcl.entries.datasets import read_dataset_file, read_dataset_rows, rows_of
from pytest_bfcl.entries.datasets.layouts import columns_hint, is_dataset_row
from pytest_bfcl.entries.loading import OTHER_FILES, Loading

# The path of a file or folder, or the rows of a data set.
Cases = str | os.PathLike[str] | Iterable[Mapping[str, Any]]
_ROWS_TO_SAMPLE = 50
_BFCL_KEYS = ("function", "involved_classes", "ground_truth")


def load_cases(
    cases: Cases,
    version: str,
    note: Callable[[str], None] = warnings.warn,
    columns: Iterable[tuple[str, str]] = (),
    left_out: dict[str, list[str]] | None = None,
) -> list[Entry]:
    """`note` is told what was left out. `columns` has names with their paths.

    `left_out` is filled as that of `Loading`. Raises UsageError.
    """
    loading = Loading(version, note, dict(columns), {} if left_out is None else left_out)
    if not isinstance(cases, str | os.PathLike):
        return read_dataset_rows(cases, loading)
    path = Path(cases)
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder. Check the path.")
    entries = []
    places: dict[str, str] = {}
    for entry in _read_folder(path, loading) if path.is_dir() else _read(path, loading):
        if entry.id in places:
            raise UsageError(
                f"{entry.source}: the id {entry.id!r} is also that of the case at "
                f"{places[entry.id]}. Give each case an `id` of its own."
            )
        places[entry.id] = entry.source
        entries.append(entry)
    if not entries:
        raise UsageError(f"{path}: holds no cases. Name a YAML or JSON case file, or its folder.")
    return entries


def _read_folder(top: Path, loading: Loading) -> Iterable[Entry]:
    others, found = [], False
    for file in files_under(top):
        try:
            if is_side_file(file, top) or is_table(file):
                raise _NoCaseFile
            yield from _read(file, loading, found=True)
            found = True
        except _NoCaseFile:
            others.append(file)
    others = [file for file in others if file.resolve() not in loading.tool_files]
    if others and not found:
        raise UsageError(f"{passed_over_note(top, others)} Name one of them to see what it lacks.")
    for file in others:
        loading.leave_out(OTHER_FILES, file.relative_to(top).as_posix())
    if others:
        loading.note(passed_over_note(top, others))


class _NoCaseFile(Exception):
    pass


def _read(file: Path, loading: Loading, found: bool = False) -> Iterable[Entry]:
    """A file that was `found` in a folder, and not named, may be something else."""
    if file.suffix.lower() in YAML_SUFFIXES:
        document = YamlNode(load_yaml(file), f"{file}:1", "a case file")
        if found and not is_case_document(document.value):
            raise _NoCaseFile
        return read_yaml_cases(file, document, loading)
    if not is_data_file(file):
        raise UsageError(
            f"{file}: not a case file. Its name must end in .yaml, .yml, .json, .jsonl, .jsonl.gz "
            "or .parquet. Save a data set of another type as one of the last three."
        )
    rows = [row for _, row in islice(rows_of(file), _ROWS_TO_SAMPLE) if isinstance(row, dict)]
    if any(is_dataset_row(row, loading.columns) for row in rows):
        return read_dataset_file(file, loading)
    in_bfcl_format = file.suffix.lower() in JSON_SUFFIXES and any(map(is_bfcl_row, rows))
    if found and not in_bfcl_format:
        raise _NoCaseFile
    if rows and all(row.keys().isdisjoint(_BFCL_KEYS) for row in rows):
        raise UsageError(f"{file}: no conversation was found in its rows. {columns_hint(rows)}")
    if file.suffix.lower() not in JSON_SUFFIXES:
        return read_dataset_file(file, loading)
    return read_bfcl_file(file, loading.version)
