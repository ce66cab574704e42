"""`evaluate`: the same engine as the pytest command, with no pytest."""

import asyncio
import gc
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import threading
import time
import tracemalloc

import pytest
from counting import counter, write_cases

from pytest_bfcl import (
    Fault,
    Profile,
    Provider,
    RunAborted,
    UsageError,
    evaluate,
    evaluate_async,
    load_entries,
)


@pytest.fixture
def cases(pytester):
    """Forty questions, of which the nth wants `echo(number=n)`."""
    return write_cases(pytester.path, 40).partition("=")[2]


def echoing(wrong=()):
    def model(prompts):
        numbers = [int(each.entry.id[1:]) for each in prompts]
        return [f"[echo(number={-1 if n in wrong else n})]" for n in numbers]

    return model


def test_a_function_is_scored_and_nothing_is_written(cases, pytester):
    before = set(pytester.path.rglob("*"))
    result = evaluate(echoing([3]), cases=cases, format="python")
    assert [key for key, verdict in result.verdicts.items() if not verdict] == ["n3"]
    assert result.metrics == {"selected": 97.5, "count": 97.5}
    assert result.scores["count"].low < 97.5 < result.summary["scores"]["count"]["high"]
    assert result.transcripts["n5"].calls[0].arguments == {"number": 5}
    assert result.gate is None
    assert "97.50%" in str(result)
    assert "<td>39/40</td>" in result._repr_html_()
    assert set(pytester.path.rglob("*")) == before


def test_it_agrees_with_the_pytest_command(bfcl, serve, cases):
    bfcl(f"--bfcl-cases={cases}", "--bfcl-out=base", server=serve(counter()))
    server = serve(counter(range(12)))
    command = bfcl(f"--bfcl-cases={cases}", "--bfcl-baseline=base", server=server)
    result = evaluate("m", base_url=server.url, cases=cases, baseline="base")
    assert {key: each.status for key, each in result.verdicts.items()} == command.statuses
    summary = json.loads(json.dumps(result.summary))
    for part in ("scores", "gate", "settings", "exit_code"):
        assert summary[part] == command.summary[part]
    assert not result.gate.passed


def test_conversations_advance_together_on_the_callers_thread():
    sizes, threads = [], set()

    def model(prompts):
        sizes.append(len(prompts))
        threads.add(threading.current_thread())
        return ["[pwd()]" if each.step == 0 else "Done." for each in prompts]

    result = evaluate(model, format="python", category="multi_turn_base", concurrency=64)
    assert len(result.verdicts) == 200
    assert max(sizes) == 64
    assert statistics.median(sizes) >= 48
    assert threads == {threading.current_thread()}


def test_a_result_is_a_baseline_and_can_be_saved(cases, bfcl):
    good = evaluate(echoing(), cases=cases, format="python")
    bad = evaluate(
        echoing(range(12)), cases=cases, format="python", baseline=good, min={"count": 5}
    )
    assert (bad.gate.passed, len(bad.gate.lost)) == (False, 12)
    folder = bad.save("saved")
    assert "Gate FAILED" in (folder / "report.html").read_text("utf-8")
    assert len((folder / "baseline-transcripts.jsonl").read_text().splitlines()) == 12
    assert bfcl("--bfcl-replay=saved").summary["scores"]["count"]["percent"] == 70
    with pytest.raises(UsageError, match="holds a run already"):
        bad.save("saved")


def test_a_run_with_out_can_be_resumed(cases):
    def breaking(prompts):
        if any(each.entry.id == "n20" for each in prompts):
            raise MemoryError("no room")
        return echoing()(prompts)

    with pytest.raises(RunAborted, match="MemoryError: no room") as aborted:
        evaluate(breaking, cases=cases, format="python", concurrency=10, out="run")
    assert isinstance(aborted.value.__cause__, MemoryError)
    partial = aborted.value.result
    assert (sum(map(bool, partial.verdicts.values())), partial.metrics) == (20, {})
    seen = []

    def breaking(prompts):
        seen.extend(prompts)
        return echoing()(prompts)

    assert evaluate(breaking, resume="run").metrics["count"] == 100
    assert len(seen) == 20


