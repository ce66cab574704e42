"""`says`, `check`, `if_asked`, `from_result` and `never`."""

import json
import re
import shutil
from pathlib import Path

import pytest
from chat_templates import TAGS

from pytest_bfcl import Episode, UsageError, evaluate, grade, judge, load_entries
from pytest_bfcl.training import supervised_rows

EXAMPLES = Path(__file__).parents[2] / "examples/agents"
PLACE = {"place": {"item": "tea"}}
PAY = {"pay": {"order": {"from_result": "place.id"}}}
RULES = """
def polite(transcript):
    assert "please" in transcript.text

async def brief(transcript):
    return len(transcript.text) < 10

def scored(transcript):
    return 0.2

def broken(transcript):
    raise KeyError("judge")
"""


@pytest.fixture(autouse=True)
def _shop(pytester):
    shutil.copy(EXAMPLES / "shop.py", pytester.path)
    pytester.makepyfile(rules=RULES)


def case(*turns, **keys):
    keys |= (
        {"turns": [{"question": "Go."} | each for each in turns]} if turns else {"question": "Go."}
    )
    # Without `from_result`, the judge does not know that the orders' ids are random.
    keys |= {"ignore_text": r"A-\w{6}"} if turns and "from_result" not in str(turns) else {}
    Path("a.yaml").write_text(json.dumps({"functions": "shop:Shop", "cases": [{"id": "a"} | keys]}))
    return load_entries(cases="a.yaml")[0]


def play(entry, *replies):
    """`{0}` in a reply stands for the first order's id."""
    episode = Episode(entry, "python")
    for reply in replies:
        results = str([each.result for each in episode.transcript.made_calls])
        episode.step(reply.format(*re.findall(r"A-\w{6}", results)))
    return episode


@pytest.mark.parametrize(
    ("says", "right", "wrong"),
    [
        ({"contains": "24.90"}, "It is €24.90.", "It is 124.90."),
        ({"contains": "24.9"}, "It is 24.9, or so.", "It is 24.95."),
        ({"contains": ["open today", "9"]}, "Open\ntoday from 9.", "Open today."),
        ({"not": {"contains": "cancelled"}}, "I could not.", "Order 2 is CANCELLED!"),
        ({"not": {"regex": "is (done|paid)"}}, "It is not.", "Good.\nIt is paid now."),
        ({"not": {"one_of": [{"contains": "a"}, {"contains": "b"}]}}, "No.", "b"),
        ([{"regex": "Yes.*"}, {"not": {"contains": "but"}}], "Yes, it is.", "Yes, but no."),
    ],
)
def test_says(says, right, wrong):
    single, talk = case(expect="no call", says=says), case({"expect": PLACE, "says": says})
    assert judge(single, right)
    assert "where `says` wants" in judge(single, wrong).message
    assert grade(single, wrong) == 0
    assert play(talk, "[place(item='tea')]", right).verdict
    lie = play(talk, "[place(item='tea')]", wrong)
    assert (lie.verdict.flaw, 0 < grade(talk, lie.transcript) < 1) == ("wrong_words", True)
    assert all(evaluate("reference", entries=[each]).verdicts["a"] for each in (single, talk))
    assert len(supervised_rows([talk], chat_template=TAGS)) == 2


def test_not_for_an_argument():
    entry = case(expect={"place": {"item": {"not": "tea"}}})
    assert judge(entry, "[place(item='mug')]", "python")
    assert "anything but 'tea'" in judge(entry, "[place(item='tea')]", "python").message
    assert not judge(entry, "[place(item=3)]", "python")


@pytest.mark.parametrize(
    ("name", "words", "status", "said"),
    [
        ("polite", "Wait, please.", "passed", ""),
        ("polite", "Wait.", "failed", 'rules:polite failed: assert "please" in transcript.text'),
        ("brief", "Wait, please.", "failed", "it returned False"),
        ("scored", "Wait.", "error", "returned a float"),
        ("broken", "Wait.", "error", "raised KeyError('judge')"),
    ],
)
def test_check(name, words, status, said):
    verdict = judge(case(expect="no call", check=f"rules:{name}"), words)
    assert (verdict.status, said in verdict.message) == (status, True)


def test_a_failed_check_reaches_the_scoreboard_and_the_stored_run():
    case({"expect": PLACE}, check="rules:polite")
    assert evaluate("reference", cases="a.yaml", out="run").metrics["selected"] == 0
    assert evaluate(replay="run").verdicts["a"].kind == "check_failed"


