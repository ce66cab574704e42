"""Holds a local function's arguments to its annotations, so that its work stays small.

Unchecked, `charge * voltage` would build a list of any size from `[0]` and a large number.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, get_args, get_origin

from pytest_bfcl.core import limits

ARGUMENT_BITS = 256
ARGUMENT_LENGTH = 10_000
_NOUNS = {float: "a number", int: "an integer", str: "text", list: "a list"}
_ACCEPTED: dict[type, tuple[type, ...]] = {float: (int, float), list: (list, tuple)}


def bounded(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        for name, value in signature.bind(*arguments, **keywords).arguments.items():
            size = _checked_size(name, value, signature.parameters[name].annotation)
            limits.require(size, ARGUMENT_LENGTH, f"the size of argument {name}")
        return function(*arguments, **keywords)

    return checked


def _checked_size(name: str, value: Any, annotation: Any) -> int:
    kind = get_origin(annotation) or annotation
    if kind not in _NOUNS:
        return 1
    if not isinstance(value, _ACCEPTED.get(kind, kind)):
        raise TypeError(f"{name} must be {_NOUNS[kind]}, not {type(value).__name__}")
    if isinstance(value, list | tuple):
        (inner,) = get_args(annotation)
        return 1 + sum(_checked_size(f"an item of {name}", item, inner) for item in value)
    if isinstance(value, int):
        limits.require(value.bit_length(), ARGUMENT_BITS, f"the number of bits in {name}")
    return len(value) if isinstance(value, str) else 1
