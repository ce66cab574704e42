"""Other spellings of a conversation, for servers and templates that refuse what a model said."""

from collections.abc import Container, Sequence
from enum import Enum
from typing import Any, NamedTuple

from pytest_bfcl.core.records import Json, Reply

# The key under which an assistant message hands `Reply.provider_state` back to its provider.
PROVIDER_STATE = "_carry"
# The key under which an assistant message holds `Phased.messages`.
PHASES = "_phases"
# vLLM and Ollama read the first. llama.cpp, SGLang and chat templates read the second.
REASONING_KEYS = ("reasoning", "reasoning_content")
# Stands for an empty message, which several APIs refuse.
NOTHING = "(empty)"


class Mend(Enum):
    """Each value says what is sent instead."""

    BROKEN_CALLS = "a call with unreadable arguments as text"
    EMPTY_MESSAGES = f"an empty reply as {NOTHING}"
    SEVERAL_CALLS = "each of a reply's calls in a message of its own"
    REASONING = "replies without their reasoning"


LOSSLESS = (Mend.BROKEN_CALLS, Mend.EMPTY_MESSAGES, Mend.SEVERAL_CALLS)


class Phased(NamedTuple):
    """The `provider_state` of a reply whose API labels its messages as commentary or answer."""

    # These go back in every format, in place of the reply's text.
    messages: list[Json]
    # Holds only beside the API's own calls, and so goes back only in the native format.
    signed: Any = None


def phases_of(reply: Reply) -> Json:
    """What a text format adds to the message that repeats `reply`."""
    state = reply.provider_state
    return {PHASES: state.messages} if isinstance(state, Phased) else {}


def state_of(reply: Reply) -> Json:
    """What the native format adds to the message that repeats `reply`."""
    state = reply.provider_state
    signed = state.signed if isinstance(state, Phased) else state
    return phases_of(reply) | ({} if signed is None else {PROVIDER_STATE: signed})


def without_keys(message: Json, *keys: str) -> Json:
    return {key: value for key, value in message.items() if key not in keys}


def _results_after(messages: Sequence[Json], index: int) -> Sequence[Json]:
    end = index + 1
    while end < len(messages) and messages[end]["role"] == "tool":
        end += 1
    return messages[index + 1 : end]


def ends_on_broken_call(messages: Sequence[Json]) -> bool:
    """Whether the model's latest reply had calls that could not be read, and so have no results."""
    replies = [index for index, each in enumerate(messages) if each["role"] == "assistant"]
    return any(
        messages[at].get("tool_calls") and not _results_after(messages, at) for at in replies[-1:]
    )


def broken_calls_as_text(messages: Sequence[Json]) -> list[Json]:
    """Calls that could not be read have no results. As text, the model still sees what it wrote."""
    mended = list(messages)
    for index, message in enumerate(messages):
        if message.get("tool_calls") and not _results_after(messages, index):
            functions = (call["function"] for call in message["tool_calls"])
            calls = "\n".join(f"{f['name']}({f['arguments']})" for f in functions)
            text = "\n".join(filter(None, [message.get("content"), calls]))
            mended[index] = {"role": "assistant", "content": text}
            if PHASES in message:
                mended[index][PHASES] = [*message[PHASES], {"role": "assistant", "content": calls}]
            state = message.get(PROVIDER_STATE)
            if isinstance(state, dict) and "reasoning_content" in state:
                mended[index][PROVIDER_STATE] = {"reasoning_content": state["reasoning_content"]}
    return mended


def _is_empty(message: Json) -> bool:
    said = message.get("tool_calls") or str(message.get("content") or "").strip()
    return message["role"] == "assistant" and not said


def _without_empty_messages(messages: Sequence[Json]) -> list[Json]:
    return [each | {"content": NOTHING} if _is_empty(each) else each for each in messages]


def _is_signed(message: Json) -> bool:
    """An API's signatures hold only for the message as it was."""
    state = message.get(PROVIDER_STATE, {})
    return not (isinstance(state, dict) and state.keys() <= set(REASONING_KEYS))


def one_call_per_message(messages: Sequence[Json]) -> list[Json]:
    """Each call is followed by its result. The text and the reasoning stay with the first."""
    mended: list[Json] = []
    index = 0
    while index < len(messages):
        message = messages[index]
        calls = message.get("tool_calls") or ()
        results = _results_after(messages, index) if len(calls) > 1 else ()
        if results and len(results) == len(calls) and not _is_signed(message):
            for call, result in zip(calls, results, strict=True):
                mended += [message | {"tool_calls": [call]}, result]
                message = {"role": "assistant", "content": ""}
            index += len(results)
        else:
            mended.append(message)
        index += 1
    return mended


def _without_reasoning(messages: Sequence[Json]) -> list[Json]:
    return [without_keys(each, PROVIDER_STATE, *REASONING_KEYS) for each in messages]


_MENDERS = {
    Mend.REASONING: _without_reasoning,
    Mend.BROKEN_CALLS: broken_calls_as_text,
    Mend.EMPTY_MESSAGES: _without_empty_messages,
    Mend.SEVERAL_CALLS: one_call_per_message,
}


def mended(messages: Sequence[Json], mends: Container[Mend]) -> list[Json]:
    for mend, mender in _MENDERS.items():
        if mend in mends:
            messages = mender(messages)
    return list(messages)
