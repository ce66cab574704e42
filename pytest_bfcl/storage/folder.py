"""The run folder: one writer at a time, and each transcript on disk as its entry ends."""

import errno
import json
import os
import re
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import filelock

from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import BfclError, RunAborted, UsageError
from pytest_bfcl.core.files.userfiles import read_json, read_json_records
from pytest_bfcl.core.records import Entry, Json, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.storage import codec
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json
from pytest_bfcl.storage.migrations.runs import as_today, upgraded_manifest, upgraded_trial
from pytest_bfcl.storage.moving import Move, find_move, moved
from pytest_bfcl.storage.outcome import RunOutcome, outcome_from_json, outcome_to_json

# Those of pytest's own options that a manifest keeps.
PYTEST_SELECTING = ("keyword", "markexpr", "deselect", "lf")
# The setting that says whether dotted function names were offered with underscores.
UNDERSCORES = "underscored_names"
MANIFEST = "run.json"
OWN_CASES = "cases.json"
TRANSCRIPTS = "transcripts.jsonl"
VERDICTS = "verdicts.jsonl"
TRIAL_VERDICTS = "trial-verdicts.jsonl"
SUMMARY = "summary.json"
# Written after the verdicts, and so the mark of a finished run.
OUTCOME = "outcome.json"
BASELINE = "baseline.json"
BASELINE_TRANSCRIPTS = "baseline-transcripts.jsonl"
_LOCK = ".lock"


@dataclass(frozen=True)
class Manifest:
    """What is known when a run starts. Written before the first request."""

    # What decides the verdicts: the model's settings and the benchmark's version.
    settings: Json
    # The flags that chose the model and the entries, for resuming and rerunning.
    options: Json
    # The selected ids of each category, and how many entries that has in full.
    selected: dict[str, list[str]] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    prices: Json | None = None
    # Of a shard: tells the whole selection that it is a part of.
    selection_digest: str | None = None
    started: str = field(default_factory=lambda: time.strftime("%Y-%m-%dT%H:%M:%S%z"))
    # Learnt on reaching the model: the checkpoint that the server names, and the chat template.
    served: Json = field(default_factory=dict)
    # That of the folder that it was read from.
    format_version: int = FORMAT_VERSION
    # The `project`'s folder, and the one in it that was the `start` of the command.
    places: Json = field(default_factory=dict)
    # By category, a digest of each row of a data set that could not be read.
    left_out: dict[str, list[str]] = field(default_factory=dict)

    @property
    def sources(self) -> list[str]:
        """Where the own cases were loaded from, relative to the project."""
        places = [*self.options.get("cases", ()), *self.options.get("paths", ())]
        project, start = (self.places.get(key, ".") for key in ("project", "start"))
        paths = {Path(os.path.relpath(Path(start, each), project)).as_posix() for each in places}
        return sorted(paths | {"(rows)"} if self.options.get("rows") else paths)


