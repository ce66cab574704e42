"""Bytes become events, and events become the body that would have been sent whole."""

import asyncio
import json
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model_support import QUESTION
from stream_stand_ins import DONE, call_chunk, chunk, encoded

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import BfclError, Fault, LimitExceeded, MalformedCall, TransientFault
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.providers.openai_wire import read_completion
from pytest_bfcl.models.providers.streaming import reader
from pytest_bfcl.models.providers.streaming.chat import ChatAssembler
from pytest_bfcl.models.providers.streaming.events import EventParser
from pytest_bfcl.models.providers.streaming.messages import MessagesAssembler
from pytest_bfcl.models.providers.streaming.responses import ResponsesAssembler

seeded = settings(derandomize=True, deadline=None, database=None)
CUTS = st.lists(st.integers(0, 400), max_size=30)
LINES = st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=12)


def cut(whole, places):
    edges = [0, *sorted(place % (len(whole) + 1) for place in places), len(whole)]
    return [whole[start:end] for start, end in pairwise(edges)]


def parsed(chunks):
    parser = EventParser()
    return [*(event for each in chunks for event in parser.feed(each)), *parser.finish()]


def assembled(events, assembler=ChatAssembler):
    async def chunks():
        for event in events:
            yield encoded(event)

    return json.loads(asyncio.run(reader.StreamReader(assembler()).read(chunks())))


def reply_of(*events):
    return read_completion(assembled([*events, chunk("stop")]), Prompt(QUESTION, ()))


def calls_of(*events):
    return [(call.name, call.arguments) for call in reply_of(*events).tool_calls]


@seeded
@given(
    st.lists(st.tuples(LINES, st.lists(LINES, min_size=1, max_size=3)), max_size=5),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff", ": keep-alive\r\n\r\n", "retry: 5\nid: 1\n"]),
    st.integers(0, 2),
    CUTS,
)
def test_events_come_back_wherever_the_bytes_are_cut(events, newline, start, ends, places):
    blocks = (
        newline.join([f"event: {name}", ": comment", *(f"data: {line}" for line in lines)])
        for name, lines in events
    )
    whole = (start + (newline * 2).join(blocks) + newline * ends).encode()
    expected = [(name.encode(), "\n".join(lines).encode()) for name, lines in events]
    assert parsed(cut(whole, places)) == expected
    assert parsed(whole[at : at + 1] for at in range(len(whole))) == expected


@seeded
@given(st.lists(st.sampled_from([b"data", b"event", b":", b" ", b"\r", b"\n", b"\xff"])), CUTS)
def test_cuts_change_nothing_in_any_bytes(parts, places):
    whole = b"".join(parts)
    assert parsed(cut(whole, places)) == parsed([whole])


ARGUMENTS = st.dictionaries(
    st.text('a{}"\\', max_size=3), st.text('é{}"\\', max_size=4), max_size=2
)
# For each way to mark pieces: the index, id and name of call N's first piece, and of a later one.
DIALECTS = {
    "openai": lambda n, name: [(n, f"c{n}", name), (n, None, None)],
    "empty strings": lambda n, name: [(n, f"c{n}", name), (n, "", "")],
    "all repeated": lambda n, name: [(n, f"c{n}", name)] * 2,
    "one id for all": lambda n, name: [(n, "c", name), (n, "c", None)],
    "another id later": lambda n, name: [(n, f"c{n}", name), (n, f"d{n}", None)],
    "another id, and the name": lambda n, name: [(n, f"c{n}", name), (n, f"d{n}", name)],
    "a new index for later pieces": lambda n, name: [(n, f"c{n}", name), (n + 1, f"c{n}", None)],
    "later pieces under 0": lambda n, name: [(n, f"c{n}", name), (0, f"c{n}", None)],
    "from 1": lambda n, name: [(n + 1, f"c{n}", name), (n + 1, None, None)],
    "always 0": lambda n, name: [(0, f"c{n}", name), (0, None, None)],
    "always 0, no id": lambda n, name: [(0, "", name), (0, "", None)],
    "no index": lambda n, name: [(None, f"c{n}", name), (None, None, None)],
    "no index, id repeated": lambda n, name: [(None, f"c{n}", name), (None, f"c{n}", None)],
    "only the name, repeated": lambda n, name: [(None, None, name)] * 2,
}


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(seeded, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from("fg"), ARGUMENTS.map(json.dumps)), max_size=4), CUTS)
def test_calls_come_back_however_a_server_marks_their_pieces(dialect, calls, places):
    events = []
    for number, (name, arguments) in enumerate(calls):
        first, later = DIALECTS[dialect](number, name)
        start, *rest = cut(arguments, places)
        events += [call_chunk(*first, start), *(call_chunk(*later, p) for p in rest if p)]
    assert calls_of(*events) == calls


