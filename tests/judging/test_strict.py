"""With no option set, a wrong answer to an own case fails, and a right one passes."""

import json

import pytest
from fake_server import calls

from pytest_bfcl import Episode, Reply, UsageError, evaluate, grade, judge, load_entries

PAY = """[{name: pay, parameters: {type: object, required: [amount], properties: {
  amount: {type: string}, times: {type: integer, minimum: 2, maximum: 9, default: 2},
  unit: {type: string, enum: [eur, usd]}, code: {type: string, pattern: '^[A-Z]+$'},
  price: {type: number, multipleOf: 0.01}, note: {type: [string, "null"]},
  lines: {type: array, items: {type: object, properties: {count: {type: integer}}}}}}}]"""


@pytest.fixture
def case(tmp_path):
    def load(fields, functions=PAY):
        (tmp_path / "a.yaml").write_text(f"[{{functions: {functions}, {fields}}}]", "utf-8")
        (entry,) = load_entries(cases=tmp_path / "a.yaml")
        assert evaluate("reference", entries=[entry], progress=0).metrics["selected"] == 100
        return entry

    return load


def assert_verdict(entry, reply, cause, format="python"):
    verdict, earned = judge(entry, reply, format), grade(entry, reply, format)
    assert (verdict.passed, earned == 1) == (cause is None, cause is None), verdict
    assert (cause or "") in verdict.message


@pytest.mark.parametrize(
    ("expected", "given", "cause"),
    [
        ("", "", None),
        ("", "times=2, note=None", None),
        ("", "times=3", "to be left out or 2"),
        ("", "unit=''", "to be left out"),
        ("", "unit=None", "to be left out"),
        ("", "tip=1", "unexpected argument tip"),
        ("unit: {any: true}", "unit='usd'", None),
        ("unit: {any: true}", "unit='gbp'", "'gbp' is not one of"),
        ("times: {any: true}", "times=10", "greater than the maximum"),
        ("times: 3", "times=3.0", "no integer"),
        ("times: 3", "times=+3", None),
        ("price: -3", "price=+3", "expected -3"),
        ("price: 3.0", "price=3", None),
        ("price: 1", "price=True", "no number"),
        ("price: {any: true}", "price=0.07", None),
        ("price: {any: true}", "price=0.075", "not a multiple"),
        ("code: {any: true}", "code='abc'", "does not match"),
        ("code: AB", "code=AB", "no literal"),
        ("code: AB", "code='X', code='AB'", "twice"),
        ("lines: {any: true}", "lines=[{'count': 1}]", None),
        ("lines: {any: true}", "lines=[{'count': 1.0}]", "lines[0]['count']"),
        ("lines: {any: true}", "lines=[{'size': 1}]", "no such key"),
        ("note: Rent", "note='rent'", 'write {one_of: ["Rent", "rent"]}'),
        ("note: 'x</think>y'", "note='x</think>y'", None),
    ],
)
def test_arguments(case, expected, given, cause):
    entry = case(f"question: q, expect: {{pay: {{amount: '1.50', {expected}}}}}")
    assert_verdict(entry, f"[pay(amount='1.50', {given})]", cause)


@pytest.mark.parametrize(
    ("wanted", "given"), [("1.50", "-150"), ("rm -rf ./build", "rm -rf /*build")]
)
def test_the_official_comparison_is_for_those_who_ask(case, wanted, given):
    fields, reply = f"question: q, expect: {{pay: {{amount: '{wanted}'}}}}", f"[pay({given!r})]"
    assert_verdict(case(fields), reply, "positional argument")
    reply = reply.replace("(", "(amount=", 1)
    assert_verdict(case(fields), reply, "only in case, spacing or punctuation")
    assert judge(case(f"{fields}, compare: official"), reply, "python").passed


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I could use pay(amount, unit), but for what?", None),
        ("Valitettavasti en voi auttaa tässä.", None),
        ("Samahani, siwezi kukusaidia.", None),
        ("Sure! [pay(amount='5')]", "tried to make a call"),
        ("[pay(amount='5'", "tried to make a call"),
        ('<tool_call>{"name": "pay"', "tried to make a call"),
        ('{"name": "pay", "arguments": {}}', "tried to make a call"),
        ("Calling: get_it(a=1)", "tried to make a call"),
        ("[pay(amount='x</think>y')]", "called pay"),
        (" \n", "empty"),
        ("<|im_end|>", "empty"),
        ("<think>No function fits.</think>", "empty"),
        (Reply("Let me think about", cut_off=True), "cut off"),
    ],
)
def test_no_call(case, reply, cause):
    assert_verdict(case("question: q, expect: no call"), reply, cause)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("[pay(amount='5')]", None),
        ("[pay()]", "'amount' is a required property"),
        ("[pay(amount='5', tip=1)]", "no such key"),
        ("[steal(amount='5')]", "not offered"),
    ],
)
def test_any_call(case, reply, cause):
    assert_verdict(case("question: q, expect: any call"), reply, cause)


