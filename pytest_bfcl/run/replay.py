"""Transcripts from a recording, a run folder or official result files, read and judged anew."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.errors import Fault, LimitExceeded, UsageError
from pytest_bfcl.core.records import Entry, Json, Problem, Step, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.official import category_of, load_category
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.formats.base import Format
from pytest_bfcl.generate.twins import CROWD, Perturbation
from pytest_bfcl.models.model import format_class
from pytest_bfcl.run.config import RunConfig
from pytest_bfcl.run.responder import Responder
from pytest_bfcl.storage import recordings
from pytest_bfcl.storage.folder import MANIFEST, UNDERSCORES, RunFolder


class ReplayResponder(Responder):
    """`load_own` gives the user's own cases, once the recording has told its version."""

    def __init__(
        self,
        config: RunConfig,
        load_own: Callable[[str], list[Entry]],
        added_formats: Mapping[str, type[Format]],
    ) -> None:
        super().__init__()
        self._config, self._load_own = config, load_own
        # Each entry's first trial, and the later trials of a run with repeats.
        self._stored: dict[str, Transcript] = {}
        self._repeats: dict[tuple[str, int], Transcript] = {}
        self.perturbation = Perturbation()
        # The twins that the run made and that are still true, and the settings that made them.
        self.twins: dict[str, Entry] = {}
        self.twin_options: Json = {}
        self._asked: dict[str, Entry] = {}
        path = Path(config.replay or "")
        # A run of ours knows what it selected, also where its official files are replayed.
        ours = [
            RunFolder(each) for each in (path, *path.parents[:4]) if (each / MANIFEST).is_file()
        ]
        self.selected = ours[0].manifest().selected if ours else {}
        is_run = bool(ours) and ours[0].path == path
        entries = self._read_run(ours[0]) if is_run else self._read_result_files(path)
        if not entries:
            raise UsageError(
                f"{setting('replay')}: {path} holds no reply to an entry of BFCL {self.version}."
            )
        if absent := [each for each in config.perturb if each not in self.perturbation.kinds]:
            raise UsageError(
                f"{setting('perturb')}: {path} holds no reply to a {absent[0]} twin. Ask a model."
            )
        self.categories = list(dict.fromkeys(entry.category for entry in entries if entry.official))
        known = self.settings
        name = config.format or known.get("format")
        if not name:
            name = recordings.infer_format(entries, self._stored)
            recordings.require_readable(entries, self._stored, name)
        self._format = format_class(name, added_formats)()
        self._format.restore(self.served)
        self.served = self._format.findings
        usual = self._format.renames_functions
        underscores = known.get(UNDERSCORES)
        if config.replay_names:
            underscores = config.replay_names == "underscores"
        elif underscores is None:
            underscores = recordings.infer_underscores(entries, self._stored, usual)
        self._format.renames_functions = underscores
        self.settings = known | {"model": config.model or known["model"], "format": name}
        self.settings[UNDERSCORES] = underscores
        if underscores != usual:
            how = "with underscores" if underscores else "as they are"
            self.warnings.append(
                f"Judged as a run that offered dotted function names {how} "
                f"({setting('replay_names')})."
            )

    def _set_version(self, found: str) -> None:
        if (given := self._config.version) not in (None, found):
            raise UsageError(
                f"the replies are to BFCL {found}. Leave {setting('version', given)} out."
            )
        self.version = get_release(found).version
        self.own = self._load_own(self.version)

    def _read_run(self, folder: RunFolder) -> list[Entry]:
        manifest = folder.manifest()
        self._set_version(manifest.settings["version"])
        self.settings = manifest.settings
        self.prices, self.served = manifest.prices, manifest.served
        asked = {entry.id: entry for entry in folder.own_cases_for_today()}
        self._asked = asked = self._without_twins(asked, manifest.options)
        self.own = self.own or list(asked.values())
        for entry in self.own:
            old = asked.get(entry.id, entry)
            if _as_asked(old) != _as_asked(entry):
                raise UsageError(
                    f"{setting('replay')}: the question or functions of {entry.id} have changed "
                    "since the model replied. Only answers may change: ask the model again."
                )
        self._asked |= self.twins
        edited = {e.id for e in self.own if case_digest(e) != case_digest(asked.get(e.id, e))}
        self.twins = {key: each for key, each in self.twins.items() if each.original not in edited}
        # A conversation on a shared server keeps its verdict, as its calls must not run again.
        cases = (e for e in (*self.own, *self.twins.values()) if e.id not in edited)
        unchanged = [e for e in cases if any(each.is_reset for each in e.backends)]
        self._repeats = folder.trial_transcripts(unchanged)
        self._stored = {key: each for (key, repeat), each in self._repeats.items() if not repeat}
        official = [entry for entry in folder.entries(manifest) if entry.official]
        return [entry for entry in (*official, *self.own) if entry.id in self._stored]

    def _without_twins(self, asked: dict[str, Entry], options: Json) -> dict[str, Entry]:
        """Sets apart the twins that the run itself made. Those that it was given are own cases."""
        if not (made := options.get("perturb")):
            return asked
        # As with a model, an id alone selects no further twins.
        wanted = self._config.perturb or (() if self._config.ids else made)
        kinds = [each for each in made if each in wanted]
        # A replay has a seed of its own, for its sample.
        seed: int = options["twin_seed"] if "twin_seed" in options else options.get("seed", 0)
        crowd = options.get("crowd")
        self.perturbation = Perturbation(kinds, seed, crowd or CROWD)
        self.twin_options = {"perturb": kinds, "twin_seed": seed} | (
            {"crowd": crowd} if crowd else {}
        )
        selected = {key for ids in self.selected.values() for key in ids}
        self.twins = {key: each for key, each in asked.items() if each.original in selected}
        return {key: each for key, each in asked.items() if key not in self.twins}

    def _read_result_files(self, path: Path) -> list[Entry]:
        files = recordings.read_result_files(path, self._config.model, self._config.version)
        self._set_version(files.version)
        if files.legacy:
            self.warnings.append(
                f"The replies are to an earlier BFCL, and are judged by the entries of "
                f"{self.version}. Some of those were corrected since."
            )
        entries = {entry.id: entry for entry in self.own}
        if not self.own:
            names = filter(None, dict.fromkeys(category_of(self.version, i) for i in files.rows))
            entries = {e.id: e for name in names for e in load_category(self.version, name)}
        for entry_id in (each for each in files.repeated if each not in entries):
            self._drop_repeat(files, entry_id)
        self._stored = {
            entry_id: recordings.stored_transcript(entries[entry_id], row)
            for entry_id, row in files.rows.items()
            if entry_id in entries
        }
        if strange := [
            each for each in files.rows if each not in entries and "_prereq" not in each
        ]:
            self.warnings.append(
                f"Left out: {count(len(strange), 'result')} for ids that are not among the "
                f"entries, such as {strange[0][:80]}."
            )
        ours = next(iter(files.rows.values()), {}).get(recordings.OUR_FIELD)
        said = self.served = ours if isinstance(ours, dict) else {}
        self.settings = {"model": files.model}
        self.settings |= {key: said[key] for key in ("format", UNDERSCORES) if key in said}
        return [entries[each] for each in self._stored]

    def _drop_repeat(self, files: recordings.ResultFiles, entry_id: str) -> None:
        """Handles a further result for an id that only one entry has."""
        first = entry_id.rpartition("+")[0]
        if files.rows.pop(entry_id)["result"] == files.rows[first]["result"]:
            return
        if first not in get_release(self.version).doubled_ids:
            raise UsageError(
                f"{files.repeated[entry_id]}: a second result for {first}. Remove one."
            )
        self.warnings.append(
            f"BFCL {self.version} once had two entries with the id {first}, and now has one. "
            "The first of their results counts."
        )

    def skip_reason(self, entry: Entry) -> str | None:
        old = self._asked.get(entry.id, entry) if entry.twin else entry
        if _as_asked(old) != _as_asked(entry):
            return "this twin has changed with its original's answer"
        return None if entry.id in self._stored else "no reply is stored for it"

    async def transcript(self, entry: Entry, repeat: int) -> Transcript:
        stored = self._repeats.get((entry.id, repeat)) if repeat else self._stored[entry.id]
        if stored is None:
            absent = Problem(Fault.kind, f"no reply is stored for trial {repeat + 1}")
            return Transcript(entry.id, fault=absent, repeat=repeat)
        if stored.fault or stored.failure or stored.judged:
            return stored

        def read(old: Step) -> Step:
            step = self._format.read(old.reply, entry)
            kept = old.outcomes or old.answered
            return replace(step, outcomes=old.outcomes, answered=old.answered) if kept else step

        try:
            return replace(stored, turns=tuple(tuple(map(read, turn)) for turn in stored.turns))
        except LimitExceeded as cause:
            return replace(stored, failure=Problem(cause.kind, str(cause)))


def _as_asked(entry: Entry) -> object:
    """What the model was shown. A turn also holds parts of its answer, such as `says`."""
    return entry.functions, [(t.messages, t.new_functions, t.if_asked) for t in entry.turns]
