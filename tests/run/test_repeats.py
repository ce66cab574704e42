"""Several trials of each entry, pooled baselines, and passing early."""

import json
from collections import Counter

import pytest
from counting import asked, counter, number, write_cases
from fake_server import error

from pytest_bfcl import UsageError, evaluate, load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.run.finished import FinishedRun


def wavering(seen=None):
    """Question n is answered wrongly the first n times."""
    seen = Counter() if seen is None else seen

    def answer(request):
        seen[n := number(request)] += 1
        return counter([n] * (seen[n] <= n))(request)

    return answer


def echoing(wrong=()):
    def model(prompts):
        model.asked += [each.entry for each in prompts]
        numbers = [int(each.entry.id[1:]) for each in prompts]
        return [f"[echo(number={-1 if n in wrong else n})]" for n in numbers]

    model.asked = []
    return model


@pytest.fixture
def entries(pytester):
    return load_entries(cases=write_cases(pytester.path, 300).partition("=")[2])


def test_an_entry_stays_one_item_and_the_score_is_the_mean(bfcl, serve, pytester):
    options = ["--bfcl-repeat=4", "--bfcl-concurrency=1", "--bfcl-save-baseline=base.json"]
    run = bfcl(write_cases(pytester.path, 5), *options, server=serve(wavering()))
    run.result.assert_outcomes(passed=1, failed=4)
    assert [(v["status"], v["passes"], v["trials"]) for v in run.verdicts.values()] == [
        ("passed", 4, 4),
        *(("failed", passes, 4) for passes in (3, 2, 1, 0)),
    ]
    score = run.summary["scores"]["count"]
    assert (score["percent"], score["pass_any"], score["pass_all"]) == (50, 80, 20)
    assert "10/20  pass@4 80.00%; pass^4 20.00%" in run.text
    assert (run.summary["unstable"], run.summary["usage"]["requests"]) == (["n1", "n2", "n3"], 20)
    assert "word for word" not in run.text
    stored = json.loads((pytester.path / "base.json").read_text())
    assert (stored["baseline_format"], stored["entries"]["n1"]) == (3, "3/4")
    read = FinishedRun.read(run.folder)
    assert [bool(each.verdict) for each in read.trials["n2"]] == [False, False, True, True]
    assert read.transcripts["n2"].calls[0].arguments == {"number": -1}
    assert bfcl(f"--bfcl-replay={run.folder}").verdicts == run.verdicts


def test_identical_trials_are_pointed_out(entries):
    result = evaluate(echoing(), entries=entries[:3], format="python", repeat=2)
    assert "repeats add nothing" in str(result)


def test_only_the_trials_with_an_error_are_asked_again(bfcl, serve, pytester):
    def second_fails(request):
        return error(400) if len(server.requests) == 2 else counter()(request)

    server = serve(second_fails)
    run = bfcl(
        write_cases(pytester.path, 2), "--bfcl-repeat=3", "--bfcl-concurrency=1", server=server
    )
    assert (run.verdicts["n0"]["status"], run.verdicts["n0"]["passes"]) == ("error", 2)
    again = serve(counter())
    assert bfcl(f"--bfcl-resume={run.folder}", server=again).verdicts["n0"]["passes"] == 3
    assert asked(again) == [0]
    assert bfcl(f"--bfcl-resume={run.folder}", "--bfcl-repeat=2", server=again).code == 4


def test_shards_keep_their_trials(bfcl, serve, pytester):
    cases, server = write_cases(pytester.path, 4), serve(wavering())
    options = [cases, "--bfcl-repeat=2", "--bfcl-concurrency=1"]
    shards = [str(bfcl(*options, f"--bfcl-shard={n}/2", server=server).folder) for n in (1, 2)]
    main(["merge", *shards, "--out=whole"])
    merged = FinishedRun.read(pytester.path / "whole")
    assert [each.passes for each in merged.verdicts] == [2, 1, 0, 0]
    assert (len(merged.all_transcripts), merged.unstable) == (8, ["n1"])


