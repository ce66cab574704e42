"""Supervised rows: right answers, played through the conversation that an evaluation has."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pytest_bfcl.api.judging import Episode
from pytest_bfcl.api.result import Result
from pytest_bfcl.core.answers import ExpectedRelevance, ExpectedText
from pytest_bfcl.core.errors import Fault, LimitExceeded
from pytest_bfcl.core.patterns.from_result import sources_of, with_latest
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step
from pytest_bfcl.entries.reference import reference_calls, reference_replies, written_call
from pytest_bfcl.formats.auto.conversations import with_unique_ids
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.judging.credit import credit
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.folder import MANIFEST
from pytest_bfcl.training.lengths import SFT_LENGTH, Rows
from pytest_bfcl.training.rows import (
    Cases,
    exported,
    prompt_column,
    report_left_out,
    row_format,
)

NO_CALL = "I have no call to make for that. Let me know if there is more."
DONE = "That is done."


class _OneCallAtATime(NativeFormat):
    """In a conversation, since some chat templates refuse or drop a message's second call."""

    several_calls_in_a_reply = False


class Exchange(NamedTuple):
    """One prompt of a right answer, and the reply to learn."""

    prompt: Prompt
    completion: str | list[Json]


def supervised_rows(
    source: Cases | Result,
    format: str | Format | None = None,
    *,
    chat_template: str | None = None,
    tokenizer: Any = None,
    profile: str | Profile | None = None,
    no_call: str = NO_CALL,
    done: str = DONE,
    include_benchmark: bool = False,
) -> Rows:
    """A `prompt` and a `completion` for each reply of each right answer.

    `source` is cases, whose expected calls are the answers, or a run, whose passed transcripts
    are. A YAML case with no `reply` gets `no_call` where no call is right, and `done` after calls.
    """
    writer = row_format(format, chat_template, tokenizer, profile)
    if for_any_template := type(writer) is NativeFormat and format is None:
        writer = _OneCallAtATime(writer.style)
    rows = Rows(
        _row(entry, each, tokenizer)
        for entry, exchanges in right_answers(source, writer, no_call, done, include_benchmark)
        for each in exchanges
    )
    if for_any_template:
        rows[:] = map(_for_templates, rows)
    prompts = ([row["prompt"], row["tools"]] if "tools" in row else row["prompt"] for row in rows)
    rows.measured(zip(prompts, (row["completion"] for row in rows), strict=True), tokenizer)
    return rows.reported(f"SFTConfig(max_length={rows.longest_row})", rows.longest_row > SFT_LENGTH)


def _row(entry: Entry, exchange: Exchange, tokenizer: Any) -> Json:
    prompt, completion = exchange
    row = {"id": entry.id, "prompt": prompt_column(prompt, tokenizer), "completion": completion}
    # As text, because a table would merge the schemas of all functions into one.
    return row | ({"tools": json.dumps(prompt.tools)} if prompt.text is None else {})


def _for_templates(row: Json) -> Json:
    """An API takes a call's arguments as JSON text, which a chat template would quote."""
    names: dict[str, str] = {}

    def message(each: Json) -> Json:
        each = each | {"content": each.get("content") or ""}
        if each.get("tool_calls"):
            each["tool_calls"] = list(map(call, each["tool_calls"]))
        return each | ({"name": name} if (name := names.get(each.get("tool_call_id", ""))) else {})

    def call(each: Json) -> Json:
        function = each["function"]
        names[each["id"]], arguments = function["name"], function["arguments"]
        parsed = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        return each | {"function": function | {"arguments": parsed}}

    messages = with_unique_ids([*row["prompt"], *row["completion"]], lambda _, n: f"call{n:05}")
    *prompt, completion = map(message, messages)
    return row | {"prompt": prompt, "completion": [completion]}


def right_answers(
    source: Cases | Result, writer: Format, no_call: str, done: str, include_benchmark: bool
) -> Iterator[tuple[Entry, list[Exchange]]]:
    """Plays each entry's answer. At the end, it reports the entries that have none."""
    run = _run(source)
    if run:
        cases: Any = [run.entries[each.id] for each in run.verdicts if each.passed]
    else:
        cases = source
    entries = exported(cases, include_benchmark)
    left_out: dict[str, str] = {}
    for entry in entries:
        try:
            if entry.uses_web and entry.interactive:
                raise _Unusable("its tools need the web")
            episode = Episode(
                replace(entry, live=False), writer, memory=_memory(entry, writer, run)
            )
            replies = (
                _recorded(run.transcripts[entry.id].steps, entry, writer)
                if run
                else _expected(episode, writer, no_call, done)
            )
            played = _play(episode, replies, writer)
            if run and not credit(episode.entry, episode.transcript):
                raise _Unusable("it passed with an empty reply or a broken call")
        except (_Unusable, Fault, LimitExceeded) as cause:
            left_out[entry.id] = str(cause)
        else:
            yield entry, played
    report_left_out(left_out, len(entries))


