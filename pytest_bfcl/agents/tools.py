"""A case's tools as plain functions with true signatures, which any framework can take."""

import inspect
import re
from collections.abc import Callable, Iterable
from keyword import iskeyword
from typing import Any, Literal, Optional

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import Schema

_HINTS = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list}
_DEEPEST = 6
# Is given a function's name and its arguments.
Caller = Callable[[str, Json], Any]


class Tools(list[Callable[..., Any]]):
    """`tools["name"]` works too."""

    def __init__(self, tools: Iterable[Callable[..., Any]], serve: Callable[[], str]) -> None:
        super().__init__(tools)
        self._serve = serve

    @property
    def mcp_url(self) -> str:
        """Serves the same tools over MCP on loopback, until the trial ends."""
        return self._serve()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {each.__name__: each for each in self}[key]
        return super().__getitem__(key)


def _as_name(text: str) -> str:
    name = re.sub(r"\W|^(?=\d)", "_", text)
    return f"{name}_" if iskeyword(name) else name


def _hint(schema: Schema, name: str, depth: int = 0) -> Any:
    kinds = schema.types - {"null"}
    hint: Any = Any
    if schema.enum and all(isinstance(each, str | int | None) for each in schema.enum):
        return Literal[tuple(schema.enum)]
    if kinds == {"array"} and depth < _DEEPEST:
        hint = list[_hint(schema.items, name, depth + 1)]  # type: ignore[misc]
    elif kinds == {"object"}:
        hint = _record(schema, name, depth) if schema.properties and depth < _DEEPEST else dict
    elif kinds in ({"number", "integer"}, {"number"}):
        hint = float
    elif len(kinds) == 1:
        hint = _HINTS[min(kinds)]
    return Optional[hint] if "null" in schema.types else hint  # noqa: UP045


def _record(schema: Schema, name: str, depth: int) -> Any:
    # Before Python 3.12, pydantic takes only these.
    from typing_extensions import NotRequired, TypedDict

    hints = {
        key: _hint(schema.of_key(key), f"{name}_{key}", depth + 1) for key in schema.properties
    }
    fields = {
        key: each if key in schema.required else NotRequired[each] for key, each in hints.items()
    }
    return TypedDict(_as_name(name), fields)  # type: ignore[operator]


@once_per_doc
def _described(doc: Json, shows_defaults: bool) -> tuple[inspect.Signature, str, dict[str, str]]:
    """The signature, the docstring, and each parameter's own name by that in the signature."""
    schema, parameters, lines, names = Schema(doc["parameters"]), [], [], {}
    for key in sorted(schema.properties, key=lambda each: each not in schema.required):
        inner, name = schema.of_key(key), _as_name(key)
        while name != key and (name in names or name in schema.properties):
            name += "_"
        names[name], hint = key, _hint(inner, f"{doc['name']}_{key}")
        default: Any = inspect.Parameter.empty
        if key not in schema.required:
            default = inner.written.get("default") if shows_defaults else None
            hint = Optional[hint] if default is None else hint  # noqa: UP045
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        parameters.append(inspect.Parameter(name, kind, default=default, annotation=hint))
        if about := " ".join(str(inner.written.get("description", "")).split()):
            lines.append(f"    {name}: {about}")
    text = doc.get("description", "")
    if lines:
        text = "\n".join([text, "", "Args:", *lines])
    return inspect.Signature(parameters), text, names


def as_function(doc: Json, call: Caller, shows_defaults: bool) -> Callable[..., Any]:
    """Frameworks pass every default on. BFCL's checker minds that, so its entries show none."""
    signature, text, names = _described(doc, shows_defaults)
    unset = {name for name, each in signature.parameters.items() if each.default is None}

    def tool(*arguments: Any, **keywords: Any) -> Any:
        # A call that does not fit is the agent's answer too, so it is recorded and not raised.
        given = signature.bind_partial(*arguments).arguments | keywords
        kept = (each for each in given.items() if each[1] is not None or each[0] not in unset)
        return call(doc["name"], {names.get(name, name): value for name, value in kept})

    tool.__name__ = tool.__qualname__ = doc["name"]
    tool.__doc__ = text
    tool.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    vars(tool).update(__signature__=signature, schema=doc)
    return tool
