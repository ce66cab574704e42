"""What an HTTP error from a model's server means, whichever library brought it."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from pytest_bfcl.core.errors import (
    BfclError,
    ContextOverflow,
    Fault,
    HistoryRefused,
    MalformedCall,
    NotServed,
    RunAborted,
    TooManyTokensAsked,
    TransientFault,
)
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.providers.signs import ERRORS, Meaning, find

_MESSAGE_CHARACTERS = 2000
_RATE_LIMIT_SECONDS = 2.0
_BLAMES_ANSWER = re.compile(r"max_(completion_|output_|new_)?tokens|completion|output tokens")
_LIMIT = re.compile(r"(?:context length (?:is|of)|max_model_len=|at most|must be <=) ?(\d+)")
_PROMPT_TOKENS = re.compile(
    r"(?<!at least )\b(\d+) (?:input tokens|`inputs` tokens|in the messages|in your prompt"
    r"|tokens from the input)|prompt has (\d+)"
)


class OldTokenizer(RunAborted):
    """The checkpoint's tokenizer code is older than the server's transformers."""


def error_text(body: str) -> str:
    """The message inside an error body, in any of the shapes that servers use."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        found = body
    if isinstance(found, list) and len(found) == 1:
        # Gemini's shape.
        found = found[0]
    while isinstance(found, dict) and (key := {"error", "detail", "message"} & found.keys()):
        found = found["message" if found.get("message") else max(key)]
    return " ".join(str(found)[:_MESSAGE_CHARACTERS].split())


def error_for(status: int, body: str, headers: Mapping[str, str] | None = None) -> BfclError:
    headers = {name.lower(): value for name, value in (headers or {}).items()}
    text = error_text(body)
    # The body has the error's code, and the text has the message without JSON's escapes.
    sign = find(ERRORS, f"{body[: 2 * _MESSAGE_CHARACTERS]}\n{text}", status)
    assert sign is not None
    error = _error(sign.meaning, status, text)
    mends, advice = sign.mends, headers.get("x-should-retry")
    # Only a fault obeys the header: asking again after the model's failure would raise its score.
    if advice == "false" and isinstance(error, TransientFault):
        error = Fault(f"{error} (the server said not to retry)")
    elif advice == "true" and isinstance(error, Fault) and not isinstance(error, TransientFault):
        # The same request may succeed, so its history needs no mend.
        error, mends = TransientFault(str(error)), ()
    if isinstance(error, TransientFault):
        error.retry_after = _pause_asked(status, headers)
    error.status, error.mends = status, mends
    return error


def _error(meaning: Meaning, status: int, text: str) -> BfclError:
    said = f"HTTP {status}: {text}"
    match meaning:
        case Meaning.MALFORMED_CALL:
            return MalformedCall(f"the server could not parse the model's output ({said})")
        case Meaning.HISTORY_REFUSED:
            return HistoryRefused(f"the server refused an earlier reply in the history ({said})")
        case Meaning.OVERFLOW:
            return _overflow(text)
        case Meaning.TRANSIENT:
            return TransientFault(said)
        case Meaning.BAD_KEY:
            return RunAborted(f"the server refused the key ({said}). Check the key's variable.")
        case Meaning.NO_CREDIT:
            return RunAborted(f"the account is out of credit ({said})")
        case Meaning.NOT_SERVED:
            return NotServed(
                f"the server knows no such model or path ({said}). "
                "Check the model's name, and the URL, which mostly ends in /v1."
            )
        case Meaning.NO_TOOL_PARSER:
            return RunAborted(
                f"the server has no tool parser ({said}). Start it with those two flags, "
                f"or choose a {setting('format')} other than native."
            )
        case Meaning.NEEDS_RESPONSES_API:
            return RunAborted(
                f"this model needs the Responses API. Use {setting('model', 'openai-responses')} "
                f"with {setting('served_name')}, or `extends: openai-responses` in its profile "
                f"({said})"
            )
        case Meaning.NEEDS_STREAM:
            return RunAborted(f"this request must be streamed ({said}). Pass {setting('stream')}.")
        case Meaning.CANNOT_STREAM:
            return RunAborted(
                f"the server does not stream this request ({said}). "
                f"Leave out {setting('stream')}, and `stream` in the profile."
            )
        case Meaning.OLD_TOKENIZER:
            return OldTokenizer(
                f"the checkpoint's tokenizer code does not work with the server's transformers "
                f"({said})"
            )
    return Fault(said)


def _overflow(text: str) -> ContextOverflow:
    message = f"the prompt is over the context length: {text}"
    limit, prompt = _LIMIT.search(text), _PROMPT_TOKENS.search(text)
    if limit and prompt:
        room = int(limit[1]) - int(prompt[1] or prompt[2])
        return TooManyTokensAsked(message, room) if room > 0 else ContextOverflow(message)
    if _BLAMES_ANSWER.search(text) and "even without" not in text:
        return TooManyTokensAsked(message)
    return ContextOverflow(message)


def _pause_asked(status: int, headers: Mapping[str, str]) -> float | None:
    """In seconds. The SDKs of OpenAI and Anthropic, too, prefer the more exact header."""
    with suppress(KeyError, ValueError):
        milliseconds = float(headers["retry-after-ms"])
        if 0 <= milliseconds < math.inf:
            return milliseconds / 1000
    seconds = _seconds(headers.get("retry-after"))
    return _RATE_LIMIT_SECONDS if seconds is None and status == 429 else seconds


def _seconds(retry_after: str | None) -> float | None:
    """The header holds seconds or a date."""
    if not retry_after:
        return None
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except ValueError:
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
