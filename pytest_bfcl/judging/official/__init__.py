"""The official checker's verdict, quirks included."""

from collections.abc import Sequence

from pytest_bfcl.core import answers
from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.verdicts import Mismatch
from pytest_bfcl.judging.calls import check_calls, check_relevance
from pytest_bfcl.judging.executable import check_results
from pytest_bfcl.judging.expected_calls import ExpectedCall, literal_calls, own_answers, patterns_of
from pytest_bfcl.judging.official.agentic import check_final_answer
from pytest_bfcl.judging.official.listed_calls import ListedCall
from pytest_bfcl.judging.official.rest import check_request
from pytest_bfcl.judging.official.turns import OfficialTurns
from pytest_bfcl.tools.toolbox import Toolbox


class OfficialJudge:
    def expected_calls(self, entry: Entry, turn: int, answer: int) -> Sequence[ExpectedCall]:
        if own_answers(entry, turn):
            return patterns_of(entry, turn, answer)
        if isinstance(entry.expected, answers.ExpectedCalls):
            return [ListedCall(entry, *each) for each in entry.expected.calls]
        return literal_calls(entry, turn)

    def check_reply(self, entry: Entry, transcript: Transcript) -> Mismatch | None:
        match expected := entry.expected:
            case answers.ExpectedRelevance():
                return check_relevance(entry, expected, transcript)
            case answers.ExpectedResults():
                return check_results(entry, expected, transcript)
            case answers.ExpectedRequest():
                return check_request(entry, expected, transcript)
            case answers.ExpectedText():
                return check_final_answer(entry, expected, transcript)
        return check_calls(self, entry, transcript)

    def turn_check(self, entry: Entry, model: Toolbox) -> OfficialTurns:
        return OfficialTurns(entry, model)