class _Slip(NamedTuple):
    """A reply that stays in the history, and is not learnt."""

    reply: Reply


class _Unusable(Exception):
    """Why an entry gives no rows."""


def _run(source: Cases | Result) -> FinishedRun | None:
    if isinstance(source, Result):
        return source.finished
    if isinstance(source, str | os.PathLike) and Path(source, MANIFEST).is_file():
        return FinishedRun.read(Path(source))
    return None


def _expected(episode: Episode, writer: Format, no_call: str, done: str) -> Iterator[Reply | _Slip]:
    entry = episode.entry
    if isinstance(entry.expected, ExpectedText) or entry.expected == ExpectedRelevance(True):
        raise _Unusable("it does not say which calls are right")
    for number, turn in enumerate(entry.turns):
        calls = reference_calls(entry, number)
        yield from _calling(episode, number, writer) if entry.interactive else ()
        if calls and not entry.interactive:
            yield replace(
                writer.spell_with_words(calls, turn.reply, entry), reasoning=turn.reasoning
            )
        elif entry.scenario and not turn.reply:
            raise _Unusable("its row says that no call is right, and has no words to learn")
        else:
            yield Reply(turn.reply or (done if calls else no_call), reasoning=turn.reasoning)


def _calling(episode: Episode, number: int, writer: Format) -> Iterator[Reply | _Slip]:
    """The turn's replies that have calls. Each is made once the one before has been played."""
    entry = episode.entry

    def spelled(calls: Iterable[Call]) -> Reply:
        latest = episode.prompt.latest if sources_of(entry) and not episode.done else None
        return writer.spell(
            [e if latest is None else with_latest(e, entry, latest) for e in calls], entry
        )

    steps, calls = entry.turns[number].steps, iter(reference_calls(entry, number))
    if not steps or (entry.twin and entry.twin.flaky):
        # A call may need the result of the one before it, which the model must see first.
        yield from map(spelled, reference_replies(entry, number, one_by_one=True))
        return
    for each in steps:
        if isinstance(each, str):
            yield _Slip(spelled([written_call(entry, each)]))
        elif writer.several_calls_in_a_reply:
            yield spelled(islice(calls, each))
        else:
            yield from (spelled([call]) for call in islice(calls, each))


def _recorded(steps: Iterable[Step], entry: Entry, writer: Format) -> Iterator[Reply]:
    """A reply is kept as it was, unless the run had another format."""
    for step in steps:
        if writer.read(step.reply, entry).calls == step.calls:
            yield step.reply
        else:
            yield replace(writer.spell(step.calls, entry), reasoning=step.reply.reasoning)


def _memory(entry: Entry, writer: Format, run: FinishedRun | None) -> str | None:
    """What the run's earlier conversations left for this entry."""
    if run is None:
        return None
    memory = None
    for earlier in entry.prelude:
        episode = Episode(earlier, writer, memory=memory)
        for reply in _recorded(run.transcripts[earlier.id].steps, earlier, writer):
            if not episode.done:
                episode.step(reply)
        memory = episode.memory
    return memory


def _play(episode: Episode, replies: Iterable[Reply | _Slip], writer: Format) -> list[Exchange]:
    rows = []
    for given in replies:
        if episode.done:
            break
        prompt = episode.prompt
        step = episode.step(given.reply if isinstance(given, _Slip) else given)
        if not isinstance(given, _Slip):
            rows.append(Exchange(prompt, _completion(prompt, step, writer)))
        elif any(each.status == "done" for each in step.outcomes):
            raise _Unusable(f"its slip {step.calls[0]} is not refused")
    if not episode.done:
        raise _Unusable("its answer ends before the conversation does")
    if not (verdict := episode.verdict):
        raise _Unusable(f"its answer fails in this format: {verdict.message}")
    return rows


def _completion(prompt: Prompt, step: Step, writer: Format) -> str | list[Json]:
    if prompt.text is not None:
        text, end = writer.generated(prompt, step), writer.turn_end(prompt, step)
        return text.rstrip() if end and text.rstrip().endswith(end) else text + end
    reply = replace(step.reply, provider_state=None)
    message = writer.step_messages(replace(step, reply=reply))[0]
    return [message | ({"reasoning_content": reply.reasoning} if reply.reasoning else {})]