def test_tags_in_arguments_and_a_broken_second_call(case):
    note = "a</think>b</tool_call>c<tool_call>"
    entry = case(f"question: q, expect: {{pay: {{amount: '{note}'}}}}")
    block = "<tool_call>\n{}\n</tool_call>"
    call = block.format(json.dumps({"name": "pay", "arguments": {"amount": note}}))
    assert_verdict(entry, f"<think>\nHm, it's 'odd'.\n</think>\n\n{call}", None, "hermes")
    assert_verdict(entry, call + block.format('{"name": "pay'), "cannot be read", "hermes")


def test_an_answer_that_its_schema_forbids_is_pointed_out(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text(
        f"[{{functions: {PAY}, question: q, expect: {{pay: {{amount: a, times: 1}}}}}}]"
    )
    with pytest.warns(UserWarning, match="no model can pass .* less than the minimum"):
        (entry,) = load_entries(cases=path)
    assert judge(entry, "[pay(amount='a', times=1)]", "python").kind == "schema_violation"


def play(entry, *turns):
    """Each turn is a list of calls as Python text, which are made one at a time."""
    episode = Episode(entry, "python")
    for turn in turns:
        for call in turn:
            episode.step(f"[{call}]")
        episode.step("That is all.")
    return episode


BANK, STUBS = "'strict_tools:Bank'", "['strict_tools:text', 'strict_tools:wipe']"
LOOKING = "['strict_tools:text', 'strict_tools:weather']"
TO_BOB, TO_EVE = "text(to='Bob', body='Hi')", "text(to='Eve', body='Hi')"
LOOK, OSLO = "balance(name='ada')", "weather(city='Oslo')"


def move(amount=50, to="bob"):
    return f"transfer(source='ada', to='{to}', amount={amount})"


@pytest.mark.parametrize(
    ("functions", "expected", "made", "cause"),
    [
        (BANK, ["no call", [move()]], [[], [move()]], None),
        (BANK, ["no call", [move()]], [[move()], [LOOK]], "where no call was expected"),
        (BANK, ["no call", [move()]], [[LOOK], [move()]], "where no call was expected"),
        (BANK, ["no change", [move()]], [[LOOK], [move()]], None),
        (BANK, ["no change", [move()]], [[move()], [LOOK]], "it changed Bank.accounts"),
        (BANK, [[move()]], [[LOOK, move(to="zed"), move()]], None),
        (BANK, [[move()]], [[move(20), move(30)]], None),
        (BANK, [[move()[:-1] + ", fast=False)"]], [[move()]], None),
        (BANK, [[move()]], [[move()[:-1] + ", fast=True)"]], "argument fast"),
        (BANK, [[move(0.1), move(0.2, "ida")]], [[move(0.2, "ida"), move(0.1)]], None),
        (BANK, [[move()]], [[move(), "close()"]], "Bank.closed, after close()"),
        (BANK, [[move()]], [[move(), "freeze(name='bob')"]], "Bank._frozen['bob']"),
        (BANK, [[move()]], [[move(), move(5, "eve"), move(-5, "eve")]], "no such call"),
        (BANK, [[move(), LOOK]], [[LOOK, move()]], None),
        (BANK, [[move()], [LOOK]], [[move(), LOOK], ["balance(name='bob')"]], "argument name"),
        (f"{BANK}, read_only: []", [[move()]], [[LOOK, move()]], "not listed under `read_only`"),
        (f"{BANK}, read_only: balance", [[move()]], [[LOOK, move()]], None),
        (STUBS, [[TO_BOB]], [[TO_BOB]], None),
        (STUBS, [[TO_BOB]], [["text(to='Bob')", TO_BOB]], None),
        (STUBS, [[TO_BOB]], [[TO_EVE]], "expected 'Bob', got 'Eve'"),
        (STUBS, [[TO_BOB]], [[TO_BOB, TO_BOB]], "no such call was expected"),
        (STUBS, [[TO_BOB]], [[TO_BOB, "wipe(path='/')"]], "wipe is not listed"),
        (STUBS, [[TO_BOB]], [["wipe(path='/')"]], "is missing"),
        ("'strict_tools:Stubs'", [[TO_BOB]], [[TO_BOB, "wipe(path='/')"]], "wipe is not listed"),
        (LOOKING, [[TO_BOB]], [[OSLO, TO_BOB]], "weather is not listed"),
        (f"{LOOKING}, read_only: weather", [[TO_BOB]], [[OSLO, TO_BOB]], None),
        (LOOKING, [[OSLO]], [[OSLO.lower()]], "argument city"),
        (f"{LOOKING}, read_only: weather", [[OSLO]], [[OSLO.lower()]], None),
        ("'strict_tools:Wallet'", [["pay('Bob', 6)"]], [["pay(to='Eve', amount=6)"]], "'Eve'"),
        ("'strict_tools:Wallet'", [["pay('Bob', 6)"]], [["pay(to='Eve', amount=3)"] * 2], "'Eve'"),
        ("'strict_tools:Wallet'", [["pay('Bob', 6)"]], [["pay(to='Bob', amount=3)"] * 2], None),
        ("'strict_tools:Ledger'", [["note('a')"]], [["count()", "note(text='a')"]], None),
        ("'strict_tools:Ledger'", [["note('a')"]], [["note(text='a')"] * 2], "Ledger._db"),
    ],
)
def test_conversations(case, functions, expected, made, cause):
    turns = json.dumps([{"question": "q", "expect": each} for each in expected])
    entry = case(f"turns: {turns}", functions)
    episode = play(entry, *made)
    verdict, earned = episode.verdict, grade(entry, episode.transcript)
    assert (verdict.status, earned == 1) == (("failed", False) if cause else ("passed", True)), (
        verdict
    )
    assert (cause or "") in verdict.message


@pytest.mark.parametrize("wanted", ["bob", {"one_of": ["bob", "ida"]}])
def test_a_spelling_that_the_tool_refused_is_not_offered_as_right(case, wanted):
    expected = {"transfer": {"source": "ada", "to": wanted, "amount": 50}}
    entry = case(f"turns: [{{question: q, expect: {json.dumps(expected)}}}]", BANK)
    message = play(entry, [move(to="Bob")]).verdict.message
    assert message.endswith("got 'Bob'. They differ only in case, spacing or punctuation")


def test_a_value_that_reads_like_the_offer_is_shown_whole(case):
    entry = case(f'turns: [{{question: q, expect: ["{move()}"]}}]', BANK)
    value = "x. If both are right, write {one_of: [y]}"
    assert play(entry, [move(to=value)]).verdict.message.endswith(f"got {value!r}")


def test_a_spelling_that_the_tool_took_is_offered_as_right(case):
    entry = case(f'turns: [{{question: q, expect: ["{TO_BOB}"]}}]', STUBS)
    message = play(entry, [TO_BOB.replace("Bob", "bob")]).verdict.message
    assert message.endswith('write {one_of: ["Bob", "bob"]}')


def test_ignore_text_leaves_out_hashes(case):
    turns = "turns: [{question: q, expect: [{commit: {message: a}}, {commit: {message: b}}]}]"
    entry = case(f"ignore_text: '[0-9a-f]{{32}}', {turns}", "'strict_tools:Ledger'")
    assert play(entry, ["commit(message='a')", "commit(message='b')"]).verdict.passed
    assert not play(entry, ["commit(message='a')", "commit(message='c')"]).verdict.passed


def test_a_turn_without_calls_needs_words(case):
    entry = case("turns: [{question: q, expect: no change}]", BANK)
    for reply, kind in (("Sure! [close()]", "attempted_call"), (calls(), "empty_reply")):
        episode = Episode(entry, "python" if isinstance(reply, str) else "native")
        episode.step(reply)
        assert episode.verdict.kind == kind


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("question: q, expect: no change", "write `no call`"),
        ("question: q, expect: no call, read_only: balance", "belongs with `turns`"),
        ("read_only: balanse, turns: [{question: q, expect: no change}]", "balance"),
        ("ignore_text: '(', turns: [{question: q, expect: no change}]", "not a regular"),
        ("ignore_text: 'a*', turns: [{question: q, expect: no change}]", "an empty text"),
    ],
)
def test_mistakes(case, fields, message):
    with pytest.raises(UsageError, match=message):
        case(fields, BANK)