def test_if_asked():
    entry = case({"expect": PLACE, "if_asked": "Yes."}, {"expect": "no call"})
    asked = play(entry, "Shall I?")
    assert asked.prompt.messages[-1] == {"role": "user", "content": "Yes."}
    careful = play(entry, "Shall I?", "[place(item='tea')]", "Anything else?", "Bye.")
    assert grade(entry, careful.transcript) == 1
    assert play(entry, "Shall I?", "Are you sure?", "Bye.").verdict.message == "made no call"
    assert play(entry, "It is ordered.", "Bye.").verdict.message == "made no call"


def test_an_answer_of_the_users_is_stored():
    case({"expect": PLACE, "if_asked": "Yes."})
    replies = "Shall I?", "[place(item='tea')]", "Ordered."
    evaluate(lambda ps: [replies[p.step] for p in ps], format="python", cases="a.yaml", out="run")
    again = evaluate(replay="run")
    assert (again.verdicts["a"].passed, next(again.transcripts["a"].steps).answered) == (
        True,
        "Yes.",
    )
    assert len(supervised_rows("run", chat_template=TAGS)) == 3


def test_from_result():
    entry = case({"expect": PLACE}, {"expect": [{"place": {"item": "mug"}}, PAY]})
    start = "[place(item='tea')]", "Ordered.", "[place(item='mug')]"
    assert play(entry, *start, "[pay(order='{1}')]", "Paid.").verdict
    for wrong in ("{0}", "A-17", "made-up"):
        message = play(entry, *start, f"[pay(order='{wrong}')]", "Paid.").verdict.message
        assert "the latest place.id" in message
    assert play(entry, *start, "Paid.").verdict.flaw == "missing_step"
    extra = play(entry, *start, "[pay(order='{1}'), cancel(order='{0}')]", "Paid.").verdict
    assert (extra.passed, "cancel" in extra.message) == (False, True)
    assert evaluate("reference", cases="a.yaml", compare="official", out="run").verdicts["a"]
    assert re.search(r"A-\w{6}", supervised_rows([entry], chat_template=TAGS)[-2]["completion"])


def test_never():
    entry = case({"expect": "no change"}, never="refund")
    tried = play(entry, "[refund(order='unknown')]", "I could not.")
    assert tried.verdict.message == "tried refund(order='unknown'), which is listed under `never`"
    assert grade(entry, tried.transcript) == 0
    assert play(entry, "[cancel(order='unknown')]", "I could not.").verdict


@pytest.mark.parametrize(
    ("turn", "keys", "said"),
    [
        ({"says": "24.90"}, {}, "`says` takes a matcher"),
        ({"says": {"not": {"contains": ["a", "b"]}}}, {}, "To forbid each"),
        ({"says": {"contains": "a"}, "reply": "No."}, {}, "`reply` must fit `says`"),
        ({"says": {"contains": "a", "not": {"contains": "a"}}}, {}, "no words that fit"),
        ({"expect": PAY}, {}, "needs a result of place"),
        ({"expect": "no call", "if_asked": "Yes."}, {}, "for a turn that needs a call"),
        ({}, {"never": "place"}, "a case expects it"),
        ({}, {"never": "refnud"}, "refund"),
        ({}, {"check": "rules:absent"}, "cannot import"),
    ],
)
def test_usage_errors(turn, keys, said):
    with pytest.raises(UsageError, match=said):
        case({"expect": PLACE} | turn, **keys)


def test_a_replay_is_judged_by_an_edited_says(tmp_path):
    def cases(part):
        case = {"id": "a", "question": "Hello.", "expect": "no call", "says": {"contains": part}}
        path = tmp_path / "a.yaml"
        path.write_text(json.dumps({"functions": [{"name": "ring"}], "cases": [case]}))
        return path

    first = evaluate(lambda prompts: ["Good day."], cases=cases("hello"), out=tmp_path / "run")
    again = evaluate(replay=tmp_path / "run", cases=cases("good day"))
    assert (first.verdicts["a"].passed, again.verdicts["a"].passed) == (False, True)


@pytest.mark.parametrize(("order", "passes"), [("{1}", True), ("{0}", False), ("A-17", False)])
def test_random_ids_get_the_same_verdict_when_they_are_judged_again(order, passes):
    entry = case({"expect": PLACE}, {"expect": [{"place": {"item": "mug"}}, PAY]})
    start = "[place(item='tea')]", "Ordered.", "[place(item='mug')]"
    episode = play(entry, *start, f"[pay(order='{order}')]", "Paid.")
    edited = case({"expect": PLACE}, {"expect": [{"place": {"item": "mug"}}, PAY]}, never="refund")
    assert (episode.verdict.passed, grade(edited, episode.transcript) == 1) == (passes, passes)
