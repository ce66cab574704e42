"""What the terminal, the Markdown summary and the HTML report all say, in the same words."""

from collections.abc import Iterator

from pytest_bfcl.core.wording import count
from pytest_bfcl.explain.causes.search import FEWEST_CHANGES
from pytest_bfcl.formats.auto import SYNTAX
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import OURS, SELECTED, Score

CAUSES = "What differs from the baseline"
MOST_CAUSES = 5


def percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}%"


def interval(score: Score) -> str:
    return "" if score.percent is None else f"{score.low:.1f} to {score.high:.1f}"


def tally(score: Score) -> str:
    """With repeats, this counts trials."""
    return f"{score.passes}/{score.trials}"


def score_notes(score: Score) -> list[str]:
    repeats = score.trials // (score.total or 1)
    notes = {
        f"pass@{repeats} {percent(score.pass_any)}": score.pass_any is not None,
        f"pass^{repeats} {percent(score.pass_all)}": score.pass_all is not None,
        f"partial, of {score.size:,}": score.partial and score.total and score.name != SELECTED,
        count(score.errors, "error"): score.errors,
        f"{score.skipped:,} skipped": score.skipped,
        f"{score.judged_offline:,} judged offline": score.judged_offline,
        "own cases": not score.official and score.kind == "category",
        "unofficial": score.kind == "summary" and score.name in OURS,
    }
    return [note for note, applies in notes.items() if applies]


def caveats(run: FinishedRun) -> Iterator[str]:
    """What a reader must know before comparing these scores with any others."""
    if run.partial:
        yield "Partial selection: a summary is left out if one of its categories did not run."
    if run.is_of_an_agent:
        if any(each.official for each in run.entries.values()):
            yield "Unofficial: these are an agent's scores, not comparable with the leaderboard's."
    elif run.settings.get("stock_prompt") is False:
        yield "Not BFCL's stock prompt: the scores are not comparable with the leaderboard's."
    if syntax := run.manifest.served.get(SYNTAX):
        yield f"Reply syntax, from the chat template: {syntax}"
    if replayed := run.manifest.options.get("replay"):
        yield f"Replayed from {replayed}."
    reasons: dict[str, int] = {}
    for verdict in run.verdicts:
        if verdict.status == "skipped":
            reasons[verdict.message] = reasons.get(verdict.message, 0) + 1
    for reason, times in list(reasons.items())[:6]:
        yield f"Skipped {count(times, 'entry')}: {reason}."
    if run.trials:
        yield (
            f"Each entry was asked {run.repeats} times, and a score is the mean over its trials. "
            f"Unstable, with both passed and failed trials: {count(len(run.unstable), 'entry')}."
        )
    if spread := run.scoreboard.spread:
        yield (
            f"Format sensitivity: the variants lie {spread.max_delta:.2f} points apart, "
            f"with a standard deviation of {spread.standard_deviation:.2f}."
        )


def usage_line(run: FinishedRun) -> str:
    usage = run.usage
    parts = [count(usage.requests, "reply")]
    if usage.input_tokens or usage.output_tokens:
        parts.append(f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out")
    if usage.latency:
        parts.append("latency p50 {p50:.2f} s, p95 {p95:.2f} s".format_map(usage.latency))
    if first := usage.time_to_first_token:
        parts.append("first token p50 {p50:.2f} s, p95 {p95:.2f} s".format_map(first))
    if usage.cost is not None:
        parts.append(f"${usage.cost:,.2f}")
    return "; ".join(parts)


def causes_note(run: FinishedRun) -> str:
    """Follows the causes, or stands in their place."""
    associations = "These go with the change in the score. That does not prove that they caused it."
    if run.baseline and run.baseline.traits is None:
        return (
            f"{associations if run.causes else 'Nothing stands out in where the changes fall.'} "
            "The baseline does not record what the model did. To compare that too, save it again."
        )
    if run.causes:
        return associations
    if 0 < (changed := len(run.changes)) < FEWEST_CHANGES:
        return f"Only {count(changed, 'entry')} changed, too few to tell a cause from chance."
    return "Nothing stands out in what the model does, or in where the changes fall."
