"""What the terminal, the Markdown summary and the HTML report all say, in the same words."""

from collections.abc import Iterator, Sequence

from pytest_bfcl.core.wording import count
from pytest_bfcl.explain.causes.search import FEWEST_CHANGES
from pytest_bfcl.formats.auto import SYNTAX
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.gate import Comparison, Floor, GateResult
from pytest_bfcl.stats.power import SMALL_DROP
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
    if run.settings.get("stock_prompt") is False:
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


def _flips(each: Comparison) -> str:
    return f"{len(each.lost):,} lost, {len(each.gained):,} gained of {each.paired:,}"


def describe_change(each: Comparison) -> str:
    bounds = f"95% interval {each.low:+.1f} to {each.high:+.1f}"
    return f"{each.change:+.2f} points ({bounds}): {_flips(each)}"


def describe_failure(gate: GateResult, each: Comparison | Floor) -> str:
    if isinstance(each, Floor):
        return f"{each.name} is {percent(each.percent)}, under its floor of {each.minimum:g}%"
    if gate.rules.strict:
        return f"{each.scope} lost entries, and moved {describe_change(each)}"
    if each.lost_too_many and each.p_value > gate.rules.level:
        lost, gained = len(each.lasting_losses), len(each.lasting_gains)
        losses = f"{lost:,} of {count(each.paired, 'case')} in every trial"
        return f"{each.scope} lost {losses}, and gained {gained:,}"
    bounds = f"95% interval {-each.high:.1f} to {-each.low:.1f}"
    evidence = "" if gate.early_stop else f", p = {each.p_value:.2g}"
    return f"{each.scope} dropped {-each.change:.2f} points ({bounds}): {_flips(each)}{evidence}"


def gate_headline(run: FinishedRun) -> str | None:
    if run.gate is None:
        return None
    outcome = "undecided" if run.no_result else "passed" if run.gate.passed else "FAILED"
    return f"Gate {outcome}" + (f" against {run.baseline.origin}" if run.baseline else "")


def _named(ids: Sequence[str], most: int = 10) -> str:
    return ", ".join(ids[:most]) + f" and {len(ids) - most:,} more" * (len(ids) > most)


def _own_cases(run: FinishedRun, gate: GateResult) -> Iterator[str]:
    lasting, uncompared = gate.lasting_losses, {*gate.cases.rewritten, *gate.cases.new}
    lists = {
        "Lasting losses": lasting,
        "Lasting gains": gate.lasting_gains,
        "Tools that changed": gate.cases.tools,
        "Compared with other tools than in the baseline": gate.cases.other_tools,
        "Compared with another system prompt": gate.cases.other_system_prompt,
        "Not compared, as their messages or answers have changed": gate.cases.rewritten,
        "New cases, and so not compared": gate.cases.new,
        "Of those that are not compared, these fail": [
            each.id for each in run.verdicts if each.status == "failed" and each.id in uncompared
        ],
        "The baseline's cases that this run lacks": gate.cases.removed,
    }
    for heading, ids in lists.items():
        if ids:
            yield f"{heading}: {_named(ids, 50 if ids is lasting else 10)}."
    if gate.rechecks:
        yield f"To see what lasts, cases were asked {gate.rechecks:,} more times, unscored."
    elif lasting:
        yield "No case could be asked again, so each change counts as lasting."


