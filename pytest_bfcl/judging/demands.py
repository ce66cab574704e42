"""What a case demands beside its calls: `never`, `says` and `check`. Both judges ask for it."""

import asyncio
import inspect
import traceback
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.patterns.matching import describe
from pytest_bfcl.core.patterns.words import first_unmet
from pytest_bfcl.core.records import Backend, Entry, Transcript
from pytest_bfcl.core.secrets import without_keys
from pytest_bfcl.core.verdicts import Alignment, Difference, Mismatch
from pytest_bfcl.core.wording import shorten, show
from pytest_bfcl.tools.tool_thread import ToolThread

DEMANDS = (Flaw.FORBIDDEN_CALL, Flaw.WRONG_WORDS, Flaw.CHECK_FAILED)


def with_demands(entry: Entry, transcript: Transcript, wrong: Mismatch | None) -> Mismatch | None:
    """The earliest failure, where `wrong` is that of the calls. Raises Fault or LimitExceeded."""
    if not (entry.never or entry.check or any(turn.says for turn in entry.turns)):
        return wrong
    found = filter(None, (_forbidden(entry, transcript), wrong, _wrong_words(entry, transcript)))
    first = min(found, key=lambda each: each.turn or 0, default=None)
    if first is None and entry.check:
        first = _failed_check(entry.check, transcript)
    return (
        replace(first, turn=None) if first and first.turn == 0 and not entry.interactive else first
    )


def _forbidden(entry: Entry, transcript: Transcript) -> Mismatch | None:
    for at, made in enumerate(transcript.made_calls):
        if made.call.name in entry.never:
            message = f"tried {shorten(str(made.call))}, which is listed under `never`"
            blamed = Alignment.without(made.turn, at)
            kind = Flaw.FORBIDDEN_CALL.value
            return Mismatch(kind, message, made.call.name, made.turn, alignment=blamed)
    return None


def _wrong_words(entry: Entry, transcript: Transcript) -> Mismatch | None:
    for number, (turn, steps) in enumerate(zip(entry.turns, transcript.turns, strict=False)):
        words = (steps[-1].reply.text or "") if steps else ""
        if turn.says and (unmet := first_unmet(turn.says, words)):
            wanted = shorten(describe(unmet))
            message = f"told the user {show(words)}, where `says` wants {wanted}"
            differences = (Difference("last words", wanted, show(words)),)
            return Mismatch(Flaw.WRONG_WORDS.value, message, "", number, differences)
    return None


def _failed_check(check: Backend, transcript: Transcript) -> Mismatch | None:
    def run() -> Any:
        result = import_object(check.name, check.folder)(transcript)
        return asyncio.run(result) if inspect.iscoroutine(result) else result

    def objection() -> str:
        try:
            result = run()
        except AssertionError as cause:
            # pytest explains a bare `assert` only in a test's own module.
            return str(cause) or traceback.extract_tb(cause.__traceback__)[-1].line or "assert"
        except UsageError as cause:
            raise Fault(str(cause)) from None
        except (Exception, SystemExit) as cause:
            raise Fault(without_keys(f"the check {check.name} raised {cause!r:.600}")) from None
        if result is None or isinstance(result, bool):
            return "it returned False" if result is False else ""
        raise Fault(
            f"the check {check.name} returned a {type(result).__name__}. To fail a case, raise "
            "AssertionError or return False."
        )

    if not (why := ToolThread().run(objection, f"the check {check.name}")):
        return None
    message = f"the check {check.name} failed: {shorten(without_keys(why))}"
    return Mismatch(Flaw.CHECK_FAILED.value, message, turn=len(transcript.turns) - 1)
