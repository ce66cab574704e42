"""Writes the official `result/` and `score/` files, in the formats of `bfcl evaluate`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from pytest_bfcl.core.records import Entry, Json, Reply, Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import FORMAT_SENSITIVITY, MEMORY
from pytest_bfcl.formats.auto import MARKERS
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.folder import UNDERSCORES, RunFolder, file_name
from pytest_bfcl.storage.recordings import OUR_FIELD, STORED_ERROR, USAGE_FIELDS


def _stored(reply: Reply) -> Any:
    if reply.tool_calls or (reply.listed_no_calls and not reply.text):
        return [{call.name: call.arguments} for call in reply.tool_calls]
    return reply.text


def _result_row(entry: Entry, transcript: Transcript, ours: Json) -> Json:
    if ending := transcript.fault or transcript.failure:
        said = ours if transcript.fault else ours | {"failure": ending.kind}
        return {"id": entry.id, "result": f"{STORED_ERROR}: {ending.message}", OUR_FIELD: said}

    def nested(field: Callable[[Reply], Any]) -> Any:
        turns = [[field(step.reply) for step in turn] for turn in transcript.turns]
        return turns if entry.interactive else turns[0][0]

    figures = (lambda r: r.input_tokens, lambda r: r.output_tokens, lambda r: round(r.latency, 4))
    row = {"id": entry.id, "result": nested(_stored)}
    row |= dict(zip(USAGE_FIELDS, map(nested, figures), strict=True))
    if any(step.reply.reasoning for step in transcript.steps):
        row["reasoning_content"] = nested(lambda reply: reply.reasoning)
    return row | {OUR_FIELD: ours}


def _failure_row(run: FinishedRun, verdict: Verdict, result: Any) -> Json:
    error: Json = {"error": [verdict.message], "error_type": verdict.kind}
    if run.entries[verdict.id].interactive:
        error = {"error": {"error_message": verdict.message, "error_type": verdict.kind}}
    about = {"id": verdict.id, "model_name": run.model, "test_category": verdict.category}
    return about | {"valid": False} | error | {"model_result_raw": result}


def _accuracy(passed: int, total: int) -> Json:
    return {"accuracy": passed / total, "correct_count": passed, "total_count": total}


def _score_header(run: FinishedRun, category: str) -> Json:
    board = run.scoreboard
    header = _accuracy(board.categories[category].passed, board.categories[category].total)
    if category == FORMAT_SENSITIVITY and (spread := board.spread):
        header["accuracy_max_delta"] = round(spread.max_delta, 2)
        header["accuracy_variance"] = round(spread.standard_deviation**2, 2)
        header["accuracy_std"] = round(spread.standard_deviation, 2)
        header |= {n: _accuracy(v.passed, v.total) for n, v in board.variants.items() if v.total}
    return header


def _subfolder(run: FinishedRun, category: str) -> str:
    if not run.scoreboard.categories[category].official:
        return "own"
    if not run.release.nests_results:
        return "."
    if category in MEMORY:
        return f"agentic/memory/{category.removeprefix('memory_')}"
    groups = ("non_live", "live", "multi_turn", "agentic")
    return next((each for each in groups if category in run.release.groups[each]), category)


def write_results_and_scores(run: FinishedRun, folder: RunFolder) -> None:
    ours = {key: run.settings[key] for key in ("format", UNDERSCORES)}
    ours |= {key: value for key, value in run.manifest.served.items() if key == MARKERS}
    by_category = defaultdict(list)
    for verdict in run.verdicts:
        if verdict.status != "skipped":
            by_category[verdict.category].append(verdict)
    for category, verdicts in by_category.items():
        results = {
            each.id: _result_row(run.entries[each.id], run.transcripts[each.id], ours)
            for each in verdicts
            if each.id in run.transcripts
        }
        failures = [
            _failure_row(run, each, results.get(each.id, {}).get("result"))
            for each in verdicts
            if not each.passed
        ]
        name = f"{run.release.prefix}_{file_name(category)}"
        stem = f"{file_name(run.model)}/{_subfolder(run, category)}/{name}"
        folder.write_lines(f"result/{stem}_result.json", results.values())
        folder.write_lines(f"score/{stem}_score.json", [_score_header(run, category), *failures])
