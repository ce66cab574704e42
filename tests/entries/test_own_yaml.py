"""YAML cases: what is loaded, what passes, and what is refused."""

import json

import pytest

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Call, Reply, Step, Transcript
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json

HEAD = "functions: [{name: f, parameters: {a: int, b: {type: str, default: x}}}, {name: g}]\n"


@pytest.fixture
def load(tmp_path):
    def load(text, name="cases.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_cases(tmp_path / name, "v4")

    return load


@pytest.fixture
def with_argument(load):
    def with_argument(schema, written):
        expected = "" if written is None else f"a: {written}"
        return load(
            f"functions: [{{name: f, parameters: {{properties: {{a: {schema}}}}}}}]\n"
            f"cases: [{{question: q, expect: {{f: {{{expected}}}}}}}]"
        )[0]

    return with_argument


def passes(entry, *calls):
    return judge_transcript(entry, Transcript(entry.id, ((Step(Reply("Well."), calls),),))).passed


OBJECT = "{type: object, properties: {k: {type: string}, n: {type: number, default: 1}}}"
ABSENT = object()


@pytest.mark.parametrize(
    ("schema", "written", "right", "wrong"),
    [
        *(
            ("string", text, [text], [7, None])
            for text in ("NO", "2024-01-05", "12:30", "007", "1.10", "true", "1e3", "null", "~")
        ),
        ("string", "{one_of: [Oslo, 007]}", ["Oslo", "007"], ["oslo", "7", ABSENT]),
        ("string", "{one_of: [Oslo], optional: true}", ["Oslo", ABSENT], ["Bodø"]),
        ("string", '""', [""], ["x"]),
        ("string", "Cafe\u0301\xa0Noir", ["Café Noir", "Cafe\u0301\xa0Noir"], ["Cafe Noir"]),
        ("number", "2", [2, 2.0], [2.5, "2"]),
        ("number", "'1.5'", [1.5], ["1.5"]),
        ("integer", "1e3", [1000], [999]),
        ("bool", "false", [False], [True, "false"]),
        ("{}", "5", [5], ["5"]),
        ("any", "{one_of: [5, five]}", [5, "five"], [6]),
        ("{type: [number, null]}", "{one_of: [null, 5]}", [None, 5, 5.0], [6]),
        ("{type: string, default: null}", "null", [None], ["null"]),
        ("{anyOf: [{type: string}, {type: null}]}", "007", ["007"], [7]),
        ("{type: string, enum: [007, NO]}", "007", ["007"], ["NO"]),
        ("{type: list, items: str}", "[007, NO]", [["007", "NO"]], ["007", ["NO", "007"]]),
        ("{type: list, items: str}", "[a, {one_of: [b, c]}]", [["a", "b"], ["a", "c"]], [["a"]]),
        ("{type: list, items: number}", "[1, 2]", [[1, 2], [1.0, 2.0]], [[1, 3]]),
        ("{type: list, items: number}", "[1.5, 2]", [[1.5, 2.0]], [[1.5]]),
        ("list", "[{k: 1}]", [[{"k": 1}]], [[{"k": [1]}]]),
        (OBJECT, "{k: {one_of: [007, b]}}", [{"k": "007"}, {"k": "b", "n": 1}], [{}, {"k": 7}]),
        (f"{{type: list, items: {OBJECT}}}", "[{k: 007}]", [[{"k": "007"}]], [[{"k": "7"}], []]),
        (
            f"{{type: dict, properties: {{in: {OBJECT}}}}}",
            "{in: {k: 1.10, n: {one_of: [2], optional: true}}}",
            [{"in": {"k": "1.10"}}, {"in": {"k": "1.10", "n": 2.0}}],
            [{"in": {"k": "1.1"}}],
        ),
        ("{type: dict, properties: {one_of: int}}", "{one_of: 1}", [{"one_of": 1}], [1]),
        ("string", None, [ABSENT], ["x"]),
        ("{type: string, default: 007}", None, [ABSENT, "007"], ["7"]),
        ("{type: [string, null], default: x}", None, [ABSENT, "x", None], ["y"]),
        ("{type: string, nullable: true, default: x}", None, [ABSENT, "x", None], ["y"]),
        ("{type: string, default: null}", "{one_of: [a, null]}", ["a", None], ["b", ABSENT]),
        ("{type: dict, properties: {k: {type: [str, null]}}}", "{}", [{}, {"k": None}], [{"k": 1}]),
        ("{}", "{any: true, optional: true}", ["x", 1, ABSENT], []),
        (
            "dict",
            "{k: a, n: {any: true}}",
            [{"k": "a", "n": "x"}],
            [{"k": "a"}, {"k": "b", "n": 1}],
        ),
        (f"{{type: list, items: {{anyOf: [{OBJECT}]}}}}", "[{k: a}]", [[{"k": "a", "n": 1}]], [[]]),
        ("list", "[{any: true}]", [[1], ["a"]], [[], [1, 2]]),
        ("dict", "{a: {b: {any: true}}}", [{"a": {"b": 1}}], [{"a": {}}]),
        ("{}", "{one_of: [a, {k: 1}]}", ["a", {"k": 1}], ["b", {"k": 2}]),
        ("list", "[" + "{one_of: [a, b]}, " * 11 + "]", [list("abababababa")], [list("ab")]),
        ("{type: integer, default: none}", None, [ABSENT], [1]),
    ],
)
def test_what_passes(with_argument, schema, written, right, wrong):
    entry = with_argument(schema, written)
    calls = [Call("f", {} if value is ABSENT else {"a": value}) for value in right + wrong]
    assert [passes(entry, call) for call in calls] == [True] * len(right) + [False] * len(wrong)
    assert passes(entry, *reference_calls(entry))


def test_references_are_followed_for_spelling(load):
    (entry,) = load("""
functions:
  - title: f
    $defs: {Code: {type: string}}
    properties: {a: {type: array, items: {$ref: "#/$defs/Code"}}}
cases: [{question: q, expect: {f: {a: [007]}}}]""")
    assert entry.expected.answers[0].calls[0].arguments == {"a": ["007"]}


@pytest.mark.parametrize(
    ("schema", "written", "message"),
    [
        ("string", "[a, b]", "must be text, not a list. For a choice, write {one_of"),
        ("string", "", "has no value"),
        ("string", "{one_of: []}", "nothing could pass"),
        ("string", "{one_of: [a], optinal: true}", "Did you mean 'optional'"),
        ("integer", "1.5", "must be a whole number, not 1.5"),
        ("number", ".nan", "finite"),
        ("boolean", "yes", "must be true or false, not yes"),
        ("{}", "007", 'may be text or a number.*"007" or 7'),
        ("{type: string, enum: [celsius]}", "celcius", "Did you mean 'celsius'"),
        (OBJECT, "{kk: a}", "Did you mean 'k'"),
        ("strng", "a", "Did you mean 'string'"),
        ("{type: string, descripton: x}", "a", "Did you mean 'description'"),
        ("{description: A city, or a town}", "a", "quote text that holds a comma"),
    ],
)
def test_values_that_are_refused(with_argument, schema, written, message):
    with pytest.raises(UsageError, match=rf"cases\.yaml:[12]: .*{message}"):
        with_argument(schema, written)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("{question: q, expct: no call}", "Did you mean 'expect'"),
        ("{question: q}", "has no `expect`"),
        ("{expect: no call}", "has no `question`"),
        ("{question: '', expect: no call}", "is empty"),
        ("{question: q, messages: [q], expect: no call}", "exclude each other"),
        ("{messages: [{role: usr, content: q}], expect: no call}", "Did you mean 'user'"),
        ("{messages: [{role: system, content: q}], expect: no call}", "nothing for the model"),
        ("{question: q, expect: }", "must be `no call`, `any call`, or calls"),
        ("{question: q, expect: {ff: {}}}", "unknown function 'ff'"),
        ("{question: q, functions: [g], expect: {f: {a: 1}}}", "unknown function 'f'"),
        ("{question: q, functions: [], expect: any call}", "offers no function"),
        ("{question: q, functions: [g, g], expect: no call}", "offered twice"),
        ("{question: q, expect: {f: {a: 1, bb: y}}}", "Did you mean 'b'"),
        ("{question: q, expect: {g: {a: 1}}}", "g takes no arguments"),
        ("{question: q, expect: {f: {b: y}}}", "f requires 'a'"),
        ("{question: q, expect: {f: {a: {one_of: [1], optional: true}}}}", "cannot be optional"),
        ("{question: q, expect: no call, match: exact}", "belongs with `expect_results`"),
        ("{question: q, expect_results: g()}", "has no code"),
        ("{id: a/b, question: q, expect: no call}", "cannot serve as `id`"),
        ("{category: 'a,b', question: q, expect: no call}", "cannot serve as `category`"),
        ("{category: selected, question: q, expect: no call}", "summary score"),
        ("{id: first, question: q, expect: no call}", r"also that of the case at .*yaml:3"),
    ],
)
def test_cases_that_are_refused(load, case, message):
    with pytest.raises(UsageError, match=rf"cases\.yaml:4: .*{message}"):
        load(f"{HEAD}cases:\n- {{id: first, question: q, expect: no call}}\n- {case}")


