"""A reward for training: partial credit, and none for passes that the checker gives by default."""

from typing import Any

from pytest_bfcl.api.judging import AnyReply, _warn_of_call_in_text, as_reply
from pytest_bfcl.api.prompting import format_of
from pytest_bfcl.core.errors import LimitExceeded, UsageError
from pytest_bfcl.core.records import Entry, Holds, Transcript
from pytest_bfcl.core.spelling import spelled_as_keywords
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.xlam import XlamFormat
from pytest_bfcl.judging.credit import credit
from pytest_bfcl.judging.words import TERSE


def grade(
    entry: Entry,
    reply: AnyReply | Transcript,
    format: str | Format = "native",
    *,
    chat_template: str | None = None,
    tokenizer: Any = None,
) -> float:
    """Returns a reward from 0 to 1, which is 1 only for a pass.

    For a conversation, `reply` is its transcript.
    Raises Fault where the reply cannot be judged through no doing of the model.
    """
    if isinstance(reply, Transcript):
        if reply.entry_id != entry.id:
            raise UsageError(f"the transcript is that of {reply.entry_id}, not of {entry.id}.")
        return credit(entry, reply)
    if entry.interactive:
        raise UsageError(f"{entry.id} is a conversation: grade the `transcript` of an Episode.")
    with spelled_as_keywords():
        reader = format_of(format, chat_template, tokenizer)
    reply = as_reply(reply, entry)
    _warn_of_call_in_text(reply, entry, reader)
    try:
        step = reader.read(reply, entry)
    except LimitExceeded:
        return 0.0
    earned = credit(entry, Transcript(entry.id, ((step,),)))
    # xLAM's prompt asks for `[]` where no function fits.
    asked_for = (
        isinstance(reader, XlamFormat) and step.holds == Holds.EMPTY_LIST and earned == TERSE
    )
    return 1.0 if asked_for else earned
