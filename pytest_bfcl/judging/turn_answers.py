"""Settles which calls a turn expects, where its case has matchers, an order or a choice.

The reference calls take the model's values wherever a matcher accepts them. After that, states and
results are compared as in any other turn.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pytest_bfcl.core.patterns import describe, may_be_left_out
from pytest_bfcl.core.records import Call, Difference, Entry, Json, Mismatch
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.wording import ABSENT, shorten, show
from pytest_bfcl.judging.matching import Place, mismatch
from pytest_bfcl.judging.pairing import pair_up
from pytest_bfcl.models.providers.reference import written_call
from pytest_bfcl.tools.toolbox import ERROR_PREFIX

NO_MATCH = "multi_turn:argument_mismatch"
Made = Sequence[tuple[Call, str]]


@dataclass(frozen=True)
class Settled:
    calls: list[Call]
    ordered: bool
    # Which calls hold values of the model's.
    adopted: list[bool]


def settle(entry: Entry, answers: Sequence[Json], made: Made) -> Settled | Mismatch:
    """Takes the answer that is nearest to the calls that the model `made`, with their results."""
    attempts = [_Attempt(entry, each, made) for each in answers if each["calls"]]
    return max(attempts, key=lambda each: each.nearness).outcome()


class _Attempt:
    def __init__(self, entry: Entry, answer: Json, made: Made) -> None:
        self._entry, self._answer, self._made = entry, answer, made
        self._wanted = [written_call(entry, source) for source in answer["calls"]]
        size = max(len(self._wanted), len(made))
        # A model may get a call wrong and then right, so the closest calls are paired first.
        pairings = [
            pair_up(size, partial(self._fits, fits), may_swap)
            for fits in (self._is_whole, self._matches)
            for may_swap in (False, True)
        ]
        owners = max(pairings, key=len)
        self._partners = {wanted: made[index][0] for index, wanted in owners.items()}
        named = {call.name for call, _ in made}
        self.nearness = (
            len(pairings[1]) == len(self._wanted),
            len(pairings[1]),
            len(owners) - len(self._wanted),
            sum(call.name in named for call in self._wanted),
        )

    def _fits(self, fits: Callable[[int, int], bool], wanted: int, made: int) -> bool:
        exists = wanted < len(self._wanted) and made < len(self._made)
        return (
            exists and self._made[made][0].name == self._wanted[wanted].name and fits(wanted, made)
        )

    def _matches(self, wanted: int, made: int) -> bool:
        return not self._flaw(wanted, self._made[made][0])

    def _is_whole(self, wanted: int, made: int) -> bool:
        call, result = self._made[made]
        patterns = self._answer["patterns"][wanted]
        plain = ((k, v) for k, v in self._wanted[wanted].arguments.items() if k not in patterns)
        agrees = all(call.arguments.get(key, value) == value for key, value in plain)
        return agrees and not result.startswith(ERROR_PREFIX) and self._matches(wanted, made)

    def _flaw(self, wanted: int, call: Call) -> Mismatch | None:
        name = self._wanted[wanted].name
        parameters = next(d["parameters"] for d in self._entry.all_functions if d["name"] == name)
        for key, pattern in self._answer["patterns"][wanted].items():
            if key in call.arguments:
                place = Place(Schema(parameters, parameters).of_key(key), exact=True)
                problem, actual = mismatch(pattern, call.arguments[key], place), call.arguments[key]
                why, shown = problem and f": {problem.message}", show(actual)
            else:
                why, shown = None if may_be_left_out(pattern) else " is missing", ABSENT
            if why:
                difference = Difference(key, shorten(describe(pattern)), shown)
                return Mismatch(
                    NO_MATCH, f"argument {key} of {name}{why}", name, None, (difference,)
                )
        return None

    def outcome(self) -> Settled | Mismatch:
        calls = []
        for index, wanted in enumerate(self._wanted):
            patterns, partner = self._answer["patterns"][index], self._partners.get(index)
            if patterns and partner is None:
                alike = (call for call, _ in reversed(self._made) if call.name == wanted.name)
                missing = Mismatch(NO_MATCH, f"a call of {wanted.name} is missing", wanted.name)
                return next(filter(None, (self._flaw(index, call) for call in alike)), missing)
            plain = {key: each for key, each in wanted.arguments.items() if key not in patterns}
            given = partner.arguments if partner else {}
            calls.append(Call(wanted.name, plain | {k: given[k] for k in patterns if k in given}))
        return Settled(calls, self._answer["ordered"], list(map(bool, self._answer["patterns"])))
