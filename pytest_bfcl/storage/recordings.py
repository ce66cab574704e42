"""Reads the official harness's result files, and works out how their replies were asked for."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.errors import LimitExceeded, UsageError
from pytest_bfcl.core.files.userfiles import read_json_records
from pytest_bfcl.core.records import Entry, Json, Problem, Reply, Step, ToolCall, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.benchmark.rows import repeated_id
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.formats.schemas import api_names
from pytest_bfcl.storage.early_results import LEGACY_VERSIONS, SUCCESSOR, current_id
from pytest_bfcl.storage.folder import file_name

# Protocol: how the official harness stores a failed request.
STORED_ERROR = "Error during inference"
# The field in which our own result files say what the official ones leave to be guessed.
OUR_FIELD = "pytest_bfcl"
USAGE_FIELDS = ("input_token_count", "output_token_count", "latency")
_RESULT_FILE = re.compile(
    r"(?:BFCL|gorilla_openfunctions)_(v\d+)_(?:test_(?<=_v1_test_))?(.+)_result\.jsonl?",
    re.IGNORECASE,
)
_GROUP_FOLDERS = {"non_live", "live", "multi_turn", "agentic", "format_sensitivity", "own"}
_REPLIES_TO_TRY = 400
_STRAY_SHARE = 0.05
_ENOUGH_REPLIES = 20


@dataclass(frozen=True)
class ResultFiles:
    model: str
    version: str
    # By id, cut down to the fields that we read.
    rows: dict[str, Json]
    # Where each row stands that repeats an id, by the id that it was given.
    repeated: dict[str, str]
    # The files are from before `version`.
    legacy: bool


def _model_folder(path: Path) -> Path:
    """Below a group's folder there may be more, named for the category: `agentic/memory/kv`."""
    for folder in path.parents[:3]:
        if folder.name in _GROUP_FOLDERS:
            return folder.parent
        if f"_{folder.name}_" not in path.name:
            break
    return path.parent


def _files_under(folder: Path) -> Iterator[Path]:
    """Through links too, as in a hub's snapshot, and into each folder once."""
    seen: set[Path] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders.sort(key=lambda name: (Path(parent, name).is_symlink(), name))
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
        else:
            seen.add(real)
            yield from (Path(parent, name) for name in names)


def read_result_files(path: Path, model: str | None, version: str | None = None) -> ResultFiles:
    """`model` picks among the folders of several models. `version` counts for legacy files."""
    if not path.exists():
        raise UsageError(f"{setting('replay')}: {path} does not exist.")
    whole = Path(os.path.normpath(path.absolute()))
    candidates = sorted(_files_under(whole)) if path.is_dir() else [whole]
    found = {each: name for each in candidates if (name := _RESULT_FILE.fullmatch(each.name))}
    if not found:
        raise UsageError(
            f"{setting('replay')}: {path} is no run folder, and has no BFCL_v*_*_result.json files."
        )
    folders = sorted(set(map(_model_folder, found)))
    chosen = [each for each in folders if each.name == file_name(model or "")] or folders
    if len(chosen) > 1:
        names = ", ".join(each.name for each in folders[:8])
        raise UsageError(
            f"{setting('replay')}: {path} has several models' results ({names}). Name one's folder."
        )
    files = [each for each in found if _model_folder(each) == chosen[0]]
    versions = {found[each][1].lower() for each in files}
    if len(versions) > 1:
        raise UsageError(
            f"{setting('replay')}: {chosen[0]} mixes BFCL {' and '.join(sorted(versions))}. "
            "Move each version's files to a folder of its own."
        )
    legacy = (stated := versions.pop()) in LEGACY_VERSIONS
    version = (version or SUCCESSOR) if legacy else stated
    rows: dict[str, Json] = {}
    repeated = {}
    seen: Counter[str] = Counter()
    for file in files:
        for position, (line, row) in enumerate(read_json_records(file)):
            if legacy:
                row["id"] = current_id(row, found[file][2], position, version)
            if not isinstance(row.get("id"), str) or "result" not in row:
                raise UsageError(f"{file}:{line}: a result needs an `id` and a `result`.")
            seen[row["id"]] += 1
            entry_id = repeated_id(row["id"], seen[row["id"]])
            if entry_id != row["id"]:
                repeated[entry_id] = f"{file}:{line}"
            fields = ("result", "reasoning_content", OUR_FIELD, *USAGE_FIELDS)
            rows[entry_id] = {name: row[name] for name in fields if name in row}
    folder = chosen[0].parent if chosen[0].name == "result" else chosen[0]
    return ResultFiles(model or folder.name, version, rows, repeated, legacy)


def _at(value: Any, position: tuple[int, ...]) -> Any:
    """A multi-turn entry's figures are nested as its replies are."""
    try:
        for index in position:
            value = value[index] if isinstance(value, list) else None
    except IndexError:
        return None
    return value


