"""What turns tokens into tokens, whichever library holds the weights."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Json


@dataclass(frozen=True)
class Request:
    tokens: list[int]
    max_tokens: int
    # `temperature`, and what else the profile sets. The checkpoint's defaults fill in the rest.
    sampling: Json = field(default_factory=dict)
    seed: int = 0
    stop: tuple[str, ...] = ()
    # Beside those that end a turn in this checkpoint.
    stop_token_ids: tuple[int, ...] = ()
    # Names the conversation, if it may go on after this reply.
    conversation: str | None = None
    # Tells a request that is made again from a new one, also in another process.
    id: int = field(default_factory=itertools.count().__next__)

    @property
    def owner(self) -> str | int:
        """What is the same for all requests of one conversation."""
        return self.conversation or self.id


@dataclass(frozen=True)
class Completion:
    # With special tokens, which mark calls in many vocabularies, but not the one that ended it.
    text: str
    tokens: int
    cut_off: bool


# None stands for a request that is not finished, and is to be made again with the next call.
Outcome = Completion | Fault | None
# Is asked after each step whether to return, and is told whether a request is finished.
Until = Callable[[bool], bool]


class Engine:
    """Serves one evaluation: what it caches is valid only until the weights change."""

    library: str
    # The checkpoint's folder or hub id, or else the model's class.
    name: str
    tokenizer: Any
    context_length: int | None
    # How many conversations keep it busy.
    concurrency = 64
    # Whether it computes only once what prompts have in common. None if that is not known.
    prefix_caching: bool | None = None
    # Set from another thread, once nobody waits for the replies any more.
    cancelled = False

    def check(self, sampling: Json) -> None:
        """Raises UsageError for sampling fields that this engine cannot honour."""

    def generate(self, requests: Sequence[Request], until: Until = bool) -> Sequence[Outcome]:
        """Takes steps until all requests are finished, or `until` says to return.

        It gives up on the unfinished requests that the next call leaves out.
        """
        raise NotImplementedError

    def release(self) -> None:
        """Gives up on all unfinished requests, frees the cache, and leaves the model as it was."""


def text_tokenizer(tokenizer: Any) -> Any:
    """A multimodal model's processor holds its tokenizer."""
    return tokenizer if hasattr(tokenizer, "encode") else getattr(tokenizer, "tokenizer", None)
