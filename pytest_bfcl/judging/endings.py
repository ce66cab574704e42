"""How a turn can end other than the model meant it to: at the step limit, or on a broken call."""

from pytest_bfcl.core.records import Entry, Holds, Step, Transcript
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.entries.benchmark.official import prompt_texts


def step_limit(entry: Entry) -> int:
    return int(prompt_texts(entry.version).MAXIMUM_STEP_LIMIT)


def the_step_limit(entry: Entry) -> str:
    return f"the step limit of {step_limit(entry)} replies with calls in a turn"


def hit_step_limit(entry: Entry, transcript: Transcript) -> bool:
    steps = transcript.turns[-1] if transcript.turns else ()
    return bool(entry.interactive and steps and steps[-1].calls) and len(steps) > step_limit(entry)


def broken_call(entry: Entry, step: Step) -> str:
    """Why the reply's call could not be read. In a conversation, that ends the turn like words."""
    if step.calls or not step.unreadable or Holds.BROKEN_CALL not in holdings(step, entry):
        return ""
    return step.unreadable.message
