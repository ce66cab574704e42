"""Reads tools that a program wrote: those of a data set, an MCP server or a Python variable.

Nobody typed these, so an odd key is no typo, and whatever can be used is accepted.
"""

from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schema import referenced
from pytest_bfcl.core.type_names import json_type
from pytest_bfcl.entries.cases.type_expressions import read_type

PARAMETER_KEYS = ("parameters", "input_schema", "inputSchema")
_LIST_KEYS = ("result", "tools", "functions", "function_declarations", "functionDeclarations")
_BY_NAME = {"properties", "$defs", "definitions"}
_LISTED = {"anyOf", "oneOf", "allOf", "prefixItems"}
_NESTED = {"items", "additionalProperties", "not"}


class BadTool(ValueError):
    pass


def listed_tools(value: Any) -> list[Any]:
    """Unwraps a `tools/list` result and the like. A single tool is a list of one."""
    if isinstance(value, list):
        return [tool for each in value for tool in listed_tools(each)]
    if isinstance(value, dict) and not value.get("name"):
        for key in _LIST_KEYS:
            if isinstance(value.get(key), list | dict):
                return listed_tools(value[key])
    return [value]


def read_tool(tool: Any) -> Json:
    """Returns the function's doc. Raises BadTool."""
    if isinstance(tool, dict) and isinstance(tool.get("function"), dict):
        tool = tool["function"]
    if not isinstance(tool, dict):
        raise BadTool(f"a tool must be a mapping, not {tool!r:.60}")
    name = tool.get("name") or (tool.get("title") if "properties" in tool else None)
    if not isinstance(name, str) or not name.strip():
        raise BadTool(f"a tool has no name: {tool!r:.60}")
    try:
        limits.require_shallow(tool)
    except LimitExceeded as cause:
        raise BadTool(f"in {name:.60}, {cause}") from None
    written: Any = next((tool[key] for key in PARAMETER_KEYS if tool.get(key)), {})
    if not written and isinstance(tool.get("properties"), dict):
        written = {key: tool[key] for key in tool if key not in ("name", "title", "description")}
    if isinstance(written, list) and all(isinstance(e, dict) and "name" in e for e in written):
        written = {str(each["name"]): each | {"name": None} for each in written}
    if not isinstance(written, dict):
        raise BadTool(f"the parameters of {name:.60} are not a mapping")
    parameters = _parameters(written, tool.get("required"))
    description = tool.get("description")
    doc = {"name": name, "description": str(description or ""), "parameters": parameters}
    return doc | {"strict": True} if tool.get("strict") is True else doc


def _parameters(written: Json, beside: Any) -> Json:
    if isinstance(reference := written.get("$ref"), str):
        target = referenced(reference, written)
        written = written | {"$ref": None} | (target if isinstance(target, dict) else {})
    listed = beside if isinstance(beside, list) else written.get("required")
    if _is_schema(written):
        schema = _schema(written)
        required = [*schema.get("required", ()), *(listed if isinstance(listed, list) else ())]
    else:
        bare = {key: each for key, each in written.items() if isinstance(each, dict | str)}
        schema = _schema({"properties": bare})
        required = listed if isinstance(listed, list) else schema.get("required", ())
        if not required and not isinstance(listed, list):
            required = [key for key, each in bare.items() if not _is_optional(each)]
    names = list(dict.fromkeys(map(str, required)))
    properties = schema.get("properties", {})
    # JSON Schema lets a name be required that has no schema of its own.
    properties |= {name: {} for name in names if name not in properties}
    return (
        {"type": "object"}
        | schema
        | {"type": "object", "properties": properties, "required": names}
    )


def _is_schema(written: Json) -> bool:
    """Otherwise it maps names to schemas, and a parameter may be called `type` or `properties`."""
    properties = written.get("properties")
    return (
        json_type(written.get("type")) == "object"
        or "$schema" in written
        or any(isinstance(written.get(key), list) for key in _LISTED)
        or (isinstance(properties, dict) and not isinstance(properties.get("type"), str))
        or written.get("type") == "OBJECT"
    )


def _is_optional(written: Any) -> bool:
    if isinstance(written, str):
        return read_type(written)[1]
    declared = written.get("type")
    marked = written.get("required") is False or written.get("optional") is True
    return marked or "default" in written or (isinstance(declared, str) and read_type(declared)[1])


def _schema(written: Any) -> Json:
    if isinstance(written, str):
        return _typed(written) or {"description": written}
    if not isinstance(written, dict):
        return {}
    schema: Json = {}
    for key, value in written.items():
        if key == "type":
            schema.update(_typed(value))
        elif key in _BY_NAME:
            # A table, as in `datasets`, gives each mapping the keys of all others, with nulls.
            named = value.items() if isinstance(value, dict) else ()
            schema[key] = {name: _schema(each) for name, each in named if each is not None}
        elif value is None:
            if key in ("default", "const"):
                schema[key] = None
        elif key in _LISTED or (key in _NESTED and isinstance(value, list)):
            if isinstance(value, list):
                schema[key] = list(map(_schema, value))
        elif key in _NESTED:
            schema[key] = value if isinstance(value, bool) else _schema(value)
        elif key == "required":
            if isinstance(value, list):
                schema[key] = [name for name in value if isinstance(name, str)]
        elif key != "enum" or isinstance(value, list):
            schema[key] = value
    if "properties" in schema:
        if not isinstance(written["properties"], dict):
            del schema["properties"]
        for name in schema.get("properties", ()):
            each = written["properties"][name]
            flagged = isinstance(each, dict) and each.get("required") is True
            if flagged and name not in schema.setdefault("required", []):
                schema["required"].append(name)
    return schema


def _typed(declared: Any) -> Json:
    """The schema's keys for a type. An unknown type allows any value."""
    if isinstance(declared, str):
        known = json_type(declared)
        return {"type": known} if known else read_type(declared)[0] or {}
    names = [json_type(each or "null") for each in declared] if isinstance(declared, list) else []
    return {"type": names} if names and all(names) else {}
