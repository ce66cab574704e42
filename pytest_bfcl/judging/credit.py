"""Partial credit from 0 to 1, for training. A verdict never depends on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytest_bfcl.core.errors import Fault, LimitExceeded
from pytest_bfcl.core.records import (
    ANY_VALUE,
    OPTIONAL,
    Call,
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedText,
    ExpectedTurns,
    Json,
    Transcript,
    Verdict,
)
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.judging.arguments import check_argument
from pytest_bfcl.judging.calls import nearest_answer, only_step
from pytest_bfcl.judging.own_arguments import check_named_argument
from pytest_bfcl.judging.words import credit_for_words, is_broken_call
from pytest_bfcl.models.providers.reference import reference_calls

# What a call earns, in order of merit. The rest, up to 1, is for passing.
READABLE, FUNCTION, NAMES, VALUES = 0.05, 0.15, 0.15, 0.55
BEST_FAILURE = READABLE + FUNCTION + NAMES + VALUES
# A final message passes if the answer is anywhere in it, so a long one could list every guess.
FINAL_MESSAGE_CHARACTERS = 1_000


@dataclass(frozen=True)
class _Wanted:
    """A right call: the arguments that it needs, those that it may have, and a test of values."""

    name: str
    needed: set[str]
    permitted: set[str]
    accepts: Callable[[str, Any], bool]

    def credit(self, call: Call) -> float:
        if call.name != self.name or call.misnamed:
            return READABLE
        given = call.arguments.keys()
        right = {key for key in given & self.permitted if self._accepts(key, call.arguments[key])}
        # An optional argument earns nothing and costs if it is wrong, so listing all never pays.
        counted = len(self.needed | (given - right))
        if not counted:
            return BEST_FAILURE
        named = self.needed | (given - self.permitted)
        names = len(self.needed & given) / len(named) if named else 1.0
        values = len(self.needed & right) / counted
        return READABLE + FUNCTION + NAMES * names + VALUES * values

    def _accepts(self, key: str, value: Any) -> bool:
        try:
            return self.accepts(key, value)
        except LimitExceeded:
            return False


def credit(entry: Entry, transcript: Transcript) -> float:
    """1 only if the transcript passes. Raises Fault if it cannot be judged."""
    verdict = judge_transcript(entry, transcript)
    if verdict.status == "error":
        raise Fault(f"{entry.id} cannot be graded: {verdict.message}")
    step = only_step(transcript)
    if isinstance(entry.expected, ExpectedCalls) and entry.expected.otherwise:
        entry = replace(entry, expected=nearest_answer(entry, entry.expected, transcript))
    match entry.expected:
        case ExpectedTurns():
            earned = _for_turns(entry, transcript, verdict)
        case ExpectedText() if verdict.passed:
            earned = min(FINAL_MESSAGE_CHARACTERS / max(len(transcript.text), 1), 1.0)
        case ExpectedText():
            earned = READABLE * bool(transcript.calls)
        case ExpectedRelevance(should_call=False):
            earned = verdict.passed * credit_for_words(entry, entry.turns[0], step)
        case ExpectedRelevance():
            earned = _for_any_call(entry, step.calls) if verdict.passed else 0.0
        case _:
            earned = 1.0 if verdict.passed else _for_calls(_wanted(entry), step.calls)
    # A model that does not stop is of little use, whatever it said first.
    ran_on = any(each.reply.cut_off for each in transcript.steps)
    return round(earned / 2 if ran_on else earned, 6)


def _parameters(entry: Entry, name: str) -> Json:
    docs = (doc.get("parameters", {}) for doc in entry.all_functions if doc["name"] == name)
    return {"properties": {}, "required": ()} | next(docs, {})


def _wanted(entry: Entry, turn: int = 0) -> list[_Wanted]:
    if isinstance(entry.expected, ExpectedCalls):
        return [_allowed(entry, name, allowed) for name, allowed in entry.expected.calls]
    return [_like(call) for call in reference_calls(entry, turn)]


def _allowed(entry: Entry, name: str, allowed: dict[str, list[Any]]) -> _Wanted:
    parameters = _parameters(entry, name)
    schemas = parameters["properties"]
    needed = {key for key, values in allowed.items() if OPTIONAL not in values}
    return _Wanted(
        name,
        needed.union(parameters["required"]),
        allowed.keys() & schemas.keys(),
        lambda key, value: not check_named_argument(entry, parameters, key, value, allowed[key]),
    )


def _like(call: Call) -> _Wanted:
    keys = set(call.arguments)
    return _Wanted(call.name, keys, keys, lambda key, value: bool(value == call.arguments[key]))


def _for_calls(wanted: Sequence[_Wanted], calls: Sequence[Call], spare: int = 0) -> float:
    """Each right call is paired with the model's best. Calls beyond `spare` more dilute the sum.

    So several guesses at one call never earn more than one of them does on average.
    """
    firsts: dict[str, int] = {}
    repeats = [firsts.setdefault(str(call), at) != at for at, call in enumerate(calls)]
    pairs = [
        (each.credit(call), place, at)
        for place, each in enumerate(wanted)
        for at, call in enumerate(calls)
    ]
    total, filled, used = 0.0, set(), set()
    for earned, place, at in sorted(pairs, key=lambda pair: -pair[0]):
        # A repeated call is no new attempt, unless it is right twice.
        if place not in filled and at not in used and (earned >= BEST_FAILURE or not repeats[at]):
            total += earned
            filled.add(place)
            used.add(at)
    return total / max(len(wanted), len(calls) - spare, 1)


def _for_any_call(entry: Entry, calls: Sequence[Call]) -> float:
    """No answer is known, so one call that fits its function's schema is the best there is."""
    as_own_case = replace(entry, verbatim=True)

    def fitting(name: str) -> _Wanted:
        parameters = _parameters(entry, name)
        schemas = parameters["properties"]

        def accepts(key: str, value: Any) -> bool:
            listed = not isinstance(value, str) or value in (schemas[key].get("enum") or [value])
            blank = key in parameters["required"] and value in ("", [], {})
            typed = not check_argument(as_own_case, value, schemas[key], [ANY_VALUE])
            return listed and typed and not blank

        return _Wanted(name, set(parameters["required"]), set(schemas), accepts)

    offered = [fitting(doc["name"]) for doc in entry.functions]
    best = max((each.credit(call) for each in offered for call in calls), default=READABLE)
    return (1.0 if best >= BEST_FAILURE else best) / len(calls)


