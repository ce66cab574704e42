"""Loads the entries of each official category from the release's wheel."""

import itertools
import json
from dataclasses import replace
from functools import cache
from typing import Any

from pytest_bfcl.core.answers import Expected, ExpectedRelevance, ExpectedText, ExpectedTurns
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.executable import load_executable
from pytest_bfcl.entries.benchmark.releases import (
    EXECUTABLE,
    FORMAT_SENSITIVITY,
    MEMORY,
    MULTI_TURN,
    WEB_SEARCH,
    get_release,
)
from pytest_bfcl.entries.benchmark.rows import (
    entry_from_row,
    expected_calls,
    read_category,
    read_rows,
)
from pytest_bfcl.entries.benchmark.wheel import open_wheel

_VARIANT = "ret_fmt={}&tool_call_tag={}&func_doc_fmt={}&prompt_fmt={}&style={}"
STOCK_VARIANT = _VARIANT.format("python", False, "json", "plaintext", "classic")
VARIANTS = (
    *(
        _VARIANT.format(*choice, "plaintext", "classic")
        for choice in itertools.product(
            ("python", "json", "verbose_xml", "concise_xml"),
            (True, False),
            ("python", "xml", "json"),
        )
    ),
    STOCK_VARIANT.replace("plaintext", "markdown"),
    STOCK_VARIANT.replace("classic", "experimental"),
)


def prompt_texts(version: str) -> Any:
    """Returns the release's module of prompt constants."""
    return open_wheel(version).module("constants.default_prompts")


@cache
def load_category(version: str, category: str) -> tuple[Entry, ...]:
    return tuple(entry.as_published() for entry in _read(version, category))


def _read(version: str, category: str) -> tuple[Entry, ...]:
    if category in EXECUTABLE:
        return load_executable(version, category)
    if category in MEMORY:
        return _memory(version, category)
    if category in WEB_SEARCH:
        return _web_search(version, category)
    if category == FORMAT_SENSITIVITY:
        return _format_sensitivity(version)
    return tuple(
        entry_from_row(version, category, row, _expected(category, row, answer))
        for row, answer in _rows_and_answers(version, category)
    )


def _rows_and_answers(version: str, stem: str) -> list[tuple[Json, Any]]:
    rows = read_category(version, stem)
    if stem.endswith("relevance"):
        return [(row, None) for row in rows]
    answers = read_category(version, stem, "possible_answer/")
    return [(row, answer["ground_truth"]) for row, answer in zip(rows, answers, strict=True)]


def _expected(category: str, row: Json, ground_truth: Any) -> Expected:
    if ground_truth is None:
        return ExpectedRelevance(should_call=not category.endswith("irrelevance"))
    if category in MULTI_TURN:
        return ExpectedTurns(tuple(map(tuple, ground_truth)))
    return expected_calls(category, row["function"], ground_truth)


def _agentic(version: str, category: str, row: Json, answers: list[str], **traits: Any) -> Entry:
    if answers:
        instruction = prompt_texts(version).ADDITIONAL_SYSTEM_PROMPT_FOR_AGENTIC_RESPONSE_FORMAT
        row["question"][0].insert(0, {"role": "system", "content": instruction})
    expected = ExpectedText(tuple(answers))
    return entry_from_row(version, category, row, expected, **traits)


def _memory(version: str, category: str) -> tuple[Entry, ...]:
    backend = category.replace("memory", "MemoryAPI")

    def entry(row: Json, answers: list[str], **traits: Any) -> Entry:
        row["id"] = row["id"].replace("memory", category)
        row["involved_classes"] = [backend]
        row["initial_config"] = {backend: {"scenario": row["scenario"]}}
        return _agentic(version, category, row, answers, **traits)

    @cache
    def prelude(scenario: str) -> tuple[Entry, ...]:
        rows = read_rows(version, f"memory_prereq_conversation/memory_{scenario}.json")
        return tuple(entry(row, []).as_published() for row in rows)

    return tuple(
        entry(row, answers, prelude=prelude(row["scenario"]))
        for row, answers in _rows_and_answers(version, "memory")
    )


def _web_search(version: str, category: str) -> tuple[Entry, ...]:
    entries = []
    for row, answers in _rows_and_answers(version, "web_search"):
        row["id"] = row["id"].replace("web_search", category)
        row["initial_config"] = {"WebSearchAPI": {"show_snippet": "no_snippet" not in category}}
        entries.append(_agentic(version, category, row, answers, uses_web=True))
    return tuple(entries)


def _format_sensitivity(version: str) -> tuple[Entry, ...]:
    index_file = f"data/{get_release(version).prefix}_{FORMAT_SENSITIVITY}.json"
    listed = json.loads(open_wheel(version).read(index_file))
    chosen = [
        entry
        for category, ids in listed.items()
        for entry in load_category(version, category)
        if entry.id in ids
    ]
    return tuple(
        replace(
            entry,
            id=f"{FORMAT_SENSITIVITY}_{index}:{variant}:{entry.id}",
            category=FORMAT_SENSITIVITY,
            variant=variant,
        )
        for index, (entry, variant) in enumerate(itertools.product(chosen, VARIANTS))
    )


def category_of(version: str, entry_id: str) -> str | None:
    """Returns the official category that an id names, without checking that the entry exists."""
    name = entry_id.partition(":")[0].rpartition("_")[0]
    return name if name in get_release(version).categories else None
