"""A server that drops part of a prompt makes an error, and the model is not blamed."""

import json
from pathlib import Path

import pytest
from fake_server import Response, calls

from pytest_bfcl import RunAborted, evaluate


def tokens_in(request):
    return sum(len(str(each["content"]).split()) * 3 // 2 + 4 for each in request["messages"])


def run(serve, words, counted):
    def answer(request):
        usage = {"prompt_tokens": counted(tokens_in(request)), "completion_tokens": 9}
        choice = {"message": calls(("ring", {})), "finish_reason": "tool_calls"}
        return Response(200, {"choices": [choice], "usage": usage})

    case = {"id": "a", "question": "word " * words, "expect": {"ring": {}}}
    Path("a.yaml").write_text(json.dumps({"functions": [{"name": "ring"}], "cases": [case]}))
    server = serve(answer)
    server.models = [{"id": "m", "owned_by": "library"}]
    try:
        return evaluate("m", base_url=server.url, cases="a.yaml", save_baseline="b.json"), server
    except RunAborted as cause:
        return cause.result, server


@pytest.mark.parametrize(
    ("words", "limit"), [(9000, 2048), (9000, 3000), (2900, 4096), (900, 1026)]
)
def test_a_cut_prompt(pytester, serve, words, limit):
    result, server = run(serve, words, lambda tokens: min(tokens, limit))
    assert result.verdicts["a"].status == "error"
    assert "OLLAMA_CONTEXT_LENGTH" in result.verdicts["a"].message
    assert server.requests[0]["truncate"] is False
    assert not Path("b.json").exists()


@pytest.mark.parametrize("words", [20, 1363, 9000])
def test_a_whole_prompt_even_of_a_round_length(pytester, serve, words):
    result, _ = run(serve, words, lambda tokens: tokens)
    assert result.verdicts["a"].passed


def test_a_conversation_whose_earlier_messages_are_dropped(serve):
    def answer(request):
        tokens = 9000 - 7 * len(request["messages"])
        choice = {"message": calls(("pwd", {})), "finish_reason": "tool_calls"}
        return Response(200, {"choices": [choice], "usage": {"prompt_tokens": tokens}})

    with pytest.raises(RunAborted, match=r"cut the prompt.* for a shorter one"):
        evaluate("m", base_url=serve(answer).url, ids="multi_turn_base_0")
