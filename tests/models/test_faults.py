"""A fault is never an answer."""

import itertools
import socket
import threading
from collections import Counter

import pytest
from counting import counter, number, write_cases
from fake_server import CUT_BODY, RESET, Response, calls, error

from pytest_bfcl.core.errors import ContextOverflow, Fault, TooManyTokensAsked, TransientFault
from pytest_bfcl.models import client
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.statuses import error_for

IRRELEVANT = "--bfcl-ids=irrelevance_0"
KEY = "sk-0123456789abcdef"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    for name in ("FIRST_PAUSE", "LONGEST_PAUSE"):
        monkeypatch.setattr(client, name, 0.002)
    monkeypatch.setattr(client, "PATIENCE_AT_START", 0)
    monkeypatch.setattr(client, "PATIENCE", 0)


TRANSIENT = {
    "408": error(408),
    "429": error(429, Retry_After="0"),
    "500": error(500),
    "503": Response(503, b"<html>Busy</html>"),
    "reset": RESET,
    "cut body": CUT_BODY,
    "200 with an error": Response(200, {"error": {"message": "overloaded"}}),
    "200 with no choices": Response(200, {"choices": []}),
    "200 with no message": Response(200, {"choices": [{"message": None}]}),
    "200 with an empty message": Response(200, {"choices": [{"message": {}}]}),
    "a shared cache that is full": error(500, "Context size has been exceeded."),
    "no memory": error(500, "CUDA out of memory. Try decreasing max_model_len."),
    "200 that is no JSON": Response(200, b"OK"),
}


@pytest.mark.parametrize("fault", TRANSIENT.values(), ids=list(TRANSIENT))
def test_a_passing_fault_is_retried_and_a_lasting_one_is_an_error(bfcl, serve, fault):
    answers = iter([fault, fault, "No function fits."])
    assert bfcl(IRRELEVANT, server=serve(lambda _: next(answers))).code == 0
    server = serve(lambda _: fault)
    run = bfcl(IRRELEVANT, "--bfcl-score-only", server=server)
    assert (run.code, run.statuses) == (2, {"irrelevance_0": "error"})
    assert len(server.requests) == client.ATTEMPTS


def test_a_400_is_not_retried(bfcl, serve):
    server = serve(lambda _: error(400, "bad schema"))
    run = bfcl(IRRELEVANT, server=server)
    assert len(server.requests) == 1
    assert run.verdicts["irrelevance_0"]["message"] == "HTTP 400: bad schema"


def test_a_models_broken_call_in_the_history_is_no_fault(bfcl, serve):
    broken = calls(("cd", {}))
    broken["tool_calls"][0]["function"]["arguments"] = '{"folder": '

    def strict(request):
        history = request["messages"]
        return error(400, "Expecting value") if any("tool_calls" in m for m in history) else broken

    run = bfcl("--bfcl-ids=multi_turn_base_0", server=serve(strict))
    assert run.summary["kinds"] == {"multi_turn:empty_turn_model_response": 1}


