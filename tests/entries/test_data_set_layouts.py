"""However a data set is laid out, a row gives the case that it means, or is counted as left out."""

import datetime
import gzip
import json
import random

import data_set_rows as rows
import pyarrow as pa
import pytest
from data_set_rows import said, tool_calls, write_rows
from fake_server import calls
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from pytest_bfcl import Call, UsageError, evaluate, judge, load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.training import BfclReward, compute_score, supervised_rows, verl_rows

PROPERTIES = {"text": {"type": "string"}, "size": {"type": "integer"}, "box": {"type": "object"}}
NOTE = {"name": "note", "parameters": {"type": "object", "properties": PROPERTIES}}
ASKED = [said("user", "Note it.")]
WORDS = "There is nothing to note."


def as_json(call):
    return json.dumps(call, ensure_ascii=False)


def elements(call, form):
    values = ((k, v if type(v) is str else json.dumps(v)) for k, v in call["arguments"].items())
    return "".join(form.format(key, value) for key, value in values)


SYNTAXES = {
    "hermes": lambda c: f"<think>\nHm.\n</think>\nSure.\n<tool_call>\n{as_json(c)}\n</tool_call>",
    "python": lambda c: f"[{Call(c['name'], c['arguments'])}]",
    "json": as_json,
    "fenced": lambda c: f"```json\n{as_json([c])}\n```",
    "glaive": lambda c: f"<functioncall> {as_json(c)} <|endoftext|>",
    "nemotron": lambda c: f"<TOOLCALL>{as_json([c])}</TOOLCALL>",
    "mistral": lambda c: f"[TOOL_CALLS]{as_json([c])}",
    "react": lambda c: f"Thought: Hm.\nAction: note\nAction Input: {as_json(c['arguments'])}",
    "llama": lambda c: f"<function=note>{as_json(c['arguments'])}</function>",
    "qwen": lambda c: (
        "<tool_call>\n<function=note>\n"
        + elements(c, "<parameter={}>\n{}\n</parameter>\n")
        + "</function>\n</tool_call>"
    ),
    "invoke": lambda c: (
        '<function_calls><invoke name="note">'
        + elements(c, '<parameter name="{}">\n{}\n</parameter>')
        + "</invoke></function_calls>"
    ),
}
LAYOUTS = {
    "messages": lambda m: {"messages": [*ASKED, m], "tools": [NOTE]},
    "preference": lambda m: {"prompt": ASKED, "chosen": [m], "rejected": "No.", "tools": [NOTE]},
    "implicit prompt": lambda m: {"chosen": [*ASKED, m], "tools": [NOTE]},
    "repeated prompt": lambda m: {"prompt": "Note it.", "chosen": [*ASKED, m], "tools": [NOTE]},
    "unpaired": lambda m: {"prompt": ASKED, "completion": [m], "label": True, "tools": [NOTE]},
    "evals": lambda m: {"item": {"messages": ASKED, "expected_output": m, "tools": [NOTE]}},
    "verl": lambda m: {
        "prompt": ASKED,
        "reward_model": {"ground_truth": as_json(m)},
        "tools": [NOTE],
    },
    "responses": lambda m: {
        "responses_create_params": {"input": "Note it.", "tools": [NOTE]},
        "expected_action": m,
    },
}
TRICKY = ["</think>", "</tool_call>", "<tool_call>", '"', "'", "\\", "\n", "a", " ", "{", "é", "5"]
TEXTS = st.lists(st.sampled_from(TRICKY), min_size=1, max_size=4).map("".join)
ARGUMENTS = st.fixed_dictionaries(
    {},
    optional={
        "text": TEXTS,
        "size": st.integers(-9, 9),
        "box": st.dictionaries(st.sampled_from("xy"), st.integers(0, 3), min_size=1),
    },
).filter(bool)


def loaded(source, **columns):
    notes = []
    return load_cases(source, "v4", notes.append, columns.items()), notes


def as_table(records):
    """Each mapping gets the keys of all others, with nulls."""
    return pa.Table.from_struct_array(pa.array(records))


