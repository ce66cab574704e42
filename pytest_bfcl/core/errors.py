"""The exception tree.

BfclError
├── UsageError            a flag, profile or case file is wrong: exit 4
├── ReplyError            the model's doing: its entry fails
│   ├── NoCallSeen
│   ├── LimitExceeded
│   ├── MalformedCall
│   ├── HistoryRefused
│   └── ContextOverflow
│       └── TooManyTokensAsked
└── Fault                 not the model's doing: its entry is an error
    ├── TransientFault        worth another try
    │   ├── BrokenStream
    │   ├── Unreachable
    │   └── TimedOut
    └── RunAborted            nothing else can succeed either: exit 2
        └── NotServed         unless another replica has the model

WrongAnswer, an AssertionError, is what the assertion helpers raise.
"""

import difflib
from collections.abc import Iterable
from typing import Any


class BfclError(Exception):
    """The base of every error that this package raises on purpose."""

    # From a model's server: the HTTP status, and the mends of the history that may help.
    status: int | None = None
    mends: tuple[Any, ...] = ()


class UsageError(BfclError):
    """A setting, an argument or a file is wrong. The message names the cause and the fix."""


class ReplyError(BfclError):
    """The model gave no usable reply, so its entry fails. `kind` becomes the verdict's kind."""

    kind = "ast_decoder:decoder_failed"

    def __init__(self, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind or self.kind


class NoCallSeen(ReplyError):
    """The format saw nothing of its own syntax in the reply."""

    def __init__(self) -> None:
        super().__init__("the reply has no tool calls")


class LimitExceeded(ReplyError):
    kind = "limit_exceeded"


class MalformedCall(ReplyError):
    """The server could not parse the model's output. Asking until it can would raise the score."""

    kind = "malformed_call"


class HistoryRefused(ReplyError):
    """The server does not take back what the model said earlier in the conversation."""

    kind = "history_refused"


class ContextOverflow(ReplyError):
    """The prompt is longer than the model's context, so the entry fails."""

    kind = "context_overflow"


class TooManyTokensAsked(ContextOverflow):
    """The prompt may fit with a smaller `max_tokens`: `room`, where the server tells."""

    def __init__(self, message: str, room: int | None = None) -> None:
        super().__init__(message)
        self.room = room


class Fault(BfclError):
    """A request failed through no doing of the model. Its entry is an error, and is not scored."""

    kind = "fault"


class TransientFault(Fault):
    """A fault that is worth another try, after `retry_after` seconds if that is given."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BrokenStream(TransientFault):
    """The server accepted the request and began a stream, which gave no whole reply."""


class Unreachable(TransientFault):
    """No connection could be made."""


class TimedOut(TransientFault):
    kind = "timeout"


class RunAborted(Fault):
    """The run has no result. From `evaluate`, `result` holds what was finished."""

    result: Any = None


class NotServed(RunAborted):
    pass


class WrongAnswer(AssertionError):
    """The model's answer failed an assertion. The message shows how it differs."""


def unknown_name(what: str, name: object, known: Iterable[str]) -> str:
    """A message for a name that is not among `known`, with the likeliest fix."""
    names = sorted(known)
    close = difflib.get_close_matches(str(name).lower(), names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return f"unknown {what} {name!r}. {hint}"
