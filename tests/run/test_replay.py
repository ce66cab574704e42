"""Official files in and out."""

import csv
import json

import pytest
from counting import counter, write_cases
from fake_server import error

RIGHT = "[calculate_triangle_area(base=10, height=5)]"


def write_results(folder, category, rows, version="v4", encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"BFCL_{version}_{category}_result.json"
    lines = (json.dumps({"id": id, "result": result, "extra": 1}) for id, result in rows.items())
    path.write_text("\n".join(lines), encoding=encoding)
    return path


@pytest.mark.parametrize("version", ["v3", "v4"])
@pytest.mark.parametrize("format", ["native", "python", "hermes"])
def test_a_run_replays_from_its_folder_and_from_its_result_files(bfcl, version, format):
    selection = [
        f"--bfcl-version={version}",
        "--bfcl-category=non_python,multi_turn_miss_func,rest",
    ]
    first = bfcl("--bfcl-model=reference", f"--bfcl-format={format}", *selection, "--bfcl-sample=3")
    passed = {id for id, status in first.statuses.items() if status == "passed"}
    assert len(passed) > 9
    for place in ("", "result", "result/reference"):
        again = bfcl(f"--bfcl-replay={first.folder / place}", "--bfcl-sample=3")
        assert again.statuses == first.statuses
        assert again.summary["settings"]["format"] == format


def test_own_cases_replay_without_their_file(bfcl, serve, pytester):
    first = bfcl(write_cases(pytester.path, 4), server=serve(counter({1})))
    (pytester.path / "count.yaml").unlink()
    assert bfcl(f"--bfcl-replay={first.folder}").verdicts == first.verdicts


def test_missing_entries_are_skipped_and_errors_are_errors(bfcl, pytester):
    rows = {"simple_0": RIGHT, "simple_1": "Error during inference: timed out", "simple_9999": ""}
    write_results(pytester.path / "old", "simple", rows, "v3", "utf-16")
    run = bfcl("--bfcl-replay", "old", "--bfcl-max-errors=50", fresh=True)
    assert run.summary["counts"] == {"passed": 1, "failed": 0, "error": 1, "skipped": 398}
    assert run.summary["scores"]["simple"]["partial"]
    assert "simple_9999" in run.summary["warnings"][0]


def test_how_dotted_names_were_offered(bfcl, pytester):
    answers = {
        "simple_python_1": [{"math.factorial": '{"number": 5}'}],
        "simple_python_2": [{"math.hypot": '{"x": 4, "y": 5}'}],
        "simple_python_3": [{"algebra.quadratic_roots": '{"a": 1, "b": -3, "c": 2}'}],
    }
    write_results(pytester.path / "dots", "simple_python", answers)
    assert bfcl("--bfcl-replay=dots").summary["counts"]["passed"] == 3
    told = bfcl("--bfcl-replay=dots", "--bfcl-replay-names=underscores")
    assert told.summary["kinds"]["simple_function_checker:wrong_func_name"] == 3


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ('\n\n{"id": "simple_python_1", "resu', "result.json:3: not valid JSON"),
        ('\n{"id": "simple_python_1"}', "result.json:2: a result needs"),
        ('\n{"id": "simple_python_0", "result": ""}', "result.json:2: a second result"),
    ],
)
def test_a_broken_line(bfcl, pytester, addition, message):
    path = write_results(pytester.path / "old", "simple_python", {"simple_python_0": RIGHT})
    path.write_text(path.read_text() + addition)
    run = bfcl("--bfcl-replay=old")
    assert run.code == 4
    assert message in run.text


def test_several_models_need_a_choice(bfcl, pytester):
    for model, reply in (("org_a", RIGHT), ("org_b", "No.")):
        folder = pytester.path / "result" / model / "non_live"
        write_results(folder, "simple_python", {"simple_python_0": reply})
    assert "several models' results (org_a, org_b)" in bfcl("--bfcl-replay=result").text
    assert bfcl("--bfcl-replay=result", "--bfcl-model=org/a").code == 0
    assert bfcl("--bfcl-replay=result/org_b").code == 1


def test_an_overflow_stays_a_failure_in_the_result_files(bfcl, serve):
    server = serve(lambda _: error(400, "over the maximum context length"))
    first = bfcl("--bfcl-ids=irrelevance_0", server=server)
    again = bfcl(f"--bfcl-replay={first.folder / 'result'}", "--bfcl-ids=irrelevance_0")
    assert again.verdicts == first.verdicts


def test_tables_hold_cost_and_keep_text_as_text(bfcl, serve, pytester):
    name = '=cmd|"x",y'
    profile = {"models": {name: {"model": "m", "prices": {"input": 10_000, "output": 50_000}}}}
    (pytester.path / "bfcl.yaml").write_text(json.dumps(profile))
    url = f"--bfcl-base-url={serve().url}"
    run = bfcl(f"--bfcl-model={name}", url, "--bfcl-ids=irrelevance_0,live_irrelevance_0-0-0")
    with (run.folder / "score/data_overall.csv").open() as table:
        (row,) = csv.DictReader(table)
    assert row["Model"] == f"'{name}"
    assert (row["Total Cost ($)"], row["Overall Acc"], row["Live Simple AST"]) == (
        "3.0",
        "10.00%",
        "N/A",
    )
    assert r'=cmd\|"x",y' in (run.folder / "summary.md").read_text()


