"""Groups the official error types into short, plain reasons why an entry did not pass."""

from pytest_bfcl.core.records import NOT_RUN, Entry, Holds, Transcript, Verdict
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.judging.endings import broken_call, hit_step_limit

_NO_CALL = "Made no call"
_UNREADABLE = "Reply not readable as calls"
_WRONG_COUNT = "Wrong number of calls"
# A kind is looked up whole, then by what follows its first colon, then by what precedes it.
_KINDS = {
    "Wrong function": ("wrong_func_name",),
    "Missing argument": ("missing_required", "missing_optional"),
    "Unexpected argument": ("unexpected_param",),
    "Wrong value": ("value_error", "dict_checker", "argument_mismatch"),
    "Wrong order": ("wrong_order",),
    "Wrong type": ("type_error",),
    _WRONG_COUNT: ("wrong_count", "exec_result_count"),
    "One of several calls is wrong": ("cannot_find_match",),
    "Called when it should not": ("irrelevance_error", "unexpected_call"),
    "Tried to call when it should not": ("attempted_call",),
    "Empty reply": ("empty_reply",),
    "Cut off": ("cut_off",),
    "Does not fit the schema": ("schema_violation",),
    _NO_CALL: ("relevance_error:decoder_failed", "empty_turn_model_response"),
    _UNREADABLE: ("ast_decoder", "executable_decoder", "inference_error"),
    "State differs": ("instance_state_mismatch",),
    "A needed result is missing": ("execution_response_mismatch",),
    "Did not finish": ("force_terminated", "no_last_message"),
    "Wrong final answer": ("answer_not_found",),
    "The call failed": ("execution_error", "wrong_status_code"),
    "Wrong request": ("wrong_request",),
    "Wrong result": ("executable_checker", "executable_checker_rest", "exec_result_rest_count"),
    "Malformed call": ("malformed_call",),
    "History refused": ("history_refused",),
    "Prompt too long": ("context_overflow",),
    "Over a size limit": ("limit_exceeded",),
    "Request failed": ("fault",),
    "Request timed out": ("timeout",),
    "Worker crashed": ("crash",),
    "Test set-up failed": ("setup",),
    "Skipped": ("skipped",),
    "Not run": (NOT_RUN,),
}
_REASONS = {kind: reason for reason, kinds in _KINDS.items() for kind in kinds}


def reason_of_kind(kind: str) -> str:
    """An unknown kind is returned unchanged."""
    family, _, detail = kind.partition(":")
    return _REASONS.get(kind) or _REASONS.get(detail) or _REASONS.get(family) or kind


def reason(entry: Entry, transcript: Transcript | None, verdict: Verdict) -> str:
    if verdict.passed:
        return ""
    found = reason_of_kind(verdict.kind) or "No reason given"
    if transcript is None or transcript.failure:
        return found
    if entry.interactive:
        turn = len(transcript.turns) - 1 if verdict.turn is None else verdict.turn
        steps = [step for each in transcript.turns[turn:][:1] for step in each]
        if verdict.status == "failed" and steps and broken_call(entry, steps[-1]):
            return _UNREADABLE
        at_limit = turn == len(transcript.turns) - 1 and hit_step_limit(entry, transcript)
        return "Did not finish" if at_limit and verdict.status == "failed" else found
    # Officially, words and a malformed call are both decoding failures.
    held = [holdings(step, entry) for step in transcript.steps]
    if found == _UNREADABLE and held and not held[0] & (Holds.ATTEMPT | Holds.CUT_OFF):
        return _NO_CALL
    if found == _WRONG_COUNT and verdict.alignment:
        made, wanted = len(transcript.calls), len(verdict.alignment.pairings)
        return "Too many calls" if made > wanted else "Too few calls" if made else _NO_CALL
    return found