def test_a_newer_format_is_named_before_its_unknown_keys(load):
    with pytest.raises(UsageError, match=r":2: the file is in format 4.*Upgrade"):
        load("novelty: 1\nversion: 4\ncases: []")


def test_several_calls_no_call_and_any_call(load):
    several, none, some = load(f"""{HEAD}cases:
- {{question: a, expect: [{{f: {{a: 1}}}}, {{g: }}]}}
- {{question: b, expect: no call}}
- {{question: c, expect: any call}}""")
    f, g = Call("f", {"a": 1}), Call("g", {})
    assert [passes(several, g, f), passes(none), passes(some, g)] == [True] * 3
    assert [passes(several, f), passes(none, g), passes(some)] == [False] * 3


PARAMETERS = "{type: object, properties: {a: {type: string}}, required: [a]}"


@pytest.mark.parametrize(
    "function",
    [
        f"{{name: f, parameters: {PARAMETERS}}}",
        f"{{type: function, function: {{name: f, parameters: {PARAMETERS}}}}}",
        f"{{type: function, name: f, parameters: {PARAMETERS}}}",
        f"{{name: f, input_schema: {PARAMETERS}}}",
        f"{{title: f, {PARAMETERS[1:]}",
        "{name: f, parameters: {a: string}}",
        "{name: f, parameters: [{name: a, type: string, required: true}]}",
        "{name: f, parameters: {properties: {a: {type: string, required: true}}}}",
    ],
)
def test_shapes_of_a_function(load, function):
    (entry,) = load(f"- {{functions: [{function}], question: q, expect: any call}}")
    parameters = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]}
    assert entry.functions == ({"name": "f", "description": "", "parameters": parameters},)


