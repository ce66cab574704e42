"""Compares a request with the reference request, without sending either.

Live, only the shape of the response counts. So a parameter counts here if the service needs it,
if it says what the request is about, or if it changes that shape. Units and the like do not.
"""

import math
import re
from collections.abc import Iterator
from urllib.parse import unquote

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.verdicts import Difference
from pytest_bfcl.core.wording import ABSENT, shorten, show
from pytest_bfcl.tools.executable.services import Request, key_variable, placeholder

# Parameters that choose the form of the response, with the value that leaving them out has.
_FORM_DEFAULTS = {"c": "0", "callback": "", "fields": "", "format": "json", "r": "json"}
# Parameters that each add a section to the response, whatever they list.
_SECTIONS = ("current", "daily", "hourly")
# Parameters that name what is asked about, where the schema does not require them.
_SUBJECTS = ("country", "search", "t")
_DEGREES_TOLERANCE = 0.1


def compare_requests(request: Request, reference: Request, schema: Json) -> Iterator[Difference]:
    """`schema` holds the properties of the entry's `requests.get`."""
    if _endpoint(request) != _endpoint(reference):
        yield Difference("the URL", reference.endpoint, shorten(request.endpoint))
    headers = dict(request.headers)
    for name, value in reference.headers:
        if headers.get(name) != value:
            yield Difference(f"header {name}", show(value), _shown(headers.get(name)))
    given, wanted = _parameters(request), _parameters(reference)
    required = schema.get("params", {}).get("required", ())
    key = placeholder(key_variable(reference.host) or "")
    for name in wanted | given:
        ours, theirs = given.get(name), wanted.get(name)
        if theirs == key:
            fits = ours == key
        elif name in _FORM_DEFAULTS:
            fits = _listed(ours or _FORM_DEFAULTS[name]) == _listed(theirs or _FORM_DEFAULTS[name])
        elif name in _SECTIONS:
            fits = bool(ours) == bool(theirs)
        elif theirs and (name in required or name in _SUBJECTS):
            fits = _same_subject(ours or "", theirs)
        else:
            fits = True
        if not fits:
            yield Difference(f"parameter {name}", _shown(theirs), _shown(ours))


def _shown(value: str | None) -> str:
    return ABSENT if value is None else show(value)


def _endpoint(request: Request) -> tuple[str, str, str]:
    # A request with a key goes over https in any case.
    scheme = "https" if key_variable(request.host) else request.scheme
    return scheme, request.host, unquote(request.path).rstrip("/").lower()


def _parameters(request: Request) -> dict[str, str]:
    """A repeated parameter is the same as one with commas."""
    values: dict[str, list[str]] = {}
    for name, value in request.query:
        values.setdefault(name, []).append(value)
    return {name: ",".join(each) for name, each in values.items()}


def _listed(text: str) -> set[str]:
    return {item.strip() for item in text.split(",")}


def _same_subject(ours: str, theirs: str) -> bool:
    """Coordinates are near each other; of two names, one has all the words of the other."""
    if wanted := _numbers(theirs):
        given = _numbers(ours)
        return len(given) == len(wanted) and all(
            math.isclose(a, b, abs_tol=_DEGREES_TOLERANCE)
            for a, b in zip(given, wanted, strict=True)
        )
    words, wanted_words = (set(re.findall(r"\w+", text.casefold())) for text in (ours, theirs))
    return bool(words) and (words <= wanted_words or wanted_words <= words)


def _numbers(text: str) -> list[float]:
    try:
        return [float(item) for item in text.split(",")]
    except ValueError:
        return []
