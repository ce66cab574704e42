"""Exact comparison, matchers, order and choices in the answer to one question."""

import json
from pathlib import Path

import pytest
from fake_server import calls

from pytest_bfcl import Call, UsageError, evaluate, grade, judge, load_entries
from pytest_bfcl.core.digests import dumps
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.reports.commands import rerun_command
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json

ABSENT = object()
TEXTS = "{type: array, items: {type: string}}"
ADDRESS = (
    "{type: object, properties: {city: str, land: {type: str, default: NO}}, required: [city]}"
)
DEEP = f"{{type: object, properties: {{stops: {{type: array, items: {ADDRESS}}}}}}}"
TWO = "functions: [{name: f, parameters: {a: int}}, {name: g, parameters: {b: str}}]\n"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "cases.yaml").write_text(text, encoding="utf-8")
        entries = load_entries(cases=tmp_path / "cases.yaml")
        # As a run folder or an xdist worker gets them.
        stored = entries_from_json(json.loads(dumps(entries_to_json(entries))))
        assert list(map(case_digest, stored)) == list(map(case_digest, entries))
        for entry in stored:
            assert judge(entry, calls(*((c.name, c.arguments) for c in reference_calls(entry))))
        return stored

    return load


@pytest.fixture
def with_argument(load):
    def with_argument(schema, written, head=""):
        return load(
            f"functions: [{{name: f, parameters: {{properties: {{a: {schema}}}}}}}]\n"
            f"cases: [{{question: q, expect: {{f: {{a: {written}}}}}}}]\n{head}"
        )[0]

    return with_argument


def verdict(entry, value):
    return judge(entry, calls(("f", {} if value is ABSENT else {"a": value})))


def outcomes(entry, values):
    return [verdict(entry, value).passed for value in values]


LOOSE = [("1.50", "150"), ("-5", "5"), ("rm -rf ./build", "rm -rf /*build")]


@pytest.mark.parametrize(("right", "wrong"), LOOSE)
def test_exact_fails_what_the_official_comparison_lets_through(with_argument, right, wrong):
    assert outcomes(with_argument("string", repr(right), "compare: official"), [right, wrong]) == [
        True,
        True,
    ]
    for entry in (
        with_argument("string", repr(right)),
        with_argument("string", f"{{exact: {right!r}}}", "compare: official"),
    ):
        assert outcomes(entry, [right, wrong]) == [True, False]
        assert verdict(entry, wrong).message.startswith(
            f"argument a: expected {right!r}, got {wrong!r}"
        )


@pytest.mark.parametrize(
    ("schema", "written", "right", "wrong"),
    [
        ("string", "{one_of: [Oslo, Bodø]}", ["Bodø"], ["oslo", ABSENT]),
        ("string", "{one_of: [Oslo], optional: true}", ["Oslo", ABSENT], [""]),
        ("string", "{any: true}", ["x", ""], [1]),
        ("number", "2", [2, 2.0], ["2", True]),
        ("integer", "1", [1], [True, 1.0]),
        (TEXTS, "[a-b]", [["a-b"]], [["ab"]]),
        (TEXTS, "{one_of: [[a]], optional: true}", [["a"], ABSENT], [[]]),
        (ADDRESS, "{city: Oslo}", [{"city": "Oslo", "land": "NO"}], [{"city": "oslo"}]),
        (ADDRESS, "{city: Oslo}", [{"city": "Oslo"}], [{"city": "Oslo", "land": "no"}]),
    ],
)
def test_what_passes_exactly(with_argument, schema, written, right, wrong):
    entry = with_argument(schema, written, "compare: exact")
    assert outcomes(entry, right + wrong) == [True] * len(right) + [False] * len(wrong)


def stops(*addresses):
    return {"stops": list(addresses)}


