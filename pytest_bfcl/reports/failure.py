"""A wrong answer, told like a good assertion."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pytest_bfcl.core.records import Entry, Step, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.expectations import expectations
from pytest_bfcl.explain.blame import Blame, blame

# Escape sequences, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_LINES = 25
_LINE_CHARACTERS = 1000
_MARK = "at fault"


def printable(text: str) -> str:
    """One line that stays text in a terminal, whatever a model or a server put in it."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def _block(
    label: str, lines: Iterable[str], marked: int | None = None, mark: str = _MARK
) -> Iterator[str]:
    """The line at `marked` has the mark, and is shown however many come before it."""
    listed = [printable(shorten(line, _LINE_CHARACTERS)) for line in lines]
    if marked is not None:
        listed[marked] += f"  <- {mark}"
        if marked >= _MOST_LINES:
            skipped = marked - _MOST_LINES // 2
            listed[:skipped] = [f"({skipped} before these)"]
    if len(listed) > _MOST_LINES:
        listed[_MOST_LINES:] = [f"and {len(listed) - _MOST_LINES} more"]
    for index, line in enumerate(listed):
        yield f"{'' if index else label:<10}{line}"


def what_happened(steps: Sequence[Step], marked: int | None = None) -> Iterator[str]:
    calls = []
    for step in steps:
        results = [f"  -> {shorten(result, 160)}" for result in step.results]
        padded = [*results, *[""] * len(step.calls)]
        calls += [f"{call}{result}" for call, result in zip(step.calls, padded, strict=False)]
    yield from _block("called", calls or ["nothing"], marked)
    if steps and not steps[-1].calls:
        reply = steps[-1].reply
        said = [f"{call.name} {call.arguments}" for call in reply.tool_calls]
        said += [reply.text] if reply.text else []
        said += ["(cut off at max_tokens)"] if reply.cut_off else []
        yield from _block("replied", said)


def _turn(entry: Entry, transcript: Transcript, turn: int, blamed: Blame | None) -> Iterator[str]:
    # A turn that only brings new functions goes back to the last question.
    asked = [
        message["content"]
        for each in entry.turns[: turn + 1]
        for message in each.messages
        if message["role"] == "user"
    ]
    steps = transcript.turns[turn] if turn < len(transcript.turns) else ()
    expected = (expectations(entry)[turn : turn + 1] or [[]])[0]
    made = lacking = None
    if blamed and blamed.turn == turn:
        if blamed.call is not None:
            made = sum(len(step.calls) for step in steps[: blamed.step]) + blamed.call
        elif blamed.missing in expected:
            lacking = expected.index(blamed.missing)
    yield from _block("question", asked[-1:])
    yield from _block("now has", [doc["name"] for doc in entry.turns[turn].new_functions])
    yield from what_happened(steps, made)
    yield from _block("expected", expected or ["no call"], lacking, "missing")


def _blame_worth_showing(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame | None:
    """Where there is only one call to point at, or none, the verdict has said it all."""
    if entry.kind != "multi_turn" and max(len(transcript.calls), len(expectations(entry)[0])) < 2:
        return None
    blamed = blame(entry, transcript, verdict)
    return (
        blamed if blamed and (blamed.missing or blamed.unread or blamed.call is not None) else None
    )


def explain(entry: Entry, transcript: Transcript, verdict: Verdict) -> str:
    turn = min(verdict.turn or 0, len(entry.turns) - 1)
    where = f"turn {turn + 1} of {len(entry.turns)}: " if len(entry.turns) > 1 else ""
    lines = [printable(f"{where}{verdict.message} [{verdict.kind}]"), ""]
    if blamed := _blame_worth_showing(entry, transcript, verdict):
        lines += [*_block(_MARK, [blamed.text]), ""]
        earlier = blamed.turn if blamed.turn < turn else blamed.idle_turn
        if earlier is not None:
            lines += [f"turn {earlier + 1}", *_turn(entry, transcript, earlier, blamed)]
            lines += ["", f"turn {turn + 1}"]
    lines += _turn(entry, transcript, turn, blamed)
    for each in verdict.differences:
        sides = [each.where, f"- expected  {each.expected}", f"+ actual    {each.actual}"]
        lines += _block("differs", sides)
    return "\n".join(lines)
