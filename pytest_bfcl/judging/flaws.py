"""Names the one flaw that an entry failed by, from the verdict's own pairing."""

from collections.abc import Sequence

from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.records import Call, Entry, Holds, Step, Transcript
from pytest_bfcl.core.replies import (
    CONTROL_TOKEN,
    calls_only_others,
    holdings,
    mentions,
    repeats_itself,
)
from pytest_bfcl.core.verdicts import Alignment, Verdict
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging.demands import DEMANDS
from pytest_bfcl.judging.endings import hit_step_limit
from pytest_bfcl.judging.protocol import Judge
from pytest_bfcl.judging.words import unfinished

# Nothing else in a transcript explains these better.
_AS_THEY_ARE = (Flaw.LIMIT_EXCEEDED, *DEMANDS)
# A kind is looked up whole, then by what follows its first colon, then by what precedes it.
_KINDS = {
    Flaw.WRONG_FUNCTION: ("wrong_func_name",),
    Flaw.MISSING_ARGUMENT: ("missing_required", "missing_optional"),
    Flaw.UNKNOWN_ARGUMENT: ("unexpected_param",),
    Flaw.WRONG_TYPE: ("type_error",),
    Flaw.WRONG_VALUE: (
        *("value_error", "dict_checker", "argument_mismatch", "schema_violation", "wrong_request"),
        *("executable_checker", "executable_checker_rest"),
    ),
    Flaw.WRONG_ORDER: ("wrong_order",),
    Flaw.REFUSED_CALL: ("execution_error", "wrong_status_code"),
    Flaw.UNWANTED_CALL: ("irrelevance_error", "unexpected_call", "attempted_call"),
    Flaw.NO_CALL: ("relevance_error:decoder_failed", "empty_turn_model_response"),
    Flaw.WRONG_ANSWER: ("answer_not_found",),
    Flaw.UNREADABLE_CALL: ("malformed_call",),
    Flaw.STATE_DIFFERS: ("instance_state_mismatch",),
    Flaw.RESULT_MISSING: ("execution_response_mismatch",),
    **{
        each: (each.value,) for each in (Flaw.CONTEXT_OVERFLOW, Flaw.HISTORY_REFUSED, *_AS_THEY_ARE)
    },
}
_OF_KIND = {kind: flaw for flaw, kinds in _KINDS.items() for kind in kinds}
# What a reply holds in the place of a call. The first that applies counts.
_INSTEAD = {
    Holds.CALL_IN_REASONING: Flaw.CALL_IN_REASONING,
    Holds.BROKEN_CALL: Flaw.UNREADABLE_CALL,
    Holds.FOREIGN_CALL: Flaw.CALL_AS_TEXT,
}


def flaw_of_kind(kind: str) -> Flaw:
    family, _, detail = kind.partition(":")
    return _OF_KIND.get(kind) or _OF_KIND.get(detail) or _OF_KIND.get(family) or Flaw.OTHER


def flaw_of(judge: Judge, entry: Entry, transcript: Transcript, verdict: Verdict) -> Flaw:
    plain = flaw_of_kind(verdict.kind)
    if transcript.failure or plain in _AS_THEY_ARE or not any(transcript.turns):
        return plain
    last = len(transcript.turns) - 1
    turn = last if verdict.turn is None else min(verdict.turn, last)
    if turn == last and hit_step_limit(entry, transcript):
        return Flaw.STEP_LIMIT
    steps, aligned = transcript.turns[turn], verdict.alignment
    made = [call for step in steps for call in step.calls]
    if steps and ending_explains(judge, entry, aligned, steps):
        ends_badly = not (made and entry.interactive) or unfinished(steps[-1], entry)
        in_place_of_words = plain is Flaw.UNWANTED_CALL and not (made and entry.interactive)
        if ends_badly and not in_place_of_words and (instead := _instead(entry, steps[-1])):
            return instead
        said_nothing = Holds.EMPTY in holdings(steps[-1], entry)
        if said_nothing and (not made or verdict.kind == Flaw.EMPTY_REPLY.value):
            return Flaw.EMPTY_REPLY
    if entry.kind == "multi_turn" and aligned:
        return _in_conversation(judge, entry, transcript, aligned) or plain
    if entry.kind == "agentic" or plain is Flaw.UNWANTED_CALL:
        return plain
    return _in_reply(judge, entry, aligned, made) or plain


