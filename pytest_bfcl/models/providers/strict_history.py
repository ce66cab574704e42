"""Conversations and tools, mended to the rules that hosted APIs enforce."""

import json
from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import NAMED_SUBSCHEMAS, SUBSCHEMAS
from pytest_bfcl.formats.history import PROVIDER_STATE, broken_calls_as_text

# Protocol: how the official harness shows a `response` schema to APIs with no field for it.
_RESPONSE_NOTE = " The response field has the following schema: {}"


def with_unique_ids(messages: Sequence[Json]) -> list[Json]:
    """Every worked example numbers its calls from 0."""
    taken: set[str] = set()
    renamed: dict[str, str] = {}
    mended = []
    for message in messages:
        if message.get("tool_calls") and PROVIDER_STATE not in message:
            ids = [call["id"] for call in message["tool_calls"]]
            # Nine letters and digits, as Mistral demands.
            renamed = {old: f"call{len(taken) + n:05}" for n, old in enumerate(ids) if old in taken}
            calls = [c | {"id": renamed.get(c["id"], c["id"])} for c in message["tool_calls"]]
            taken |= {call["id"] for call in calls}
            message = message | {"tool_calls": calls}
        elif message["role"] == "tool" and message["tool_call_id"] in renamed:
            message = message | {"tool_call_id": renamed[message["tool_call_id"]]}
        elif message["role"] != "tool":
            renamed = {}
        mended.append(message)
    return mended


def strict_history(messages: Sequence[Json]) -> list[Json]:
    return with_unique_ids(broken_calls_as_text(messages))


def with_string_enums_only(schema: Any) -> Any:
    """Gemini refuses any other enum, so its values move into the description."""
    if isinstance(schema, list):
        return [with_string_enums_only(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = dict(schema)
    if isinstance(values := schema.get("enum"), list):
        if schema.get("type", "string") == "string" and all(isinstance(v, str) for v in values):
            schema["type"] = "string"
        else:
            note = f"Allowed values: {json.dumps(schema.pop('enum'), ensure_ascii=False)}."
            schema["description"] = f"{schema.get('description', '')} {note}".lstrip()
    for key in schema.keys() & SUBSCHEMAS:
        schema[key] = with_string_enums_only(schema[key])
    for key in schema.keys() & NAMED_SUBSCHEMAS:
        schema[key] = {name: with_string_enums_only(each) for name, each in schema[key].items()}
    return schema


def plain_function(tool: Json) -> Json:
    """A tool's name, description and parameters, and none of BFCL's further keys."""
    function = tool["function"]
    description = function.get("description", "")
    if "response" in function:
        description += _RESPONSE_NOTE.format(json.dumps(function["response"]))
    parameters = {key: each for key, each in function["parameters"].items() if key != "optional"}
    return {"name": function["name"], "description": description, "parameters": parameters}