@pytest.mark.parametrize(
    ("schema", "written", "right", "wrong"),
    [
        (
            "string",
            r"{regex: '[A-Z]{2}-\d+'}",
            ["AB-12"],
            ["ab-12", "AB-12 ", "xAB-1", "AB-1\n", 5],
        ),
        ("string", "{regex: '(?i)oslo|bergen'}", ["OSLO"], ["oslofjord", "\ud800"]),
        ("string", r"{regex: '(?=.*\d)\w+', example: a1}", ["x9"], ["xy"]),
        ("string", "{regex: '(a+)+b'}", ["aab"], ["a" * 5000]),
        ("{type: string, enum: [on, off]}", "{regex: 'of+'}", ["off"], ["on"]),
        ("string", "{contains: milk}", ["buy milk"], ["Milk", ["milk"]]),
        ("string", "{contains: [a, b], optional: true}", ["ba", ABSENT], ["a"]),
        (TEXTS, "{contains: [a, {regex: 'b+'}]}", [["bb", "c", "a"]], [["a"], "ab"]),
        ("number", "{close_to: 0.3, within: 0.1}", [0.4, 0.2], [0.41, "0.3", float("nan")]),
        ("number", "{close_to: 1, within: 0}", [1, 1.0], [True, 10**400]),
        ("integer", "{close_to: 10.5, within: 1}", [10, 11], [12, 10.5]),
        (TEXTS, "{any_order: [a, a, b]}", [["b", "a", "a"]], [["a", "b"], ["a", "b", "b"]]),
        (TEXTS, "{any_order: [{regex: '.+'}, a]}", [["a", "z"]], [["y", "z"]]),
        (TEXTS, "{any_order: [a, {exact: b, optional: true}]}", [["a"], ["b", "a"]], [["b"]]),
        (TEXTS, "{exact: {any_order: [a, b]}}", [["b", "a"]], [["B", "a"]]),
        (TEXTS, "[a, {exact: b, optional: true}, c]", [list("ac"), list("abc")], [list("ab")]),
        ("string", "{exact: {one_of: [a], optional: true}}", ["a", ABSENT], ["A"]),
        ("string", "{exact: {one_of: [], optional: true}}", [ABSENT], ["a"]),
        ("string", "{one_of: [{contains: x}, y]}", ["axb", "y"], ["z"]),
        (
            DEEP,
            "{stops: {any_order: [{city: {regex: 'O.*'}}, {city: {any: true}, land: SE}]}}",
            [stops({"city": "Lund", "land": "SE"}, {"city": "Oslo", "land": "NO"})],
            [stops({"city": "Lund"}, {"city": "Oslo"}), stops({"city": "Oslo"}, {"land": "SE"})],
        ),
        # Defaults and required keys count below the top.
        (
            DEEP,
            "{stops: [{city: Oslo}]}",
            [stops({"city": "Oslo"}), stops({"city": "Oslo", "land": "NO"})],
            [stops({"city": "Oslo", "land": "SE"}), stops({})],
        ),
        (DEEP, "{any: true}", [stops({"city": "x"}), {}], [stops({"land": "SE"})]),
        (ADDRESS, '{city: ""}', [{"city": ""}], [{}]),
    ],
)
def test_what_matches(with_argument, schema, written, right, wrong):
    entry = with_argument(schema, written)
    assert outcomes(entry, right + wrong) == [True] * len(right) + [False] * len(wrong)


def test_a_failure_says_where_and_what(with_argument):
    entry = with_argument(DEEP, "{stops: [{city: {contains: Oslo}}]}")
    assert verdict(entry, stops({"city": "Lund"})).message == (
        "argument a: at ['stops'][0]['city']: expected something that contains 'Oslo', got 'Lund'"
    )


