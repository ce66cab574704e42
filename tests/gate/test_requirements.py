"""A team's written cases are requirements: one that stops passing fails the gate."""

import json
from collections import Counter
from pathlib import Path

import pytest
from counting import asked, counter, write_cases
from fake_server import calls

from pytest_bfcl import Fault, RunAborted, evaluate
from pytest_bfcl.cli import main

ECHO = {"name": "echo", "parameters": {"number": "int"}}
ROLLING = {"baseline": "b.json", "save_baseline": "b.json"}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(numbers, ids=False, **keys):
    cases = [
        {"question": str(n), "expect": {"echo": {"number": n}}} | ({"id": f"n{n}"} if ids else {})
        for n in numbers
    ]
    lines = "".join(f"- {json.dumps(each)}\n" for each in cases)
    head = "".join(
        f"{k}: {json.dumps(each)}\n" for k, each in ({"functions": [ECHO]} | keys).items()
    )
    Path("a.yaml").write_text(f"{head}cases:\n{lines}")


def edit(old, new, name="a.yaml"):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def run(answer=lambda number, trial: number, argument=None, cases="a.yaml", **settings):
    """`answer` gives the number to echo, or an exception."""
    seen = Counter()

    def reply(prompt):
        seen[number := int(prompt.messages[-1]["content"])] += 1
        if isinstance(given := answer(number, seen[number]), Exception):
            return given
        (doc, *_) = prompt.entry.functions
        return calls(
            (doc["name"], {argument or next(iter(doc["parameters"]["properties"])): given})
        )

    return evaluate(lambda prompts: list(map(reply, prompts)), cases=cases, **settings)


def wrong(*numbers):
    return lambda number, _: -1 if number in numbers else number


def exit_code(*arguments, **settings):
    """Of a run that is also saved over its baseline, which must stay as it is."""
    before = Path("b.json").read_text()
    try:
        code = run(*arguments, **ROLLING, **settings).summary["exit_code"]
    except RunAborted:
        code = 2
    assert Path("b.json").read_text() == before
    return code


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("change", [("number", "value"), ("echo", "repeat")])
def test_a_case_stays_the_same_when_its_tool_is_edited(ids, change):
    write(range(50), ids)
    run(save_baseline="b.json")
    edit(*change)
    assert exit_code(wrong(*range(2, 50))) == 1
    assert exit_code(wrong(7), strict=True) == 1
    kept = run(baseline="b.json").gate
    assert (kept.passed, kept.comparisons[0].paired, len(kept.cases.rewritten)) == (True, 50, 50)


def test_no_gain_makes_up_for_a_loss_and_the_verdict_names_the_question():
    write(range(30))
    run(wrong(0, 1, 2, 3), save_baseline="b.json")
    assert exit_code(wrong(10, 11)) == 1
    after = run(wrong(10), baseline="b.json", out="run")
    (key,) = after.gate.lost
    assert f'"10" (a.yaml:13, {key}) passed 0 of 10 trials, and 12 of 12 in the baseline.' in str(
        after
    )
    assert f'href="#entries&amp;entry={key}"' in Path("run/report.html").read_text("utf-8")
    write(range(30), sample=True)
    assert run(wrong(10, 11), baseline="b.json").gate.passed


def test_cases_that_become_unsteady_fail_together_and_not_alone():
    def half_of(*numbers):
        return lambda number, trial: -1 if number in numbers and trial % 2 else number

    write(range(30), ids=True)
    run(half_of(29), save_baseline="b.json")
    assert exit_code(half_of(*range(5))) == 1
    alone = run(lambda n, trial: -1 if n == 29 else half_of(0)(n, trial), baseline="b.json")
    assert alone.gate.passed
    assert "Unsteady, and so unable to fail the gate alone: n0, n29." in str(alone)


def test_rechecks_that_end_in_faults_leave_no_result():
    write(range(30))
    run(save_baseline="b.json")
    assert exit_code(lambda n, trial: n if n > 1 else Fault("503") if trial > 1 else -1) == 2


