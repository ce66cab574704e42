"""Reads a user's row in BFCL's format. A row with an official id is treated as a translation."""

import json
from dataclasses import replace

from pytest_bfcl.core.answers import (
    Expected,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedTurns,
)
from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.executable import function_name, needs_web
from pytest_bfcl.entries.benchmark.rows import BACKEND_FILES, backend_functions, entry_from_row
from pytest_bfcl.entries.cases.bfcl_answers import read_answer
from pytest_bfcl.entries.cases.messages import read_messages, read_metadata
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.originals import (
    executable_functions,
    find_original,
    is_answer_of,
    offers_the_same,
    original_category,
)
from pytest_bfcl.entries.cases.tools import imported_docs
from pytest_bfcl.entries.functions import BadTool, is_whole_schema, read_tool

# These keys are checked for typos, which would otherwise go unnoticed.
_OPTIONAL_KEYS = ("involved_classes", "initial_config", "missed_function", "excluded_function")
AGENTIC = ("MemoryAPI", "WebSearchAPI")


def _should_call(category: str) -> bool | None:
    name = category.lower()
    return "irrelevance" not in name if "relevance" in name else None


class BfclRowReader:
    """Reads the rows of one file. Equal docs become one object, which is stored once."""

    def __init__(self, version: str, category: str, folder: str) -> None:
        self._version = version
        self._category = category
        self._folder = folder
        self._docs: dict[str, Json] = {}

    def should_call(self, name: str) -> bool | None:
        """Says what a relevance row expects, by its id or file name. Other rows give None."""
        by_id = _should_call(name.rpartition("_")[0])
        return _should_call(self._category) if by_id is None else by_id

    def entry(self, name: str, row: YamlNode, answer: YamlNode | None) -> Entry:
        row.refuse_near_misses(_OPTIONAL_KEYS, "key")
        classes = self._classes(row)
        functions = self._functions(row, classes)
        expected = self._expected(name, row, answer, functions)
        turns = _turns(row, expected)
        self._require_turn_count(name, row, len(turns), expected)
        clean = {
            "id": name,
            "function": functions,
            "question": turns,
            "involved_classes": classes,
            "initial_config": _configs(row),
            "missed_function": _held_back(row),
        }
        entry = entry_from_row(self._version, self._full_category(name), clean, expected)
        backends = tuple(
            backend if backend.official else replace(backend, folder=self._folder)
            for backend in entry.backends
        )
        uses_web = isinstance(expected, ExpectedRequest)
        if isinstance(expected, ExpectedResults) and not backends:
            self._require_code(answer or row, expected)
            uses_web = needs_web(expected.calls)
        own: Json = {"source": row.where, "metadata": read_metadata(row)}
        return replace(entry, category=self._category, backends=backends, uses_web=uses_web, **own)

    def _full_category(self, name: str) -> str:
        """Adds the original's category, whose name decides the language and the long context."""
        return f"{self._category}_{original_category(self._version, name) or ''}"

    def _require_code(self, node: YamlNode, expected: ExpectedResults) -> None:
        for function in map(function_name, expected.calls):
            if function not in executable_functions(self._version):
                node.refuse(
                    f"{function!r} is none of BFCL's executable functions. Name its code in the "
                    f'question\'s row: "involved_classes": ["module:{function}"].'
                )

    def _require_turn_count(self, name: str, row: YamlNode, count: int, expected: Expected) -> None:
        if not isinstance(expected, ExpectedTurns):
            if count != 1:
                row.refuse(f"the question has {count} turns. Keep one, or add `involved_classes`.")
        elif count != len(expected.turns):
            original = find_original(self._version, name)
            if not original or (count, expected) != (len(original.turns), original.expected):
                wanted = len(expected.turns)
                row.refuse(f"the question has {count} turns, its answer {wanted}. Make them agree.")

    def _classes(self, row: YamlNode) -> list[str]:
        if "involved_classes" not in row.value:
            return []
        names = [each.text() for each in row.field("involved_classes").one_or_more()]
        for name in names:
            if name.startswith(AGENTIC):
                row.refuse(f"own cases cannot use {name}. Leave this row out.")
            if ":" not in name and name not in BACKEND_FILES:
                known = [each for each in BACKEND_FILES if not each.startswith(AGENTIC)]
                row.refuse(f"{unknown_name('class', name, known)} Write your own as module:Class.")
        if not names:
            row.refuse("`involved_classes` is empty. Name a class, or remove the key.")
        return names

    def _functions(self, row: YamlNode, classes: list[str]) -> list[Json]:
        if classes and not row.value.get("function"):
            return [doc for name in classes for doc in self._class_docs(row, name)]
        return [self._doc(each) for each in row.field("function").one_or_more()]

    def _class_docs(self, row: YamlNode, name: str) -> tuple[Json, ...]:
        if name in BACKEND_FILES:
            return backend_functions(self._version, name)
        return imported_docs(YamlNode(name, row.where, "a class"), self._folder)

    def _doc(self, node: YamlNode) -> Json:
        key = json.dumps(node.value)
        if key not in self._docs:
            self._docs[key] = _complete_doc(node)
        return self._docs[key]

    def _expected(
        self, name: str, row: YamlNode, answer: YamlNode | None, docs: list[Json]
    ) -> Expected:
        should_call = self.should_call(name)
        if should_call is not None and not (answer and answer.value.get("ground_truth")):
            return ExpectedRelevance(should_call)
        if answer is None:
            return self._official_answer(name, row, docs)
        try:
            return read_answer(answer, row, self._full_category(name), docs)
        except UsageError:
            # Some official answers fail our validation. Copies of them are still accepted.
            original, truth = find_original(self._version, name), answer.value.get("ground_truth")
            if original and offers_the_same(docs, original) and is_answer_of(truth, original):
                return original.expected
            raise

    def _official_answer(self, name: str, row: YamlNode, docs: list[Json]) -> Expected:
        original = find_original(self._version, name)
        if original is None:
            row.refuse(
                f"{name!r} has no answer. Put one in a file of the same name in possible_answer/, "
                "or, if no call is expected, put `irrelevance` in this file's name."
            )
        if not offers_the_same(docs, original):
            row.refuse(
                f"{name!r} has no answer, and the official one is for functions or parameters of "
                "other names. Put your answer in a file of the same name in possible_answer/."
            )
        return original.expected


