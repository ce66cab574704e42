"""The JSON Schema of a case file, with which editors complete and check it."""

import json
from collections.abc import Mapping

from pytest_bfcl.core.patterns.matchers import MATCHERS
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.cases import keys
from pytest_bfcl.entries.cases.keys import TEXT, Key, defined
from pytest_bfcl.entries.cases.written_functions import DOC_KEYS


def _properties(declared: Mapping[str, Key]) -> Json:
    return {name: {"description": each.meaning} | each.shape for name, each in declared.items()}


def _mapping(declared: Mapping[str, Key], *required: str) -> Json:
    closed = {"type": "object", "properties": _properties(declared), "additionalProperties": False}
    return closed | ({"required": list(required)} if required else {})


def _has(key: str) -> Json:
    return {"type": "object", "required": [key]}


def _function() -> Json:
    """A whole JSON Schema, and a tool that an MCP server listed, may have keys of their own."""
    written = {
        "type": ["string", "object"],
        "properties": {name: {} for name in (*DOC_KEYS, "function")},
        "patternProperties": {"^(x-|\\$)|[A-Z]": {}},
        "additionalProperties": False,
    }
    kinds = [
        (_has("mcp"), _mapping({"mcp": Key("A live MCP server.", _mapping(keys.MCP_KEYS))})),
        (_has("import"), _mapping(keys.IMPORT_KEYS)),
        ({"anyOf": [_has("properties"), _has("inputSchema")]}, {}),
    ]
    schema: Json = written
    for test, then in reversed(kinds):
        schema = {"if": test, "then": then, "else": schema}
    return schema


def case_file_schema() -> str:
    """Which functions and arguments exist is for the reader alone to tell."""
    matchers = {name: {"description": each.passes} for name, each in MATCHERS.items()}
    calls = {"type": ["object", "null", "array"], "additionalProperties": defined("value")}
    case = _mapping(keys.CASE_KEYS)
    definitions = {
        "cases": {"type": "array", "items": defined("case")},
        "case": case | {"oneOf": list(map(_has, ("expect", "expect_results", "turns")))},
        "turn": _mapping(keys.TURN_KEYS, "expect"),
        "message": {"anyOf": [TEXT, _mapping(keys.MESSAGE_KEYS, "role")]},
        "function": _function(),
        "answer": {
            "type": ["string", "object", "array"],
            "examples": ["no call", "any call", "no change"],
            "items": defined("answer"),
            "properties": {
                "in_order": {"description": "Calls that must come in this order."},
                "one_of": {"description": "Whole answers, of which any passes."},
            },
            "additionalProperties": calls,
        },
        "words": {"type": "object", "properties": matchers, "minProperties": 1},
        # Any mapping may be a plain value, so the matchers are only offered.
        "value": {
            "properties": matchers,
            "additionalProperties": defined("value"),
            "items": defined("value"),
        },
    }
    file: Json = _mapping(keys.FILE_KEYS, "cases") | {"patternProperties": {"^x-": {}}}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A pytest-bfcl case file",
        "if": {"type": "array"},
        "then": defined("cases"),
        "else": file,
        "$defs": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"
