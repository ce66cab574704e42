"""The causes of a change and the calls at fault, on published result files."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import evaluate
from pytest_bfcl.core.records import Call, Reply, Step, Transcript
from pytest_bfcl.entries.reference import written_call
from pytest_bfcl.explain.blame import blame
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.reports.html import report_page
from pytest_bfcl.reports.html.trials import trial_record
from pytest_bfcl.storage.baselines import baseline_text

# On one worker, so that they share their replays.
pytestmark = [*NEEDS_SHARED, pytest.mark.xdist_group("replays")]
RECORDINGS = SHARED / "recordings"
FIXED_A, FIXED_B, OLD_VLLM = (
    f"gpt-oss-120b-{each}" for each in ("fixed-a", "fixed-b", "vllm-0.11")
)


@cache
def replayed(name, baseline=None):
    return evaluate(replay=RECORDINGS / name, baseline=baseline and replayed(baseline))


def names(result):
    return [each["subject"] or each["name"] for each in result.summary["changes"]["causes"]]


def test_the_real_regression_is_named_from_a_run_and_from_a_baseline_file(tmp_path):
    result = replayed(OLD_VLLM, FIXED_B)
    assert {"repeated_call", "pressBrakePedal"} <= set(names(result)[:3])
    (brake,) = (each for each in result.finished.causes if each.subject == "pressBrakePedal")
    assert (brake.more, brake.fewer) == (1, 48)
    assert len(report_page(result.finished).encode()) < 6e6
    text = baseline_text(replayed(FIXED_B).finished.as_baseline())
    assert len(text) < 300_000
    (tmp_path / "baseline.json").write_text(text)
    from_file = evaluate(replay=RECORDINGS / OLD_VLLM, baseline=tmp_path / "baseline.json")
    assert from_file.summary["changes"] == result.summary["changes"]


@pytest.mark.parametrize("pair", [(FIXED_A, FIXED_B), (FIXED_B, FIXED_A)])
def test_next_to_nothing_stands_out_between_equivalent_runs(pair):
    assert len(names(replayed(*pair))) <= 1


def test_a_format_that_spells_numbers_as_text_is_named():
    assert names(replayed("llama-3.1-8b-json", "llama-3.1-8b"))[0] == "wrong_type"


# A stored reply is text, or a list of {function: arguments as JSON}.
def calls_in(reply):
    return [pair for call in reply for pair in call.items()]


def cut_off(reply):
    if isinstance(reply, str):
        return reply[: len(reply) * 2 // 3]
    return [{name: text[: len(text) // 2]} for name, text in calls_in(reply)]


def left_as_text(reply):
    if isinstance(reply, str):
        return f"I will call {reply} now."
    spelled = (f'{{"name": "{name}", "arguments": {text}}}' for name, text in calls_in(reply))
    return "\n".join(spelled) or reply


def numbers_as_strings(reply):
    if isinstance(reply, str):
        return re.sub(r"=(-?[\d.]+)(?=[,)])", r"='\1'", reply)
    quoted = r'(?<=": )(-?[\d.]+)(?=[,}])'
    return [{name: re.sub(quoted, r'"\1"', text)} for name, text in calls_in(reply)]


def rewritten(name, folder, change):
    """`change` is given each entry's id and its result."""
    for path in sorted((RECORDINGS / name).rglob("*_result.json")):
        rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
        for row in rows:
            if not str(row["result"]).startswith("Error during inference"):
                row["result"] = change(row["id"], row["result"])
        (folder / path.name).write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(cut_off, "cut_off"), (left_as_text, "call_as_text"), (numbers_as_strings, "wrong_type")],
)
@pytest.mark.parametrize(
    ("name", "old", "category"),
    [(FIXED_B, FIXED_A, "ast"), (FIXED_B, FIXED_A, "multi_turn"), ("qwen3-4b", "qwen3-4b", "ast")],
)
def test_a_fault_in_some_entries_is_the_first_cause(tmp_path, name, old, category, fault, cause):
    chance = random.Random(0)

    def change(entry_id, result):
        if chance.random() >= 0.15:
            return result
        if entry_id.startswith(("multi_turn", "memory")):
            return [list(map(fault, turn)) for turn in result]
        return fault(result)

    folder = rewritten(name, tmp_path, change)
    result = evaluate(replay=folder, category=category, baseline=replayed(old), max_errors=2)
    assert names(result)[0] == cause


