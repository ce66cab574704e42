"""The official check on the turns of an own case, with its matchers, order or choice of answers.

The expected calls take the model's values wherever a matcher accepts them.
"""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.answers import Answer, CallPattern
from pytest_bfcl.core.patterns import matchers_in
from pytest_bfcl.core.records import Alignment, Call, Mismatch, Step
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging.calls import WRONG_ORDER
from pytest_bfcl.judging.expected_calls import PatternCall, own_answers
from pytest_bfcl.judging.turns import NO_CALLS, Ran, TurnJudge, align_turn
from pytest_bfcl.tools.toolbox import ERROR_PREFIX

CALLED = "multi_turn:unexpected_call"
NO_MATCH = "multi_turn:argument_mismatch"


def _free(pattern: CallPattern) -> list[str]:
    """The arguments that have a matcher."""
    return [key for key, each in pattern.arguments.items() if matchers_in(each)]


class OwnTurnJudge(TurnJudge):
    def check(self, last: Step) -> Mismatch | None:
        answers, code = own_answers(self.entry, self.turn), expected_code(self.entry)
        if not code[self.turn]:
            if any(each.harmless_calls for each in answers):
                return self.compare_states()
            if self.own and not any(code[self.turn :]):
                name = shorten(self.own[0].call.name)
                return Mismatch(CALLED, f"called {name}, where no call was expected", name)
            return None
        if not self.own:
            if not all(each.calls for each in answers):
                return self.compare_states()
            return Mismatch(NO_CALLS, "made no call", answers[0].calls[0].name)
        alignment = align_turn(self.entry, self.turn, self.ran)
        answer = answers[alignment.answer]
        if isinstance(wanted := self.run_answer(answer, alignment), Mismatch):
            return replace(wanted, alignment=alignment)
        wrong = (self._out_of_order(wanted) if answer.ordered else None) or self.compare(wanted)
        return wrong and replace(wrong, alignment=alignment)

    def run_answer(self, answer: Answer, alignment: Alignment) -> list[Ran] | Mismatch:
        calls = []
        for pattern, pairing in zip(answer.calls, alignment.pairings, strict=True):
            partner = None if pairing.made is None else self.ran[pairing.made].call
            if isinstance(call := self._adopted(pattern, partner), Mismatch):
                return call
            calls.append(call)
        wanted = [Ran(self.turn, call, self.expected.run(call)) for call in calls]
        # A matcher may accept a value that the tool does not. The model chose it.
        for pattern, (_, call, result) in zip(answer.calls, wanted, strict=True):
            if _free(pattern) and result.raised:
                why = shorten(result.text.removeprefix(ERROR_PREFIX))
                return Mismatch(NO_MATCH, f"{shorten(call.code)} failed: {why}", call.name)
        return wanted

    def _adopted(self, pattern: CallPattern, partner: Call | None) -> Call | Mismatch:
        name, free = pattern.name, _free(pattern)
        if not free:
            return Call(name, pattern.arguments, pattern.code)
        if partner is None:
            return Mismatch(NO_MATCH, f"a call of {name} is missing", name)
        for argument, flaw in PatternCall(self.entry, pattern).flaws(partner):
            if argument in free:
                said = f"argument {argument}"
                message = f"{said} of {name}{flaw.message.removeprefix(said)}"
                return replace(flaw, kind=NO_MATCH, message=message)
        plain = {key: each for key, each in pattern.arguments.items() if key not in free}
        arguments = plain | {key: each for key, each in partner.arguments.items() if key in free}
        return Call(name, arguments, str(Call(name, arguments)))

    def _out_of_order(self, wanted: Sequence[Ran]) -> Mismatch | None:
        """Other calls may stand between the expected ones. A missing one is reported later."""
        code = expected_code(self.entry)
        since = max((number for number in range(self.turn) if code[number]), default=-1)
        made = [each for each in self.ran if each.turn > since]
        position, before = -1, ""
        for _, call, result in wanted:
            alike = [at for at, each in enumerate(made) if each.call.name == call.name]
            found = [at for at in alike if made[at].call == call]
            found = found or [at for at in alike if made[at].result.compared == result.compared]
            if found and found[-1] < position:
                message = f"{shorten(call.code)} must come after {shorten(before)}"
                return Mismatch(WRONG_ORDER, message, call.name)
            position, before = next((at for at in found if at > position), position), call.code
        return None
