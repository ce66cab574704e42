import collections
import json
import re
from dataclasses import replace

import pytest
from model_support import completion, converse, json_server, official, reference_steps

from pytest_bfcl.core.answers import ExpectedCalls
from pytest_bfcl.core.records import Call, Entry, Reply, Turn
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import MULTI_TURN
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats import CodeGeeX4Format
from pytest_bfcl.models.profiles import find_profile

PROFILE = find_profile("codegeex4", None)
LISTING = [{"id": "THUDM/codegeex4-all-9b", "owned_by": "vllm"}]


def fences(*calls):
    objects = ({"name": call.name, "arguments": call.arguments} for call in calls)
    return "\n".join(f"```json\n{json.dumps(each, ensure_ascii=False)}\n```" for each in objects)


def ask(entry, *texts, profile=PROFILE, listing=LISTING):
    replies = iter(texts)
    with json_server(lambda request: completion(next(replies)), listing) as server:
        return converse(replace(profile, base_url=(server.url,)), [entry]), server.posts


def function(name, **properties):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": f"用于 {name}", "parameters": parameters}


WEATHER = function("weather", location={"type": "str", "description": "城市"})
DISH = function("Cooking/queryDish", dish={"description": "菜名"})
FLIGHT = function("book_flight", **{"from": {"type": "string"}, "to": {"type": "string"}})
HOTEL = function("book_hotel", city={"type": "string"}, guests={"type": "array"})
HOTEL["parameters"]["type"] = "dict"


@pytest.mark.parametrize(
    ("functions", "calls"),
    [
        ([WEATHER], [Call("weather", {"location": "北京"})]),
        ([WEATHER, DISH], [Call("Cooking/queryDish", {"dish": "宫保鸡丁"})]),
        (
            [FLIGHT, HOTEL, WEATHER],
            [
                Call("book_flight", {"from": "北京", "to": "西安"}),
                Call("book_hotel", {"city": "西安", "guests": ["Li", "O'Neil"]}),
            ],
        ),
    ],
    ids=["one tool", "one of several", "several calls"],
)
def test_the_documented_uses_with_loose_schemas(functions, calls):
    allowed = tuple((c.name, {key: [v] for key, v in c.arguments.items()}) for c in calls)
    expected = ExpectedCalls(allowed, "parallel" if len(calls) > 1 else "multiple")
    turn = Turn(({"role": "user", "content": "请帮忙。"},))
    entry = Entry(
        "use", "own", (turn,), tuple(functions), expected, rules="lenient", bfcl_prompt=False
    )

    outcome, [request] = ask(entry, fences(*calls))
    wrong = replace(calls[0], arguments=dict.fromkeys(calls[0].arguments, "上海"))
    assert outcome.verdicts[0].passed
    assert not ask(entry, fences(wrong, *calls[1:]))[0].verdicts[0].passed

    prompt = request.body["prompt"]
    assert request.path == "/v1/completions"
    assert prompt.startswith("[gMASK]<sop><|system|>\n")
    assert prompt.endswith("```<|user|>\n请帮忙。<|assistant|>\n")
    listed = re.findall(r"(?s)## Function (\d)\n\n### Name\n(\S+).*?```json\n(.*?)\n```", prompt)
    assert [(int(number), name, json.loads(schema)) for number, name, schema in listed] == [
        (number, doc["name"], doc["parameters"]) for number, doc in enumerate(functions, 1)
    ]
    assert not any("\n" in schema for _, _, schema in listed)
    assert "\\u" not in prompt
    assert request.body["add_special_tokens"] is False
    assert request.body["stop_token_ids"] == [151329, 151336, 151338]


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (
            """```json\n{'name': 'f', 'arguments': {'a': (1, 2), 'b': true}}\n```""",
            {"a": [1, 2], "b": True},
        ),
        (
            """```json\n{'name': 'f', 'arguments': {'a': "Bob's (old)"}}\n```""",
            {"a": "Bob's (old)"},
        ),
        ("""Sure.\n```json\n{"name": "f", "arguments": {"a": "```"}}\n```\nDone.""", {"a": "```"}),
        ("""```json\n{"name": "f", "arguments": "{\\"a\\": 1}"}""", {"a": 1}),
        ("""{"name": "f", "arguments": {}}""", {}),
        ("""```json\n{"name": "f", "arguments": {}},\n```""", {}),
        ("""```python\nx = 1\n```\n(So:)\n```json\n{"name": "f", "arguments": {}}\n```""", {}),
        ("""```text\nnever closed\n```json\n{"name": "f", "arguments": {}}\n```""", {}),
    ],
)
def test_loose_spellings_are_read(text, arguments):
    step = CodeGeeX4Format().read(Reply(text), official("simple_python_0"))
    assert step.calls == (Call("f", arguments),)


@pytest.mark.parametrize(
    "text",
    [
        "没有合适的函数。",
        '```json\n{"name": "report.pdf"}\n```',
        '```json\n{"name": "report.pdf", "size": 3}\n```',
        '```json\n{"name": "f", "arguments": {"a": open("x")}}\n```',
    ],
)
def test_other_text_is_no_call(text):
    assert CodeGeeX4Format().read(Reply(text), official("simple_python_0")).calls == ()


