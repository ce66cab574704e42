"""Reads what a JSON Schema says about one value."""

from functools import cached_property
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.type_names import SCALAR_TYPES, json_type

_DEEPEST_REFERENCE = 8
_TYPE_NAMES: dict[type, str] = {**SCALAR_TYPES, list: "array", dict: "object"}


class Schema:
    """The schema of one value, with `$ref`, `anyOf` and type lists resolved."""

    def __init__(self, written: Any, root: Json) -> None:
        self.written: Json = written if isinstance(written, dict) else {}
        self._root = root
        self._branches = self._flattened(self.written, 0)
        # An empty set allows any type.
        self.types = self._types()
        self._of_keys: dict[str | None, Schema] = {}

    def _flattened(self, schema: Any, depth: int) -> list[Json]:
        if not isinstance(schema, dict) or depth > _DEEPEST_REFERENCE:
            return [{}]
        if "type" in schema:
            return [schema]
        if isinstance(reference := schema.get("$ref"), str):
            return self._flattened(referenced(reference, self._root), depth + 1)
        options = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
        if not isinstance(options, list):
            return [schema]
        return [branch for option in options for branch in self._flattened(option, depth + 1)]

    def _types(self) -> set[str]:
        types = set()
        for branch in self._branches:
            declared = branch.get("type", "any")
            for name in declared if isinstance(declared, list) else [declared]:
                if not (known := json_type(name)):
                    return set()
                types.add(known)
        if self.written.get("nullable") is True or self.written.get("default", 0) is None:
            types.add("null")
        return types

    def _only(self, key: str) -> Json:
        having = [branch for branch in self._branches if key in branch]
        return having[0] if len(having) == 1 else {}

    @cached_property
    def items(self) -> "Schema":
        return Schema(self._only("items").get("items"), self._root)

    @cached_property
    def properties(self) -> Json:
        properties = self._only("properties").get("properties")
        return properties if isinstance(properties, dict) else {}

    @cached_property
    def required(self) -> list[str]:
        """The keys that a mapping must have. With several kinds of mapping, none is certain."""
        required = self._only("properties").get("required")
        return required if isinstance(required, list) else []

    @cached_property
    def enum(self) -> list[Any] | None:
        others = [branch for branch in self._branches if branch.get("type") != "null"]
        return others[0].get("enum") if len(others) == 1 else None

    @cached_property
    def usual(self) -> list[Any]:
        """The values that mean the same as leaving the value out."""
        default = self.written.get("default")
        return [default] * (default is not None) + [None] * (
            "null" in self.types or ("default" in self.written and default is None)
        )

    @cached_property
    def open_ended(self) -> bool:
        """Whether a mapping may hold keys that `properties` does not list."""
        others = self._only("additionalProperties").get("additionalProperties", False)
        return others is not False or not self.properties

    def of_key(self, key: str) -> "Schema":
        listed = key if key in self.properties else None
        if listed not in self._of_keys:
            others = self._only("additionalProperties").get("additionalProperties")
            self._of_keys[listed] = Schema(self.properties.get(key, others), self._root)
        return self._of_keys[listed]

    def allows(self, name: str | None) -> bool:
        widened = name == "integer" and "number" in self.types
        return not self.types or name in self.types or widened

    def allows_type_of(self, value: Any) -> bool:
        return self.allows(_TYPE_NAMES.get(type(value)))


def referenced(reference: str, root: Json) -> Any:
    """What a `$ref` such as `#/$defs/Name` points at, or None."""
    target: Any = root
    for step in reference.split("/")[1:]:
        target = target.get(step) if isinstance(target, dict) else None
    return target
