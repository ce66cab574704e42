"""What a JSON Schema means. No other module follows a `$ref` or combines schemas."""

import json
import re
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any
from urllib.parse import unquote

from pytest_bfcl.core.schemas.type_names import is_any, json_type, type_of

Json = dict[str, Any]
# The keys whose value is a schema or a list of them, and those that hold schemas by name.
SUBSCHEMAS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not")
NAMED_SUBSCHEMAS = ("properties", "$defs", "definitions")
_COMBINING = ("$ref", "allOf", "anyOf", "oneOf")
# Beyond these, a schema is taken to allow any value.
_MOST_BRANCHES, _LONGEST_CHAIN = 256, 32
_CONSTRAINT = re.compile(
    r"'(?:(?:exclusiveM|m)(?:in|ax)\w+|multipleOf|pattern|uniqueItems|contains|not|if|oneOf"
    r"|prefixItems|propertyNames|patternProperties|dependent\w+)': "
)
LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]{0,30})(\.[0-9]+)?")


class _Document:
    """A whole schema, whose references are followed only when a value needs them."""

    def __init__(self, root: Json) -> None:
        self.root = root
        self._followed: dict[str, list[Json]] = {}

    def branches(self, schema: Any, depth: int = 0) -> list[Json]:
        """The plain schemas of which a value must fit one."""
        if not isinstance(schema, dict) or depth > _LONGEST_CHAIN:
            return [{}]
        if schema.keys().isdisjoint(_COMBINING):
            return [schema]
        own = {key: value for key, value in schema.items() if key not in _COMBINING}
        parts = [self.branches(each, depth + 1) for each in _as_list(schema.get("allOf"))]
        if isinstance(reference := schema.get("$ref"), str):
            parts.append(self._follow(reference, depth + 1))
        for options in filter(None, (_as_list(schema.get(key)) for key in ("anyOf", "oneOf"))):
            parts.append([each for option in options for each in self.branches(option, depth + 1)])
        return reduce(_combined, parts, [own]) or [{}]

    def _follow(self, reference: str, depth: int) -> list[Json]:
        if reference not in self._followed:
            # A reference that leads straight back to itself adds nothing.
            self._followed[reference] = [{}]
            self._followed[reference] = self.branches(referenced(reference, self.root), depth)
        return self._followed[reference]


def referenced(reference: str, root: Json) -> Any:
    """What a `$ref` such as `#/$defs/Name` points at, or None."""
    target: Any = root if reference == "#" or reference.startswith("#/") else None
    for step in reference.split("/")[1:]:
        if isinstance(target, list):
            target = {str(index): each for index, each in enumerate(target)}
        key = unquote(step).replace("~1", "/").replace("~0", "~")
        target = target.get(key) if isinstance(target, dict) else None
    return target


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _properties(branch: Json) -> Json:
    return properties if isinstance(properties := branch.get("properties"), dict) else {}


def _enum(branch: Json) -> list[Any] | None:
    listed = [branch["const"]] if "const" in branch else branch.get("enum")
    return listed if isinstance(listed, list) else None


def _types(branch: Json) -> set[str]:
    """Empty where any type will do."""
    declared = branch.get("type") or [type_of(each) for each in _enum(branch) or ()]
    names = list(map(json_type, declared if isinstance(declared, list) else [declared]))
    return set(filter(None, names)) if all(names) else set()


def _combined(firsts: list[Json], seconds: list[Json]) -> list[Json]:
    if len(firsts) * len(seconds) > _MOST_BRANCHES:
        return firsts
    return [both for a in firsts for b in seconds if (both := _both(a, b)) is not None]


def _both(first: Json, second: Json) -> Json | None:
    """The schema of the values that fit both, or None if there is none."""
    both = first | {key: value for key, value in second.items() if key not in first}
    if (ours := _types(first)) and (theirs := _types(second)) and ours != theirs:
        shared = ours & theirs
        if ("integer" in ours and "number" in theirs) or ("number" in ours and "integer" in theirs):
            shared.add("integer")
        if not shared:
            return None
        both["type"] = min(shared) if len(shared) == 1 else sorted(shared)
    if (listed := _enum(first)) and (others := _enum(second)):
        both["enum"] = [each for each in listed if each in others]
    if "items" in first and "items" in second:
        both["items"] = {"allOf": [first["items"], second["items"]]}
    if "properties" in first and "properties" in second:
        ones, twos = _properties(first), _properties(second)
        twice = {key: {"allOf": [ones[key], twos[key]]} for key in ones.keys() & twos.keys()}
        both["properties"] = ones | twos | twice
    if "required" in first and "required" in second:
        names = [*_as_list(first["required"]), *_as_list(second["required"])]
        both["required"] = list(dict.fromkeys(map(str, names)))
    return both


def _either(schemas: list[Any]) -> Any:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def _is_open(branch: Json) -> bool:
    further = branch.get("additionalProperties", False) is not False
    return further or "patternProperties" in branch or not _properties(branch)


