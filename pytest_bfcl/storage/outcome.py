"""How a run ended, and by which rules it is to be judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.verdicts import Status
from pytest_bfcl.gate.rules import EarlyStop, GateRules


@dataclass(frozen=True)
class RunOutcome:
    # Why it ended before its time, if that leaves no result.
    aborted: str | None = None
    early_stop: EarlyStop | None = None
    # In percent.
    max_errors: float = 1.0
    score_only: bool = False
    gate: GateRules | None = None
    baseline_origin: str | None = None
    servers: list[Json] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0.0
    # The statuses of the trials that only told whether an own case's verdict lasts.
    rechecks: dict[str, Sequence[Status]] = field(default_factory=dict)
    # The lost entries that the rules of an earlier release, and so of the baseline, would pass.
    lost_to_rules: list[str] = field(default_factory=list)


def outcome_to_json(outcome: RunOutcome) -> Json:
    gate, stop = outcome.gate, outcome.early_stop
    return {
        "aborted": outcome.aborted,
        "early_stop": stop and {"scope": stop.scope, "after": stop.after, "cleared": stop.cleared},
        "max_errors": outcome.max_errors,
        "score_only": outcome.score_only,
        "gate": gate
        and {
            "alpha": gate.alpha,
            "min_drop": gate.min_drop,
            "strict": gate.strict,
            "stop_early": gate.stop_early,
            "floors": gate.floors,
            "margin": gate.margin,
        },
        "baseline_origin": outcome.baseline_origin,
        "servers": outcome.servers,
        "warnings": outcome.warnings,
        "seconds": outcome.seconds,
        "rechecks": outcome.rechecks,
        "lost_to_rules": outcome.lost_to_rules,
    }


def outcome_from_json(stored: Json) -> RunOutcome:
    if gate := stored["gate"]:
        tests = gate["alpha"], gate["min_drop"], gate["strict"], gate["stop_early"]
        gate = GateRules(*tests, gate["floors"], gate.get("margin"))
    if stop := stored["early_stop"]:
        stop = EarlyStop(stop["scope"], stop["after"], stop.get("cleared", ()))
    return RunOutcome(
        stored["aborted"],
        stop,
        stored["max_errors"],
        stored["score_only"],
        gate,
        stored["baseline_origin"],
        stored["servers"],
        stored["warnings"],
        stored["seconds"],
        stored.get("rechecks", {}),
        stored.get("lost_to_rules", []),
    )