def test_interleaved_calls_are_joined_and_ordered_by_index():
    starts = [call_chunk(1, "b", "g", '{"y"'), call_chunk(0, "a", "f", '{"x"')]
    ends = [call_chunk(1, arguments=": 2}"), call_chunk(0, arguments=": 1}")]
    assert calls_of(*starts, *ends) == [("f", '{"x": 1}'), ("g", '{"y": 2}')]


@pytest.mark.parametrize("index", [0, None])
@pytest.mark.parametrize("names", ["fgh", "fff", "ffg", "fgf"])
@settings(seeded, max_examples=40)
@given(st.permutations([0, 1, 2] * 3), st.integers(0, 7))
def test_interleaved_calls_under_one_index_are_told_apart_by_id(index, names, order, first):
    texts = [json.dumps({"x": f"{n}}}"}) for n in range(3)]
    events = [call_chunk(index, f"c{n}", names[n], texts[n][:first]) for n in range(3)]
    rest = [iter(cut(text[first:], [1, 2])) for text in texts]
    events += [call_chunk(index, f"c{n}", None, next(rest[n])) for n in order]
    calls = reply_of(*events).tool_calls
    assert [(c.id, c.name, c.arguments) for c in calls] == [
        (f"c{n}", names[n], texts[n]) for n in range(3)
    ]


def test_interleaved_calls_with_one_id_are_told_apart_by_index():
    starts = [call_chunk(0, "c", "f", '{"x"'), call_chunk(1, "c", "f", '{"y"')]
    ends = [call_chunk(0, "c", None, ": 1}"), call_chunk(1, "c", None, ": 2}")]
    late = [call_chunk(2, "c", "", ""), call_chunk(2, "c", "g", "{}")]
    assert calls_of(*starts, *ends, *late) == [("f", '{"x": 1}'), ("f", '{"y": 2}'), ("g", "{}")]


@pytest.mark.parametrize(
    "events",
    [
        [call_chunk(0, "a", "get_"), call_chunk(0, name="time"), call_chunk(0, arguments="{}")],
        [call_chunk(0, "a", "", ""), call_chunk(0, "a", "get_time", "{}")],
        [call_chunk(0, "a", "get_time", "{}"), call_chunk(0, name="get_time", arguments="")],
        [call_chunk(0, "a", "get_time", "{}"), call_chunk(1, arguments="")],
        [call_chunk(0, "a", "get_time", {})],
        [call_chunk(0, "a", "get_time", "{"), call_chunk(1, "a", "get_time", "}")],
        [chunk(function_call={"name": "get_time"}), chunk(function_call={"arguments": "{}"})],
        [{"choices": [{"message": {"function_call": {"name": "get_time", "arguments": "{}"}}}]}],
    ],
    ids=[
        "name in pieces",
        "late name",
        "named again",
        "empty",
        "object",
        "index moves",
        "legacy",
        "one event",
    ],
)
def test_odd_spellings_of_one_call(events):
    assert calls_of(*events) == [("get_time", "{}")]


def test_what_a_parser_got_wrong_is_not_repaired():
    assert calls_of(*[call_chunk(0, "a", "f", "{}")] * 2) == [("f", "{}{}")]
    assert calls_of(call_chunk(0, "a", "f", '{"x": 1')) == [("f", '{"x": 1')]
    with pytest.raises(MalformedCall, match="no name"):
        calls_of(call_chunk(0, "a", "f", "{"), call_chunk(1, arguments="}"))


