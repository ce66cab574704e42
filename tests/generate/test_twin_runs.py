"""--bfcl-perturb: twins beside their originals, in scores, files, the gate and the report."""

import json

import pytest
from fake_server import calls, question
from report_support import listed, settled

from pytest_bfcl import evaluate
from pytest_bfcl.cli import main
from pytest_bfcl.entries.reference import reference_calls

SAMPLE = ("--bfcl-model=reference", "--bfcl-category=simple_python", "--bfcl-sample=6")
PERTURB = "--bfcl-perturb=values,names,crowd"
NUMBERS = range(20, 32)


@pytest.fixture
def cases(pytester):
    doc = {"name": "get_page", "parameters": {"pages": "int"}}
    listed = [
        {"id": f"n{n}", "question": f"{n}", "expect": {"get_page": {"pages": n}}} for n in NUMBERS
    ]
    (pytester.path / "test_pages.yaml").write_text(
        json.dumps({"functions": [doc], "cases": listed})
    )
    return "--bfcl-cases=test_pages.yaml"


def reading(request):
    (name,) = (n for e in request["tools"] if (n := e["function"]["name"]).endswith("_page"))
    return calls((name, {"pages": int(question(request))}))


def remembering(request):
    return calls(("get_page", {"pages": int(question(request))}))


def test_twins_move_no_score_and_enter_no_official_file(bfcl):
    plain, both = bfcl(*SAMPLE), bfcl(*SAMPLE, PERTURB, "--bfcl-crowd=8", "-n2")
    assert both.summary["scores"] == plain.summary["scores"]
    crowd = both.summary["robustness"]["crowd"]
    assert [crowd[key] for key in ("entries", "original", "perturbed", "change")] == [
        6,
        100,
        100,
        0,
    ]
    assert crowd["low"] < 0 < crowd["high"]
    assert "Among many unrelated tools, chance could explain the change, and the loss" in both.text
    assert "| crowd | 6 | 100.00% | 100.00% | +0.00 |" in (both.folder / "summary.md").read_text()

    def official_files(run):
        found = (
            each for name in ("result", "score") for each in (run.folder / name).rglob("*.json")
        )
        rows = {e.name: [json.loads(line) for line in e.read_text().splitlines()] for e in found}
        return {name: [row.get("id", row) for row in each] for name, each in rows.items()}

    assert official_files(both) == official_files(plain) != {}


@pytest.mark.parametrize("as_path", [False, True])
def test_a_model_that_remembers_names_is_told_so(bfcl, serve, cases, as_path):
    chosen = ("test_pages.yaml", "-n2") if as_path else (cases,)
    run = bfcl(*chosen, "--bfcl-perturb=names,flaky", server=serve(remembering))
    names = run.summary["robustness"]["names"]
    assert (run.code, names["entries"], names["change"], names["high"] < -50) == (1, 12, -100, True)
    assert run.summary["scores"]["selected"]["percent"] == 100
    assert "so it may remember names, and not read the tools." in run.text
    assert "flaky twin. 12 entries got no twin." in run.text


def test_twins_are_gated(bfcl, serve, cases):
    flags = (cases, "--bfcl-perturb=names")
    bfcl(*flags, "--bfcl-save-baseline=b.json", server=serve(reading))
    assert bfcl(*flags, "--bfcl-baseline=b.json", server=serve(reading)).code == 0
    for early in ((), ("--bfcl-stop-early", "--bfcl-margin=30")):
        worse = bfcl(*flags, "--bfcl-baseline=b.json", *early, server=serve(remembering))
        assert (worse.code, "twins/names dropped" in worse.text) == (1, True)
        assert "selected dropped" not in worse.text
    assert bfcl(*flags, "--bfcl-min=twins/names=50", server=serve(remembering)).code == 1


