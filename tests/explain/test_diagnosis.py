"""Each sign of a wrong server set-up gets one warning, with its count and the likely fix."""

from dataclasses import replace

import pytest
from model_support import official

from pytest_bfcl.core.records import Reply, ToolCall, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.explain.diagnosis import diagnose
from pytest_bfcl.formats.native import NativeFormat

ENTRY = official("simple_python_0")
NAME = ENTRY.functions[0]["name"]
RIGHT = Reply(tool_calls=(ToolCall("c", NAME, "{}"),))
TAGGED = f'<tool_call>\n{{"name": "{NAME}", "arguments": {{}}}}\n</tool_call>'


def warnings(*conversations):
    """Each conversation is a list of turns, and each turn a list of replies."""
    entries, transcripts = {}, {}
    for number, turns in enumerate(conversations):
        entry = entries[str(number)] = replace(ENTRY, id=str(number))
        steps = tuple(tuple(NativeFormat().read(each, entry) for each in turn) for turn in turns)
        transcripts[entry.id] = Transcript(entry.id, steps)
    verdicts = [Verdict(name, "c", "failed") for name in entries]
    return list(diagnose("native", entries, transcripts, verdicts))


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        (Reply("", reasoning=f"I will call it. {TAGGED}"), "--reasoning-parser"),
        (Reply(None, reasoning=f"[{NAME}(base=1)]"), "--reasoning-parser"),
        (Reply(tool_calls=(ToolCall("c", f"{NAME}<|channel|>json", "{}"),)), "control token"),
        (Reply(tool_calls=(ToolCall("c", f"[TOOL_CALLS]{NAME}", "{}"),)), "--tool-call-parser"),
        (Reply(tool_calls=(ToolCall("c", NAME, ""),)), "empty arguments"),
    ],
)
def test_one_warning_with_the_count(reply, fix):
    [warning] = warnings(*[[[reply]]] * 6)
    assert warning.startswith("6 entries")
    assert fix in warning


def test_a_call_that_was_only_weighed_is_no_sign():
    weighed = f"Perhaps {TAGGED}, or not."
    replies = [replace(RIGHT, reasoning=weighed), Reply("No tool fits.", reasoning=weighed)]
    assert warnings(*([[each]] for each in replies)) == []
