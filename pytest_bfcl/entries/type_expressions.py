"""Turns a type as Python's docstrings spell it, such as `List[int], optional`, into a schema."""

import ast
import re
from functools import lru_cache

from pytest_bfcl.core.literals import parse_expression
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.type_names import is_any, json_type

_OPTIONAL = re.compile(r"[,(]\s*(optional|default)\b.*", re.IGNORECASE | re.DOTALL)
_OTHER_NAMES = {"set": "array", "sequence": "array", "iterable": "array", "mapping": "object"}
_LONGEST = 200


@lru_cache(maxsize=1024)
def read_type(text: str) -> tuple[Json | None, bool]:
    """Returns the schema, or None for an unknown type, and whether the value is optional."""
    bare = _OPTIONAL.sub("", text[:_LONGEST]).strip()
    optional = bare != text.strip() or bare.startswith("Optional[")
    try:
        return _schema(parse_expression(re.sub(r"\bor\b", "|", bare))), optional
    except SyntaxError:
        return None, optional


def _schema(node: ast.expr) -> Json | None:
    if isinstance(node, ast.BinOp):
        return union([_schema(node.left) or {}, _schema(node.right) or {}])
    inner = node.slice if isinstance(node, ast.Subscript) else ast.Tuple([])
    listed = inner.elts if isinstance(inner, ast.Tuple) else [inner]
    arguments = [_schema(each) or {} for each in listed if ast.unparse(each) != "..."]
    name = ast.unparse(node.value if isinstance(node, ast.Subscript) else node)
    name = name.removeprefix("typing.").lower()
    if name in ("union", "optional"):
        return union([*arguments, {"type": "null"}] if name == "optional" else arguments)
    known = "null" if name == "none" else json_type(name) or _OTHER_NAMES.get(name)
    if known == "array":
        return {"type": known, "items": union(arguments)}
    return {"type": known} if known else {} if is_any(name) else None


def union(schemas: list[Json]) -> Json:
    distinct = [schema for index, schema in enumerate(schemas) if schema not in schemas[:index]]
    if not distinct or {} in distinct:
        return {}
    if len(distinct) == 1:
        return distinct[0]
    others = [schema for schema in distinct if schema != {"type": "null"}]
    if len(others) > 1 or not isinstance(others[0].get("type"), str):
        return {"anyOf": distinct}
    nullable = others[0] | {"type": [others[0]["type"], "null"]}
    return nullable | ({"enum": [*nullable["enum"], None]} if "enum" in nullable else {})
