"""Fine-tuning data sets as cases."""

import copy
import gc
import json

import data_set_rows as rows
import pytest
from data_set_rows import CONVERSATIONS, one_call, said, tool_calls, write_rows
from fake_server import calls

from pytest_bfcl import UsageError, evaluate, judge, load_entries, render_prompt
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.stats.scenarios import scenario_of

GOOD = [one_call("water_bed", {"bed": "a", "litres": n}, question=f"{n} l") for n in range(6)]


def identity(entries):
    return [(entry.id, case_digest(entry)) for entry in entries]


def loaded(source):
    notes = []
    return load_cases(source, "v4", notes.append), notes


def test_each_assistant_turn_is_a_case():
    both, words, last = entries = load_entries(cases=[rows.openai()])
    assert judge(both, "[vents.open(numbers=[1, 3]), water_bed(bed='番茄', litres=2.5)]", "python")
    assert not judge(both, "[water_bed(bed='番茄', litres=2.5)]", "python")
    assert judge(words, "All done.", "python")
    assert not judge(words, "[vents.open(numbers=[1, 3])]", "python")
    assert judge(last, "[water_bed(bed='basil', litres=4.0, feed=False)]", "python")
    assert not judge(last, "[water_bed(bed='basil', litres=4, feed=True)]", "python")
    assert len(set(map(scenario_of, entries))) == 1
    assert len(set(map(scenario_of, load_entries(cases=GOOD)))) == len(GOOD)


@pytest.mark.parametrize("kind", CONVERSATIONS)
def test_every_kind_of_row_gives_the_same_cases(kind, tmp_path):
    wanted = identity(load_entries(cases=[rows.openai()]))
    assert identity(load_entries(cases=[kind()])) == wanted
    assert identity(load_entries(cases=write_rows(tmp_path / "cases.jsonl", [kind()]))) == wanted


@pytest.mark.parametrize(("kind", "size"), [(rows.functions_and_function_call, 2), (rows.xlam, 1)])
def test_rows_of_one_call(kind, size):
    entries = load_entries(cases=[kind()])
    assert len(entries) == size
    assert judge(entries[0], calls(("water_bed", {"bed": "basil", "litres": 4})))
    assert not judge(entries[0], calls(("water_bed", {"bed": "basil", "litres": 5})))
    assert entries[0].functions[0]["parameters"]["required"] == ["bed", "litres"]


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
LAID_OUT = {
    "lines": lambda records: "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records),
    "array": lambda records: json.dumps(records, indent=2) + "\n",
    "indented": lambda records: "\n".join(json.dumps(each, indent=2) for each in records),
}


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("layout", LAID_OUT)
def test_files_as_users_save_them(tmp_path, save, layout):
    records = [rows.openai(), rows.sharegpt(), rows.hermes(), rows.xlam()]
    (path := tmp_path / "cases.json").write_bytes(SAVED[save](LAID_OUT[layout](records)))
    entries, notes = loaded(path)
    assert (identity(entries), notes) == (identity(load_entries(cases=records)), [])


def test_the_history_is_written_in_the_runs_format():
    last = load_entries(cases=[rows.sharegpt()])[-1]
    system, _, called, *results, done, question = render_prompt(last, "native").messages
    assert (system["content"], done["content"]) == (rows.SYSTEM, rows.DONE)
    assert question == said("user", rows.SECOND)
    assert [each["function"]["name"] for each in called["tool_calls"]] == [
        "water_bed",
        "vents_open",
    ]
    ids = [each["id"] for each in called["tool_calls"]]
    assert [(r["tool_call_id"], r["content"]) for r in results] == [
        *zip(ids, rows.RESULTS, strict=True)
    ]
    written = render_prompt(last, "python").messages[2]["content"]
    assert written == "[water_bed(bed='番茄', litres=2.5), vents.open(numbers=[1, 3])]"


@pytest.mark.parametrize("format", FORMATS)
def test_the_reference_model_passes_in_every_format(format):
    nested = {"properties": {"plan": {"type": "object"}, "at": {"type": "integer"}}}
    plan = {"beds": [{"a": None, "b": [1.5, "x"]}], "note": ""}
    cases = [rows.hermes(), rows.xlam(), rows.functions_and_function_call()]
    cases.append(one_call("f", {"plan": plan, "at": 9}, [{"name": "f", "parameters": nested}]))
    result = evaluate("reference", cases=cases, format=format, compare="exact")
    failures = [each.message for each in result.verdicts.values() if not each.passed]
    # GLM-4 has no way to write two calls in one reply.
    assert ["a second call" in each for each in failures] == [True] * (format == "glm4")
    assert len(result.verdicts) == 7


def test_ids_stay_when_rows_are_added_or_moved():
    before = identity(load_entries(cases=GOOD[:3]))
    assert set(before) < set(identity(load_entries(cases=GOOD[::-1])))
    assert [entry.id for entry in load_entries(cases=[rows.xlam()] * 2)] == ["cases_7", "cases_7+2"]


def test_the_callers_rows_are_left_alone():
    given = [rows.with_parameters(), one_call("water_bed", {"bed": "a", "litres": 1, "x": None})]
    before = copy.deepcopy(given)
    load_entries(cases=given)
    assert given == before


def test_a_reply_of_weight_zero_is_only_history():
    row = one_call("water_all", {"now": True})
    row["messages"][1]["weight"] = 0
    row["messages"] += [said("tool", "No such tool."), tool_calls(rows.LAST)]
    (entry,) = load_entries(cases=[row])
    for format in ("native", "python"):
        assert "water_all" in str(render_prompt(entry, format).messages)


