"""What an own case adds to the official check of a turn: matchers, and an order."""

from collections.abc import Sequence

from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.verdicts import Alignment, Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.judging.expected_calls import patterns_of
from pytest_bfcl.judging.kinds import NO_MATCH, WRONG_ORDER
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.tools.refusals import ERROR_PREFIX
from pytest_bfcl.tools.toolbox import Toolbox


def run_patterns(
    entry: Entry, toolbox: Toolbox, ran: Sequence[Ran], aligned: Alignment
) -> list[Ran] | Mismatch:
    """Runs the expected calls, with the model's values wherever a matcher accepts them."""
    patterns, calls = patterns_of(entry, aligned.turn, aligned.answer), []
    for pattern, pairing in zip(patterns, aligned.pairings, strict=True):
        partner = Call(pattern.name, {}) if pairing.made is None else ran[pairing.made].call
        if pattern.free and pairing.made is None:
            return Mismatch(NO_MATCH, f"a call of {pattern.name} is missing", pattern.name)
        if wrong := pattern.unmatched(partner):
            return wrong
        calls.append(pattern.taking_values_of(partner))
    wanted = [Ran(aligned.turn, call, toolbox.run(call)) for call in calls]
    # A matcher may accept a value that the tool does not. The model chose it.
    for pattern, each in zip(patterns, wanted, strict=True):
        if pattern.free and each.result.raised:
            why = shorten(each.result.text.removeprefix(ERROR_PREFIX))
            return Mismatch(NO_MATCH, f"{shorten(each.call.code)} failed: {why}", pattern.name)
    return wanted


def out_of_order(wanted: Sequence[Ran], made: Sequence[Ran]) -> Mismatch | None:
    """Other calls may stand between the expected ones. A missing one is reported later."""
    position, before = -1, ""
    for _, call, result, _ in wanted:
        alike = [at for at, each in enumerate(made) if each.call.name == call.name]
        found = [at for at in alike if made[at].call == call]
        found = found or [at for at in alike if made[at].result.compared == result.compared]
        if found and found[-1] < position:
            message = f"{shorten(call.code)} must come after {shorten(before)}"
            return Mismatch(WRONG_ORDER, message, call.name)
        position, before = next((at for at in found if at > position), position), call.code
    return None