def _complete_doc(node: YamlNode) -> Json:
    """Adds only what is missing, so that a copy of an official row gives the official prompt."""
    if "function" in node.fields():
        return _complete_doc(node.field("function"))
    node.field("name").text()
    doc: Json = dict(node.value)
    doc["description"] = node.field("description").text() if doc.get("description") else ""
    given = doc.get("parameters") or {}
    if isinstance(given, list) or (
        isinstance(given, dict) and given and not is_whole_schema(given)
    ):
        try:
            doc["parameters"] = read_tool(doc, as_written=True)["parameters"] | {"type": "dict"}
        except BadTool as cause:
            node.refuse(f"{cause}.")
    else:
        doc["parameters"] = dict(
            node.field("parameters").plain() if _has_mapping(node, "parameters") else {}
        )
    parameters = doc["parameters"]
    for key, default in (("type", "dict"), ("properties", {}), ("required", [])):
        if parameters.get(key) is None:
            parameters[key] = default
    written = YamlNode(parameters, node.where, "`parameters`")
    for schema in written.field("properties").fields().values():
        schema.fields()
    for name in written.field("required").items():
        name.text()
    return doc


def _has_mapping(node: YamlNode, key: str) -> bool:
    """Whether the key holds a mapping with items. Refuses a value of another type."""
    return bool(node.value.get(key) and node.field(key).fields())


def _configs(row: YamlNode) -> Json:
    if not _has_mapping(row, "initial_config"):
        return {}
    for config in row.field("initial_config").fields().values():
        config.fields()
    configs: Json = row.value["initial_config"]
    return configs


def _held_back(row: YamlNode) -> dict[str, list[str]]:
    if not _has_mapping(row, "missed_function"):
        return {}
    turns = row.field("missed_function").fields()
    return {turn: [each.text() for each in names.one_or_more()] for turn, names in turns.items()}


def _turns(row: YamlNode, expected: Expected) -> list[list[Json]]:
    """Older files have a text or one list of messages where newer ones have a list of turns."""
    question = row.field("question")
    items = question.one_or_more()
    nested = any(isinstance(item.value, list) for item in items)
    several = isinstance(expected, ExpectedTurns) and len(expected.turns) > 1
    turns = [read_messages(turn) for turn in (items if nested or several else [question])]
    if not any(turns[:1]):
        question.refuse("the question is empty. Add a user message.")
    return [list(turn) for turn in turns]
