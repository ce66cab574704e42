"""Matchers, order, choices and ignored state in a conversation."""

import sys

import pytest

from pytest_bfcl import Episode, UsageError, evaluate, load_entries
from pytest_bfcl.explain.blame import blame

MODULE = '''
import dataclasses, uuid

@dataclasses.dataclass
class Note:
    text: str
    made: int

class Desk:
    def __init__(self):
        self.notes, self.locked, self.heat = [], False, {}

    def note(self, text: str, pinned: bool = False):
        """Write a note."""
        if not text:
            raise ValueError("the note is empty")
        self.notes.append(text)

    def stamp(self, text: str):
        """Write a note with the time."""
        self.notes.append(Note(text, uuid.uuid4().int))
        self.heat["checked"] = uuid.uuid4().int
        return {"text": text, "made": self.notes[-1].made}

    def warm(self, degrees: float):
        """Set the heating."""
        self.heat["degrees"] = degrees

    def lock(self):
        """Lock the desk."""
        self.locked = True
        return "locked"

    def read(self):
        """Read the notes."""
        return list(self.notes)
'''


@pytest.fixture
def case(tmp_path, monkeypatch):
    """Makes a case whose turns expect these answers. The reference model must pass it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "own_desk.py").write_text(MODULE)

    def case(*answers, head="", passable=True):
        turns = ", ".join(f"{{question: q, expect: {each}}}" for each in answers)
        path = tmp_path / "desk.yaml"
        path.write_text(f"functions: own_desk:Desk\ncases: [turns: [{turns}]]\n{head}")
        assert evaluate("reference", cases=path).scores["desk"].passed == passable
        return load_entries(cases=path)[0]

    yield case
    sys.modules.pop("own_desk", None)


def played(entry, *turns):
    episode = Episode(entry, "python")
    for calls in turns:
        if calls:
            episode.step(f"[{calls}]")
        episode.step("Done.")
    return episode


def play(entry, *turns):
    return played(entry, *turns).verdict


def test_any_value_in_a_turn(case):
    entry = case("{note: {text: {any: true}}}", "read()")
    assert play(entry, "note(text='Anything')", "read()")
    assert play(entry, "note(text=''), note(text='Second try')", "read()")
    assert "state differs" in play(entry, "note(text='a'), note(text='b')", "read()").message
    assert "the note is empty" in play(entry, "note(text='')", "read()").message
    assert play(entry, "lock()", "read()").message.startswith("the state differs at Desk.")


def test_matchers_in_a_turn(case):
    entry = case("[note: {text: {contains: milk}}, warm: {degrees: {close_to: 20, within: 1}}]")
    assert play(entry, "warm(degrees=20.5), note(text='buy milk')")
    episode = played(entry, "note(text='buy milk'), warm(degrees=25)")
    assert episode.verdict.message == "argument degrees of warm: expected 20 ± 1, got 25"
    blamed = blame(entry, episode.transcript, episode.verdict)
    assert (blamed.function, "expected 20 ± 1" in blamed.text) == ("warm", True)


def test_an_order_in_a_turn(case):
    entry = case("{in_order: [note: {text: a}, lock()]}")
    assert play(entry, "note(text='a'), read(), lock()")
    assert play(entry, "lock(), note(text='a')").message == "lock() must come after note(text='a')"
    assert play(case("[note: {text: a}, lock()]"), "lock(), note(text='a')")


def test_a_choice_in_a_turn_carries_over_to_the_next(case):
    entry = case("{one_of: [no call, lock(), note: {text: a}]}", "read()")
    assert all(play(entry, each, "read()") for each in ("", "lock()", "note(text='a')"))
    assert not play(entry, "note(text='b')", "read()")
    assert not play(entry, "lock(), note(text='a')", "read()")


def test_a_last_turn_with_no_call_is_checked(case):
    entry = case("read()", "no call", "no call")
    assert play(entry, "read()", "", "")
    for turn, turns in ((1, ["lock()", ""]), (2, ["", "lock()"])):
        verdict = play(entry, "read()", *turns)
        assert (verdict.message, verdict.turn) == (
            "called lock(), where no call was expected",
            turn,
        )
    assert not play(
        case("read()", "no call", "{one_of: [no call, read()]}"), "read()", "lock()", ""
    )


@pytest.mark.parametrize("ignored", ["[made, checked]", "[notes.*.made, heat.checked]"])
def test_fields_to_ignore(case, ignored):
    case("{stamp: {text: a}}", passable=False)
    entry = case("{stamp: {text: a}}", head=f"ignore_state: {ignored}")
    assert play(entry, "stamp(text='a')")
    assert "Desk.notes[0].text" in play(entry, "stamp(text='b')").message
    assert "Desk.heat['degrees']" in play(entry, "stamp(text='a'), warm(degrees=1)").message


def test_a_matcher_cannot_be_run(tmp_path, case):
    (tmp_path / "run.yaml").write_text(
        "functions: textwrap:dedent\n"
        "cases: [{question: q, expect_results: {dedent: {text: {any: true}}}}]"
    )
    with pytest.raises(UsageError, match=r"takes one value and no `any`\. Matchers work under"):
        load_entries(cases=tmp_path / "run.yaml")