@pytest.mark.parametrize("function", ["cd", "startEngine", "book_flight"])
def test_a_function_that_is_never_called_is_the_first_cause(tmp_path, function):
    def change(entry_id, result):
        if not entry_id.startswith("multi_turn"):
            return result
        return [[step for step in turn if function not in dict(calls_in(step))] for turn in result]

    result = evaluate(replay=rewritten(FIXED_B, tmp_path, change), baseline=replayed(FIXED_A))
    assert names(result)[0] == function


def judged(result, entry_id):
    return (
        result.finished.entries[entry_id],
        result.transcripts[entry_id],
        result.verdicts[entry_id],
    )


@pytest.mark.parametrize(
    ("entry_id", "turn", "function"),
    [
        ("multi_turn_base_2", 1, "echo"),
        ("multi_turn_base_56", 3, "releaseBrakePedal"),
        ("multi_turn_miss_func_28", 2, "echo"),
        ("multi_turn_miss_param_46", 1, "rmdir"),
        ("multi_turn_miss_param_101", 2, "send_message"),
    ],
)
def test_the_call_at_fault(entry_id, turn, function):
    entry, transcript, verdict = judged(replayed(FIXED_B), entry_id)
    found = blame(entry, transcript, verdict)
    call = transcript.turns[found.turn][found.step].calls[found.call]
    assert (found.turn + 1, call.name) == (turn, function)


def test_too_few_calls_never_blame_a_function_that_was_called_enough():
    result = replayed(FIXED_B)
    assert blame(*judged(result, "parallel_multiple_0")).function.endswith("product_of_primes")
    ids = [key for key, each in result.verdicts.items() if each.message.startswith("made 1 call,")]
    assert len(ids) > 400
    for entry, transcript, verdict in (judged(result, each) for each in ids):
        name = blame(entry, transcript, verdict).function
        wanted = sum(each == name for each, _ in entry.expected.calls)
        assert sum(call.name == name for call in transcript.calls) < wanted


def test_each_lost_entry_stands_beside_a_pass_and_the_marks_explain_the_loss():
    run = replayed(OLD_VLLM, FIXED_B).finished
    lost = [each for each in run.verdicts if (run.baseline.drop(each) or 0) > 0]
    assert (len(lost), sum(each.id.startswith("multi_turn") for each in lost)) == (236, 139)
    for verdict in lost:
        entry, old = run.entries[verdict.id], run.baseline_transcripts[verdict.id]
        new = run.transcripts[verdict.id]
        assert judge_transcript(entry, replace(old))
        found = blame(entry, new, verdict)
        marked = trial_record(run, new, verdict, found)["parting"]
        turn = marked["turn"]
        assert turn <= (verdict.turn or 0), verdict.id
        assert marked["kind"] != "order", verdict.id
        sides = [[str(e.call) for e in each.made_calls if e.turn == turn] for each in (old, new)]
        if marked["kind"] == "call":
            unmatched = [
                Counter(sides[0]) - Counter(sides[1]),
                Counter(sides[1]) - Counter(sides[0]),
            ]
            for transcript, place, left in zip((old, new), ("old", "now"), unmatched, strict=True):
                if at := marked[place]:
                    assert str(transcript.turns[turn][at[0]].calls[at[1]]) in left, verdict.id


def test_each_gained_entry_has_a_difference():
    run = replayed(OLD_VLLM, FIXED_B).finished
    for verdict in (each for each in run.verdicts if (run.baseline.drop(each) or 0) < 0):
        assert trial_record(run, run.transcripts[verdict.id], verdict, None)["parting"]


ALL_RECORDINGS = sorted(each.name for each in RECORDINGS.glob("*/") if each.name != "dead-server")


