"""Whether a response with status 200 holds the model's answer, by the way that it ended."""

from dataclasses import replace
from functools import lru_cache

from pytest_bfcl.core.errors import Fault, MalformedCall, TransientFault
from pytest_bfcl.core.records import Reply
from pytest_bfcl.models.providers.signs import FINISH_REASONS, Meaning, find

# The end of a turn, with a template's empty thinking or channel markers, takes no more than this.
_TOKENS_OF_AN_EMPTY_TURN = 10


@lru_cache(maxsize=64)
def _meaning_of(reason: str) -> Meaning | None:
    """A server gives the same two or three reasons for all its replies."""
    sign = find(FINISH_REASONS, reason)
    return sign.meaning if sign else None


class Ending:
    """Raises at once for a reason that rules an answer out, since the rest may be missing then."""

    def __init__(self, *reasons: object) -> None:
        self._reason = " ".join(dict.fromkeys(str(each)[:200] for each in reasons if each))
        self._meaning = _meaning_of(self._reason)
        if self._meaning is Meaning.MALFORMED_CALL:
            raise MalformedCall(f"the server could not parse the model's output: {self._reason}")
        if self._meaning is Meaning.WITHHELD:
            raise Fault(f"the provider withheld or refused the reply: {self._reason}")
        if self._meaning is Meaning.TRANSIENT:
            raise TransientFault(f"the server gave up on the reply: {self._reason}")

    def answer(self, reply: Reply, thought_unseen: bool = False) -> Reply:
        """`thought_unseen` says that the model's tokens went into thinking that the API hides."""
        cut_off = self._meaning is Meaning.CUT_OFF
        if not reply.tool_calls:
            self._require_nothing_missing(reply, thought_unseen)
        return replace(reply, cut_off=True) if cut_off else reply

    def _require_nothing_missing(self, reply: Reply, thought_unseen: bool) -> None:
        text = reply.text or ""
        if self._meaning is Meaning.CALLED:
            raise MalformedCall(f"the reply ended with {self._reason}, but the server sent no call")
        if text.strip():
            return
        if self._meaning is None:
            reason = self._reason or "none"
            raise Fault(
                f"the reply has no text and no call, and an unknown finish reason: {reason}"
            )
        if thought_unseen or reply.reasoning.strip():
            return
        lost = reply.output_tokens - len(text) > _TOKENS_OF_AN_EMPTY_TURN
        if lost or (self._meaning is Meaning.CUT_OFF and not text):
            raise MalformedCall(
                f"the model generated {reply.output_tokens:,} tokens and ended with "
                f"{self._reason}, but the server sent no text, thinking or call"
            )
