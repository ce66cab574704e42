"""A run folder in another checkout: each command that its page offers still works there."""

import shlex
import shutil

import pytest
from fake_server import calls, question
from report_support import ABACUS, settled

from pytest_bfcl import evaluate

CASES = """
functions: [{import: "abacus:Abacus"}]
cases:
  - {id: one, turns: [{question: '1', expect: {add: {beads: 1}}}]}
  - {id: two, turns: [{question: '2', expect: {add: {beads: 2}}}]}
"""
GATES = {
    "ini": "bfcl_baseline = b.json\nbfcl_strict = true\nbfcl_sample = 2",
    "addopts": "addopts = --bfcl-baseline=b.json --bfcl-strict --bfcl-min=selected=10 "
    "--bfcl-save-baseline=b.json --bfcl-cases=evals/beads.yaml",
}


def adding(lazy):
    def answer(request):
        asked = question(request)
        if request["messages"][-1]["role"] == "tool" or asked in lazy or not asked.isdigit():
            return "Done."
        return calls(("add", {"beads": int(asked)}))

    return answer


@pytest.fixture
def project(pytester, monkeypatch):
    (folder := pytester.path / "first" / "evals").mkdir(parents=True)
    (folder / "beads.yaml").write_text(CASES)
    (folder / "abacus.py").write_text(ABACUS)
    (folder.parent / "pytest.ini").write_text("[pytest]")
    monkeypatch.chdir(folder.parent)
    return folder.parent


def move(project, monkeypatch, run_to):
    """Another checkout has the project's files, and the run as an artifact at `run_to`."""
    other = project.with_name("second")
    shutil.copytree(project, other, ignore=shutil.ignore_patterns("reports"))
    shutil.copytree(project / "reports/run", other / run_to)
    monkeypatch.chdir(other)
    shutil.rmtree(project)
    return other / run_to


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("chosen", ["--bfcl-cases=evals/beads.yaml", "evals/beads.yaml"])
def test_each_command_of_the_page_works_in_another_checkout(
    project, bfcl, serve, visit, monkeypatch, gate, chosen
):
    bfcl(chosen, "--bfcl-save-baseline=b.json", server=serve(adding("")))
    (project / "pytest.ini").write_text(f"[pytest]\n{GATES[gate]}")
    chosen = [chosen] * (gate == "ini")
    server = serve(adding("2"))
    run = bfcl(*chosen, "--bfcl-repeat=2", f"--bfcl-out={project}/reports/run", server=server)
    assert (run.code, run.verdicts["two"]["source"]) == (1, "evals/beads.yaml:5")
    folder = move(project, monkeypatch, "artifact")
    offered = []
    for address in ("#scores", "#changes", "#entries&entry=two"):
        page = settled(visit(folder / "report.html", address))
        offered += page.locator("[data-view]:not([hidden]) .command code").all_text_contents()
    reruns = list(map(shlex.split, offered))
    assert len(reruns) == 2
    for command in reruns:
        again = bfcl(*command[1:])
        assert (again.code, again.summary["gate"]) == (1, None)
        assert [(key, row["trials"]) for key, row in again.verdicts.items()] == [("two", 2)]


@pytest.mark.parametrize("run_to", ["reports/run", "artifact"])
def test_a_moved_run_resumes_and_replays(project, bfcl, serve, monkeypatch, run_to):
    server = serve(adding(""))
    flags = ("--bfcl-cases=evals/beads.yaml", "--bfcl-save-baseline=b.json")
    run = bfcl(*flags, f"--bfcl-out={project}/reports/run", server=server)
    (project / "b.json").unlink()
    lines = (run.folder / "transcripts.jsonl").read_text().splitlines(keepends=True)
    (run.folder / "transcripts.jsonl").write_text(lines[0])
    folder, asked = move(project, monkeypatch, run_to), len(server.requests)
    assert (bfcl(f"--bfcl-resume={folder}").code, len(server.requests) - asked) == (0, asked - 2)
    assert (project.with_name("second") / "b.json").is_file()
    assert not project.exists()
    assert bfcl(f"--bfcl-replay={folder}").code == 0


def test_an_official_entry_beside_own_cases_can_be_rerun(project, bfcl):
    run = bfcl("--bfcl-model=reference", "--bfcl-cases=evals", "--bfcl-ids=simple_python_1")
    assert run.statuses == {"simple_python_1": "passed"}


def test_no_command_names_a_function(shown):
    result = evaluate(lambda prompts: ["No."] * len(prompts), ids="simple_python_1")
    text = shown(result, "#entries").locator(".detail").inner_text()
    assert ("--bfcl-model" in text, 'ids="simple_python_1"' in text) == (False, True)
