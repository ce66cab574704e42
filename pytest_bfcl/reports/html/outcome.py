"""The top of the first screen: the gate's verdict, linked to its entries."""

from dataclasses import dataclass

from pytest_bfcl.core.records import Json
from pytest_bfcl.gate.comparisons import Comparison
from pytest_bfcl.gate.floors import Floor
from pytest_bfcl.reports import gate_words
from pytest_bfcl.reports.commands import how_to_go_on
from pytest_bfcl.reports.links import link
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import SELECTED

_MOST_DETAILS, _DETAILS_BEFORE_A_FOLD = 6, 4


@dataclass(frozen=True)
class Detail:
    """A sentence. With `href` it begins with `subject`, which is the link."""

    text: str
    subject: str = ""
    href: str = ""
    # It is never folded away.
    caveat: bool = False


def scope_filters(run: FinishedRun, scope: str) -> dict[str, str]:
    known = run.scoreboard.scores
    if scope in run.scoreboard.parts:
        return {"part": scope}
    scope = scope if scope in known else run.release.canonical(scope)
    if scope in run.scoreboard.categories or scope in run.scoreboard.twins:
        return {"category": scope}
    # Twins are scored apart, unless they are all that there is.
    mixed = run.scoreboard.twins and not all(each.twin for each in run.entries.values())
    return {"score": scope} if scope != SELECTED or mixed else {}


def _failed_scopes(run: FinishedRun) -> list[Comparison]:
    """The whole selection fails along with its parts, and holds the noise of all other parts."""
    comparisons = run.gate.comparisons if run.gate and not run.no_result else ()
    failed = [each for each in comparisons if each.failed]
    return [each for each in failed if each.scope != SELECTED] or failed


def gate_entries(run: FinishedRun) -> dict[str, int]:
    """The entries that fail the gate or leave it undecided, ranked with narrow scopes first."""
    if run.gate and run.no_result:
        return {} if run.not_whole else dict.fromkeys(run.gate.depends_on, 1)
    ranks: dict[str, int] = {}
    failing = set(run.gate.lost if run.gate else ())
    for rank, scope in enumerate(sorted(_failed_scopes(run), key=lambda each: each.paired), 1):
        ranks = {key: rank for key in scope.lost if key in failing} | ranks
    return ranks


def outcome(run: FinishedRun) -> Json | None:
    headline = gate_words.gate_headline(run)
    if run.no_result:
        texts = [run.no_result[:1].upper() + run.no_result[1:], *filter(None, [headline])]
        texts += filter(None, [how_to_go_on(run)])
        status, headline, details = "error", "No result", [Detail(text) for text in texts]
    elif headline:
        status = "failed" if run.exit_code else "passed"
        details = [_linked(run, each) for each in gate_words.gate_details(run)]
    else:
        return None
    shown = _MOST_DETAILS if len(details) <= _MOST_DETAILS else _DETAILS_BEFORE_A_FOLD
    return {
        "status": status,
        "headline": headline,
        "early": _early(run),
        "shown": [each for at, each in enumerate(details) if at < shown or each.caveat],
        "folded": [each for each in details[shown:] if not each.caveat],
        "button": _button(run),
    }


def _early(run: FinishedRun) -> str:
    """An early pass says less than a whole one, so the headline must show which it is."""
    stop, rules = run.ending.early_stop, run.ending.gate
    if run.no_result or not (stop and rules):
        return ""
    margin = f", within a margin of {rules.margin:g} points" if stop.cleared else ""
    return f"stopped early{margin}"


def _linked(run: FinishedRun, detail: gate_words.Detail) -> Detail:
    href = link(entry=detail.entry) if detail.entry else ""
    if detail.failure:
        which = {"status": "failed"} if isinstance(detail.failure, Floor) else {"change": "lost"}
        href = link(**which, **scope_filters(run, detail.subject))
    return Detail(detail.text, detail.subject, href, detail.caveat)


def _button(run: FinishedRun) -> Detail | None:
    if run.no_result:
        if number := len(gate_entries(run)):
            return Detail(f"See the {number:,} with no verdict", href=link(gate="undecided"))
        for status, word in (("error", "with an error"), ("skipped", "skipped")):
            if number := sum(each.status == status for each in run.verdicts):
                return Detail(f"See the {number:,} {word}", href=link(status=status))
        return None
    lost = {key for each in (run.gate.comparisons if run.gate else ()) for key in each.lost}
    if 0 < (failing := len(gate_entries(run))) < len(lost):
        href = link(change="lost", gate="failed")
        return Detail(f"See the {failing:,} lost in the failed scopes", href=href)
    if not lost:
        return None
    # With the gate's filter, the list begins with the narrowest failed scope.
    href = link(change="lost", gate="failed") if failing else link(change="lost")
    return Detail(f"See the {len(lost):,} lost", href=href)
