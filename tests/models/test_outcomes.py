"""Every response is the model's answer, the model's failure, or a fault."""

import json
import random
from dataclasses import replace

import pytest
import server_responses as responses
from counting import write_cases
from fake_server import Response, calls, error
from model_support import QUESTION, completion, converse, json_server, official
from server_responses import ended, refusal

from pytest_bfcl import judge
from pytest_bfcl.core.answers import ExpectedCalls
from pytest_bfcl.core.errors import (
    ContextOverflow,
    Fault,
    MalformedCall,
    RunAborted,
    TransientFault,
)
from pytest_bfcl.core.records import Call, Reply, Step, ToolCall, Transcript
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models import client
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.storage import codec

KEY = "sk-0123456789abcdef"
PROVIDERS = ["openai-compatible", "hosted-compatible"]


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(client, "ATTEMPTS", 3)
    monkeypatch.setattr(client, "LONGEST_PAUSE", 0.001)
    monkeypatch.setattr(client, "LONGEST_RETRY_AFTER", 0)
    monkeypatch.setenv("TEAM_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def ask(answer, entry=QUESTION, models=(), profile=None, **settings):
    """The outcome or the error, and the bodies that were sent."""
    with json_server(answer if callable(answer) else lambda _: answer, models) as server:
        base = profile or Profile("m", "m", api_key_env="TEAM_KEY")
        try:
            outcome = converse(replace(base, base_url=(server.url,), **settings), [entry])
        except (Fault, MalformedCall, ContextOverflow) as cause:
            outcome = cause
    return outcome, [request.body for request in server.posts]


MEANINGS = [
    (responses.MALFORMED_CALLS, MalformedCall, 1),
    (responses.OVERFLOWS, ContextOverflow, 1),
    (responses.WITHHELD, Fault, 1),
    (responses.TRANSIENT, TransientFault, 3),
]


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize(
    ("response", "meaning", "asked"),
    [
        pytest.param(response, meaning, asked, id=f"{meaning.__name__}: {name}")
        for table, meaning, asked in MEANINGS
        for name, response in table.items()
    ],
)
def test_a_response_that_is_no_answer(provider, response, meaning, asked):
    outcome, sent = ask(response, provider=provider)
    assert (type(outcome), len(sent)) == (meaning, asked)


@pytest.mark.parametrize("response", responses.ANSWERS.values(), ids=list(responses.ANSWERS))
def test_an_answer_without_a_call_passes_irrelevance(response):
    outcome, _ = ask(response)
    assert outcome.verdicts[0].passed


def test_hidden_thinking_is_not_a_lost_call():
    _, body = ended("stop", 300, content="")
    body["usage"]["completion_tokens_details"] = {"reasoning_tokens": 296}
    assert ask(body)[0].verdicts[0].passed


def test_a_malformed_call_fails_in_every_category_and_voids_nothing(bfcl, serve):
    server = serve(lambda _: Response(*responses.MALFORMED_CALLS["ollama, json"]))
    ids = "--bfcl-ids=irrelevance_3,parallel_2,multi_turn_base_4"
    run = bfcl(ids, server=server)
    assert (run.code, run.summary["kinds"], len(server.requests)) == (1, {"malformed_call": 3}, 3)
    assert "3 entries failed with output that could not be parsed" in run.text
    replayed = bfcl(f"--bfcl-replay={run.folder / 'result'}", ids)
    assert replayed.summary["kinds"] == {"malformed_call": 3}


def test_with_every_reply_withheld_irrelevance_has_no_pass(bfcl, serve):
    withheld = iter([*responses.WITHHELD.values()] * 20)
    server = serve(lambda _: Response(*next(withheld)))
    run = bfcl("--bfcl-category=irrelevance", "--bfcl-score-only", server=server)
    assert (run.code, run.summary["counts"]["passed"]) == (2, 0)
    assert set(run.statuses.values()) <= {"error", "skipped"}


def test_a_legacy_function_call_is_a_call():
    entry = official("simple_python_0")
    call = {"name": "calculate_triangle_area", "arguments": '{"base": 10, "height": 5}'}
    response = ended("function_call", 20, content=None, function_call=call, tool_calls=[])
    assert ask(response, entry)[0].verdicts[0].passed
    assert ask(response)[0].verdicts[0].kind == "irrelevance_error:decoder_success"


@pytest.mark.parametrize("blank", ["", " ", None])
def test_empty_arguments_mean_none_in_own_cases_only(blank):
    ping = {"name": "ping", "parameters": {"type": "dict", "properties": {}}}
    entry = replace(QUESTION, functions=(ping,), expected=ExpectedCalls((("ping", {}),)))
    reply = {"tool_calls": [{"function": {"name": "ping", "arguments": blank}}]}
    assert judge(replace(entry, rules="lenient"), reply).passed
    assert judge(entry, reply).kind == "ast_decoder:decoder_failed"


def test_tgi_is_asked_again_with_the_room_that_is_left():
    text = "`inputs` tokens + `max_new_tokens` must be <= 2048. Given: 48 `inputs` tokens and 4096"
    _, sent = ask(lambda r: refusal(422, text) if r.body["max_tokens"] > 2000 else completion("No"))
    assert [body["max_tokens"] for body in sent] == [4096, 2000]


def test_special_tokens_are_asked_for_where_the_server_allows():
    prompt = Prompt(QUESTION, (), text="Hi.")
    assert ask(completion("No."), prompt)[1][0]["skip_special_tokens"] is False
    refused = 422, {"detail": "Unexpected fields in the request: {'skip_special_tokens'}"}
    outcome, sent = ask(
        lambda request: refused if "skip_special_tokens" in request.body else completion("No."),
        prompt,
    )
    assert (outcome.verdicts[0].passed, len(sent)) == (True, 2)


@pytest.mark.parametrize(
    ("listing", "temperature", "samples"),
    [
        ({"id": "org/m", "owned_by": "org"}, 0.7, True),
        ({"id": "m", "owned_by": "", "status": {"value": "loaded"}}, 0.7, True),
        ({"id": "org/m", "owned_by": "org"}, 0, False),
        ({"id": "org/m", "owned_by": "vllm"}, 0.7, False),
        ({"id": "m", "owned_by": "llamacpp", "status": {"value": "loaded"}}, 0.7, False),
    ],
)
def test_transformers_is_told_to_sample(listing, temperature, samples):
    _, [body] = ask(completion("No."), models=[listing], temperature=temperature)
    assert json.loads(body.get("generation_config", "{}")).get("do_sample", False) is samples


def test_a_server_that_only_looks_like_transformers_is_asked_without_its_field():
    refused = refusal(400, "Extra inputs are not permitted: generation_config")
    outcome, _ = ask(
        lambda request: refused if "generation_config" in request.body else completion("No."),
        models=[{"id": "org/m", "owned_by": "org"}],
        temperature=1,
    )
    assert outcome.verdicts[0].passed


OLD_TOKENIZER = "ChatGLM4Tokenizer._pad() got an unexpected keyword argument 'padding_side'"


def test_codegeex4s_old_tokenizer_gets_one_message_with_the_command(bfcl, serve):
    server = serve(lambda _: error(400, OLD_TOKENIZER), models=["THUDM/codegeex4-all-9b"])
    run = bfcl("--bfcl-model=codegeex4", f"--bfcl-base-url={server.url}", "-m", "parallel")
    assert run.code == 2
    assert run.text.count("vllm serve THUDM/codegeex4-all-9b") == 1
    assert "--tokenizer zai-org/glm-4-9b-chat-hf" in run.summary["no_result"]


def test_the_command_names_the_checkpoint_behind_a_served_name():
    listed = [{"id": "tuned", "root": "/ckpt/step-9"}]
    profile = replace(find_profile("codegeex4", None), model="tuned")
    cause, _ = ask(refusal(400, OLD_TOKENIZER), models=listed, profile=profile)
    assert isinstance(cause, RunAborted)
    for part in ("vllm serve /ckpt/step-9", "--tokenizer zai-org/", "--served-model-name tuned"):
        assert str(cause).count(part) == 1
    assert "zai-org" not in str(ask(refusal(400, OLD_TOKENIZER))[0])


def test_a_key_that_a_server_echoes_in_a_reply_is_written_nowhere(bfcl, serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    reply = calls((KEY, {"key": KEY})) | {"content": f"Bearer {KEY}", "reasoning": KEY}
    server = serve(lambda _: reply, models=[{"id": "m", "owned_by": KEY}])
    run = bfcl("--bfcl-ids=simple_python_0", server=server)
    written = [each.read_text("utf-8") for each in run.folder.rglob("*") if each.is_file()]
    assert KEY not in "".join([run.text, *written])
    assert "Bearer ***" in (run.folder / "transcripts.jsonl").read_text("utf-8")


@pytest.mark.parametrize("key", ["ollama", "password", "Tell me about it"])
def test_a_placeholder_key_changes_no_reply(monkeypatch, key):
    monkeypatch.setenv("TEAM_KEY", key)
    prompt = Prompt(QUESTION, [{"role": "user", "content": "Tell me about it."}])
    said = f"{key} application/json"
    outcome, _ = ask(completion(said), prompt, headers={"Accept": "application/json"})
    assert outcome.replies[0].text == said


def test_numbers_that_json_lacks_are_stored_as_valid_json():
    odd = [float("nan"), float("-inf"), complex(1, float("inf")), {float("inf"): 1}]
    reply = Reply(tool_calls=(ToolCall("c", "f", '{"a": NaN}'),))
    transcript = Transcript("e", ((Step(reply, (Call("f", {"a": odd}),)),),))
    text = json.dumps(codec.transcript_to_json(transcript), allow_nan=False)
    assert repr(codec.transcript_from_json(json.loads(text)).calls) == repr(transcript.calls)


def test_nan_in_a_reply_leaves_every_file_valid_json(bfcl, serve, pytester):
    listed = [{"id": "m", "max_model_len": float("nan")}]
    server = serve(lambda _: calls(("echo", {"number": float("nan")})), models=listed)
    run = bfcl(write_cases(pytester.path, 1), server=server)
    assert run.code == 1
    for path in run.folder.rglob("*.json*"):
        text = path.read_text("utf-8")
        for document in [text] if text.startswith("{\n") else text.splitlines():
            json.loads(document, parse_constant=pytest.fail)


def test_retries_leave_the_global_random_state_alone():
    before = random.getstate()
    assert len(ask(refusal(503, "Busy"))[1]) == 3
    assert random.getstate() == before
