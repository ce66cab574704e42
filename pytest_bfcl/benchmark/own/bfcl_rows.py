"""A team's row in BFCL's format. One that has an official id is taken for a translation."""

import copy
import json
from dataclasses import replace
from functools import cache

from pytest_bfcl.benchmark.official import load_category
from pytest_bfcl.benchmark.own.bfcl_answers import read_answer
from pytest_bfcl.benchmark.own.messages import read_messages, require_question
from pytest_bfcl.benchmark.own.parts import Part
from pytest_bfcl.benchmark.own.tools import imported_docs
from pytest_bfcl.benchmark.releases import get_release
from pytest_bfcl.benchmark.rows import BACKEND_FILES, backend_functions, entry_from_row
from pytest_bfcl.errors import UsageError, unknown_name
from pytest_bfcl.records import (
    Entry,
    Expected,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedTurns,
    Json,
)

_AGENTIC = ("MemoryAPI", "WebSearchAPI")


@cache
def _official_entries(version: str, category: str) -> dict[str, Entry]:
    return {entry.id.rpartition("_")[2]: entry for entry in load_category(version, category)}


def _should_call(category: str) -> bool | None:
    name = category.lower()
    return "irrelevance" not in name if "relevance" in name else None


class RowReader:
    """Reads the rows of one file. Equal docs become one object, which is stored once."""

    def __init__(self, version: str, category: str, folder: str) -> None:
        self._version = version
        self._category = category
        self._folder = folder
        self._release = get_release(version)
        self._official_categories = set(self._release.default_categories)
        self._docs: dict[str, Json] = {}

    def _official_category(self, name: str) -> str | None:
        category = self._release.canonical(name.rpartition("_")[0])
        return category if category in self._official_categories else None

    def _original(self, name: str) -> Entry | None:
        category = self._official_category(name)
        entries = _official_entries(self._version, category) if category else {}
        return entries.get(name.rpartition("_")[2])

    def _relevance(self, name: str) -> bool | None:
        by_id = _should_call(name.rpartition("_")[0])
        return _should_call(self._category) if by_id is None else by_id

    def needs_no_answer(self, name: str) -> bool:
        return self._relevance(name) is not None

    def entry(self, name: str, row: Part, answer: Part | None) -> Entry:
        classes = self._classes(row)
        functions = self._functions(row, classes)
        docs = {doc["name"]: doc for doc in reversed(functions)}
        expected = self._expected(name, row, answer, docs)
        clean = {
            "id": name,
            "function": functions,
            "question": _turns(row, expected),
            "involved_classes": classes,
            "initial_config": _configs(row),
            "missed_function": _held_back(row, docs),
        }
        # The language and the long context go by the name of the original's category.
        rules = f"{self._category}_{self._official_category(name) or ''}"
        entry = entry_from_row(self._version, rules, clean, expected)
        backends = tuple(
            backend if backend.official else replace(backend, folder=self._folder)
            for backend in entry.backends
        )
        entry = replace(entry, category=self._category, backends=backends)
        if entry.kind == "executable":
            return self._with_official_code(entry, row)
        return entry

    def _with_official_code(self, entry: Entry, row: Part) -> Entry:
        original = self._original(entry.id)
        if original is None:
            return entry
        return replace(entry, backends=original.backends, uses_web=original.uses_web)

    def _classes(self, row: Part) -> list[str]:
        if "involved_classes" not in row.value:
            return []
        names = [each.text() for each in row.field("involved_classes").one_or_more()]
        for name in names:
            if name.startswith(_AGENTIC):
                row.refuse(f"own cases cannot use {name}. Move this file out of the folder.")
            if ":" not in name and name not in BACKEND_FILES:
                known = [each for each in BACKEND_FILES if not each.startswith(_AGENTIC)]
                row.refuse(f"{unknown_name('class', name, known)} Write your own as module:Class.")
        if not names:
            row.refuse("`involved_classes` is empty. Name a class, or remove the key.")
        return names

    def _functions(self, row: Part, classes: list[str]) -> list[Json]:
        if classes and not row.value.get("function"):
            return [doc for name in classes for doc in self._class_docs(row, name)]
        return [self._doc(each) for each in row.field("function").one_or_more()]

    def _class_docs(self, row: Part, name: str) -> tuple[Json, ...]:
        if name in BACKEND_FILES:
            return backend_functions(self._version, name)
        return imported_docs(Part(name, row.where, "a class"), self._folder)

    def _doc(self, part: Part) -> Json:
        key = json.dumps(part.value)
        if key not in self._docs:
            self._docs[key] = _complete_doc(part)
        return self._docs[key]

    def _expected(
        self, name: str, row: Part, answer: Part | None, docs: dict[str, Json]
    ) -> Expected:
        should_call = self._relevance(name)
        if should_call is not None and not (answer and answer.value.get("ground_truth")):
            return ExpectedRelevance(should_call)
        if answer is None:
            return self._official_answer(name, row, docs)
        try:
            return read_answer(answer, row, self._official_category(name) or self._category, docs)
        except UsageError:
            # The releases have flawed answers, and a translation is judged as its original is.
            original = self._original(name)
            if original and _is_copy(answer.value.get("ground_truth"), docs, original):
                return original.expected
            raise

    def _official_answer(self, name: str, row: Part, docs: dict[str, Json]) -> Expected:
        original = self._original(name)
        if original is None:
            row.refuse(
                f"{name!r} has no answer. Put one in a file of the same name in possible_answer/, "
                "or, if no call is expected, put `irrelevance` in this file's name."
            )
        if _signatures(docs) != _signatures(
            {doc["name"]: doc for doc in original.all_functions[::-1]}
        ):
            row.refuse(
                f"{name!r} has no answer, and the official one is for functions or parameters of "
                "other names. Put your answer in a file of the same name in possible_answer/."
            )
        return original.expected


