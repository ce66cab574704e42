"""Turns a row in BFCL's file format, with its answer, into an Entry."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from pytest_bfcl.core.answers import Expected, ExpectedCalls, style_of
from pytest_bfcl.core.records import Backend, Entry, Json, Language, Turn
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.entries.benchmark.wheel import open_wheel

# Each backend class of the releases, and the stem of both its module and its function docs.
BACKEND_FILES = {
    "GorillaFileSystem": "gorilla_file_system",
    "MathAPI": "math_api",
    "MessageAPI": "message_api",
    "TwitterAPI": "posting_api",
    "TicketAPI": "ticket_api",
    "TradingBot": "trading_bot",
    "TravelAPI": "travel_booking",
    "VehicleControlAPI": "vehicle_control",
    "WebSearchAPI": "web_search",
    "MemoryAPI_kv": "memory_kv",
    "MemoryAPI_vector": "memory_vector",
    "MemoryAPI_rec_sum": "memory_rec_sum",
}


def read_rows(version: str, path: str) -> list[Json]:
    lines = open_wheel(version).read(f"data/{path}").split(b"\n")
    return [json.loads(line.decode("utf-8")) for line in lines if line.strip()]


def read_category(version: str, stem: str, folder: str = "") -> list[Json]:
    """Reads a category's questions or, from `possible_answer/`, its answers."""
    return read_rows(version, f"{folder}{get_release(version).prefix}_{stem}.json")


@cache
def backend_functions(version: str, backend: str) -> tuple[Json, ...]:
    return tuple(read_rows(version, f"multi_turn_func_doc/{BACKEND_FILES[backend]}.json"))


def repeated_id(entry_id: str, occurrence: int) -> str:
    """The id of a row whose file has its id more than once. `occurrence` counts from 1."""
    return entry_id if occurrence == 1 else f"{entry_id}+{occurrence}"


def language_of(category: str) -> Language:
    words = category.lower().split("_")
    return "javascript" if "javascript" in words else "java" if "java" in words else "python"


def expected_calls(category: str, functions: Sequence[Json], truth: list[Json]) -> ExpectedCalls:
    calls = tuple(next(iter(call.items())) for call in truth)
    if (style := style_of(len(calls), len(functions), category)) == "simple":
        # The official checker goes by the one offered function, whatever the answer calls it.
        calls = ((functions[0]["name"], calls[0][1]),)
    return ExpectedCalls(calls, style)


def entry_from_row(
    version: str, category: str, row: Json, expected: Expected, **traits: Any
) -> Entry:
    """`traits` are further fields of the Entry."""
    classes = row.get("involved_classes", ())
    configs = row.get("initial_config", {})
    long_context = "long_context" in category or "composite" in category
    functions = row.get("function") or [
        doc for name in classes for doc in backend_functions(version, name)
    ]
    turns = []
    for index, messages in enumerate(row["question"]):
        held_back = []
        for name in row.get("missed_function", {}).get(str(index), ()):
            if doc := next((doc for doc in functions if doc["name"] == name), None):
                held_back.append(doc)
                functions = [other for other in functions if other is not doc]
        turns.append(Turn(tuple(messages), tuple(held_back)))
    return Entry(
        row["id"],
        category,
        tuple(turns),
        tuple(functions),
        expected,
        version,
        language_of(category),
        tuple(Backend(name, configs.get(name, {}), long_context) for name in classes),
        **traits,
    )
