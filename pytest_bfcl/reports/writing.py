"""Writes what a finished run leaves in its folder."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json, Verdict
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.reports.commands import LOST_IDS, source_of
from pytest_bfcl.reports.links import REPORT
from pytest_bfcl.reports.official_files import write_results_and_scores
from pytest_bfcl.reports.official_tables import write_tables
from pytest_bfcl.reports.summary import summary_json, summary_markdown
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.run.rules import for_entries, raised
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage import codec
from pytest_bfcl.storage import folder as files
from pytest_bfcl.storage.baselines import baseline_text, read_baseline_file


def _verdict_row(run: FinishedRun, verdict: Verdict) -> Json:
    disputed = [each._asdict() for each in run.disputed.get(verdict.id, ())]
    about = {"source": source_of(run, run.entries[verdict.id]), "disputed": disputed}
    return codec.verdict_to_json(verdict) | codec.without_empty(about)


def write_details(run: FinishedRun) -> None:
    if (folder := run.folder) is None:
        return
    folder.write_lines(files.VERDICTS, (_verdict_row(run, each) for each in run.verdicts))
    if "repeat" in run.settings:
        trials = (each.verdict for done in run.trials.values() for each in done)
        folder.write_lines(files.TRIAL_VERDICTS, map(codec.verdict_to_json, trials))
    if run.baseline:
        folder.write(files.BASELINE, baseline_text(run.baseline))
        old = map(codec.transcript_to_json, run.baseline_transcripts.values())
        folder.write_lines(files.BASELINE_TRANSCRIPTS, old)
    if run.gate and run.gate.lost:
        folder.write(LOST_IDS, "".join(f"{each}\n" for each in run.gate.lost))
    # The official files know neither repeats nor conversations that end at a failed turn.
    stops_early = run.ending.gate and run.ending.gate.stop_early
    if not stops_early and not any(each.ended_early for each in run.all_transcripts):
        write_results_and_scores(first := run.first_trials().without_twins(), folder)
        write_tables(first, folder)
    folder.write("summary.md", summary_markdown(run))


def write_summary(run: FinishedRun, exit_code: int) -> None:
    """Comes last, because it marks the run as finished and holds the command's exit code."""
    # Without its verdicts, a run must still count as unfinished.
    if run.folder and (run.folder.path / files.VERDICTS).is_file():
        run.folder.write_outcome(run.ending)
        summary = summary_json(run) | {"exit_code": exit_code}
        run.folder.write(files.SUMMARY, json.dumps(summary, indent=1) + "\n")


def write_run(run: FinishedRun) -> None:
    """Writes everything, with the report as a page of its own."""
    if run.folder:
        from pytest_bfcl.reports.html import report_page

        write_details(run)
        run.folder.write(REPORT, report_page(run))
        write_summary(run, run.exit_code)


def save_run(run: FinishedRun, path: Path) -> FinishedRun:
    """Writes a run that is in memory to a new folder."""
    with closing(files.RunFolder.create(path)) as folder:
        folder.begin(run.manifest, run.entries.values())
        for transcript in run.all_transcripts:
            folder.append(transcript)
        write_run(saved := replace(run, folder=folder))
    return saved


def save_baseline(run: FinishedRun, path: Path, accept_drop: bool) -> str:
    """Says what it did. A bad run must not become the standard for the next."""
    if run.no_result or run.not_whole or not (new := run.as_baseline()).scored:
        return f"The baseline {path} was not written: the run is not complete."
    saved, accept = new, f"To replace it with this run as it is, add {setting('accept_drop')}."
    if path.exists() and path.stat().st_size and not accept_drop:
        if why := _must_stay(run, path, old := read_baseline_file(path), new):
            return f"The baseline {path} was not overwritten: {why}. {accept}"
        saved = raised(old, run)
    files.write_whole(path, baseline_text(saved))
    if kept := sum(saved.counts[key] != new.counts[key] for key in new.counts):
        return (
            f"Baseline: {path}. It was saved, but keeps its verdicts on {count(kept, 'entry')}, "
            f"so that a worse or a lucky run does not move the bar. {accept}"
        )
    return f"Baseline: {path}"


def _must_stay(run: FinishedRun, path: Path, old: Baseline, new: Baseline) -> str | None:
    origins = (run.baseline.parts or [run.baseline.origin]) if run.baseline else []
    if run.exit_code and path.resolve() in (Path(each).resolve() for each in origins):
        return "the gate failed against it"
    if old.settings["version"] != new.settings["version"]:
        return f"it is of BFCL {old.settings['version']}"
    try:
        absent = for_entries(old, list(run.entries.values())).scored - new.scored
    except UsageError:
        return "it was judged by another comparison"
    return (
        f"this run lacks {len(absent):,} of its entries, such as {min(absent)}" if absent else None
    )
