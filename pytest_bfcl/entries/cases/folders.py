"""Finds the case files under a folder."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.entries.cases.bfcl_files import ANSWER_FOLDER, JSON_SUFFIXES

YAML_SUFFIXES = (".yaml", ".yml")
_SKIPPED_FOLDERS = {ANSWER_FOLDER, "__macosx", "node_modules"}
_SKIPPED_FILES = {"bfcl.yaml", "bfcl.yml"}
# A folder with one of these files is a run folder or a virtual environment, and is skipped.
_MARKER_FILES = {"verdicts.jsonl", "pyvenv.cfg"}
# BFCL's data folder has these beside its categories.
_SIDE_FOLDERS = {"multi_turn_func_doc", "memory_prereq_conversation", "unused_datasets"}
# Its earlier editions also have this file, which was never scored and has broken answers.
_SIDE_FILE = re.compile(r"bfcl_v\d_multi_turn_composite\.jsonl?")
_TABLES = (
    *(".csv", ".tsv", ".csv.gz", ".tsv.gz", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers"),
    *(".arrow", ".feather", ".ndjson", ".jsonl.zst", ".jsonl.xz", ".jsonl.bz2", ".jsonl.zip"),
)
_NAMED = 8


def files_under(top: Path) -> Iterator[Path]:
    def unreadable(cause: OSError) -> None:
        raise UsageError(f"{cause.filename}: {cause.strerror}. Check its permissions.")

    visited = set()
    for folder, folders, files in os.walk(top, onerror=unreadable, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited or not _MARKER_FILES.isdisjoint(files):
            folders.clear()
            continue
        visited.add(real)
        folders[:] = _visible(folders, _SKIPPED_FOLDERS)
        paths = (Path(folder, name) for name in _visible(files, _SKIPPED_FILES))
        yield from (
            e for e in paths if e.suffix.lower() in YAML_SUFFIXES or is_data_file(e) or is_table(e)
        )


def is_table(path: Path) -> bool:
    """It may well hold cases, in a form that is not read."""
    return path.name.lower().endswith(_TABLES)


def is_data_file(path: Path) -> bool:
    return path.name.lower().endswith((*JSON_SUFFIXES, ".json.gz", ".jsonl.gz", ".parquet"))


def _visible(names: list[str], others: set[str]) -> list[str]:
    return sorted(name for name in names if name[0] not in ".~" and name.lower() not in others)


def is_side_file(file: Path, top: Path) -> bool:
    *folders, name = (part.lower() for part in file.relative_to(top).parts)
    return bool(_SIDE_FILE.fullmatch(name)) or not _SIDE_FOLDERS.isdisjoint(folders)


def passed_over_note(top: Path, files: Sequence[Path]) -> str:
    names = [file.relative_to(top).as_posix() for file in files]
    if len(names) > _NAMED:
        names = list(dict.fromkeys("".join(name.partition("/")[:2]) for name in names))
    listed = ", ".join(names[:_NAMED]) + (", ..." if len(names) > _NAMED else "")
    these = "1 file that holds" if len(files) == 1 else f"{len(files):,} files that hold"
    fix = " To run a table's rows, save them as .jsonl." if any(map(is_table, files)) else ""
    return f"{top}: passed over {these} no cases that can be run: {listed}.{fix}"
