"""What a format hands to a provider, and what a profile may change in it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Call, Entry, Json
from pytest_bfcl.formats.chat_template import ChatTemplate

_encoded_tool = once_per_doc(json.dumps)


class Tools(list[Json]):
    """Functions as the OpenAI API takes them. Most of a request's bytes, so encoded once."""

    @cached_property
    def json(self) -> str:
        return f"[{', '.join(map(_encoded_tool, self))}]"


class Messages(list[Json]):
    """A conversation so far. Its requests share `encoded`, so that each message is encoded once."""

    def __init__(self, messages: Sequence[Json] = (), encoded: list[str] | None = None) -> None:
        super().__init__(messages)
        self._encoded = [] if encoded is None else encoded

    @property
    def json(self) -> str:
        self._encoded += map(json.dumps, self[len(self._encoded) :])
        return f"[{', '.join(self._encoded[: len(self)])}]"


@dataclass(frozen=True, slots=True)
class Prompt:
    """One request: `text` for a completions endpoint if there is any, else messages and tools."""

    entry: Entry
    # In the OpenAI chat API's shape.
    messages: Sequence[Json]
    tools: Tools = field(default_factory=Tools)
    text: str | None = None
    # The special tokens that `text` starts with, which a server must not add again.
    prefix: str = ""
    stop: tuple[str, ...] = ()
    stop_token_ids: tuple[int, ...] = ()
    # Where the conversation stands, counted from 0.
    turn: int = 0
    step: int = 0
    # Tags of the reply that may be special tokens, which a server must leave in the text.
    markers: tuple[str, ...] = ()
    # The values of `from_result` so far, which a right answer needs.
    latest: Json = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Example:
    """A worked example, shown as an earlier turn. Its answer is `assistant`, or `calls`."""

    user: str
    assistant: str = ""
    calls: tuple[Call, ...] = ()
    functions: tuple[Json, ...] = ()


@dataclass(frozen=True)
class PromptStyle:
    """`{functions}` in either text, and `{question}` in `user`, are filled in."""

    system: str | None = None
    user: str | None = None
    examples: tuple[Example, ...] = ()
    # Loads the chat template. Not called for a run that sends nothing.
    template: Callable[[], ChatTemplate] | None = None
    # Leaves the framing to the server's chat endpoint, for a format that has its own.
    chat: bool = False

    @property
    def stock(self) -> bool:
        return self.system is None and self.user is None and not self.examples
