"""Converts function docs from the common tool formats to BFCL's."""

from typing import Any

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.type_names import is_any, json_type
from pytest_bfcl.entries.cases.generated_tools import PARAMETER_KEYS, BadTool, read_tool
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.type_expressions import read_type

_KEPT_KEYS = ("strict", "response")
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
_DOC_KEYS = ("name", "description", "required", *PARAMETER_KEYS, *_KEPT_KEYS, *_DROPPED_KEYS)
_TYPE_NAMES = ("string", "integer", "number", "boolean", "array", "object", "null", "any")
_KEYWORDS = ("type", "description", "properties", "required", "items", "enum", "default")
_SCHEMA_KEYS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not")


def read_function(node: YamlNode) -> Json:
    """Reads a BFCL doc, an OpenAI, Anthropic or MCP tool, or a JSON Schema with a `title`."""
    try:
        return _typed_function(node)
    except UsageError:
        # What an MCP server lists was pasted, so what looks like a typo in it is none.
        if not isinstance(node.value, dict) or "inputSchema" not in node.value:
            raise
    try:
        return read_tool(node.plain())
    except BadTool as cause:
        node.refuse(f"{cause}.")


def _typed_function(node: YamlNode) -> Json:
    fields = node.fields()
    if "function" in fields:
        return read_function(node.fields(("type", "function", *_DROPPED_KEYS))["function"])
    parameters: YamlNode | None
    if "properties" in fields:
        name = fields.get("name") or fields.get("title") or node.field("name")
        parameters = node
    else:
        # Beside whole parameters, an unknown key is some program's own.
        if fields.keys().isdisjoint(PARAMETER_KEYS):
            node.fields(_DOC_KEYS)
        node.refuse_near_misses(_DOC_KEYS, "key")
        name = node.field("name")
        given = [fields[key] for key in PARAMETER_KEYS if key in fields]
        if len(given) > 1:
            given[1].refuse(f"{given[0].label} and {given[1].label} mean the same. Keep one.")
        parameters = given[0] if given else None
    if not name.text() or name.text() != name.text().strip():
        name.refuse(f"{name.text()!r} is no function name. Write one, with no space around it.")
    schema = read_parameters(parameters)
    if parameters is not node and "required" in fields and fields["required"].value is not None:
        schema = _with_required(schema, fields["required"], parameters)
    if parameters is node:
        schema = {key: schema[key] for key in schema if key not in ("name", "title", "description")}
    description = _description(fields["description"]) if "description" in fields else ""
    kept = {key: fields[key].plain() for key in _KEPT_KEYS if key in fields}
    return {"name": name.text(), "description": description, "parameters": schema} | kept


def _with_required(schema: Json, beside: YamlNode, parameters: YamlNode | None) -> Json:
    """Some tools have `required` beside `parameters`, and not inside."""
    names = [each.text() for each in beside.one_or_more()]
    for name in names:
        if name not in schema["properties"]:
            beside.refuse(unknown_name("required parameter", name, schema["properties"]))
    stated = parameters and isinstance(parameters.value, dict) and "required" in parameters.value
    return schema | {
        "required": list(dict.fromkeys((schema["required"] if stated else []) + names))
    }


def _description(node: YamlNode) -> str:
    return "" if node.value is None else node.text()


def read_parameters(node: YamlNode | None) -> Json:
    """Reads an object's schema, a mapping of names to schemas, or a list of named schemas."""
    if node is None or node.value is None:
        schema: Json = {}
    elif isinstance(node.value, list):
        schema = _bare_parameters(node, _named(node), None)
    elif "properties" in node.fields() or json_type(node.value.get("type")) == "object":
        schema = _schema(node)
        if json_type(schema.get("type", "object")) != "object":
            node.field("type").refuse_shape("object, as it holds the parameters")
    else:
        fields = node.fields()
        listed = fields.pop("required") if isinstance(node.value.get("required"), list) else None
        schema = _bare_parameters(node, fields, listed)
    complete = schema if "type" in schema else {"type": "object"} | schema
    complete.setdefault("properties", {})
    complete.setdefault("required", [])
    if node is not None and (unknown := set(complete["required"]) - set(complete["properties"])):
        message = unknown_name("required parameter", min(unknown), complete["properties"])
        node.field("required").refuse(message)
    return complete


