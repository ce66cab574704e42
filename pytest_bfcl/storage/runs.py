"""A run that has ended, as a plain record, and how it is read from its folder."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.judging.trials import Judged, summed_up
from pytest_bfcl.stats.baseline import Baseline, Examples
from pytest_bfcl.storage import folder as files
from pytest_bfcl.storage.baselines import read_baseline_file
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.folder import Manifest, RunFolder
from pytest_bfcl.storage.migrations.runs import upgraded_trial
from pytest_bfcl.storage.outcome import RunOutcome

Record = TypeVar("Record", bound="RunRecord")


@dataclass(frozen=True, eq=False)
class RunRecord:
    folder: RunFolder | None
    manifest: Manifest
    ending: RunOutcome
    # The selected entries, and a verdict for each in the same order.
    entries: dict[str, Entry]
    verdicts: list[Verdict]
    # By id, the memory's earlier conversations included. Skipped entries have none.
    transcripts: dict[str, Transcript]
    baseline: Baseline | None = None
    # With repeats, each entry's trials. `transcripts` then has the one that its verdict is about.
    trials: dict[str, list[Judged]] = field(default_factory=dict)

    @classmethod
    def read(cls: type[Record], path: Path) -> Record:
        folder = RunFolder(path)
        manifest = folder.manifest()
        ending, baseline = folder.outcome(), None
        if ending.baseline_origin:
            # Only the trial that stands beside this run's was stored.
            old = folder.transcripts(files.BASELINE_TRANSCRIPTS)
            baseline = replace(
                read_baseline_file(path / files.BASELINE),
                origin=ending.baseline_origin,
                transcripts={key: Examples(each, each) for key, each in old.items()},
            )
        entries = {entry.id: entry for entry in folder.entries(manifest)}
        stored, verdicts = folder.trial_transcripts(), folder.verdicts()
        repeated = "repeat" in manifest.settings
        trials: dict[str, list[Judged]] = {}
        for verdict in folder.verdicts(files.TRIAL_VERDICTS) if repeated else verdicts:
            done, entry = trials.setdefault(verdict.id, []), entries[verdict.id]
            transcript = stored.get((verdict.id, len(done)), Transcript(verdict.id))
            if manifest.format_version < FORMAT_VERSION:
                transcript, verdict = upgraded_trial(entry, transcript, verdict)
            done.append(Judged(transcript.with_verdict(entry, verdict), verdict))
        whole = {key: summed_up(each) for key, each in trials.items()}
        transcripts = {key: each for (key, _), each in stored.items()}
        transcripts |= {key: whole[key].transcript for key in whole.keys() & transcripts}
        verdicts = [
            whole[v.id].rechecked(ending.rechecks.get(v.id, ())).verdict if v.id in whole else v
            for v in verdicts
        ]
        kept = trials if repeated else {}
        return cls(folder, manifest, ending, entries, verdicts, transcripts, baseline, kept)
