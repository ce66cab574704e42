"""What a run with --bfcl-stream records, shows and refuses."""

import pytest
from counting import counter, write_cases
from fake_server import Response
from stream_stand_ins import chat_events, encoded

from pytest_bfcl import evaluate
from pytest_bfcl.storage.folder import RunFolder


def streaming(request, wrong_when_streamed=()):
    if not request.get("stream"):
        return counter()(request)
    choice = {"message": counter(wrong_when_streamed)(request), "finish_reason": "tool_calls"}
    return Response(body=map(encoded, chat_events({"choices": [choice]})))


@pytest.fixture
def cases(pytester):
    return write_cases(pytester.path, 3)


def test_the_time_to_the_first_token_is_stored_and_shown(bfcl, serve, cases):
    run = bfcl(cases, "--bfcl-stream", server=serve(streaming))
    usage = run.summary["usage"]
    assert (run.code, run.summary["settings"]["stream"], run.summary["warnings"]) == (0, True, [])
    assert 0 < usage["time_to_first_token"]["mean"] <= usage["latency"]["mean"]
    assert "first token p50" in run.text
    transcripts = RunFolder(run.folder).transcripts().values()
    assert all(step.reply.time_to_first_token for each in transcripts for step in each.steps)


def test_it_is_a_profile_key_and_a_keyword(bfcl, serve, cases, pytester):
    server = serve(streaming)
    evaluate("m", base_url=server.url, cases="count.yaml", stream=True)
    pytester.makefile(".yaml", bfcl="models: {m: {stream: true}}")
    assert bfcl(cases, server=server).code == 0
    assert [request["stream"] for request in server.requests] == [True] * 6
    pytester.makefile(".yaml", bfcl="models: {m: {extra_body: {stream: true}}}")
    assert "move `stream` out of `extra_body`" in bfcl(cases, server=server).text


def test_a_server_that_does_not_stream_is_scored_with_a_warning(bfcl, serve, cases):
    run = bfcl(cases, "--bfcl-stream", server=serve(counter()))
    assert (run.code, run.summary["usage"]["time_to_first_token"]) == (0, {})
    assert "sent a whole reply to 3 requests" in run.text


def test_a_provider_that_does_not_stream_is_refused(bfcl, cases):
    run = bfcl(cases, "--bfcl-model=reference", "--bfcl-stream")
    assert run.code == 4
    assert "does not stream. Leave out --bfcl-stream" in run.text


def test_the_gate_names_the_difference_and_resume_refuses_it(bfcl, serve, cases):
    server = serve(lambda request: streaming(request, wrong_when_streamed=[1]))
    whole = bfcl(cases, server=server)
    against = f"--bfcl-baseline={whole.folder}"
    gated = bfcl(cases, "--bfcl-stream", against, "--bfcl-strict", server=server)
    assert (gated.code, gated.summary["gate"]["differing_settings"]) == (
        1,
        {"stream": [False, True]},
    )
    assert "--bfcl-stream --bfcl-cases=count.yaml --bfcl-ids=" in gated.text

    refused = bfcl(f"--bfcl-resume={whole.folder}", "--bfcl-stream")
    assert refused.code == 4
    assert "the run had stream False" in refused.text
    assert bfcl(f"--bfcl-resume={whole.folder}").code == 0
    assert bfcl(f"--bfcl-resume={gated.folder}").summary["settings"]["stream"] is True