@pytest.mark.parametrize(
    ("header", "seconds"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", 2)]
)
def test_retry_after(header, seconds):
    fault = error_for(429, "", {"Retry-After": header})
    assert isinstance(fault, TransientFault)
    assert seconds <= client._pause(1, fault.retry_after) < seconds + 1


def test_errors_stay_in_the_denominator_up_to_the_limit(bfcl, serve, pytester):
    server = serve(lambda r: error(400) if number(r) == 0 else counter()(r))
    arguments = [write_cases(pytester.path, 10), "--bfcl-score-only"]
    within = bfcl(*arguments, "--bfcl-max-errors=10", server=server)
    assert (within.code, within.summary["scores"]["selected"]["percent"]) == (0, 90)
    over = bfcl(*arguments, "--bfcl-max-errors=9", server=server)
    assert over.code == 2
    assert "NO RESULT: 1 of 10 entries" in over.text


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_closed_port(bfcl, workers):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"--bfcl-base-url=http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        arguments = ["--bfcl-category=irrelevance", "-n", workers]
        run = bfcl("--bfcl-model=m", url, *arguments, fresh=workers != "0")
    assert (run.code, run.summary["counts"]["passed"]) == (2, 0)
    assert run.text.count("cannot connect") == 1


def test_a_server_that_dies_midway(bfcl, serve, pytester):
    def answer(request):
        server.dead = number(request) >= 5
        return counter()(request)

    server = serve(answer)
    run = bfcl(write_cases(pytester.path, 200), "--bfcl-concurrency=1", server=server)
    assert (run.code, run.summary["counts"]["passed"]) == (2, 5)
    assert run.text.count("the server is gone") == 1
    assert (run.folder / "report.html").exists()


def test_a_server_that_refuses_everything_is_not_asked_everything(bfcl, serve, pytester):
    server = serve(lambda _: error(400, "tool choice needs a parser"))
    run = bfcl(write_cases(pytester.path, 200), "--bfcl-concurrency=2", server=server)
    assert run.code == 2
    assert len(server.requests) < 30
    assert "tool choice needs a parser" in run.summary["no_result"]


@pytest.mark.parametrize("status", [400, 401])
def test_a_key_is_sent_and_written_nowhere(bfcl, serve, pytester, status):
    (pytester.path / ".env").write_text(f"OPENAI_API_KEY={KEY}")
    server = serve(lambda _: error(status, f"Incorrect key {KEY}"))
    run = bfcl(IRRELEVANT, "--junitxml=run0/junit.xml", server=server, fresh=True)
    assert [each["Authorization"] for each in server.headers_seen] == [f"Bearer {KEY}"]
    assert run.code == 2
    written = [each.read_text("utf-8") for each in run.folder.rglob("*") if each.is_file()]
    assert KEY not in "".join([run.text, *written])


def test_a_password_in_the_url_is_written_nowhere(bfcl, serve):
    server = serve()
    url = server.url.replace("//", f"//user:{KEY}@")
    run = bfcl("--bfcl-model=m", f"--bfcl-base-url={url}", IRRELEVANT)
    assert server.headers_seen[0]["Authorization"].startswith("Basic ")
    written = [each.read_text("utf-8") for each in run.folder.rglob("*") if each.is_file()]
    assert KEY not in "".join([run.text, *written])


@pytest.mark.parametrize(
    ("url", "quoted"),
    [
        ("http://host/v1?key=ABCDEFGH%2Bij%3D", "ABCDEFGH%2Bij%3D"),
        ("http://host/v1?key=ABCDEFGH%2Bij%3D", "ABCDEFGH+ij="),
        ("http://u:ABCDEFGH%40@host/v1", "ABCDEFGH@"),
        ("http://u:ABCDEFGH%40@host/v1", "dTpBQkNERUZHSEA="),
        (f"http://host/v1?key={KEY}", KEY[:-3]),
    ],
)
def test_a_key_is_masked_however_a_server_quotes_it(url, quoted):
    assert Profile("m", "m", base_url=(url,)).redact(f"bad: {quoted}.") == "bad: ***."


def test_a_server_with_no_model_list(bfcl, serve):
    assert bfcl(IRRELEVANT, server=serve(models=error(404))).code == 0


def test_time_limits(bfcl, serve):
    never = threading.Event()
    server = serve(lambda _: never.wait(60) and "late")
    request = bfcl(IRRELEVANT, "--bfcl-timeout=0.05", server=server)
    whole = bfcl(IRRELEVANT, "--bfcl-time-limit=0.05", server=server)
    never.set()
    assert (request.code, request.verdicts["irrelevance_0"]["kind"]) == (2, "timeout")
    assert whole.code == 2
    assert "--bfcl-time-limit" in whole.summary["no_result"]


@pytest.mark.parametrize(
    "body",
    [
        {
            "error": {
                "message": "This model's maximum context length is 8192 tokens. However, your "
                "prompt contains at least 8193 input tokens, which exceeds this limit even "
                "without any output tokens."
            }
        },
        {
            "error": {
                "message": "9031 tokens are too many",
                "type": "exceed_context_size_error",
            }
        },
        {"detail": "The prompt has 9031 tokens, but takes at most 8192 (`--max-model-len`)."},
    ],
    ids=["vllm", "llama.cpp", "transformers"],
)
def test_a_prompt_over_the_context_length_fails_even_irrelevance(bfcl, serve, body):
    server = serve(lambda _: Response(400, body))
    run = bfcl(IRRELEVANT, server=server)
    assert (run.code, run.summary["kinds"], len(server.requests)) == (1, {"context_overflow": 1}, 1)


def test_only_a_plain_overflow_in_a_500_is_one():
    assert type(error_for(500, '{"type": "exceed_context_size_error"}')) is ContextOverflow
    assert type(error_for(400, "bad schema. context_window_fallbacks=None")) is Fault


def test_only_max_tokens_too_large_asks_again_with_less(bfcl, serve):
    refusal = error(400, "max_tokens=4096 cannot be greater than max_model_len=1500.")
    server = serve(lambda request: refusal if request["max_tokens"] > 1500 else "No.")
    assert bfcl(IRRELEVANT, server=server).code == 0
    assert [each["max_tokens"] for each in server.requests] == [4096, 2048, 1024]


def test_the_room_that_a_server_names_is_used():
    text = "maximum context length is 8192 tokens. You requested {} tokens ({} in the messages)"
    fits = error_for(400, text.format(12096, 8000))
    assert (type(fits), fits.room) == (TooManyTokensAsked, 192)
    assert type(error_for(400, text.format(13096, 9000))) is ContextOverflow


@pytest.mark.parametrize(
    "reply",
    ["x" * 1_000_001, "x" * 17_000_000, calls(*[("f", {})] * 1001)],
    ids=["text", "response", "calls"],
)
def test_a_reply_over_a_limit_fails_even_irrelevance(bfcl, serve, reply):
    run = bfcl(IRRELEVANT, server=serve(lambda _: reply))
    assert (run.code, run.summary["kinds"]) == (1, {"limit_exceeded": 1})
    assert (run.folder / "transcripts.jsonl").stat().st_size < 20_000


def test_replicas_share_the_work_and_a_conversation_stays(bfcl, serve):
    servers = [serve(), serve()]
    second = f"--bfcl-base-url={servers[1].url}"
    run = bfcl("--bfcl-category=multi_turn_base", "--bfcl-sample=20", second, server=servers[0])
    first, other = ({each["messages"][0]["content"] for each in s.requests} for s in servers)
    assert len(run.verdicts) == len(first | other) == 20
    assert min(len(first), len(other)) >= 7
    assert not first & other


def test_a_dead_replicas_work_moves(bfcl, serve, pytester):
    served = itertools.count()

    def dying(request):
        doomed.dead = next(served) >= 3
        return counter()(request)

    healthy, doomed = serve(counter()), serve(dying)
    arguments = [write_cases(pytester.path, 60), f"--bfcl-base-url={doomed.url}"]
    run = bfcl(*arguments, "--bfcl-concurrency=4", server=healthy)
    assert Counter(run.statuses.values()) == {"passed": 60}
    assert doomed.dead


def test_a_replica_that_loses_the_model_ends_the_run_only_if_all_do(bfcl, serve, pytester):
    gone = [serve(lambda _: error(404)) for _ in range(2)]
    arguments = [write_cases(pytester.path, 20), f"--bfcl-base-url={gone[0].url}"]
    assert bfcl(*arguments, server=serve(counter())).code == 0
    assert gone[0].requests
    assert "no such model" in bfcl(*arguments, server=gone[1]).summary["no_result"]


def test_a_frozen_server_is_probed_at_the_first_time_out(bfcl, serve, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 0.2)
    never = threading.Event()

    def freeze(request):
        server.dead = True
        return never.wait(60) and "late"

    server = serve(freeze)
    run = bfcl(IRRELEVANT, "--bfcl-timeout=0.5", server=server)
    never.set()
    assert "the server is gone" in run.summary["no_result"]
    assert len(server.requests) == 1


def test_a_partial_report_has_what_ended_behind_a_slow_entry(bfcl, serve, pytester):
    never = threading.Event()

    def answer(request):
        if number(request) == 0:
            never.wait(60)
        return error(401) if number(request) == 9 else counter()(request)

    run = bfcl(write_cases(pytester.path, 10), "--bfcl-concurrency=2", server=serve(answer))
    never.set()
    assert (run.code, run.summary["counts"]["passed"]) == (2, 8)


def test_a_score_that_was_cut_short_is_no_result(bfcl, serve, pytester):
    run = bfcl(write_cases(pytester.path, 5), "-x", "--bfcl-score-only", server=serve(counter({0})))
    assert run.code == 2
    assert "4 entries did not run" in run.text


def test_a_withheld_reply_is_an_error(bfcl, serve):
    server = serve(lambda _: {"content": None, "finish_reason": "content_filter"})
    assert bfcl(IRRELEVANT, server=server).statuses == {"irrelevance_0": "error"}


def test_nonsense_in_the_usage_costs_no_reply(bfcl, serve):
    usage = {"prompt_tokens": 10**400, "completion_tokens": float("nan")}
    body = {"choices": [{"message": {"content": "No."}}], "usage": usage}
    run = bfcl(IRRELEVANT, server=serve(lambda _: Response(200, body)))
    assert (run.code, run.summary["usage"]["input_tokens"]) == (0, 0)


@pytest.mark.parametrize("raised", ["SystemExit", "StopIteration", "asyncio.CancelledError"])
def test_a_provider_that_raises_what_is_no_error_hangs_nothing(bfcl, pytester, raised):
    pytester.makeconftest(
        f"""
        import asyncio
        from pytest_bfcl import Provider

        class Odd(Provider):
            def generate(self, prompt, max_tokens):
                raise {raised}

        def pytest_bfcl_providers():
            return {{"odd": Odd}}
        """
    )
    (pytester.path / "bfcl.yaml").write_text("models: {m: {provider: odd}}")
    run = bfcl("--bfcl-model=m", IRRELEVANT, "--bfcl-time-limit=60")
    assert run.code == 2
    assert "time-limit" not in run.summary["no_result"]
