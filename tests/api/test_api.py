"""What the public functions refuse, and how exactly they compare."""

import pytest

from pytest_bfcl import (
    Call,
    Reply,
    Step,
    Transcript,
    UsageError,
    WrongAnswer,
    assert_called,
    judge,
    load_entries,
)


@pytest.mark.parametrize(
    "reply",
    [
        {"error": {"message": "rate limit"}},
        {"choices": [{"message": {"content": "No."}}]},
        {"role": "assistant", "content": [{"type": "tool_use", "name": "f", "input": {}}]},
        None,
    ],
)
def test_what_is_no_reply_earns_no_irrelevance_credit(reply):
    with pytest.raises(UsageError, match="a reply is text"):
        judge(load_entries("irrelevance")[0], reply)


@pytest.mark.parametrize("sample", [0, -1])
def test_a_sample_has_entries(sample):
    with pytest.raises(UsageError, match="from 1 up"):
        load_entries("irrelevance", sample=sample)


def test_one_is_not_true():
    call = Call("f", {"on": 1, "flags": [{"on": True}], "size": 2.0})
    transcript = Transcript("x", ((Step(Reply(), (call,)),),))
    assert assert_called(transcript, "f", on=1, size=pytest.approx(2)) is call
    for wanted in ({"on": True}, {"flags": [{"on": 1}]}):
        with pytest.raises(WrongAnswer):
            assert_called(transcript, "f", **wanted)
