"""Case files and result files of the kinds that are found in public, each with its outcome."""

import json
import shutil
import sys

import pytest
from fake_server import calls
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import RunAborted, UsageError, evaluate, judge, load_entries

pytestmark = NEEDS_SHARED
CASES, RESULTS = SHARED / "inputs/cases", SHARED / "inputs/results"


def assert_heats_the_kiln(path):
    (entry,) = load_entries(cases=path)
    assert judge(entry, calls(("heat_kiln", {"celsius": 900})))
    assert not judge(entry, calls(("heat_kiln", {"celsius": 90})))


@pytest.mark.parametrize(
    "name",
    [
        *("openai.jsonl", "sharegpt.json", "xlam.json"),
        *("tool-with-meta.yaml", "tool-optional-type.yaml", "tool-required-beside.yaml"),
    ],
)
def test_a_file_of_one_case(name):
    assert_heats_the_kiln(CASES / name)


def test_an_mcp_listing(tmp_path):
    shutil.copy(CASES / "mcp-tools.json", tmp_path)
    case = "{question: Take the kiln to 900 degrees., expect: {heat_kiln: {celsius: 900}}}"
    (tmp_path / "kiln.yaml").write_text(f"functions: mcp-tools.json\ncases: [{case}]")
    assert_heats_the_kiln(tmp_path / "kiln.yaml")


@pytest.mark.parametrize(("name", "size", "notes"), [("doubled-id", 2, 0), ("stray-json", 1, 1)])
def test_a_folder(bfcl, name, size, notes):
    run = bfcl("--bfcl-model=reference", f"--bfcl-cases={CASES / name}")
    run.result.assert_outcomes(passed=size)
    assert ["status.json" in each for each in run.summary["warnings"]] == [True] * notes


@pytest.mark.parametrize("name", ["doubled-id", "v1-names"])
def test_results_that_replay(bfcl, name):
    run = bfcl(f"--bfcl-replay={RESULTS / name}", "--bfcl-version=v3")
    assert (run.statuses["simple_1"], run.summary["counts"]["error"]) == ("passed", 0)


def test_results_in_an_unknown_format(bfcl):
    run = bfcl(f"--bfcl-replay={RESULTS / 'unread-format'}", "--bfcl-version=v3")
    assert (run.code, "--bfcl-format" in run.text) == (4, True)


def test_a_schema_with_all_of_at_its_root():
    result = evaluate("reference", cases=SHARED / "inputs/schemas/root_allof.yaml")
    assert result.metrics["selected"] == 100


def test_a_reference_outside_defs_keeps_its_type():
    template = (SHARED / "templates/Qwen3-Coder.jinja").read_text(encoding="utf-8")
    cases = SHARED / "inputs/schemas/ref_definitions.yaml"
    result = evaluate("reference", cases=cases, format="auto", chat_template=template)
    (entry,) = result.finished.entries.values()
    written = "".join(
        f"<parameter={key}>\n{value}\n</parameter>\n"
        for key, value in {"from_zip": 10115, "to_zip": 80331}.items()
    )
    reply = f"<tool_call>\n<function=send_parcel>\n{written}</function>\n</tool_call>"
    assert result.metrics["selected"] == 100
    assert judge(entry, reply, "auto", chat_template=template)


DATA_SETS = SHARED / "inputs/data-sets"
KILN = "[fire_kiln(kiln=2, celsius=950)]"
NOTES = ("buy clay", "thoughts end at </think> always", "calls end at </tool_call> always")
LAMPS = (
    "[set_lamp(room='hall', level=50)]",
    "[set_lamp(room='shed', level=10)]",
    "[ring(times=2)]",
)


@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("calls_in_other_text.jsonl", [KILN] * 8),
        ("masked_turns.jsonl", [KILN] * 4),
        ("answer_in_own_column.jsonl", [KILN] * 2),
        *((f"layout_{each}.jsonl", [KILN]) for each in ("verl", "responses", "eval_item")),
        ("call_named_by_tool.json", [KILN]),
        ("tags_in_arguments.jsonl", [f"[save_note(text={each!r})]" for each in NOTES]),
        ("table_nulls_after_to_json.jsonl", LAMPS),
        ("table_nulls_after_to_json.jsonl", ["[set_lamp(room='hall')]", *LAMPS[1:]]),
    ],
)
def test_a_data_set(name, replies):
    for entry, reply in zip(load_entries(cases=DATA_SETS / name), replies, strict=True):
        assert judge(entry, reply, "python")
        assert not judge(entry, "I cannot do that.", "python")


def test_dates_that_became_numbers():
    with pytest.raises(UsageError, match="2 value that does not fit its schema"):
        load_entries(cases=DATA_SETS / "dates_after_to_json.jsonl")


PAUSE = {"account": "K-77", "weeks": 3}


@pytest.mark.parametrize(
    ("name", "has_system"),
    [
        *((name, True) for name in ("gemini_system", "bedrock", "langchain", "otel")),
        *(
            (name, False)
            for name in ("gemini_no_role", "gemini_json_schema", "deepeval", "toolace")
        ),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_layout(name, has_system):
    entry, *others = load_entries(cases=SHARED / f"inputs/layouts/{name}.jsonl")
    ((function, _),) = ((doc["name"], doc) for doc in entry.functions)
    assert function == ("Pause Deliveries" if name == "toolace" else "pause")
    assert judge(entry, f"[{function}(account='K-77', weeks=3)]", "python")
    assert not judge(entry, f"[{function}(account='K-77', weeks=4)]", "python")
    assert not judge(entry, "Your deliveries are paused.")
    first = entry.turns[0].messages[0]
    assert (first["role"] == "system" and "K-77" in first["content"]) == has_system
    assert len(others) == (name == "gemini_no_role")


def test_keys_with_dots():
    parts = {"messages": "input.messages", "tools": "tool.definitions", "answer": "output.messages"}
    columns = {name: f"attributes.gen_ai.{key}" for name, key in parts.items()}
    (entry,) = load_entries(cases=SHARED / "inputs/layouts/dotted_keys.jsonl", columns=columns)
    assert judge(entry, calls(("cancel", {"order_id": 1})))


@pytest.mark.parametrize(
    ("quirk", "status", "said"),
    [
        *((each, "passed", "") for each in ("exit_on_probe", "silent_on_probe", "half_emoji")),
        *((each, "passed", "") for each in ("odd_tool", "error_as_text", "elicit")),
        ("backend_down", "error", "the database cannot be reached"),
        ("internal_error", "error", "-32603"),
    ],
)
def test_a_server_with_a_quirk(tmp_path, quirk, status, said):
    server = {
        "command": [sys.executable, str(SHARED / "inputs/mcp/shelf.py"), quirk],
        "state": [{"list_notes": {}}],
    }
    turn = {"question": "Note milk.", "expect": {"add_note": {"box": "home", "text": "milk"}}}
    case = {"functions": [{"mcp": server}], "cases": [{"id": "a", "turns": [turn]}]}
    (tmp_path / "a.yaml").write_text(json.dumps(case))
    replies = [calls(("add_note", {"box": box, "text": "milk"})) for box in ("shed", "home")]

    def model(prompts):
        return [[*replies, "Noted."][each.step] for each in prompts]

    try:
        result = evaluate(model, cases=tmp_path / "a.yaml")
    except RunAborted as cause:
        result = cause.result
    assert (result.verdicts["a"].status, said in result.verdicts["a"].message) == (status, True)
    assert ("left out the server's tool 'odd'" in str(result)) == (quirk == "odd_tool")
