"""What all training rows share: which entries may be exported, and how a prompt is a column."""

import json
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pytest_bfcl.api.judging import load_entries
from pytest_bfcl.api.prompting import format_of
from pytest_bfcl.core.answers import NO_CALL, Answer
from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import CALLS, Entry, Json
from pytest_bfcl.core.spelling import spelled_as_keywords
from pytest_bfcl.core.wording import count, named
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.entries.selection import shuffled_rank
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json

# Entries, a data set's rows, or the path of a case file or folder.
Cases = Iterable[Entry] | Iterable[Mapping[str, Any]] | str | os.PathLike[str]
_PACKED = "bfcl_entry"


def exported(cases: Cases, include_benchmark: bool) -> list[Entry]:
    entries: Any = cases if isinstance(cases, str | os.PathLike) else [*cases]
    if not (isinstance(entries, list) and all(isinstance(each, Entry) for each in entries)):
        with spelled_as_keywords():
            entries = load_entries(cases=entries)
    if not entries:
        raise UsageError("there is no entry to make rows from. Of a run, only passed ones count.")
    official = [entry.id for entry in entries if entry.published is not None]
    if official and not include_benchmark:
        raise UsageError(
            f"the rows would hold {count(len(official), 'entry')} of the benchmark, such as "
            f"{official[0]}, and a model that trains on an entry can no longer be scored on it. "
            "Use cases of your own, or pass `include_benchmark=True`."
        )
    return list(entries)


def row_format(
    format: str | Format | None,
    chat_template: str | None,
    tokenizer: Any,
    profile: str | Profile | None,
) -> Format:
    """With a template, the default is that of evaluating a model in memory."""
    if format is None and profile is None and (chat_template or tokenizer is not None):
        format = "auto"
    with spelled_as_keywords():
        return format_of(format, chat_template, tokenizer, profile)


def prompt_column(prompt: Prompt, tokenizer: Any) -> str | list[Json]:
    """Trainers tokenize text with special tokens added, which must not double the template's."""
    if prompt.text is None:
        return list(prompt.messages)
    if prompt.prefix and callable(tokenizer):
        return prompt.text.removeprefix(tokenizer.decode(tokenizer("")["input_ids"]))
    return prompt.text


def longest_answer(entry: Entry, writer: Format) -> str:
    """Of the replies that a right answer has, without any words or thinking."""
    turns = (reference_calls(entry, turn) for turn in range(len(entry.turns)))
    groups = (
        each for calls in turns for each in ([[c] for c in calls] if entry.interactive else [calls])
    )
    return max(
        (writer.spell(each, entry).text or "" for each in groups if each), key=len, default=""
    )


def _unbalanced(entries: Sequence[Entry]) -> dict[str, str]:
    """With these, a constant refusal would earn most of the reward."""
    idle = [
        e
        for e in entries
        if e.expected == NO_CALL or Answer() in getattr(e.expected, "answers", ())
    ]
    summaries = {each.id for each in idle if CALLS in each.turns[0].messages[-1]}
    others = sorted(
        (e.id for e in idle if e.id not in summaries), key=lambda e: shuffled_rank(e, 0)
    )
    surplus = others[len(entries) - len(idle) :]
    kept = "(`balance=False` keeps it)"
    return dict.fromkeys(sorted(summaries), f"it only puts a tool's result into words {kept}") | (
        dict.fromkeys(surplus, f"it expects no call, as over half of the rows would {kept}")
    )


def report_left_out(reasons: Mapping[str, str], total: int) -> None:
    if not reasons:
        return
    by_reason = defaultdict(list)
    for key, reason in reasons.items():
        by_reason[reason].append(key)
    examples = "; ".join(
        f"{named(ids, 1)}: {reason}" for reason, ids in list(by_reason.items())[:4]
    )
    if len(reasons) == total:
        raise UsageError(f"no entry gives a row. {examples}")
    warnings.warn(f"Left out {len(reasons):,} of {count(total, 'entry')}. {examples}", stacklevel=3)


def graded_later(
    cases: Cases, include_benchmark: bool, balance: bool, conversations: bool, otherwise: str = ""
) -> list[Entry]:
    """The entries that a reward can grade. `otherwise` says what to do with a conversation."""
    entries = exported(cases, include_benchmark)
    left_out = {}
    for entry in entries:
        if entry.interactive and not conversations:
            left_out[entry.id] = f"it is a conversation, {otherwise}"
        elif entry.prelude or (entry.interactive and entry.uses_web):
            left_out[entry.id] = "it needs the web, or a memory of earlier conversations"
    if balance:
        left_out |= _unbalanced([entry for entry in entries if entry.id not in left_out])
    report_left_out(left_out, len(entries))
    return [entry for entry in entries if entry.id not in left_out]


def packed(entry: Entry, **settings: Any) -> str:
    """A whole entry as text, which any table stores unchanged and any process can read."""
    return dumps({_PACKED: entries_to_json([entry])} | settings)


@lru_cache(maxsize=256)
def unpacked(text: str) -> tuple[Entry, Json]:
    """The entry and the settings."""
    try:
        settings = json.loads(text)
        return entries_from_json(settings.pop(_PACKED))[0], settings
    except (ValueError, TypeError, LookupError, AttributeError):
        raise UsageError(
            f"{text!r:.60} is no entry that this release of pytest-bfcl wrote into a row. "
            "Make the rows again, with the function that goes with this reward."
        ) from None


def is_packed(prompt: object) -> bool:
    return isinstance(prompt, str) and prompt.startswith(f'{{"{_PACKED}":')
