"""Reads the value of a setting, whether it came as a flag, an ini key or a keyword argument."""

import math
import os
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import UsageError


def number(kind: type, low: float, high: float = math.inf, unit: str = "") -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            if low <= (value := kind(text.removesuffix(unit))) <= high and math.isfinite(value):
                return value
        except (ValueError, OverflowError):
            pass
        upper = f"to {high:g}" if high < math.inf else "up"
        raise ValueError(f"a {'whole ' if kind is int else ''}number from {low:g} {upper}")

    return parse


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return text.lower()

    return parse


def parse_shard(text: str) -> list[int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise ValueError("I/N with I from 1 to N, like 1/4")
    return [int(found[1]), int(found[2])]


def parse_floor(text: str) -> tuple[str, float]:
    name, _, minimum = text.rpartition("=")
    try:
        if name.strip():
            return name.strip(), PERCENT(minimum.strip())
    except ValueError:
        pass
    raise ValueError("NAME=PERCENT with a percentage from 0 to 100, like multi_turn=45")


def parse_column(text: str) -> tuple[str, str]:
    name, _, path = map(str.strip, text.partition("="))
    if name not in ("messages", "tools", "answer", "system", "id") or not path:
        raise ValueError("NAME=PATH, where NAME is messages, tools, answer, system or id")
    return name, path


PERCENT = number(float, 0, 100, unit="%")
COUNT = number(int, 1)
SECONDS = number(float, 0.001)


class Option(NamedTuple):
    """One setting. With no `metavar` it is a switch, and with `many` it may be repeated."""

    name: str
    metavar: str | None
    help: str
    parse: Callable[[str], Any]
    many: bool

    @property
    def flag(self) -> str:
        return f"--bfcl-{self.name.replace('_', '-')}"

    @property
    def declaration(self) -> dict[str, Any]:
        """For argparse. Values stay text there, so that every front checks them alike."""
        if self.metavar is None:
            return {"action": "store_true", "default": None, "help": self.help}
        action = "append" if self.many else "store"
        return {"action": action, "metavar": self.metavar, "help": self.help}

    def value(self, given: Any, origin: str, folder: Path) -> Any:
        """`given` is text or the natural Python value. Paths start at `folder`."""
        if self.metavar is None:
            if given not in (True, False):
                raise UsageError(f"{origin} takes True or False, not {given!r}.")
            return bool(given)
        texts = self._texts(given)
        if self.metavar.endswith(",..."):
            texts = [part for text in texts for part in text.split(",") if part.strip()]
        values = [self._parsed(text.strip(), origin, folder) for text in texts or [""]]
        return values if self.many else values[0]

    def _texts(self, given: Any) -> list[str]:
        if isinstance(given, Mapping) and self.many:
            return [f"{name}={value}" for name, value in given.items()]
        if isinstance(given, str) or not isinstance(given, Iterable):
            return [str(given)]
        texts = list(map(str, given))
        if self.many:
            return texts
        if self.metavar == "ARGS":
            return [shlex.join(texts)]
        return ["/".join(texts) if self.metavar == "I/N" else str(given)]

    def _parsed(self, text: str, origin: str, folder: Path) -> Any:
        try:
            if not text:
                raise ValueError(self.metavar)
            if self.metavar in ("PATH", "DIR", "FILE"):
                return os.path.normpath(folder / Path(text).expanduser())
            return self.parse(text)
        except ValueError as wanted:
            raise UsageError(f"{origin} takes {wanted}, not {text!r}.") from None
