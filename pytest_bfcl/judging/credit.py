"""Partial credit from 0 to 1, for training. A verdict never depends on it."""

from collections.abc import Collection, Sequence

from pytest_bfcl.core.answers import ExpectedRelevance, ExpectedText
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.patterns.matchers import AnyValue
from pytest_bfcl.core.patterns.matching import Place, mismatch
from pytest_bfcl.core.records import Call, Entry, Holds, Transcript
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.core.verdicts import Alignment, Verdict
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging import judge_of, judge_transcript
from pytest_bfcl.judging.calls import only_step
from pytest_bfcl.judging.expected_calls import own_answers
from pytest_bfcl.judging.words import credit_for_words

# What a call earns, in order of merit. The rest, up to 1, is for passing.
READABLE, FUNCTION, NAMES, VALUES = 0.05, 0.15, 0.15, 0.55
BEST_FAILURE = READABLE + FUNCTION + NAMES + VALUES
# A final message passes if the answer is anywhere in it, so a long one could list every guess.
FINAL_MESSAGE_CHARACTERS = 1_000


def credit(entry: Entry, transcript: Transcript) -> float:
    """1 only if the transcript passes. Raises Fault if it cannot be judged."""
    verdict = judge_transcript(entry, transcript)
    if verdict.status == "error":
        raise Fault(f"{entry.id} cannot be graded: {verdict.message}")
    if verdict.flaw is Flaw.FORBIDDEN_CALL:
        earned = 0.0
    elif entry.kind == "multi_turn":
        earned = _for_turns(entry, transcript, verdict)
    elif isinstance(entry.expected, ExpectedText):
        brevity = min(FINAL_MESSAGE_CHARACTERS / max(len(transcript.text), 1), 1.0)
        for_trying = READABLE if transcript.calls else 0.0
        earned = brevity if verdict.passed else for_trying
    elif verdict.passed:
        earned = _for_a_pass(entry, transcript)
    elif entry.expected == ExpectedRelevance(should_call=True) and transcript.calls:
        earned = min(_for_any_call(entry, transcript.calls), BEST_FAILURE)
    else:
        earned = _for_calls(entry, transcript, verdict)
    # A model that does not stop is of little use, whatever it said first.
    ran_on = any(each.reply.cut_off for each in transcript.steps)
    return round(earned / 2 if ran_on else earned, 6)


def _for_a_pass(entry: Entry, transcript: Transcript) -> float:
    step = only_step(transcript)
    if not step.calls:
        return credit_for_words(step, entry)
    any_call = any(each.any_call for each in own_answers(entry))
    if any_call or isinstance(entry.expected, ExpectedRelevance):
        return _for_any_call(entry, step.calls)
    return 1.0


def _for_call(
    call: Call, needed: set[str], permitted: Collection[str], wrong: Collection[str]
) -> float:
    """For a call of the right function."""
    given = set(call.arguments)
    right = {key for key in given if key in permitted and key not in wrong}
    # An optional argument earns nothing and costs if it is wrong, so listing all never pays.
    if not (counted := len(needed | (given - right))):
        return BEST_FAILURE
    named = needed | given.difference(permitted)
    names = len(needed & given) / len(named) if named else 1.0
    return READABLE + FUNCTION + NAMES * names + VALUES * len(needed & right) / counted


def _for_calls(entry: Entry, transcript: Transcript, verdict: Verdict) -> float:
    """Each expected call earns what its partner does. Further calls dilute the sum.

    So several guesses at one call never earn more than one of them does on average.
    """
    if not ((alignment := verdict.alignment) and alignment.pairings):
        return 0.0
    wanted = judge_of(entry).expected_calls(entry, alignment.turn, alignment.answer)
    made = {at: e.call for at, e in enumerate(transcript.made_calls) if e.turn == alignment.turn}
    earnings: list[tuple[float, str]] = []
    for each, pairing in zip(wanted, alignment.pairings, strict=True):
        if pairing.made is None or not (call := made.get(pairing.made)):
            continue
        earned = READABLE
        if call.name == each.name and not call.misnamed:
            earned = _for_call(call, {*each.needed, *each.required}, each.permitted, pairing.wrong)
        earnings.append((earned, str(call)))
    # A repeated call is no new attempt, unless it is right twice.
    best = {text: earned for earned, text in sorted(earnings) if earned < BEST_FAILURE}
    right = [text for earned, text in earnings if earned >= BEST_FAILURE]
    total = BEST_FAILURE * len(right) + sum(best[text] for text in best.keys() - right)
    # In a conversation, looking around is part of the job.
    spare = len(wanted) * entry.interactive
    return total / max(len(wanted), len(made) - spare, 1)


def _for_any_call(entry: Entry, calls: Sequence[Call]) -> float:
    """No answer is known, so one call that fits its function's schema is the best there is."""
    offered = {doc["name"] for doc in entry.functions}

    def earned(call: Call) -> float:
        schema = entry.parameters(call.name)

        def fits(key: str, value: object) -> bool:
            inner = schema.of_key(key)
            listed = not isinstance(value, str) or value in (inner.enum or [value])
            blank = key in schema.required and value in ("", [], {})
            return listed and not blank and not mismatch(AnyValue(), value, Place(inner, True))

        wrong = [key for key, value in call.arguments.items() if not fits(key, value)]
        return _for_call(call, set(schema.required), schema.properties, wrong)

    known = (call for call in calls if call.name in offered and not call.misnamed)
    best = max(map(earned, known), default=READABLE)
    return (1.0 if best >= BEST_FAILURE else best) / len(calls)


def _for_turns(entry: Entry, transcript: Transcript, verdict: Verdict) -> float:
    """The share of turns with calls that passed, and partial credit for the first that failed."""
    expected, earned = expected_code(entry), 1.0
    if not verdict.passed:
        earned = BEST_FAILURE * sum(
            map(bool, expected[: (verdict.alignment or Alignment(())).turn])
        )
        earned += _for_calls(entry, transcript, verdict)
        earned /= max(sum(map(bool, expected)), 1)
    # The checker lets any number of further calls through. Looking around needs only a few.
    allowance = 2 * sum(map(len, expected)) + len(expected)
    earned *= min(allowance / max(len(transcript.calls), 1), 1.0)
    endings = [
        not holdings(steps[-1], entry) & Holds.ATTEMPT
        if calls
        else credit_for_words(steps[-1], entry)
        for steps, calls in zip(transcript.turns, expected, strict=False)
        if steps and not steps[-1].calls
    ]
    manner = sum(endings) / len(endings) if endings else 1.0
    return earned * ((1 + manner) / 2 if any(expected) else manner)
