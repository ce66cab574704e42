"""`evaluate` on a `vllm.LLM`, whose engine is stepped so that no reply waits for another."""

import asyncio
import math
import random
import threading
from dataclasses import replace

import pytest
import tiny
import vllm_stand_in
from vllm_stand_in import LLM, output

from pytest_bfcl import RunAborted, UsageError, evaluate, render_prompt
from pytest_bfcl.models.in_memory import provider
from pytest_bfcl.models.in_memory.engine import Request
from pytest_bfcl.models.in_memory.prompt_encoder import PromptEncoder
from pytest_bfcl.models.in_memory.vllm_engine import VllmEngine

TOKENIZER = tiny.tokenizer()


@pytest.fixture(autouse=True)
def _vllm(monkeypatch):
    vllm_stand_in.install(monkeypatch)


def run(llm, **changes):
    return evaluate(llm, **tiny.SETTINGS | changes)


def answer(prompt, _):
    """The right one, which takes longer for each later case."""
    at = tiny.prompts().index(TOKENIZER.decode(prompt["prompt_token_ids"]))
    return output(tiny.ANSWERS[at], steps=1 + 10 * at)


def test_it_is_sent_tokens_after_its_prefix_cache_is_reset():
    llm = LLM(TOKENIZER, answer)
    assert run(llm).metrics["selected"] == 100
    calls = llm.llm_engine.calls
    assert (calls[0], calls.count("reset")) == ("reset", 1)
    assert {(each.temperature, each.max_tokens) for each in llm.llm_engine.asked} == {(0, 16)}


def test_a_reply_that_vllm_gives_up_on_is_an_error_of_its_entry_alone():
    def reply(*given):
        right = answer(*given)
        return output("", finish_reason="abort") if right.text == tiny.ANSWERS[0] else right

    result = run(LLM(TOKENIZER, reply), max_errors=50)
    assert [each.status for each in result.verdicts.values()] == ["error", *["passed"] * 7]


@pytest.mark.parametrize("slots", [32, 256])
def test_nine_in_ten_slots_stay_busy_while_work_remains(slots):
    lengths = random.Random(0)
    llm = LLM(TOKENIZER, lambda *_: output("No.", lengths.randint(10, 1000)), slots)
    talks = [replace(tiny.CONVERSATION, id=f"talk_{n}") for n in range(100)]
    questions = [replace(tiny.CASES[0], id=f"weather_{n}") for n in range(700)]
    run(llm, entries=talks + questions)
    engine = llm.llm_engine
    assert len(engine.asked) == 1000
    # Until then, the conversations that are left can fill all slots.
    busy = [running for running, added in engine.loads if added < 1000 - 2 * len(talks)]
    assert sum(busy) >= 0.9 * slots * len(busy) > 0


def test_prompts_are_tokenised_on_another_thread_than_the_engines(monkeypatch):
    threads, encode = set(), PromptEncoder.encode

    def watched(*given):
        threads.add(threading.current_thread())
        return encode(*given)

    monkeypatch.setattr(PromptEncoder, "encode", watched)
    run(LLM(TOKENIZER, answer))
    assert len(threads - {threading.current_thread()}) == len(threads) == 1


def test_a_late_prompt_joins_though_no_reply_is_finished(monkeypatch):
    monkeypatch.setattr(provider, "_SECONDS_PER_CALL", math.inf)
    lengths = iter([1000, 1])
    llm = LLM(TOKENIZER, lambda *_: output("No.", next(lengths)))
    asked = provider.InMemoryProvider(tiny.PROFILE, VllmEngine(llm))
    prompt = render_prompt(tiny.CASES[0], chat_template=tiny.TEMPLATE, profile=tiny.PROFILE)
    stepping, arrived, step = threading.Event(), threading.Event(), llm.llm_engine.step

    def held_step():
        stepping.set()
        arrived.wait(60)
        return step()

    async def ask_both():
        first = asyncio.ensure_future(asked.complete(prompt, 16))
        await asyncio.to_thread(stepping.wait, 60)
        asyncio.get_running_loop().call_soon(arrived.set)
        await asked.complete(prompt, 16)
        await first

    llm.llm_engine.step = held_step
    asyncio.run(ask_both())
    assert llm.llm_engine.loads[:3] == [(1, 1), (2, 2), (1, 2)]


def test_a_request_that_is_left_out_is_aborted():
    llm = LLM(TOKENIZER, lambda prompt, _: output("", prompt["prompt_token_ids"][0]))
    engine = VllmEngine(llm)
    short, dropped, kept = (Request([steps], 99) for steps in (2, 50, 5))
    assert [bool(each) for each in engine.generate([short, dropped, kept])] == [True, False, False]
    assert engine.generate([kept])[0].tokens == 5
    assert (llm.llm_engine.requests, len(llm.llm_engine.loads)) == ({}, 5)
    assert engine.generate([]) == []


@pytest.mark.parametrize(
    ("cause", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (ValueError, RunAborted)]
)
def test_a_run_that_ends_early_leaves_no_request_in_the_engine(cause, raised):
    llm = LLM(TOKENIZER, answer)
    engine, step = llm.llm_engine, llm.llm_engine.step

    def fail_later():
        if len(engine.loads) == 15:
            raise cause
        return step()

    engine.step = fail_later
    with pytest.raises(raised):
        run(llm)
    assert engine.calls[-1].startswith("abort")
    assert not engine.requests


@pytest.mark.parametrize("caches", [False, True])
def test_the_facts_say_whether_prefixes_are_cached(caches):
    llm = LLM(TOKENIZER, answer)
    llm.llm_engine.vllm_config.cache_config.enable_prefix_caching = caches
    assert [each["prefix_caching"] for each in run(llm).summary["servers"]] == [caches]


def test_an_engine_that_would_hang_is_refused():
    llm = LLM(TOKENIZER, answer)
    llm.asleep = {"kv_cache"}
    with pytest.raises(UsageError, match="wake_up"):
        run(llm)
    parallel = llm.llm_engine.vllm_config.parallel_config
    parallel.distributed_executor_backend, parallel.world_size = "external_launcher", 2
    with pytest.raises(UsageError, match="BfclCallback"):
        run(llm)


def test_the_ranks_of_one_engine_make_the_same_calls_at_different_speeds(tmp_path):
    first, second = tiny.on_two_ranks("in_lockstep.py", tmp_path)
    assert first == second
    assert first["replies"] == len(tiny.CASES) + 3
    # The conversation went on while the long replies were being made.
    last_added = max(at for at, call in enumerate(first["calls"]) if call.startswith("add"))
    assert first["calls"][last_added:].count("step") > 20
