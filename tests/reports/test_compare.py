"""`pytest-bfcl compare`."""

import csv
import json
import shutil

import pytest
from report_support import IMAGE, PHONE, rewrite_json, run_pytest, settled

from pytest_bfcl import evaluate
from pytest_bfcl.cli import main
from pytest_bfcl.entries.benchmark.releases import RELEASES
from pytest_bfcl.reports.html.curves import curve
from pytest_bfcl.reports.published import read_published, score_columns
from pytest_bfcl.reports.standings import compare

PARALLEL, RELEVANCE = "Live Parallel AST", "Relevance Detection"


@pytest.fixture(scope="module")
def perfect(tmp_path_factory):
    """Two whole categories of 16 entries each."""
    folder = tmp_path_factory.mktemp("compare")
    selection = "--bfcl-category=live_parallel,live_relevance"
    result = run_pytest(folder, "--bfcl-model=reference", selection, "--bfcl-out=run")
    assert result.returncode == 0, result.stdout + result.stderr
    return folder / "run"


@pytest.fixture
def checkpoint(perfect, tmp_path, monkeypatch):
    """A copy of that run in which the first entries have another status."""
    monkeypatch.chdir(tmp_path)

    def make(name, changed=0, status="failed", **settings):
        folder = shutil.copytree(perfect, tmp_path / name)
        rows = list(map(json.loads, (folder / "verdicts.jsonl").read_text().splitlines()))
        for row in rows[:changed]:
            row["status"] = status
        (folder / "verdicts.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        rewrite_json(folder / "run.json", lambda stored: stored["settings"].update(settings))
        return folder.relative_to(tmp_path)

    return make


def table(path, models, version="v4", encoding="utf-8"):
    headers = ["Model", *score_columns(RELEASES[version])]
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, headers, restval="50.00%")
        writer.writeheader()
        writer.writerows({"Model": name} | cells for name, cells in models.items())
    return path


def command(capsys, *arguments):
    code = main(["compare", *map(str, arguments)])
    output = capsys.readouterr()
    return code, [" ".join(line.split()) for line in (output.out + output.err).splitlines()]


def test_runs_are_ranked_with_intervals_and_named_by_folder(checkpoint, capsys, tmp_path):
    code, lines = command(capsys, checkpoint("a", 16), checkpoint("b", 8), checkpoint("c", 8))
    assert code == 0
    assert lines == [
        "BFCL v4: 3 runs",
        "rank model selected 95% interval live_parallel live_relevance",
        "1 reference (b) 75.00% 57.9 to 86.7 50.00% 100.00%",
        "1 reference (c) 75.00% 57.9 to 86.7 50.00% 100.00%",
        "3 reference (a) 50.00% 33.6 to 66.4 0.00% 100.00%",
        "Report: comparison.html",
    ]
    assert (tmp_path / "comparison.html").is_file()


def test_the_curve_keeps_the_given_order_and_holds_every_interval(checkpoint):
    runs = compare([checkpoint("z", 16), checkpoint("a", 0), checkpoint("m", 8)]).runs
    drawn = curve("live_parallel", runs)
    assert [(point.x, point.y) for point in drawn.points] == [(16.67, 100), (50, 0), (83.33, 50)]
    assert (drawn.points[2].top, drawn.points[2].bottom) == (28, 72)
    assert (drawn.ticks[0], drawn.ticks[-1]) == ((0, 100), (100, 0))


def test_different_selections_are_said_to_differ_and_have_no_total(checkpoint):
    standings = compare([checkpoint("whole"), checkpoint("part", 4, "skipped")])
    assert standings.columns == ["live_parallel", "live_relevance"]
    assert standings.notes[0] == "The runs did not score the same entries in: live_parallel."


def test_a_run_stands_among_published_models(checkpoint, capsys, tmp_path):
    models = {f"model {n}": {PARALLEL: f"{100 - 5 * n}.00%"} for n in range(20)}
    published = table(tmp_path / "t.csv", models | {"gap": {PARALLEL: "N/A"}}, encoding="utf-16")
    run = checkpoint("run", 6, stock_prompt=False)
    code, lines = command(capsys, run, published)
    assert code == 0
    assert lines[:2] == [
        "BFCL v4: 1 run among 21 published models",
        "rank model live_parallel 95% interval live_relevance",
    ]
    assert lines[5:9] == [
        "...",
        "7 model 6 70.00% 50.00%",
        "8 model 7 65.00% 50.00%",
        "* 9 reference 62.50% 38.6 to 81.5 100.00%",
    ]
    assert "Only the columns that every run covers in full: 2 of 25." in lines
    assert any("not BFCL's stock prompt" in line for line in lines)
    rank, last = compare([run, published]).ranking[-1]
    assert (rank, last.name) == (None, "gap")
    assert command(capsys, run, published, "--by=live_relevance")[1][2].startswith("* 1 reference")


def test_a_partial_category_is_not_compared_with_published_scores(checkpoint, tmp_path):
    published = table(tmp_path / "t.csv", {"other": {}})
    assert compare([checkpoint("run", 1, "skipped"), published]).columns == ["live_relevance"]