class Schema:
    """The schema of one value. It is the root of its own references, unless `within` another."""

    def __init__(self, written: Any, within: "Schema | None" = None) -> None:
        self.written: Json = written if isinstance(written, dict) else {}
        self._document: _Document = within._document if within else _Document(self.written)
        self.branches = self._document.branches(self.written)
        self._of_keys: dict[str | None, Schema] = {}

    @cached_property
    def types(self) -> set[str]:
        """An empty set allows any type."""
        found = list(map(_types, self.branches))
        if not all(found):
            return set()
        nullable = any(each.get("nullable") is True for each in self.branches)
        types = set[str]().union(*found)
        return types | {"null"} if nullable or self.defaults == [None] else types

    @cached_property
    def defaults(self) -> list[Any]:
        """The default as a list of one, or an empty list."""
        found = [each["default"] for each in self.branches if "default" in each]
        return found[:1] if found == found[:1] * len(self.branches) else []

    def _allowing(self, name: str) -> list[Json]:
        return [each for each in self.branches if name in (_types(each) or {name})]

    @cached_property
    def items(self) -> "Schema":
        return Schema(_either([each.get("items") for each in self._allowing("array")]), self)

    @cached_property
    def properties(self) -> dict[str, None]:
        """The keys that a mapping is described to have, in their order."""
        return dict.fromkeys(key for each in self._allowing("object") for key in _properties(each))

    @cached_property
    def required(self) -> list[str]:
        """The keys that every mapping must have."""
        first, *others = [_as_list(e.get("required")) for e in self._allowing("object")] or [[]]
        return [key for key in first if isinstance(key, str) and all(key in e for e in others)]

    @cached_property
    def enum(self) -> list[Any] | None:
        listed = [_enum(each) for each in self.branches if _types(each) != {"null"}]
        return [value for each in listed for value in each or ()] if all(listed) else None

    @cached_property
    def usual(self) -> list[Any]:
        """The values that mean the same as leaving the value out."""
        values = [each for each in self.defaults if each is not None]
        if (
            values
            and type(values[0]) is float
            and values[0].is_integer()
            and "integer" in self.types
        ):
            # A table has made 50.0 of 50.
            values = [int(values[0])]
        if values and not self.allows_type_of(values[0]) and LITERAL.fullmatch(str(values[0])):
            # Loose schemas quote their defaults, or give a number for a text.
            values = [json.loads(values[0]) if isinstance(values[0], str) else str(values[0])]
        return [*values, None] if "null" in self.types or self.defaults == [None] else values

    @cached_property
    def open_ended(self) -> bool:
        """Whether a mapping may hold keys that `properties` does not list."""
        return any(map(_is_open, self._allowing("object") or [{}]))

    @cached_property
    def has_constraints(self) -> bool:
        """Whether it may ask more of a value than its type, its keys and one of an `enum`."""
        return bool(_CONSTRAINT.search(repr(self._document.root)))

    def of_key(self, key: str) -> "Schema":
        listed = key if key in self.properties else None
        if listed not in self._of_keys:
            mappings = (e for e in self._allowing("object") if key in _properties(e) or _is_open(e))
            options = [_properties(e).get(key, e.get("additionalProperties")) for e in mappings]
            self._of_keys[listed] = Schema(_either(options), self)
        return self._of_keys[listed]

    def allows(self, name: str | None) -> bool:
        widened = name == "integer" and "number" in self.types
        return not self.types or name in self.types or widened

    def allows_type_of(self, value: Any) -> bool:
        return self.allows(type_of(value))


def written_out(
    schema: Any, root: Json, dropped: Iterable[str], parents: Iterable[str] = ()
) -> Any:
    """Replaces each `$ref` by its target. One that recurses becomes a plain object."""
    if isinstance(schema, list):
        return [written_out(each, root, dropped, parents) for each in schema]
    if not isinstance(schema, dict):
        return schema
    own = {key: value for key, value in schema.items() if key not in (*dropped, "$defs", "$ref")}
    for key in own.keys() & SUBSCHEMAS:
        own[key] = written_out(own[key], root, dropped, parents)
    for key, each in _properties(own).items():
        own["properties"] = own["properties"] | {key: written_out(each, root, dropped, parents)}
    if (reference := schema.get("$ref")) is None:
        return own
    if reference in parents:
        return {"type": "object"} | own
    target = referenced(reference, root) or {}
    return written_out(target, root, dropped, (*parents, reference)) | own


def standard(schema: Any) -> Any:
    """Only the type names change, to those that JSON Schema knows."""
    if isinstance(schema, list):
        return [standard(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = dict(schema)
    declared = schema.get("type")
    if is_any(declared):
        del schema["type"]
    elif isinstance(declared, list):
        schema["type"] = [json_type(each) or each for each in declared]
    elif declared is not None:
        schema["type"] = json_type(declared) or "string"
    for key in schema.keys() & SUBSCHEMAS:
        schema[key] = standard(schema[key])
    for key in schema.keys() & NAMED_SUBSCHEMAS:
        schema[key] = {name: standard(each) for name, each in schema[key].items()}
    return schema
