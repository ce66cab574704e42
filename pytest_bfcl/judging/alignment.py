"""Pairs a turn's calls with the expected ones by their arguments alone. Runs nothing."""

from collections.abc import Sequence

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Alignment, Pairing
from pytest_bfcl.judging.expected_calls import literal_calls, own_answers, pairings, patterns_of
from pytest_bfcl.judging.protocol import Ran


def align_turn(entry: Entry, turn: int, candidates: Sequence[Ran]) -> Alignment:
    """With the answer that is nearest. Of two equal `candidates`, the earlier one is taken."""
    # A model may get a call wrong and then right, so those that went through are paired first.
    ran = sorted(candidates, key=lambda each: not each.result.done)
    calls, answers = [each.call for each in ran], own_answers(entry, turn)

    def aligned(answer: int) -> Alignment:
        wanted = patterns_of(entry, turn, answer) if answers else literal_calls(entry, turn)
        paired = (
            pairing._replace(made=ran[pairing.made].at)
            if pairing.made is not None and calls[pairing.made].name == each.name
            else Pairing(None)
            for each, pairing in zip(wanted, pairings(wanted, calls), strict=True)
        )
        return Alignment(tuple(paired), turn, answer)

    def nearness(alignment: Alignment) -> tuple[bool, int, int]:
        made = [each for each in alignment.pairings if each.made is not None]
        right = sum(not each.message for each in made)
        if right < len(alignment.pairings):
            return False, right, 2 * len(made) - len(alignment.pairings)
        # A look that one answer has and another spares is harmless, whatever it returned.
        results = (each.result for each in ran if any(each.at == one.made for one in made))
        return True, sum(bool(e.changes) or not e.shows_all for e in results), -right

    with_calls = [index for index, each in enumerate(answers) if each.calls]
    return max(map(aligned, with_calls or [0]), key=nearness)
