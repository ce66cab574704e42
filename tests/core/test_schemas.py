"""A schema has one meaning, wherever its tool is written and whoever reads it."""

import json
from dataclasses import replace

import pytest
import yaml
from fake_server import calls
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pytest_bfcl import UsageError, evaluate, judge, load_entries
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.training import supervised_rows

SEEDED = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
VALUES = {"string": "x", "str": "x", "integer": 1, "float": 0.5, "List[int]": [1], "dict": {}}
MARKS = [{}, {"optional": True}, {"required": False}, {"required": True}, {"default": None}]
PARAMETER = st.tuples(st.sampled_from(sorted(VALUES)), st.sampled_from(MARKS))
BARE = st.dictionaries(st.sampled_from(["a", "b", "name", "type"]), PARAMETER, min_size=1)


def meaning(entry):
    schema = entry.parameters("f")
    inner = {key: schema.of_key(key) for key in schema.properties}
    return set(schema.required), {k: (s.types, s.items.types, s.usual) for k, s in inner.items()}


@SEEDED
@given(BARE, st.booleans())
def test_a_tool_means_the_same_in_every_kind_of_file(tmp_path, written, as_list):
    bare = {name: {"type": declared} | marks for name, (declared, marks) in written.items()}
    parameters = [{"name": name} | each for name, each in bare.items()] if as_list else bare
    tool = {"name": "f", "description": "d", "parameters": parameters}
    values = {name: VALUES[declared] for name, (declared, _) in written.items()}
    cases = [{"question": "q", "expect": {"f": values}}]
    lists = {name: [value] for name, value in values.items()}
    files = {
        "tools.json": json.dumps([tool]),
        "typed.yaml": yaml.safe_dump({"functions": [tool], "cases": cases}),
        "listed.yaml": yaml.safe_dump({"functions": "tools.json", "cases": cases}),
        "rows.jsonl": json.dumps(
            {"query": "q", "tools": [tool], "answers": [{"name": "f", "arguments": values}]}
        ),
        "bfcl.json": json.dumps(
            {"id": "x_0", "question": "q", "function": [tool], "ground_truth": [{"f": lists}]}
        ),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    entries = [load_entries(cases=tmp_path / name)[0] for name in list(files)[1:]]
    assert [meaning(each) for each in entries] == [meaning(entries[0])] * 4
    marked = {name for name, each in bare.items() if each.get("required")}
    assert meaning(entries[0])[0] == (
        marked or {n for n, e in bare.items() if e.keys() == {"type"}}
    )
    assert all(judge(each, calls(("f", values))) for each in entries)


def test_all_of_is_merged_and_any_of_is_a_choice():
    parts = [
        {"properties": {"a": {"type": "number"}}, "required": ["a"]},
        {"properties": {"a": {"type": "integer"}, "b": {"const": "x"}}, "required": ["b"]},
    ]
    both, either = Schema({"allOf": parts}), Schema({"anyOf": parts})
    assert (both.required, both.of_key("a").types) == (["a", "b"], {"integer"})
    assert (either.required, either.of_key("a").types) == ([], {"integer", "number"})
    assert both.of_key("b").enum == either.of_key("b").enum == ["x"]


@pytest.mark.parametrize(
    "pointer", ["#/definitions/a~1b", "#/components/0", "#/properties/other", "#/$defs/Chain"]
)
def test_a_reference_may_point_anywhere(pointer):
    text = {"type": "string"}
    root = {
        "properties": {"zip": {"$ref": pointer, "default": "1"}, "other": text},
        "definitions": {"a/b": text},
        "components": [text],
        "$defs": {"Chain": {"allOf": [{"$ref": "#/components/0"}]}},
    }
    schema = Schema(root).of_key("zip")
    assert (schema.types, schema.usual) == ({"string"}, ["1"])


def test_references_may_recurse_loop_and_multiply():
    tree = Schema({"type": "object", "properties": {"below": {"items": {"$ref": "#"}}}})
    for _ in range(100):
        tree = tree.of_key("below").items
    assert tree.types == {"object"}
    assert Schema({"$ref": "#"}).types == set()
    wide = {str(n): {"anyOf": [{"$ref": f"#/$defs/{n + 1}"}] * 9} for n in range(30)}
    assert Schema({"$ref": "#/$defs/0", "$defs": wide}).types == set()


def test_an_edited_benchmark_entry_is_no_longer_official(tmp_path):
    entries = load_entries("simple_python", sample=3)
    before = evaluate("reference", entries=entries, save_baseline=tmp_path / "baseline.json")
    kept = [replace(each, metadata={"team": "a"}) for each in entries]
    assert evaluate("reference", entries=kept, baseline=before, strict=True).gate.passed
    edited = [replace(each, turns=entries[0].turns) for each in entries[1:]]
    assert [each.official for each in (*kept, *edited)] == [True] * 3 + [False] * 2
    for baseline in (before, tmp_path / "baseline.json"):
        with pytest.raises(UsageError, match="baseline"):
            evaluate("reference", entries=edited, baseline=baseline)
    assert not evaluate("reference", entries=edited).scores["simple_python"].official
    with pytest.raises(UsageError, match="include_benchmark"):
        supervised_rows(edited)


def test_an_own_entry_has_its_source_and_metadata(tmp_path):
    case = "{question: q, expect: no call, metadata: {level: 2}}"
    text = f"metadata: {{team: a, level: 1}}\ncases:\n- {case}"
    (path := tmp_path / "a.yaml").write_text(text)
    evaluate("reference", cases=path, out=tmp_path / "run")
    (entry,) = evaluate(replay=tmp_path / "run").finished.entries.values()
    assert (entry.source, entry.metadata) == (f"{path}:3", {"team": "a", "level": 2})
