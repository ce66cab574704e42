"""Reads the type hints of a user's own code."""

import inspect
import sys
import types
import typing
from typing import Any, TypeGuard

if typing.TYPE_CHECKING:
    from pydantic import BaseModel


def resolved_hint(annotation: Any, owner: Any) -> Any:
    """Resolves hints singly, so that one name under TYPE_CHECKING does not lose them all."""
    module = sys.modules.get(getattr(inspect.unwrap(owner), "__module__", ""))
    holder = types.SimpleNamespace(__annotations__={"hint": annotation})
    try:
        return typing.get_type_hints(holder, getattr(module, "__dict__", {}), None, True)["hint"]
    except (AttributeError, NameError, SyntaxError, TypeError):
        return Any


def is_model(target: Any) -> "TypeGuard[type[BaseModel]]":
    """Whether it is a pydantic model's class. pydantic is slow to import, so it is not asked."""
    is_class = inspect.isclass(target) and not typing.get_origin(target)
    return is_class and hasattr(target, "model_json_schema")
