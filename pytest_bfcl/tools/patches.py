"""Gives a module's copy what a test or a script has set on the module since it was imported.

Otherwise a world would talk to the real service that a team has replaced with a fake.
"""

import copy
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_SCALARS = (str, bytes, int, float, bool, type(None))
_DEEPEST = 3
_ABSENT = object()


def carry_over(usual: Any, fresh: Any, owns: Callable[[object], bool], depth: int = 0) -> None:
    """`owns` tells the team's own classes."""
    is_teams = depth == 0 or owns(fresh if inspect.isclass(fresh) else type(fresh))
    for name, value in list(vars(usual).items()):
        made = vars(fresh).get(name, _ABSENT)
        if value is made or name.startswith(("__", "@")) or inspect.ismodule(value):
            continue
        if not is_teams:
            # Of a library's object, only a method that was replaced counts.
            if made is _ABSENT and callable(value):
                setattr(fresh, name, value)
        elif _is_plain(value) and (made is _ABSENT or _is_plain(made)):
            if value != made:
                _set_plain(fresh, name, made, copy.deepcopy(value))
        elif _origin(value) != _origin(made):
            # Some objects are frozen.
            with suppress(AttributeError, TypeError):
                setattr(fresh, name, value)
        elif depth < _DEEPEST and hasattr(made, "__dict__") and _may_be_patched(made):
            carry_over(value, made, owns, depth + 1)


def _may_be_patched(value: object) -> bool:
    """Enums, models and tables keep machinery on their classes, which belongs to each copy."""
    if inspect.isclass(value):
        return type(value).__module__ in ("builtins", "abc") and not hasattr(value, "__mapper__")
    return not inspect.isroutine(value)


def _is_plain(value: object, depth: int = 0) -> bool:
    if type(value) in _SCALARS:
        return True
    if depth > 20 or type(value) not in (dict, list, set, tuple):
        return False
    items: Any = (*value, *value.values()) if isinstance(value, dict) else value
    return all(_is_plain(each, depth + 1) for each in items)


def _set_plain(owner: object, name: str, made: Any, value: Any) -> None:
    """In place where it can be, since other names may refer to the same container."""
    if type(made) is type(value) and isinstance(made, dict | list | set):
        made.clear()
        (made.extend if isinstance(made, list) else made.update)(value)
    else:
        with suppress(AttributeError, TypeError):
            setattr(owner, name, value)


def _origin(value: Any) -> object:
    """Equal for a thing and its counterpart in a copy of the module."""
    if inspect.isfunction(value):
        return value.__code__.co_filename, value.__code__.co_firstlineno
    return value.__qualname__ if inspect.isclass(value) else type(value).__qualname__