def file_name(text: str) -> str:
    """A model's or category's name as one path component."""
    name = re.sub(r"[^\w.+@=-]", "_", text).strip(".")[-100:] or "_"
    # The same bytes on disk in every locale, and few enough for any file system.
    return os.fsdecode(name.encode()[-200:].decode(errors="ignore").encode())


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = filelock.FileLock(path / _LOCK, thread_local=False)
        self._appending = threading.Lock()
        self._transcripts: int | None = None

    @classmethod
    def create(cls, path: Path) -> "RunFolder":
        folder = cls(path)
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as cause:
            raise _unwritable(path, cause) from None
        folder.lock()
        if folder._holds_results():
            folder.close()
            raise UsageError(
                f"{path} holds a run already. Choose another folder, or finish that run with "
                f"{setting('resume', path)}"
            )
        return folder

    @classmethod
    def create_under(cls, parent: Path, model: str) -> "RunFolder":
        stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{file_name(model)}"
        path, number = parent / stem, 1
        while True:
            try:
                path.mkdir(parents=True)
            except FileExistsError:
                number += 1
                path = parent / f"{stem}-{number}"
                continue
            except OSError:
                pass  # `create` meets the same error, and words it.
            return cls.create(path)

    def _holds_results(self) -> bool:
        """A run that never got a reply leaves nothing to lose."""
        transcripts = self.path / TRANSCRIPTS
        if (self.path / MANIFEST).exists():
            return transcripts.exists() and transcripts.stat().st_size > 0
        ours = (TRANSCRIPTS, VERDICTS, SUMMARY, OUTCOME, "result", "score")
        return any((self.path / name).exists() for name in ours)

    def lock(self) -> "RunFolder":
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise UsageError(
                f"another run is writing to {self.path}. Wait for it, or choose another folder."
            ) from None
        except OSError as cause:
            raise _unwritable(self.path, cause) from None
        return self

    def close(self) -> None:
        """Also removes a folder that nothing was written to."""
        with self._appending:
            if self._transcripts is not None:
                os.close(self._transcripts)
                self._transcripts = None
        self._lock.release()
        with suppress(OSError):
            if not any(each.name != _LOCK for each in self.path.iterdir()):
                (self.path / _LOCK).unlink(missing_ok=True)
                self.path.rmdir()

    def forget_if_unused(self) -> None:
        """After a usage error, a run that got no reply leaves no trace but a server's log."""
        if not self._holds_results():
            for name in (TRANSCRIPTS, OWN_CASES, MANIFEST):
                (self.path / name).unlink(missing_ok=True)

    def write(self, name: str, text: str) -> None:
        write_whole(self.path / name, text)

    def write_lines(self, name: str, rows: Iterable[Json]) -> None:
        self.write(name, "".join(f"{json.dumps(row)}\n" for row in rows))

    def write_manifest(self, manifest: Manifest) -> None:
        stored = {
            "format_version": FORMAT_VERSION,
            "settings": manifest.settings,
            "options": manifest.options,
            "selected": manifest.selected,
            "sizes": manifest.sizes,
            "prices": manifest.prices,
            "selection_digest": manifest.selection_digest,
            "started": manifest.started,
            "served": manifest.served,
            "left_out": manifest.left_out,
            "places": manifest.places and manifest.places | {"folder": str(self.path.absolute())},
        }
        self.write(MANIFEST, json.dumps(stored))

    def write_outcome(self, outcome: RunOutcome) -> None:
        self.write(OUTCOME, json.dumps(outcome_to_json(outcome), indent=1) + "\n")

    def outcome(self) -> RunOutcome:
        old = self.manifest().format_version < 3
        try:
            stored = self.read_json(SUMMARY)["ending"] if old else self.read_json(OUTCOME)
            return outcome_from_json(stored)
        except (KeyError, TypeError) as cause:
            raise UsageError(f"the outcome of {self.path} is damaged: {cause!r}") from None

    @property
    def finished(self) -> bool:
        return (self.path / SUMMARY).is_file() or (self.path / OUTCOME).is_file()

    def begin(self, manifest: Manifest, entries: Iterable[Entry]) -> None:
        path = self.path / TRANSCRIPTS
        try:
            if own := [entry for entry in entries if not entry.official]:
                self.write(OWN_CASES, dumps(entries_to_json(own)))
            self.write_manifest(manifest)
            if path.exists():
                os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
            self._transcripts = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666)
        except OSError as cause:
            raise _unwritable(self.path, cause) from None

    def append(self, transcript: Transcript) -> None:
        row = codec.transcript_to_json(transcript)
        # A conversation's calls have run by now, and a resumed run must not run them again.
        if transcript.judged and transcript.judged[1].status != "error":
            row["verdict"] = codec.verdict_to_json(transcript.judged[1])
        line = memoryview(f"{dumps(row)}\n".encode())
        with self._appending:
            if self._transcripts is None:
                return
            try:
                while line:
                    line = line[os.write(self._transcripts, line) :]
            except OSError as cause:
                # Only the last record may be torn.
                os.close(self._transcripts)
                self._transcripts = None
                raise RunAborted(f"cannot write to {self.path}: {cause.strerror}") from None

    def read_json(self, name: str) -> Json:
        path = self.path / name
        if not path.is_file():
            unfinished = (self.path / MANIFEST).is_file()
            raise UsageError(
                f"the run in {self.path} is unfinished: finish it with "
                f"{setting('resume', self.path)}"
                if unfinished
                else f"{self.path} is not a run folder: it has no {MANIFEST}. Official result "
                f"files become one with {setting('replay')} and {setting('out')}."
            )
        stored: Json = read_json(path)
        version = stored.get("format_version", 1) if isinstance(stored, dict) else None
        if not isinstance(version, int):
            raise UsageError(f"{path} is damaged: it is not as pytest-bfcl wrote it.")
        if version > FORMAT_VERSION:
            raise UsageError(f"{path} has format version {version}. Upgrade pytest-bfcl.")
        return stored

    def manifest(self) -> Manifest:
        stored = self.read_json(MANIFEST)
        try:
            if stored["format_version"] < 3:
                stored = upgraded_manifest(stored, self.read_json(SUMMARY) if self.finished else {})
            selection = stored["selected"], stored["sizes"], stored["prices"]
            rest = stored["selection_digest"], stored["started"], stored["served"]
            move = self._move(stored)
            places = {key: move(each) for key, each in stored.get("places", {}).items()}
            options, version = moved(stored["options"], move), stored["format_version"]
            return Manifest(
                stored["settings"],
                options,
                *selection,
                *rest,
                version,
                places,
                stored.get("left_out", {}),
            )
        except KeyError as cause:
            raise UsageError(f"{self.path / MANIFEST} is damaged: it has no {cause}") from None

    def own_cases(self) -> list[Entry]:
        if not (self.path / OWN_CASES).exists():
            return []
        entries = entries_from_json(self.read_json(OWN_CASES))
        if (move := self._move(self.read_json(MANIFEST))) is str:
            return entries

        def in_place(entry: Entry) -> Entry:
            backends = tuple(replace(each, folder=move(each.folder)) for each in entry.backends)
            return replace(entry, backends=backends, source=move(entry.source))

        return list(map(in_place, entries))

    def own_cases_for_today(self) -> list[Entry]:
        """As a new run would load them, to go on with this run or to judge it again."""
        manifest = self.manifest()
        return [
            as_today(each, manifest.format_version, manifest.options) for each in self.own_cases()
        ]

    def _move(self, manifest: Json) -> Move:
        return find_move(manifest.get("places", {}), manifest.get("options", {}), self.path)

    def entries(self, manifest: Manifest) -> list[Entry]:
        own = self.own_cases()
        version, own_categories = manifest.settings["version"], {each.category for each in own}
        ids = {each for listed in manifest.selected.values() for each in listed}
        official = [
            entry
            for category in manifest.selected
            if category not in own_categories
            for entry in load_category(version, category)
            if entry.id in ids
        ]
        return [*Selection(live=manifest.settings["live_apis"]).narrow(official), *own]

    def transcripts(self, name: str = TRANSCRIPTS) -> dict[str, Transcript]:
        """Each entry's last transcript."""
        return {each.entry_id: each for each in self._read_transcripts(self.path / name)}

    def trial_transcripts(self, entries: Iterable[Entry] = ()) -> dict[tuple[str, int], Transcript]:
        """The last transcript of each trial, by its entry's id and its `repeat`.

        Those of `entries` come with the verdict that was stored beside them, if one was.
        """
        stored = self._read_transcripts(self.path / TRANSCRIPTS, entries)
        return {(each.entry_id, each.repeat): each for each in stored}

    def _read_transcripts(self, path: Path, entries: Iterable[Entry] = ()) -> Iterator[Transcript]:
        """A torn last line, from a kill or a full disk, is let go."""
        known = {entry.id: entry for entry in entries}
        if not path.exists():
            return
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.endswith(b"\n") and line.strip():
                        read = codec.transcript_from_json(row := json.loads(line))
                        if "verdict" in row and (entry := known.get(read.entry_id)):
                            verdict = codec.verdict_from_json(row["verdict"])
                            read, verdict = upgraded_trial(entry, read, verdict)
                            read = read.with_verdict(entry, verdict)
                        yield read
                except (ValueError, KeyError, TypeError):
                    raise UsageError(
                        f"{path}:{number}: the record is damaged. Delete that line, and "
                        f"{setting('resume')} asks for its entry again."
                    ) from None

    def verdicts(self, name: str = VERDICTS) -> list[Verdict]:
        verdicts = []
        for line, row in read_json_records(self.path / name):
            try:
                verdicts.append(codec.verdict_from_json(row))
            except (KeyError, TypeError, ValueError):
                raise UsageError(f"{self.path / name}:{line}: not a verdict") from None
        return verdicts


def _unwritable(path: Path, cause: OSError) -> BfclError:
    """A full disk is no mistake in the command, so it gives a run with no result."""
    kind = RunAborted if cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else UsageError
    return kind(f"cannot write to {path}: {cause.strerror}. Fix that, or set {setting('out')}.")


def write_whole(path: Path, text: str) -> None:
    """The file is the old one or the new one, never half of either."""
    # A link stays one, and its target is written.
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        scratch.write_bytes(text.encode(errors="backslashreplace"))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
