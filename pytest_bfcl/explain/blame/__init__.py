"""Points at the call that made an entry fail. The verdict itself never changes."""

from weakref import WeakKeyDictionary

from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.records import Entry, Transcript, Verdict
from pytest_bfcl.explain.blame.multi_turn import blame_turns, blame_unfinished
from pytest_bfcl.explain.blame.points import Blame, sentence
from pytest_bfcl.explain.blame.single_turn import blame_reply
from pytest_bfcl.judging.endings import broken_call, hit_step_limit
from pytest_bfcl.judging.turns import CUT_SHORT

__all__ = ["Blame", "blame"]

# A test's failure text and the report both ask, and the answer may play a whole conversation again.
_known: WeakKeyDictionary[Transcript, tuple[Entry, Verdict, Blame | None]] = WeakKeyDictionary()


def blame(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame | None:
    """None unless the entry failed on a reply. Runs only the release's simulated backends."""
    if verdict.status != "failed" or transcript.failure or not any(transcript.turns):
        return None
    known = _known.get(transcript)
    if known is None or known[:2] != (entry, verdict):
        known = _known[transcript] = entry, verdict, _find(entry, transcript, verdict)
    return known[2]


def _find(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame | None:
    for turn, steps in enumerate(transcript.turns):
        for index, step in enumerate(steps):
            if step.unreadable and step.unreadable.kind == MalformedCall.kind == verdict.kind:
                return Blame(turn, index, None, "", verdict.function, sentence(verdict.message))
    if not entry.interactive:
        return blame_reply(entry, transcript, verdict)
    unfinished = hit_step_limit(entry, transcript)
    if entry.kind == "multi_turn":
        failed = min(verdict.turn or 0, len(transcript.turns) - 1)
        steps = transcript.turns[failed]
        if steps and (why := broken_call(entry, steps[-1])):
            text = f"In turn {failed + 1}, a call cannot be read: {why.rstrip('.')}."
            return Blame(failed, len(steps) - 1, None, "", verdict.function, text, unread=True)
        if not (unfinished and failed == len(transcript.turns) - 1):
            return None if verdict.kind == CUT_SHORT else blame_turns(entry, transcript, verdict)
    if unfinished:
        return blame_unfinished(transcript)
    last = max(len(transcript.turns[-1]) - 1, 0)
    return Blame(len(transcript.turns) - 1, last, None, "", "", sentence(verdict.message))
