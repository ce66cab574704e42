"""The official checker's rules, quirks included, on entries of our own writing."""

import pytest

from pytest_bfcl import Entry, Episode, Reply, ToolCall, judge, load_entries
from pytest_bfcl.core.answers import ExpectedCalls
from pytest_bfcl.core.records import Turn

QUESTION = (Turn(({"role": "user", "content": "?"},)),)
FLOATS = {"type": "array", "items": {"type": "float"}}
STRINGS = {"type": "array", "items": {"type": "string"}}
DICTS = {"type": "array", "items": {"type": "dict"}}


def entry_with(schema, allowed, language="python", name="f", version="v4"):
    schema = {"type": schema} if isinstance(schema, str) else schema
    doc = {"name": name, "parameters": {"properties": {"a": schema}, "required": []}}
    expected = ExpectedCalls(((name, {"a": allowed}),))
    return Entry("id", "simple", QUESTION, (doc,), expected, version, language)


@pytest.mark.parametrize(
    ("schema", "allowed", "given", "kind"),
    [
        ("string", ["New York, NY"], "a='new-york ny'", ""),
        ("string", ["Oslo"], "a='Bergen'", "value_error:string"),
        ("string", ["Oslo"], "a=Oslo", ""),
        ("string", ["Oslo", ""], "", ""),
        ("string", ["Oslo"], "", "simple_function_checker:missing_optional"),
        ("string", ["Oslo"], "'Oslo'", "simple_function_checker:missing_optional"),
        ("string", ["Oslo"], "a='Oslo', b=1", "simple_function_checker:unexpected_param"),
        ("float", [2.0], "a=2", ""),
        ("float", [0.25], "a=1/4", ""),
        ("float", [6.28], "a=2*math.pi", "ast_decoder:decoder_failed"),
        ("integer", [2], "a=2.0", "type_error:simple"),
        ("integer", [1], "a=True", "type_error:simple"),
        ("integer", [-5], "a=+5", ""),
        ("integer", [2], "a=3", "value_error:others"),
        ("integer", ["count"], "a=count", ""),
        ("integer", ["count"], "a=Count", "value_error:others"),
        (FLOATS, [[1.0]], "a=[1]", "type_error:nested"),
        (FLOATS, [[1.0]], "a=(1.0,)", "type_error:simple"),
        (FLOATS | {"type": "tuple"}, [[1.0]], "a=(1.0,)", ""),
        (STRINGS, [["a b", "c"]], "a=['AB', 'c']", ""),
        (STRINGS, [["a", "c"]], "a=['c', 'a']", "value_error:list/tuple"),
        (STRINGS, [["a"], ""], "a=[]", ""),
        ("dict", [{"k": ["x"], "o": [1, ""]}], "a={'k': 'X'}", ""),
        ("dict", [{"k": ["x"]}], "a={'k': 'y'}", "value_error:dict_value"),
        ("dict", [{"k": ["x"]}], "a={'j': 'x'}", "value_error:dict_key"),
        (DICTS, [[{"k": [1]}]], "a=[{'k': 1}, {'k': 1}]", "value_error:list_dict_count"),
    ],
)
def test_python_arguments(schema, allowed, given, kind):
    assert judge(entry_with(schema, allowed), f"[f({given})]", "python").kind == kind


@pytest.mark.parametrize(
    ("language", "schema", "value", "source", "kind"),
    [
        ("java", "long", 5, "5L", ""),
        ("java", "long", 5, "5", "type_error:simple"),
        ("java", "boolean", True, "true", ""),
        ("java", "String", "a b", '"a b"', ""),
        ("java", {"type": "Array", "items": {"type": "integer"}}, [1, 2], "new int[]{1, 2}", ""),
        (
            "java",
            {"type": "ArrayList", "items": {"type": "String"}},
            ["a"],
            'new ArrayList<>(Arrays.asList("a"))',
            "",
        ),
        ("java", "integer", 1, "1 +", "ast_decoder:decoder_failed"),
        ("javascript", "Bigint", 5, "5n", ""),
        (
            "javascript",
            {"type": "array", "items": {"type": "String"}},
            ["a", "b"],
            "['a', \"b\"]",
            "",
        ),
        ("javascript", "dict", {"k": [1], "s": ["x"]}, "{k: 1, 's': 'x'}", ""),
        ("javascript", "float", 1.5, "2.5", "value_error:others"),
    ],
)
def test_java_and_javascript_arguments(language, schema, value, source, kind):
    entry = entry_with(schema, [value], language, name="Inventory.restock")
    assert judge(entry, f"[Inventory.restock(a={source})]", "python").kind == kind


def native(name, arguments):
    return Reply(tool_calls=(ToolCall("id", name, arguments),))


def test_native_names_and_shapes():
    entry = entry_with("integer", [1], name="math.f")
    assert judge(entry, native("math_f", '{"a": 1}')).passed
    assert judge(entry, native("math.f", '{"a": 1}')).message == "called math.f, expected math_f"
    assert judge(entry, native("math_f", "[1]")).kind == "ast_decoder:decoder_wrong_output_format"
    assert judge(entry, {"content": "No."}).kind == "ast_decoder:decoder_failed"
    assert judge(entry, {"content": "No.", "tool_calls": []}).kind.endswith(":wrong_count")
    assert (
        judge(entry_with("integer", [1], "java"), native("f", '{"a": 1}')).kind == "type_error:java"
    )


def test_the_releases_read_brackets_differently():
    v3, v4 = (entry_with("integer", [1], version=version) for version in ("v3", "v4"))
    assert [judge(entry, "[[f(a=1)]]", "python").passed for entry in (v3, v4)] == [True, False]


@pytest.fixture
def files():
    return Episode(load_entries("multi_turn_base")[0])


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("echo", '{"content": "booking (ID 3)"}', '{"terminal_output": "booking(ID 3)"}'),
        ("fly", "{}", "Error during execution: name 'fly' is not defined"),
        ("tools.cd", "{}", "Error during execution: name 'tools' is not defined"),
        ("_load_scenario", "{}", "Error during execution: name '_load_scenario' is not defined"),
        ("cd<|x|>", "{}", "Error during execution: invalid syntax (<string>, line 1)"),
        ("cd", '{"from": 1}', "Error during execution: invalid syntax (<string>, line 1)"),
        ("remove", "{}", "Error during execution: Function call remove is not allowed."),
    ],
)
def test_what_a_tool_call_returns(files, name, arguments, result):
    assert files.step(native(name, arguments)).results == (result,)


def test_the_step_limit(files):
    steps = 0
    while not files.done:
        files.step(native("pwd", "{}"))
        steps += 1
    assert (steps, files.verdict.kind) == (21, "multi_turn:force_terminated")


def test_a_function_is_held_back_until_its_turn():
    entry = load_entries("multi_turn_miss_func")[0]
    episode, offered = Episode(entry), []
    while not episode.done:
        offered.append("sort" in [tool["function"]["name"] for tool in episode.prompt.tools])
        episode.step("Done.")
    assert offered == [False, False, False, True, True]
    assert (episode.verdict.kind, episode.verdict.turn) == (
        "multi_turn:empty_turn_model_response",
        0,
    )