def _reply(row: Json, *position: int) -> Reply:
    stored = _at(row["result"], position)
    figures = [_at(row.get(name), position) for name in USAGE_FIELDS]
    tokens_in, tokens_out, latency = (
        each if isinstance(each, int | float) and 0 <= each < 1e15 else 0 for each in figures
    )
    reasoning = _at(row.get("reasoning_content"), position)
    calls: tuple[ToolCall, ...] = ()
    if isinstance(stored, list) and all(isinstance(each, dict) and each for each in stored):
        pairs = (next(iter(each.items())) for each in stored)
        calls = tuple(
            ToolCall(
                f"call{index:05}", name, given if isinstance(given, str) else json.dumps(given)
            )
            for index, (name, given) in enumerate(pairs)
        )
        text = None
    else:
        text = stored if stored is None or isinstance(stored, str) else json.dumps(stored)
    thinking = reasoning if isinstance(reasoning, str) else ""
    return Reply(
        text, calls, thinking, False, int(tokens_in), int(tokens_out), latency, stored == []
    )


def stored_transcript(entry: Entry, row: Json) -> Transcript:
    """The stored replies, not yet read as calls."""
    result = row["result"]
    ours = row.get(OUR_FIELD)
    if isinstance(ours, dict) and isinstance(failure := ours.get("failure"), str):
        return Transcript(entry.id, failure=Problem(failure, str(result).partition(": ")[2]))
    if isinstance(result, str) and result.startswith(STORED_ERROR):
        return Transcript(entry.id, fault=Problem("fault", result[:600]))
    if not entry.interactive:
        return Transcript(entry.id, ((Step(_reply(row)),),))
    is_turns = isinstance(result, list) and all(isinstance(turn, list) for turn in result)
    if not is_turns or (entry.kind == "agentic" and len(result) != 1):
        problem = Problem(f"{entry.kind}:inference_error", "the result is not a list of turns")
        return Transcript(entry.id, failure=problem)
    return Transcript(
        entry.id,
        tuple(
            tuple(Step(_reply(row, turn, step)) for step in range(len(steps)))
            for turn, steps in enumerate(result)
        ),
    )


def _replies(
    entries: Sequence[Entry], stored: Mapping[str, Transcript]
) -> Iterator[tuple[Entry, Reply]]:
    return ((e, step.reply) for e in entries if e.id in stored for step in stored[e.id].steps)


def formats_that_read(reply: Reply, entry: Entry) -> list[str]:
    """The text formats that find a call to one of the entry's functions in the reply."""
    text, found = reply.text or "", []
    offered = {name for pair in api_names(entry).items() for name in pair if name in text}
    for name, kind in FORMATS.items() if offered else ():
        # CodeGeeX4's reader also takes the bare JSON of other formats.
        if name != "native" and (name != "codegeex4" or "```json" in text):
            with suppress(LimitExceeded):
                if any(call.name in offered for call in kind().read(reply, entry).calls):
                    found.append(name)
    return found


def infer_format(entries: Sequence[Entry], stored: Mapping[str, Transcript]) -> str:
    """The format that reads calls to offered functions in clearly more replies than any other."""
    replies = list(_replies(entries, stored))
    # No text format stores calls as data. A few such rows may still be strays.
    as_data = sum(bool(reply.tool_calls) for _, reply in replies)
    if as_data > _STRAY_SHARE * len(replies):
        return "native"
    sampled = replies[:: len(replies) // _REPLIES_TO_TRY + 1]
    votes = Counter(name for entry, reply in sampled for name in formats_that_read(reply, entry))
    (best, most), (second, fewer) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    if most and (as_data or most <= 2 * fewer):
        second = "native" if as_data else second
        raise UsageError(
            f"{setting('replay')}: the replies could be in format {best} or {second}. "
            f"Say which with {setting('format')}."
        )
    if most:
        return best
    return "native" if as_data or any(reply.listed_no_calls for _, reply in replies) else "python"


def require_readable(
    entries: Sequence[Entry], stored: Mapping[str, Transcript], guessed: str
) -> None:
    """A score of 0% under a guessed format says more about the guess than about the model."""
    wanting = (e for e in entries if e.kind != "agentic" and e.expected != ExpectedRelevance(False))
    firsts = [(e, step.reply) for e in wanting for step in islice(stored[e.id].steps, 1)]
    sampled = firsts[:: len(firsts) // _REPLIES_TO_TRY + 1]
    reader, unread = FORMATS[guessed](), []
    for entry, reply in sampled:
        with suppress(LimitExceeded):
            if not (reply.tool_calls or reader.read(reply, entry).calls):
                unread.append((entry, reply.text or ""))
    # A few replies in plain words are a model's failures in any format.
    naming = [(e, text) for e, text in unread if any(d["name"] in text for d in e.functions)]
    telling = naming or (unread if len(unread) >= _ENOUGH_REPLIES else [])
    if telling and len(sampled) - len(unread) <= _STRAY_SHARE * len(sampled):
        entry, text = telling[0]
        raise UsageError(
            f"{setting('replay')}: almost no reply can be read in the format that was guessed, "
            f"{guessed}. The reply to {entry.id} is {text[:120]!r}. Name the format with "
            f"{setting('format')}: {', '.join(FORMATS)}, or one of your own."
        )


def infer_underscores(
    entries: Sequence[Entry], stored: Mapping[str, Transcript], usual: bool
) -> bool:
    """Whether dotted names were offered with underscores: `usual`, unless the replies say no."""
    spelled: Counter[bool] = Counter()
    for entry, reply in _replies(entries, stored):
        said = " ".join(call.name for call in reply.tool_calls) or reply.text or ""
        for name, api_name in api_names(entry).items():
            if name != api_name:
                spelled[False] += name in said
                spelled[True] += api_name in said
    return usual != (spelled[not usual] > 2 * spelled[usual] + 2)
