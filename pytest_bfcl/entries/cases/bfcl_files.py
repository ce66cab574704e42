"""Reads question files in BFCL's format, and finds their answer files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_json_records
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.releases import RELEASES
from pytest_bfcl.entries.benchmark.rows import repeated_id
from pytest_bfcl.entries.cases.bfcl_rows import AGENTIC, BfclRowReader
from pytest_bfcl.entries.cases.names import category_from_stem, safe_name
from pytest_bfcl.entries.cases.nodes import YamlNode

ANSWER_FOLDER = "possible_answer"
JSON_SUFFIXES = (".json", ".jsonl")
_PREFIX = re.compile(r"^bfcl_(v\d+)_", re.IGNORECASE)


def is_bfcl_row(row: Json) -> bool:
    """Whether the row is meant as a question or an answer, and of a category that can be run."""
    classes = row.get("involved_classes")
    if isinstance(classes, list) and any(str(each).startswith(AGENTIC) for each in classes):
        return False
    if "id" in row:
        return not row.keys().isdisjoint(("question", "function", "ground_truth"))
    # The retired category `chatable` has neither ids nor functions.
    return "question" in row and bool(row.get("function"))


def read_bfcl_file(path: Path, version: str) -> Iterator[Entry]:
    prefix = _PREFIX.match(path.stem)
    if prefix and prefix[1].lower() in RELEASES:
        version = prefix[1].lower()
    category = category_from_stem(_PREFIX.sub("", path.stem), f"{path}:1")
    answer_file = _answer_file(path)
    answers = _answers(answer_file) if answer_file else {}
    reader = BfclRowReader(version, category, str(path.resolve().parent))
    seen: Counter[str] = Counter()
    for line, record in read_json_records(path, hand_written=True):
        row = YamlNode(record, f"{path}:{line}", "the row")
        if "question" not in record:
            row.refuse(
                "the row has no `question`, as BFCL's rows do, and no `messages`, `conversations` "
                f"or `query`, as a data set's do. Answers belong in {ANSWER_FOLDER}/."
            )
        name = safe_name(row.field("id"))
        # BFCL itself once had an id twice. Such rows take their answers in order.
        answer = next(iter(answers.get(name, [])[seen[name] :]), None)
        seen[name] += 1
        if "ground_truth" in record:
            if answer and answer.value.get("ground_truth") != record["ground_truth"]:
                row.refuse(f"{name!r} has another answer at {answer.where}. Keep one.")
            answer = answer or row
        if answer is None and answers and reader.should_call(name) is None:
            which = "no answer" if seen[name] == 1 else "more rows than answers"
            row.refuse(f"{name!r} has {which} in {answer_file}. Add one with that id.")
        entry = reader.entry(name, row, answer)
        yield replace(entry, id=repeated_id(name, seen[name]))
    for name, listed in answers.items():
        if len(listed) > (rows := max(seen[name], 1)):
            listed[rows].refuse(f"{name!r} already has an answer at {listed[0].where}. Keep one.")


def _bare(stem: str) -> str:
    return _PREFIX.sub("", stem).casefold()


def _answer_file(path: Path) -> Path | None:
    """Looks in `possible_answer` for the same name, or else for another prefix or letter case."""
    home = path.absolute().parent
    homes = [home, home.parent] if home.name.lower() == "question" else [home]
    try:
        found = [
            file
            for each in homes
            for folder in each.iterdir()
            if folder.name.lower() == ANSWER_FOLDER
            for file in sorted(folder.iterdir())
            if file.suffix.lower() in JSON_SUFFIXES and _bare(file.stem) == _bare(path.stem)
        ]
    except OSError as cause:
        raise UsageError(f"{cause.filename}: {cause.strerror}. Check the path.") from None
    found = [file for file in found if file.stem.casefold() == path.stem.casefold()] or found
    if len(found) > 1:
        raise UsageError(
            f"{path}: both {found[0]} and {found[1]} could hold its answers. Keep one."
        )
    return found[0] if found else None


def _answers(path: Path) -> dict[str, list[YamlNode]]:
    answers = defaultdict(list)
    for line, record in read_json_records(path, hand_written=True):
        answer = YamlNode(record, f"{path}:{line}", "the answer")
        answers[safe_name(answer.field("id"))].append(answer)
    return answers
