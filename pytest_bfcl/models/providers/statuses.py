"""What an HTTP error from a model's server means, whichever library brought it."""

import json
import math
import re
import time
from email.utils import parsedate_to_datetime

from pytest_bfcl.errors import (
    BfclError,
    ContextOverflow,
    Fault,
    NotServed,
    RunAborted,
    TooManyTokensAsked,
    TransientFault,
)

_MESSAGE_CHARACTERS = 2000
_RATE_LIMIT_SECONDS = 2.0
_BAD_KEY = re.compile(r"API key not valid|pass a valid API key")
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")
_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)(?!_fallback)|max_model_len|max-model-len"
    r"|maximum model length|prompt is too long|exceeds the maximum number of tokens"
    r"|range of input length",
    re.IGNORECASE,
)
# A 5xx names the context also when memory, or a cache that all requests share, has run out.
_SURE_OVERFLOW = re.compile(
    r"exceed_context_size_error|exceeds the available context size|context_length_exceeded"
    r"|maximum context length is|longer than the maximum model length|prompt is too long"
)
_BLAMES_ANSWER = re.compile(r"max_(completion_|output_|new_)?tokens|completion|output tokens")
_LIMIT = re.compile(r"(?:context length (?:is|of)|max_model_len=|at most) ?(\d+)")
_PROMPT_TOKENS = re.compile(
    r"(?<!at least )\b(\d+) (?:input tokens|in the messages|in your prompt|tokens from the input)"
    r"|prompt has (\d+)"
)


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


def error_for(status: int, body: str, retry_after: str | None = None) -> BfclError:
    text = error_text(body)
    message = f"HTTP {status}: {text}"
    if status == 401 or (status == 400 and _BAD_KEY.search(text)):
        return RunAborted(f"the server refused the key ({message}). Check the key's variable.")
    if status == 402 or _NO_CREDIT.search(body):
        return RunAborted(f"the account is out of credit ({message})")
    if status in (404, 405) or 300 <= status < 400:
        return NotServed(
            f"the server knows no such model or path ({message}). "
            "Check the model's name, and the URL, which mostly ends in /v1."
        )
    if status == 400 and "--enable-auto-tool-choice" in text:
        return RunAborted(
            f"the server has no tool parser ({message}). Start it with those two flags, "
            "or choose a --bfcl-format other than native."
        )
    overflow = _SURE_OVERFLOW if status >= 500 else _OVERFLOW
    if status != 429 and overflow.search(body[: 2 * _MESSAGE_CHARACTERS]):
        return _overflow(text)
    if status in (408, 409, 429) or status >= 500:
        default = _RATE_LIMIT_SECONDS if status == 429 else None
        seconds = _seconds(retry_after)
        return TransientFault(message, default if seconds is None else seconds)
    return Fault(message)


def _overflow(text: str) -> ContextOverflow:
    message = f"the prompt is over the context length: {text}"
    limit, prompt = _LIMIT.search(text), _PROMPT_TOKENS.search(text)
    if limit and prompt:
        room = int(limit[1]) - int(prompt[1] or prompt[2])
        return TooManyTokensAsked(message, room) if room > 0 else ContextOverflow(message)
    if _BLAMES_ANSWER.search(text) and "even without" not in text:
        return TooManyTokensAsked(message)
    return ContextOverflow(message)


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
