"""The memory and web-search check: the final message holds an expected answer, as whole words."""

import re

from pytest_bfcl.core.answers import ExpectedText
from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.verdicts import Difference, Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.expectations import choices

_IGNORED = str.maketrans("'", '"', ",./-_*^()")
# The official error types.
_NO_FINAL_MESSAGE = "agentic:no_last_message"
_NOT_FOUND = "agentic:answer_not_found"


def _plain(text: str) -> str:
    return text.translate(_IGNORED).lower()


def check_final_answer(
    entry: Entry, expected: ExpectedText, transcript: Transcript
) -> Mismatch | None:
    replies = [step.reply for step in transcript.steps if not step.calls]
    if not replies or not (replies[-1].text or replies[-1].tool_calls):
        return Mismatch(_NO_FINAL_MESSAGE, "gave no final message")
    last = replies[-1]
    # Officially a tool call with broken arguments counts as the final message.
    text = str({c.name: c.arguments for c in last.tool_calls[:1]} or last.text)
    said = _plain(text)
    if any(re.search(rf"\b{re.escape(_plain(answer))}\b", said) for answer in expected.answers):
        return None
    difference = Difference("final message", choices(expected.answers), shorten(text))
    message = "the final message holds no expected answer"
    return Mismatch(_NOT_FOUND, message, differences=(difference,))
