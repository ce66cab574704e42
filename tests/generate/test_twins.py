"""Twins of entries: what each kind changes, and where no twin is made."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model_support import official

from pytest_bfcl import Episode, UsageError, evaluate, generate_cases, judge, load_entries, perturb
from pytest_bfcl.core.twins import KINDS, TwinId
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json
from pytest_bfcl.training import supervised_rows

SHOP = '''
class Shop:
    def __init__(self):
        self.items = {}

    def add_item(self, item_id: str, quantity: int) -> dict:
        """Puts an item into the cart. See get_total for the cart's size."""
        self.items[item_id] = self.items.get(item_id, 0) + quantity
        return {"ok": True}

    def delete_all(self) -> dict:
        """Empties the cart."""
        self.items = {"emptied": 1}
        return {"ok": True}

    def get_total(self) -> dict:
        """Counts the items."""
        return {"total": sum(self.items.values())}
'''
SIZES = {"enum": ["light", "heavy"], "description": "Heavy if over 20 kg."}
ADD = {"add_item": {"item_id": "tea", "quantity": 2}}


@pytest.fixture(autouse=True)
def _in_a_folder(pytester):
    """pytester moves into a new folder."""


def case(question, expect, **parameters):
    doc = {"name": "get_report", "description": "Gets a report.", "parameters": parameters}
    cases = [{"id": "a", "question": question, "expect": {"get_report": expect}}]
    Path("a.yaml").write_text(json.dumps({"functions": [doc], "cases": cases}))
    return load_entries(cases="a.yaml")


def shop(*expected):
    Path("twin_shop.py").write_text(SHOP)
    turns = [{"question": "Go on.", "expect": each} for each in expected]
    document = {"functions": [{"import": "twin_shop:Shop"}], "cases": [{"turns": turns}]}
    Path("shop.yaml").write_text(json.dumps(document | {"read_only": ["get_total"]}))
    return load_entries(cases="shop.yaml")


def question(entry):
    return entry.turns[0].messages[-1]["content"]


def played(entry, *replies):
    episode = Episode(entry, "python")
    return [episode.step(each).results for each in replies], episode


@given(st.text(min_size=1), st.sampled_from(KINDS), st.integers(0, 10**20))
def test_an_id_reads_back(original, kind, seed):
    assert TwinId.read(str(key := TwinId(original, kind, seed))) == key


def test_values_change_in_the_question_and_the_answer_alike():
    asked = "Report on Paris for 7 days, under id ab1234."
    expect = {"city": "Paris", "days": 7, "report_id": "ab1234"}
    (entry,) = case(asked, expect, city="str", days="int", report_id="str")
    (twin,) = perturb([entry], "values", seed=1)
    (call,) = reference_calls(twin)
    city, days, key = call.arguments.values()
    assert question(twin) == f"Report on {city} for {days} days, under id {key}."
    assert (city != "Paris", 2 <= days < 7, key != "ab1234") == (True, True, True)
    assert (twin.original, twin.id, entry.original) == ("a", "a+values-1", None)
    assert judge(twin, f"[{call}]", "python")
    assert not judge(twin, f"[{reference_calls(entry)[0]}]", "python")


@pytest.mark.parametrize(
    ("asked", "expect", "parameters"),
    [
        ("Report on five days.", {"days": 5}, {"days": "int"}),
        ("Report at 6%.", {"rate": 0.06}, {"rate": "float"}),
        ("Report on $5,000.", {"amount": 5000}, {"amount": "int"}),
        ("8 nights from May 2.", {"nights": 8, "end": "May 10"}, {"nights": "int", "end": "str"}),
        ("Twice 8, and 8.", {"a": 16, "b": 8}, {"a": "int", "b": "int"}),
        ("Of 15, take 9 and 6.", {"a": 15, "b": 9, "c": 6}, dict.fromkeys("abc", "int")),
        ("On Windows 10, 10 files.", {"os": "Windows 10", "n": 10}, {"os": "str", "n": "int"}),
        ("In Tokyo.", {"city": "Tokyo", "offset": 9}, {"city": "str", "offset": "int"}),
        (
            "In Madrid, locally.",
            {"city": "Madrid", "tongue": "es"},
            {"city": "str", "tongue": "str"},
        ),
        ("In Paris.", {"city": "Paris", "t": {"regex": "[Pp]aris"}}, {"city": "str", "t": "str"}),
        ("Of 13, 17, 44, 31: 105.", {"n": [13, 17, 44, 31], "t": 105}, {"n": "list", "t": "int"}),
        ("4 of 7, so 28.", {"a": 4, "b": 7, "c": 28}, dict.fromkeys("abc", "int")),
        ("2 hours, run 120.", {"minutes": 120}, {"minutes": "int"}),
        ("Of 22 kg.", {"kg": 22, "size": "heavy"}, {"kg": "int", "size": SIZES}),
        ("The 5th report.", {"n": 5}, {"n": "int"}),
        ("The Louvre in Paris.", {"city": "Paris"}, {"city": "str"}),
        ("In Paris.", {"city": "Paris", "country": "France"}, {"city": "str", "country": "str"}),
        ("Of 8 pages.", {"n": 8}, {"n": {"type": "integer", "minimum": 8}}),
        ("Of 8 pages.", {"n": 8}, {"n": {"type": "integer", "enum": [4, 8]}}),
        ("Of 8 pages.", {"n": 8}, {"n": {"type": "integer", "default": 8}}),
        ("Of 8 pages.", {"n": {"close_to": 8, "within": 5}}, {"n": "int"}),
    ],
)
def test_a_value_that_is_derived_or_tied_gets_no_twin(asked, expect, parameters):
    assert perturb(case(asked, expect, **parameters), "values") == []


def test_a_tolerance_is_no_value():
    expect = {"amount": {"close_to": 33, "within": 5}, "tip": 5}
    (twin,) = perturb(case("Send 33 with tip 5.", expect, amount="int", tip="int"), "values")
    arguments = twin.expected.answers[0].calls[0].arguments
    assert (arguments["amount"].within, arguments["tip"] < 5) == (5, True)


@pytest.mark.parametrize("seed", range(5))
def test_numbers_keep_their_order(seed):
    entries = case("From 17 to 19.", {"low": 17, "high": 19}, low="int", high="int")
    low, high = reference_calls(*perturb(entries, "values", seed))[0].arguments.values()
    assert low < high


def test_names_change_in_the_schema_the_answer_and_the_descriptions():
    (twin,) = perturb(shop(ADD), "names")
    docs = {doc["name"]: doc for doc in twin.functions}
    (total,) = (name for name in docs if name.endswith("_total"))
    assert total != "get_total"
    assert f"See {total} for" in docs["add_item_tool"]["description"]
    assert docs["add_item_tool"]["parameters"]["required"] == ["item_identifier", "count"]
    right = "[add_item_tool(item_identifier='tea', count=2)]"
    assert played(twin, f"[{total}()]", right, "Done.")[1].verdict
    for old in ("add_item(item_id='tea', quantity=2)", "add_item_tool(item_id='tea', count=2)"):
        results, episode = played(twin, f"[{old}]", "Done.")
        assert (results[0][0].startswith("Error"), episode.verdict.passed) == (True, False)


def test_a_name_that_the_question_uses_stays():
    parameters = {"city": "str", "start_date": "str"}
    expect = {"city": "x", "start_date": "y"}
    (twin,) = perturb(case("With start_date y, in x.", expect, **parameters), "names")
    assert list(reference_calls(twin)[0].arguments) == ["town", "start_date"]
    assert perturb(case("Call get_report.", expect, **parameters), "names") == []


def test_an_entry_that_expects_no_call_has_only_a_crowd():
    assert [each.twin.kind for each in perturb([official("irrelevance_0")], KINDS)] == ["crowd"]
    assert perturb([official("live_relevance_0-0-0")], KINDS) == []


def test_a_crowd_has_the_size_that_was_asked_for_and_no_tool_on_the_topic():
    entries = case("Is it hot in Oslo?", {"city": "Oslo"}, city="str")
    assert len(perturb(entries, "crowd", crowd=20)[0].functions) == 20
    names = [doc["name"] for doc in perturb(entries, "crowd", crowd=512)[0].functions]
    assert len(set(names)) == len(names) > 200
    assert 0 < names.index("get_report") < len(names) - 1
    assert [each for each in names if "weather" in each or "." in each] == []


def test_a_flaky_call_has_no_effect_and_must_be_made_again():
    (twin,) = perturb(shop(ADD, ADD), "flaky")
    call = "[add_item(item_id='tea', quantity=2)]"
    results, episode = played(twin, call, "[get_total()]", call, "Done.", call, "Done.")
    assert "Try again" in results[0][0]
    assert (results[1], episode.verdict.passed) == (('{"total": 0}',), True)
    assert not played(twin, call, "Done.", call, "Done.")[1].verdict


def test_the_calls_after_a_failed_one_do_not_run_and_a_harmful_one_is_not_hidden():
    (twin,) = perturb(shop("no change", ADD), "flaky")
    both = "[add_item(item_id='tea', quantity=2), delete_all()]"
    results, episode = played(twin, "Fine.", both, both.partition(", delete")[0] + "]", "Done.")
    assert (len(set(results[1])), episode.verdict.passed) == (1, True)
    verdict = played(twin, both.partition(", delete")[0] + "]", "Fine.", "Done.")[1].verdict
    assert (verdict.passed, verdict.turn) == (False, 0)


def test_reference_passes_the_twins_of_fresh_conversations_and_twins_of_twins():
    twins = perturb(generate_cases(12, seed=2), KINDS)
    twins += perturb(perturb(twins[:8], "names"), "flaky")
    result = evaluate("reference", entries=twins)
    assert {each.twin.kind for each in twins} >= {"names", "crowd", "flaky"}
    assert result.metrics["selected"] == 100


def test_twins_are_seeded_and_survive_storage():
    entries = [official("multi_turn_base_0"), official("simple_python_0")]
    twins = perturb(entries, KINDS, seed=4)
    again = entries_from_json(json.loads(json.dumps(entries_to_json(twins))))
    assert [e.content for e in again] == [e.content for e in perturb(entries, KINDS, seed=4)]
    assert perturb(entries, "crowd", 5)[0].functions != perturb(entries, "crowd", 4)[0].functions


def test_only_the_twins_of_own_cases_can_be_trained_on():
    with pytest.raises(UsageError, match="1 entry of the benchmark"):
        supervised_rows(perturb([official("simple_python_0")], "names"), "python")
    rows = supervised_rows(perturb(shop(ADD), "flaky"), "python")
    assert [row["completion"][0]["content"][:9] for row in rows] == ["[add_item"] * 2 + [
        "That is d"
    ]


@pytest.mark.parametrize("arguments", [([], "name"), ([], "names", -1), ("a.yaml", "names")])
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(UsageError, match="takes"):
        perturb(*arguments)