def test_pooled_baselines_tell_a_drop_from_noise(entries):
    def run(wrong, **settings):
        return evaluate(echoing(wrong), entries=entries[:40], format="python", **settings)

    lucky = run((), save_baseline="lucky.json")
    usual = [run(range(8)) for _ in range(3)]
    assert not run(range(8), baseline=lucky).gate.passed
    assert run(range(8), baseline=["lucky.json", *usual]).gate.passed
    worse = run(range(16), baseline=["lucky.json", *usual])
    assert (worse.gate.passed, worse.gate.comparisons[0].change) == (False, -25)
    with pytest.raises(UsageError, match="one run twice"):
        run((), baseline=["lucky.json", "./lucky.json"])


def test_a_good_checkpoint_passes_early_and_is_no_baseline(entries, pytester):
    baseline = evaluate(echoing(), entries=entries, format="python")
    settings = {"entries": entries, "format": "python", "baseline": baseline, "concurrency": 4}
    model = echoing()
    result = evaluate(model, stop_early=True, margin=10, save_baseline="new.json", **settings)
    assert result.gate.passed
    assert len(model.asked) < 60
    assert "no group (count) has dropped by 10 points or more" in str(result)
    assert not (pytester.path / "new.json").exists()
    with pytest.raises(UsageError, match="it stopped early"):
        evaluate(model, **settings | {"baseline": result})
    assert not evaluate(
        echoing(range(0, 300, 8)), stop_early=True, margin=10, **settings
    ).gate.passed


def test_an_early_pass_under_pytest(bfcl, serve, pytester):
    cases = write_cases(pytester.path, 200)
    first = bfcl(cases, server=serve(counter()))
    options = [f"--bfcl-baseline={first.folder}", "--bfcl-stop-early", "--bfcl-margin=20"]
    run = bfcl(cases, *options, server=serve(counter()))
    assert (run.code, run.summary["counts"]["passed"] < 40) == (0, True)
    assert not (run.folder / "result").exists()


def test_requests_go_to_the_groups_that_are_undecided():
    def refusing(prompts):
        seen.update(each.entry.category for each in prompts)
        return ["No."] * len(prompts)

    seen = Counter()
    entries = [*load_entries("live_irrelevance"), *load_entries("live_relevance")]
    entries += load_entries("simple_python")[:60]
    baseline = evaluate(refusing, entries=entries)
    seen.clear()
    result = evaluate(
        refusing, entries=entries, baseline=baseline, stop_early=True, margin=10, concurrency=2
    )
    assert set(result.gate.early_stop.cleared) == {"relevance and irrelevance", "non_live"}
    assert seen["live_irrelevance"] < 60


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "`margin` needs `stop_early`"),
        ({"stop_early": True, "strict": True}, "`strict` needs every entry"),
        ({"stop_early": True, "min": "selected=5"}, "`min` needs every entry"),
    ],
)
def test_a_margin_is_refused_where_it_makes_no_sense(settings, message):
    with pytest.raises(UsageError, match=message):
        evaluate("reference", margin=5, **settings)


def test_a_conversation_ends_at_its_first_failed_turn(tmp_path):
    settings = {"category": "multi_turn_base", "sample": 4}
    whole = evaluate(lambda prompts: ["No."] * len(prompts), **settings)
    settings["min"] = "selected=1"
    early = evaluate(
        lambda prompts: ["No."] * len(prompts), baseline=whole, stop_early=True, **settings
    )
    assert early.verdicts == whole.verdicts
    assert early.summary["usage"]["requests"] == 4 < whole.summary["usage"]["requests"]
    assert evaluate(replay=early.save(tmp_path / "run")).verdicts == whole.verdicts
    right = evaluate("reference", baseline=whole, stop_early=True, **settings)
    assert right.metrics["multi_turn_base"] == 100