def _first_failed_turn(entry: Entry, transcript: Transcript, verdict: Verdict) -> int:
    """A verdict names a limit or a malformed call without a look at the turns before it."""
    turns = [tuple(replace(step, unreadable=None) for step in steps) for steps in transcript.turns]
    checked = judge_transcript(entry, Transcript(entry.id, tuple(turns), ended_early=True))
    return min(each.turn or 0 for each in (verdict, checked) if not each.passed)


def _for_turns(entry: Entry, transcript: Transcript, verdict: Verdict) -> float:
    """The share of turns with calls that passed, and partial credit for the first that failed."""
    assert isinstance(entry.expected, ExpectedTurns)
    expected = entry.expected.turns
    earned = 1.0
    if not verdict.passed:
        failed = _first_failed_turn(entry, transcript, verdict)
        steps = transcript.turns[failed] if failed < len(transcript.turns) else ()
        wanted = _wanted(entry, failed)
        calls = [call for step in steps for call in step.calls]
        earned = BEST_FAILURE * sum(map(bool, expected[:failed]))
        earned += _for_calls(wanted, calls, spare=len(wanted))
        earned /= max(sum(map(bool, expected)), 1)
    # The checker lets any number of further calls through. Looking around needs only a few.
    allowance = 2 * sum(map(len, expected)) + len(expected)
    earned *= min(allowance / max(len(transcript.calls), 1), 1.0)
    endings = [
        not is_broken_call(entry, steps[-1]) if calls else credit_for_words(entry, turn, steps[-1])
        for turn, steps, calls in zip(entry.turns, transcript.turns, expected, strict=False)
        if steps and not steps[-1].calls
    ]
    manner = sum(endings) / len(endings) if endings else 1.0
    return earned * ((1 + manner) / 2 if any(expected) else manner)
