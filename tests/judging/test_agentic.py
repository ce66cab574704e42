"""Memory, web search and format sensitivity in whole runs."""

from collections import Counter

import pytest
from fake_server import calls, error

from pytest_bfcl import load_entries
from pytest_bfcl.tools.memory import has_vector_extra

QUESTIONS = [each for each in load_entries("memory_rec_sum") if "-customer-" in each.id][:2]
IDS = f"--bfcl-ids={','.join(each.id for each in QUESTIONS)}"
PRELUDE = [turn.messages[-1]["content"] for each in QUESTIONS[0].prelude for turn in each.turns]


def remembering(request):
    """Stores a name in the first conversation, and wipes the memory before each answer."""
    last, system = request["messages"][-1], request["messages"][0]["content"]
    asked = next(m["content"] for m in reversed(request["messages"]) if m["role"] == "user")
    if last["role"] == "user" and asked == PRELUDE[0]:
        return calls(("memory_append", {"text": "NOTE: Michael"}))
    if last["role"] == "user" and asked not in PRELUDE:
        return calls(("memory_clear", {}))
    text = " ".join(each.expected.answers[0] for each in QUESTIONS) if "NOTE:" in system else "?"
    return {"role": "assistant", "content": text, "tool_calls": []}


def prelude_asked(server):
    lasts = (each["messages"][-1]["content"] for each in server.requests)
    return [each for each in lasts if each in PRELUDE]


@pytest.mark.parametrize("workers", ["0", "2"])
def test_earlier_conversations_run_once_and_each_question_has_its_own_copy(bfcl, serve, workers):
    server = serve(remembering)
    run = bfcl(IDS, "--bfcl-concurrency=1", "-n", workers, server=server, fresh=workers != "0")
    assert run.statuses == {each.id: "passed" for each in QUESTIONS}
    assert prelude_asked(server) == PRELUDE


def test_an_error_in_an_earlier_conversation_and_resume(bfcl, serve):
    second = len(QUESTIONS[0].prelude[0].turns)

    def failing(request):
        return (
            error(400)
            if request["messages"][-1]["content"] == PRELUDE[second]
            else remembering(request)
        )

    first = bfcl(IDS, "--bfcl-out=run", server=serve(failing))
    assert set(first.statuses.values()) == {"error"}
    assert QUESTIONS[0].prelude[1].id in first.verdicts[QUESTIONS[0].id]["message"]
    server = serve(remembering)
    assert bfcl("--bfcl-resume=run", f"--bfcl-base-url={server.url}").code == 0
    assert prelude_asked(server) == PRELUDE[second:]


def test_questions_on_one_memory_share_a_shard(bfcl, serve):
    server = serve(remembering)
    runs = [bfcl(IDS, f"--bfcl-shard={index}/2", server=server) for index in (1, 2)]
    assert [len(each.verdicts) for each in runs] == [2, 0]
    assert prelude_asked(server) == PRELUDE


def test_what_cannot_run_is_skipped_with_the_reason(bfcl, serve):
    server = serve()
    arguments = ["--bfcl-category=web_search_base,format_sensitivity", "--bfcl-sample=1"]
    offline = bfcl(*arguments, server=server)
    assert "--bfcl-live-apis" in offline.text
    assert "--bfcl-format=python only" in offline.text
    assert "set SERPAPI_API_KEY" in bfcl(*arguments, "--bfcl-live-apis", server=server).text
    if not has_vector_extra():
        assert '[memory]"' in bfcl("--bfcl-category=memory_vector", server=server).text
    assert server.requests == []


def test_a_hook_replaces_the_search_engine(bfcl, serve, pytester):
    (answer,) = load_entries("web_search_base")[0].expected.answers
    pytester.makeconftest(
        f"""
        def pytest_bfcl_search_engine():
            return lambda keywords, region: [dict(title="t", href="h", body="It is {answer} .")]
        """
    )

    def searching(request):
        last = request["messages"][-1]
        return (
            last["content"]
            if last["role"] == "tool"
            else calls(("search_engine_query", {"keywords": "tea"}))
        )

    ids = "--bfcl-ids=web_search_base_0,web_search_no_snippet_0"
    run = bfcl(ids, "--bfcl-live-apis", server=serve(searching))
    assert run.statuses == {"web_search_base_0": "passed", "web_search_no_snippet_0": "failed"}


def test_format_sensitivity_reports_each_variant_and_the_spread(bfcl, serve):
    server = serve(lambda _: "[math.gcd(num1=40, num2=50)]")
    arguments = ["--bfcl-category=format_sensitivity", "--bfcl-format=python"]
    run = bfcl(
        *arguments,
        "--bfcl-ids=" + ",".join(e.id for e in load_entries("format_sensitivity")[:26]),
        server=server,
    )
    spread = run.summary["format_sensitivity"]
    assert Counter(each["percent"] for each in spread["variants"].values()) == {100: 5, 0: 21}
    assert spread["max_delta"] == 100
    assert len({each["messages"][0]["content"] for each in server.requests}) == 26
