"""Packs every entry with its conversation, for the page's scripts to show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pytest_bfcl.core.records import CALLS, Call, Entry, Json, Transcript, Turn
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.expectations import expectations, expected_arguments
from pytest_bfcl.explain.blame import Blame, blame
from pytest_bfcl.explain.faults import reason
from pytest_bfcl.reports import commands
from pytest_bfcl.reports.html.chunks import Chunk, as_line, chunked, filled
from pytest_bfcl.reports.html.outcome import gate_entries
from pytest_bfcl.reports.html.trials import (
    failed_turn,
    replies,
    trial_record,
    unanswered,
)
from pytest_bfcl.reports.links import cause_key
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.robustness import twin_pairs
from pytest_bfcl.stats.scores import parts_of

_QUESTION_CHARACTERS = 140


def pack_entries(run: FinishedRun) -> list[Chunk]:
    """`rows` is for listing and counting; `entries` has the details under the same numbers."""
    blames = {
        each.id: blame(run.entries[each.id], run.transcripts[each.id], each)
        for each in run.verdicts
        if each.id in run.transcripts
    }
    details = _Details(run, blames)
    summaries = [[name, mean.categories] for name, mean in run.release.summaries.items()]
    return [
        *chunked("summaries", [as_line(summaries)]),
        *chunked("rerun", [as_line(commands.has_commands(run) and commands.rerun_start(run))]),
        *chunked("rows", map(as_line, _rows(run, blames))),
        *chunked("entries", map(details.line, run.verdicts)),
        *chunked("functions", details.functions),
        *chunked("names", [as_line(details.names)]),
        *chunked("preludes", details.preludes),
    ]


def _text(content: object) -> str:
    return content if isinstance(content, str) else as_line(content)


def _message(message: Json) -> Iterator[list[str]]:
    """A data set's earlier reply is shown with its calls and their results."""
    made = message.get(CALLS, ())
    said = [_text(message.get("content", "")), *(str(Call(*each[:2])) for each in made)]
    yield [str(message["role"]), "\n".join(filter(None, said))]
    yield from (["tool", result] for _, _, result in made)


def _rows(run: FinishedRun, blames: Mapping[str, Blame | None]) -> Iterator[Json]:
    ranks, unstable = gate_entries(run), set(run.unstable)
    causes = defaultdict(list)
    for cause in run.causes:
        for entry_id in cause.entries:
            causes[entry_id].append(cause_key(cause))
    fixes = {key: each.name for each in run.priorities for key in each.entries}
    twin_drops = {each.id: each.drop for each in twin_pairs(run.entries, run.verdicts)}
    for verdict in run.verdicts:
        entry, found = run.entries[verdict.id], blames.get(verdict.id)
        asked = [each for each in entry.turns[0].messages if each["role"] == "user"]
        drop = run.changes.get(verdict.id)
        repeated = bool(verdict.trial_statuses)
        yield filled(
            id=verdict.id,
            category=verdict.category,
            status=verdict.status,
            reason=reason(run.transcripts.get(entry.id), verdict),
            function=shorten(found.function if found else verdict.function),
            turn=failed_turn(entry, verdict),
            variant=entry.variant,
            change=drop and ("lost" if drop > 0 else "gained"),
            original=entry.original,
            parts=not entry.twin and parts_of(entry),
            twin=(moved := twin_drops.get(entry.id)) and ("worse" if moved > 0 else "better"),
            fix=fixes.get(entry.id),
            disputed=entry.id in run.disputed and "disputed",
            gate=ranks.get(verdict.id),
            causes=causes.get(verdict.id),
            passes=repeated and verdict.passes,
            trials=repeated and verdict.trials,
            stability=repeated and ("unstable" if verdict.id in unstable else "stable"),
            question=_text(asked[-1].get("content", ""))[:_QUESTION_CHARACTERS] if asked else "",
        )