def test_an_exception_in_the_place_of_a_reply_is_an_error_of_that_entry(cases):
    def model(prompts):
        replies = echoing()(prompts)
        return [
            Fault("lost") if p.entry.id == "n7" else r
            for p, r in zip(prompts, replies, strict=True)
        ]

    result = evaluate(model, cases=cases, format="python", max_errors="5%")
    assert result.verdicts["n7"].status == "error"
    with pytest.raises(RunAborted, match="`max_errors`") as aborted:
        evaluate(model, cases=cases, format="python", min="count=1")
    assert not aborted.value.result.gate.passed


def test_a_provider_is_a_model(cases):
    class Echo(Provider):
        def generate(self, prompt, max_tokens):
            return echoing()([prompt])[0]

    result = evaluate(Echo(Profile("mine", "mine", format="python")), cases=cases, sample=5)
    assert (result.summary["settings"]["model"], result.scores["count"].passed) == ("mine", 5)


def test_it_works_in_a_running_loop_and_as_a_coroutine(cases):
    async def model(prompts):
        await asyncio.sleep(0)
        return echoing()(prompts)

    async def main():
        blocking = evaluate(echoing(), cases=cases, format="python")
        both = [evaluate_async(each, cases=cases, format="python") for each in (model, echoing())]
        return [blocking, *await asyncio.gather(*both)]

    assert [each.metrics["count"] for each in asyncio.run(main())] == [100] * 3


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        (echoing(), {"sampel": 3}, "Did you mean 'sample'"),
        (echoing(), {"sample": 0}, "`sample` takes a whole number"),
        (echoing(), {"temperature": "5%"}, "`temperature` takes a number"),
        (echoing(), {"strict": True}, "`strict` needs a `baseline`"),
        (echoing(), {"min": ["count=5", "count=6"]}, "two floors"),
        (echoing(), {"entries": ["n1"]}, "`entries` takes a list"),
        (echoing(), {"ids": "n99"}, "`ids`: no selected category"),
        (lambda prompts: "One.", {}, "one reply for each prompt"),
        (lambda prompts: [3] * len(prompts), {}, "a reply is text"),
        (3, {}, "a model is a name"),
        (None, {}, "name a model with `model`"),
        ("unknown", {}, "Pass `base_url='URL'`"),
    ],
)
def test_wrong_usage_names_the_keyword(cases, model, settings, message):
    with pytest.raises(UsageError, match=message):
        evaluate(model, cases=cases, **settings)


def test_a_model_may_change_its_prompts():
    entries = load_entries("multi_turn_base", sample=3)

    def vandal(prompts):
        assert all(each.messages[0]["content"] and each.tools[0]["function"] for each in prompts)
        for each in prompts:
            each.messages[0]["content"] = ""
            each.tools[0]["function"].clear()
        return ["No."] * len(prompts)

    assert evaluate(vandal, entries=entries).scores["multi_turn_base"].total == 3


def test_it_changes_no_global_state_and_does_not_grow(cases, pytester):
    pytester.makefile("", **{".env": "LEAKED=1"})

    def state():
        handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
        threads = threading.active_count()
        return (
            dict(os.environ),
            handlers,
            gc.get_threshold(),
            random.getstate(),
            threads,
            sys.path[:],
        )

    before, entries, result = state(), load_entries(cases=cases), None
    tracemalloc.start()
    sizes = []
    for _ in range(12):
        result = evaluate(echoing(), entries=entries, format="python", baseline=result)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert state() == before
    assert sizes[-1] - sizes[3] < 50_000


def test_it_does_not_import_pytest():
    code = "import sys, pytest_bfcl; pytest_bfcl.evaluate('reference', ids='simple_python_1')"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'pytest' not in sys.modules"], check=True
    )


def test_progress_says_what_it_waits_for(cases, capsys):
    said = []

    def model(prompts):
        while prompts[0].entry.id == "n20" and "Waiting" not in "".join(said):
            said.append(capsys.readouterr().err)
            time.sleep(0.05)
        return echoing([0])(prompts)

    evaluate(model, cases=cases, format="python", concurrency=10, progress=0.01, time_limit=60)
    line = next(each for each in "".join(said).splitlines() if "Waiting" in each)
    assert "20 of 40 entries done, 95.0% passed, 0 errors, 10 requests in flight, about 0:" in line
    assert "Waiting for the model's reply to n20" in line
