"""Matches text against a case's regular expression, and makes up a text that matches."""

import importlib
import re
import string
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pytest_bfcl.core import limits

_LONGEST_TEXT_FOR_BACKTRACKING = 2_000
_LONGEST_EXAMPLE = 10_000
_CANDIDATES = string.ascii_letters + string.digits + " _-.,"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_CATEGORIES |= {f"NOT_{name}": escape.upper() for name, escape in _CATEGORIES.items()}


@lru_cache(maxsize=1024)
def full_matcher(expression: str) -> Callable[[str], bool]:
    """Raises re.error."""
    slow = re.compile(expression).fullmatch
    return _linear(f"^(?:{expression})$") or _bounded(slow)


@lru_cache(maxsize=1024)
def searcher(expression: str) -> Callable[[str], bool]:
    """For a schema's `pattern`, which may match anywhere. Raises re.error."""
    return _linear(expression) or _bounded(re.compile(expression).search)


def _linear(expression: str) -> Callable[[str], bool] | None:
    """The text is a model's, so pydantic's linear-time engine goes first."""
    from pydantic_core import SchemaError, SchemaValidator, core_schema

    try:
        schema = core_schema.str_schema(pattern=expression, regex_engine="rust-regex")
        return SchemaValidator(schema).isinstance_python
    except SchemaError:
        return None


def _bounded(backtracking: Callable[[str], object]) -> Callable[[str], bool]:
    def matches(text: str) -> bool:
        what = "the length of a text for a regex with lookaround or backreferences"
        limits.require(len(text), _LONGEST_TEXT_FOR_BACKTRACKING, what)
        return bool(backtracking(text))

    return matches


def example_of(expression: str) -> str:
    """Ignores lookaround, so the caller must check the text."""
    parser = importlib.import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
    return _text(parser.parse(expression), {})


def _text(parts: Any, groups: dict[int, str]) -> str:
    return "".join(_part(str(code), argument, groups) for code, argument in parts)


def _part(code: str, argument: Any, groups: dict[int, str]) -> str:
    match code:
        case "LITERAL":
            return chr(argument)
        case "ANY":
            return "a"
        case "NOT_LITERAL":
            return "b" if chr(argument) == "a" else "a"
        case "IN":
            return _member([(str(kind), value) for kind, value in argument])
        case "BRANCH":
            return _text(argument[1][0], groups)
        case "SUBPATTERN":
            groups[argument[0]] = _text(argument[-1], groups)
            return groups[argument[0]]
        case "ATOMIC_GROUP":
            return _text(argument, groups)
        case "GROUPREF":
            return groups.get(argument, "")
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            once = _text(argument[2], groups)
            return once * min(argument[0], _LONGEST_EXAMPLE // max(len(once), 1))
    return ""


def _member(members: list[tuple[str, Any]]) -> str:
    def listed(character: str) -> bool:
        return any(
            re.match(_CATEGORIES[str(value).removeprefix("CATEGORY_")], character)
            if kind == "CATEGORY"
            else ord(character) in (range(value[0], value[1] + 1) if kind == "RANGE" else [value])
            for kind, value in members
        )

    kind, value = members[0]
    if kind in ("LITERAL", "RANGE"):
        return chr(value[0] if kind == "RANGE" else value)
    return next((each for each in _CANDIDATES if listed(each) != (kind == "NEGATE")), "")
