"""What holds for every input of the readers of data sets, tools, types and matchers."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import data_set_rows as rows
from fake_server import calls
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from pytest_bfcl import UsageError, judge, render_prompt
from pytest_bfcl.core.files.userfiles import read_json_rows
from pytest_bfcl.core.patterns import regexes
from pytest_bfcl.entries.datasets.bad_rows import BadRow
from pytest_bfcl.entries.datasets.embedded import decoded, split_system_prompt, split_tagged
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.entries.type_expressions import read_type

SEEDED = settings(
    derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), max_examples=200
)
KEYWORDS = (
    "type properties required items enum default anyOf $ref additionalProperties description name "
    "function arguments role content object array string integer number null user assistant"
)
WORDS = st.sampled_from([*KEYWORDS.split(), "", "#", "<tool_call>", "(matcher)", "(any value)"])
SCALARS = st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | WORDS


def values(scalars=SCALARS, keys=WORDS):
    return st.recursive(
        scalars,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
        max_leaves=8,
    )


LETTERS = st.sampled_from("abc")
PLAIN = values(SCALARS | st.text(max_size=4), LETTERS)
TYPES = st.sampled_from(["string", "integer", "number", "boolean", "array", "object", "any"])
SCHEMAS = st.recursive(
    st.fixed_dictionaries({}, optional={"type": TYPES | st.lists(TYPES), "default": PLAIN}),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"type": st.just("array"), "items": inner}),
        st.fixed_dictionaries({"anyOf": st.lists(inner, min_size=1, max_size=2)}),
        st.fixed_dictionaries(
            {"type": st.just("object"), "properties": st.dictionaries(LETTERS, inner)},
            optional={"required": st.lists(LETTERS, max_size=1)},
        ),
    ),
    max_leaves=4,
)


def load(source):
    return load_cases(source, "v4", lambda note: None)


def assert_reference_passes(entries):
    for entry in entries:
        for format in ("native", "python"):
            render_prompt(entry, format)
        made = [(call.name.replace(".", "_"), call.arguments) for call in reference_calls(entry)]
        assert judge(entry, calls(*made) if made else "No.")


def places(value):
    """Each container and key inside a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [each for key in keys for each in [(value, key), *places(value[key])]]


@settings(SEEDED, max_examples=600)
@given(st.sampled_from([*rows.CONVERSATIONS, rows.xlam]), st.integers(0, 10**6), values())
def test_a_damaged_row_is_left_out_or_can_be_passed(kind, where, damage):
    row = json.loads(json.dumps(kind()))
    container, key = places(row)[where % len(places(row))]
    container[key] = damage
    assert_reference_passes(load([row, rows.xlam()]))


@SEEDED
@given(SCHEMAS | values(), PLAIN, st.booleans(), st.booleans())
def test_the_recorded_call_passes_whatever_its_schema(schema, value, required, exact):
    parameters = {"type": "object", "properties": {"a": schema}, "required": ["a"] * required}
    row = rows.one_call("f", {"a": value}, [{"name": "f", "parameters": parameters}])
    *entries, _ = load([row, rows.xlam()])
    entries = [replace(each, rules="strict" if exact else "lenient") for each in entries]
    assert_reference_passes(entries)
    # A table pads with nulls and widens whole numbers, and reading it undoes both.
    for entry in () if re.search(r"null|\.0\b", json.dumps(value)) else entries:
        assert judge(entry, calls(("f", {"a": value})))
        assert not judge(entry, calls(("f", {"a": [value, "other"]})))


@SEEDED
@given(values(), values())
def test_any_tool_in_a_file_is_used_or_refused(tmp_path, parameters, beside):
    tool = {"name": "f", "inputSchema": parameters, "required": beside}
    (tmp_path / "tools.json").write_text(json.dumps([tool]))
    for functions in ("tools.json", [tool]):
        cases = [{"question": "q", "expect": {"f": {}}}]
        (path := tmp_path / "a.yaml").write_text(
            json.dumps({"functions": functions, "cases": cases})
        )
        with suppress(UsageError):
            assert_reference_passes(load(path))


