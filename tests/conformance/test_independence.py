"""No entry changes another, whatever the process has run before."""

from shared_material import NEEDS_SHARED, SHARED, official_verdicts

from pytest_bfcl import evaluate
from pytest_bfcl.core.records import Step, Transcript
from pytest_bfcl.judging import judged

pytestmark = NEEDS_SHARED


def without_results(transcript):
    turns = (tuple(Step(s.reply, s.calls, (), s.unreadable) for s in t) for t in transcript.turns)
    return Transcript(transcript.entry_id, tuple(turns), transcript.failure, transcript.fault)


def test_all_recorded_conversations_come_out_the_same_in_either_order():
    first = []
    for recording in sorted(each.parent for each in SHARED.glob("recordings/*/verdicts.tsv")):
        official = official_verdicts(recording)
        if any(status != "error" for key, (status, _) in official.items() if "multi_turn" in key):
            result = evaluate(replay=recording, category="multi_turn", max_errors=100)
            first += (each for each in result.transcripts.values() if each.judged)
    assert len(first) > 2000
    for transcript in reversed(first):
        entry, verdict = transcript.judged
        again = judged(entry, without_results(transcript))
        assert (again.turns, again.judged[1]) == (transcript.turns, verdict), entry.id
