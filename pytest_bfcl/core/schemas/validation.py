"""Checks a call's arguments against its function's schema, with the `jsonschema` library.

Teams' schemas are loose, and the values are a model's. So a keyword that makes no sense is passed
over, no reference is fetched, and no check may take long.
"""

import json
import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.patterns import regexes
from pytest_bfcl.core.schemas.schema import Json, Schema
from pytest_bfcl.core.schemas.type_names import json_type, type_of
from pytest_bfcl.core.wording import shorten, show

_Keyword = Callable[[Any, Any, Any, Json], Iterator[Any] | None]


class Violation(NamedTuple):
    # The keys and indexes that lead to the value. Empty where the arguments are wrong as a whole.
    path: tuple[Any, ...]
    message: str

    def __str__(self) -> str:
        inner = "".join(f"[{each!r}]" for each in self.path[1:])
        where = f"argument {shorten(f'{self.path[0]}{inner}')}" if self.path else "the call"
        return f"{where} does not fit the schema: {self.message}"


def violations(arguments: Json, parameters: Schema) -> Iterator[Violation]:
    """Raises LimitExceeded."""
    from jsonschema.exceptions import best_match
    from referencing import Registry

    # Without this key, a reference to the root would bring back the library's own keywords.
    root = {key: each for key, each in parameters.written.items() if key != "$schema"}
    for error in _validator_class()(root, registry=Registry()).iter_errors(arguments):
        nearest = best_match([error]) or error
        yield Violation(tuple(nearest.absolute_path), shorten(nearest.message))
    if not parameters.properties and not parameters.written.get("additionalProperties"):
        yield from (Violation((key,), "the function takes no arguments") for key in arguments)
    yield from _unknown_keys(arguments, parameters, ())


def _unknown_keys(value: Any, schema: Schema, path: tuple[Any, ...]) -> Iterator[Violation]:
    """JSON Schema allows any further key, but a schema that lists its keys means those."""
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _unknown_keys(item, schema.items, (*path, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str) or not (key in schema.properties or schema.open_ended):
                yield Violation((*path, key), "it lists no such key")
            else:
                yield from _unknown_keys(item, schema.of_key(key), (*path, key))
    elif type_of(value) is None or (isinstance(value, float) and not math.isfinite(value)):
        yield Violation(path, f"{show(value)} is no JSON value")


@cache
def _validator_class() -> Any:
    from jsonschema import Draft202012Validator, ValidationError, validators

    usual: dict[str, Any] = dict(Draft202012Validator.VALIDATORS)

    def told(check: Callable[[Any, Any], str | None]) -> _Keyword:
        def keyword(_: Any, wanted: Any, value: Any, schema: Json) -> Iterator[Any]:
            if message := check(wanted, value):
                yield ValidationError(message)

        return keyword

    def bound(inclusive: str, exclusive: str) -> dict[str, _Keyword]:
        """In draft 4, the exclusive keyword is a switch on the other."""
        return {
            inclusive: lambda v, n, x, s: usual[
                exclusive if s.get(exclusive) is True else inclusive
            ](v, n, x, s),
            exclusive: lambda v, n, x, s: None if type(n) is bool else usual[exclusive](v, n, x, s),
        }

    own = {"type": _type, "pattern": _pattern, "multipleOf": _multiple, "uniqueItems": _unique}
    keywords = usual | {name: told(check) for name, check in own.items()}
    keywords |= bound("minimum", "exclusiveMinimum") | bound("maximum", "exclusiveMaximum")
    keywords["items"] = lambda v, n, x, s: usual["prefixItems" if type(n) is list else "items"](
        v, n, x, s
    )
    extend: Any = validators.extend
    return extend(Draft202012Validator, {k: _forgiving(v) for k, v in keywords.items()})


def _forgiving(keyword: _Keyword) -> _Keyword:
    def checked(validator: Any, wanted: Any, value: Any, schema: Json) -> Iterator[Any]:
        default = schema.get("default", ...)
        if (type(value), value) == (type(default), default):
            return
        if value is None and schema.get("nullable") is True:
            return
        try:
            yield from keyword(validator, wanted, value, schema) or ()
        except LimitExceeded:
            raise
        except Exception:
            return

    return checked


def _type(declared: Any, value: Any) -> str | None:
    """5.0 is no integer here, since a tool would be handed a float."""
    names = [json_type(each) for each in (declared if type(declared) is list else [declared])]
    found = "array" if type(value) is tuple else type_of(value)
    if not all(names) or found in names or (found == "integer" and "number" in names):
        return None
    return f"{show(value)} is no {' or '.join(map(str, names))}"


def _pattern(expression: str, value: Any) -> str | None:
    fits = not isinstance(value, str) or regexes.searcher(expression)(value)
    return None if fits else f"{show(value)} does not match {expression!r}"


def _multiple(step: Any, value: Any) -> str | None:
    """In decimals, so that 0.07 is a multiple of 0.01."""
    is_off = type(value) in (int, float) and Decimal(repr(value)) % Decimal(repr(step))
    return f"{show(value)} is not a multiple of {step}" if is_off else None


def _unique(wanted: Any, value: Any) -> str | None:
    items = value if wanted is True and isinstance(value, list) else []
    distinct = {json.dumps(each, sort_keys=True) for each in items}
    return f"{show(value)} has an item twice" if len(distinct) < len(items) else None
