"""The pydantic types of a profile's values. No message quotes a value, as it could be a key."""

import copy
import json
import math
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, WrapValidator

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.yamlfiles import Located, LocatedList
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.profile import ENGINE_NAMES

A_MAPPING = "a mapping: indented lines of `key: value`"
_LOCAL_PATH = re.compile(r"(\.\.?|~)([/\\]|$)")
_FLAG_AND_VALUE = re.compile(r"(--?[\w.-]+)\s+(.+)", re.DOTALL)
# A variable's name is upper case, and has no stretch as long as a key's random part.
_VARIABLE_NAME = re.compile(r"(?!\d)(?!.*[A-Z0-9]{20})[A-Z0-9_]+")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_SET_BY_THE_RUN = ("model", "messages", "prompt", "input", "tools")


class _Spelled(str):
    """A scalar as it was written, so that `3.10` can be text. `value` is what YAML made of it."""

    value: Any


def as_written(value: Any, spelling: str | None = None) -> Any:
    if isinstance(value, Located | LocatedList):
        written = copy.copy(value)
        for key, child in value.children.items():
            written[key] = as_written(child.value, child.spelling)
        return written
    if value is None or spelling is None:
        return value
    spelled = _Spelled(spelling)
    spelled.value = value
    return spelled


def must_be(wanted: str, fits: Callable[[Any], Any]) -> AfterValidator:
    def check(value: Any) -> Any:
        if not fits(value):
            raise ValueError(wanted)
        return value

    return AfterValidator(check)


def _one_of(*known: str) -> AfterValidator:
    return must_be(f"one of {', '.join(known)}", lambda name: name in known)


def as_number(raw: Any) -> float:
    """Keeps an int an int. Returns NaN for anything but a number, so that range checks fail."""
    value = getattr(raw, "value", raw)
    try:
        number = value if type(value) is int else float(str(value))
        return number if math.isfinite(number) else math.nan
    except (ValueError, OverflowError):
        return math.nan


def _path(name: str, info: ValidationInfo) -> Path:
    return Path(os.path.normpath(Path(str(info.context), os.path.expanduser(name))))  # noqa: PTH111


def _checkpoint(name: str, info: ValidationInfo) -> str:
    """Resolves a path from the file's folder. A hub id or a served name is left as it is."""
    local = _LOCAL_PATH.match(name) or ("/" in name and os.path.exists(_path(name, info)))  # noqa: PTH110
    return str(_path(name, info)) if local else name


def _words(raw: Any, as_texts: Callable[[Any], list[str]]) -> list[str]:
    """Command-line arguments are a list, or one line as a shell would split it."""
    if not isinstance(raw, str):
        pairs = ((text, _FLAG_AND_VALUE.fullmatch(text)) for text in as_texts(raw))
        return [word for text, pair in pairs for word in (pair.groups() if pair else [text])]
    try:
        return shlex.split(raw)
    except ValueError:
        raise ValueError("a list of arguments, or a line in which every quote is closed") from None


def _require_unambiguous(parent: Located | LocatedList, label: str = "") -> None:
    """Refuses a bare `off` or `no`, which a template would get as text and treat as true."""
    for key, child in parent.children.items():
        name = key if isinstance(key, str) else label
        if isinstance(child.value, Located | LocatedList):
            _require_unambiguous(child.value, name)
        elif isinstance(child.value, str) and child.spelling:
            wanted = "true or false, or in quotes if it is text"
            raise UsageError(f"{parent.where(key)}: `{name}` must be {wanted}.")


def as_json(raw: Any) -> Any:
    if not isinstance(raw, Located):
        raise ValueError(A_MAPPING)
    _require_unambiguous(raw)
    try:
        return json.loads(
            json.dumps({k: v.value for k, v in raw.children.items()}, allow_nan=False)
        )
    except ValueError:
        raise ValueError("JSON, which has no .inf or .nan") from None


def _request_fields(raw: Any, info: ValidationInfo) -> Any:
    for key in raw if isinstance(raw, Located) else ():
        if key in _SET_BY_THE_RUN:
            raise UsageError(f"{raw.where(key)}: the run sets `{key}` itself. Remove it.")
        if key in ("temperature", "max_tokens", "stream"):
            fix = f"move `{key}` out of `{info.field_name}`, one level up"
            raise UsageError(f"{raw.where(key)}: {fix}.")
    return raw


def _named_adapters(raw: Any) -> Any:
    return {"adapter": raw} if isinstance(getattr(raw, "value", raw), str) else raw


def _header_names(raw: Any) -> Any:
    if isinstance(raw, dict) and not all(map(_HEADER_NAME.fullmatch, raw)):
        raise ValueError("lines of `Name: value`, with no space or colon in a name")
    return raw


_T = TypeVar("_T")
OneOrMore = Annotated[list[_T], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
Name = Annotated[str, AfterValidator(lambda t: t.strip()), must_be("a name, and is empty", bool)]
_Choice = Annotated[Name, AfterValidator(lambda name: name.lower())]
Engine = Annotated[_Choice, _one_of(*ENGINE_NAMES)]
Endpoint = Annotated[_Choice, _one_of("chat", "completions")]
Words = Annotated[OneOrMore[str], WrapValidator(_words)]
Switch = Annotated[bool, BeforeValidator(lambda raw: str(raw).strip())]
FilePath = Annotated[Name, AfterValidator(_path)]
Checkpoint = Annotated[Name, AfterValidator(_checkpoint)]
_Number = Annotated[Any, AfterValidator(as_number)]
_Whole = must_be("a whole number from 1, like 4096", lambda n: n >= 1 and n % 1 == 0)
Count = Annotated[_Number, _Whole, AfterValidator(math.floor)]
Seconds = Annotated[_Number, must_be("a number of seconds above 0, like 600", lambda n: n > 0)]
Amount = Annotated[_Number, must_be("a number from 0, like 0.7", lambda n: n >= 0)]
Share = Annotated[_Number, must_be("a share up to 1, like 0.9", lambda n: 0 < n <= 1)]
JsonObject = Annotated[Json, BeforeValidator(as_json)]
RequestFields = Annotated[JsonObject, BeforeValidator(_request_fields)]
_Header = Annotated[Name, must_be("one line of ASCII text", re.compile("[ -~]+").fullmatch)]
Headers = Annotated[dict[str, _Header | None], BeforeValidator(_header_names)]
ApiVersion = Annotated[
    Name, must_be("written like 2024-10-21", re.compile(r"\d{4}-\d\d-\d\d(-\w+)?").fullmatch)
]
UserPrompt = Annotated[str, must_be("text with {question} in it", lambda t: "{question}" in t)]
VariableName = Annotated[
    Name,
    must_be(
        "the name of an environment variable, like MY_API_KEY, and never the key itself. "
        "Put the key in that variable, or in .env",
        lambda name: _VARIABLE_NAME.fullmatch(name) or (name.isidentifier() and name in os.environ),
    ),
]
Adapters = Annotated[dict[str, Checkpoint], BeforeValidator(_named_adapters)]
