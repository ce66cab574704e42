"""The wrong, extra or missing call of a single reply."""

from collections.abc import Sequence

from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import (
    Call,
    Entry,
    ExpectedCalls,
    ExpectedRequest,
    ExpectedResults,
    Mismatch,
    Reply,
    Step,
    Transcript,
    Verdict,
)
from pytest_bfcl.core.wording import expected_call, shorten
from pytest_bfcl.explain.blame.points import (
    Blame,
    MadeCall,
    brief,
    differing_arguments,
    line_up,
    made_calls,
    reference_call,
    sentence,
)
from pytest_bfcl.judging.calls import check_calls, nearest_answer
from pytest_bfcl.judging.pairing import pair_up


def blame_reply(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame:
    made = made_calls(transcript)
    answer = entry.expected
    if isinstance(answer, ExpectedCalls):
        answer = nearest_answer(entry, answer, transcript)
    match answer:
        case ExpectedCalls() as expected:
            found = _among_calls(entry, expected, made)
        case ExpectedResults(calls=sources):
            found = _among_sources(entry, sources, made, verdict)
        case ExpectedRequest(call=source):
            found = _among_sources(entry, [source], made, verdict)
        case _:
            found = None
    if found:
        return found
    text = sentence(verdict.message)
    return made[0].blamed(text, verdict.function) if made else Blame(0, 0, None, "", "", text)


def _missing(name: str, call: str) -> Blame:
    return Blame(0, 0, None, call, name, f"The call {brief(call)} is missing.")


def _extra(extra: MadeCall, made: Sequence[MadeCall]) -> Blame:
    if any(each.call == extra.call for each in made[: extra.index]):
        return extra.blamed(f"{extra} repeats an earlier call.")
    return extra.blamed(f"{extra} is one call too many.")


def _among_calls(entry: Entry, expected: ExpectedCalls, made: Sequence[MadeCall]) -> Blame | None:
    wanted = expected.calls

    def flaw(index: int, call: Call) -> Mismatch | None:
        alone = Transcript(entry.id, ((Step(Reply(), (call,)),),))
        try:
            return check_calls(entry, ExpectedCalls((wanted[index],)), alone)
        except LimitExceeded as cause:
            return Mismatch(cause.kind, str(cause))

    def fits(index: int, order: int) -> bool:
        if index >= len(wanted) or order >= len(made):
            return False
        return made[order].call.name == wanted[index][0] and not flaw(index, made[order].call)

    def likeness(index: int, each: MadeCall) -> tuple[bool, int]:
        name, allowed = wanted[index]
        values = each.call.arguments.items()
        lists = {key: options for key, options in allowed.items() if isinstance(options, list)}
        return each.call.name == name, sum(value in lists.get(key, ()) for key, value in values)

    owners = pair_up(max(len(wanted), len(made)), fits, may_swap=entry.verbatim)
    lacking = [index for index in range(len(wanted)) if index not in owners.values()]
    free = [each for each in made if each.index not in owners]
    if len(lacking) == len(free):
        if not free:
            return None
        nearest = max(free, key=lambda each: likeness(lacking[0], each))
        problem = flaw(lacking[0], nearest.call)
        why = f": {problem.message.rstrip('.')}" if problem else ""
        return nearest.blamed(f"{nearest} is wrong{why}.", wanted[lacking[0]][0])
    # The count is off. A call with a wrong argument is neither the missing nor the extra one.
    while lacking and free:
        pairs = ((index, each) for index in lacking for each in free)
        index, each = max(pairs, key=lambda pair: likeness(*pair))
        lacking.remove(index)
        free.remove(each)
    if free:
        return _extra(free[0], made)
    name, allowed = wanted[lacking[0]]
    return _missing(name, expected_call(name, allowed))


def _among_sources(
    entry: Entry, sources: Sequence[str], made: Sequence[MadeCall], verdict: Verdict
) -> Blame | None:
    """Executable calls are never run again: some of them reach the web."""
    wanted = [reference_call(entry, source) for source in sources]
    pairs = list(zip(wanted, line_up(wanted, made), strict=True))
    free = [each for each in made if all(each is not partner for _, partner in pairs)]
    if len(made) < len(wanted):
        lacking = next(call for call, partner in pairs if partner is None)
        return _missing(lacking.name, lacking.source)
    if len(made) > len(wanted):
        return _extra(free[-(len(made) - len(wanted))], made)
    named = [each for each in made if shorten(str(each.call)) in verdict.message]
    unlike = [each for call, each in pairs if each and differing_arguments(call, each.call)]
    suspects = [*named, *free, *unlike]
    return suspects[0].blamed(sentence(verdict.message), verdict.function) if suspects else None
