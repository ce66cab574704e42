"""What the pytest front adds to the engine, and what a test cannot take away from it."""

import json
import os
import sys
import threading

import pytest
from counting import counter, write_cases

from pytest_bfcl import Episode, Profile, UsageError, judge, load_entries, render_prompt

SKIPS_WHEN_WRONG = """
import pytest

@pytest.mark.bfcl("count")
def test_own(entry, model):
    if model.converse(entry).calls[0].arguments["number"] < 0:
        pytest.skip("not this one")
"""


def test_a_skip_after_the_conversation_changes_no_score(bfcl, serve, pytester):
    cases, test = write_cases(pytester.path, 20), pytester.makepyfile(SKIPS_WHEN_WRONG)
    run = bfcl(test, cases, "--bfcl-min=count=90", server=serve(counter(range(10))))
    assert run.result.parseoutcomes()["skipped"] == 10
    assert (run.code, run.summary["scores"]["count"]["percent"]) == (1, 50)


def test_the_hook_is_given_the_result(bfcl, serve, pytester):
    pytester.makeconftest(
        """
        import json, pathlib
        def pytest_bfcl_run_finished(config, result):
            pathlib.Path("metrics.json").write_text(json.dumps(result.metrics))
        """
    )
    bfcl(write_cases(pytester.path, 4), server=serve(counter([0])))
    assert json.loads((pytester.path / "metrics.json").read_text()) == {"selected": 75, "count": 75}


@pytest.mark.parametrize("workers", ["0", "1"])
def test_progress_reaches_a_log_while_the_model_is_slow(pytester, bfcl, serve, workers):
    seen = threading.Event()
    server = serve(lambda request: seen.wait(60) and counter()(request))
    asking = ["--bfcl-model=m", f"--bfcl-base-url={server.url}", write_cases(pytester.path, 3)]
    command = [sys.executable, "-m", "pytest", *asking, "--bfcl-progress=0.1", "-n", workers]
    with pytester.popen(command, stdin=None, text=True) as process:
        line = next(each for each in process.stdout if "reply to" in each)
        seen.set()
        process.communicate()
    assert "BFCL: 0 of 3 entries done, 0 errors, 3 requests in flight. Waiting for" in line
    assert process.returncode == 0


def test_resume_notices_a_changed_case_file_that_was_given_as_a_path(bfcl, serve, pytester):
    path = pytester.path / write_cases(pytester.path, 3).partition("=")[2]
    bfcl(path.name, "--bfcl-out=run", server=serve(counter()))
    path.write_text(path.read_text().replace("number: 1", "number: 7"))
    run = bfcl("--bfcl-resume=run")
    assert (run.code, "the case n1 has changed" in run.text) == (4, True)


@pytest.mark.parametrize("change", ["tokenizer: org/other", "endpoint: chat"])
def test_resume_notices_a_changed_profile(bfcl, serve, pytester, change):
    pytester.makefile(".yaml", bfcl="models:\n  m:\n    model: m")
    bfcl(write_cases(pytester.path, 3), "--bfcl-out=run", server=serve(counter()))
    pytester.makefile(".yaml", bfcl=f"models:\n  m:\n    model: m\n    {change}")
    run = bfcl("--bfcl-resume=run")
    assert (run.code, f"the run had {change.split(':')[0]} None" in run.text) == (4, True)


@pytest.mark.parametrize("part", ["run", "run/result"])
def test_a_replayed_sample_stays_a_sample(bfcl, part):
    bfcl("--bfcl-model=reference", "--bfcl-category=multiple", "--bfcl-sample=3", "--bfcl-out=run")
    assert list(bfcl(f"--bfcl-replay={part}").statuses.values()) == ["passed"] * 3


def test_a_full_disk_at_the_start_is_no_result(bfcl, serve, pytester, monkeypatch):
    def full(*arguments):
        raise OSError(28, os.strerror(28))

    cases = write_cases(pytester.path, 3)
    monkeypatch.setattr("pytest_bfcl.storage.folder.write_whole", full)
    run = bfcl(cases, server=serve(counter()))
    assert (run.code, "No space left" in run.text, "Traceback" in run.text) == (2, True, False)


def test_the_summary_has_the_exit_code_when_the_report_cannot_be_written(bfcl, serve, pytester):
    def answer(request):
        (pytester.path / "run/report.html").unlink(missing_ok=True)
        (pytester.path / "run/report.html").mkdir()
        return counter()(request)

    run = bfcl(write_cases(pytester.path, 1), "--bfcl-out=run", server=serve(answer))
    assert (run.code, run.summary["exit_code"]) == (2, 2)
    assert run.result.outlines[-1].startswith("Exit code 2")


def test_a_deeply_nested_baseline_is_wrong_usage(bfcl, pytester):
    pytester.makefile(".json", deep="[" * 200_000)
    run = bfcl("--bfcl-model=reference", "--bfcl-baseline=deep.json")
    assert (run.code, "nested too deeply" in run.text) == (4, True)


def test_a_chinese_category_under_an_ascii_locale(bfcl, pytester, monkeypatch):
    path = pytester.path / write_cases(pytester.path, 1).partition("=")[2]
    path.write_text(f"category: 天气\n{path.read_text()}", "utf-8")
    for name, value in (("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONCOERCECLOCALE", "0")):
        monkeypatch.setenv(name, value)
    run = bfcl("--bfcl-model=reference", f"--bfcl-cases={path}", fresh=True)
    assert run.code == 0
    assert len(list(run.folder.glob("result/*/*/*天气_result.json"))) == 1


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("[{0}(x=1)]", "python"),
        ('<tool_call>\n{{"name": "{0}", "arguments": {{}}}}\n</tool_call>', "hermes"),
    ],
)
def test_a_call_in_text_judged_as_native_names_its_format(text, format):
    entry = load_entries("irrelevance")[0]
    with pytest.warns(UserWarning, match=f'format="{format}"'):
        judge(entry, text.format(entry.functions[0]["name"]))


def test_render_prompt_keeps_the_tools_and_the_tokens(tmp_path):
    entry = load_entries("simple_python")[1]
    with pytest.raises(UsageError, match=r"leaves the tools out.*`format='python'`"):
        render_prompt(entry, "hermes", chat_template="{{ messages }}")
    source = "{{ bos_token }}{{ tools | tojson }}"
    with pytest.warns(UserWarning, match="bos_token"):
        render_prompt(entry, "hermes", chat_template=source)
    config = {"bos_token": "<s>", "chat_template": source}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    assert render_prompt(entry, "hermes", tokenizer=tmp_path).text.startswith("<s>[{")


def test_render_prompt_takes_a_profile_and_hands_out_copies():
    entry = load_entries("simple_python")[1]
    profile = Profile("p", "p", format="python", system_prompt="Be brief.")
    assert render_prompt(entry, profile=profile).messages[0]["content"].startswith("Be brief.")
    first = render_prompt(entry)
    first.messages[0].clear()
    first.tools[0]["function"].clear()
    again = Episode(entry).prompt
    assert again.messages[0]["role"] == "user"
    assert again.tools[0]["function"]["name"] == "math_factorial"
