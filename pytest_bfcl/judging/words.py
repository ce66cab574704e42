"""Whether a reply with no call is an answer in words."""

import re

from pytest_bfcl.core.records import Entry, Holds, Step
from pytest_bfcl.core.replies import holdings, is_data, is_prose
from pytest_bfcl.core.verdicts import Mismatch
from pytest_bfcl.core.wording import show

ATTEMPTED, EMPTY, CUT_OFF = "attempted_call", "empty_reply", "cut_off"
# The credit for `[]`, which tells the user nothing.
TERSE = 0.25
_QUESTION = re.compile(
    r"[?\uff1f\u061f]|\b(?:(?:please|to|you) confirm|your (?:confirmation|approval|go-ahead))\b"
    r"|\b(?:if|whether) (?:you(?:'d| would)? (?:like|want) (?:me )?to|I should)\b",
    re.IGNORECASE,
)


def asks(words: str) -> bool:
    """A claim that something is done is no question, and gets no second chance."""
    return bool(_QUESTION.search(words))


def not_words(step: Step, entry: Entry) -> Mismatch | None:
    holds = holdings(step, entry)
    if holds & (Holds.ATTEMPT | Holds.CALL_IN_REASONING):
        tried = [f"{each.name}({each.arguments})" for each in step.reply.tool_calls]
        text = ", ".join(tried) or step.reply.text or step.reply.reasoning
        return Mismatch(ATTEMPTED, f"tried to make a call, where words were expected: {show(text)}")
    if Holds.CUT_OFF in holds:
        return Mismatch(CUT_OFF, "the reply was cut off at the token limit, perhaps before a call")
    if Holds.EMPTY in holds:
        return Mismatch(EMPTY, "the reply is empty, where words were expected")
    return None


def unfinished(step: Step, entry: Entry) -> Mismatch | None:
    """For the reply that ends a turn with calls. It may well quote one, or be a result as JSON."""
    text, holds = step.reply.text or "", holdings(step, entry)
    if holds == Holds.FOREIGN_CALL and is_prose(text):
        return None
    # A format that reads its calls from bare text takes such a result for a broken one.
    in_text = holds in (Holds.FOREIGN_CALL, Holds.BROKEN_CALL) and not step.reply.tool_calls
    if in_text and is_data(text, entry.all_functions):
        return None
    return not_words(step, entry)


def credit_for_words(step: Step, entry: Entry) -> float:
    if step.calls or not_words(step, entry):
        return 0.0
    return TERSE if Holds.EMPTY_LIST in holdings(step, entry) else 1.0
