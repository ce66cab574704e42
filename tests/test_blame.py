"""A failure points at the call that was wrong, extra or missing, in the turn where that was."""

import sys
import weakref
from dataclasses import replace

import pytest
from model_support import official

from pytest_bfcl import Episode
from pytest_bfcl.core.answers import (
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedResults,
    ExpectedTurns,
)
from pytest_bfcl.core.records import (
    Backend,
    Call,
    Entry,
    Problem,
    Reply,
    Step,
    Transcript,
    Turn,
    Verdict,
)
from pytest_bfcl.explain.blame import blame
from pytest_bfcl.explain.divergence import first_difference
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
        ([[TOUCH]], [["ls()", TOUCH, ECHO, "ls()"]], (0, 2), "as expected until then"),
        ([[TOUCH]], [["mkdir(dir_name='c')", TOUCH]], (0, 0), "leave alone"),
        (
            [["touch('b')", "echo('x', 'b')"]],
            [[ECHO.replace("'x'", "'y'"), TOUCH, ECHO.replace("'x'", "'y'"), "ls()"]],
            (0, 2),
            "content should be 'x'",
        ),
        ([[CD, TOUCH]], [[TOUCH, CD]], (0, 0), "should follow it"),
        ([["tail('a.txt', 1)"]], [["ls()", "tail(file_name='a', lines=1)"]], (0, 1), "file_name"),
        (
            [["ls()"], [], [CAT]],
            [["ls()"], ["echo(content='', file_name='a.txt')", "ls()"], [CAT]],
            (1, 0),
            "which expected no call",
        ),
        ([[], [TOUCH]], [["ls()", TOUCH, "ls()"], []], (0, 1), "too soon"),
        ([["ls()"], [TOUCH]], [["ls()", TOUCH], []], (0, 1), "too soon: turn 2 expects it"),
        ([["ls()"], [CAT]], [["ls()", CAT], []], (0, 1), "a turn too soon"),
        ([[], ["wc('a.txt')"]], [[CAT], ["ls()"]], (0, 0), "then lacks wc('a.txt')"),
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


def test_harmless_calls_in_an_idle_turn_are_named_and_not_blamed():
    found = blame(*play(on_disk([], [TOUCH]), ["ls()"], [TOUCH, ECHO]))
    assert (found.turn, found.function, found.idle_turn) == (1, "echo", 0)
    assert found.text.endswith("also acted in turn 1, which expected no call.")


def test_own_tools_are_not_run(tmp_path):
    (tmp_path / "tally.py").write_text(
        "made = []\n"
        "class Tally:\n"
        "    def __init__(self): self.total = 0; made.append(self)\n"
        "    def add(self, n): self.total += n\n"
    )
    functions = ({"name": "add", "parameters": {"properties": {"n": {"type": "integer"}}}},)
    backends = (Backend("tally:Tally", folder=str(tmp_path)),)
    expected = ExpectedTurns((("add(1)", "add(2)"),))
    entry = Entry("tally", "own", (QUESTION,), functions, expected, backends=backends)
    wrong, extra = (play(entry, [f"add(n={n})" for n in ns]) for ns in ([1, 5], [1, 7, 2]))
    made = sys.modules.pop("tally").made
    before = len(made)
    assert (blame(*wrong).step, blame(*extra).step) == (1, 1)
    assert "n should be 2" in blame(*wrong).text
    assert len(made) == before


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


F, G, WHOLE, REAL = Call("f", {}), Call("g", {}), Call("f", {"n": 1}), Call("f", {"n": 1.0})


@pytest.mark.parametrize(
    ("old", "new", "position"),
    [
        ([[(F,), "Done."]], [[(F,), "Done."]], None),
        ([[(F,), "Done."], [(F, F)]], [[(F,), "Ready."], [(F, G)]], (1, 0, 1)),
        ([[(F,), (G,), "Done."]], [[(F,), "Done."]], (0, 1, 0)),
        ([[(F, G), "."], [(F,)]], [[(F,), (G,), "."], [(G,)]], (1, 0, 0)),
        ([[(F,), "."], [(G,)]], [[(F,), "."]], (1, 0, 0)),
        ([[(WHOLE,)]], [[(REAL,)]], (0, 0, 0)),
        ([[(F,), "Paris."]], [[(F,), "Rome."]], (0, 1, None)),
        ([["No."]], [], (0, 0, None)),
    ],
)
def test_first_difference(old, new, position):
    assert first_difference(said(*old), said(*new)) == position
    assert first_difference(said(*new), said(*old)) == position


def test_a_conversation_is_played_again_only_once_and_is_not_kept():
    entry, transcript, verdict = play(on_disk([TOUCH]), [TOUCH, ECHO])
    found = blame(entry, transcript, verdict)
    assert found.step == 1
    assert blame(entry, transcript, verdict) is found
    held = weakref.ref(transcript)
    del transcript
    assert held() is None


def test_one_transcript_is_blamed_anew_for_another_entry():
    entry, transcript, verdict = play(on_disk([TOUCH]), [TOUCH, ECHO])
    assert blame(entry, transcript, verdict).missing == ""
    other = on_disk([TOUCH, ECHO, CAT])
    assert blame(other, transcript, play(other, [TOUCH, ECHO])[2]).missing == CAT
