"""The gate's verdict, in the words that the terminal, the summary and the page share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import AGENT_SOURCE
from pytest_bfcl.core.wording import count, named, shorten
from pytest_bfcl.gate import drops, requirements, strict, tenth, unsteady
from pytest_bfcl.gate.comparisons import Comparison
from pytest_bfcl.gate.floors import Floor
from pytest_bfcl.gate.result import GateResult
from pytest_bfcl.reports.commands import source_of
from pytest_bfcl.reports.sentences import percent
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.power import SMALL_DROP

_CASES_IN_FULL = 20


@dataclass(frozen=True)
class Detail:
    """One line of the verdict. It may begin with the name of an entry, a scope or a floor."""

    text: str
    subject: str = ""
    entry: str = ""
    failure: Comparison | Floor | None = None
    # It says what a pass could have missed.
    caveat: bool = False

    def __str__(self) -> str:
        return self.subject + self.text


def _flips(each: Comparison) -> str:
    return f"{len(each.lost):,} lost, {len(each.gained):,} gained of {each.paired:,}"


def describe_change(each: Comparison) -> str:
    bounds = f"95% interval {each.low:+.1f} to {each.high:+.1f}"
    return f"{each.change:+.2f} points ({bounds}): {_flips(each)}"


def describe_failure(gate: GateResult, each: Comparison | Floor) -> str:
    if isinstance(each, Floor):
        return f"{each.name} is {percent(each.percent)}, under its floor of {each.minimum:g}%"
    if each.scope in gate.ruling(strict.NAME).scopes:
        return f"{each.scope} lost entries, and moved {describe_change(each)}"
    if each.scope in gate.ruling(drops.NAME).scopes:
        bounds = f"95% interval {-each.high:.1f} to {-each.low:.1f}"
        evidence = "" if gate.early_stop else f", p = {each.p_value:.2g}"
        return (
            f"{each.scope} dropped {-each.change:.2f} points ({bounds}): {_flips(each)}{evidence}"
        )
    losses = f"{len(each.lasting_losses):,} of {count(each.paired, 'case')} in every trial"
    if each.scope in gate.ruling(tenth.NAME).scopes:
        return f"{each.scope} lost {losses}, and gained {len(each.lasting_gains):,}"
    return f"{each.scope} lost {losses}" if each.lasting_losses else f"{each.scope} became unsteady"


def gate_headline(run: FinishedRun) -> str | None:
    if run.gate is None:
        return None
    outcome = "undecided" if run.no_result else "passed" if run.gate.passed else "FAILED"
    return f"Gate {outcome}" + (f" against {run.baseline.origin}" if run.baseline else "")


def case_details(run: FinishedRun, ids: Sequence[str]) -> Iterator[Detail]:
    """Names each case by its question, file and line."""
    verdicts = {each.id: each for each in run.verdicts}
    for entry in (run.entries[key] for key in ids[:_CASES_IN_FULL]):
        asked = [
            each for turn in entry.turns[:1] for each in turn.messages if each["role"] == "user"
        ]
        question = (
            shorten(" ".join(str(asked[-1].get("content")).split()), 100) if asked else entry.id
        )
        passes, trials = verdicts[entry.id].tally
        tally = f"passed {passes} of {count(trials, 'trial')}"
        before, of = run.baseline.tally(entry.id) if run.baseline else (0, 0)
        tally += f", and {before} of {of} in the baseline" if of else ""
        place = ", ".join(filter(None, [source_of(run, entry), entry.id]))
        yield Detail(f" ({place}) {tally}.", f'"{question}"', entry.id)
    if rest := ids[_CASES_IN_FULL:]:
        yield Detail(f"So it is with {named(rest, 50)}.")


def _failures(run: FinishedRun, gate: GateResult) -> Iterator[Detail]:
    if failed := gate.must_pass_failed:
        yield Detail(f"These must pass, and did not: {named(failed, 50)}.")
    lost, shaky = gate.ruling(requirements.NAME), gate.ruling(unsteady.NAME)
    if lost.entries:
        allowed = (
            "" if lost.status == "failed" else f", under the {gate.rules.min_drop:g}% that fail"
        )
        size = f"{len(lost.entries):,} of {count(gate.coverage.requirements, 'requirement')}"
        yield Detail(f"Lost for good: {size}{allowed}.", caveat=bool(allowed))
        yield from case_details(run, lost.entries)
    if shaky.entries:
        size = count(len(shaky.entries), "requirement")
        yield Detail(f"Together, {size} fail more often than before, by more than chance explains.")
        yield from case_details(run, shaky.entries)
    yield from case_details(run, [e for e in failed if e not in (*lost.entries, *shaky.entries)])
    by_scope = {name for each in gate.rulings for name in each.scopes}
    scopes = [each for each in gate.comparisons if each.scope in by_scope]
    failures: list[Comparison | Floor] = [*scopes, *(each for each in gate.floors if each.failed)]
    for each in failures:
        name = each.name if isinstance(each, Floor) else each.scope
        yield Detail(f"{describe_failure(gate, each).removeprefix(name)}.", name, failure=each)


def _own_cases(run: FinishedRun, gate: GateResult) -> Iterator[str]:
    lasting = [key for key in gate.lasting_losses if not run.entries[key].required]
    new, blamed = set(gate.cases.new), set(gate.lost)
    lists = {
        "Lasting losses": lasting,
        "Lasting gains": gate.lasting_gains,
        "Unsteady, and so unable to fail the gate alone": [
            each for each in gate.unsteady if each not in blamed
        ],
        "Tools that changed": gate.cases.tools,
        "Compared with other tools than in the baseline": gate.cases.other_tools,
        "Compared with another system prompt": gate.cases.other_system_prompt,
        "Compared though their messages or answers were edited": gate.cases.rewritten,
        "New cases, and so not compared": gate.cases.new,
        "Of the new cases, these fail": [
            each.id for each in run.verdicts if each.status == "failed" and each.id in new
        ],
        "Deleted since the baseline": gate.cases.deleted,
    }
    for heading, ids in lists.items():
        if ids:
            yield f"{heading}: {named(ids, 50 if ids is lasting else 10)}."
    if gate.rechecks:
        errors = (
            f" Of those, {gate.recheck_errors:,} ended in an error." if gate.recheck_errors else ""
        )
        yield f"To see what lasts, cases were asked {gate.rechecks:,} more times, unscored.{errors}"
    elif gate.lasting_losses:
        yield "No case could be asked again, so each change counts as lasting."


def _could_have_missed(run: FinishedRun, gate: GateResult) -> Iterator[str]:
    coverage = gate.coverage
    if gate.rules.strict:
        yield "Strict: a single lost entry would have failed."
        return
    if coverage.tolerated or coverage.requirements:
        some = [f"{most:,} in {name}" for name, most in coverage.tolerated.items() if most]
        losses = f"lasting losses of up to {named(some, 5)}, and " if some else ""
        yield f"This pass could have missed {losses}cases that now fail only some of the time."
        if doubtful := coverage.unproven_gains:
            yield (
                f"It also rests on gains that may be chance, as the baseline asked these cases "
                f"only once: {named(doubtful)}. A file from --bfcl-save-baseline settles that."
            )
        # The usual test adds little to that in a small suite.
        small = coverage.detectable_drop is None or coverage.sample < 100
        if small and all(each.is_own for each in run.entries.values()):
            return
    if coverage.detectable_drop is None:
        yield "With so few of BFCL's entries, this pass could have missed all but a collapse."
    else:
        yield (
            f"This selection would have caught a drop of {coverage.detectable_drop:.1f} points "
            "4 times in 5, and could have missed a smaller one."
        )
    ways = (
        [f"about {coverage.entries_needed:,} entries like these"] if coverage.entries_needed else []
    )
    if coverage.trials_needed:
        ways.append(
            f"{coverage.trials_needed} trials of each entry, in the run and in the baseline"
        )
    if ways:
        yield f"To catch {SMALL_DROP} points takes {', or '.join(ways)}."


def gate_details(run: FinishedRun) -> Iterator[Detail]:
    gate = run.gate
    if gate is None or run.no_result:
        return
    yield from _failures(run, gate)
    if gate.comparisons and not (gate.lost or gate.early_stop):
        yield Detail(f"Over the selection: {describe_change(gate.comparisons[0])}.")
        yield from (Detail(each, caveat=True) for each in _could_have_missed(run, gate))
    elif gate.passed and not run.baseline:
        tested = "its floors" if gate.floors else "the cases that must pass"
        text = f"With no baseline, this pass could have missed any drop that spares {tested}."
        yield Detail(text, caveat=True)
    yield from (Detail(each, caveat=gate.passed) for each in _not_tested(gate))
    yield from map(Detail, (*_own_cases(run, gate), *_notes(run, gate)))


def _not_tested(gate: GateResult) -> Iterator[str]:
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
    coverage = gate.coverage
    if coverage.not_selected:
        sizes = ", ".join(f"{name} {size:,}" for name, size in coverage.not_selected.items())
        total = count(sum(coverage.not_selected.values()), "entry")
        yield f"In the baseline but not selected, and so not tested: {total} ({sizes})."
    if coverage.left_out_for_errors:
        yield (
            f"Left out for an error on either side: {count(coverage.left_out_for_errors, 'entry')}."
        )
    # Own cases have been named apart.
    if (new := coverage.not_in_baseline - len(gate.cases.new)) > 0:
        yield f"Left out for not being in the baseline: {count(new, 'entry')}."


def _notes(run: FinishedRun, gate: GateResult) -> Iterator[str]:
    if any(each.failed for each in gate.comparisons):
        yield "To accept this drop, save the run with --bfcl-save-baseline=FILE --bfcl-accept-drop."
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
    differing = dict(gate.differing_settings)
    if differing.pop(AGENT_SOURCE, None):
        yield "The agent has changed: its source file is not that of the baseline."
    if differing:
        changes = (f"{name} {old!r} -> {new!r}" for name, (old, new) in differing.items())
        yield f"Settings that differ from the baseline's: {'; '.join(changes)}."