def test_any_value_of_the_declared_type(with_argument):
    entry = with_argument("{type: string}", "{any: true}")
    assert passes(entry, Call("f", {"a": "whatever"}))
    assert not passes(entry, Call("f", {"a": 3}))
    assert not passes(entry, Call("f", {}))
    assert passes(entry, *reference_calls(entry))


@pytest.mark.parametrize("written", ["[1.5, 2]", "[2, 1.5]"])
def test_whole_numbers_pass_in_a_list_of_numbers(with_argument, written):
    entry = with_argument("{type: array, items: {type: number}}", written)
    numbers = json.loads(written)
    assert passes(entry, Call("f", {"a": numbers}))
    assert passes(entry, Call("f", {"a": list(map(float, numbers))}))
    assert not passes(entry, Call("f", {"a": numbers[::-1]}))


def test_reference_keeps_mappings_in_an_untyped_list_whole(with_argument):
    entry = with_argument("{type: array}", "[{k: [1]}]")
    assert reference_calls(entry) == [Call("f", {"a": [{"k": [1]}]})]


def test_overlapping_choices_pass_in_either_order(load):
    (entry,) = load(HEAD + "cases: [{question: q, expect: [f: {a: {one_of: [1, 2]}}, f: {a: 1}]}]")
    assert passes(entry, Call("f", {"a": 1}), Call("f", {"a": 2}))
    assert not passes(entry, Call("f", {"a": 2}), Call("f", {"a": 2}))


@pytest.mark.parametrize(
    ("name", "category"),
    [("test_shop.yaml", "shop"), ("shop.bfcl.yml", "shop"), ("天气 查询 (2).YAML", "天气_查询_2")],
)
def test_the_category_comes_from_the_file_name(load, name, category):
    assert load("- {question: q, expect: no call}", name)[0].category == category


def test_default_ids_survive_new_cases_and_mended_answers(load):
    (before,) = load(HEAD + "cases: [{question: b, expect: no call}]")
    cases = "cases: [{question: a, expect: no call}, {question: b, expect: any call}]"
    assert [entry.id == before.id for entry in load(HEAD + cases)] == [False, True]


def test_the_nearest_system_prompt_wins(load):
    entries = load("""
system: file
cases:
- {question: a, expect: no call}
- {question: b, system: case, expect: no call}
- {messages: [{role: system, content: own}, c], expect: no call}""")
    contents = [[each["content"] for each in entry.turns[0].messages] for entry in entries]
    assert contents == [["file", "a"], ["case", "b"], ["own", "c"]]


def test_entries_travel_as_json_with_each_doc_once(load):
    entries = load(f"""{HEAD}x-common: &common {{functions: [f], expect: {{f: {{a: 1}}}}}}
cases:
- {{question: a, expect: no call}}
- {{question: b, <<: *common}}
- {{question: c, functions: [{{name: g}}], expect: any call}}""")
    packed = json.loads(json.dumps(entries_to_json(entries)))
    assert len(packed["functions"]) == 2
    assert list(map(case_digest, entries_from_json(packed))) == list(map(case_digest, entries))
    assert {(entry.official, entry.bfcl_prompt) for entry in entries} == {(False, False)}
