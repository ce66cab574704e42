"""Runs with `--bfcl-format=auto`: what they record, and that they outlive their checkpoint."""

import json
import shutil

import pytest
from chat_templates import TAGS, WITHOUT_TOOLS, template
from fake_server import error

from pytest_bfcl.cli import main

ASK = ("--bfcl-format=auto", "--bfcl-ids=simple_python_0,simple_python_1", "--bfcl-score-only")
SYNTAX = "tags: <do=NAME><set=KEY>VALUE</set></do>"
RIGHT = "<do=calculate_triangle_area><set=base>10</set><set=height>5</set></do>"
STATUSES = {"simple_python_0": "passed", "simple_python_1": "failed"}


@pytest.fixture
def checkpoint(pytester):
    return write_template(pytester.mkdir("checkpoint"), "{{ bos_token }}" + TAGS)


def write_template(folder, source):
    config = {"chat_template": source, "bos_token": "<s>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture
def server(serve, checkpoint):
    return serve(lambda request: RIGHT, models=[{"id": "m", "root": str(checkpoint)}])


def test_a_run_records_its_syntax_and_replays_without_the_checkpoint(bfcl, server, checkpoint):
    run = bfcl(*ASK, server=server)
    assert (run.statuses, run.summary["syntax"]) == (STATUSES, SYNTAX)
    assert SYNTAX in run.text
    assert server.requests[0]["prompt"].startswith("<s><|tools|>")
    assert server.requests[0]["stop"] == ["<|stop|>"]

    shutil.rmtree(checkpoint)
    copied = shutil.copytree(run.folder / "result", checkpoint.with_name("copied"))
    again = bfcl(f"--bfcl-replay={run.folder}")
    # Official result files do not say what their run selected.
    from_files = bfcl(f"--bfcl-replay={copied}", f"--bfcl-ids={','.join(STATUSES)}")
    for each in (again, bfcl(f"--bfcl-replay={again.folder}"), from_files):
        assert (each.statuses, each.summary["syntax"]) == (STATUSES, SYNTAX)


@pytest.mark.parametrize("profile", ["{}", "{tokenizer: ./checkpoint}"])
def test_a_run_resumes_without_the_checkpoint(bfcl, server, checkpoint, pytester, profile):
    pytester.makefile(".yaml", bfcl=f"version: 1\nmodels:\n  m: {profile}")
    server.answer = lambda request: RIGHT if "triangle" in request["prompt"] else error(400)
    run = bfcl(*ASK, server=server)
    assert run.statuses["simple_python_1"] == "error"
    asked = {each["prompt"] for each in server.requests}

    server.answer = lambda request: RIGHT
    write_template(checkpoint, TAGS + " ")
    assert "chat template" in bfcl(f"--bfcl-resume={run.folder}").result.stderr.str()
    shutil.rmtree(checkpoint)
    assert bfcl(f"--bfcl-resume={run.folder}").statuses == STATUSES
    assert {each["prompt"] for each in server.requests} == asked


def test_shards_merge_without_the_checkpoint(bfcl, server, checkpoint):
    shards = [str(bfcl(*ASK, f"--bfcl-shard={n}/2", server=server).folder) for n in (1, 2)]
    shutil.rmtree(checkpoint)
    assert main(["merge", *shards, "--out=whole", "--score-only"]) == 0
    assert bfcl("--bfcl-replay=whole").statuses == STATUSES


def test_replies_of_another_format_are_not_replayed_as_auto(bfcl):
    run = bfcl(*ASK, "--bfcl-model=reference", "--bfcl-format=python")
    refused = bfcl(f"--bfcl-replay={run.folder}", "--bfcl-format=auto")
    assert refused.code == pytest.ExitCode.USAGE_ERROR
    assert "only replies that were asked for with it" in refused.text


def test_an_unreadable_template_is_refused_before_any_request(bfcl, server, checkpoint):
    write_template(checkpoint, template("<do>{{ name }}</do>"))
    run = bfcl(*ASK, server=server)
    assert (run.code, server.requests) == (pytest.ExitCode.USAGE_ERROR, [])
    assert "<do>get_weather</do>" in run.text
    assert "--bfcl-format=native" in run.text


def test_a_run_says_that_it_fell_back_on_the_python_prompt(bfcl, server, checkpoint):
    write_template(checkpoint, WITHOUT_TOOLS)
    server.answer = lambda request: "[calculate_triangle_area(base=10, height=5)]"
    run = bfcl(*ASK, server=server)
    assert run.statuses == STATUSES
    assert "the `python` prompt is used" in run.text


def test_show_prompt_names_the_syntax(bfcl, checkpoint):
    shown = bfcl(
        f"--bfcl-model={checkpoint}", "--bfcl-format=auto", "--bfcl-show-prompt=simple_python_0"
    ).result
    assert shown.outlines[0].startswith("<s><|tools|>")
    assert shown.errlines == [f"Reply syntax: {SYNTAX}"]


def test_calls_that_come_back_as_text_suggest_auto(bfcl, serve):
    run = bfcl(*ASK[1:], server=serve(lambda request: "<tool_call>{}</tool_call>"))
    assert "--bfcl-format=auto" in run.text
