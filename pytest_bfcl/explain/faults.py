"""Names the one fault that an entry failed by, in terms of what a team could do about it."""

from typing import NamedTuple

from pytest_bfcl.core.records import Call, Entry, Holds, Step, Transcript, Verdict
from pytest_bfcl.core.replies import CONTROL_TOKEN, has_call_markup, holdings
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.validation import violations
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.explain.blame import Blame, blame
from pytest_bfcl.explain.causes.behaviours import flaws_of_call
from pytest_bfcl.explain.reasons import reason_of_kind
from pytest_bfcl.judging.endings import hit_step_limit
from pytest_bfcl.judging.expected_calls import expected_calls


class Kind(NamedTuple):
    text: str
    # For a fault of the set-up: what to change, with our settings in braces.
    fix: str = ""
    # For one of the model: the category of fresh tasks, or the kind of twin, that trains it.
    generate: str = ""
    perturb: str = ""


_PARSER = "check {format}, and the server's --tool-call-parser"
KINDS = {
    "request_failed": Kind("Requests fail or time out", "raise {timeout}, or lower {concurrency}"),
    "cut_off": Kind("Replies are cut off by the token limit", "raise {max_tokens}"),
    "context_overflow": Kind(
        "Prompts are over the context length", "raise the server's --max-model-len"
    ),
    "history_refused": Kind(
        "The server refuses an earlier reply", "check the server's --chat-template"
    ),
    "call_as_text": Kind("Calls are left in the text, where they are not read", _PARSER),
    "call_in_reasoning": Kind(
        "Calls are left in the reasoning", "check the server's --reasoning-parser"
    ),
    "control_token": Kind("Control tokens leak into function names", _PARSER),
    "empty_arguments": Kind('Calls arrive with "" for their arguments', _PARSER),
    "unreadable_call": Kind("Writes calls that cannot be read"),
    "empty_reply": Kind("Gives an empty reply"),
    "step_limit": Kind("Keeps calling up to the step limit", generate="fresh_base"),
    "no_call": Kind("Answers in words where a call is needed", generate="fresh_base"),
    "unwanted_call": Kind("Calls a function where none fits", generate="fresh_miss_func"),
    "should_decline": Kind(
        "Works around a missing tool, where it should say so", generate="fresh_miss_func"
    ),
    "should_ask": Kind("Calls when it should ask or wait", generate="fresh_miss_param"),
    "too_few_calls": Kind("Makes too few calls, such as one where several are needed"),
    "too_many_calls": Kind("Makes more calls than the request needs"),
    "missing_step": Kind("Leaves a step out of a conversation", generate="fresh_base"),
    "extra_step": Kind("Changes something that it was not asked to", generate="fresh_base"),
    "wrong_order": Kind("Makes the right calls in the wrong order", generate="fresh_base"),
    "wrong_function": Kind("Picks the wrong function", perturb="crowd"),
    "unknown_function": Kind("Calls a function that was not offered", perturb="names"),
    "missing_argument": Kind("Leaves out an argument that is needed", perturb="names"),
    "unknown_argument": Kind("Adds an argument that is not wanted", perturb="names"),
    "wrong_type": Kind("Gives an argument of the wrong type", perturb="values"),
    "wrong_value": Kind("Gives an argument a wrong value", perturb="values"),
    "wrong_answer": Kind("Ends on a wrong final answer"),
    "other": Kind("Fails in some other way"),
}
_OF_KINDS = {"context_overflow", "history_refused"}
_OF_REASONS = {
    "Wrong function": "wrong_function",
    "Missing argument": "missing_argument",
    "Unexpected argument": "unknown_argument",
    "Wrong type": "wrong_type",
    "Wrong value": "wrong_value",
    "Does not fit the schema": "wrong_value",
    "Wrong result": "wrong_value",
    "Wrong request": "wrong_value",
    "Wrong order": "wrong_order",
    "Wrong final answer": "wrong_answer",
    "Malformed call": "unreadable_call",
    "Called when it should not": "unwanted_call",
    "Tried to call when it should not": "unwanted_call",
}
# What a reply holds in the place of a call. The first that applies counts.
_INSTEAD = {
    Holds.CUT_OFF: "cut_off",
    Holds.CALL_IN_REASONING: "call_in_reasoning",
    Holds.BROKEN_CALL: "unreadable_call",
    Holds.FOREIGN_CALL: "call_as_text",
}


