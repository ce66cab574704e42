"""One conversation gives the same cases in every layout."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_bfcl import UsageError, load_entries
from pytest_bfcl.core.records import CALLS
from pytest_bfcl.entries.reference import reference_calls

pytestmark = pytest.mark.filterwarnings("error")
SCHEMA = {
    "type": "object",
    "properties": {"shelf": {"type": "string"}, "count": {"type": "integer"}},
    "required": ["shelf", "count"],
}
DOC = {"name": "restock", "description": "Fills a shelf.", "parameters": SCHEMA}
TOOLS = [{"type": "function", "function": DOC}]
WORDS = st.from_regex(r"[A-Za-zé猫][a-z,'é猫]{0,6}( [a-z0-9猫]{1,6}){1,3}\.", fullmatch=True)
ARGUMENTS = st.fixed_dictionaries({"shelf": WORDS, "count": st.integers(0, 999)})


def openai(system, question, first, result, second):
    def call(arguments):
        function = {"name": "restock", "arguments": json.dumps(arguments)}
        return {"role": "assistant", "tool_calls": [{"id": "a", "function": function}]}

    said = [{"role": "developer", "content": [{"type": "text", "text": system}]}]
    said += [{"role": "user", "content": question}, call(first)]
    said += [{"role": "tool", "tool_call_id": "a", "content": result}, call(second)]
    return [{"messages": said, "tools": TOOLS}]


def with_parts(
    text, call, answer, question, first, result, second, role="assistant", key="content"
):
    turns = [text(question), call(first), answer(result), call(second)]
    return [{"role": ("user", role)[n % 2], key: [each]} for n, each in enumerate(turns)]


def anthropic(system, *rest):
    messages = with_parts(
        lambda text: {"type": "text", "text": text},
        lambda given: {"type": "tool_use", "id": "a", "name": "restock", "input": given},
        lambda text: {"type": "tool_result", "tool_use_id": "a", "content": text},
        *rest,
    )
    prompt = [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}]
    tool = {"name": "restock", "description": DOC["description"], "input_schema": SCHEMA}
    return [{"system": prompt, "messages": messages, "tools": [tool]}]


def gemini(system, *rest):
    contents = with_parts(
        lambda text: {"text": text},
        lambda given: {"functionCall": {"name": "restock", "args": given}},
        lambda text: {"functionResponse": {"name": "restock", "response": text}},
        *rest,
        role="model",
        key="parts",
    )
    tool = {"name": "restock", "description": DOC["description"], "parametersJsonSchema": SCHEMA}
    row = {"system_instruction": {"parts": [{"text": system}]}, "contents": contents}
    return [row | {"tools": [{"functionDeclarations": [tool]}]}]


def gemini_without_roles(*conversation):
    (row,) = gemini(*conversation)
    return [row | {"contents": [{"parts": each["parts"]} for each in row["contents"]]}]


def bedrock(system, *rest):
    messages = with_parts(
        lambda text: {"text": text},
        lambda given: {"toolUse": {"toolUseId": "a", "name": "restock", "input": given}},
        lambda text: {"toolResult": {"toolUseId": "a", "content": [{"text": text}]}},
        *rest,
    )
    spec = {"name": "restock", "description": DOC["description"], "inputSchema": {"json": SCHEMA}}
    point = {"cachePoint": {"type": "default"}}
    tools = {"tools": [{"toolSpec": spec}, point], "toolChoice": {"auto": {}}}
    return [{"system": [{"text": system}, point], "messages": messages, "toolConfig": tools}]


def langchain_messages(system, question, first, result, second):
    from langchain_core import messages

    def call(given):
        return messages.AIMessage("", tool_calls=[{"name": "restock", "args": given, "id": "a"}])

    opening = messages.SystemMessage(system), messages.HumanMessage(question)
    return [*opening, call(first), messages.ToolMessage(result, tool_call_id="a"), call(second)]


def langchain(*conversation):
    return [
        {"messages": [e.model_dump() for e in langchain_messages(*conversation)], "tools": TOOLS}
    ]


def langchain_stored(*conversation):
    from langchain_core.messages import messages_to_dict

    return [{"messages": messages_to_dict(langchain_messages(*conversation)), "tools": TOOLS}]


def langchain_serialised(*conversation):
    from langchain_core.load import dumpd

    return [{"messages": dumpd(langchain_messages(*conversation)), "tools": TOOLS}]


def spoken(roles, *values):
    return [{"from": role, "value": each} for role, each in zip(roles.split(), values, strict=True)]


def as_json(given):
    return json.dumps({"name": "restock", "arguments": given})


def sharegpt(system, question, first, result, second):
    roles = "human function_call observation function_call"
    turns = spoken(roles, question, as_json(first), result, as_json(second))
    return [{"system": system, "conversations": turns, "tools": json.dumps([DOC])}]


def hermes(system, question, first, result, second):
    one, other = (f"<tool_call>\n{as_json(each)}\n</tool_call>" for each in (first, second))
    listing, answer = (
        f"<tools>{json.dumps(TOOLS)}</tools>",
        f"<tool_response>{result}</tool_response>",
    )
    turns = spoken(
        "system human gpt tool gpt", f"{system}\n{listing}", question, one, answer, other
    )
    return [{"conversations": turns}]


def toolace(system, question, first, result, second):
    one, other = (f"[restock(shelf={e['shelf']!r}, count={e['count']})]" for e in (first, second))
    listing = f"You can invoke these:\n{json.dumps([DOC])}. \nPut it as [func(name=value), ...]"
    turns = spoken("user assistant tool assistant", question, one, result, other)
    return [{"system": f"{system}\n{listing}", "conversations": turns}]


def responses(system, question, first, result, second):
    one, other = (
        {"type": "function_call", "call_id": "a", "name": "restock", "arguments": json.dumps(each)}
        for each in (first, second)
    )
    items = [{"role": "user", "content": question}, one]
    items.append({"type": "function_call_output", "call_id": "a", "output": result})
    asked = {"instructions": system, "tools": [DOC | {"type": "function"}]}
    return [
        {"responses_create_params": asked | {"input": items[:1]}, "expected_action": one},
        {"responses_create_params": asked | {"input": items}, "expected_action": other},
    ]


def in_two_rows(write):
    """A layout whose answer has a column of its own."""

    def rows(*conversation):
        said = openai(*conversation)[0]["messages"]
        pairs = (said[:2], said[2], conversation[2]), (said[:4], said[4], conversation[4])
        return [write(*each) for each in pairs]

    return rows


def span_rows(system, *rest):
    said = with_parts(
        lambda text: {"type": "text", "content": text},
        lambda given: {"type": "tool_call", "id": "a", "name": "restock", "arguments": given},
        lambda text: {"type": "tool_call_response", "id": "a", "response": text},
        *rest,
        key="parts",
    )
    said[2]["role"] = "tool"
    return [
        {
            "gen_ai.operation.name": "chat",
            "gen_ai.system_instructions": json.dumps([{"type": "text", "content": system}]),
            "gen_ai.tool.definitions": json.dumps([DOC | {"type": "function"}]),
            "gen_ai.input.messages": json.dumps(said[:size]),
            "gen_ai.output.messages": json.dumps([said[size] | {"finish_reason": "tool_call"}]),
        }
        for size in (1, 3)
    ]


def otlp(*conversation):
    rows = span_rows(*conversation)
    rows += [rows[0] | {"gen_ai.operation.name": "invoke_agent"}, {"http.method": "GET"}]
    pairs = ([{"key": k, "value": {"stringValue": v}} for k, v in row.items()] for row in rows)
    spans = [{"spanId": "1", "attributes": each} for each in pairs]
    return [{"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}]


def golden(given):
    return [{"name": "restock", "input_parameters": given, "output": None, "reasoning": None}]


LAYOUTS = [
    *(openai, anthropic, gemini, gemini_without_roles, bedrock, sharegpt, hermes, toolace),
    *(langchain, langchain_stored, langchain_serialised, responses, span_rows, otlp),
    in_two_rows(lambda said, reply, _: {"prompt": said, "chosen": [reply], "tools": TOOLS}),
    in_two_rows(lambda s, r, _: {"item": {"input": s, "expected_output": r, "tools": TOOLS}}),
    in_two_rows(
        lambda s, _, a: {"prompt": s, "reward_model": {"ground_truth": as_json(a)}, "tools": TOOLS}
    ),
    in_two_rows(lambda s, _, a: {"query": s, "answers": f"[{as_json(a)}]", "tools": [DOC]}),
    in_two_rows(
        lambda s, _, a: (
            {"input": s, "expected_output": "OK.", "expected_tools": golden(a)} | {"tools": TOOLS}
        )
    ),
]


@settings(max_examples=12)
@given(WORDS, WORDS, ARGUMENTS, WORDS, ARGUMENTS)
def test_every_layout_gives_the_same_cases(system, question, first, result, second):
    asked = [{"role": "system", "content": system}, {"role": "user", "content": question}]
    made = {"role": "assistant", "content": "", CALLS: [["restock", first, result]]}
    for number, layout in enumerate(LAYOUTS):
        entries = load_entries(cases=layout(system, question, first, result, second))
        found = [([*e.turns[0].messages], reference_calls(e)[0].arguments) for e in entries]
        assert found == [(asked, first), ([*asked, made], second)], (number, layout.__name__)
        assert entries[0].functions == (DOC,)


CONVERSATION = "Be brief.", "Fill it.", *({"shelf": "a", "count": 1}, "Full.") * 2


def test_a_column_that_may_be_part_of_the_prompt_is_reported():
    (row,) = openai(*CONVERSATION[:5])
    load_entries(cases=[row | {"prompt_id": "p-7", "prompt": "Fill it."}])
    with pytest.warns(UserWarning, match="'retrieval_context' may be part of the prompt in 1 of"):
        load_entries(cases=[row | {"retrieval_context": ["Shelf a is empty."]}])
    entry, _ = load_entries(cases=[row | {"context": "It is late."}], columns="system=context")
    assert entry.turns[0].messages[0]["content"] == "It is late.\n\nBe brief."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"system": [{"type": "image", "source": {}}]}, "system prompt that is not text"),
        ({"tools": [{"name": "restock", "schema": SCHEMA}]}, "under the unknown key 'schema'"),
        ({"messages": None, "input": "Go.", "expected_tools": golden(None)}, "its arguments"),
    ],
)
def test_what_cannot_be_read_is_named(change, cause):
    with pytest.raises(UsageError, match=cause):
        load_entries(cases=[openai(*CONVERSATION[:5])[0] | change])


def test_a_table_in_a_folder_is_named(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(openai(*CONVERSATION[:5])[0]))
    (tmp_path / "More.XLSX").write_bytes(b"PK")
    with pytest.warns(UserWarning, match=r"More\.XLSX\. To run a table's rows, save them as"):
        assert len(load_entries(cases=tmp_path)) == 2


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_spans_of_a_pydantic_ai_run(tmp_path):
    from google.protobuf.json_format import MessageToJson
    from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
    from opentelemetry.sdk.trace import TracerProvider, export
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
    from pydantic_ai import Agent, InstrumentationSettings
    from pydantic_ai.models.test import TestModel

    def restock(shelf: str, count: int) -> dict:
        """Fills a shelf."""
        return {"now": 12}

    provider, kept = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(export.SimpleSpanProcessor(kept))
    agent = Agent(
        TestModel(custom_output_text="It is full."), instructions="Be brief.", tools=[restock]
    )
    agent.instrument = InstrumentationSettings(tracer_provider=provider)
    asyncio.run(agent.run("Fill it."))
    spans = kept.get_finished_spans()
    (tmp_path / "console.json").write_text("\n".join(each.to_json() for each in spans))
    (tmp_path / "otlp.json").write_text(MessageToJson(encode_spans(spans)))
    for name in ("console.json", "otlp.json"):
        first, second = load_entries(cases=tmp_path / name)
        assert str(*reference_calls(first)) == "restock(shelf='a', count=0)"
        system, _, made = second.turns[0].messages
        assert (system["content"], reference_calls(second)) == ("Be brief.", [])
        assert json.loads(made[CALLS][0][2]) == {"now": 12}
