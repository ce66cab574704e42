"""Writes what a finished run leaves in its folder."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.reports.commands import LOST_IDS, source_of
from pytest_bfcl.reports.links import REPORT
from pytest_bfcl.reports.official_files import write_results_and_scores
from pytest_bfcl.reports.official_tables import write_tables
from pytest_bfcl.reports.summary import summary_json, summary_markdown
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage import codec
from pytest_bfcl.storage import folder as files
from pytest_bfcl.storage.baselines import baseline_text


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
