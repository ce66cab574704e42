"""Rows for supervised training, and the rewards for TRL and verl, with no framework installed."""

import json
import pickle
from pathlib import Path

import pytest
from chat_templates import JSON, TAGS

from pytest_bfcl import UsageError, evaluate, load_entries, render_prompt
from pytest_bfcl.training import BfclReward, compute_score, supervised_rows, verl_rows

CASES = Path(__file__).parents[2] / "cases/examples.yaml"
RIGHT = "[tide_times(harbour='Whitby', date='2027-03-09')]"
HALF_RIGHT = RIGHT.replace("Whitby", "Oban")
leaves_the_conversation_out = pytest.mark.filterwarnings("ignore:Left out 1 of 6")


@pytest.fixture(scope="module")
def entries():
    return load_entries(cases=CASES)


def test_a_model_that_learnt_the_rows_by_heart_passes_every_case(entries):
    rows = supervised_rows(CASES, chat_template=TAGS)
    learnt = {row["prompt"]: row["completion"] for row in rows}
    result = evaluate(
        lambda prompts: [learnt.pop(each.text) for each in prompts],
        format="auto",
        chat_template=TAGS,
        entries=entries,
    )
    assert (result.metrics["selected"], learnt) == (100, {})
    assert rows[0]["completion"].startswith("<do=tide_times>")
    assert rows[0]["completion"].endswith("</do><|stop|>")


@pytest.mark.parametrize("format", ["native", "python"])
def test_without_a_template_rows_hold_the_evaluations_messages(entries, format):
    row, prompt = supervised_rows(CASES, format)[0], render_prompt(entries[0], format)
    assert (row["prompt"], json.loads(row["tools"])) == ([*prompt.messages], [*prompt.tools])
    [reply] = row["completion"]
    result = evaluate(lambda _: [reply], format=format, entries=entries[:1])
    assert result.metrics["selected"] == 100


def test_by_default_arguments_are_mappings_as_chat_templates_want_them(entries):
    (call,) = supervised_rows(CASES)[0]["completion"][0]["tool_calls"]
    assert isinstance(call["function"]["arguments"], dict)


def test_a_run_gives_rows_of_its_passed_entries_in_any_format(entries, tmp_path):
    run = evaluate(
        lambda prompts: [RIGHT] * len(prompts),
        format="python",
        entries=entries[:4],
        out=tmp_path / "run",
    )
    [same] = supervised_rows(run, "python")
    assert (same["id"], same["completion"][0]["content"]) == (entries[0].id, RIGHT)
    [respelled] = supervised_rows(tmp_path / "run", chat_template=JSON)
    assert respelled["completion"].startswith('<do>{"tool": "tide_times"')


def test_a_data_sets_rows_are_respelled():
    tool = {"name": "ring", "description": "Ring.", "parameters": {"times": {"type": "int"}}}
    row = {"query": "Ring twice.", "tools": [tool]}
    row["answers"] = [{"name": "ring", "arguments": {"times": 2}}]
    [made] = supervised_rows([row], "python")
    assert made["completion"][0]["content"] == "[ring(times=2)]"
    with pytest.raises(UsageError):
        supervised_rows([5], "python")


def test_a_pass_by_an_empty_reply_is_not_taught(entries):
    run = evaluate(lambda prompts: [""], format="python", entries=entries[3:4], compare="official")
    assert run.metrics["selected"] == 100
    with pytest.raises(UsageError, match="passed with an empty reply"):
        supervised_rows(run, "python")


@pytest.mark.parametrize("export", [supervised_rows, verl_rows, BfclReward().rows])
def test_the_benchmark_is_exported_only_on_request(export):
    entries = load_entries("simple_python", sample=2)
    with pytest.raises(UsageError, match="include_benchmark=True"):
        export(entries)
    assert len(export(entries, include_benchmark=True)) == 2


@leaves_the_conversation_out
def test_trls_reward_grades_text_and_messages_in_any_process():
    reward = pickle.loads(pickle.dumps(BfclReward()))
    row = reward.rows(CASES)[0]
    completions = [RIGHT, [{"role": "assistant", "content": HALF_RIGHT}], "No.", RIGHT]
    columns = {"bfcl_entry": [row["bfcl_entry"]] * 3 + [None], "id": [row["id"]] * 4}
    right, half, wrong, other_task = reward([row["prompt"]] * 4, completions, **columns)
    assert 1 == right > half > wrong == 0
    assert other_task is None


@pytest.mark.parametrize(
    ("columns", "said"),
    [({}, "no column `bfcl_entry`"), ({"bfcl_entry": ["{}"]}, "Make the rows again")],
)
def test_trls_reward_says_which_rows_it_needs(columns, said):
    with pytest.raises(UsageError, match=said):
        BfclReward()(["Hi"], ["Hello"], **columns)


def test_rows_say_what_they_leave_out():
    with pytest.warns(UserWarning, match="multi_turn: it is a conversation"):
        assert len(BfclReward().rows(CASES)) == 5


@leaves_the_conversation_out
def test_verls_reward_needs_nothing_but_its_row(entries):
    def score(row, reply):
        truth = row["reward_model"]["ground_truth"]
        return compute_score(row["data_source"], reply, truth, row["extra_info"])

    row = json.loads(json.dumps(verl_rows(CASES)[0]))
    assert row["prompt"] == [*render_prompt(entries[0], "python").messages]
    assert 1 == score(row, RIGHT) > score(row, HALF_RIGHT) > score(row, "No.") == 0

    row = verl_rows(CASES, chat_template=TAGS, rendered=True)[0]
    assert row["prompt"][0]["content"] == render_prompt(entries[0], "auto", chat_template=TAGS).text
    call = "<do=tide_times><set=harbour>Whitby</set><set=date>2027-03-09</set></do>"
    assert (score(row, call), score(row, RIGHT)) == (1, 0)


@leaves_the_conversation_out
def test_verl_cannot_be_given_functions_for_each_row():
    with pytest.raises(UsageError, match="rendered=True"):
        verl_rows(CASES, "auto", chat_template=TAGS)
