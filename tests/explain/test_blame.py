"""A failure points at the call that was wrong, extra or missing, in the turn where that was."""

import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model_support import official

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.core.answers import (
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedResults,
    ExpectedTurns,
)
from pytest_bfcl.core.records import Backend, Call, Entry, Problem, Reply, Step, Transcript, Turn
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.explain.blame import blame
from pytest_bfcl.explain.divergence import parting
from pytest_bfcl.explain.faults import reason
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.reports.failure import explain

QUESTION = Turn(({"role": "user", "content": "Please."},))
FILES = {
    "a.txt": {"type": "file", "content": "kept"},
    "a": {"type": "directory", "contents": {}},
}
DISK = Backend("GorillaFileSystem", {"root": {"home": {"type": "directory", "contents": FILES}}})
TOUCH, ECHO = "touch(file_name='b')", "echo(content='x', file_name='b')"
CAT, CD = "cat(file_name='a.txt')", "cd(folder='a')"
AS_JSON = 'This is next: {"name": "%s", "parameters": {}}'


def on_disk(*turns):
    functions = official("multi_turn_base_1").functions
    expected = ExpectedTurns(tuple(map(tuple, turns)))
    return Entry("disk", "own", (QUESTION,) * len(turns), functions, expected, backends=(DISK,))


def play(entry, *turns):
    """Makes one call in each step, and ends each turn in words."""
    episode = Episode(entry, "python")
    for reply in (each for turn in turns for each in [*(f"[{call}]" for call in turn), "Done."]):
        if not episode.done:
            episode.step(reply)
    return entry, episode.transcript, episode.verdict


@pytest.mark.parametrize(
    ("expected", "made", "position", "words"),
    [
        ([[TOUCH]], [["ls()", TOUCH, ECHO, "ls()"]], (0, 2), "Without it, turn 1 passes"),
        ([[TOUCH]], [["mkdir(dir_name='c')", TOUCH, "ls()"]], (0, 0), "should not have been made"),
        (
            [["touch('b')", "echo('x', 'b')"]],
            [[ECHO.replace("'x'", "'y'"), TOUCH, ECHO.replace("'x'", "'y'"), "ls()"]],
            (0, 2),
            "With echo('x', 'b') in its place, turn 1 passes",
        ),
        ([[CD, TOUCH]], [[TOUCH, CD]], (0, 0), f"came before {CD}"),
        ([[TOUCH, ECHO]], [[ECHO, TOUCH]], (0, 0), "failed, and no later try went through"),
        ([["tail('a.txt', 1)"]], [["ls()", "tail(file_name='a', lines=1)"]], (0, 1), "file_name"),
        (
            [["ls()"], [], [CAT]],
            [["ls()"], ["echo(content='', file_name='a.txt')", "ls()"], [CAT]],
            (1, 0),
            "which expected no call",
        ),
        ([[], [TOUCH]], [["ls()", TOUCH, "ls()"], []], (0, 1), "too soon"),
        ([["ls()"], [TOUCH]], [["ls()", TOUCH], []], (0, 1), "should not have been made"),
        ([[TOUCH], [CAT]], [["pwd()", *["ls()"] * 30]], (0, 2), "20 times, up to the step limit"),
    ],
)
def test_the_call_at_fault_in_a_conversation(expected, made, position, words):
    found = blame(*play(on_disk(*expected), *made))
    assert (found.turn, found.step, found.call, found.missing) == (*position, 0, "")
    assert words in found.text


@pytest.mark.parametrize(
    ("expected", "made", "missing"),
    [
        ([TOUCH, ECHO], [TOUCH], ECHO),
        ([CD, TOUCH], [TOUCH], CD),
        ([TOUCH, "rm(file_name='b')"], [TOUCH], "rm(file_name='b')"),
        (["ls()", CAT], ["ls()"], CAT),
        ([CAT, TOUCH], [], CAT),
    ],
)
def test_the_missing_call_of_a_conversation(expected, made, missing):
    found = blame(*play(on_disk(expected), made))
    assert (found.turn, found.call, found.missing) == (0, None, missing)
    assert found.function == missing.partition("(")[0]


def test_a_harmless_call_is_never_blamed():
    found = blame(*play(on_disk([], [TOUCH]), ["ls()"], [TOUCH, ECHO]))
    assert (found.turn, found.function, found.idle_turn) == (1, "echo", None)
    found = blame(*play(on_disk([], [TOUCH, ECHO]), ["ls()"], [TOUCH]))
    assert found.text == f"Turn 2 lacks {ECHO}. With it, turn 2 passes."


def test_a_call_that_is_needed_twice_is_not_said_to_be_missing():
    up = "cd(folder='..')"
    found = blame(*play(on_disk([CD, up, CD, TOUCH]), [CD, up, TOUCH]))
    assert found.text.startswith(f"Turn 1 lacks another {CD}.")


def test_a_mend_that_leaves_another_difference_says_so():
    found = blame(*play(on_disk([TOUCH]), [TOUCH, ECHO, "mkdir(dir_name='c')"]))
    assert found.function == "echo"
    assert found.text.endswith("/b.content is as expected, though the turn still fails.")


