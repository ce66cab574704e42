"""The `rest` check: one call to `requests.get`, judged by its request or by the live response."""

import json
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.answers import ExpectedRequest
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Entry, Step, Transcript
from pytest_bfcl.core.verdicts import Difference, Mismatch
from pytest_bfcl.core.wording import count, shorten, show
from pytest_bfcl.judging.calls import no_call_read, only_step
from pytest_bfcl.judging.official.rest_offline import compare_requests
from pytest_bfcl.tools.executable import rest, services

# The official error types.
_WRONG_FORMAT = "executable_decoder:rest_wrong_output_format"
_RAISED = "executable_checker_rest:execution_error"
_WRONG_STATUS = "executable_checker_rest:wrong_status_code"
_NOT_JSON = "executable_checker_rest:response_format_error"
_WRONG_TYPE = "executable_checker_rest:wrong_type"
_WRONG_KEYS = "executable_checker_rest:wrong_key"
_WRONG_LENGTH = "value_error:exec_result_rest_count"
# This type is ours, because the official checker looks only at the response.
_WRONG_REQUEST = "executable_checker_rest:wrong_request"

# The official checker takes both spellings, in every format.
_NAMES = (rest.FUNCTION, rest.FUNCTION.replace(".", "_"))
_ROUTING_HEADER = "x-rapidapi-host"


def check_request(
    entry: Entry, expected: ExpectedRequest, transcript: Transcript
) -> Mismatch | None:
    wrong = _check_request(entry, expected, only_step(transcript))
    return wrong and replace(wrong, function=rest.FUNCTION)


def _check_request(entry: Entry, expected: ExpectedRequest, step: Step) -> Mismatch | None:
    if wrong := no_call_read(step, rest.FUNCTION, _WRONG_FORMAT):
        return wrong
    if len(step.calls) != 1:
        return Mismatch(_WRONG_FORMAT, f"made {count(len(step.calls), 'call')}, expected 1")
    (call,) = step.calls
    if call.name not in _NAMES:
        return _unlike(_RAISED, "function", rest.FUNCTION, shorten(call.name))
    try:
        request = rest.describe(**call.arguments)
    except (TypeError, ValueError) as cause:
        problem = shorten(str(cause).replace(rest.describe.__name__ + "()", "it", 1))
        return Mismatch(_RAISED, f"{rest.FUNCTION} failed: {problem}")
    reference = rest.reference_request(expected.call)
    if entry.live:
        return _check_live(request, reference, expected.response)
    schema = entry.functions[0]["parameters"]["properties"]
    if not (differences := tuple(compare_requests(request, reference, schema))):
        return None
    first = differences[0]
    wrong = _unlike(_WRONG_REQUEST, first.where, first.expected, first.actual)
    return replace(wrong, differences=differences)


def _unlike(kind: str, where: str, expected: str, actual: str) -> Mismatch:
    message = f"{where} is {actual}, expected {expected}"
    return Mismatch(kind, message, differences=(Difference(where, expected, actual),))


def _check_live(
    request: services.Request, reference: services.Request, stored: Any
) -> Mismatch | None:
    # Other headers are dropped: `Host`, for one, could send the request and its key elsewhere.
    headers = {name: value for name, value in request.headers if name in dict(reference.headers)}
    for host in (request.host, headers.get(_ROUTING_HEADER, reference.host)):
        if host != reference.host:
            return _unlike(_WRONG_REQUEST, "the host", reference.host, show(host))
    request = replace(request, headers=tuple(headers.items()))
    wrong = _check_response(request, stored)
    if wrong and (also := wrong if request == reference else _check_response(reference, stored)):
        variable = services.key_variable(reference.host)
        hint = f". Check {variable}" if variable and also.kind == _WRONG_STATUS else ""
        raise Fault(f"{reference.host} fails the reference request too: {also.message}{hint}")
    return wrong


def _check_response(request: services.Request, stored: Any) -> Mismatch | None:
    response = services.send(request)
    if response.status != 200:
        return _unlike(_WRONG_STATUS, "the status", "200", str(response.status))
    try:
        body = json.loads(response.text)
    except (ValueError, RecursionError):
        return _unlike(_NOT_JSON, "the response", "JSON", show(response.text))
    if not (isinstance(stored, list) and isinstance(body, list)):
        return _check_keys("the response", body, stored)
    if len(body) != len(stored):
        return _unlike(_WRONG_LENGTH, "the response's length", str(len(stored)), str(len(body)))
    flaws = (
        _check_keys(f"item {i}", *pair) for i, pair in enumerate(zip(body, stored, strict=True))
    )
    return next(filter(None, flaws), None)


def _check_keys(where: str, actual: Any, stored: Any) -> Mismatch | None:
    if type(actual) is not type(stored):
        return _unlike(_WRONG_TYPE, where, f"a {type(stored).__name__}", show(actual))
    if isinstance(stored, dict) and actual.keys() != stored.keys():
        wanted, found = show(sorted(stored)), show(sorted(actual))
        return _unlike(_WRONG_KEYS, f"the set of keys of {where}", wanted, found)
    return None
