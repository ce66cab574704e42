"""What `evaluate` returns, and what the hook `pytest_bfcl_run_finished` is given."""

import html
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_bfcl.core.records import Json, Transcript
from pytest_bfcl.core.spelling import spelled_as_keywords
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.explain.priorities import Priority
from pytest_bfcl.gate.result import GateResult
from pytest_bfcl.reports import sentences, text
from pytest_bfcl.reports.summary import summary_json
from pytest_bfcl.reports.writing import save_run
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.robustness import Robustness
from pytest_bfcl.stats.scores import Score


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """A finished run. It prints as the scoreboard, and can be another run's `baseline`."""

    # The engine's own record, which is not part of the public API.
    finished: FinishedRun

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """By entry id."""
        return {each.id: each for each in self.finished.verdicts}

    @property
    def transcripts(self) -> dict[str, Transcript]:
        """By entry id. A skipped entry has none."""
        return self.finished.transcripts

    @property
    def scores(self) -> dict[str, Score]:
        """By the name of a category or a summary."""
        return self.finished.scoreboard.scores

    @property
    def metrics(self) -> dict[str, float]:
        """Each score in percent, for a tracker. Empty if the run has no result."""
        twins = self.finished.scoreboard.twins
        scores = () if self.finished.no_result else (self.scores | twins).values()
        return {each.name: each.percent for each in scores if each.percent is not None}

    @property
    def robustness(self) -> dict[str, Robustness]:
        """By the kind of twin. Empty without twins."""
        return self.finished.robustness

    @property
    def priorities(self) -> list[Priority]:
        """What to fix, the costliest first."""
        return self.finished.priorities

    @property
    def gate(self) -> GateResult | None:
        """None with neither a baseline nor a floor."""
        return self.finished.gate

    @cached_property
    def summary(self) -> Json:
        """The content of `summary.json`."""
        return summary_json(self.finished)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes a run folder, the HTML report included."""
        with spelled_as_keywords():
            save_run(self.finished, Path(folder))
        return Path(folder)

    def __repr__(self) -> str:
        lines = (line for line, _ in text.scoreboard_lines(self.finished))
        return "\n".join([text.title(self.finished), *lines])

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

        rows = [row("th", text.title(self.finished), "score", "95% interval", "passed", "")]
        for name, each in self.scores.items():
            figures = sentences.percent(each.percent), sentences.interval(each)
            notes = "; ".join(sentences.score_notes(each))
            rows.append(row("td", name, *figures, sentences.tally(each), notes))
        outcome = "\n".join(line for line, _ in text.outcome_lines(self.finished))
        return f"<table>{''.join(rows)}</table><pre>{html.escape(outcome)}</pre>"
