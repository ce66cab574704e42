"""Latency, tokens and cost over a run's requests."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field

from pytest_bfcl.core.records import Json, Transcript

_PERCENTILES = (50, 90, 95, 99)


@dataclass(frozen=True)
class Usage:
    requests: int
    input_tokens: int
    output_tokens: int
    # In dollars, where the profile has prices.
    cost: float | None
    # In seconds: mean, stdev, p50, p90, p95, p99. Empty if none was measured.
    latency: dict[str, float]
    # The same figures, over the streamed replies.
    time_to_first_token: dict[str, float] = field(default_factory=dict)


def measure(transcripts: Iterable[Transcript], prices: Json | None) -> Usage:
    replies = [step.reply for transcript in transcripts for step in transcript.steps]
    tokens_in = sum(reply.input_tokens for reply in replies)
    tokens_out = sum(reply.output_tokens for reply in replies)
    cost = (tokens_in * prices["input"] + tokens_out * prices["output"]) / 1e6 if prices else None
    latency = _distribution(reply.latency for reply in replies)
    first_token = _distribution(reply.time_to_first_token for reply in replies)
    return Usage(len(replies), tokens_in, tokens_out, cost, latency, first_token)


def _distribution(times: Iterable[float]) -> dict[str, float]:
    """A time of 0 was not measured."""
    if not (seconds := list(filter(None, times))):
        return {}
    several = seconds * 2 if len(seconds) == 1 else seconds
    cuts = statistics.quantiles(several, n=100, method="inclusive")
    moments = {"mean": statistics.fmean(seconds), "stdev": statistics.stdev(several)}
    return moments | {f"p{percentile}": cuts[percentile - 1] for percentile in _PERCENTILES}
