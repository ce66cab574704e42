"""The strict judge: a wrong answer does not pass, and a right one does not fail."""

from collections.abc import Sequence

from pytest_bfcl.core import answers
from pytest_bfcl.core.records import Entry, Holds, Step, Transcript
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.core.schemas.validation import violations
from pytest_bfcl.core.verdicts import Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.judging.calls import check_calls, check_relevance, only_step
from pytest_bfcl.judging.executable import check_results
from pytest_bfcl.judging.expected_calls import ExpectedCall, literal_calls, own_answers, patterns_of
from pytest_bfcl.judging.kinds import UNFIT, WRONG_NAME
from pytest_bfcl.judging.strict.turns import StrictTurns
from pytest_bfcl.judging.words import ATTEMPTED, not_words
from pytest_bfcl.tools.toolbox import Toolbox


class StrictJudge:
    def expected_calls(self, entry: Entry, turn: int, answer: int) -> Sequence[ExpectedCall]:
        if own_answers(entry, turn):
            return patterns_of(entry, turn, answer)
        return literal_calls(entry, turn)

    def check_reply(self, entry: Entry, transcript: Transcript) -> Mismatch | None:
        match expected := entry.expected:
            case answers.ExpectedRelevance():
                wrong = check_relevance(entry, expected, transcript)
            case answers.ExpectedResults():
                wrong = check_results(entry, expected, transcript)
            case _:
                wrong = check_calls(self, entry, transcript)
        return wrong or _of_any_reply(entry, only_step(transcript))

    def turn_check(self, entry: Entry, model: Toolbox) -> StrictTurns:
        return StrictTurns(entry, model)


def _of_any_reply(entry: Entry, step: Step) -> Mismatch | None:
    """What is asked of a reply, whichever answer it gives."""
    if not step.calls:
        return not_words(step, entry)
    if Holds.BROKEN_CALL in holdings(step, entry):
        return Mismatch(ATTEMPTED, "beside its calls, the reply has one that cannot be read")
    offered = {doc["name"] for doc in entry.functions}
    for call in step.calls if entry.language == "python" else ():
        name = shorten(call.name)
        if call.name not in offered or call.misnamed:
            return Mismatch(WRONG_NAME, f"called {name}, which is not offered", name)
        # Where a call is expected by name, its arguments have been checked with it.
        if not (isinstance(entry.expected, answers.ExpectedCalls) or _names_all_calls(entry)) and (
            unfit := next(violations(call.arguments, entry.parameters(call.name)), None)
        ):
            return Mismatch(UNFIT, str(unfit), name)
    return None


def _names_all_calls(entry: Entry) -> bool:
    choices = own_answers(entry)
    return bool(choices) and not any(each.any_call for each in choices)