@pytest.mark.parametrize(
    "call",
    [
        {"name": "calculate_triangle_area", "parameters": {"base": 10, "height": 5}},
        {"name": "calculate_triangle_area", "base": 10, "height": 5},
        {"name": "unknown", "args": {}},
    ],
)
def test_arguments_under_another_key_are_a_malformed_call(call):
    step = CodeGeeX4Format().read(Reply(json.dumps(call)), official("simple_python_0"))
    assert step.unreadable.kind == "malformed_call"
    assert "in place of 'arguments'" in step.unreadable.message


def test_a_quoted_definition_is_not_a_malformed_call():
    entry = official("irrelevance_0")
    outcome, _ = ask(entry, f"I only have:\n```json\n{json.dumps(entry.functions[0])}\n```")
    assert outcome.verdicts[0].passed


@pytest.mark.parametrize("entry_id", ["simple_java_0", "simple_javascript_0"])
def test_java_and_javascript(entry_id):
    entry = official(entry_id)
    outcome, [request] = ask(entry, fences(*reference_calls(entry)))
    assert outcome.verdicts[0].passed
    assert "in string representation" in request.body["prompt"]


def test_results_and_late_functions_reach_the_model():
    entry = official("multi_turn_miss_func_0")
    late = next(turn for turn in entry.turns if turn.new_functions).new_functions[0]["name"]
    texts = [prompt.text for prompt, _ in reference_steps(entry, CodeGeeX4Format())]

    assert re.search(r"```<\|observation\|>\n[^<]+<\|assistant\|>\n$", texts[1])
    heading = f"## Function {len(entry.functions) + 1}\n\n### Name\n{late}\n"
    assert heading in texts[-1]
    assert f"### Name\n{late}\n" not in texts[0]
    # What was sent stays as it is, so that a server's prefix cache holds.
    assert all(map(str.startswith, texts[1:], texts))


def test_ollama_gets_plain_chat_messages():
    entry, profile = official("multi_turn_base_0"), find_profile("codegeex4-ollama", None)
    texts = [reply.text for _, reply in reference_steps(entry, CodeGeeX4Format())]
    outcome, requests = ask(entry, *texts, profile=profile, listing=["codegeex4:latest"])

    last = requests[-1]
    assert outcome.verdicts[0].passed
    assert (last.path, last.body["model"]) == ("/v1/chat/completions", "codegeex4:latest")
    assert "tools" not in last.body
    assert {each["role"] for each in last.body["messages"]} == {"system", "user", "assistant"}


def test_a_profile_replaces_the_instruction():
    profile = replace(PROFILE, system_prompt="Pick a function.")
    _, [request] = ask(official("simple_python_0"), "No.", profile=profile)
    assert "<|system|>\nPick a function.\n\n# Functions\n\n## Function 1" in request.body["prompt"]


class StandIn:
    """Knows only the prompt's text, as a model does, and answers from the ground truth."""

    def __init__(self, entries):
        self.answers = collections.defaultdict(dict)
        for entry in entries:
            seen = [doc["name"] for doc in entry.functions]
            for number, turn in enumerate(entry.turns):
                seen += [doc["name"] for doc in turn.new_functions]
                seen += [message["content"] for message in turn.messages]
                self.answers[tuple(seen)][entry.id] = fences(*reference_calls(entry, number))

    def ambiguous(self):
        """Entries that read the same as another one up to a turn, and expect other calls there."""
        groups = (each for each in self.answers.values() if len(set(each.values())) > 1)
        return {entry_id for group in groups for entry_id in group}

    def __call__(self, request):
        _, *parts = re.split(r"<\|(system|user|assistant|observation)\|>\n", request.body["prompt"])
        if parts[-4] == "observation":
            return completion("已完成。")
        seen = []
        for role, text in zip(parts[::2], parts[1::2], strict=True):
            if role in ("system", "user"):
                seen += re.findall(r"### Name\n(\S+)", text) or [text]
        return completion(next(iter(self.answers[tuple(seen)].values())) or "现在无法完成。")


def test_the_headline_command(pytester):
    stand_in = StandIn([entry for name in MULTI_TURN for entry in load_category("v4", name)])
    with json_server(stand_in, LISTING) as server:
        result = pytester.runpytest_subprocess(
            "--bfcl-model=codegeex4",
            f"--bfcl-base-url={server.url}",
            *("-k", "multi_turn", "--bfcl-out=run", "--bfcl-score-only"),
        )

    assert result.ret == 0
    lines = (pytester.path / "run" / "verdicts.jsonl").read_text("utf-8").splitlines()
    statuses = {each["id"]: each["status"] for each in map(json.loads, lines)}
    assert len(statuses) == 800
    assert "error" not in statuses.values()
    answerable = statuses.keys() - stand_in.ambiguous()
    assert len(answerable) > 700
    assert [each for each in answerable if statuses[each] != "passed"] == []