def matchers(inner):
    options = {"optional": st.booleans()}
    kinds = [
        {"one_of": st.lists(inner, max_size=2)},
        {"any": st.just(True)},
        {"exact": inner},
        {"regex": st.sampled_from(["a+", r"\d{2}", ""])},
        {"contains": inner},
        {"close_to": st.floats(-9, 9), "within": st.floats(0, 1)},
        {"any_order": st.lists(inner, max_size=3)},
    ]
    plain = st.lists(inner, max_size=2) | st.dictionaries(LETTERS, inner, max_size=2)
    return st.one_of(plain, *(st.fixed_dictionaries(each, optional=options) for each in kinds))


@settings(SEEDED, max_examples=600)
@given(st.just({}) | SCHEMAS, st.recursive(SCALARS, matchers, max_leaves=5), st.booleans(), PLAIN)
def test_the_reference_passes_whatever_matchers_load(tmp_path, schema, written, exact, other):
    document = {
        "version": 2,
        "compare": "exact" if exact else "official",
        "functions": [{"name": "f", "parameters": {"type": "object", "properties": {"a": schema}}}],
        "cases": [{"question": "q", "expect": {"f": {"a": written}}}],
    }
    (path := tmp_path / "a.yaml").write_text(json.dumps(document))
    with suppress(UsageError):
        assert_reference_passes(entries := load(path))
        assert judge(entries[0], calls(("f", {"a": other}))).status in ("passed", "failed")


@SEEDED
@given(PLAIN.filter(lambda value: isinstance(value, list | dict)), st.text())
def test_data_inside_text_is_read_back(value, noise):
    for text in (json.dumps(value), json.dumps(json.dumps(value)), repr(value)):
        assert decoded(f" {text}\n", "it") == value
    with suppress(BadRow):
        json.dumps(decoded(noise, "it"), allow_nan=False)


PROSE = st.text(st.sampled_from("ab .:\n{[</>"))


@SEEDED
@given(st.lists(st.tuples(PROSE, PROSE), min_size=1), PROSE)
def test_tags_are_split_off(parts, prose):
    text = "".join(f"{outside}<tool_call>{inside}</tool_call>" for outside, inside in parts)
    outsides, insides = zip(*parts, strict=True)
    assert split_tagged(text, "tool_call") == ("".join(outsides).strip(), list(insides))
    assert split_system_prompt(prose, False) == (prose, [])
    left, lists = split_system_prompt(f"Be brief.\n{prose}<tools>[1]</tools>{text}", False)
    assert (left.startswith("Be brief."), "<tool" in left, lists) == (True, False, ["[1]"])


@SEEDED
@given(st.lists(st.sampled_from(["List", "Union", "Optional", "int", "None", *"[],| .(-1"])))
@example(["-"] * 199 + ["1"])
@example(["int|"] * 49 + ["int"])
def test_any_type_gives_a_schema_or_none(tokens):
    schema, _ = read_type("".join(tokens))
    assert schema is None or schema.keys() <= {"type", "items", "anyOf"}


EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "é", ".", r"\d", r"\W", r"\s", "[b-d]", "[^a]", r"[^\w ]", r"\."]),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map("".join),
        st.tuples(inner, inner).map("({0[0]}|{0[1]})".format),
        st.tuples(inner, st.sampled_from(["*", "+?", "?", "{2}"])).map("(?:{0[0]}){0[1]}".format),
    ),
    max_leaves=5,
)


@SEEDED
@given(EXPRESSIONS, st.text(st.sampled_from("abé1 .\n"), max_size=4))
def test_a_regex_matches_its_example_and_agrees_with_python(expression, text):
    fits = regexes.full_matcher(expression)
    assert fits(regexes.example_of(expression))
    assert fits(text) == bool(re.fullmatch(expression, text))


@SEEDED
@given(st.lists(st.tuples(PLAIN, st.booleans()), max_size=6))
def test_a_broken_line_costs_only_itself(tmp_path, records):
    records = [(0, True), *records]
    lines = [json.dumps({"a": value})[: None if whole else -1] for value, whole in records]
    (path := tmp_path / "a.jsonl").write_text("\n".join(lines))
    read = [(n, None if isinstance(row, UsageError) else row) for n, row in read_json_rows(path)]
    assert read == [(n, {"a": v} if whole else None) for n, (v, whole) in enumerate(records, 1)]