def _signatures(docs: dict[str, Json]) -> dict[str, set[str]]:
    return {name: set(doc["parameters"]["properties"]) for name, doc in docs.items()}


def _is_copy(truth: object, docs: dict[str, Json], original: Entry) -> bool:
    """Whether the answer names the original's functions and arguments, whatever their values."""
    if _signatures(docs) != _signatures({doc["name"]: doc for doc in original.all_functions[::-1]}):
        return False
    match original.expected:
        case ExpectedCalls(calls=calls):
            return truth == [dict([call]) for call in calls]
        case ExpectedTurns(turns=turns):
            return truth == [list(turn) for turn in turns]
        case ExpectedResults(calls=sources):
            return truth == list(sources)
    return isinstance(original.expected, ExpectedRequest)


def _complete_doc(part: Part) -> Json:
    """Adds only what is missing, so that a copy of an official row gives the official prompt."""
    if "function" in part.fields():
        return _complete_doc(part.field("function"))
    part.field("name").text()
    doc: Json = copy.copy(part.value)
    doc["description"] = part.field("description").text() if doc.get("description") else ""
    parameters = doc["parameters"] = dict(
        part.field("parameters").plain() if _has_mapping(part, "parameters") else {}
    )
    if parameters.keys() - {"type", "required"} and "properties" not in parameters:
        part.refuse(f"the parameters of {doc['name']} have no `properties`. List them there.")
    for key, default in (("type", "dict"), ("properties", {}), ("required", [])):
        if parameters.get(key) is None:
            parameters[key] = default
    written = Part(parameters, part.where, "`parameters`")
    for schema in written.field("properties").fields().values():
        schema.fields()
    for name in written.field("required").items():
        name.text()
    return doc


def _has_mapping(part: Part, key: str) -> bool:
    """Refuses anything but a mapping or nothing."""
    return bool(part.value.get(key) and part.field(key).fields())


def _configs(row: Part) -> Json:
    if not _has_mapping(row, "initial_config"):
        return {}
    for config in row.field("initial_config").fields().values():
        config.fields()
    configs: Json = row.value["initial_config"]
    return configs


def _held_back(row: Part, docs: dict[str, Json]) -> dict[str, list[str]]:
    if not _has_mapping(row, "missed_function"):
        return {}
    turns = row.field("missed_function").fields()
    return {turn: [each.text() for each in names.one_or_more()] for turn, names in turns.items()}


def _turns(row: Part, expected: Expected) -> list[list[Json]]:
    """Older files have a text or one list of messages where newer ones have a list of turns."""
    question = row.field("question")
    items = question.one_or_more()
    nested = any(isinstance(item.value, list) for item in items)
    wanted = len(expected.turns) if isinstance(expected, ExpectedTurns) else 1
    turns = [read_messages(turn) for turn in (items if nested or wanted > 1 else [question])]
    if len(turns) != wanted:
        row.refuse(
            f"the question has {len(turns)} turns, and its answer {wanted}. Make them agree; "
            "several turns need `involved_classes`."
        )
    if not turns[0]:
        require_question(question, turns[0])
    return [list(turn) for turn in turns]
