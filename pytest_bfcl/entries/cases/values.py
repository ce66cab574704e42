"""Reads one expected value of a YAML case as its schema says."""

import json
import re
import unicodedata
from typing import Any

from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.schemas.schema import LITERAL, Schema
from pytest_bfcl.core.schemas.type_names import SCALAR_TYPES
from pytest_bfcl.entries.cases.nodes import YamlNode

_WANTED = {
    "string": "text",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "array": "a list",
    "object": "a mapping",
    "null": "null",
}
_CODE_OR_NUMBER = re.compile(r"0[0-9xo]|\+")


def require_type(node: YamlNode, schema: Schema, found: str) -> None:
    if not schema.types or found in schema.types:
        return
    wanted = " or ".join(_WANTED[name] for name in sorted(schema.types))
    fix = "Fix the value or the function's schema."
    if found in ("array", "object"):
        fix = "For a choice, write {one_of: [a, b]}; add `optional: true` if it may be left out."
    node.refuse_shape(wanted, fix)


def mapping_fields(node: YamlNode, schema: Schema) -> dict[str, YamlNode]:
    require_type(node, schema, "object")
    fields = node.fields(None if schema.open_ended else schema.properties)
    for key in schema.required:
        if key not in fields and not schema.of_key(key).usual:
            node.refuse(f"{node.label} requires {key!r}, so the expected value must give it.")
    return fields


def spellings(text: str) -> list[str]:
    """Pasted text may hold decomposed accents and no-break spaces, which are invisible."""
    return list(dict.fromkeys([text, unicodedata.normalize("NFC", text).replace("\xa0", " ")]))


def read_scalar(node: YamlNode, schema: Schema) -> Any:
    value = _typed(node, schema)
    if (enum := schema.enum) and value is not None and value not in enum:
        node.refuse(unknown_name(f"value of {node.label}", value, map(str, enum)))
    return value


def _typed(node: YamlNode, schema: Schema) -> Any:
    if node.spelling == "":
        node.refuse(f'{node.label} has no value. Write one, or "" or null.')
    types, value = schema.types, node.value
    if isinstance(value, str) and types and "string" not in types and LITERAL.fullmatch(value):
        value = json.loads(value)
    found = SCALAR_TYPES[type(value)]
    if found == "integer" and "number" in types:
        found = "number"
    elif found == "number" and types - {"null"} == {"integer"} and value.is_integer():
        found, value = "integer", int(value)
    if "string" in types and found not in types:
        return node.text()
    if (not types or "string" in types) and _CODE_OR_NUMBER.match(node.spelling or ""):
        node.refuse(
            f"{node.spelling} may be text or a number, and the schema of {node.label} does not "
            f'say which. Write "{node.spelling}" or {value}.'
        )
    require_type(node, schema, found)
    node.plain()
    return value