def test_the_table_that_a_run_writes_reads_back(perfect):
    published = read_published(perfect / "score/data_overall.csv")
    ((name, scores),) = published.models
    assert (published.version, name, scores["live_parallel"]) == ("v4", "reference", 100)
    assert "live_simple" not in scores


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: "", "has no column 'Model'"),
        (lambda text: text.splitlines()[0], "lists no model"),
        (lambda text: text.replace("50.00%", "0.5", 1), ":2: Overall Acc is '0.5'"),
        (lambda text: text.replace("50.00%", "150%", 1), ":2: Overall Acc is '150%'"),
        (lambda text: text + "cut,50.00%", ":3: 2 cells under 26 headers"),
        (lambda text: text + "x" * 200_000, ":3: not CSV"),
        (lambda text: text.replace("Memory KV", "Other"), "columns of no supported release"),
        (lambda text: "Non-Live Exec Acc," + text, "columns of no supported release"),
    ],
)
def test_a_bad_table_is_named_with_its_fault(checkpoint, capsys, tmp_path, edit, message):
    published = table(tmp_path / "t.csv", {"other": {}})
    published.write_text(edit(published.read_text()))
    code, (line,) = command(capsys, checkpoint("run"), published)
    assert code == 4
    assert line.startswith(f"ERROR: {published}")
    assert message in line


def test_what_cannot_be_compared_is_refused(checkpoint, capsys, tmp_path):
    run, v4 = checkpoint("run"), table(tmp_path / "v4.csv", {"other": {}})
    refusals = {
        "is of BFCL v3, and run of v4": [run, table(tmp_path / "v3.csv", {"other": {}}, "v3")],
        "old is of BFCL v3": [run, checkpoint("old", version="v3")],
        "covers no column of the leaderboard in full": [checkpoint("part", 17, "skipped"), v4],
        "no category in common": [run, checkpoint("none", 32, "skipped")],
        "dead has no result": [run, checkpoint("dead", 9, "error")],
        "Choose from: selected, live_parallel, live_relevance": [run, "--by=overall"],
        "is one of the inputs": [run, v4, "-o", v4],
        "Give at least one run folder": [v4],
        "absent: No such file": [run, "absent"],
        "is not a run folder": [run, tmp_path],
    }
    for message, arguments in refusals.items():
        code, (line,) = command(capsys, *arguments)
        assert (code, message in line) == (4, True), line
    assert not (tmp_path / "comparison.html").exists()


def test_the_page_ranks_by_any_column_and_keeps_names_as_text(checkpoint, capsys, tmp_path, visit):
    published = table(tmp_path / "t.csv", {IMAGE: {PARALLEL: "90.00%", RELEVANCE: "N/A"}})
    runs = checkpoint("a", 20, model="early"), checkpoint("b", 8, model=f"late{IMAGE}")
    assert command(capsys, *runs, published, "-o", "page.html")[0] == 0
    page = visit(tmp_path / "page.html")
    names = settled(page).locator(".standings tbody th")
    assert names.all_inner_texts() == [f"1 {IMAGE}", f"2 late{IMAGE}", "3 early"]
    page.click("thead button:has-text('relevance')")
    settled(page)
    assert names.all_inner_texts() == [f"1 late{IMAGE}", "2 early", f"- {IMAGE}"]
    page.click("thead button:has-text('relevance')")
    settled(page).reload()
    settled(page)
    assert names.all_inner_texts() == ["2 early", f"1 late{IMAGE}", f"- {IMAGE}"]
    assert page.locator(".large .value").all_text_contents() == ["0.00%", "50.00%"]
    assert page.locator(".curve").count() == 2


def test_the_page_of_a_training_has_the_curve_and_what_each_step_changed(
    checkpoint, capsys, tmp_path, visit
):
    steps = checkpoint("step-0", 12), checkpoint("step-10"), checkpoint("step-20", 1)
    assert command(capsys, *steps, "-o", "page.html")[0] == 0
    page = visit(tmp_path / "page.html")
    assert page.locator(".large .value").all_text_contents() == ["62.50%", "100.00%", "96.88%"]
    assert page.locator(".large").bounding_box()["y"] < 200
    summaries = [" ".join(each.split()) for each in page.locator("summary").all_inner_texts()]
    assert summaries == [
        "reference (step-0) → reference (step-10) 0 lost 12 gained selected +37.50 pts",
        "reference (step-10) → reference (step-20) 1 lost 0 gained selected ≈ -3.12 pts",
    ]
    names = [f"reference ({each})" for each in steps]
    assert page.locator(".axis li").all_inner_texts() == names
    assert sorted(page.locator(".model").all_inner_texts()) == names
    cell = page.locator(".standings tbody tr").last.locator("[data-score=selected]")
    assert cell.inner_text().split("\n") == ["62.50%", "45.3 to 77.1%", "-37.50 pts"]
    page.locator("summary").last.click()
    lost = page.locator("details[open] .ids a")
    entry_id = lost.inner_text()
    lost.click()
    page.wait_for_url("**/step-20/report.html*")
    assert settled(page).locator(".detail h2").inner_text() == entry_id


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 720}])
def test_no_score_and_no_name_is_cut_off(tmp_path, capsys, visit, viewport):
    result = evaluate("reference", category="ast,multi_turn", sample=1)
    runs = [result.save(tmp_path / f"{'a-very-long-name-' * 4}{n}") for n in range(2)]
    assert command(capsys, *runs, "-o", tmp_path / "page.html")[0] == 0
    page = visit(tmp_path / "page.html", viewport=viewport)
    assert page.locator("td[data-score=multi_turn_long_context]").count() == 2
    cut = page.locator("html, .standings, .standings :is(th, td), .names").evaluate_all(
        "all => all.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText)"
    )
    assert cut == []
