"""A wrong answer, told like a good assertion."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pytest_bfcl.checks.wording import expectations, shorten
from pytest_bfcl.records import Entry, Step, Transcript, Verdict

# Escape sequences, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_LINES = 25
_LINE_CHARACTERS = 1000


def printable(text: str) -> str:
    """One line that stays text in a terminal, whatever a model or a server put in it."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def _block(label: str, lines: Iterable[str]) -> Iterator[str]:
    listed = [printable(shorten(line, _LINE_CHARACTERS)) for line in lines]
    if len(listed) > _MOST_LINES:
        listed[_MOST_LINES:] = [f"and {len(listed) - _MOST_LINES} more"]
    for index, line in enumerate(listed):
        yield f"{'' if index else label:<10}{line}"


def what_happened(steps: Sequence[Step]) -> Iterator[str]:
    calls = []
    for step in steps:
        results = [f"  -> {shorten(result, 160)}" for result in step.results]
        padded = [*results, *[""] * len(step.calls)]
        calls += [f"{call}{result}" for call, result in zip(step.calls, padded, strict=False)]
    yield from _block("called", calls or ["nothing"])
    if steps and not steps[-1].calls:
        reply = steps[-1].reply
        said = [f"{call.name} {call.arguments}" for call in reply.tool_calls]
        said += [reply.text] if reply.text else []
        yield from _block("replied", said + ["(cut off at max_tokens)"] * reply.cut_off)


def explain(entry: Entry, transcript: Transcript, verdict: Verdict) -> str:
    turn = min(verdict.turn or 0, len(entry.turns) - 1)
    where = f"turn {turn + 1} of {len(entry.turns)}: " if len(entry.turns) > 1 else ""
    # A turn that only brings new functions goes back to the last question.
    asked = [
        message["content"]
        for each in entry.turns[: turn + 1]
        for message in each.messages
        if message["role"] == "user"
    ]
    expected = expectations(entry)[turn : turn + 1] or [[]]
    lines = [
        printable(f"{where}{verdict.message} [{verdict.kind}]"),
        "",
        *_block("question", asked[-1:]),
        *_block("now has", [doc["name"] for doc in entry.turns[turn].new_functions]),
        *what_happened(transcript.turns[turn] if turn < len(transcript.turns) else ()),
        *_block("expected", expected[0] or ["no call"]),
    ]
    for each in verdict.differences:
        sides = [each.where, f"- expected  {each.expected}", f"+ actual    {each.actual}"]
        lines += _block("differs", sides)
    return "\n".join(lines)