@settings(derandomize=True, database=None, deadline=None, max_examples=250)
@given(ARGUMENTS, st.sampled_from([None, *SYNTAXES]), st.sampled_from(list(LAYOUTS)), st.booleans())
def test_a_round_trip_never_changes_a_label(tmp_path_factory, arguments, syntax, layout, in_table):
    call, other = (
        {"name": "note", "arguments": e} for e in (arguments, {"box": {"z": 1}, "size": 1})
    )
    message = said("assistant", SYNTAXES[syntax](call)) if syntax else tool_calls(call, write=dict)
    written = [message, tool_calls(other, write=dict), said("assistant", WORDS)]
    source = [LAYOUTS[layout](each) | {"id": number} for number, each in enumerate(written)]
    if in_table:
        table, source = as_table(source), tmp_path_factory.getbasetemp() / "cases.parquet"
        parquet.write_table(table, source)
    (*first, _, last), notes = loaded(source)
    assert judge(last, WORDS, "python")
    assert not judge(last, calls(("note", arguments)))
    # Only XML has no way to quote a tag.
    assert first or (syntax in ("qwen", "invoke") and "left out 1 of 3 rows" in notes[0])
    for entry in first:
        assert judge(entry, calls(("note", arguments)))
        assert not judge(entry, WORDS, "python")
        assert not judge(entry, calls(("note", arguments | {"size": 10})))


GOOD = [rows.one_call("note", {"size": n}, [NOTE], f"Note {n}.") for n in range(3)]


@pytest.mark.parametrize(
    "turn",
    [
        said("assistant", "Sure! [note(size=1)]"),
        said("assistant", "note(1)"),
        said("assistant", '<tool_call>{"name": "note", "argu'),
        said("assistant", '{"name": "note", "inputs": {"size": 1}}'),
        said("assistant", "On it.", api_call={"name": "note"}),
        said("assistant", None),
    ],
)
def test_a_turn_in_doubt_is_left_out_and_counted(turn):
    row = {"messages": [*ASKED, turn, *GOOD[0]["messages"]], "tools": [NOTE]}
    (entry,), (note,) = loaded([row])
    assert judge(entry, "[note(size=0)]", "python")
    assert "left out 1 turn" in note


@pytest.mark.parametrize(
    "mark",
    [{"weight": 0.0}, {"loss": False}, {"trainable": False}, {"train": "false"}, {"loss_mask": 0}],
)
def test_a_marked_turn_is_only_history(mark):
    row = {"messages": [*ASKED, said("assistant", "No.", **mark), *GOOD[0]["messages"]]}
    (entry,), notes = loaded([row | {"tools": [NOTE]}])
    assert (judge(entry, "[note(size=0)]", "python").passed, notes) == (True, [])


def test_rows_with_a_false_label_are_no_fault_of_the_file():
    entries, (note,) = loaded([GOOD[0], *(each | {"label": False} for each in GOOD)])
    assert len(entries) == 1
    assert "3 marked as not to be learnt" in note


def test_a_final_result_is_not_taken_for_a_reply():
    row = {"prompt": ASKED, "tools": [NOTE], "reward_model": {"ground_truth": "42"}}
    assert "does not say whether to call" in loaded([*GOOD, row])[1][0]


def test_parquet_and_gzip(tmp_path):
    with gzip.open(tmp_path / "a.jsonl.gz", "wt") as file:
        file.writelines(f"{json.dumps(each)}\n" for each in GOOD)
    parquet.write_table(as_table(GOOD), tmp_path / "b.parquet")
    entries, _ = loaded(tmp_path)
    assert [each.category for each in entries] == [*"aaabbb"]
    assert entries[3].source == f"{tmp_path / 'b.parquet'}:1"
    (tmp_path / "b.parquet").write_text("version https://git-lfs.example/spec/v1\n")
    with pytest.raises(UsageError, match="Git LFS pointer"):
        loaded(tmp_path)