def ending_explains(
    judge: Judge, entry: Entry, aligned: Alignment | None, steps: Sequence[Step]
) -> bool:
    """How a turn ended can explain a call that is lacking, and no call that was made."""
    if not (aligned and aligned.mend):
        return True
    if aligned.mend.action != "insert":
        return aligned.mend.action == "repeat"
    wanted, last = judge.expected_calls(entry, aligned.turn, aligned.answer), steps[-1].reply
    lacking = [wanted[index].name for index in aligned.mend.expected]
    if any(each.made is not None for each in aligned.pairings[aligned.mend.expected[0] + 1 :]):
        # The model went on to a later call, so it skipped this one, unless it was coming back.
        return mentions(last, lacking[0])
    # Where the turn's other calls were read, another format helps only if this one was needed.
    in_text = Holds.FOREIGN_CALL in holdings(steps[-1], entry) and any(e.calls for e in steps)
    return not (in_text and calls_only_others(last.text or "", lacking))


def _instead(entry: Entry, step: Step) -> Flaw | None:
    held = holdings(step, entry)
    # Where nobody says why a reply ended, a bracket that is left open may be a plain mistake.
    closed = (step.reply.text or "").rstrip().endswith(("]", "}", ">", "`"))
    if step.reply.cut_off or (Holds.CUT_OFF in held and not closed):
        return Flaw.ENDLESS_REPLY if repeats_itself(step.reply) else Flaw.CUT_OFF
    if not step.calls and any(not each.arguments.strip() for each in step.reply.tool_calls):
        return Flaw.EMPTY_ARGUMENTS
    return next((flaw for flag, flaw in _INSTEAD.items() if flag in held), None)


def flaw_of_name(entry: Entry, call: Call) -> Flaw | None:
    if call.misnamed or all(doc["name"] != call.name for doc in entry.all_functions):
        return Flaw.CONTROL_TOKEN if CONTROL_TOKEN.search(call.name) else Flaw.UNKNOWN_FUNCTION
    return None


def _of_arguments(
    judge: Judge, entry: Entry, aligned: Alignment, index: int, call: Call
) -> Flaw | None:
    wanted = judge.expected_calls(entry, aligned.turn, aligned.answer)[index]
    found = wanted.all_flaws(call)
    return flaw_of_kind(found[0].mismatch.kind) if found else None


def _in_reply(
    judge: Judge, entry: Entry, aligned: Alignment | None, calls: list[Call]
) -> Flaw | None:
    if not calls:
        return Flaw.NO_CALL
    if misnamed := next(filter(None, (flaw_of_name(entry, each) for each in calls)), None):
        return misnamed
    if not aligned:
        return None
    if len(calls) != len(aligned.pairings):
        return Flaw.TOO_FEW_CALLS if len(calls) < len(aligned.pairings) else Flaw.TOO_MANY_CALLS
    # Among several calls, the official verdict says only that one found no match.
    for index, pairing in enumerate(aligned.pairings):
        if pairing.message:
            return _of_arguments(judge, entry, aligned, index, calls[pairing.made or 0])
    return None


def _in_conversation(
    judge: Judge, entry: Entry, transcript: Transcript, aligned: Alignment
) -> Flaw | None:
    made, code = transcript.made_calls, expected_code(entry)
    if not (mend := aligned.mend):
        return None
    if mend.action == "insert":
        own = [each.call for each in made if each.turn == aligned.turn]
        wanted = judge.expected_calls(entry, aligned.turn, aligned.answer)[mend.expected[0]]
        # The call may be missing because the model's try at it went astray.
        tries = (flaw_of_name(entry, each) for each in own if each.name.startswith(wanted.name))
        return next(filter(None, tries), Flaw.MISSING_STEP if own else Flaw.NO_CALL)
    first = made[mend.made[0]]
    if not code[first.turn]:
        arrives = any(each.new_functions for each in entry.turns[first.turn + 1 :][:1])
        if arrives or first.turn + 1 < len(entry.turns):
            return Flaw.SHOULD_DECLINE if arrives else Flaw.SHOULD_ASK
        return Flaw.UNWANTED_CALL
    if mend.action == "replace":
        known = mend.expected and _of_arguments(judge, entry, aligned, mend.expected[0], first.call)
        return known or Flaw.WRONG_VALUE
    return {"repeat": Flaw.REFUSED_CALL, "move": Flaw.WRONG_ORDER}.get(mend.action, Flaw.EXTRA_STEP)