BAD = {
    "unknown function": one_call("drain_bed", {}),
    "missing required argument": one_call("water_bed", {"bed": "a"}),
    "unknown argument": one_call("vents.open", {"numbers": [], "wide": True}),
    "broken JSON": '{"messages": [{"role": "user", "content": "cut o',
    "unknown role": {"messages": [said("narrator", "Once")], "tools": rows.TOOLS},
    "unknown shape": {"text": "A row of another data set."},
    "no answer to a question": {"messages": [said("user", "Hello?")], "tools": rows.TOOLS},
    "tool result without a call": {"messages": [said("user", "Hm"), said("tool", "5")]},
    "unusable tool": one_call("f", {}, tools=[{"description": "It has no name."}]),
    "content that is not text": {"messages": [said("user", [{"type": "image_url"}])]},
    "over a limit": {"messages": [said("user", "Hi"), said("assistant", "Hi")] * 1_001},
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_row_is_left_out(tmp_path, cause):
    path = write_rows(tmp_path / "a.jsonl", [BAD[cause], *GOOD, "", BAD[cause]])
    entries, (note,) = loaded(path)
    assert len(entries) == len(GOOD)
    assert f"left out 2 of 8 rows: 2 {cause} (first at line 1" in note


def test_one_message_counts_all_causes(bfcl, pytester):
    broken = one_call("water_bed", {})
    broken["messages"][1]["tool_calls"][0]["function"]["arguments"] = '{"bed": "a", '
    unknown = BAD["unknown function"]
    write_rows(pytester.path / "held_out.jsonl", [*GOOD, broken, unknown, unknown])
    run = bfcl("--bfcl-model=reference", "--bfcl-cases=held_out.jsonl")
    run.result.assert_outcomes(passed=len(GOOD))
    (warning,) = run.summary["warnings"]
    assert warning.endswith(
        "2 unknown function (first at line 8: drain_bed); "
        "1 broken JSON (first at line 7: in a call's arguments)."
    )
    assert run.text.count("left out 3 of 9 rows") == 1


def test_over_half_of_bad_rows_is_refused():
    bad = BAD["unknown function"]
    with pytest.warns(UserWarning, match="left out 2 of 4 rows.*index 2"):
        assert len(load_entries(cases=[*GOOD[:2], bad, bad])) == 2
    with pytest.raises(UsageError, match="3 of its 5 rows, which is over half: 3 unknown function"):
        load_entries(cases=[*GOOD[:2], bad, bad, bad])


CHAT = {"messages": [said("user", "Hi"), said("assistant", "[water_bed(bed='a', litres=1)]")]}


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([CHAT], "no row offers a tool"),
        ([], "holds no rows"),
        ({"test": GOOD}, "Of several splits, pick one"),
        (5, "takes a path, a list of rows or a Dataset"),
    ],
)
def test_what_is_no_data_set(cases, message):
    for load in (load_entries, lambda cases: evaluate("reference", cases=cases)):
        with pytest.raises(UsageError, match=message):
            load(cases=cases)
    assert gc.isenabled()


def test_a_data_set_without_calls_does_not_go_unnoticed():
    with pytest.warns(UserWarning, match="no reply in it has a call"):
        load_entries(
            cases=[{"messages": [said("user", "Hi"), said("assistant", "Hi")], "tools": rows.TOOLS}]
        )


def test_evaluate_takes_rows_or_paths(tmp_path):
    first = evaluate("reference", cases=iter([*GOOD, BAD["unknown role"]]), out=tmp_path / "run")
    assert first.scores["cases"].passed == len(GOOD)
    assert "left out 1 of 7 rows" in first.summary["warnings"][0]
    assert evaluate(replay=tmp_path / "run").verdicts == first.verdicts
    paths = [write_rows(tmp_path / f"{name}.jsonl", GOOD) for name in "ab"]
    assert evaluate("reference", cases=paths).scores["selected"].passed == 2 * len(GOOD)


def test_a_run_on_a_data_set_is_stored_whole(bfcl, serve, pytester):
    write_rows(pytester.path / "talks.jsonl", [rows.openai()])
    server = serve(lambda _: calls(("water_bed", {"bed": "basil", "litres": 4})))
    first = bfcl("--bfcl-cases=talks.jsonl", "-n2", server=server, fresh=True)
    assert list(first.statuses.values()) == ["failed", "failed", "passed"]
    assert "recorded_calls" not in json.dumps(server.requests)
    assert (
        bfcl(f"--bfcl-replay={first.folder}", "--bfcl-cases=talks.jsonl").verdicts == first.verdicts
    )
    gate = (f"--bfcl-baseline={first.folder}", "--bfcl-strict")
    assert bfcl("--bfcl-cases=talks.jsonl", *gate, server=server).code == 0


def test_the_gate_counts_a_conversation_once():
    def gate(cases):
        before = evaluate("reference", cases=cases)
        return evaluate(lambda prompts: ["No."] * len(prompts), cases=cases, baseline=before).gate

    apart = [one_call("vents.open", {"numbers": [n]}, question=f"Vent {n}") for n in range(12)]
    joined = [message for row in apart for message in row["messages"]]
    assert gate(apart).comparisons[0].p_value == 0.5**12
    assert gate([{"messages": joined, "tools": rows.TOOLS}]).comparisons[0].p_value == 0.5
