"""A tool's normal form, from any of the usual ways to write one.

Whatever can be used is accepted. What people type is checked for typos before it gets here.
"""

from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import NAMED_SUBSCHEMAS, SUBSCHEMAS, Schema
from pytest_bfcl.core.schemas.type_names import is_any, json_type
from pytest_bfcl.entries.type_expressions import read_type

# Gemini's, and pydantic-ai's.
_WHOLE_SCHEMAS = ("parametersJsonSchema", "parameters_json_schema")
PARAMETER_KEYS = ("parameters", "input_schema", "inputSchema", *_WHOLE_SCHEMAS)
# Beside its parameters, these keys of a tool that a person wrote reach the model.
KEPT_KEYS = ("strict", "response")
_LIST_KEYS = (
    "result",
    "tools",
    "functions",
    "function_declarations",
    "functionDeclarations",
    "function_tools",
)
# Settings of Gemini's and Bedrock's, which stand where tools do.
_NO_TOOLS = ("cachePoint", "functionCallingConfig")
_OUTPUT_KEYS = ("response", "responses", "returns", "results", "outputSchema", "output_schema")
_LISTED = ("anyOf", "oneOf", "allOf", "prefixItems")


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
        if any(map(value.get, _NO_TOOLS)):
            return []
        if isinstance(spec := value.get("toolSpec"), dict):
            schema = spec.get("inputSchema")
            return [spec | {"inputSchema": schema.get("json") if type(schema) is dict else schema}]
    return [value]


def read_tool(tool: Any, as_written: bool = False) -> Json:
    """Returns the function's doc. Raises BadTool.

    `as_written` keeps a person's type names and order of keys, which the model then sees.
    """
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
    for key in () if written else tool.keys() - {"name", "description", *_OUTPUT_KEYS}:
        if key != "properties" and type(tool[key]) is dict and tool[key].get("properties"):
            raise BadTool(f"the parameters of {name:.60} are under the unknown key {key!r:.60}")
    if not written and isinstance(tool.get("properties"), dict):
        written = {key: tool[key] for key in tool if key not in ("name", "title", "description")}
    if isinstance(written, list) and all(isinstance(e, dict) and "name" in e for e in written):
        written = {str(each["name"]): each | {"name": None} for each in written}
    if not isinstance(written, dict):
        raise BadTool(f"the parameters of {name:.60} are not a mapping")
    parameters = _parameters(written, tool.get("required"), as_written)
    doc = {
        "name": name,
        "description": str(tool.get("description") or ""),
        "parameters": parameters,
    }
    kept = KEPT_KEYS if as_written else (["strict"] if tool.get("strict") is True else [])
    return doc | {key: tool[key] for key in kept if key in tool}


def _parameters(written: Json, beside: Any, as_written: bool) -> Json:
    listed = [each for each in (written.get("required"), beside) if isinstance(each, list)]
    stated = [name for each in listed for name in each]
    if is_whole_schema(written):
        schema = normal_schema(written, as_written)
        # Chat templates show only the parameters that stand at the top.
        if schema.keys() & {"$ref", "allOf"} and len(merged := Schema(schema).branches) == 1:
            schema = merged[0]
        required = [*schema.get("required", ()), *stated]
    else:
        bare = {key: each for key, each in written.items() if isinstance(each, dict | str)}
        schema = normal_schema({"properties": bare}, as_written)
        # As in a Python signature, a parameter with no default is required.
        unmarked = [key for key, each in bare.items() if not _is_optional(each)]
        required = stated if listed else schema.get("required") or unmarked
    names, known = list(dict.fromkeys(map(str, required))), Schema(schema).properties
    # JSON Schema lets a name be required that has no schema of its own.
    properties = schema.get("properties", {}) | {name: {} for name in names if name not in known}
    if not (as_written and "type" in schema):
        schema = {"type": "object"} | schema | {"type": "object"}
    return schema | {"properties": properties, "required": names}


def is_whole_schema(parameters: Json) -> bool:
    """Otherwise it maps names to schemas, and a parameter may be called `type` or `properties`."""
    properties = parameters.get("properties", 0)
    return (
        json_type(parameters.get("type")) == "object"
        or parameters.get("type") == "OBJECT"
        or any(isinstance(parameters.get(key), str) for key in ("$schema", "$ref"))
        or any(isinstance(parameters.get(key), list) for key in _LISTED)
        or properties is None
        or (isinstance(properties, dict) and not isinstance(properties.get("type"), str))
    )


def _is_optional(written: Any) -> bool:
    if isinstance(written, str):
        return read_type(written)[1]
    declared = written.get("type")
    marked = written.get("required") is False or written.get("optional") is True
    return marked or "default" in written or (isinstance(declared, str) and read_type(declared)[1])


def normal_schema(written: Any, as_written: bool) -> Json:
    if isinstance(written, str):
        return _typed(written, as_written) or {"description": written}
    if not isinstance(written, dict):
        return {}
    schema: Json = {}
    for key, value in written.items():
        if key == "type":
            schema.update(_typed(value, as_written))
        elif key in NAMED_SUBSCHEMAS:
            # A table, as in `datasets`, gives each mapping the keys of all others, with nulls.
            if isinstance(value, dict):
                named = (each for each in value.items() if each[1] is not None)
                schema[key] = {name: normal_schema(each, as_written) for name, each in named}
        elif value is None:
            if key in ("default", "const"):
                schema[key] = None
        elif key in SUBSCHEMAS:
            if isinstance(value, list):
                schema[key] = [normal_schema(each, as_written) for each in value]
            elif key not in _LISTED:
                schema[key] = value if isinstance(value, bool) else normal_schema(value, as_written)
        elif key == "required":
            if isinstance(value, list):
                schema[key] = [name for name in value if isinstance(name, str)]
        elif key != "enum" or isinstance(value, list):
            schema[key] = value
    # Some write `required: true` on the property, which JSON Schema does not allow.
    for name in schema.get("properties", ()):
        each = written["properties"][name]
        flagged = isinstance(each, dict) and each.get("required") is True
        if flagged and name not in schema.setdefault("required", []):
            schema["required"].append(name)
    return schema


def _typed(declared: Any, as_written: bool) -> Json:
    """The schema's keys for a type. An unknown type allows any value."""
    if isinstance(declared, list):
        names = [_typed(each or "null", as_written).get("type") for each in declared]
        return {"type": names} if names and all(isinstance(e, str) for e in names) else {}
    if not isinstance(declared, str):
        return {}
    if as_written and (json_type(declared) or is_any(declared)):
        return {"type": declared}
    return {"type": known} if (known := json_type(declared)) else dict(read_type(declared)[0] or {})