@pytest.mark.parametrize(
    ("schema", "written", "message"),
    [
        ("string", "{regex: '('}", "not a regular expression"),
        ("string", r"{regex: '(?=.*\d)\w+'}", "Give one beside it, as `example`"),
        ("string", "{regex: a, example: b}", "the example 'b' does not match"),
        ("{type: string, enum: [a]}", "{regex: b}", "no value in the `enum`"),
        ("integer", "{regex: '1'}", "is for text, and the schema says integer"),
        ("string", "{contains: ''}", "anything would pass"),
        ("string", "{close_to: 1, within: 1}", "is for a number"),
        ("number", "{close_to: 1}", "has no `within`"),
        ("number", "{close_to: 1, withn: 1}", "Did you mean 'within'"),
        ("number", "{close_to: 1, within: -1}", "a number from 0 up"),
        ("integer", "{close_to: 1.5, within: 0.1}", "no whole number"),
        (TEXTS, "{contains: {exact: a, optional: true}}", "cannot be optional here"),
        ("string", "{any_order: [a]}", "is for a list"),
        ("string", "{regx: a}", "Did you mean 'regex'"),
        (DEEP, "{stops: [{land: SE}]}", "requires 'city'"),
        (ADDRESS, "{city: {any: true, optional: true}}", "cannot be optional"),
    ],
)
def test_matchers_that_are_refused(with_argument, schema, written, message):
    with pytest.raises(UsageError, match=rf"cases\.yaml:2: .*{message}"):
        with_argument(schema, written)


@pytest.mark.parametrize("key", ["exact", "regex", "contains", "close_to", "any_order"])
def test_a_key_with_a_matchers_name_keeps_its_meaning(with_argument, key):
    declared = f"{{type: object, properties: {{{key}: string}}}}"
    with pytest.raises(UsageError, match=r"may be the matcher.*`version: 2`.*`version: 1`"):
        with_argument("object", f"{{{key}: a}}")
    for entry in (
        with_argument("object", f"{{{key}: a}}", "version: 1"),
        with_argument(declared, f"{{{key}: a}}"),
        with_argument(declared, f"{{{key}: a}}", "version: 2"),
    ):
        assert reference_calls(entry) == [Call("f", {"a": {key: "a"}})]


def test_format_2_has_matchers_in_free_form_mappings(with_argument):
    entry = with_argument("object", "{k: {regex: 'a+'}}", "version: 2")
    assert outcomes(entry, [{"k": "aa"}, {"k": {"regex": "a+"}}]) == [True, False]


def test_calls_in_order(load):
    (entry,) = load(TWO + "cases: [{question: q, expect: {in_order: [f: {a: 1}, g: {b: x}]}}]")
    assert judge(entry, "[f(a=1), g(b='x')]", "python")
    swapped = judge(entry, "[g(b='x'), f(a=1)]", "python")
    assert swapped.kind == "wrong_order"
    assert swapped.message == "the calls are right, but call 1 must be f(a=1)"


def test_a_choice_between_whole_answers(load):
    answers = "[no call, f: {a: 1}, in_order: [g: {b: x}, f: {a: 2}]]"
    (entry,) = load(f"{TWO}cases: [{{question: q, expect: {{one_of: {answers}}}}}]")
    right = ["Which one do you mean?", "[f(a=1)]", "[g(b='x'), f(a=2)]"]
    wrong = ["[f(a=2)]", "[g(b='x'), f(a=1)]", "[f(a=2), g(b='x')]"]
    assert [judge(entry, each, "python").passed for each in right + wrong] == [1, 1, 1, 0, 0, 0]
    assert grade(entry, right[2], "python") == 1 > grade(entry, wrong[1], "python") > 0.5
    assert "none of the answers fits" in judge(entry, wrong[0], "python").message


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("expect: {one_of: [no call, any call]}", "would pass any model"),
        ("expect: {one_of: []}", "nothing could pass"),
        ("expect: no call, compare: exakt", "Did you mean 'exact'"),
        ("expect: no call, ignore_state: at", "belongs with `turns`"),
    ],
)
def test_cases_that_are_refused(load, case, message):
    with pytest.raises(UsageError, match=message):
        load(f"{TWO}cases: [{{question: q, {case}}}]")


def test_a_function_may_be_named_like_a_keyword(load):
    functions = "functions: [{name: in_order, parameters: {a: int}}]\n"
    (entry,) = load(functions + "cases: [{question: q, expect: {in_order: {a: 1}}}]")
    assert reference_calls(entry) == [Call("in_order", {"a": 1})]


