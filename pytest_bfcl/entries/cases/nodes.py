"""Wraps a case file's values with their locations, so that errors can name the line."""

import difflib
import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.yamlfiles import Located, LocatedList


@lru_cache(maxsize=256)
def _is_near(key: str, known: tuple[str, ...]) -> bool:
    # Keywords in camel case, such as `minProperties`, and extensions are meant as they stand.
    meant = not key[1:].islower() or key.startswith(("$", "x-"))
    return not meant and bool(difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.75))


@dataclass(slots=True)
class YamlNode:
    value: Any
    where: str
    label: str
    # The source text of a number, boolean or null.
    spelling: str | None = None

    def refuse(self, message: str) -> NoReturn:
        raise UsageError(f"{self.where}: {message}")

    def refuse_shape(self, wanted: str, fix: str = "") -> NoReturn:
        self.refuse(f"{self.label} must be {wanted}, not {self._described()}. {fix}".strip())

    def _described(self) -> str:
        if isinstance(self.value, dict):
            return "a mapping"
        if isinstance(self.value, list):
            return "a list"
        if self.spelling is not None:
            return self.spelling or "empty"
        return "empty" if self.value is None else f"{self.value!r:.60}"

    def _child(self, key: Any, label: str) -> "YamlNode":
        parent = self.value
        if isinstance(parent, Located | LocatedList):
            return YamlNode(parent[key], parent.where(key), label, parent.children[key].spelling)
        return YamlNode(parent[key], self.where, label)

    def fields(
        self, known: Collection[str] | None = None, what: str = "key"
    ) -> dict[str, "YamlNode"]:
        if not isinstance(self.value, dict):
            self.refuse_shape("a mapping")
        fields = {key: self._child(key, f"`{key}`") for key in self.value}
        for key, field in fields.items():
            if known is not None and key not in known:
                field.refuse(unknown_name(what, key, known))
        return fields

    def refuse_near_misses(self, known: tuple[str, ...], what: str) -> None:
        """Catches typos in a mapping that may also have unknown keys."""
        for key in self.value:
            if key not in known and _is_near(key, known):
                self._child(key, key).refuse(unknown_name(what, key, known))

    def field(self, key: str) -> "YamlNode":
        """Returns the node of a required key."""
        if not isinstance(self.value, dict):
            self.refuse_shape("a mapping")
        if key not in self.value:
            self.refuse(f"{self.label} has no `{key}`. Add it.")
        return self._child(key, f"`{key}`")

    def items(self) -> list["YamlNode"]:
        if not isinstance(self.value, list):
            self.refuse_shape("a list")
        label = f"an item of {self.label}"
        return [self._child(index, label) for index in range(len(self.value))]

    def one_or_more(self) -> list["YamlNode"]:
        """A list of one may be written without the list."""
        return self.items() if isinstance(self.value, list) else [self]

    def text(self) -> str:
        """Returns the text as it was written, even if YAML reads it as a number."""
        if isinstance(self.value, str):
            return self.value
        if not self.spelling:
            self.refuse_shape("text", "Put it in quotes.")
        return self.spelling

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse_shape("true or false")
        return self.value

    def plain(self) -> Any:
        """Returns a copy that holds only JSON values."""
        if isinstance(self.value, dict):
            return {key: field.plain() for key, field in self.fields().items()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.items()]
        if isinstance(self.value, float) and not math.isfinite(self.value):
            self.refuse_shape("a finite number", "If it is text, put it in quotes.")
        return self.value
