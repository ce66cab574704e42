"""Finds a template's syntax by a round trip: a reader must give known calls back exactly."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from pytest_bfcl.core.errors import Fault, ReplyError, UsageError
from pytest_bfcl.core.records import Call, Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.auto.candidates import candidates
from pytest_bfcl.formats.auto.probes import (
    HARD_CALLS,
    NAME,
    OTHER_NAME,
    RESULT,
    SCHEMAS,
    THOUGHT,
    VALUE,
    WORDS,
    MessageShape,
    Probe,
)
from pytest_bfcl.formats.auto.readers import read_calls
from pytest_bfcl.formats.auto.replies import unwrapped
from pytest_bfcl.formats.auto.syntax import MARKER, Syntax, any_of
from pytest_bfcl.formats.auto.turns import SIMPLE_CALL, turn_syntax, with_reasoning
from pytest_bfcl.formats.chat_template import ChatTemplate

_SHAPES = [
    MessageShape(as_text, named_ids, no_words, needs_reasoning=needs_reasoning)
    for needs_reasoning in (False, True)
    for named_ids in (False, True)
    for as_text in (False, True)
    for no_words in ("", None)
]
_TWO_CALLS = (SIMPLE_CALL, replace(SIMPLE_CALL, name=OTHER_NAME))
_LONGEST_SAMPLE = 400


@dataclass(frozen=True)
class Dialect:
    """All that was learned from a template: how to read its replies, and how to write them."""

    probe: Probe
    shape: MessageShape
    syntax: Syntax
    # Every end of a turn, also one that is no stop because a reply may go on after it.
    ends: tuple[str, ...] = ()

    def write(self, calls: Sequence[Call], words: str = "", reasoning: str = "") -> str:
        """What the model would generate after the prompt, without its end-of-turn token."""
        syntax = self.syntax
        if len(calls) > 1 and not syntax.several_calls:
            first = self.write(calls[:1], words, reasoning)
            return "\n".join([first, *(self._calls([call]) for call in calls[1:])])
        text = self.without_end(self.probe.reply(self.shape.assistant(words, calls, reasoning)))
        closing = syntax.thinking_closing
        if syntax.prompt_opens_thinking and closing not in text:
            return closing + text
        # The prompt has closed the thinking already.
        return text if syntax.prompt_opens_thinking else text.removeprefix(closing)

    def without_end(self, text: str) -> str:
        found = [at for end in self.ends if (at := text.rfind(end)) >= 0]
        return text[: min(found, default=None)]

    def _calls(self, calls: Sequence[Call]) -> str:
        # An empty answer may be opened and closed before the calls.
        syntax = replace(self.syntax, answer_closing="")
        return unwrapped(syntax, Reply(self.write(calls))).text or ""

    def bare(self, calls: Sequence[Call]) -> str:
        """Only the calls, with their own markers."""
        text = self._calls(calls).strip().removeprefix(self.syntax.answer_closing)
        text = text.removesuffix(self.syntax.call_stop).rstrip()
        return text.removesuffix(self.syntax.answer_closing)


@lru_cache(maxsize=16)
def dialect_of(template: ChatTemplate) -> Dialect:
    """Raises UsageError for a template that shows tools, and whose calls no reader gives back."""
    try:
        probe = Probe(template)
    except Fault as cause:
        raise UsageError(f"{cause}. {_ways_forward()}") from None
    if not probe.shows_question:
        raise UsageError(
            "the chat template leaves out a user's message that is plain text, so the model "
            f"would never see the question. {_ways_forward()}"
        )
    end_token = template.variables.get("eos_token") or ""
    for shape in _shapes(probe):
        with suppress(Fault):
            base = _without_calls(probe, shape, end_token)
            for syntax in candidates(base.syntax, base.bare):
                dialect = _with_markers(replace(base, syntax=syntax), [SIMPLE_CALL])
                if _passes_round_trip(dialect):
                    return dialect
    if probe.shows_tools:
        raise UsageError(f"{_refusal(probe)} {_ways_forward()}")
    syntax = turn_syntax(probe, MessageShape(), end_token)
    return _with_markers(Dialect(probe, MessageShape(), syntax, syntax.stops))


def _shapes(probe: Probe) -> Iterator[MessageShape]:
    for shape in _SHAPES:
        text = probe.attempt(shape.assistant(calls=[SIMPLE_CALL]))
        if NAME in text and VALUE in text:
            named = replace(shape, named_ids=True)
            # A template that makes up such ids expects them on the results too.
            shape = named if named.call_id(NAME, 0) in text else shape
            yield _with_results(probe, with_reasoning(probe, shape))


def _with_results(probe: Probe, shape: MessageShape) -> MessageShape:
    def shows_results(shape: MessageShape) -> bool:
        call = shape.assistant(calls=[SIMPLE_CALL])
        return RESULT in probe.attempt(call, *shape.results([SIMPLE_CALL], [RESULT]))

    return next(filter(shows_results, (shape, replace(shape, results_from_user=True))), shape)


def _without_calls(probe: Probe, shape: MessageShape, end_token: str) -> Dialect:
    syntax = turn_syntax(probe, shape, end_token)
    both = probe.attempt(shape.assistant(calls=_TWO_CALLS))
    several = both.count(VALUE) == len(_TWO_CALLS)
    message = shape.assistant(calls=[SIMPLE_CALL])
    text = probe.reply(message)
    # A marker that stands before a call, or between two, cannot end the turn.
    within = (both if several else text).rpartition(VALUE)[0]
    stops = tuple(each for each in syntax.stops if each not in within)
    call_stop, after = "", text.rpartition(VALUE)[2]
    if not any_of(*syntax.stops).search(after):
        answer_ends = any_of(*syntax.stops, syntax.answer_closing)
        if answer_ends.search(probe.attempt(shape.assistant(WORDS))):
            call_stop = "".join(MARKER.findall(after)[-1:])
        else:
            # Turns have no end of their own here: the model stops by opening the next one.
            answered = probe.attempt(message, *shape.results([SIMPLE_CALL], [RESULT]))
            added = answered.partition(RESULT)[0].rpartition(VALUE)[2].removeprefix(after)
            call_stop = "".join(MARKER.findall(added)[:1])
    if call_stop in within or call_stop.startswith("</"):
        call_stop = ""
    ends = tuple(each for each in syntax.stops if each in stops or each in after)
    syntax = replace(syntax, stops=stops, call_stop=call_stop, several_calls=several)
    return _with_markers(Dialect(probe, shape, syntax, ends))


def _with_markers(dialect: Dialect, calls: Sequence[Call] = ()) -> Dialect:
    syntax = dialect.syntax
    text = dialect.probe.attempt(dialect.shape.assistant(WORDS, (), THOUGHT))
    text += syntax.thinking_opening + syntax.thinking_closing
    text += dialect.write(calls) if calls else ""
    found = (each for each in MARKER.findall(text) if "probe" not in each)
    return replace(dialect, syntax=replace(syntax, markers=tuple(dict.fromkeys(found))))


def _passes_round_trip(dialect: Dialect) -> bool:
    syntax = dialect.syntax
    replies: list[Sequence[Call]] = [[each] for each in (SIMPLE_CALL, *HARD_CALLS)]
    replies += [HARD_CALLS] if syntax.several_calls else []

    def read(text: str) -> str:
        return _exactly(read_calls(syntax, unwrapped(syntax, Reply(text)).text or "", SCHEMAS))

    try:
        words = dialect.probe.attempt(dialect.shape.assistant(WORDS))
        thoughtful = dialect.write([SIMPLE_CALL], WORDS, THOUGHT)
        if any_of(*syntax.stops).search(thoughtful.partition(NAME)[0]):
            # The template puts the words in a turn of their own.
            thoughtful = dialect.write([SIMPLE_CALL], "", THOUGHT)
        return (
            read(words) == _exactly([])
            and all(read(dialect.write(calls)) == _exactly(calls) for calls in replies)
            # A call with no marker cannot be told from words that it follows.
            and (not syntax.opening or read(thoughtful) == _exactly([SIMPLE_CALL]))
        )
    except (ReplyError, Fault):
        return False


def _exactly(calls: Sequence[Call]) -> str:
    """Unlike `==`, this tells 1 from 1.0 and from True."""
    return json.dumps([(call.name, call.arguments) for call in calls], sort_keys=True)


def _refusal(probe: Probe) -> str:
    call = Call("get_weather", {"city": 'The "Big" Apple', "days": [1, 2]})
    samples = [probe.attempt(shape.assistant(calls=[call])) for shape in _SHAPES]
    if sample := next((each for each in samples if call.name in each), None):
        return (
            "no reader gives back the calls that the chat template writes, so replies could not "
            f"be scored. It writes {call} as {sample[:_LONGEST_SAMPLE]!r}."
        )
    try:
        outcome = f"it writes {probe.reply(_SHAPES[0].assistant(calls=[call]))[:_LONGEST_SAMPLE]!r}"
    except Fault as cause:
        outcome = str(cause)
    return (
        "the chat template shows the tools but writes no calls, so their syntax is unknown. "
        f"For {call}, {outcome}."
    )


def _ways_forward() -> str:
    return (
        f"Use {setting('format', 'native')} with a server that parses this model's calls, or "
        f"{setting('format', 'python')}, or a named format that fits. Or give another "
        "`chat_template`, or add a format with the hook `pytest_bfcl_formats`."
    )
