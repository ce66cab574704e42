"""Signs that a score speaks of the set-up, and not of the model."""

from collections.abc import Iterator, Mapping, Sequence

from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.errors import ContextOverflow, HistoryRefused, MalformedCall
from pytest_bfcl.core.records import Entry, Holds, Step, Transcript
from pytest_bfcl.core.replies import CONTROL_TOKEN, has_call_markup, holdings, repeats_itself
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import count

# Fewer entries than this say nothing about a set-up.
_ENOUGH = 5

_Answered = Sequence[tuple[Entry, Transcript]]


def diagnose(
    format: str,
    entries: Mapping[str, Entry],
    transcripts: Mapping[str, Transcript],
    verdicts: Sequence[Verdict],
) -> Iterator[str]:
    judged = [each for each in verdicts if each.status in ("passed", "failed")]
    answered = [(entries[v.id], transcripts[v.id]) for v in judged if v.id in transcripts]
    answered = [(entry, transcript) for entry, transcript in answered if any(transcript.turns)]
    yield from _missing_calls(format, answered)
    yield from _spoiled_calls(answered)
    yield from _cut_short(answered)
    yield from _failed_at_the_server(judged)
    yield from _undeserved_passes(answered)


def _another_format(format: str) -> str:
    if format == "auto":
        return (
            "Check that the chat template is this model's, and that the server leaves special "
            "tokens in the text."
        )
    return (
        f"Is {format} the right {setting('format')} for this model? {setting('format', 'auto')} "
        "finds the syntax in its chat template."
    )


def _missing_calls(format: str, answered: _Answered) -> Iterator[str]:
    hidden = sum(
        any(Holds.CALL_IN_REASONING in holdings(step, e) for step in t.steps) for e, t in answered
    )
    if hidden:
        yield (
            f"{count(hidden, 'entry')} left a call in the reasoning text, where it does not count. "
            "Check that the server's --reasoning-parser (llama.cpp: --reasoning-format) and chat "
            "template fit this model."
        )
    should_call = [t for e, t in answered if e.expected != NO_CALL and e.kind != "agentic"]
    silent = [each for each in should_call if not each.calls]
    tagged = sum(has_call_markup(each.text) for each in silent)
    if tagged and tagged >= len(should_call) / 20:
        fix = (
            "The server has no tool parser for this model: start vLLM with "
            f"--enable-auto-tool-choice --tool-call-parser NAME, or let "
            f"{setting('format', 'auto')} read the calls by the checkpoint's chat template."
            if format == "native"
            else _another_format(format)
        )
        yield f"{count(tagged, 'entry')} left tool-call markup in the text. {fix}"
    elif len(silent) == len(should_call) >= _ENOUGH and not hidden:
        if any(step.reply.tool_calls for each in silent for step in each.steps):
            return
        fix = (
            "The server's chat template may be dropping the tools: "
            f"try {setting('format', 'auto')} or {setting('format', 'python')}."
            if format == "native"
            else f"Check {setting('format')}, and read a prompt with {setting('show_prompt')}."
        )
        yield f"No reply held a call, in {count(len(silent), 'entry')} that expect one. {fix}"


def _spoiled_calls(answered: _Answered) -> Iterator[str]:
    def names(transcript: Transcript) -> Iterator[str]:
        for step in transcript.steps:
            yield from (call.name for call in step.reply.tool_calls or step.calls)

    def has_blank_arguments(step: Step) -> bool:
        return not step.calls and any(not c.arguments.strip() for c in step.reply.tool_calls)

    if leaked := sum(any(map(CONTROL_TOKEN.search, names(each))) for _, each in answered):
        yield (
            f"{count(leaked, 'entry')} had a control token inside a function's name. Check that "
            "the server's --tool-call-parser fits this model, or update the server."
        )
    if blank := sum(any(map(has_blank_arguments, t.steps)) for e, t in answered if e.rules.quirks):
        yield (
            f'{count(blank, "entry")} had a call with empty arguments ("" in place of "{{}}"), '
            "which the official checker cannot read. Check the server's --tool-call-parser."
        )


def _cut_short(answered: _Answered) -> Iterator[str]:
    # More tokens would only make a loop longer.
    replies = ([step.reply for step in each.steps if step.reply.cut_off] for _, each in answered)
    cut = sum(not all(map(repeats_itself, each)) for each in replies)
    if cut and cut >= len(answered) / 100:
        yield (
            f"{count(cut, 'entry')} had a reply cut off at max_tokens, and judged as it stood. "
            f"Raise {setting('max_tokens')}."
        )


def _failed_at_the_server(judged: Sequence[Verdict]) -> Iterator[str]:
    explanations = {
        ContextOverflow.kind: (
            "with a prompt over the context length",
            "Serve the model with a longer context.",
        ),
        MalformedCall.kind: (
            "with output that could not be parsed as a call",
            f"If they are many, check the server's --tool-call-parser, and {setting('format')}.",
        ),
        HistoryRefused.kind: (
            "because the server refused one of the model's earlier replies",
            "Check the server's chat template.",
        ),
    }
    for kind, (how, fix) in explanations.items():
        if failed := sum(each.kind == kind for each in judged):
            yield f"{count(failed, 'entry')} failed {how} ({kind}). {fix}"


def _undeserved_passes(answered: _Answered) -> Iterator[str]:
    credited = [
        holdings(next(t.steps), entry)
        for entry, t in answered
        if entry.expected == NO_CALL and not t.calls and not t.failure
    ]
    malformed = sum(bool(each & Holds.ATTEMPT) for each in credited)
    if malformed and malformed >= len(credited) / 50:
        yield (
            f"{count(malformed, 'irrelevance entry')} passed on what looks like a malformed call: "
            "officially, a call that cannot be read counts as no call."
        )
