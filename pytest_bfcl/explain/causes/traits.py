"""A trial's traits: all that the search for causes needs to know of a conversation.

They are one line of words, so that a baseline file can hold them: the behaviours, `failed`, `+name`
for a function that was first called in a turn other than the expected one, and `-name` for an
expected one that was never called. `@3` after a word gives its first turn, unless that is turn 1.
In a conversation, `#2.0.3` gives the number of calls in each turn.
"""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote, unquote

from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.reference import expected_functions
from pytest_bfcl.explain.causes.behaviours import BEHAVIOURS, FEWER_CALLS, behaviours

FAILED = "failed"
# The last turn of a conversation that a limit ended, and of one that was given up once it failed.
ENDED, ENDED_EARLY = "ended", "ended_early"
NEVER = 10**9
_WORD = re.compile(r"(.*?)(?:@([0-9]{1,6}))?")

# Each word, with its turn.
Traits = dict[str, int]
# A behaviour and "", or "function" and a function's name.
Subject = tuple[str, str]


def traits_line(entry: Entry, transcript: Transcript, verdict: Verdict) -> str:
    played = len(transcript.turns) or 1
    failed_turn = verdict.alignment.turn + 1 if verdict.alignment else played
    traits = {} if verdict else {FAILED: failed_turn}
    if played < len(entry.turns):
        traits[ENDED_EARLY if transcript.ended_early else ENDED] = played
    traits |= sorted(behaviours(entry, transcript, verdict).items())
    if entry.kind == "multi_turn":
        numbers = (sum(len(step.calls) for step in steps) for steps in transcript.turns)
        traits["#" + ".".join(map(str, numbers))] = 1
    wanted = _first_turns(expected_functions(entry)[:played])
    called = _first_turns(
        [call.name for step in steps for call in step.calls if not call.misnamed]
        for steps in transcript.turns
    )
    if called != wanted:
        for name in sorted({doc["name"] for doc in entry.all_functions} & {*called, *wanted}):
            if called.get(name) != wanted.get(name):
                word = quote(name, safe="", errors="replace")
                traits["+-"[name not in called] + word] = called.get(name, 1)
    return " ".join(word if turn == 1 else f"{word}@{turn}" for word, turn in traits.items())


def _first_turns(turns: Iterable[Sequence[str] | None]) -> dict[str, int]:
    first: dict[str, int] = {}
    for number, names in enumerate(turns, 1):
        for name in names or ():
            first.setdefault(name, number)
    return first


def read_traits(line: str) -> Traits:
    """Words that a later release may write are kept, and never tested."""
    found = (_WORD.fullmatch(word) for word in line.split())
    return {each[1]: int(each[2] or 1) for each in found if each}


def differences(entry: Entry, old: Traits, new: Traits, to_failure: bool) -> dict[Subject, int]:
    """1 for what only the new trial shows, and -1 for what only the old one shows.

    With `to_failure`, both are read only up to the first turn in which either failed.
    """
    ends = (ENDED, ENDED_EARLY, FAILED) if to_failure else (ENDED, ENDED_EARLY)
    last = min(side.get(word, NEVER - 1) for side in (old, new) for word in ends)
    wanted = _first_turns(expected_functions(entry))
    found = {}
    for word in sorted({word for word, _ in old.items() ^ new.items()}):
        if word in BEHAVIOURS:
            subject, turns = (word, ""), [side.get(word, NEVER) for side in (old, new)]
        elif word.startswith(("+", "-")):
            subject = "function", (name := unquote(word[1:]))
            turns = [
                NEVER
                if f"-{word[1:]}" in side
                else side.get(f"+{word[1:]}", wanted.get(name, NEVER))
                for side in (old, new)
            ]
        else:
            continue
        if move := (turns[1] <= last) - (turns[0] <= last):
            found[subject] = move
    if (FAILED in old) != (FAILED in new):
        before, now = (_calls_in(side, old.get(FAILED) or new[FAILED]) for side in (old, new))
        if before is not None and now is not None and before != now:
            found[FEWER_CALLS, ""] = 1 if now < before else -1
    return found


def _calls_in(traits: Traits, turn: int) -> int | None:
    """None for a baseline that does not say."""
    numbers = next((word[1:].split(".") for word in traits if word.startswith("#")), [])
    return next((int(each) for each in numbers[turn - 1 : turn] if each.isdecimal()), None)
