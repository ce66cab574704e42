"""Which entries run: our flags, and pytest's own."""

import json
import re

import pytest
from counting import asked, counter, write_cases

REFERENCE = "--bfcl-model=reference"


@pytest.fixture
def collected(bfcl):
    def collect(*arguments):
        run = bfcl(REFERENCE, "--collect-only", "-q", *arguments)
        assert not run.folder.exists()
        return re.findall(r"^cases/test_bfcl.py::\w+\[(.+)\]$", run.text, re.MULTILINE)

    return collect


def test_headline_selection(collected):
    ids = collected("-k", "multi_turn")
    assert len(ids) == 800
    assert "multi_turn_miss_func_0" in ids


@pytest.mark.parametrize(
    ("group", "size"),
    [
        ("all", 4751),
        ("single_turn", 3951),
        ("python", 3801),
        ("ast", 3641),
        ("python_ast", 3491),
        ("live", 2251),
        ("non_live", 1700),
        ("multi_turn", 800),
        ("executable", 310),
        ("non_python", 150),
    ],
)
def test_sizes_of_the_v3_groups(group, size):
    from pytest_bfcl import load_entries

    assert len(load_entries(group, version="v3")) == size


def test_either_spelling_of_a_category_or_id(collected):
    assert collected("--bfcl-category=javascript")[0] == "simple_javascript_0"
    assert collected("--bfcl-version=v3", "--bfcl-category=simple_javascript")[0] == "javascript_0"
    assert collected("--bfcl-ids=java_3") == ["simple_java_3"]


def test_marks_select_groups_exactly(collected):
    ids = collected("--bfcl-sample=1", "--strict-markers", "-m", "live and not live_irrelevance")
    assert len(ids) == 5
    assert all(each.startswith("live_") for each in ids)


def test_a_sample_is_stable_and_grows_by_adding(collected):
    three = collected("--bfcl-category=multiple", "--bfcl-sample=3")
    assert set(three) < set(collected("--bfcl-category=multiple", "--bfcl-sample=6"))
    assert three != collected("--bfcl-category=multiple", "--bfcl-sample=3", "--bfcl-seed=1")
    # The same on every machine and in every release, or baselines would stop pairing.
    assert three == ["multiple_10", "multiple_33", "multiple_85"]


def test_shards_divide_the_selection(collected):
    whole = collected("--bfcl-category=live_parallel")
    shards = [collected("--bfcl-category=live_parallel", f"--bfcl-shard={i}/3") for i in (1, 2, 3)]
    assert sorted(each for shard in shards for each in shard) == sorted(whole)
    assert sorted(map(len, shards)) == [5, 5, 6]


def test_ids_from_the_official_id_file(collected, pytester):
    listed = {"simple_python": ["simple_python_7"], "multiple": [], "parallel": ["parallel_1"]}
    (pytester.path / "ids.json").write_text(json.dumps(listed), encoding="utf-16")
    assert collected("--bfcl-ids", "ids.json") == ["simple_python_7", "parallel_1"]


def test_long_conversations_come_first():
    from pytest_bfcl import load_entries
    from pytest_bfcl.entries.order import longest_first

    turns = [len(entry.turns) for entry in longest_first(load_entries("multi_turn_base"))]
    assert turns == sorted(turns, reverse=True)
    assert turns[0] > turns[-1]


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_deselected_or_skipped_entry_is_never_asked(bfcl, serve, pytester, workers):
    pytester.makeconftest(
        """
        import pytest

        def pytest_collection_modifyitems(items):
            for item in items:
                if item.name.endswith("[n3]"):
                    item.add_marker(pytest.mark.skip(reason="not today"))
        """
    )
    server = serve(counter())
    deselect = "--deselect=cases/test_bfcl.py::test_ast[n2]"
    cases = write_cases(pytester.path, 5)
    run = bfcl(cases, "-k", "not n1", deselect, "-n", workers, server=server, fresh=workers != "0")
    assert asked(server) == [0, 4]
    assert run.statuses == {"n0": "passed", "n3": "skipped", "n4": "passed"}
    assert run.verdicts["n3"]["message"] == "not today"


def test_last_failed_asks_only_those_again(bfcl, serve, pytester):
    cases = write_cases(pytester.path, 6)
    bfcl(cases, server=serve(counter(wrong={1, 4})))
    server = serve(counter())
    assert bfcl(cases, "--lf", server=server).code == 0
    assert asked(server) == [1, 4]


def test_nothing_selected_leaves_no_folder(bfcl):
    run = bfcl(REFERENCE, "--bfcl-category=live_parallel", "-k", "nothing")
    assert run.code == pytest.ExitCode.NO_TESTS_COLLECTED
    assert not run.folder.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bfcl-category=multiturn"], "Did you mean 'multi_turn'?"),
        (["--bfcl-category=memory", "--bfcl-version=v3"], "unknown v3 category 'memory'"),
        (["--bfcl-category="], "--bfcl-category takes"),
        (["--bfcl-ids=simple_python_9999"], "has an entry 'simple_python_9999'"),
        (["--bfcl-sample=0"], "--bfcl-sample takes a whole number from 1 up"),
        (["--bfcl-shard=0/2"], "I/N with I from 1 to N"),
        (["--bfcl-format=pyton"], "Did you mean 'python'?"),
        (["--bfcl-version=v5"], "one of v3, v4"),
        (["--bfcl-temperature=nan"], "--bfcl-temperature takes a number"),
        (["--bfcl-strict"], "needs a --bfcl-baseline"),
        (["--bfcl-replay=.", "--bfcl-serve=vllm"], "exclude each other"),
    ],
)
def test_wrong_usage(bfcl, arguments, message):
    run = bfcl(REFERENCE, *arguments)
    assert run.code == 4
    assert message in run.text
    assert not run.folder.exists()


@pytest.mark.parametrize(("keyword", "selected"), [("天气", 2), ("北京", 1)])
def test_keywords_select_own_cases_by_category_and_id(collected, pytester, keyword, selected):
    cases = (f"- {{id: {id}, question: q, expect: no call}}" for id in ("北京", "other"))
    (pytester.path / "天气.yaml").write_text("\n".join(cases), encoding="utf-8")
    assert len(collected("--bfcl-cases=天气.yaml", "-k", keyword)) == selected
