"""Between the JSON that a model writes and reads, and the types that a team's code works with."""

import dataclasses
import enum
import inspect
import itertools
import types
import typing
from collections.abc import Callable, Container, Iterator
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.schemas.type_hints import is_model, resolved_hint
from pytest_bfcl.tools.worlds import PREFIX

_AS_IN_JSON = (str, int, float, bool, type(None), Any, object, list, dict)


class Converter:
    """Converts a function's arguments to their type hints. Raises ValueError, for the model."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        try:
            self._parameters = dict(inspect.signature(function).parameters)
        except (TypeError, ValueError):
            self._parameters = {}
        self._adapters: dict[str, Any] = {}

    def positional(self, arguments: tuple[Any, ...]) -> list[Any]:
        names = itertools.chain(self._parameters, itertools.repeat(""))
        return list(map(self._converted, names, arguments))

    def keywords(self, keywords: dict[str, Any]) -> dict[str, Any]:
        return {name: self._converted(name, value) for name, value in keywords.items()}

    def _converted(self, name: str, value: Any) -> Any:
        parameter = self._parameters.get(name)
        if parameter is None or (value is None and parameter.default is None):
            return value
        if name not in self._adapters:
            hinted = parameter.annotation is not parameter.empty
            hint = resolved_hint(parameter.annotation, self._function) if hinted else Any
            self._adapters[name] = None if _is_as_in_json(hint) else adapter_for(hint)
        return validated(self._adapters[name], value) if self._adapters[name] else value


def _is_as_in_json(hint: Any) -> bool:
    """Such a value is handed over as it is, and pydantic is not even imported."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return not any(isinstance(each, enum.Enum) for each in inner)
    if origin is typing.Annotated:
        return _is_as_in_json(inner[0])
    if origin is dict and inner[:1] not in ((), (str,), (Any,)):
        return False
    if origin in (list, dict, typing.Union, types.UnionType):
        return all(map(_is_as_in_json, inner))
    return hint in _AS_IN_JSON


def adapter_for(hint: Any) -> Any:
    """None for a type that pydantic cannot make."""
    from pydantic import PydanticUserError, TypeAdapter

    try:
        return TypeAdapter(hint)
    except (PydanticUserError, NameError):
        return None


def validated(adapter: Any, value: Any) -> Any:
    """The model reads the error, and pydantic's own text has a link that names its version."""
    from pydantic import ValidationError

    try:
        return adapter.validate_python(value)
    except ValidationError as cause:
        flaws = ((".".join(map(str, each["loc"])), each["msg"]) for each in cause.errors())
        raise ValueError("; ".join(": ".join(filter(None, each)) for each in flaws)) from None


def plain(result: Any) -> Any:
    """A result without the team's own classes, of which each world has its own."""
    kind: Any = type(result)
    if isinstance(result, Iterator):
        result = list(itertools.islice(result, limits.SEQUENCE_LENGTH + 1))
        limits.require(len(result), limits.SEQUENCE_LENGTH, "the length of a tool's result")
    elif is_model(kind):
        result = result.model_dump(mode="json")
    elif isinstance(result, enum.Enum):
        result = result.value
    elif dataclasses.is_dataclass(kind):
        result = {each.name: getattr(result, each.name) for each in dataclasses.fields(result)}
    elif isinstance(result, tuple) and hasattr(result, "_asdict"):
        result = result._asdict()
    elif kind.__repr__ is object.__repr__ and hasattr(result, "__dict__"):
        result = {name: value for name, value in vars(result).items() if name[0] != "_"}
    elif kind.__module__.startswith(PREFIX) and not isinstance(result, dict | list):
        result = str(result)
    if type(result) is dict:
        return {plain(key): plain(value) for key, value in result.items()}
    return type(result)(map(plain, result)) if type(result) in (list, tuple) else result


def without_fields(result: Any, names: Container[str]) -> Any:
    if isinstance(result, dict):
        return {
            key: without_fields(each, names) for key, each in result.items() if key not in names
        }
    is_list = isinstance(result, list | tuple)
    return [without_fields(each, names) for each in result] if is_list else result
