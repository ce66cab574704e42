"""Builds function docs from Python signatures, type hints and docstrings."""

import collections.abc as abc
import dataclasses
import enum
import inspect
import json
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.framework_tools import context_parameters, framework_of, opened_tool
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.type_hints import is_model, resolved_hint
from pytest_bfcl.core.schemas.type_names import SCALAR_TYPES
from pytest_bfcl.entries.functions import read_tool
from pytest_bfcl.entries.pydantic_models import model_doc, model_schema
from pytest_bfcl.entries.type_expressions import union

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@cache
def describe(path: str, folder: str) -> tuple[Json, ...]:
    """Returns the doc of the function at `module:name`, or those of a class's public methods."""
    target = import_object(path, folder)
    own_name = path.partition(":")[2].rpartition(".")[2]
    if framework_of(target):
        return (read_tool(opened_tool(target, path).doc),)
    if inspect.isroutine(target):
        return (_doc(own_name, target, False),)
    if is_model(target):
        return (model_doc(target, own_name),)
    if not inspect.isclass(target):
        raise UsageError(f"{path!r} is neither a function nor a class. Name one of those.")
    docs = tuple(
        _doc(name, method, _takes_self(target, name))
        for name, method in inspect.getmembers(target, inspect.isroutine)
        if name[0] != "_" and callable(method)
    )
    if not docs:
        raise UsageError(f"{path!r} has no public method to offer. Add one.")
    return docs


@cache
def constructor_doc(path: str, folder: str) -> Json | None:
    """Returns None if the class takes any keyword."""
    target = import_object(path, folder)
    if any(each.kind is each.VAR_KEYWORD for each in _signature(target).parameters.values()):
        return None
    return _doc(target.__name__, target, False)


def _takes_self(owner: type, name: str) -> bool:
    return not isinstance(inspect.getattr_static(owner, name), staticmethod | classmethod)


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):
        raise UsageError(f"{function!r} has no signature. Wrap it in a Python function.") from None


def _doc(name: str, function: Callable[..., Any], takes_self: bool) -> Json:
    import docstring_parser

    docstring = docstring_parser.parse(inspect.getdoc(function) or "")
    described = {each.arg_name: each.description for each in docstring.params}
    properties, required, context = {}, [], context_parameters(function)
    for parameter in list(_signature(function).parameters.values())[takes_self:]:
        if parameter.kind in _VARIADIC or parameter.name in context:
            continue
        if parameter.kind is parameter.POSITIONAL_ONLY:
            raise UsageError(
                f"{name} takes {parameter.name!r} by position only, and models give arguments by "
                "name. Wrap it in a function that takes keywords."
            )
        schema = properties[parameter.name] = _schema(
            resolved_hint(parameter.annotation, function), ()
        )
        if text := described.get(parameter.name):
            schema["description"] = " ".join(text.split())
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            schema |= _default(parameter.default)
    paragraphs = filter(None, (docstring.short_description, docstring.long_description))
    separator = "\n\n" if docstring.blank_after_short_description else " "
    parameters = {"type": "object", "properties": properties, "required": required}
    return {"name": name, "description": separator.join(paragraphs), "parameters": parameters}


def _default(value: Any) -> Json:
    try:
        plain = value.value if isinstance(value, enum.Enum) else value
        return {"default": json.loads(json.dumps(plain, allow_nan=False))}
    except (TypeError, ValueError):
        return {}


def _schema(hint: Any, parents: tuple[type, ...]) -> Json:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Annotated:
        notes = [note for note in arguments[1:] if isinstance(note, str)]
        return _schema(arguments[0], parents) | ({"description": notes[0]} if notes else {})
    if origin is typing.Literal:
        return _choice(list(arguments))
    if origin in (typing.Union, types.UnionType):
        return union([_schema(each, parents) for each in arguments])
    if not inspect.isclass(origin):
        return {}
    if is_model(origin):
        return model_schema(origin)
    if issubclass(origin, enum.Enum):
        return _choice(list(origin))
    if origin in SCALAR_TYPES:
        return {"type": SCALAR_TYPES[origin]}
    if typing.is_typeddict(origin) or dataclasses.is_dataclass(origin):
        return {"type": "object"} if origin in parents else _record(origin, (*parents, origin))
    if issubclass(origin, abc.Mapping):
        values = _schema(arguments[1], parents) if len(arguments) == 2 else {}
        return {"type": "object"} | ({"additionalProperties": values} if values else {})
    if origin in (abc.Iterable, abc.Sequence) or issubclass(origin, list | tuple | abc.Set):
        kinds = [_schema(each, parents) for each in arguments if each is not ...]
        return {"type": "array", "items": union(kinds) if kinds else {}}
    return {}


def _choice(options: list[Any]) -> Json:
    values = [each["default"] for each in map(_default, options) if each]
    return union([_schema(type(value), ()) for value in values]) | {"enum": values}


def _record(record: Any, parents: tuple[type, ...]) -> Json:
    if typing.is_typeddict(record):
        hints, required = record.__annotations__, record.__required_keys__
    else:
        fields = dataclasses.fields(record)
        hints = {field.name: field.type for field in fields}
        missing = dataclasses.MISSING
        required = {f.name for f in fields if f.default is missing and f.default_factory is missing}
    properties = {
        name: _schema(resolved_hint(hint, record), parents) for name, hint in hints.items()
    }
    listed = [name for name in properties if name in required]
    return {"type": "object", "properties": properties, "required": listed}