def test_a_date_that_a_table_has_parsed_makes_its_row_bad(tmp_path):
    call = {"name": "note", "arguments": {"box": {"day": datetime.date(2031, 5, 4)}}}
    dated = {"messages": [*ASKED, tool_calls(call, write=dict)], "tools": [NOTE]}
    parquet.write_table(as_table([dated]), tmp_path / "a.parquet")
    for source in ([dated], tmp_path / "a.parquet"):
        with pytest.raises(UsageError, match=r"made a date or the like of note.box.day"):
            loaded(source)


def test_other_layouts_are_named_by_their_columns(bfcl, pytester, capsys):
    row = {"x": {"question": "Note 1.", "apis": [NOTE]}, "gold": [GOOD[1]["messages"][1]], "key": 7}
    write_rows(pytester.path / "odd.jsonl", [row])
    flag = "--bfcl-columns=messages=x.question,tools=x.apis,answer=gold"
    refused = bfcl("--bfcl-model=reference", "--bfcl-cases=odd.jsonl")
    assert refused.code == 4
    assert f"x.question, x.apis, gold, key. Say which is which, as in {flag}" in refused.text
    both = ("--bfcl-category=live_parallel", "--bfcl-sample=1")
    run = bfcl("--bfcl-model=reference", "--bfcl-cases=odd.jsonl", f"{flag},id=key", *both)
    assert (run.code, len(run.verdicts), run.statuses["odd_7"]) == (0, 2, "passed")
    assert bfcl(f"--bfcl-resume={run.folder}").code == 0
    capsys.readouterr()
    assert main(["cases", "odd.jsonl", flag]) == 0
    shown = capsys.readouterr().out
    assert "1 expect a call, 0 expect none" in shown
    assert "(odd.jsonl:1)\n  functions: note\n  user: Note 1.\n  expects: note(size=1)" in shown
    with pytest.raises(UsageError, match=r"has no column 'x.api'"):
        load_entries(cases=[row], columns={"messages": "x.question", "tools": "x.api"})


def chats(size):
    """Four of five assistant turns are words."""
    chance = random.Random(0)
    for number in range(size):
        words = [said("assistant", f"Reply {number}.{each}", reasoning="Hm.") for each in range(4)]
        call = tool_calls({"name": "note", "arguments": {"size": chance.randrange(99)}})
        turns = [
            said("user", f"Note {number}."),
            call | {"content": "At once."},
            said("tool", "ok"),
        ]
        turns += [each for reply in words for each in (reply, said("user", "And?"))]
        yield {"messages": turns[:-1], "tools": [NOTE]}


def test_the_scoreboard_shows_calls_apart_from_words():
    result = evaluate(lambda prompts: ["No."] * len(prompts), cases=chats(5), min="cases/call=1")
    assert result.metrics == {"selected": 80, "cases": 80, "cases/call": 0, "cases/no_call": 100}
    assert "cases/no_call" in str(result)
    assert not result.gate.passed


def test_every_supervised_completion_is_the_rows_own(capsys):
    made = supervised_rows(list(chats(20)))
    own = [each for row in chats(20) for each in row["messages"] if each["role"] == "assistant"]
    for row, wanted in zip(made, own, strict=True):
        (message,) = row["completion"]
        assert message["content"] == wanted["content"]
        assert message.get("reasoning_content") == wanted.get("reasoning")
        assert len(message.get("tool_calls", ())) == len(wanted.get("tool_calls", ()))
    assert f"SFTConfig(max_length={made.longest_row})" in capsys.readouterr().err


def test_a_yaml_case_gives_its_words_under_reply(tmp_path):
    (tmp_path / "a.yaml").write_text("[{question: Hi., expect: no call, reply: Good morning.}]")
    assert supervised_rows(tmp_path / "a.yaml")[0]["completion"][0]["content"] == "Good morning."


def test_no_constant_reply_earns_over_half():
    with pytest.warns(UserWarning, match="Left out 60 of 100 .* 19 more: it only puts a tool's"):
        made = verl_rows(list(chats(20)))
    for reply in ("I cannot do that.", "[]", "[note(size=1)]"):
        truths = [row["reward_model"]["ground_truth"] for row in made]
        assert sum(compute_score("", reply, each) for each in truths) <= len(made) / 2
    assert len(BfclReward().rows(list(chats(2)), balance=False)) == 10
