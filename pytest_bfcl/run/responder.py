"""Where a run's transcripts come from: a model, or a recording."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.records import Entry, Json, Transcript
from pytest_bfcl.run.scheduler import Job


class Responder:
    def __init__(self) -> None:
        # What decides the replies, and what to say about them beside the scores.
        self.settings: Json = {}
        self.prices: Json | None = None
        # What an earlier run learnt on reaching the model, which a replay hands on.
        self.served: Json = {}
        self.servers: list[Json] = []
        self.warnings: list[str] = []
        # When each conversation that waits for a reply began to, the longest-waiting first.
        self.in_flight: dict[Conversation, float] = {}
        self.replies = 0
        # Whether a conversation ends at its first failed turn, which no later turn can mend.
        self.ends_early = False
        # Is called after each reply, since that may have raised `concurrency`.
        self.on_reply: Callable[[], None] = lambda: None

    @property
    def concurrency(self) -> int:
        """The number of conversations to hold at present."""
        return 16

    @property
    def most_concurrency(self) -> int:
        return self.concurrency

    def skip_reason(self, entry: Entry) -> str | None:
        raise NotImplementedError

    def connect(self, stack: ExitStack, logs: Path | None, tell: Callable[[str], None]) -> None:
        """Finds or launches the server, which ends with `stack`."""

    async def open(self) -> None:
        """Runs on the loop, before the first request."""

    async def close(self) -> None:
        """Runs once, also if the source was never opened."""

    def prelude_job(
        self,
        entry: Entry,
        finished: Callable[[Entry], Transcript | None],
        keep: Callable[[Transcript], None],
    ) -> tuple[str, Job] | None:
        """The job that fills the entry's memory, if that is still to do, and a key for it."""
        return None

    async def transcript(self, entry: Entry, repeat: int) -> Transcript:
        raise NotImplementedError
