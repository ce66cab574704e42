"""Plays the model's calls and the reference calls on backends of their own, turn by turn."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Call, Difference, Entry, ExpectedTurns, Mismatch, Transcript
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.entries.benchmark.rows import BACKEND_FILES
from pytest_bfcl.judging.calls import WRONG_ORDER
from pytest_bfcl.judging.state import state_differences
from pytest_bfcl.judging.turn_answers import NO_MATCH, Settled, settle
from pytest_bfcl.tools.official import FILE_SYSTEM, bounded_steps
from pytest_bfcl.tools.toolbox import ERROR_PREFIX, Toolbox, runs_own_code

# Protocol: the official error types.
CUT_SHORT = "multi_turn:force_terminated"
_NO_CALLS = "multi_turn:empty_turn_model_response"
_STATE_DIFFERS = "multi_turn:instance_state_mismatch"
_RESULT_MISSING = "multi_turn:execution_response_mismatch"
# Ours.
_CALLED = "multi_turn:unexpected_call"


def check_turns(entry: Entry, expected: ExpectedTurns, transcript: Transcript) -> Mismatch | None:
    played = len(transcript.turns)
    cut_short = None
    if played != len(expected.turns):
        at_limit = played < len(entry.turns) and not transcript.ended_early
        why = ", at the step limit" if at_limit else ""
        message = f"the conversation ended after turn {played} of {len(expected.turns)}{why}"
        cut_short = Mismatch(CUT_SHORT, message, turn=max(played - 1, 0))
        if not transcript.ended_early:
            return cut_short
    model = Toolbox(entry, hidden=expected.ignored)
    reference = Toolbox(entry, thread=model.thread, hidden=expected.ignored)
    compare_state = partial(_compare_state, model, reference, expected.ignored)
    if model.thread:
        # A property of a team's class may use what belongs to that thread, such as a connection.
        compare_state = partial(model.thread.run, compare_state, "reading the tools' state")
    results: list[tuple[Call, str]] = []
    checked = 0
    for turn, (steps, sources) in enumerate(zip(transcript.turns, expected.turns, strict=False)):
        calls = [call for step in steps for call in step.calls]
        results += [(call, model.run(call)) for call in calls]
        answers = expected.answers[turn] if expected.answers else ()
        # What a model does in a turn without calls shows in the next one, if there is one.
        if not sources and calls and entry.verbatim and not any(expected.turns[turn:]):
            name = shorten(calls[0].name)
            return Mismatch(_CALLED, f"called {name}, where no call was expected", name, turn)
        if not sources:
            continue
        if not calls and any(not each["calls"] for each in answers):
            if differences := compare_state():
                message = f"the state differs at {differences[0].where}"
                return Mismatch(_STATE_DIFFERS, message, "", turn, differences)
            continue
        if not calls:
            return Mismatch(_NO_CALLS, "made no call", function_name(sources[0]), turn)
        made, checked = results[checked:], len(results)
        settled = settle(entry, answers, made) if answers else None
        if isinstance(settled, Mismatch):
            return replace(settled, turn=turn)
        if settled:
            wanted = [(str(call), reference.run(call)) for call in settled.calls]
            if wrong := _refused_value(settled, wanted) or _out_of_order(settled, wanted, made):
                return replace(wrong, turn=turn)
        else:
            wanted = [(source, reference.run_source(source)) for source in sources]
        if runs_own_code(entry):
            _require_success(wanted)
        missing = _missing_results(wanted, results)
        blamed = function_name(missing[0][0]) if missing else calls[-1].name
        if differences := compare_state():
            message = f"the state differs at {differences[0].where}"
            return Mismatch(_STATE_DIFFERS, message, shorten(blamed), turn, differences)
        if missing:
            message = f"no call returned what {shorten(missing[0][0])} returns"
            differences = tuple(_result_difference(*each, results) for each in missing)
            return Mismatch(_RESULT_MISSING, message, blamed, turn, differences)
    return cut_short


def _refused_value(settled: Settled, wanted: Sequence[tuple[str, str]]) -> Mismatch | None:
    """A matcher may accept a value that the tool does not. The model chose it."""
    for adopted, (source, result) in zip(settled.adopted, wanted, strict=True):
        if adopted and result.startswith(ERROR_PREFIX):
            message = f"{shorten(source)} failed: {shorten(result.removeprefix(ERROR_PREFIX))}"
            return Mismatch(NO_MATCH, message, function_name(source))
    return None


def _out_of_order(
    settled: Settled, wanted: Sequence[tuple[str, str]], made: Sequence[tuple[Call, str]]
) -> Mismatch | None:
    """Other calls may stand between the expected ones. A call that is missing is reported later."""

    def places(call: Call, result: str) -> list[int]:
        alike = [index for index, (each, _) in enumerate(made) if each.name == call.name]
        same = [index for index in alike if made[index][0] == call]
        return same or [index for index in alike if made[index][1] == result]

    position, before = -1, ""
    for call, (source, result) in (
        zip(settled.calls, wanted, strict=True) if settled.ordered else ()
    ):
        found = places(call, result)
        if found and found[-1] < position:
            message = f"{shorten(source)} must come after {shorten(before)}"
            return Mismatch(WRONG_ORDER, message, call.name)
        position, before = next((each for each in found if each > position), position), source
    return None


def _require_success(wanted: Sequence[tuple[str, str]]) -> None:
    """A broken tool fails alike for every argument, and so would pass any call."""
    for source, result in wanted:
        if result.startswith(ERROR_PREFIX):
            problem = shorten(result.removeprefix(ERROR_PREFIX))
            raise Fault(
                f"the reference call {shorten(source)} failed: {problem}. "
                "A tool that is meant to refuse it must return its refusal."
            )


def _compare_state(
    model: Toolbox, reference: Toolbox, ignored: Sequence[str]
) -> tuple[Difference, ...]:
    for name, instance in reference.instances.items():
        # Counting steps slows all of them, and the other official backends hold plain data.
        plain = name in BACKEND_FILES and name != FILE_SYSTEM
        with nullcontext() if plain else bounded_steps():
            label = name.rpartition(":")[2]
            if differences := state_differences(label, instance, model.instances[name], ignored):
                return differences
    return ()


def _missing_results(
    wanted: Sequence[tuple[str, str]], results: Sequence[tuple[Call, str]]
) -> list[tuple[str, str]]:
    """A result from any turn so far counts, as often as it came."""
    available = Counter(result for _, result in results)
    missing = []
    for source, result in wanted:
        available[result] -= 1
        if available[result] < 0:
            missing.append((source, result))
    return missing


def _result_difference(source: str, wanted: str, results: Sequence[tuple[Call, str]]) -> Difference:
    alike = [r for call, r in results if call.name == function_name(source) and r != wanted]
    actual = shorten(alike[-1]) if alike else ABSENT
    return Difference(f"result of {shorten(source)}", shorten(wanted), actual)