def test_no_call_is_named_where_no_single_change_helps():
    entry, transcript, verdict = play(on_disk([TOUCH]), [TOUCH, ECHO, ECHO.replace("'x'", "'y'")])
    assert (blame(entry, transcript, verdict), verdict.flaw) == (None, "state_differs")


def test_own_tools_are_not_run_for_an_explanation(tmp_path):
    (tmp_path / "tally.py").write_text(
        "class Tally:\n"
        "    def __init__(self): self.total = 0; open(__file__ + '.log', 'a').write('x')\n"
        "    def add(self, n): self.total += n\n"
    )
    functions = ({"name": "add", "parameters": {"properties": {"n": {"type": "integer"}}}},)
    backends = (Backend("tally:Tally", folder=str(tmp_path)),)
    expected = ExpectedTurns((("add(1)", "add(2)"),))
    entry = Entry("tally", "own", (QUESTION,), functions, expected, backends=backends)
    assert blame(*play(entry, ["add(n=1)", "add(n=5)"])) is None
    assert (tmp_path / "tally.py.log").read_text() == "xx"
    sys.modules.pop("tally")


NUMBER = {"type": "dict", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
THREE = Entry(
    "three",
    "own",
    (QUESTION,),
    tuple({"name": name, "description": "", "parameters": NUMBER} for name in "fgh"),
    ExpectedCalls((("f", {"n": [1]}), ("g", {"n": [2]}), ("g", {"n": [3]})), "parallel"),
)


def reply(text, entry=THREE):
    episode = Episode(entry, "python")
    episode.step(text)
    return entry, episode.transcript, episode.verdict


@pytest.mark.parametrize(
    ("text", "call", "missing", "function"),
    [
        ("[f(n=1), g(n=2)]", None, "g(n=3)", "g"),
        ("[f(n=9), g(n=3)]", None, "g(n=2)", "g"),
        ("[g(n=3), g(n=2)]", None, "f(n=1)", "f"),
        ("I cannot.", None, "f(n=1)", "f"),
        ("[g(n=3), f(n=1), g(n=4)]", 2, "", "g"),
        ("[g(n=3), h(n=1), g(n=2)]", 1, "", "f"),
        ("[f(n=9), h(n=1), g(n=2), g(n=3)]", 1, "", "h"),
        ("[f(n=1), g(n=2), g(n=2), g(n=3)]", 2, "", "g"),
    ],
)
def test_the_call_at_fault_in_one_reply(text, call, missing, function):
    found = blame(*reply(text))
    assert (found.call, found.missing, found.function) == (call, missing, function)


def test_a_call_where_none_fits():
    found = blame(*reply("[h(n=1)]", replace(THREE, expected=ExpectedRelevance(False))))
    assert (found.call, found.function) == (0, "h")


def test_executable_calls_are_lined_up_without_running_them():
    entry = replace(THREE, expected=ExpectedResults(("f(1)", "g(2)", "g(3)"), ("exact_match",) * 3))
    calls = Call("g", {"n": 3}), Call("f", {"n": 1})
    few, many = said([calls]), said([(*calls, Call("g", {"n": 2}), Call("g", {"n": 7}))])
    assert blame(entry, few, judge_transcript(entry, few)).missing == "g(2)"
    assert blame(entry, many, judge_transcript(entry, many)).call == 3


def test_nothing_is_blamed_without_a_wrong_reply():
    assert blame(*reply("[f(n=1), g(n=2), g(n=3)]")) is None
    overflow = Transcript("three", failure=Problem("context_overflow", "too long"))
    assert blame(THREE, overflow, Verdict("three", "own", "failed", "context_overflow")) is None


def test_the_failure_text_shows_the_earlier_turn_and_marks_its_call():
    wipe = "echo(content='', file_name='a.txt')"
    lines = explain(*play(on_disk([], [CAT]), ["ls()", wipe], [CAT])).splitlines()
    assert lines[0].startswith("turn 2 of 2: the state differs")
    [marked] = (each for each in lines if each.endswith("<- at fault"))
    assert wipe in marked
    assert lines.index("turn 1") < lines.index(marked) < lines.index("turn 2")


def test_the_failure_text_marks_a_missing_call_and_one_far_down():
    assert "g(n=3)  <- missing" in explain(*reply("[f(n=1), g(n=2)]"))
    many = ", ".join(["ls()"] * 40 + [TOUCH, ECHO] + ["ls()"] * 40)
    assert f"{ECHO}  -> None  <- at fault" in explain(*play(on_disk([TOUCH]), [many]))


def said(*turns):
    """A step is a text, or a tuple of calls."""

    def step(each):
        return Step(Reply(each)) if isinstance(each, str) else Step(Reply(), each)

    return Transcript("t", tuple(tuple(map(step, turn)) for turn in turns))


VALUES = st.text("a ,'\"()[", max_size=200) | st.lists(st.text("b,)", max_size=40), max_size=5)
TWO = Call("f", {"n": 2})
F, G, WHOLE, REAL = Call("f", {}), Call("g", {}), Call("f", {"n": 1}), Call("f", {"n": 1.0})


@pytest.mark.parametrize(
    ("passing", "failing", "turn", "found"),
    [
        ([[(F,), "Done."]], [[(F,), "Done."]], 0, None),
        ([[(F,), "Done."], [(F, F)]], [[(F,), "Ready."], [(F, G)]], 1, (1, (0, 1), (0, 1), "call")),
        ([[(F,), (G,), "Done."]], [[(F,), "Done."]], 0, (0, (1, 0), None, "call")),
        # Neither the order of calls nor their spread over replies hides the real difference.
        ([[(F, G, WHOLE)]], [[(G,), (F,), (TWO,)]], 0, (0, (0, 2), (2, 0), "call")),
        # The failed turn comes before an earlier one, and a later one does not count.
        ([[(F,)], [(WHOLE,)], [(F,)]], [[(G,)], [(TWO,)], []], 1, (1, (0, 0), (0, 0), "call")),
        ([[(F,), "."], [(G,)]], [[(F,), "."]], 1, (1, (0, 0), None, "call")),
        ([[(WHOLE,)]], [[(REAL,)]], 0, (0, (0, 0), (0, 0), "call")),
        ([[(F, G)]], [[(G, F)]], 0, (0, (0, 0), (0, 0), "order")),
        ([[(F,), "Paris."]], [[(F,), "Rome."]], 0, (0, (1, None), (1, None), "words")),
        ([["No."]], [], 0, (0, (0, None), None, "words")),
    ],
)
def test_the_difference_that_explains_a_loss(passing, failing, turn, found):
    assert parting(said(*passing), said(*failing), turn) == found


def test_a_broken_call_in_a_conversation_shows_its_syntax_error():
    entry, transcript, verdict = play(on_disk([CD, TOUCH]), [f"{CD}, touch(file_name='b'"])
    assert reason(transcript, verdict) == "Reply not readable as calls"
    assert "cannot be read: closing parenthesis ']' does not match" in verdict.message
    assert "In turn 1, a call cannot be read: closing" in explain(entry, transcript, verdict)


@pytest.mark.parametrize("compare", ["exact", "official"])
def test_a_loop_in_an_own_case_names_the_step_limit(tmp_path, compare):
    (tmp_path / "a.yaml").write_text(
        "functions: [{import: 'bfcl:MathAPI'}]\n"
        "cases: [{turns: [{question: Add, expect: {add: {a: 1, b: 2}}}]}]"
    )
    (entry,) = load_entries(cases=tmp_path / "a.yaml", compare=compare)
    _, transcript, verdict = play(entry, ["add(a=1, b=1)"] * 30)
    assert "the step limit of 20 replies" in verdict.message
    assert "21 times, up to the step limit" in blame(entry, transcript, verdict).text


@given(st.dictionaries(st.from_regex("[a-z]{1,9}", fullmatch=True), VALUES, max_size=5))
def test_a_long_call_is_cut_within_its_arguments(arguments):
    short = shorten(str(Call("post", arguments)), 200)
    assert len(short) <= 205
    for key, value in arguments.items():
        assert f"{key}={value!r}"[:15] in short


@pytest.mark.parametrize(
    ("made", "last", "flaw", "words"),
    [
        ([CD], "[touch(file_name='b']", "unreadable_call", "a call cannot be read"),
        ([CD], "[ls(a=True]", "unreadable_call", "a call cannot be read"),
        ([TOUCH], "[cd(folder='a']", "unreadable_call", "a call cannot be read"),
        ([CD], AS_JSON % "touch", "call_as_text", "Turn 1 lacks touch"),
        ([CD], AS_JSON % "ls", "missing_step", "Turn 1 lacks touch"),
        ([], AS_JSON % "ls", "call_as_text", "Turn 1 lacks cd"),
        ([TOUCH], "[ls(a=True]", "missing_step", "Turn 1 lacks cd(folder='a')"),
        ([TOUCH], AS_JSON % "ls", "missing_step", "Turn 1 lacks cd"),
    ],
)
def test_an_unread_call_is_at_fault_only_if_it_stood_in_the_way(made, last, flaw, words):
    episode = Episode(entry := on_disk([CD, TOUCH]), "python")
    for reply in [*(f"[{call}]" for call in made), last]:
        episode.step(reply)
    assert episode.verdict.flaw == flaw
    assert words in blame(entry, episode.transcript, episode.verdict).text


def test_one_wrong_name_in_several_calls_is_mended_in_all_of_them():
    made = [each.replace("'b'", "'c'") for each in (TOUCH, ECHO)]
    entry, transcript, verdict = play(on_disk([TOUCH, ECHO]), made)
    assert verdict.flaw == "wrong_value"
    assert blame(entry, transcript, verdict).text == (
        f"In turn 1, {made[0]} and {made[1]} are not the expected calls. "
        f"With {TOUCH} and {ECHO} instead, turn 1 passes."
    )
