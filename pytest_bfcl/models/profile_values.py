"""Typed values of a profile file. No message quotes a value: it could be a key."""

import json
import math
import os
import re
import shlex
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from pytest_bfcl.errors import UsageError, unknown_name
from pytest_bfcl.records import Json
from pytest_bfcl.yamlfiles import Located, LocatedList

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LOCAL_PATH = re.compile(r"(\.\.?|~)([/\\]|$)")
_FLAG_AND_VALUE = re.compile(r"(--?[\w.-]+)\s+(.+)", re.DOTALL)
_NAME_OF_A_KEY = re.compile(r"[\w .<-]{1,28}")


@dataclass(frozen=True)
class Value:
    """One value, which knows its place in the file."""

    parent: Located | LocatedList
    key: Any
    label: str

    @property
    def raw(self) -> Any:
        return self.parent[self.key]

    @property
    def where(self) -> str:
        return self.parent.where(self.key)

    def refuse(self, wanted: str) -> NoReturn:
        raise UsageError(f"{self.where}: `{self.label}` must be {wanted}.")

    def text(self) -> str:
        """`3.10` stays as it was written."""
        if isinstance(self.raw, dict | list) or self.raw is None:
            self.refuse("text. Quote text that starts with a bracket or holds `: `")
        return str(self.parent.spelling(self.key) or self.raw)

    def name(self) -> str:
        return self.text().strip() or self.refuse("a name, and is empty")

    def choice(self, *known: str) -> str:
        name = self.name().lower()
        return name if name in known else self.refuse(f"one of {', '.join(known)}")

    def switch(self) -> bool:
        word = str(self.raw).strip().lower()
        return _TRUTH[word] if word in _TRUTH else self.refuse("true or false")

    def number(self, wanted: str, fits: Callable[[float], bool]) -> float:
        try:
            number = self.raw if type(self.raw) is int else float(str(self.raw))
            valid = math.isfinite(number) and fits(number)
        except (ValueError, OverflowError):
            valid = False
        return number if valid else self.refuse(wanted)

    def count(self) -> int:
        return int(self.number("a whole number from 1, like 4096", lambda n: n >= 1 and n % 1 == 0))

    def seconds(self) -> float:
        return self.number("a number of seconds above 0, like 600", lambda n: n > 0)

    def amount(self) -> float:
        return self.number("a number from 0, like 0.7", lambda n: n >= 0)

    def path(self) -> Path:
        folder = Path(self.parent.file).absolute().parent
        return Path(os.path.normpath(folder / os.path.expanduser(self.name())))  # noqa: PTH111

    def checkpoint(self) -> str:
        """A hub id or a server's name for a model, else a path from the file's folder."""
        name = self.name()
        local = _LOCAL_PATH.match(name) or ("/" in name and os.path.exists(self.path()))  # noqa: PTH110
        return str(self.path()) if local else name

    def items(self) -> list["Value"]:
        """A single value stands for a list of one."""
        if not isinstance(self.raw, LocatedList):
            return [self]
        return [Value(self.raw, index, self.label) for index in range(len(self.raw))]

    def names(self) -> tuple[str, ...]:
        return tuple(each.name() for each in self.items())

    def words(self) -> tuple[str, ...]:
        """Command-line arguments: a list, or one line as a shell would split it."""
        if isinstance(self.raw, str):
            try:
                return tuple(shlex.split(self.raw))
            except ValueError:
                self.refuse("a list of arguments, or a line in which every quote is closed")
        words: list[str] = []
        for text in (each.text() for each in self.items()):
            pair = _FLAG_AND_VALUE.fullmatch(text)
            words += pair.groups() if pair else [text]
        return tuple(words)

    def entries(self) -> dict[str, "Value"]:
        if not isinstance(self.raw, Located):
            self.refuse("a mapping: indented lines of `key: value`")
        return {key: Value(self.raw, key, key) for key in self.raw}

    def json(self) -> Json:
        for each in self.entries().values():
            each._require_unambiguous()
        try:
            plain: Json = json.loads(json.dumps(self.raw, allow_nan=False))
        except ValueError:
            self.refuse("JSON, which has no .inf or .nan")
        return plain

    def _require_unambiguous(self) -> None:
        """`enable_thinking: off` would reach a template as text, which is true."""
        if isinstance(self.raw, dict | list):
            for each in self.items() if isinstance(self.raw, list) else self.entries().values():
                each._require_unambiguous()
        elif isinstance(self.raw, str) and self.parent.spelling(self.key):
            self.refuse("true or false, or in quotes if it is text")

    def record(self, readers: Mapping[str, Callable[["Value"], Any]], *required: str) -> Json:
        """A mapping with known keys. A key with no value is read as None."""
        entries = self.entries()
        require_known_keys(self.raw, readers)
        record = {k: None if each.raw is None else readers[k](each) for k, each in entries.items()}
        if missing := [key for key in required if record.get(key) is None]:
            self.refuse(f"a mapping with {' and '.join(f'`{key}`' for key in missing)} in it")
        return record


def require_known_keys(mapping: Located, known: Collection[str]) -> None:
    for key in mapping:
        if key not in known:
            # In `{api_key:sk-1}` the missing space makes the value a part of the key.
            shown = key if _NAME_OF_A_KEY.fullmatch(key) else re.split(r"\W", key)[0][:12] + "..."
            raise UsageError(f"{mapping.where(key)}: {unknown_name('key', shown, known)}")
