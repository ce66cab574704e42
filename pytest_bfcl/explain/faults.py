"""Puts the judge's flaws, and the errors of a run, into words. All of them are in one table."""

from typing import NamedTuple

from pytest_bfcl.core.errors import TimedOut
from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.records import AGENT, Transcript
from pytest_bfcl.core.replies import has_call_markup, is_json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.time_limit import TIMEOUT_VARIABLE
from pytest_bfcl.core.verdicts import NOT_RUN, Verdict


class Kind(NamedTuple):
    # A label for one entry, and a heading for all that have it.
    reason: str
    text: str
    # For a fault of the set-up: what to change, with our settings in braces.
    fix: str = ""


TIMED_OUT, REQUEST_FAILED, ERROR = "timed_out", "request_failed", "error"
_PARSER = "check {format}, and the server's --tool-call-parser"
KINDS: dict[str, Kind] = {
    TIMED_OUT: Kind("Request timed out", "Requests time out", "raise {timeout}"),
    REQUEST_FAILED: Kind("Request failed", "Requests or tools fail", "read the entries' errors"),
    ERROR: Kind("Could not be judged", "Entries cannot be judged", "read the entries' errors"),
    Flaw.CUT_OFF: Kind("Cut off", "Replies are cut off by the token limit", "raise {max_tokens}"),
    Flaw.ENDLESS_REPLY: Kind("Repeats itself", "Repeats itself until the token limit"),
    Flaw.CONTEXT_OVERFLOW: Kind(
        "Prompt too long",
        "Prompts are over the context length",
        "raise the server's --max-model-len",
    ),
    Flaw.HISTORY_REFUSED: Kind(
        "History refused",
        "The server refuses an earlier reply",
        "check the server's --chat-template",
    ),
    Flaw.LIMIT_EXCEEDED: Kind("Over a size limit", "A reply or a call is over a size limit"),
    Flaw.CALL_AS_TEXT: Kind(
        "Call left in the text", "Calls are left in the text, where they are not read", _PARSER
    ),
    Flaw.CALL_IN_REASONING: Kind(
        "Call left in the reasoning",
        "Calls are left in the reasoning",
        "check the server's --reasoning-parser",
    ),
    Flaw.CONTROL_TOKEN: Kind(
        "Control token in a name", "Control tokens leak into function names", _PARSER
    ),
    Flaw.EMPTY_ARGUMENTS: Kind(
        "Empty arguments", 'Calls arrive with "" for their arguments', _PARSER
    ),
    Flaw.UNREADABLE_CALL: Kind("Reply not readable as calls", "Writes calls that cannot be read"),
    Flaw.EMPTY_REPLY: Kind("Empty reply", "Gives an empty reply"),
    Flaw.STEP_LIMIT: Kind("Did not finish", "Keeps calling up to the step limit"),
    Flaw.NO_CALL: Kind("Made no call", "Makes no call where one is needed"),
    Flaw.UNWANTED_CALL: Kind("Called when it should not", "Calls a function where none fits"),
    Flaw.SHOULD_DECLINE: Kind(
        "Acted without the tool", "Acts although a tool is missing, where it should say so"
    ),
    Flaw.SHOULD_ASK: Kind("Acted too soon", "Calls when it should ask or wait"),
    Flaw.TOO_FEW_CALLS: Kind(
        "Too few calls", "Makes too few calls, such as one where several are needed"
    ),
    Flaw.TOO_MANY_CALLS: Kind("Too many calls", "Makes more calls than the request needs"),
    Flaw.MISSING_STEP: Kind("Missing step", "Leaves a step out of a conversation"),
    Flaw.EXTRA_STEP: Kind(
        "Extra step", "Makes a call that it was not asked for, and that has an effect"
    ),
    Flaw.REFUSED_CALL: Kind("The call failed", "Leaves it at a call that failed"),
    Flaw.WRONG_ORDER: Kind("Wrong order", "Makes the right calls in the wrong order"),
    Flaw.WRONG_FUNCTION: Kind("Wrong function", "Picks the wrong function"),
    Flaw.UNKNOWN_FUNCTION: Kind("Unknown function", "Calls a function that was not offered"),
    Flaw.MISSING_ARGUMENT: Kind("Missing argument", "Leaves out an argument that is needed"),
    Flaw.UNKNOWN_ARGUMENT: Kind("Unexpected argument", "Adds an argument that is not wanted"),
    Flaw.WRONG_TYPE: Kind("Wrong type", "Gives an argument of the wrong type"),
    Flaw.WRONG_VALUE: Kind("Wrong value", "Gives an argument a wrong value"),
    Flaw.WRONG_ANSWER: Kind("Wrong final answer", "Ends on a wrong final answer"),
    Flaw.WRONG_WORDS: Kind("Wrong words", "Tells the user something that `says` does not allow"),
    Flaw.FORBIDDEN_CALL: Kind("Forbidden call", "Tries a function that is listed under `never`"),
    Flaw.CHECK_FAILED: Kind("Failed your check", "Fails the case's own `check`"),
    Flaw.STATE_DIFFERS: Kind(
        "State differs", "Ends a turn in a wrong state, which no single call explains"
    ),
    Flaw.RESULT_MISSING: Kind(
        "A needed result is missing", "Lacks a needed result, which no single call explains"
    ),
    Flaw.OTHER: Kind("Other failure", "Fails in some other way"),
}
# The kinds of verdict that say more than their status.
_NOT_JUDGED = {
    "crash": "Worker crashed",
    "setup": "Test set-up failed",
    "skipped": "Skipped",
    NOT_RUN: "Not run",
}


def fix_of(name: str, format: str) -> str:
    """`format` is AGENT for an agent, whose model our settings do not reach."""
    if format == AGENT and name not in (TIMED_OUT, REQUEST_FAILED, ERROR):
        return ""
    names = ("timeout", "max_tokens", "format")
    return KINDS[name].fix.format_map({each: setting(each) for each in names})


def fault(transcript: Transcript | None, verdict: Verdict, format: str = "") -> str:
    """A key of `KINDS`, for a verdict that is a failure or an error."""
    if verdict.status == "error":
        # A tool has a time limit of its own.
        if verdict.kind == TimedOut.kind and TIMEOUT_VARIABLE not in verdict.message:
            return TIMED_OUT
        return REQUEST_FAILED if transcript and transcript.fault else ERROR
    if verdict.flaw is Flaw.UNREADABLE_CALL and transcript:
        steps = transcript.turns[verdict.turn or 0 :][:1]
        text = "".join(each[-1].reply.text or "" for each in steps if each)
        # Valid JSON is not broken, nor are tags broken Python. Another format would read them.
        if has_call_markup(text) and (format == "python" or is_json(text)):
            return Flaw.CALL_AS_TEXT.value
    return (verdict.flaw or Flaw.OTHER).value


def reason(transcript: Transcript | None, verdict: Verdict) -> str:
    if verdict.passed:
        return ""
    return _NOT_JUDGED.get(verdict.kind) or KINDS[fault(transcript, verdict)].reason
