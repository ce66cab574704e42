"""A run from the outside: outcomes, the last screen, the run folder."""

import threading
from xml.etree import ElementTree

import pytest
from counting import asked, counter, number, write_cases
from fake_server import calls, error

TRIANGLE = "--bfcl-ids=simple_python_0"


def test_a_failure_reads_like_an_assertion(bfcl, serve):
    server = serve(lambda request: calls(("calculate_triangle_area", {"base": 10, "height": 7})))
    run = bfcl(TRIANGLE, server=server)
    run.result.stdout.fnmatch_lines(
        [
            "argument height: expected 5 *value_error:others*",
            "question  Find the area of a triangle*",
            "called    calculate_triangle_area(base=10, height=7)",
            "expected  calculate_triangle_area(base=10, height=5, *",
            "*- expected  5",
            "*+ actual    7",
            "simple_python*0.00%*0/1*partial, of 400",
        ]
    )
    assert "pytest_bfcl/" not in run.text
    assert run.code == 1


def test_a_multi_turn_failure_names_the_turn_and_the_state(bfcl, serve):
    def answer(request):
        asked_just_now = request["messages"][-1]["role"] == "user"
        return calls(("mkdir", {"dir_name": "elsewhere"})) if asked_just_now else "Done."

    run = bfcl("--bfcl-ids=multi_turn_base_0", server=serve(answer))
    run.result.stdout.fnmatch_lines(
        ["turn 1 of 4: the state differs at GorillaFileSystem.root/*", "*root/elsewhere"]
    )


def test_any_model_name_and_dotted_functions(bfcl, serve):
    server = serve(lambda request: calls(("math_factorial", {"number": 5})), ["org/my_model:v0"])
    run = bfcl(
        "--bfcl-model",
        "org/my_model:v0",
        "--bfcl-base-url",
        server.url,
        "--bfcl-ids",
        "simple_python_1",
    )
    (request,) = server.requests
    assert request["tools"][0]["function"]["name"] == "math_factorial"
    assert (request["model"], request["temperature"], request["max_tokens"]) == (
        "org/my_model:v0",
        0,
        4096,
    )
    assert run.code == 0
    assert (
        run.folder / "result/org_my_model_v0/non_live/BFCL_v4_simple_python_result.json"
    ).exists()


def test_many_failures_end_on_the_scoreboard(bfcl, serve, pytester):
    run = bfcl(write_cases(pytester.path, 60), server=serve(counter(wrong=range(40))))
    run.result.assert_outcomes(passed=20, failed=40)
    assert "= FAILURES =" not in run.text
    assert len(run.result.outlines) < 30
    assert run.summary["scores"]["count"]["percent"] == pytest.approx(100 / 3)
    assert "overall" not in run.summary["scores"]


def test_junit_tells_failures_from_errors(bfcl, serve, pytester):
    right = counter(wrong={1})
    server = serve(lambda request: error(400) if number(request) == 2 else right(request))
    cases = write_cases(pytester.path, 3)
    run = bfcl(cases, "--junitxml=junit.xml", "--bfcl-max-errors=50", server=server)
    listed = ElementTree.parse(pytester.path / "junit.xml").iter("testcase")
    assert {case.get("name"): [each.tag for each in case] for case in listed} == {
        "test_ast[n0]": [],
        "test_ast[n1]": ["failure"],
        "test_ast[n2]": ["error"],
    }
    assert run.code == 1


def test_score_only_spares_wrong_answers_but_not_other_tests(bfcl, serve, pytester):
    arguments = [write_cases(pytester.path, 2), "--bfcl-score-only"]
    server = serve(counter(wrong={0}))
    other = pytester.makepyfile(test_other="def test_other(): assert 1 == 2")
    assert bfcl(*arguments, server=server).code == 0
    both = bfcl(other, *arguments, server=server)
    both.result.assert_outcomes(passed=1, failed=2)
    assert both.code == 1


@pytest.mark.parametrize("workers", ["0", "2"])
def test_concurrency_holds_over_the_whole_run(bfcl, serve, pytester, workers):
    together, in_flight, peaks = threading.Barrier(6, timeout=60), set(), []

    def answer(request):
        in_flight.add(number(request))
        peaks.append(len(in_flight))
        together.wait()
        in_flight.remove(number(request))
        return counter()(request)

    cases = write_cases(pytester.path, 18)
    run = bfcl(
        cases, "--bfcl-concurrency=6", "-n", workers, server=serve(answer), fresh=workers != "0"
    )
    assert (run.code, max(peaks)) == (0, 6)


