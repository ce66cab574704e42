"""The request that a call to `requests.get` would send, worked out without that library."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pytest_bfcl.core import limits
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.tools.executable.services import Request, with_current_placeholders

FUNCTION = "requests.get"
URL_CHARACTERS = 10_000
# Options that have no say in what we send, each with the types that `requests` does not refuse.
# Text for `cert` or `verify` is the path of a file, which a model cannot know.
_IGNORED_OPTIONS: dict[str, tuple[type, ...]] = {
    "allow_redirects": (object,),
    "auth": (tuple,),
    "cert": (),
    "cookies": (dict,),
    "data": (object,),
    "json": (object,),
    "proxies": (dict,),
    "stream": (object,),
    "timeout": (int, float, tuple),
    "verify": (bool,),
}


def reference_request(code: str) -> Request:
    request: Request = Evaluator({FUNCTION: describe}).evaluate(parse_expression(code))
    return request


def describe(url: Any, params: Any = None, headers: Any = None, **options: Any) -> Request:
    """Takes the arguments of `requests.get`, and raises TypeError or ValueError where it would."""
    for name, value in options.items():
        if name not in _IGNORED_OPTIONS:
            raise TypeError(f"unexpected argument {name}")
        if value and not isinstance(value, _IGNORED_OPTIONS[name]):
            raise TypeError(f"{name} cannot be {value!r}")
    if isinstance(timeout := options.get("timeout"), int | float) and timeout <= 0:
        raise ValueError("timeout must be above 0")
    if not isinstance(url, str):
        raise TypeError("url must be text")
    parts = urlsplit(with_current_placeholders(url.lstrip()))
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise ValueError("url must start with http:// or https:// and a host")
    query = (*parse_qsl(parts.query, keep_blank_values=True), *_parameters(params or {}))
    size = len(url) + sum(len(name) + len(value) + 2 for name, value in query)
    limits.require(size, URL_CHARACTERS, "the length of a URL")
    pairs = tuple((name, with_current_placeholders(value)) for name, value in query)
    fields = tuple(_headers(headers or {}))
    request = Request(parts.scheme, parts.netloc.lower(), parts.path or "/", pairs, fields)
    # A lone surrogate is in no URL.
    str(request).encode()
    return request


def _parameters(params: Any) -> Iterator[tuple[str, str]]:
    if isinstance(params, str):
        yield from parse_qsl(params, keep_blank_values=True)
        return
    for name, value in params.items() if isinstance(params, dict) else params:
        items = value if isinstance(value, list | tuple | dict) else [value]
        yield from ((str(name), str(item)) for item in items if item is not None)


def _headers(headers: Any) -> Iterator[tuple[str, str]]:
    if not isinstance(headers, dict):
        raise TypeError("headers must be a dict")
    for name, value in headers.items():
        if value is None:
            continue
        if not (isinstance(name, str) and isinstance(value, str) and value.isprintable()):
            raise ValueError(f"header {name!r} must be one line of text")
        yield name.lower(), with_current_placeholders(value)