def test_twins_are_repeated_resumed_and_replayed(bfcl, serve, cases, pytester):
    server = serve(reading)
    run = bfcl(cases, PERTURB, "--bfcl-repeat=2", "--bfcl-seed=3", "--bfcl-crowd=4", server=server)
    assert (run.verdicts["n20+names-3"]["trials"], run.code) == (2, 0)
    expected, asked = run.summary["robustness"], len(server.requests)
    lines = (run.folder / "transcripts.jsonl").read_text().splitlines(keepends=True)
    (run.folder / "transcripts.jsonl").write_text("".join(lines[:-5]))
    resumed = bfcl(f"--bfcl-resume={run.folder}")
    assert (resumed.summary["robustness"], len(server.requests) - asked) == (expected, 5)
    for again in ((), (cases,), ("test_pages.yaml",)):
        replayed = bfcl(f"--bfcl-replay={run.folder}", *again)
        assert replayed.summary["robustness"] == expected
    assert bfcl(f"--bfcl-replay={replayed.folder}").summary["robustness"] == expected
    assert list(bfcl(f"--bfcl-replay={run.folder}", "--bfcl-ids=n20").verdicts) == ["n20"]
    assert bfcl(f"--bfcl-replay={run.folder}", "--bfcl-perturb=flaky").code == 4


def test_twins_and_their_originals_still_pair_after_two_tools_are_renamed(tmp_path):
    def run(first, second, **settings):
        docs = [{"name": e, "description": e, "parameters": {"n": "int"}} for e in (first, second)]
        listed = [
            {"question": f"Page {n}.", "expect": {docs[n % 2]["name"]: {"n": n}}} for n in (26, 37)
        ]
        (tmp_path / "a.yaml").write_text(json.dumps({"functions": docs, "cases": listed}))
        return evaluate("reference", cases=tmp_path / "a.yaml", perturb="values,crowd", **settings)

    gate = run("shut", "fold", baseline=run("close", "turn")).gate
    assert {each.scope: each.paired for each in gate.comparisons if each.scope != "a"} == {
        "selected": 2,
        "twins/values": 2,
        "twins/crowd": 2,
    }


def test_shards_keep_a_twin_with_its_original_and_merge(bfcl, pytester):
    whole = bfcl(*SAMPLE, PERTURB)
    shards = [bfcl(*SAMPLE, PERTURB, f"--bfcl-shard={n}/2") for n in (1, 2)]
    assert shards[0].summary["robustness"]["crowd"]["entries"] == 3
    assert main(["merge", *(str(each.folder) for each in shards), "-o", "merged"]) == 0
    merged = json.loads((pytester.path / "merged/summary.json").read_text())
    assert (merged["robustness"], merged["scores"]) == (
        whole.summary["robustness"],
        whole.summary["scores"],
    )
    assert main(["compare", "merged", str(bfcl(*SAMPLE).folder)]) == 0


def test_the_id_of_a_twin_selects_it_alone(bfcl):
    run = bfcl("--bfcl-model=reference", "--bfcl-ids=simple_python_0+names-2")
    assert (run.code, run.statuses) == (0, {"simple_python_0+names-2": "passed"})
    shown = bfcl("--bfcl-model=reference", "--bfcl-show-prompt=simple_python_0+names")
    assert "_triangle_area" in shown.text
    assert "calculate_triangle_area" not in shown.text
    refused = bfcl("--bfcl-model=reference", "--bfcl-ids=simple_python_0+flaky")
    assert (refused.code, "simple_python_0 has no flaky twin" in refused.text) == (4, True)


def test_the_report_shows_a_twin_beside_its_original(shown):
    right = "[calculate_triangle_area(base=10, height=5)]"
    result = evaluate(
        lambda prompts: [right] * len(prompts),
        ids="simple_python_0",
        format="python",
        perturb="values",
    )
    page = shown(result)
    assert page.locator("[data-twins=values] td").all_inner_texts()[:3] == ["1", "100.00%", "0.00%"]
    page.click("text=See the 1 that did worse")
    assert listed(page) == ["simple_python_0+values"]
    new = reference_calls(result.finished.entries["simple_python_0+values"])[0].arguments
    sides = page.locator(".twin .side")
    assert sides.nth(0).locator(".said mark").all_inner_texts() == ["10", "5"]
    assert sides.nth(1).locator(".said mark").all_inner_texts() == list(map(str, new.values()))
    page.click(".twin .parted a")
    assert settled(page).locator("[aria-label=Twins] a").all_inner_texts() == ["twins/values"]
