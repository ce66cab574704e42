"""Checks a function that a person has typed, and reads its text as it was spelled."""

from collections.abc import Collection
from typing import Any

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import NAMED_SUBSCHEMAS, SUBSCHEMAS, Schema
from pytest_bfcl.core.schemas.type_names import is_any, json_type
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.functions import (
    KEPT_KEYS,
    PARAMETER_KEYS,
    BadTool,
    is_whole_schema,
    normal_schema,
    read_tool,
)
from pytest_bfcl.entries.type_expressions import read_type

# Keys of other tool formats that are not shown to the model.
_DROPPED_KEYS = (
    "type",
    "title",
    "annotations",
    "outputSchema",
    "cache_control",
    "_meta",
    "meta",
    "execution",
    "icons",
    "output_schema",
    "returns",
    "results",
    "examples",
    "input_examples",
    "defer_loading",
    "allowed_callers",
    "tags",
    "server",
)
DOC_KEYS = ("name", "description", "required", *PARAMETER_KEYS, *KEPT_KEYS, *_DROPPED_KEYS)
_TYPE_NAMES = ("string", "integer", "number", "boolean", "array", "object", "null", "any")
_KEYWORDS = ("type", "description", "properties", "required", "items", "enum", "default")


def read_function(node: YamlNode) -> Json:
    """Reads a BFCL doc, an OpenAI, Anthropic or MCP tool, or a JSON Schema with a `title`."""
    try:
        try:
            return read_tool(_checked(node), as_written=True)
        except UsageError:
            # What an MCP server lists was pasted, so what looks like a typo in it is none.
            if not isinstance(node.value, dict) or "inputSchema" not in node.value:
                raise
        return read_tool(node.plain())
    except BadTool as cause:
        node.refuse(f"{cause}.")


def read_parameters(node: YamlNode) -> Json:
    tool = {"name": "function", "parameters": _parameters(node)}
    parameters: Json = read_tool(tool, as_written=True)["parameters"]
    return parameters


def _checked(node: YamlNode) -> Json:
    fields = node.fields()
    if "function" in fields:
        return _checked(node.fields(("type", "function", *_DROPPED_KEYS))["function"])
    if "properties" in fields:
        name = fields.get("name") or fields.get("title") or node.field("name")
        tool = _parameters(node)
    else:
        # Beside whole parameters, an unknown key is some program's own.
        if fields.keys().isdisjoint(PARAMETER_KEYS):
            node.fields(DOC_KEYS)
        node.refuse_near_misses(DOC_KEYS, "key")
        name = node.field("name")
        given = [fields[key] for key in PARAMETER_KEYS if key in fields]
        if len(given) > 1:
            given[1].refuse(f"{given[0].label} and {given[1].label} mean the same. Keep one.")
        tool = {"parameters": _parameters(given[0]) if given else {}}
        if "required" in fields and fields["required"].value is not None:
            tool["required"] = _required(fields["required"], _names(tool["parameters"]))
    if not name.text() or name.text() != name.text().strip():
        name.refuse(f"{name.text()!r} is no function name. Write one, with no space around it.")
    description = _description(fields["description"]) if "description" in fields else ""
    kept = {key: fields[key].plain() for key in KEPT_KEYS if key in fields}
    return tool | {"name": name.text(), "description": description} | kept


def _description(node: YamlNode) -> str:
    return "" if node.value is None else node.text()


def _names(parameters: Json) -> Collection[str]:
    return Schema(parameters).properties if is_whole_schema(parameters) else parameters


def _required(node: YamlNode, known: Collection[str]) -> list[str]:
    names = [each.text() for each in node.one_or_more()]
    for name in names:
        if name not in known:
            node.refuse(unknown_name("required parameter", name, known))
    return names


def _parameters(node: YamlNode) -> Json:
    """An object's schema, a mapping of names to schemas, or a list of named schemas."""
    if node.value is None:
        return {}
    if isinstance(node.value, list):
        return _by_name(node)
    fields = node.fields()
    if "properties" in fields or is_whole_schema(node.value):
        parameters = _schema(node)
        if json_type(parameters.get("type", "object")) != "object":
            node.field("type").refuse_shape("object, as it holds the parameters")
        parameters = parameters if "type" in parameters else {"type": "object"} | parameters
    else:
        listed = isinstance(node.value.get("required"), list)
        parameters = {
            k: _schema(each) for k, each in fields.items() if k != "required" or not listed
        }
    if isinstance(node.value.get("required"), list):
        parameters["required"] = _required(fields["required"], _names(parameters))
    return parameters


def _by_name(node: YamlNode) -> Json:
    named = {}
    for item in node.items():
        if (name := item.field("name").text()) in named:
            item.refuse(f"the parameter {name!r} is listed twice. Keep one.")
        named[name] = _schema(item) | {"name": None}
    return named


def _schema(node: YamlNode) -> Json:
    if node.value is None or node.value is True:
        return {}
    if isinstance(node.value, str):
        return {"type": _type(node)}
    fields = node.fields()
    node.refuse_near_misses(_KEYWORDS, "schema key")
    schema = {key: _keyword(key, field) for key, field in fields.items()}
    if "enum" in fields:
        schema["enum"] = [_constant(item, _meaning(schema)) for item in fields["enum"].items()]
    for key in fields.keys() & {"default", "const"}:
        schema[key] = _constant(fields[key], _meaning(schema))
    return schema


def _keyword(key: str, field: YamlNode) -> Any:
    is_list = isinstance(field.value, list)
    if key == "type":
        return list(map(_type, field.items())) if is_list else _type(field)
    if key in ("description", "title", "pattern", "format"):
        return _description(field)
    if key in NAMED_SUBSCHEMAS:
        inner = {} if field.value is None else field.fields()
        return {name: _schema(each) for name, each in inner.items()}
    if key in SUBSCHEMAS and not isinstance(field.value, bool):
        return list(map(_schema, field.items())) if is_list else _schema(field)
    if key == "required" and not isinstance(field.value, bool):
        return [item.text() for item in field.items()]
    if field.spelling == "" and key != "default":
        field.refuse(f"{key!r} has no value. Inside {{ }}, quote text that holds a comma.")
    return None if key in ("enum", "default", "const") else field.plain()


def _type(node: YamlNode) -> str:
    name = "null" if node.value is None and node.spelling else node.text()
    if not (json_type(name) or is_any(name)) and read_type(name)[0] is None:
        node.refuse(unknown_name("type", name, _TYPE_NAMES))
    return name


def _meaning(schema: Json) -> Schema:
    shape = {key: schema[key] for key in schema.keys() & {"type", "items", "properties"}}
    return Schema(normal_schema(shape, as_written=True))


def _constant(node: YamlNode, schema: Schema) -> Any:
    """Reads a default, enum or const value. It stays text if the schema's type is string."""
    if isinstance(node.value, list):
        return [_constant(item, schema.items) for item in node.items()]
    if isinstance(node.value, dict):
        return {key: _constant(each, schema.of_key(key)) for key, each in node.fields().items()}
    is_text = schema.types - {"null"} == {"string"}
    return node.text() if is_text and node.value is not None else node.plain()