@pytest.mark.parametrize("workers", ["0", "2"])
def test_exitfirst_stops_the_requests(bfcl, serve, pytester, workers):
    never = threading.Event()

    def answer(request):
        if number(request) > 0:
            never.wait(60)
        return counter(wrong={0})(request)

    server, cases = serve(answer), write_cases(pytester.path, 50)
    run = bfcl(
        cases, "-x", "--bfcl-concurrency=2", "-n", workers, server=server, fresh=workers != "0"
    )
    never.set()
    assert run.code == 1
    assert len(server.requests) <= 3
    assert run.summary["counts"] == {"passed": 0, "failed": 1, "error": 0, "skipped": 49}


@pytest.mark.parametrize("workers", ["0", "2"])
def test_hostile_text_stays_text(bfcl, serve, pytester, workers):
    server = serve(lambda request: "\x1b[2J\ud83d \x00 </script>")
    arguments = [TRIANGLE, "--junitxml=junit.xml", "-n", workers]
    run = bfcl(*arguments, server=server, fresh=workers != "0")
    assert run.statuses == {"simple_python_0": "failed"}
    assert r"\x1b[2J\ud83d \x00" in run.text
    assert len(list(ElementTree.parse(pytester.path / "junit.xml").iter("failure"))) == 1


def test_a_folder_that_holds_a_run_is_refused(bfcl):
    arguments = ["--bfcl-model=reference", TRIANGLE, "--bfcl-out=here"]
    before = bfcl(*arguments).summary
    second = bfcl(*arguments)
    assert second.code == 4
    assert "--bfcl-resume" in second.text
    assert second.summary == before


def test_the_default_folder_is_new_each_time(bfcl, pytester):
    for _ in range(2):
        assert pytester.runpytest("--bfcl-model=reference", TRIANGLE).ret == 0
    assert len(list(pytester.path.glob("reports/*-reference*/report.html"))) == 2


def test_settings_in_the_ini_file(bfcl, serve, pytester, tmp_path_factory):
    server = serve(counter())
    pytester.makeini(f"[pytest]\nbfcl_model = m\nbfcl_base_url = {server.url}\nbfcl_max_tokens = 7")
    pytester.makepyfile(test_own="def test_own(): assert True is not False")
    pytester.runpytest().assert_outcomes(passed=1)
    assert server.requests == []
    # A value that is a path elsewhere must not lead pytest to another ini file.
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "pytest.ini").write_text("[pytest]")
    bfcl(*write_cases(elsewhere, 2).split("="), fresh=True).result.assert_outcomes(passed=2)
    assert [each["max_tokens"] for each in server.requests] == [7, 7]


def test_idle_plugin_imports_next_to_nothing(bfcl, pytester):
    pytester.makepyfile(
        """
        import sys
        import pytest

        def test_imports():
            assert not {"aiohttp", "yaml", "pytest_bfcl.core.records"} & set(sys.modules)

        @pytest.mark.bfcl("ast")
        def test_marked(entry, model):
            raise AssertionError
        """
    )
    pytester.runpytest_subprocess("--strict-markers").assert_outcomes(passed=1, skipped=1)
    assert not (pytester.path / "reports").exists()


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_users_own_tests_and_case_files(bfcl, serve, pytester, workers):
    write_cases(pytester.path, 2, "test_count.yaml")
    pytester.makepyfile(
        test_mine="""
        import pytest
        from pytest_bfcl import assert_called, assert_no_call

        ECHO = {"name": "echo", "parameters": {"number": "int"}}

        def test_right(model):
            assert assert_called(model.ask("5", [ECHO]), "echo", number=5).name == "echo"

        def test_wrong(model):
            assert_no_call(model.ask("6", [ECHO]))
        """
    )
    server = serve(counter())
    run = bfcl(".", "-n", workers, server=server, fresh=workers != "0")
    run.result.assert_outcomes(passed=3, failed=1)
    assert "called    echo(number=6)" in run.text
    assert asked(server) == [0, 1, 5, 6]
    assert (run.code, run.statuses) == (1, {"n0": "passed", "n1": "passed"})