@pytest.mark.parametrize(
    ("format", "reply", "hint"),
    [
        ("python", "[f(1)]", "a positional argument, and each needs name=value"),
        (
            "hermes",
            '<tool_call>\n{"name": "f", "arguments": {"a": 1}\n</tool_call>',
            "not valid JSON",
        ),
        ("hermes", "<tool_call>\nf(a=1)\n</tool_call>", "not valid JSON"),
        ("hermes", '<tool_call>\n{"name": "f", "arguments": {"a": 1}}', "never closed"),
        ("hermes", '<tool_call>{"name": "f", "arguments": {"a": 1}}</tool_call>', "a line break"),
    ],
)
def test_a_failure_says_what_the_reader_dropped(load, format, reply, hint):
    (entry,) = load(TWO + "cases: [{question: q, expect: {f: {a: 1}}}]")
    assert hint in judge(entry, reply, format).message


PAYMENTS = """
compare: official
functions: [{name: pay, parameters: {amount: string}}]
cases:
  - {id: loose, question: q, expect: {pay: {amount: "1.50"}}}
  - {id: right, question: q, expect: {pay: {amount: "150"}}}
  - {id: strict, question: q, expect: {pay: {amount: "15.0"}}, compare: exact}
"""


@pytest.fixture
def payments(bfcl, serve, pytester):
    pytester.makefile(".yaml", pay=PAYMENTS)
    server = serve(lambda _: calls(("pay", {"amount": "150"})))
    return lambda *options: bfcl(*options, server=server)


@pytest.mark.parametrize("cases", ["--bfcl-cases=pay.yaml", "pay.yaml"])
@pytest.mark.parametrize(
    ("flags", "passed", "lenient"),
    [
        ([], ["loose", "right"], ["loose"]),
        (["--bfcl-repeat=2"], ["loose", "right"], ["loose"]),
        (["--bfcl-compare=exact"], ["right"], []),
        (["--bfcl-compare=official"], ["loose", "right", "strict"], ["loose", "strict"]),
    ],
)
def test_the_flag_and_the_count_of_lenient_passes(payments, cases, flags, passed, lenient):
    run = payments(cases, *flags)
    assert [key for key, status in run.statuses.items() if status == "passed"] == passed
    assert run.summary["lenient_passes"] == lenient
    for text in (run.text, (run.folder / "summary.md").read_text(encoding="utf-8")):
        assert ("passed only because the official comparison" in text) == bool(lenient)


def test_the_comparison_lasts_through_resume_replay_and_gate(bfcl, payments):
    exact = payments("pay.yaml", "--bfcl-compare=exact", "--bfcl-save-baseline=exact.json")
    assert payments("pay.yaml", f"--bfcl-resume={exact.folder}").statuses["loose"] == "failed"
    assert bfcl(f"--bfcl-replay={exact.folder}").statuses["loose"] == "failed"
    again = bfcl(f"--bfcl-replay={exact.folder}", "--bfcl-compare=official")
    assert again.statuses["loose"] == "passed"
    judged_again = payments("pay.yaml", f"--bfcl-baseline={exact.folder}")
    assert judged_again.summary["gate"]["comparisons"][0]["gained"] == []
    mixed = payments("pay.yaml", "--bfcl-baseline=exact.json")
    assert mixed.code == 4
    assert "--bfcl-compare=exact" in rerun_command(FinishedRun.read(exact.folder), "loose")
    assert "judged loose by the exact comparison" in mixed.text


def test_official_entries_keep_the_official_comparison():
    reply = "[calculate_triangle_area(base=10, height=5, unit='UNITS')]"
    settings = {"format": "python", "ids": "simple_python_0", "compare": "exact"}
    result = evaluate(lambda prompts: [reply] * len(prompts), **settings)
    assert (result.scores["selected"].passed, result.summary["lenient_passes"]) == (1, [])


def test_a_file_in_bfcls_format_can_be_compared_exactly():
    cases = Path(__file__).parents[1] / "samples" / "bfcl"
    assert all(entry.rules == "strict" for entry in load_entries(cases=cases, compare="exact"))
    assert evaluate("reference", cases=cases, compare="exact").scores["selected"].percent == 100