def test_a_stray_row_does_not_decide_the_format(bfcl, pytester):
    rows = {"simple_python_0": RIGHT, "simple_python_1": []}
    write_results(pytester.path / "old", "simple_python", rows)
    assert bfcl("--bfcl-replay=old").statuses["simple_python_0"] == "passed"
    rows |= {f"simple_python_{n}": "No." for n in range(2, 30)} | {"simple_python_30": [{"f": ""}]}
    write_results(pytester.path / "old", "simple_python", rows)
    assert "could be in format python or native" in bfcl("--bfcl-replay=old").text


def test_a_folder_further_up_with_a_groups_name_joins_no_models(bfcl, pytester):
    for model in "ab":
        write_results(pytester.path / "live/result" / model, "simple", {"simple_0": RIGHT}, "v3")
    assert "several models' results (a, b)" in bfcl("--bfcl-replay=live/result").text


def test_folders_below_a_group_belong_to_one_model(bfcl, pytester):
    places = {"memory_rec_sum": "agentic/memory/rec_sum", "web_search_base": "agentic/web_search"}
    for category, place in (places | {"simple_python": "non_live"}).items():
        write_results(pytester.path / "m" / place, category, {f"{category}_0": RIGHT})
    assert bfcl("--bfcl-replay=m").summary["settings"]["model"] == "m"


def test_linked_files_and_folders(bfcl, pytester):
    path = write_results(pytester.path / "kept", "simple_python", {"simple_python_0": RIGHT})
    path.symlink_to(path.rename(pytester.path / "blob"))
    model = pytester.mkdir("m")
    (model / "non_live").symlink_to(path.parent)
    (model / "circle").symlink_to(model)
    assert [bfcl(f"--bfcl-replay={each}").code for each in (model, path)] == [0, 0]


def test_a_replay_takes_new_answers_and_no_new_question(bfcl, serve, pytester):
    flag, path = write_cases(pytester.path, 2), pytester.path / "count.yaml"
    replay = f"--bfcl-replay={bfcl(flag, server=serve(counter({1}))).folder}"
    path.write_text(path.read_text().replace("number: 1", "number: -1"))
    assert bfcl(replay, flag).code == 0
    path.write_text(path.read_text().replace("'1'", "'7'"))
    assert "of n1 have changed" in bfcl(replay, flag).text


def write_rows(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")


def test_the_id_that_bfcl_doubled_is_no_error(bfcl, pytester):
    rows = [{"id": "live_relevance_3-3-0", "result": each} for each in ("[f(a=1)]", "No.")]
    write_rows(pytester.path / "m" / "BFCL_v3_live_relevance_result.json", *rows)
    run = bfcl("--bfcl-replay=m")
    assert run.statuses["live_relevance_3-3-0"] == "passed"
    assert "once had two entries" in run.summary["warnings"][0]


def test_own_cases_with_a_doubled_id_get_their_results_in_order(bfcl, pytester):
    row = {"id": "relevance_0", "question": "q", "function": [{"name": "f"}]}
    write_rows(pytester.path / "own" / "relevance.json", row, row | {"question": "r"})
    results = [{"id": "relevance_0", "result": each} for each in ("No.", "[f()]")]
    write_rows(pytester.path / "m" / "BFCL_v3_relevance_result.json", *results)
    run = bfcl("--bfcl-replay=m", "--bfcl-cases=own")
    assert run.statuses == {"relevance_0": "failed", "relevance_0+2": "passed"}


@pytest.mark.parametrize(
    ("name", "row", "entry"),
    [
        ("gorilla_openfunctions_v1_test_simple", {"id": "simple_0", "result": RIGHT}, "simple_0"),
        ("gorilla_openfunctions_v1_test_simple", {"idx": 0, "result": RIGHT}, "simple_0"),
        ("gorilla_openfunctions_v1_test_simple", {"result": RIGHT}, "simple_0"),
        ("gorilla_openfunctions_v1_test_relevance", {"idx": 3, "result": "No."}, "irrelevance_3"),
        (
            "gorilla_openfunctions_v1_test_multiple_function",
            {"id": "multiple_function_2", "result": "[country_info.capital(country='Brazil')]"},
            "multiple_2",
        ),
        ("BFCL_v2_simple", {"id": "simple_0", "result": RIGHT}, "simple_0"),
    ],
)
def test_the_result_files_of_2024(bfcl, pytester, name, row, entry):
    write_rows(pytester.path / "m" / f"{name}_result.json", row)
    run = bfcl("--bfcl-replay=m")
    assert [key for key, status in run.statuses.items() if status != "skipped"] == [entry]
    assert run.statuses[entry] == "passed"
    assert "an earlier BFCL" in run.summary["warnings"][0]


def test_a_guessed_format_that_reads_nothing_is_not_scored(bfcl, pytester):
    rows = {"simple_python_0": "CALL calculate_triangle_area WITH base 10, height 5"}
    write_results(pytester.path / "m", "simple_python", rows)
    guessed = bfcl("--bfcl-replay=m")
    assert guessed.code == 4
    assert "Name the format with --bfcl-format" in guessed.text
    named = bfcl("--bfcl-replay=m", "--bfcl-format=python")
    assert named.statuses["simple_python_0"] == "failed"
