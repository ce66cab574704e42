"""Serves cases as an OpenEnv environment. It only wraps `Episode`."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from pytest_bfcl.api.grading import grade
from pytest_bfcl.api.judging import Episode
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.formats.base import Format
from pytest_bfcl.training.rows import Cases, graded_later

try:
    from openenv.core import env_server
except ModuleNotFoundError as cause:
    raise UsageError(f"OpenEnv is not installed: {install_hint('openenv')}.") from cause


class BfclAction(env_server.Action):  # type: ignore[misc]
    # Text, or an assistant message in the OpenAI chat API's shape.
    reply: str | Json


class BfclObservation(env_server.Observation):  # type: ignore[misc]
    id: str
    messages: Sequence[Json] = ()
    tools: Sequence[Json] = ()
    text: str | None = None
    stop: Sequence[str] = ()


class BfclEnvironment(env_server.Environment):  # type: ignore[misc]
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, entries: Sequence[Entry], format: str | Format | None, **options: Any):
        super().__init__()
        self._entries, self._format, self._options = entries, format, options
        self._episode: Episode | None = None
        self._state = env_server.State()

    @property
    def state(self) -> Any:
        return self._state

    def reset(
        self, seed: int | None = None, episode_id: str | None = None, **others: Any
    ) -> BfclObservation:
        at = random.randrange(len(self._entries)) if seed is None else seed % len(self._entries)
        self._episode = Episode(self._entries[at], self._format, **self._options)
        self._state = env_server.State(episode_id=episode_id or self._entries[at].id)
        return _observation(self._episode)

    def step(
        self, action: BfclAction, timeout_s: float | None = None, **others: Any
    ) -> BfclObservation:
        if self._episode is None or self._episode.done:
            raise UsageError("no conversation is going on. Call `reset` on this connection first.")
        self._episode.step(action.reply)
        self._state.step_count += 1
        return _observation(self._episode)


def _observation(episode: Episode) -> BfclObservation:
    entry = episode.entry
    if episode.done:
        return BfclObservation(id=entry.id, done=True, reward=grade(entry, episode.transcript))
    prompt = episode.prompt
    asked = {name: getattr(prompt, name) for name in ("messages", "tools", "stop")}
    lists = {name: list(value) for name, value in asked.items()}
    return BfclObservation(id=entry.id, text=prompt.text, reward=0.0, **lists)


def openenv_app(
    cases: Cases,
    format: str | Format | None = None,
    *,
    sessions: int = 64,
    balance: bool = True,
    include_benchmark: bool = False,
    **options: Any,
) -> Any:
    """Returns OpenEnv's FastAPI application. `format` and `options` are those of `Episode`."""
    entries = graded_later(cases, include_benchmark, balance, True)
    # A wrong setting shows here, and not at a client's first request.
    Episode(entries[0], format, **options)
    environment = partial(BfclEnvironment, entries, format, **options)
    return env_server.create_fastapi_app(environment, BfclAction, BfclObservation, sessions)