def test_text_survives_noise_and_a_split_surrogate_pair():
    filtered = {"choices": [], "prompt_filter_results": []}
    noise = [b": ping\n\n", b"data:\n\n", b"event: ping\ndata: 12:00\n\n", filtered]
    assert (
        reply_of(chunk(content="a\ud83d"), *noise, chunk(content="\ude00\u2028")).text
        == "a😀\u2028"
    )


def test_the_reason_and_the_usage_may_come_at_any_time():
    usage = {"prompt_tokens": 9, "completion_tokens": 2}
    early = chunk("", content="a") | {"usage": usage | {"completion_tokens": 1}}
    last = {"choices": [{"finish_reason": "length", "usage": usage}], "usage": None}
    reply = reply_of(early, last)
    assert (reply.cut_off, reply.input_tokens, reply.output_tokens) == (True, 9, 2)


def test_thinking_in_parts_of_the_content():
    thought = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}]
    reply = reply_of(chunk(content=thought), chunk(content=thought), chunk(content="No."))
    assert (reply.reasoning, reply.text) == ("Hm.Hm.", "No.")


def test_signed_reasoning_details_are_whole_again():
    text, hidden = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted"}
    sent = [text | {"text": "a", "signature": ""}, text | {"text": "b"}, text | {"signature": "s"}]
    rest = [text | {"text": "c"}, hidden | {"data": "x"}, hidden | {"data": "y"}]
    body = assembled([*(chunk(reasoning_details=[each]) for each in sent + rest), chunk("stop")])
    details = body["choices"][0]["message"]["reasoning_details"]
    assert details == [text | {"text": "ab", "signature": "s"}, *rest]


@pytest.mark.parametrize(
    "lost", [b'data: {"choices": [{"del\n\n', b"data: 5\n\n", chunk(content=5)]
)
def test_an_unreadable_event_is_a_fault_and_never_skipped(lost):
    with pytest.raises(TransientFault, match="unreadable event"):
        reply_of(chunk(content="a"), lost)


def test_nothing_counts_after_the_end():
    body = assembled([encoded(chunk("stop", content="a")) + DONE + encoded(chunk(content="b"))])
    assert body["choices"][0]["text"] == "a"


_KEYS = "type choices delta content tool_calls function index item response message usage error"
_TYPES = "message_start content_block_start message_delta response.completed response.failed"
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(_TYPES.split()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(_KEYS.split()), inner),
    max_leaves=12,
)


@pytest.mark.parametrize("assembler", [ChatAssembler, ResponsesAssembler, MessagesAssembler])
@seeded
@given(st.lists(ANY_JSON, max_size=3))
def test_any_json_gives_a_body_or_one_of_our_errors(assembler, values):
    with suppress(BfclError):
        events = [b"data: %b\n\n" % json.dumps(value).encode() for value in values]
        assert isinstance(assembled(events, assembler), dict)


@pytest.mark.parametrize(
    ("piece", "error", "what"),
    [
        (lambda n: chunk(content="a" * 100), LimitExceeded, "characters in a reply"),
        (lambda n: call_chunk(0, "a", "f", "}" * 100), LimitExceeded, "characters in a reply"),
        (lambda n: chunk(reasoning="a" * 1000), LimitExceeded, "response's size"),
        (lambda n: chunk(reasoning_details=[{}]), LimitExceeded, "response's size"),
        (lambda n: call_chunk(n, "a", "f"), LimitExceeded, "number of calls"),
        (lambda n: b"data: " + b"a" * 100, LimitExceeded, "an event"),
        (lambda n: b"data: a\n" * 100, LimitExceeded, "an event"),
        (lambda n: chunk(reasoning="a"), LimitExceeded, "stream's size"),
        (lambda n: b": ping\n" * 100, Fault, "holds no token"),
        (lambda n: b"\n" * 1000, Fault, "holds no token"),
    ],
)
def test_an_endless_stream_ends_at_a_limit(monkeypatch, piece, error, what):
    monkeypatch.setattr(limits, "REPLY_CHARACTERS", 10_000)
    monkeypatch.setattr(limits, "RESPONSE_BYTES", 50_000)
    monkeypatch.setattr(limits, "CALLS_IN_A_REPLY", 100)
    monkeypatch.setattr(reader, "STREAM_BYTES", 400_000)
    with pytest.raises(error, match=what):
        assembled(map(piece, range(10**9)))
