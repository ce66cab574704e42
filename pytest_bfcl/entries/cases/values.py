"""Expands an expected value into all the values that it allows, using the argument's schema."""

import itertools
import json
import math
import re
import unicodedata
from typing import Any, NoReturn

from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.type_names import SCALAR_TYPES
from pytest_bfcl.entries.cases.nodes import YamlNode

MAX_COMBINATIONS = 1_000
LEFT_OUT: Any = object()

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
_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]{0,30})(\.[0-9]+)?")


def is_wildcard(node: YamlNode, schema: Schema) -> bool:
    """Whether the node is `{any: true}`, with or without `optional`."""
    if not isinstance(node.value, dict) or "any" in schema.properties:
        return False
    return node.value.get("any") is True and node.value.keys() <= {"any", "optional"}


def is_optional(node: YamlNode) -> bool:
    return "optional" in node.value and node.field("optional").flag()


def choices_in(node: YamlNode, schema: Schema) -> tuple[list[YamlNode], bool]:
    """Returns the items of `{one_of: [...]}`, or else the node itself, and the `optional` flag."""
    if not isinstance(node.value, dict) or "one_of" not in node.value:
        return [node], False
    if "one_of" in schema.properties:
        return [node], False
    fields = node.fields(("one_of", "optional"))
    optional = is_optional(node)
    choices = fields["one_of"].items()
    if not choices and not optional:
        node.refuse("`one_of` is empty, so nothing could pass. List the allowed values.")
    for choice in choices:
        choice.label = node.label
    return choices, optional


def alternatives(node: YamlNode, schema: Schema) -> list[Any]:
    """Returns every value that passes, followed by LEFT_OUT if the value is optional."""
    choices, optional = choices_in(node, schema)
    values = [value for choice in choices for value in _values(choice, schema)]
    return [*values, LEFT_OUT] if optional else values


def single_value(node: YamlNode, schema: Schema) -> Any:
    values = alternatives(node, schema)
    if len(values) != 1 or values[0] is LEFT_OUT:
        refuse_matcher(node, "one_of")
    return values[0]


def require_type(node: YamlNode, schema: Schema, found: str) -> None:
    if not schema.types or found in schema.types:
        return
    wanted = " or ".join(_WANTED[name] for name in sorted(schema.types))
    fix = "Fix the value or the function's schema."
    if found in ("array", "object"):
        fix = "For a choice, write {one_of: [a, b]}; add `optional: true` if it may be left out."
    node.refuse_shape(wanted, fix)


def mapping_fields(node: YamlNode, schema: Schema) -> dict[str, YamlNode]:
    if is_wildcard(node, schema):
        refuse_matcher(node, "any")
    require_type(node, schema, "object")
    fields = node.fields(None if schema.open_ended else schema.properties)
    for key in schema.required:
        if key not in fields and not schema.of_key(key).usual:
            node.refuse(f"{node.label} requires {key!r}, so the expected value must give it.")
    return fields


def refuse_matcher(node: YamlNode, kind: str) -> NoReturn:
    node.refuse(
        f"{node.label} is handed to your code, so it takes one value and no `{kind}`. "
        "Matchers work under `expect`."
    )


def spellings(text: str) -> list[str]:
    """Pasted text may hold decomposed accents and no-break spaces, which are invisible."""
    return list(dict.fromkeys([text, unicodedata.normalize("NFC", text).replace("\xa0", " ")]))


def _values(node: YamlNode, schema: Schema) -> list[Any]:
    if isinstance(node.value, dict):
        fields = mapping_fields(node, schema)
        options = [alternatives(field, schema.of_key(key)) for key, field in fields.items()]
        return [
            {key: value for key, value in zip(fields, values, strict=True) if value is not LEFT_OUT}
            for values in combinations(node, options)
        ]
    if isinstance(node.value, list):
        require_type(node, schema, "array")
        items = schema.items
        return combinations(node, [alternatives(item, items) for item in node.items()])
    value = _scalar(node, schema)
    if (enum := schema.enum) and value is not None and value not in enum:
        node.refuse(unknown_name(f"value of {node.label}", value, map(str, enum)))
    return [value]


def combinations(node: YamlNode, options: list[list[Any]]) -> list[list[Any]]:
    if math.prod(map(len, options)) > MAX_COMBINATIONS:
        node.refuse(
            f"the choices inside {node.label} make over {MAX_COMBINATIONS:,} combinations. "
            "Allow fewer."
        )
    products = itertools.product(*options)
    if isinstance(node.value, dict):
        return list(map(list, products))
    return [[value for value in values if value is not LEFT_OUT] for values in products]


def _scalar(node: YamlNode, schema: Schema) -> Any:
    if node.spelling == "":
        node.refuse(f'{node.label} has no value. Write one, or "" or null.')
    types, value = schema.types, node.value
    if isinstance(value, str) and types and "string" not in types and _LITERAL.fullmatch(value):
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
