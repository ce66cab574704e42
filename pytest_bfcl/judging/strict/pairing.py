"""Says which of the model's calls stands for which expected one, before any of those is run."""

from collections.abc import Sequence
from dataclasses import dataclass

from pytest_bfcl.core.answers import Answer
from pytest_bfcl.core.pairing import pair_up
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.verdicts import Pairing
from pytest_bfcl.entries.reference import example_call
from pytest_bfcl.judging.expected_calls import PatternCall
from pytest_bfcl.judging.protocol import Ran


@dataclass(eq=False)
class Slot:
    """One expected call."""

    index: int
    pattern: PatternCall
    # The model's call that matches it, or else its nearest try with the same function.
    made: Ran | None = None
    matches: bool = False
    # The try went through, though its arguments may differ.
    counts: bool = False

    @property
    def example(self) -> Call:
        return example_call(self.pattern.pattern, self.pattern.parameters, optional=True)

    @property
    def call(self) -> Call:
        """What is run for it. A matcher adopts no value from a call that was refused."""
        if self.made and self.counts:
            return self.pattern.taking_values_of(self.made.call)
        return self.example if self.pattern.free else self.pattern.taking_values_of(Call("", {}))

    @property
    def pairing(self) -> Pairing:
        if not self.made:
            return Pairing(None)
        found = self.pattern.all_flaws(self.made.call)
        wrong = tuple(each.argument for each in found if each.argument)
        return Pairing(self.made.at, wrong, found[0].mismatch.message if found else "")


def pair_calls(entry: Entry, answer: Answer, own: Sequence[Ran]) -> list[Slot]:
    slots = [Slot(index, PatternCall(entry, each)) for index, each in enumerate(answer.calls)]

    def counts(ran: Ran) -> bool:
        return ran.result.done or (answer.refused and ran.result.outcome.status == "refused")

    fitting = [
        [each for each in own if counts(each) and not slot.pattern.first_flaw(each.call)]
        for slot in slots
    ]
    # A try that changed nothing may have been refused, in whatever words.
    likeliest = [[each for each in row if each.result.changes] or row for row in fitting]
    found = _in_order(likeliest) or _in_any_order(likeliest, own)
    if None in found:
        found = _in_order(fitting) or _in_any_order(fitting, own)
    for slot, ran in zip(slots, found, strict=True):
        slot.made, slot.matches, slot.counts = ran, bool(ran), bool(ran)
    left = [slot for slot in slots if not slot.made]
    spare = [each for each in own if all(each is not other for other in found)]

    def likeness(wanted: int, made: int) -> tuple[bool, bool, int] | None:
        ran, pattern = spare[made], left[wanted].pattern
        if ran.call.name != pattern.name:
            return None
        return bool(ran.result.changes), counts(ran), -len(pattern.all_flaws(ran.call))

    nearest = pair_up(len(left), len(spare), lambda *_: False, likeness)
    for slot, at in zip(left, nearest, strict=True):
        if at is not None:
            slot.made, slot.counts = spare[at], counts(spare[at])
    return slots


def _in_order(fitting: Sequence[Sequence[Ran]]) -> list[Ran | None]:
    """Empty unless the model made all of them in the order in which they are written."""
    found: list[Ran | None] = []
    position = -1
    for row in fitting:
        if not (ran := next((each for each in row if each.at > position), None)):
            return []
        found.append(ran)
        position = ran.at
    return found


def _in_any_order(fitting: Sequence[Sequence[Ran]], own: Sequence[Ran]) -> list[Ran | None]:
    ranked = sorted(own, key=lambda each: not each.result.changes)
    places = [{each.at for each in row} for row in fitting]
    found = pair_up(len(fitting), len(ranked), lambda i, j: ranked[j].at in places[i])
    return [None if at is None else ranked[at] for at in found]


def in_models_order(slots: Sequence[Slot]) -> list[Slot]:
    """A call that the model did not make keeps its place."""
    made = [slot for slot in slots if slot.counts]
    by_time = iter(sorted(made, key=lambda slot: slot.made.at if slot.made else 0))
    return [next(by_time) if slot.counts else slot for slot in slots]