def fix_of(name: str) -> str:
    names = ("timeout", "concurrency", "max_tokens", "format")
    return KINDS[name].fix.format_map({each: setting(each) for each in names})


def fault(entry: Entry, transcript: Transcript | None, verdict: Verdict, format: str) -> str:
    """A key of `KINDS`, for a verdict that is a failure or an error."""
    if verdict.status == "error" or transcript is None:
        return "request_failed" if transcript and transcript.fault else "other"
    if verdict.kind in _OF_KINDS:
        return verdict.kind
    plain = _OF_REASONS.get(reason_of_kind(verdict.kind), "other")
    if transcript.failure or not any(transcript.turns):
        return plain
    last = len(transcript.turns) - 1
    turn = min(verdict.turn if verdict.turn is not None else last, last)
    steps = transcript.turns[turn]
    if plain != "unwanted_call" and steps and (instead := _instead(entry, steps[-1])):
        # Tags or JSON are no broken Python, but the syntax of another format.
        foreign = format == "python" and has_call_markup(steps[-1].reply.text or "")
        return "call_as_text" if foreign and instead == "unreadable_call" else instead
    if turn == last and hit_step_limit(entry, transcript):
        return "step_limit"
    calls = [call for step in steps for call in step.calls]
    if not calls and steps and Holds.EMPTY in holdings(steps[-1], entry):
        return "empty_reply"
    if entry.kind == "multi_turn" and (found := blame(entry, transcript, verdict)):
        return _in_conversation(entry, transcript, verdict, found, calls) or plain
    if entry.kind == "agentic" or plain == "unwanted_call":
        return plain
    return _in_reply(entry, verdict, calls) or plain


def _instead(entry: Entry, step: Step) -> str:
    held = holdings(step, entry)
    if step.reply.cut_off:
        return "cut_off"
    if not step.calls and any(not each.arguments.strip() for each in step.reply.tool_calls):
        return "empty_arguments"
    return next((name for flag, name in _INSTEAD.items() if flag in held), "")


def _of_name(entry: Entry, call: Call) -> str:
    if call.misnamed or all(doc["name"] != call.name for doc in entry.all_functions):
        return "control_token" if CONTROL_TOKEN.search(call.name) else "unknown_function"
    return ""


def _in_reply(entry: Entry, verdict: Verdict, calls: list[Call]) -> str:
    if not calls:
        return "no_call"
    if misnamed := next(filter(None, (_of_name(entry, each) for each in calls)), ""):
        return misnamed
    if not (aligned := verdict.alignment):
        return ""
    if len(calls) != len(aligned.pairings):
        return "too_few_calls" if len(calls) < len(aligned.pairings) else "too_many_calls"
    # Among several calls, the official verdict says only that one found no match.
    for wanted, pairing in zip(
        expected_calls(entry, 0, aligned.answer), aligned.pairings, strict=True
    ):
        if pairing.flaw and (flaws := wanted.all_flaws(calls[pairing.made or 0])):
            return _OF_REASONS.get(reason_of_kind(flaws[0].mismatch.kind), "")
    return ""


def _in_conversation(
    entry: Entry, transcript: Transcript, verdict: Verdict, found: Blame, calls: list[Call]
) -> str:
    code = expected_code(entry)
    if found.call is None:
        # The call may be missing because the model's try at it went astray.
        tries = (each for each in calls if each.name.startswith(found.function or "\0"))
        astray = next(filter(None, (_of_name(entry, each) for each in tries)), "")
        return astray or ("missing_step" if calls else "no_call")
    if found.turn < len(code) and not code[found.turn]:
        arrives = any(each.new_functions for each in entry.turns[found.turn + 1 :][:1])
        return "should_decline" if arrives else "should_ask"
    call = transcript.turns[found.turn][found.step].calls[found.call]
    offered = {doc["name"]: doc for doc in entry.all_functions}
    if flaw := next(flaws_of_call(entry, call, offered), ""):
        return flaw
    if reason_of_kind(verdict.kind) == "Wrong order" or found.out_of_order:
        return "wrong_order"
    made, pairings = transcript.made_calls, verdict.alignment.pairings if verdict.alignment else ()
    partners = {made[each.made].position for each in pairings if each.made is not None}
    is_expected = (found.turn, found.step, found.call) in partners
    unfit = next(violations(call.arguments, entry.parameters(call.name)), None)
    return "wrong_value" if is_expected or unfit else "extra_step"