def test_saving_over_a_baseline_asks_again_only_what_it_does_not_know():
    write(range(5))
    assert run(wrong(0), save_baseline="b.json").gate is None
    write(range(6))
    assert run(**ROLLING).gate.rechecks == 2 * 11
    assert exit_code(wrong(0)) == exit_code(wrong(5)) == 1


def test_a_deleted_case_is_listed_and_leaves_the_baseline():
    write(range(5), ids=True)
    run(save_baseline="b.json")
    assert run(ids="n0,n1,n2", **ROLLING).gate.cases.deleted == ()
    assert "n4" in Path("b.json").read_text()
    write(range(4), ids=True)
    assert "Deleted since the baseline: n4." in str(run(**ROLLING))
    assert "n4" not in Path("b.json").read_text()


def write_rows(name, numbers, broken=()):
    def row(n):
        answer = calls(("echo", {"oops" if n in broken else "number": n}))
        tool = {"name": "echo", "parameters": {"properties": {"number": {"type": "integer"}}}}
        return {"messages": [{"role": "user", "content": str(n)}, answer], "tools": [tool]}

    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{json.dumps(row(n))}\n" for n in numbers))


def test_rows_that_became_unreadable_leave_the_gate_undecided():
    write_rows("rows.jsonl", range(20), broken=[0])
    run(cases="rows.jsonl", save_baseline="b.json")
    write_rows("rows.jsonl", range(1, 20), broken=[1])
    assert exit_code(cases="rows.jsonl") == 2
    write_rows("rows.jsonl", range(20), broken=range(10))
    with pytest.raises(RunAborted, match="9 cases of the baseline can no longer be read"):
        run(cases="rows.jsonl", baseline="b.json")
    write_rows("rows.jsonl", range(15), broken=[0])
    assert len(run(cases="rows.jsonl", **ROLLING).gate.cases.deleted) == 5


def test_a_file_of_a_folder_that_is_no_data_set_any_more_is_not_deleted():
    write_rows("data/a.jsonl", range(20))
    write_rows("data/b.jsonl", range(20, 30))
    run(cases="data", save_baseline="b.json")
    edit('"messages"', '"chat_log"', "data/b.jsonl")
    assert exit_code(cases="data") == 2
    Path("data/b.jsonl").unlink()
    assert len(run(cases="data", **ROLLING).gate.cases.deleted) == 10


def test_saving_through_a_link_writes_its_target():
    write(range(3))
    Path("b.json").symlink_to("real.json")
    run(save_baseline="b.json")
    assert Path("b.json").is_symlink()
    assert "12/12" in Path("real.json").read_text()


def test_no_early_pass_skips_a_requirement():
    write(range(150))
    run(save_baseline="b.json")
    assert not run(wrong(77), baseline="b.json", stop_early=True, margin=30).gate.passed


def test_a_resume_keeps_the_rechecks_and_a_replay_has_none(bfcl, serve, pytester):
    pytester.chdir()
    cases = write_cases(pytester.path, 5, sample=False)
    gate = f"--bfcl-baseline={bfcl(cases, server=serve(counter())).folder}"
    server = serve(counter(wrong=[3]))
    failed = bfcl(cases, gate, "--junitxml=junit.xml", server=server)
    assert (failed.code, asked(server)) == (1, [0, 1, 2, *[3] * 20, 4])
    assert "regression[count]" in Path("junit.xml").read_text()
    transcripts = failed.folder / "transcripts.jsonl"
    lines = transcripts.read_text().splitlines(keepends=True)
    transcripts.write_text(
        "".join(each for each in lines if json.loads(each).get("repeat", 0) < 18)
    )
    resumed = bfcl(f"--bfcl-resume={failed.folder}")
    assert (resumed.code, len(server.requests)) == (1, 26)
    assert resumed.summary["ending"]["rechecks"] == {"n3": ["failed"] * 19}
    assert main(["report", str(failed.folder)]) == 0
    assert "Lost for good: 1 of 5" in (failed.folder / "report.html").read_text(encoding="utf-8")
    replayed = bfcl(f"--bfcl-replay={failed.folder}", gate)
    assert (replayed.code, "each change counts as lasting" in replayed.text) == (1, True)