def _expected(entry: Entry) -> list[list[object]]:
    """Splits calls into arguments if a check can name the wrong one. Others are lines of text."""
    if calls := expected_arguments(entry):
        return [[[name, list(arguments.items())] for name, arguments in calls]]
    return [list(lines) for lines in expectations(entry)]


def _tally_before(baseline: Baseline, verdict: Verdict) -> tuple[int, int]:
    """A requirement may be lost by what its rechecks showed, though its scored trial failed."""
    return baseline.counts[verdict.id] if baseline.drop(verdict) else baseline.tally(verdict.id)


class _Details:
    """Builds each entry's record. Function docs and memory preludes are stored once, by number."""

    def __init__(self, run: FinishedRun, blames: Mapping[str, Blame | None]) -> None:
        self._run = run
        self._blames = blames
        # Each distinct line with its number. Both fill up as `line` is called.
        self.functions: dict[str, int] = {}
        self.preludes: dict[str, int] = {}
        # Of the functions, by the same numbers, so that a search need not unpack their docs.
        self.names: list[str] = []
        self._function_by_identity: dict[int, int] = {}
        self._prelude_by_id: dict[str, int] = {}

    def line(self, verdict: Verdict) -> str:
        run, entry = self._run, self._run.entries[verdict.id]
        baseline, change = run.baseline, run.changes.get(verdict.id)
        record = self._asked(entry) | filled(
            trials=list(self._trials(entry, verdict)),
            expected=_expected(entry),
            functions=[self._function(doc) for doc in entry.functions],
            prelude=[self._prelude(each) for each in entry.prelude],
            before=replies(run.baseline_transcripts.get(entry.id)),
            twin=entry.twin
            and {
                "kind": entry.twin.kind,
                "original": entry.original,
                "changes": entry.twin.changes,
            },
            oldStatus=change and ("failed", "passed")[change > 0],
            was=baseline and change and _tally_before(baseline, verdict),
            ids=commands.ids_flags([entry.id]),
            source=commands.source_of(run, entry),
            disputes=[each._asdict() for each in run.disputed.get(entry.id, ())],
        )
        return as_line(record)

    def _trials(self, entry: Entry, verdict: Verdict) -> Iterator[Json]:
        run = self._run
        shown = run.transcripts.get(entry.id)
        trials: Sequence[tuple[Transcript | None, Verdict]] = run.trials.get(entry.id, ())
        for transcript, own in trials or [(shown, verdict)]:
            if transcript is None or transcript is shown:
                found = self._blames.get(entry.id)
            else:
                found = blame(run.entries[own.id], transcript, own)
            yield trial_record(run, transcript, own, found)

    def _asked(self, entry: Entry) -> Json:
        turns = [self._turn(turn) for turn in entry.turns]
        return {"turns": turns} | filled(interactive=entry.interactive)

    def _turn(self, turn: Turn) -> Json:
        messages = [line for each in turn.messages for line in _message(each)]
        new_functions = [self._function(doc) for doc in turn.new_functions]
        return {"messages": messages} | filled(newFunctions=new_functions)

    def _prelude(self, entry: Entry) -> int:
        if entry.id not in self._prelude_by_id:
            transcript = self._run.transcripts.get(entry.id)
            replayed = "replay" in self._run.manifest.options
            absent = "the recording lacks this conversation" if replayed else "not asked"
            why = unanswered(entry, transcript) if transcript else absent
            said = {"replies": replies(transcript)} | filled(unanswered=why)
            line = as_line({"id": entry.id} | self._asked(entry) | said)
            self._prelude_by_id[entry.id] = self.preludes.setdefault(line, len(self.preludes))
        return self._prelude_by_id[entry.id]

    def _function(self, doc: Json) -> int:
        if id(doc) not in self._function_by_identity:
            number = self.functions.setdefault(as_line(doc), len(self.functions))
            self._function_by_identity[id(doc)] = number
            if number == len(self.names):
                self.names.append(doc["name"])
        return self._function_by_identity[id(doc)]