def _named(node: YamlNode) -> dict[str, YamlNode]:
    named = {}
    for item in node.items():
        if (name := item.field("name").text()) in named:
            item.refuse(f"the parameter {name!r} is listed twice. Keep one.")
        named[name] = item
    return named


def _bare_parameters(node: YamlNode, fields: dict[str, YamlNode], listed: YamlNode | None) -> Json:
    """As in a Python signature, a parameter with no default is required."""
    properties = {name: _schema(field) for name, field in fields.items()}
    if isinstance(node.value, list):
        for schema in properties.values():
            del schema["name"]
    if listed:
        required = [item.text() for item in listed.items()]
    else:
        flags = {name: _required_flag(field) for name, field in fields.items()}
        marks_required = True in flags.values()
        required = [
            name
            for name, flag in flags.items()
            if flag or (flag is None and not marks_required and "default" not in properties[name])
        ]
    return {"properties": properties, "required": required}


def _required_flag(node: YamlNode) -> bool | None:
    written = node.value if isinstance(node.value, dict) else {"type": node.value}
    if isinstance(flag := written.get("required"), bool):
        return flag
    declared = written.get("type")
    return False if isinstance(declared, str) and read_type(declared)[1] else None


def _schema(node: YamlNode) -> Json:
    if node.value is None or node.value is True:
        return {}
    if isinstance(node.value, str):
        return _type(node)
    fields = node.fields()
    node.refuse_near_misses(_KEYWORDS, "schema key")
    schema: Json = {}
    for key, field in fields.items():
        if key == "type":
            if isinstance(field.value, list):
                schema[key] = [_type(each).get("type", "any") for each in field.items()]
            else:
                schema |= _type(field)
        elif key in ("description", "title", "pattern", "format"):
            schema[key] = _description(field)
        elif key in ("properties", "$defs", "definitions"):
            inner = {} if field.value is None else field.fields()
            schema[key] = {name: _schema(each) for name, each in inner.items()}
        elif key in _SCHEMA_KEYS and not isinstance(field.value, bool):
            schemas = [_schema(each) for each in field.one_or_more()]
            schema[key] = schemas if isinstance(field.value, list) else schemas[0]
        elif key == "required":
            if not isinstance(field.value, bool):
                schema[key] = [item.text() for item in field.items()]
        elif field.spelling == "" and key != "default":
            field.refuse(f"{key!r} has no value. Inside {{ }}, quote text that holds a comma.")
        else:
            schema[key] = field.plain() if key not in ("enum", "default", "const") else None
    if "enum" in fields:
        schema["enum"] = [_constant(item, schema) for item in fields["enum"].items()]
    for key in fields.keys() & {"default", "const"}:
        schema[key] = _constant(fields[key], schema)
    # Some write `required: true` on the property, which JSON Schema does not allow.
    if schema.get("properties"):
        for name, field in fields["properties"].fields().items():
            if _required_flag(field) and name not in schema.setdefault("required", []):
                schema["required"].append(name)
    return schema


def _type(node: YamlNode) -> Json:
    name = "null" if node.value is None and node.spelling else node.text()
    schema = {"type": name} if json_type(name) or is_any(name) else read_type(name)[0]
    if schema is None:
        node.refuse(unknown_name("type", name, _TYPE_NAMES))
    return dict(schema)


def _constant(node: YamlNode, schema: Any) -> Any:
    """Reads a default, enum or const value. It stays text if the schema's type is string."""
    if not isinstance(schema, dict):
        return node.plain()
    if isinstance(node.value, list):
        return [_constant(item, schema.get("items")) for item in node.items()]
    if isinstance(node.value, dict):
        properties = schema.get("properties", {})
        return {key: _constant(each, properties.get(key)) for key, each in node.fields().items()}
    declared = schema.get("type", [])
    names = declared if isinstance(declared, list) else [declared]
    is_text = {json_type(name) for name in names} - {"null"} == {"string"}
    return node.text() if is_text and node.value is not None else node.plain()