def _power(run: FinishedRun, gate: GateResult) -> Iterator[str]:
    """What a pass could have missed."""
    if gate.rules.strict:
        yield "Strict: a single lost entry would have failed."
        return
    if gate.tolerated:
        some = [f"{most:,} in {name}" for name, most in gate.tolerated.items() if most]
        losses = f"lasting losses of up to {_named(some, 5)}, and " if some else ""
        yield f"This pass could have missed {losses}cases that now fail only some of the time."
        if doubtful := gate.unproven_gains:
            yield (
                f"It also rests on gains that may be chance, as the baseline asked these cases "
                f"only once: {_named(doubtful)}. A file from --bfcl-save-baseline settles that."
            )
        # The usual test adds little to that in a small suite.
        small = gate.detectable_drop is None or gate.comparisons[0].paired < 100
        if small and all(each.is_own for each in run.entries.values()):
            return
    if gate.detectable_drop is None:
        yield "With so few of BFCL's entries, this pass could have missed all but a collapse."
    else:
        yield (
            f"This selection would have caught a drop of {gate.detectable_drop:.1f} points "
            "4 times in 5, and could have missed a smaller one."
        )
    ways = [f"about {gate.entries_needed:,} entries like these"] if gate.entries_needed else []
    if gate.trials_needed:
        ways.append(f"{gate.trials_needed} trials of each entry, in the run and in the baseline")
    if ways:
        yield f"To catch {SMALL_DROP} points takes {', or '.join(ways)}."


def gate_details(run: FinishedRun) -> Iterator[str]:
    gate = run.gate
    if gate is None or run.no_result:
        return
    if gate.must_pass_failed:
        yield f"These must pass, and did not: {_named(gate.must_pass_failed, 50)}."
    yield from (f"{describe_failure(gate, each)}." for each in gate.failures)
    yield from _own_cases(run, gate)
    if any(each.failed for each in gate.comparisons):
        yield "To accept this drop, save the run with --bfcl-save-baseline=FILE --bfcl-accept-drop."
    elif gate.passed and not run.baseline:
        tested = "its floors" if gate.floors else "the cases that must pass"
        yield f"With no baseline, this pass could have missed any drop that spares {tested}."
    if by_rules := run.ending.lost_to_rules:
        yield (
            f"{len(by_rules):,} of the {len(gate.lost):,} losses come from the new rules alone, "
            f"such as {by_rules[0]}: the baseline is from a release that judged own cases "
            "leniently. To save a new one, run the baseline's model with "
            "--bfcl-save-baseline=FILE --bfcl-accept-drop."
        )
    for floor in gate.floors:
        if not floor.failed and floor.percent is not None:
            yield f"{floor.name} is {percent(floor.percent)}, and holds {floor.minimum:g}%."
    stop = gate.early_stop
    if stop and stop.cleared:
        yield (
            f"Stopped early, after {count(stop.after, 'entry')} in random order: with "
            f"{1 - gate.rules.alpha:.0%} confidence, no group ({', '.join(stop.cleared)}) has "
            f"dropped by {gate.rules.margin:g} points or more."
        )
        yield (
            "This does not rule out a smaller drop, or one in a single category of BFCL. The "
            "scores are of a sample, so the run cannot become a baseline."
        )
    elif stop:
        yield (
            f"Stopped early, sure after {count(stop.after, 'entry')} in random order. "
            "A drop tends to look larger than it is at the moment of stopping."
        )
    elif gate.comparisons and not gate.lost:
        yield f"Over the selection: {describe_change(gate.comparisons[0])}."
        yield from _power(run, gate)
    if gate.not_selected:
        sizes = ", ".join(f"{name} {size:,}" for name, size in gate.not_selected.items())
        total = count(sum(gate.not_selected.values()), "entry")
        yield f"In the baseline but not selected, and so not tested: {total} ({sizes})."
    if gate.left_out_for_errors:
        yield f"Left out for an error on either side: {count(gate.left_out_for_errors, 'entry')}."
    # Own cases have been named above.
    if (new := gate.not_in_baseline - len(gate.cases.new) - len(gate.cases.rewritten)) > 0:
        yield f"Left out for not being in the baseline: {count(new, 'entry')}."
    if gate.differing_settings:
        changes = (
            f"{name} {old!r} -> {new!r}" for name, (old, new) in gate.differing_settings.items()
        )
        yield f"Settings that differ from the baseline's: {'; '.join(changes)}."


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
    changed = sum(bool(run.baseline.drop(each)) for each in run.verdicts) if run.baseline else 0
    if 0 < changed < FEWEST_CHANGES:
        return f"Only {count(changed, 'entry')} changed, too few to tell a cause from chance."
    return "Nothing stands out in what the model does, or in where the changes fall."