def test_a_marked_test_cannot_move_the_score(bfcl, pytester):
    marked = pytester.makepyfile(
        """
        import pytest

        @pytest.mark.bfcl("live_parallel")
        def test_stricter(entry, model):
            assert len(model.converse(entry).calls) > 99
        """
    )
    run = bfcl(marked, "--bfcl-model=reference", "--bfcl-sample=2", "--bfcl-score-only")
    run.result.assert_outcomes(failed=2)
    assert (run.code, run.summary["scores"]["live_parallel"]["passed"]) == (1, 2)


def test_a_broken_case_file_stops_the_run_before_any_request(bfcl, serve, pytester):
    write_cases(pytester.path, 2, "test_count.yaml")
    (pytester.path / "test_bad.yaml").write_text("cases:\n- qestion: hi")
    server = serve(counter())
    run = bfcl(".", server=server)
    assert (run.code, server.requests) == (4, [])
    assert "test_bad.yaml:2" in run.text


def test_listing_and_showing_a_prompt(bfcl, serve):
    listing = bfcl("--bfcl-list")
    listing.result.stdout.fnmatch_lines(
        [
            "  codegeex4 *",
            "      CodeGeeX4-ALL-9B on vLLM*",
            "  multi_turn_base * 200",
            "  ast * 3,641",
        ]
    )
    server = serve()
    shown = bfcl("--bfcl-show-prompt=simple_python_1", server=server)
    assert '"name": "math_factorial"' in shown.text
    assert (shown.code, server.requests, shown.folder.exists()) == (0, [], False)


@pytest.mark.parametrize(
    ("reply", "warning"),
    [
        ('<tool_call>\n{"name": "f"}\n</tool_call>', "--tool-call-parser"),
        ("Paris is lovely.", "dropping the tools"),
        ({"content": "Well", "finish_reason": "length"}, "cut off at max_tokens"),
        ("<tool_call>f(", "malformed call"),
    ],
)
def test_diagnosis(bfcl, serve, reply, warning):
    run = bfcl(
        "--bfcl-category=multiple,irrelevance", "--bfcl-sample=5", server=serve(lambda _: reply)
    )
    assert any(warning in each for each in run.summary["warnings"])
    assert warning in run.text


def test_a_sound_run_has_no_warning(bfcl):
    run = bfcl("--bfcl-model=reference", "--bfcl-category=multiple,irrelevance", "--bfcl-sample=5")
    assert (run.code, run.summary["warnings"]) == (0, [])


def test_thinking_is_kept_and_never_scored(bfcl, serve):
    text = "<think>[wrong()]</think>\n[calculate_triangle_area(base=10, height=5)]"
    server = serve(lambda request: {"content": text, "reasoning": "Half of b times h."})
    run = bfcl(TRIANGLE, "--bfcl-format=python", server=server)
    assert run.code == 0
    assert r"Half of b times h.\n[wrong()]" in (run.folder / "transcripts.jsonl").read_text()


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_projects_own_model_fixture_and_settings_leave_the_benchmark_alone(
    bfcl, pytester, workers
):
    pytester.makeini(
        "[pytest]\naddopts = tests\npython_functions = check_*\n"
        "empty_parameter_set_mark = fail_at_collect"
    )
    pytester.makeconftest("import pytest\n\n@pytest.fixture\ndef model(): raise OSError")
    pytester.mkdir("tests").joinpath("test_own.py").write_text("def check_own(): assert False")
    write_cases(pytester.path, 1, "test_count.yaml")
    for selection in (["--bfcl-category=multiple", "--bfcl-sample=1"], ["test_count.yaml", "-kn0"]):
        run = bfcl("--bfcl-model=reference", *selection, "-n", workers, fresh=workers != "0")
        run.result.assert_outcomes(passed=1)


def test_a_typed_path_counts_though_addopts_has_it_too(bfcl, pytester):
    pytester.makeini("[pytest]\naddopts = tests")
    pytester.mkdir("tests").joinpath("test_own.py").write_text("def test_own(): assert 1 == 2")
    bfcl("--bfcl-model=reference", "--bfcl-sample=1", "tests").result.assert_outcomes(failed=1)
