"""OpenAI's Responses API. Nothing is stored there, so reasoning travels with the conversation."""

import json
from typing import Any

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Json, Reply, ToolCall
from pytest_bfcl.formats.history import PHASES, PROVIDER_STATE, Phased
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import token_count
from pytest_bfcl.models.providers.endings import Ending
from pytest_bfcl.models.providers.hosted import HostedProvider
from pytest_bfcl.models.providers.statuses import error_for
from pytest_bfcl.models.providers.streaming.responses import ResponsesAssembler
from pytest_bfcl.models.providers.strict_history import strict_history

# A failed response comes with HTTP 200; these are the statuses that its error codes stand for.
_STATUS_OF_CODE = {"rate_limit_exceeded": 429, "server_error": 500}


class OpenAiResponsesProvider(HostedProvider):
    key_variable = "OPENAI_API_KEY"
    max_tokens_field = "max_output_tokens"
    assembler = ResponsesAssembler

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self.dispensable["include"] = "encrypted content"

    def request(self, prompt: Prompt) -> Json:
        body = {
            "input": [item for each in strict_history(prompt.messages) for item in _items(each)],
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        return body | ({"tools": list(map(_tool, prompt.tools))} if prompt.tools else {})

    def send(self, body: Json) -> Any:
        endpoint = self.client.responses.with_streaming_response
        return endpoint.create(model=body["model"], input=[], extra_body=body)

    def read(self, body: Any, prompt: Prompt) -> Reply:
        if error := body.get("error"):
            raise error_for(_STATUS_OF_CODE.get(error.get("code"), 400), json.dumps(error))
        if body.get("status") not in (None, "completed", "incomplete"):
            raise Fault(f"the response is {body['status']}")
        reason = (body.get("incomplete_details") or {}).get("reason")
        ending = Ending(body.get("status") or "completed", reason)
        output, usage = body["output"], body.get("usage") or {}
        calls = [item for item in output if item["type"] == "function_call"]
        messages = [item for item in output if item["type"] == "message"]
        parts = [part for item in messages for part in item["content"]]
        if refusal := next(filter(None, (part.get("refusal") for part in parts)), None):
            raise Fault(f"the provider refused to reply: {refusal}")
        thoughts = [item for item in output if item["type"] == "reasoning"]
        summaries = [p for t in thoughts for p in t.get("summary") or t.get("content") or ()]
        # Reasoning can go back only in encrypted form, and only with the item that it led to.
        signed = thoughts and all(item.get("encrypted_content") for item in thoughts)
        state = output if signed and output[-1]["type"] != "reasoning" else None
        said = [each for each in map(_as_input, messages) if each["content"]]
        answer, commentary = _answer_and_commentary(said)
        reply = Reply(
            text=answer,
            tool_calls=tuple(
                ToolCall(str(c["call_id"]), str(c["name"]), str(c["arguments"])) for c in calls
            ),
            reasoning="\n".join([*(part["text"] for part in summaries), *commentary]),
            input_tokens=token_count(usage.get("input_tokens")),
            output_tokens=token_count(usage.get("output_tokens")),
            provider_state=Phased(said, state) if any("phase" in m for m in said) else state,
        )
        return ending.answer(reply, thought_unseen=bool(thoughts))


def _as_input(message: Json) -> Json:
    """Without its id, which the API takes only beside the reasoning that led to the message."""
    text = "".join(part.get("text") or "" for part in message["content"])
    phase = {"phase": message["phase"]} if message.get("phase") else {}
    return {"role": "assistant", "content": text, **phase}


def _answer_and_commentary(messages: list[Json]) -> tuple[str, list[str]]:
    """Commentary is the reply's text only where the model said nothing else."""
    answer, commentary = "", []
    for message in messages:
        if message.get("phase") in (None, "final_answer"):
            answer += message["content"]
        else:
            commentary.append(message["content"])
    if answer.strip():
        return answer, commentary
    return "".join(message["content"] for message in messages), []


def _tool(tool: Json) -> Json:
    function = tool["function"]
    known = {key: function[key] for key in ("name", "description", "parameters") if key in function}
    # Left unset, the API makes a schema strict, and so every optional parameter required.
    return {"type": "function", **known, "strict": False}


def _items(message: Json) -> list[Json]:
    if PROVIDER_STATE in message:
        return list(message[PROVIDER_STATE])
    if "tool_call_id" in message:
        result = {"call_id": message["tool_call_id"], "output": message["content"]}
        return [{"type": "function_call_output", **result}]
    # The official harness, too, speaks as `developer` here.
    role = {"system": "developer", "tool": "user"}.get(message["role"], message["role"])
    calls = [
        {"type": "function_call", "call_id": call["id"], **call["function"]}
        for call in message.get("tool_calls", ())
    ]
    if PHASES in message:
        return [*message[PHASES], *calls]
    said = message["content"] or role != "assistant"
    return [{"role": role, "content": message["content"]}, *calls] if said else calls
