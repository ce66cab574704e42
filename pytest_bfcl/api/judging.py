"""The checks as a metric or a reward, with no pytest run and no server."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pytest_bfcl.api.prompting import detached, format_of
from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import Fault, LimitExceeded, UsageError
from pytest_bfcl.core.records import Entry, Problem, Reply, Step, Transcript
from pytest_bfcl.core.spelling import spelled_as_keywords
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.formats.reading import without_thinking
from pytest_bfcl.judging import judge_transcript, judged
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.openai_wire import read_completion
from pytest_bfcl.run.config import OPTIONS
from pytest_bfcl.storage.recordings import formats_that_read

# Text, an assistant message in the OpenAI chat API's shape, or a Reply.
AnyReply = str | Mapping[str, Any] | Reply


def load_entries(
    *categories: str,
    version: str = DEFAULT_VERSION,
    cases: str | os.PathLike[str] | Iterable[Mapping[str, Any]] | None = None,
    columns: Mapping[str, str] | str | None = None,
    compare: str | None = None,
    sample: int | None = None,
    seed: int = 0,
) -> list[Entry]:
    """Returns the entries that the flags of the same names select. `categories` may name groups.

    `cases` may also be a data set's rows, as a list or a `datasets.Dataset`.
    """
    if sample is not None and sample < 1:
        raise UsageError(f"`sample` takes a whole number from 1 up, or None, not {sample}.")
    if compare is not None:
        compare = OPTIONS["compare"].value(compare, "`compare`", Path())
    own = []
    if cases is not None:
        from pytest_bfcl.entries.own import load_cases

        notes: list[str] = []
        paths = OPTIONS["columns"].value(columns, "`columns`", Path()) if columns else ()
        own = load_cases(cases, version, notes.append, paths)
        for note in notes:
            warnings.warn(note, stacklevel=2)
    selection = Selection(version, categories, sample=sample, seed=seed, compare=compare)
    return selection.narrow(selection.candidates(own))


def as_reply(reply: AnyReply, entry: Entry) -> Reply:
    if isinstance(reply, str):
        reply = Reply(reply)
    elif not isinstance(reply, Reply):
        try:
            reply = read_completion({"choices": [{"message": reply}]}, Prompt(entry, ()))
        except (TypeError, Fault):
            raise UsageError(
                "a reply is text, a Reply, or a dict with `content` or `tool_calls` as the OpenAI "
                "API gives them. For an SDK's message, pass `message.model_dump()`."
            ) from None
    return without_thinking(reply)


def _warn_of_call_in_text(reply: Reply, entry: Entry, format: Format) -> None:
    if isinstance(format, NativeFormat) and not reply.tool_calls:
        for name in formats_that_read(reply, entry)[:1]:
            warning = f'Text is no call in the format "native". To read it, pass format="{name}".'
            warnings.warn(warning, stacklevel=3)


def render_prompt(
    entry: Entry,
    format: str | Format | None = None,
    *,
    chat_template: str | None = None,
    tokenizer: Any = None,
    profile: str | Profile | None = None,
) -> Prompt:
    """Returns the entry's first request to a model. The arguments are those of `Episode`."""
    return Episode(
        entry, format, chat_template=chat_template, tokenizer=tokenizer, profile=profile
    ).prompt


def judge(
    entry: Entry,
    reply: AnyReply,
    format: str | Format = "native",
    *,
    chat_template: str | None = None,
    tokenizer: Any = None,
) -> Verdict:
    """Returns the verdict on one reply to a single-turn entry. For others, use `Episode`."""
    if entry.interactive:
        raise UsageError(f"{entry.id} is a conversation: step through it with Episode.")
    reader, reply = format_of(format, chat_template, tokenizer), as_reply(reply, entry)
    _warn_of_call_in_text(reply, entry, reader)
    try:
        transcript = Transcript(entry.id, ((reader.read(reply, entry),),))
    except LimitExceeded as cause:
        transcript = Transcript(entry.id, failure=Problem(cause.kind, str(cause)))
    return judge_transcript(entry, transcript)


class Episode:
    """Plays one entry a reply at a time, and runs its tools. Call `step` until `done`.

    `format` defaults to the profile's, or "native". `chat_template` (Jinja source) or `tokenizer`
    yields `Prompt.text`. `profile` adds a profile's system prompt, examples and template.

    A memory question's earlier conversations are `entry.prelude`: play each as an Episode, and
    hand its `memory` to the next.
    """

    def __init__(
        self,
        entry: Entry,
        format: str | Format | None = None,
        *,
        chat_template: str | None = None,
        tokenizer: Any = None,
        profile: str | Profile | None = None,
        memory: str | None = None,
    ) -> None:
        self.entry = entry
        with spelled_as_keywords():
            self._format = format_of(format, chat_template, tokenizer, profile)
        self._conversation = Conversation(entry, self._format, memory)
        self._judged: Transcript | None = None

    @property
    def done(self) -> bool:
        """Whether the entry needs no further reply."""
        return self._conversation.done

    @property
    def prompt(self) -> Prompt:
        """The request that the model is to answer next."""
        return detached(self._conversation.prompt)

    def step(self, reply: AnyReply) -> Step:
        """Takes the reply to `prompt`. Returns its calls and what they returned."""
        reply = as_reply(reply, self.entry)
        _warn_of_call_in_text(reply, self.entry, self._format)
        return self._conversation.answer(reply)

    @property
    def transcript(self) -> Transcript:
        """Once the episode is done, it is judged, and `grade` runs no call again."""
        if not self.done:
            return self._conversation.transcript
        self._judged = self._judged or judged(self.entry, self._conversation.transcript)
        return self._judged

    @property
    def memory(self) -> str | None:
        """In the memory categories, what the model has stored so far."""
        toolbox = self._conversation.toolbox
        return toolbox.remembered if toolbox and toolbox.instruction else None

    @property
    def verdict(self) -> Verdict:
        if not self.done:
            raise UsageError(f"{self.entry.id} is not over: call `step` until `done`.")
        return judge_transcript(self.entry, self.transcript)
