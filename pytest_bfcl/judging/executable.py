"""Runs the model's calls and the reference calls, and compares what they return."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.answers import ExpectedResults
from pytest_bfcl.core.errors import Fault, unknown_name
from pytest_bfcl.core.patterns.matching import is_same
from pytest_bfcl.core.records import Call, Entry, Transcript
from pytest_bfcl.core.verdicts import Alignment, Difference, Mismatch
from pytest_bfcl.core.wording import count, shorten, show
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.judging.calls import no_call_read, only_step
from pytest_bfcl.judging.expected_calls import literal_calls, pairings
from pytest_bfcl.tools.executable.running import Raised, Runner
from pytest_bfcl.tools.executable.web import WebValue

REAL_TIME_TOLERANCE = 0.2

# Protocol: the official error types.
_WRONG_FORMAT = "executable_decoder:wrong_output_format"
_WRONG_COUNT_SIMPLE = "simple_exec_checker:wrong_count"
_WRONG_COUNT = "value_error:exec_result_count"
_NO_MATCH = "executable_checker:cannot_find_match"
_RAISED = "executable_checker:execution_error"
_WRONG_RESULT = "executable_checker:wrong_result"
_OUT_OF_RANGE = "executable_checker:wrong_result_real_time"
_WRONG_TYPE = "executable_checker:wrong_result_type"
_MISSING_KEY = f"{_WRONG_TYPE}:dict_key_not_found"
_EXTRA_KEY = f"{_WRONG_TYPE}:dict_extra_key"
_WRONG_LENGTH = f"{_WRONG_TYPE}:list_length"

# An error type, and what was expected in words.
_Flaw = tuple[str, str] | None


def _exact(actual: Any, wanted: Any) -> _Flaw:
    try:
        return None if actual == wanted else (_WRONG_RESULT, show(wanted))
    except Exception as cause:
        raise Fault(f"the results cannot be compared; return plain values: {cause!r}") from cause


def _real_time(actual: Any, wanted: Any) -> _Flaw:
    if type(wanted) not in (int, float):
        raise Fault(f"real_time_match needs a number, and the reference call gave {show(wanted)}")
    low, high = sorted(wanted * (1 + sign * REAL_TIME_TOLERANCE) for sign in (-1, 1))
    if type(actual) in (int, float) and low <= actual <= high:
        return None
    return _OUT_OF_RANGE, f"a number within {REAL_TIME_TOLERANCE:.0%} of {show(wanted)}"


def _structural(actual: Any, wanted: Any) -> _Flaw:
    if type(actual) is not type(wanted):
        return _WRONG_TYPE, f"a value of type {type(wanted).__name__}"
    if isinstance(wanted, dict) and actual.keys() != wanted.keys():
        kind = _MISSING_KEY if wanted.keys() - actual.keys() else _EXTRA_KEY
        return kind, f"a dict with the keys {show(list(wanted))}"
    if isinstance(wanted, list) and len(actual) != len(wanted):
        return _WRONG_LENGTH, f"a list of {count(len(wanted), 'item')}"
    return None


MATCH_TYPES: dict[str, Callable[[Any, Any], _Flaw]] = {
    "exact_match": _exact,
    "real_time_match": _real_time,
    "structural_match": _structural,
}


def check_results(
    entry: Entry, expected: ExpectedResults, transcript: Transcript
) -> Mismatch | None:
    step, names = only_step(transcript), [function_name(code) for code in expected.calls]
    if wrong := no_call_read(step, names[0], _WRONG_FORMAT):
        return wrong
    category = entry.twin.category if entry.twin else entry.category
    simple = len(names) == 1 and not any(w in category for w in ("multiple", "parallel"))
    if len(step.calls) != len(names):
        message = f"made {count(len(step.calls), 'call')}, expected {len(names)}"
        return Mismatch(_WRONG_COUNT_SIMPLE if simple else _WRONG_COUNT, message, names[0])
    runner = Runner(entry)
    references = runner.run_reference(expected.calls)
    made = list(zip(step.calls, runner.run(step.calls), strict=True))
    # For each reference call, what is wrong with each of the model's calls as its match.
    flaws = [
        [_compare(call, value, wanted, match_type, entry.rules.exact) for call, value in made]
        for wanted, match_type in zip(references, expected.match_types, strict=True)
    ]
    # The official checker cannot run a team's own functions, so its greed does not bind them.
    greedy = entry.rules.quirks and not entry.backends
    paired = pairings(literal_calls(entry), step.calls, greedy, lambda i, j: not flaws[i][j])
    reasons = [row[each.made or 0] for row, each in zip(flaws, paired, strict=True)]
    lacking = next((index for index, each in enumerate(reasons) if each), None)
    if lacking is None:
        return None
    reason = reasons[lacking]
    assert reason is not None
    if len(names) > 1:
        message = f"no call matches {shorten(expected.calls[lacking])}; nearest: {reason.message}"
        reason = replace(reason, message=message)
    results = zip(paired, reasons, strict=True)
    alignment = Alignment(
        tuple(e._replace(message=why.message if why else "") for e, why in results)
    )
    kind = reason.kind if simple else _NO_MATCH
    return replace(reason, kind=kind, function=names[lacking], alignment=alignment)


def _compare(
    call: Call, actual: Any, wanted: Any, match_type: str, strict: bool
) -> Mismatch | None:
    if match_type not in MATCH_TYPES:
        raise Fault(unknown_name("match type", match_type, MATCH_TYPES))
    actual, wanted = (list(each) if isinstance(each, tuple) else each for each in (actual, wanted))
    if isinstance(actual, Raised):
        problem = shorten(actual.message)
        difference = Difference("result", show(wanted), problem)
        return Mismatch(_RAISED, f"{shorten(str(call))} failed: {problem}", "", None, (difference,))
    # Without a response, only the same request read in the same way is known to match.
    offline = isinstance(wanted, WebValue) or isinstance(actual, WebValue)
    flaw = (_exact if offline else MATCH_TYPES[match_type])(actual, wanted)
    if strict and match_type == "exact_match" and not (flaw or is_same(actual, wanted)):
        flaw = _WRONG_RESULT, show(wanted)
    if not flaw:
        return None
    kind, words = flaw
    verb = "would return" if isinstance(actual, WebValue) else "returned"
    message = f"{shorten(str(call))} {verb} {show(actual)}, expected {words}"
    return Mismatch(kind, message, differences=(Difference("result", words, show(actual)),))
