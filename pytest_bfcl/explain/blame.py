"""Puts into words which call the judge found at fault. Nothing is searched for here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.records import Entry, MadeCall, Transcript
from pytest_bfcl.core.verdicts import Alignment, Mend, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging import judge_of
from pytest_bfcl.judging.endings import broken_call
from pytest_bfcl.judging.flaws import ending_explains

_MOST_CALLS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Blame:
    """Where an entry went wrong. Positions count from 0, and `text` counts turns from 1."""

    turn: int
    step: int
    text: str
    # The function to count the failure under.
    function: str = ""
    # The index in that step. None where the point is a missing call, or the reply as a whole.
    call: int | None = None
    # The expected call that was not made, as text.
    missing: str = ""
    # Set if the call is in a turn just before the failed one, which expected no call.
    idle_turn: int | None = None
    # The point is a reply whose call cannot be read.
    unread: bool = False


def blame(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame | None:
    """None unless the entry failed on a reply, and the place is known."""
    if verdict.status != "failed" or transcript.failure or not any(transcript.turns):
        return None
    for turn, steps in enumerate(transcript.turns):
        for index, step in enumerate(steps):
            if step.unreadable and step.unreadable.kind == MalformedCall.kind == verdict.kind:
                return Blame(turn, index, _sentence(verdict.message), verdict.function)
    if not entry.interactive:
        return _in_reply(entry, transcript, verdict)
    if verdict.flaw is Flaw.STEP_LIMIT:
        return _at_step_limit(transcript)
    last = len(transcript.turns) - 1
    turn = last if verdict.turn is None else min(verdict.turn, last)
    steps = transcript.turns[turn]
    end = max(len(steps) - 1, 0)
    if entry.kind != "multi_turn":
        return Blame(turn, end, _sentence(verdict.message))
    aligned, why = verdict.alignment, broken_call(entry, steps[-1]) if steps else ""
    if why and ending_explains(judge_of(entry), entry, aligned, steps):
        text = f"In turn {turn + 1}, a call cannot be read: {why.rstrip('.')}."
        return Blame(turn, end, text, verdict.function, unread=True)
    if not (aligned and aligned.mend):
        return None
    return _Mended(entry, transcript, verdict, aligned, aligned.mend).blame()


class _Mended:
    def __init__(
        self, entry: Entry, transcript: Transcript, verdict: Verdict, aligned: Alignment, mend: Mend
    ) -> None:
        self._entry, self._verdict, self._aligned, self._mend = entry, verdict, aligned, mend
        self._all, self._steps = transcript.made_calls, transcript.turns[aligned.turn]
        self._wanted = judge_of(entry).expected_calls(entry, aligned.turn, aligned.answer)

    def blame(self) -> Blame:
        if self._mend.action == "insert":
            return self._missing()
        made = [self._all[at] for at in self._mend.made]
        first = made[0]
        idle = not expected_code(self._entry)[first.turn] and first.turn < self._aligned.turn
        # The strict judge's own message names the call.
        text = _sentence(self._verdict.message)
        if self._verdict.function != first.call.name or not self._entry.rules.exact:
            where = f"In turn {first.turn + 1},{' which expected no call,' if idle else ''}"
            text = f"{where} {_listed(each.call for each in made)} {self._what_is_wrong(made)}"
        return Blame(
            first.turn,
            first.step,
            text,
            shorten(first.call.name),
            call=first.place,
            idle_turn=first.turn if idle else None,
        )

    def _what_is_wrong(self, made: list[MadeCall]) -> str:
        first, several, turn = made[0], len(made) > 1, self._aligned.turn + 1
        match self._mend.action:
            case "postpone":
                return f"came too soon. In turn {turn}, the same would have passed."
            case "remove":
                them = "them" if several else "it"
                return f"should not have been made. {self._then(f'Without {them}')}"
            case "repeat":
                failed = (
                    f"failed, and no later try went through: {_brief(first.result).rstrip('.')}"
                )
                return f"{failed}. {self._then('With one more try')}"
            case "move":
                earlier = self._aligned.pairings[: self._mend.expected[0]]
                other = self._all[max(each.made or 0 for each in earlier)]
                return f"came before {_brief(other.call)}. {self._then('With it after that call')}"
        if several:
            instead = f"With {_listed(self._wanted[at] for at in self._mend.expected)} instead"
            return f"are not the expected calls. {self._then(instead)}"
        (index,) = self._mend.expected
        why = self._aligned.pairings[index].message.rstrip(".")
        instead = f"With {_brief(self._wanted[index])} in its place"
        return f"is not the expected call: {why}. {self._then(instead)}"

    def _then(self, change: str) -> str:
        if self._mend.passes:
            return f"{change}, turn {self._aligned.turn + 1} passes."
        where = _brief(self._verdict.differences[0].where) if self._verdict.differences else "it"
        where = f"the {where}" if where.startswith("result of ") else where
        return f"{change}, {where} is as expected, though the turn still fails."

    def _missing(self) -> Blame:
        turn, indexes = self._aligned.turn, self._mend.expected
        calls = [self._wanted[index] for index in indexes]
        own = [each for each in self._all if each.turn == turn]
        made = [
            any(each.call.name == call.name and not call.all_flaws(each.call) for each in own)
            for call in calls
        ]
        names = (f"another {_brief(c)}" if had else c for c, had in zip(calls, made, strict=True))
        text = f"Turn {turn + 1} lacks {_listed(names)}."
        if not self._entry.rules.exact:
            text += f" {self._then('With them' if len(calls) > 1 else 'With it')}"
        step = max(len(self._steps) - 1, 0)
        return Blame(turn, step, text, calls[0].name, missing=str(calls[0]))


def _in_reply(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame:
    made, alignment, text = transcript.made_calls, verdict.alignment, _sentence(verdict.message)
    pairings = alignment.pairings if alignment else ()
    wanted = judge_of(entry).expected_calls(entry, 0, alignment.answer) if alignment else []
    pairs = list(zip(wanted, pairings, strict=True))
    # A call with a wrong argument is neither the missing nor the extra one.
    if lacking := [each for each, pairing in pairs if pairing.made is None]:
        call = str(lacking[0])
        return Blame(0, 0, f"The call {_brief(call)} is missing.", lacking[0].name, missing=call)
    paired = {each.made for each in pairings}
    if extra := next((each for each in made if pairings and each.place not in paired), None):
        repeats = any(each.call == extra.call for each in made[: extra.place])
        why = "repeats an earlier call" if repeats else "is one call too many"
        return _at(extra, f"{_brief(extra.call)} {why}.")
    for each, pairing in pairs:
        if pairing.message:
            wrong = made[pairing.made or 0]
            if entry.kind == "ast":
                text = f"{_brief(wrong.call)} is wrong: {pairing.message.rstrip('.')}."
            return _at(wrong, text, each.name)
    return _at(made[0], text, verdict.function) if made else Blame(0, 0, text)


def _at_step_limit(transcript: Transcript) -> Blame:
    made = [each for each in transcript.made_calls if each.turn == len(transcript.turns) - 1]
    text, times = Counter(str(each.call) for each in made).most_common(1)[0]
    if times > 2:
        again = [each for each in made if str(each.call) == text][1]
        text = f"The model called {_brief(again.call)} {times} times, up to the step limit."
        return _at(again, text)
    last = made[-1]
    return _at(last, f"The model was still calling at the step limit, last {_brief(last.call)}.")


def _at(made: MadeCall, text: str, function: str = "") -> Blame:
    return Blame(made.turn, made.step, text, function or shorten(made.call.name), call=made.place)


def _brief(shown: object) -> str:
    """Short enough to stand in a sentence."""
    return shorten(str(shown), 120)


def _listed(calls: Iterable[object]) -> str:
    shown = list(map(_brief, calls))
    if len(shown) > _MOST_CALLS_NAMED + 1:
        shown[_MOST_CALLS_NAMED:] = [f"{len(shown) - _MOST_CALLS_NAMED} more calls"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _sentence(message: str) -> str:
    """A verdict's message as a sentence."""
    if message.startswith(("made ", "called ", "gave ", "tried ")):
        message = f"the model {message}"
    first = message.partition(" ")[0]
    return f"{first.capitalize() if first.isalpha() else first}{message[len(first) :].rstrip('.')}."
