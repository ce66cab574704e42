"""Writes the official CSV tables, whose totals count a missing category as zero."""

import csv
import io
from collections.abc import Iterator

from pytest_bfcl.entries.benchmark.official import VARIANTS, load_category
from pytest_bfcl.entries.benchmark.releases import (
    LIVE,
    MEMORY,
    MULTI_TURN,
    WEB_SEARCH,
)
from pytest_bfcl.entries.benchmark.wheel import open_wheel
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import formula, mean_of
from pytest_bfcl.storage.folder import RunFolder

_MISSING = "N/A"
_COMPOUND = ("multiple", "parallel", "parallel_multiple")
# Totals that the official tables print even with a part missing.
_ZERO_FILLED = ("overall", "non_live", "live", "multi_turn", "agentic")
# The headers of data_overall.csv that hold a score, and our names for those scores.
OVERALL_COLUMNS = {
    "Overall Acc": "overall",
    "Non-Live AST Acc": "non_live_ast",
    "Non-Live Simple AST": "simple_ast",
    "Non-Live Multiple AST": "multiple",
    "Non-Live Parallel AST": "parallel",
    "Non-Live Parallel Multiple AST": "parallel_multiple",
    "Live Acc": "live",
    "Live Simple AST": "live_simple",
    "Live Multiple AST": "live_multiple",
    "Live Parallel AST": "live_parallel",
    "Live Parallel Multiple AST": "live_parallel_multiple",
    "Multi Turn Acc": "multi_turn",
    "Multi Turn Base": "multi_turn_base",
    "Multi Turn Miss Func": "multi_turn_miss_func",
    "Multi Turn Miss Param": "multi_turn_miss_param",
    "Multi Turn Long Context": "multi_turn_long_context",
    "Web Search Acc": "web_search",
    "Web Search Base": "web_search_base",
    "Web Search No Snippet": "web_search_no_snippet",
    "Memory Acc": "memory",
    "Memory KV": "memory_kv",
    "Memory Vector": "memory_vector",
    "Memory Recursive Summarization": "memory_rec_sum",
    "Relevance Detection": "live_relevance",
    "Irrelevance Detection": "all_irrelevance",
}
_SPREAD_COLUMNS = ("Format Sensitivity Max Delta", "Format Sensitivity Standard Deviation")


def _cell(run: FinishedRun, name: str) -> str:
    scored = {
        key: each for key, each in run.scoreboard.categories.items() if each.official and each.total
    }
    mean = formula(run.release, name)
    present = [each for each in mean.categories if each in scored]
    if len(present) < len(mean.categories) and name not in _ZERO_FILLED:
        return _MISSING

    def share(category: str) -> float:
        return scored[category].passed / scored[category].total if category in scored else 0

    def size(category: str) -> int:
        if category in scored:
            return scored[category].total
        # If no live category ran, every share is zero and the weights need not be loaded.
        weighs = any(each in scored for each in LIVE)
        return len(load_category(run.release.version, category)) if weighs else 1

    return f"{mean_of(mean, share, size) * 100:.2f}%"


def _as_text(text: str) -> str:
    """Escapes a cell that a spreadsheet would run as a formula."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(text)


def _rounded(value: float | None) -> str:
    return _MISSING if value is None else str(round(value, 2))


def _tables(run: FinishedRun) -> Iterator[tuple[str, list[str], list[str]]]:
    release, board, usage = run.release, run.scoreboard, run.usage
    headers = open_wheel(release.version).module("constants.column_headers")
    start = ["1", _as_text(run.model)]
    scores = {
        "non_live": ("non_live_ast", "simple_ast", *release.simple, *_COMPOUND, "irrelevance"),
        "live": ("live_ast", *LIVE),
        "multi_turn": MULTI_TURN,
        "agentic": ("web_search", *WEB_SEARCH, "memory", *MEMORY),
    }
    for group, names in scores.items():
        if group in release.summaries:
            cells = [_cell(run, name) for name in (group, *names)]
            yield group, getattr(headers, f"COLUMNS_{group.upper()}"), start + cells
    spread = board.spread
    figures = (spread.max_delta, spread.standard_deviation) if spread else (None, None)
    spread_cells = list(map(_rounded, figures))
    if release.composes_prompt:
        percents = [
            board.variants[each].percent if each in board.variants else None for each in VARIANTS
        ]
        cells = [_MISSING if each is None else f"{each:.2f}%" for each in percents]
        columns = [*headers.COLUMNS_FORMAT_SENS_PREFIX, *(f"Config {each}" for each in VARIANTS)]
        yield "format_sensitivity", columns, start + spread_cells + cells
    others = {
        **dict(zip(("Rank", "Model", *_SPREAD_COLUMNS), start + spread_cells, strict=True)),
        "Total Cost ($)": _rounded(usage.cost),
        "Latency Mean (s)": _rounded(usage.latency.get("mean")),
        "Latency Standard Deviation (s)": _rounded(usage.latency.get("stdev")),
        "Latency 95th Percentile (s)": _rounded(usage.latency.get("p95")),
    }
    cells = [
        _cell(run, OVERALL_COLUMNS[header]) if header in OVERALL_COLUMNS else others.get(header, "")
        for header in headers.COLUMNS_OVERALL
    ]
    yield "overall", headers.COLUMNS_OVERALL, cells


def write_tables(run: FinishedRun, folder: RunFolder) -> None:
    for name, header, row in _tables(run):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([header, row])
        folder.write(f"score/data_{name}.csv", text.getvalue())