@pytest.mark.parametrize("name", ALL_RECORDINGS)
def test_passing_the_entries_of_a_priority_raises_the_score_by_its_points(name):
    run = replayed(name).finished
    listed = [key for each in run.priorities for key in each.entries]
    assert len(listed) == len(set(listed) - run.disputed.keys()) > 0
    for each in run.priorities:
        mended = set(each.entries)
        verdicts = [replace(v, status="passed") if v.id in mended else v for v in run.verdicts]
        before, after = (
            r.scoreboard.scores[each.score] for r in (run, replace(run, verdicts=verdicts))
        )
        assert after.percent - before.percent == pytest.approx(each.points)


@pytest.mark.parametrize("name", [FIXED_B, OLD_VLLM, "qwen3-4b"])
def test_no_difference_shows_the_same_on_both_sides(name):
    differences = [each for v in replayed(name).verdicts.values() for each in v.differences]
    assert differences
    assert [each for each in differences if each.actual in each.expected.split(" | ")] == []


def mended_turns(entry, transcript, aligned):
    """Each way to read the mend, as the calls of each turn up to the one that failed."""
    mend, made = aligned.mend, transcript.made_calls
    code = entry.expected.turns[aligned.turn]
    wanted = [Call(code[at].partition("(")[0], {}, code[at]) for at in mend.expected]
    stays = mend.action in ("insert", "repeat")
    kept = [(e.turn, e.call) for at, e in enumerate(made) if stays or at not in mend.made]
    kept = [each for each in kept if each[0] <= aligned.turn]
    added = wanted if mend.action in ("insert", "replace") else [made[at].call for at in mend.made]
    turn = made[mend.made[0]].turn if mend.action == "replace" else aligned.turn
    added = [] if mend.action == "remove" else [(turn, each) for each in added]
    places = [sum(each[0] < turn for each in kept) + n for n in range(len(kept) + 1)]
    places = [each for each in places if each <= sum(e[0] <= turn for e in kept)]
    for spots in combinations_with_replacement(reversed(places), len(added)):
        calls = list(kept)
        for at, each in zip(spots, reversed(added), strict=True):
            calls.insert(at, each)
        yield [tuple(call for at, call in calls if at == n) for n in range(aligned.turn + 1)]


def does_what_it_claims(entry, verdict, turns):
    """By the judge's verdict on the whole conversation, and so apart from its own search."""
    words = Step(Reply("."))
    steps = tuple((Step(Reply(), calls), words) if calls else (words,) for calls in turns)
    short = replace(
        entry,
        turns=entry.turns[: len(turns)],
        expected=replace(entry.expected, turns=entry.expected.turns[: len(turns)]),
    )
    again = judge_transcript(short, Transcript(entry.id, steps))
    if again.passed or verdict.alignment.mend.passes:
        return again.passed
    named = [[each.where for each in one.differences] for one in (verdict, again)]
    return again.turn == verdict.turn and named[1].count(named[0][0]) < named[0].count(named[0][0])


def test_mending_each_blamed_call_does_what_is_claimed(monkeypatch):
    failed, untrue, blamed = [], [], 0
    for run in (replayed(name).finished for name in ALL_RECORDINGS):
        talks = (v for v in run.verdicts if v.status == "failed" and "multi_turn" in v.category)
        failed += ((run.entries[v.id], run.transcripts[v.id], v) for v in talks)
    monkeypatch.setattr("pytest_bfcl.judging.official.turns.find_mend", lambda _: None)
    for entry, transcript, verdict in failed:
        found = blame(entry, transcript, verdict)
        blamed += bool(found)
        if not (found and verdict.alignment.mend) or verdict.flaw == "step_limit":
            continue
        readings = mended_turns(entry, transcript, verdict.alignment)
        if not any(does_what_it_claims(entry, verdict, each) for each in readings):
            untrue.append((entry.id, found.text))
        if found.missing and "another" not in found.text:
            made = [each.call for each in transcript.made_calls if each.turn == found.turn]
            assert written_call(entry, found.missing) not in made, entry.id
    print(f"{blamed} of {len(failed)} failed conversations have a blame")
    assert not untrue, untrue
    assert blamed > 0.7 * len(failed) > 1000
