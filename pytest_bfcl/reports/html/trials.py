"""One trial of an entry as the page's scripts need it: the replies, the verdict and the marks."""

from collections.abc import Iterator

from pytest_bfcl.core.answers import ExpectedText
from pytest_bfcl.core.records import Entry, Holds, Json, Step, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.expectations import expected_arguments
from pytest_bfcl.explain.blame import Blame
from pytest_bfcl.explain.divergence import failure_of, parting, turn_that_failed
from pytest_bfcl.explain.faults import reason
from pytest_bfcl.reports.html.chunks import filled
from pytest_bfcl.run.finished import FinishedRun


def _parting(
    run: FinishedRun, transcript: Transcript, verdict: Verdict, found: Blame | None
) -> Json | None:
    """`old` and `now` are the places to mark on the baseline's side and on this run's."""
    if not (old := run.baseline_transcripts.get(verdict.id)):
        return None
    if lost := run.changes[verdict.id] > 0:
        turn = None if verdict.passed else turn_that_failed(transcript, verdict)
        apart = parting(old, transcript, turn, found)
    else:
        apart = parting(transcript, old, *failure_of(run.entries[verdict.id], old))
    if apart is None:
        return None
    sides = (apart.passing, apart.failing) if lost else (apart.failing, apart.passing)
    return {"turn": apart.turn, "kind": apart.kind, "old": sides[0], "now": sides[1]}


def trial_record(
    run: FinishedRun, transcript: Transcript | None, verdict: Verdict, blame: Blame | None
) -> Json:
    entry = run.entries[verdict.id]
    absent = "not asked" if verdict.status == "skipped" else "no reply is stored"
    return {"status": verdict.status, "replies": replies(transcript)} | filled(
        reason=reason(transcript, verdict),
        kind=verdict.kind,
        message=verdict.message,
        function=verdict.function,
        turn=failed_turn(entry, verdict),
        differences=_differences(entry, transcript, verdict),
        blame=blame and _blame(blame),
        parting=transcript and _parting(run, transcript, verdict, blame),
        unanswered=unanswered(entry, transcript)
        if transcript and verdict.status != "skipped"
        else absent,
    )


def failed_turn(entry: Entry, verdict: Verdict) -> int | None:
    """Counted from 1, and only for multi-turn entries."""
    return verdict.turn + 1 if verdict.turn is not None and entry.kind == "multi_turn" else None


def unanswered(entry: Entry, transcript: Transcript) -> str:
    """Why some turns have no reply. Empty if all have one."""
    if len(transcript.turns) >= len(entry.turns) and all(transcript.turns):
        return ""
    if transcript.fault:
        return "no reply: an error ended the entry"
    if transcript.ended_early:
        return "not asked: an earlier turn had failed"
    if transcript.failure:
        return "no reply: the entry had failed"
    if not all(transcript.turns) or not transcript.turns:
        return "no reply is stored"
    return "not asked: the conversation had ended"


def replies(transcript: Transcript | None) -> list[list[Json]]:
    return [[_step(step) for step in turn] for turn in transcript.turns] if transcript else []


def _step(step: Step) -> Json:
    reply = step.reply
    return filled(
        text=reply.text,
        thinking=reply.reasoning,
        # Values are shown by repr, so that 1, 1.0 and '1' stay apart.
        calls=[
            [call.name, [[str(key), repr(value)] for key, value in call.arguments.items()]]
            for call in step.calls
        ],
        results=step.results,
        failed=[at for at, each in enumerate(step.outcomes) if each.status != "done"],
        unread=not step.calls and [f"{call.name} {call.arguments}" for call in reply.tool_calls],
        broken=bool(step.holds and Holds.BROKEN_CALL in step.holds),
        unreadable=step.unreadable and step.unreadable.message,
        # A result file keeps an empty list of calls, and drops the words that came with it.
        wordless=reply.listed_no_calls and not (reply.text or reply.output_tokens),
        answered=step.answered,
        cutOff=reply.cut_off,
        tokensIn=reply.input_tokens,
        tokensOut=reply.output_tokens,
        seconds=round(reply.latency, 2),
    )


def _blame(blame: Blame) -> Json:
    return {
        "turn": blame.turn,
        "step": blame.step,
        "call": blame.call,
        "missing": blame.missing,
        "text": blame.text,
        "idle": blame.idle_turn,
        "unread": blame.unread,
    }


def _differences(entry: Entry, transcript: Transcript | None, verdict: Verdict) -> list[list[str]]:
    """A verdict keeps its values short. The page can fold them, so it gets them whole."""
    found = [[each.where, each.expected, each.actual] for each in verdict.differences]
    if not (found and transcript):
        return found
    if isinstance(entry.expected, ExpectedText) and transcript.text:
        return [[where, expected, transcript.text] for where, expected, _ in found]
    if not any(" ... " in text for each in found for text in each):
        return found
    whole: dict[str, set[str]] = {}
    for text in _values(entry, transcript):
        whole.setdefault(shorten(text), set()).add(text)
    # Two values may be cut to the same text, and then neither may pass for the other.
    unique = {short: texts.pop() for short, texts in whole.items() if len(texts) == 1}
    return [[where, *(unique.get(text, text) for text in sides)] for where, *sides in found]


def _values(entry: Entry, transcript: Transcript) -> Iterator[str]:
    for step in transcript.steps:
        yield from step.results
        yield from (repr(value) for call in step.calls for value in call.arguments.values())
    for _, arguments in expected_arguments(entry):
        yield from arguments.values()
