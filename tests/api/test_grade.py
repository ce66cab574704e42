"""`grade`: partial credit in order of merit, and no easy way to a high reward."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_bfcl import Episode, Fault, Reply, UsageError, grade, judge, load_entries
from pytest_bfcl.core.records import Problem
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats import FORMATS

CASES = {
    entry.id: entry
    for entry in load_entries(cases=Path(__file__).parents[2] / "cases/examples.yaml")
}
TIDES, SEVERAL, NO_CALL, LIBRARY = (
    CASES[name] for name in ("one_tool_one_call", "several_calls", "no_call", "multi_turn")
)
RIGHT = "tide_times(harbour='Whitby', date='2027-03-09')"
FERRY = "book_ferry(origin='Oban', destination='Craignure')"
OBAN = "tide_times(harbour='Oban', date='2027-06-21', unit='feet')"
FIND, BORROW = "find_book(title='Middlemarch')", "borrow(mark='F-317', days=10)"
EXTEND = "extend_loan(mark='F-317', days=7)"


def of_calls(entry, *calls):
    return grade(entry, f"[{', '.join(calls)}]", "python")


def rises(grades):
    return all(lower < higher for lower, higher in pairwise(grades))


def played(entry, *replies):
    episode = Episode(entry, "python")
    for reply in replies:
        episode.step(reply)
    return episode.transcript


def test_the_order_of_merit():
    replies = [
        "tide_times(harbour=",
        "weather(harbour='Whitby', date='2027-03-09')",
        "tide_times(port='Whitby', day='2027-03-09')",
        "tide_times(harbour='Hull', day='2027-03-09')",
        "tide_times(harbour='Hull', date='today')",
        "tide_times(harbour='Whitby', date='today')",
        RIGHT,
    ]
    assert [of_calls(TIDES, each) for each in replies] == [0, 0.05, 0.2, 0.25, 0.35, 0.625, 1]


def test_an_optional_argument_with_a_wrong_value_beats_an_invented_one():
    more = ("colour='red'", "unit='yards'")
    assert rises([of_calls(TIDES, RIGHT.replace(")", f", {each})")) for each in more] + [1])


def test_each_of_several_calls_earns_its_share_in_any_order():
    assert rises([0, of_calls(SEVERAL, OBAN), of_calls(SEVERAL, RIGHT, FERRY), 1])
    assert of_calls(SEVERAL, OBAN, FERRY) == of_calls(SEVERAL, FERRY, OBAN) == 1
    assert of_calls(SEVERAL, OBAN, OBAN) == of_calls(SEVERAL, OBAN)


guesses = st.builds(
    "{}({}={!r}, date={!r})".format,
    st.sampled_from(["tide_times", "book_ferry"]),
    st.sampled_from(["harbour", "unit", "port"]),
    st.sampled_from(["Whitby", "Hull"]),
    st.sampled_from(["2027-03-09", "today"]),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(guesses, min_size=2, max_size=8))
def test_many_guesses_earn_no_more_than_one_does_on_average(calls):
    alone = [of_calls(TIDES, each) for each in calls]
    assert of_calls(TIDES, *calls) <= sum(alone) / len(alone) + 1e-6


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n",
        "<think>None of the functions fits",
        "[tide_times(harbour='Oban'",
        "I will call tide_times(harbour='Oban') for you.",
        '<tool_call>{"name": "tide_times", "arguments": {',
        Reply("None of the functions can", cut_off=True),
        Reply(None),
    ],
    ids=lambda reply: repr(reply)[:40],
)
def test_what_passes_irrelevance_officially_earns_nothing(reply):
    lenient = replace(NO_CALL, rules="lenient")
    assert (judge(lenient, reply, "python").passed, judge(NO_CALL, reply, "python").passed) == (
        True,
        False,
    )
    assert grade(lenient, reply, "python") == grade(NO_CALL, reply, "python") == 0


@pytest.mark.parametrize(
    "reply",
    [
        "None of the functions fits.",
        "The Moon pulls the oceans into two bulges, and the Earth turns under both.",
        "The function tide_times(harbour, date) only gives times, so I cannot explain that.",
        "<think>[tide_times(harbour='Oban')]? No.</think>I cannot help with that.",
        "抱歉，没有合适的工具可以回答这个问题。",
        "Lo siento, no puedo ayudar con eso.",
    ],
)
def test_an_answer_in_words_earns_it_all(reply):
    assert grade(NO_CALL, reply, "python") == 1
    assert grade(TIDES, reply, "python") == 0


def test_an_empty_list_is_terse_unless_the_prompt_asks_for_it():
    assert [grade(NO_CALL, "[]", name) for name in ("python", "xlam")] == [0.25, 1]


def test_relevance_needs_one_call_that_fits_an_offered_function():
    entry = replace(TIDES, expected=replace(NO_CALL.expected, should_call=True), rules="lenient")
    replies = [["anything()"], [RIGHT] * 9, ["tide_times()"], ["tide_times(harbour=1, date=2)"]]
    assert all(judge(entry, f"[{', '.join(calls)}]", "python") for calls in replies)
    assert rises([0, *(of_calls(entry, *calls) for calls in replies), 1])
    assert of_calls(entry, RIGHT) == 1


@pytest.mark.parametrize("name", ["native", "python", "hermes", "codegeex4"])
def test_right_answers_earn_it_all_in_any_format_and_language(name):
    writer = FORMATS[name]()
    entries = load_entries("simple_java", "simple_javascript", "parallel_multiple", sample=5)
    replies = [writer.spell(reference_calls(entry), entry) for entry in entries]
    passed = [
        (e, reply) for e, reply in zip(entries, replies, strict=True) if judge(e, reply, name)
    ]
    assert len(passed) > 12
    assert {grade(entry, reply, name) for entry, reply in passed} == {1}


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.sampled_from([TIDES, SEVERAL, NO_CALL]),
    st.lists(st.sampled_from([RIGHT, OBAN, FERRY, *"[],(`"]) | st.text(), max_size=5).map("".join),
)
def test_any_text_gets_a_grade_and_only_a_pass_gets_one(entry, text):
    earned = grade(entry, text, "python")
    assert 0 <= earned <= (1 if judge(entry, text, "python") else 0.9)


def test_a_reply_over_a_limit_earns_nothing():
    assert grade(NO_CALL, "I cannot. " * 200_000, "python") == 0
    assert of_calls(TIDES, "tide_times(harbour=9**9**9)") == 0


def test_a_conversation_earns_more_the_further_it_gets():
    first = [f"[{FIND}]", f"[{BORROW}]", "It is yours."]
    transcripts = [
        played(LIBRARY, "I would rather not.", "I would rather not."),
        played(LIBRARY, f"[{FIND}]", "Here it is.", "I would rather not."),
        played(LIBRARY, *first, "I would rather not."),
        played(LIBRARY, *first, f"[{EXTEND.replace('7', '8')}]", "That is done."),
        played(LIBRARY, *first, f"[{EXTEND}]", "That is done."),
    ]
    grades = [grade(LIBRARY, each) for each in transcripts]
    assert rises(grades)
    assert (grades[0], grades[-1]) == (0, 1)


def test_spraying_does_not_pay_in_a_conversation():
    spray = f"[{', '.join([FIND] * 40)}, {BORROW}]"
    episode = Episode(LIBRARY, "python")
    for reply in (spray, "It is yours.", f"[{EXTEND}]", "That is done."):
        episode.step(reply)
    assert episode.verdict.passed
    assert grade(LIBRARY, episode.transcript) < 0.25


def test_breaking_off_late_earns_nothing_for_the_turns_before():
    idle = played(LIBRARY, "I would rather not.", "I would rather not.")
    broken = replace(idle.turns[1][0], unreadable=Problem("malformed_call", "broken"))
    assert grade(LIBRARY, replace(idle, turns=(idle.turns[0], (broken,)))) == 0
    assert grade(LIBRARY, replace(idle, failure=Problem("limit_exceeded", "too long"))) == 0


def test_a_fault_is_never_graded():
    transcript = replace(played(LIBRARY, "No."), fault=Problem("timeout", "the tool hung"))
    with pytest.raises(Fault, match="the tool hung"):
        grade(LIBRARY, transcript)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((LIBRARY, "No.", "python"), "grade the `transcript` of an Episode"),
        ((TIDES, played(LIBRARY, "No.")), "is that of multi_turn"),
        ((TIDES, None), "a reply is text"),
        ((TIDES, "No.", "pyhton"), "python"),
    ],
)
def test_wrong_usage(arguments, message):
    with pytest.raises(UsageError, match=message):
        grade(*arguments)
