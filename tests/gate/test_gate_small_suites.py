"""The gate on a small sample of own cases: it sees a lasting loss, and never passes blind."""

import json
from collections import Counter
from pathlib import Path

import pytest
from fake_server import calls

from pytest_bfcl import Fault, RunAborted, UsageError, evaluate, load_entries

ECHO = {"name": "echo", "parameters": {"number": "int"}}
SAMPLE = {"sample": True}


@pytest.fixture(autouse=True)
def _in_a_folder(pytester):
    """pytester moves into a new folder."""


def suite(must_pass=(), file=SAMPLE, **sizes):
    names = [name for name, size in sizes.items() for _ in range(size)]
    cases = [
        {"category": name, "question": str(n), "expect": {"echo": {"number": n}}, "id": f"n{n}"}
        | ({"must_pass": True} if n in must_pass else {})
        for n, name in enumerate(names)
    ]
    Path("a.yaml").write_text(json.dumps({"functions": [ECHO], "cases": cases} | file))
    return cases


def run(wrong=(), once=(), **settings):
    """The model always fails `wrong`, and fails `once` the first time that it is asked."""
    seen = Counter()

    def answer(prompt):
        seen[number := int(prompt.messages[-1]["content"])] += 1
        fails = number in wrong or (number in once and seen[number] == 1)
        return calls((prompt.entry.functions[0]["name"], {"number": -1 if fails else number}))

    return evaluate(lambda prompts: list(map(answer, prompts)), cases="a.yaml", **settings)


EARLY = {"stop_early": True}


@pytest.mark.parametrize(
    ("sizes", "wrong", "settings"),
    [
        ({"a": 4}, range(4), {}),
        ({"a": 20}, range(3), {}),
        ({"a": 10, "b": 10}, (0, 1, 2, 10, 11), {}),
        (dict.fromkeys("abcdef", 7), range(7), {}),
        ({"a": 5}, range(5), EARLY),
        ({"payments": 20, "others": 300}, range(20), EARLY | {"margin": 10}),
    ],
)
def test_a_lasting_loss_fails(sizes, wrong, settings):
    suite(**sizes)
    before = run()
    assert run(baseline=before, **settings).gate.passed
    after = run(wrong, baseline=before, **settings)
    assert not after.gate.passed
    if not after.gate.early_stop:
        assert sorted(after.gate.lost) == sorted(f"n{n}" for n in wrong)
        assert f"Lasting losses: n{wrong[0]}, n{wrong[1]}" in str(after)


def test_noise_does_not_last_and_rechecks_are_not_scored():
    suite(a=5)
    after = run(once=[0, 1], baseline=run())
    assert (after.gate.passed, after.metrics["a"], after.gate.rechecks) == (True, 60, 10)
    assert after.transcripts["n0"].calls[0].arguments == {"number": -1}
    assert "could have missed cases that now fail only some of the time" in str(after)


def test_lasting_gains_make_up_for_losses_and_a_chance_failure_in_the_baseline_does_not():
    suite(a=5)
    run(wrong=[0], save_baseline="real.json")
    run(once=[0], save_baseline="chance.json")
    assert run(wrong=[1], baseline="real.json").gate.passed
    assert run(wrong=[1], baseline="chance.json").gate.lost == ["n1"]
    assert run(wrong=[0], baseline="chance.json").gate.lost == ["n0"]


def test_a_pass_says_when_it_rests_on_a_failure_that_was_asked_only_once():
    suite(a=5)
    run(wrong=[0], save_baseline="real.json")
    assert "only once: n0." in str(run(wrong=[1], baseline=run(once=[0])))
    assert not run(baseline=run(once=[0])).gate.coverage.unproven_gains
    assert not run(wrong=[1], baseline="real.json").gate.coverage.unproven_gains


def test_must_pass():
    suite(must_pass=[7], a=200)
    before = run()
    assert run(wrong=[0], score_only=True).summary["exit_code"] == 0
    for settings in ({"score_only": True}, {"baseline": before}, {"repeat": 2, "min": "a=1"}):
        result = run(once=[7], **settings)
        assert (result.summary["exit_code"], result.gate.lost) == (1, ["n7"])
    early = EARLY | {"baseline": before, "margin": 30}
    passed = run(**early)
    assert passed.gate.early_stop.cleared
    assert passed.verdicts["n7"].passed
    assert not run(wrong=[7], **early).gate.passed


def test_must_pass_for_a_file_and_with_no_verdict():
    suite(file={"must_pass": True}, a=200)

    def answer(prompt):
        number = int(prompt.messages[-1]["content"])
        return calls(("echo", {"number": number})) if number else Fault("down")

    with pytest.raises(RunAborted, match="n0"):
        evaluate(lambda prompts: list(map(answer, prompts)), cases="a.yaml", score_only=True)


def test_a_blind_gate_is_refused_before_any_request():
    entries = load_entries("simple_python", sample=3)
    before = evaluate("reference", entries=entries)
    with pytest.raises(UsageError, match=r"even if every entry failed. It needs at least 5"):
        evaluate(lambda _: pytest.fail("asked"), entries=entries, baseline=before)
    assert evaluate("reference", entries=entries, baseline=before, strict=True).gate.passed
    suite(a=3)
    with pytest.raises(UsageError, match="and has 0"):
        run(baseline=run(wrong=range(3)))
    with pytest.raises(UsageError, match="floor of 0"):
        run(min="a=0")
    with pytest.raises(UsageError, match="decides nothing"):
        run(baseline=run(), shard="1/4")


def test_small_losses_add_up_until_a_drop_is_accepted():
    suite(a=100)
    run(save_baseline="b.json")
    rolling = {"baseline": "b.json", "save_baseline": "b.json"}
    results = [run(range(lost), **rolling) for lost in (2, 4, 6)]
    assert [each.gate.passed for each in results] == [True, True, False]
    assert "--bfcl-accept-drop" in str(results[-1])
    run(range(6), save_baseline="b.json")
    assert not run(range(6), **rolling).gate.passed
    run(range(6), **rolling, accept_drop=True)
    assert run(range(6), **rolling).gate.passed


def test_a_lasting_gain_raises_the_bar_and_a_swap_does_not():
    suite(a=10)
    run([0, 1], save_baseline="b.json")
    rolling = {"baseline": "b.json", "save_baseline": "b.json"}
    passed = [run(wrong, **rolling).gate.passed for wrong in ([0, 2], [0, 2], [0], [0, 2])]
    assert passed == [True, True, True, False]


def test_a_failing_case_that_cannot_be_compared_is_named():
    suite(a=5)
    before = run()
    suite(a=6)
    assert "Of the new cases, these fail: n5." in str(run(wrong=[5], baseline=before))
