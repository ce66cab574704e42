"""The number of requests in flight, against simulated servers on a simulated clock."""

import asyncio
import heapq
import json
import random
import threading

import pytest
from fake_server import Response

from pytest_bfcl import evaluate
from pytest_bfcl.models import concurrency
from pytest_bfcl.models.concurrency import AdaptiveLimit, Slots


@pytest.fixture(autouse=True)
def _enough_sockets(monkeypatch):
    monkeypatch.setattr(concurrency, "_spare_sockets", lambda: 100_000)


def play(slots, seconds, timeout=600, requests=20_000):
    """A server with a queue. Gives the share of its slots that worked, and what else was seen."""
    adaptive, draw = AdaptiveLimit(timeout), random.Random(0)
    free, flying, now, work, slowest, limits = [0.0] * slots, [], 0.0, 0.0, 0.0, []
    for _ in range(requests):
        while len(flying) >= adaptive.limit:
            now, sent = heapq.heappop(flying)
            adaptive.replied(sent, now)
            slowest = max(slowest, now - sent)
        work += (needed := seconds(draw))
        heapq.heappush(free, done := max(now, heapq.heappop(free)) + needed)
        heapq.heappush(flying, (done, now))
        limits.append(adaptive.limit)
    return work / slots / max(free), slowest, limits


@pytest.mark.parametrize("slots", [1, 4, 24, 100, 256, 300])
@pytest.mark.parametrize("seconds", [lambda _: 1, lambda draw: draw.lognormvariate(0, 0.7)])
def test_a_server_is_kept_busy(slots, seconds):
    busy, _, _ = play(slots, seconds)
    assert busy > 0.8


@pytest.mark.parametrize("slots", [4, 64, 256])
def test_the_limit_rises_only_while_that_helps(slots):
    *_, limits = play(slots, lambda _: 1)
    useful = max(slots, limits[0])
    assert max(limits) == 2 * useful
    assert limits.count(useful) > 0.6 * len(limits)


@pytest.mark.parametrize(("seconds", "timeout"), [(0.25, 1), (1, 5), (10, 60), (60, 600)])
def test_nothing_times_out_on_four_slots(seconds, timeout):
    busy, slowest, _ = play(4, lambda _: seconds, timeout, requests=2000)
    assert slowest < timeout
    assert busy > 0.95


def test_slow_replies_do_not_keep_a_large_server_empty():
    busy, slowest, _ = play(256, lambda draw: draw.uniform(20, 200))
    assert (busy > 0.8, slowest < 600) == (True, True)


def test_a_gpu_whose_steps_slow_down_with_the_batch_gets_most_of_its_throughput():
    """A step takes 4 ms, and 0.02 ms more for each request in it. Few replies are very long."""
    adaptive, draw = AdaptiveLimit(600), random.Random(0)
    flying, now, steps, tokens = [], 0.0, 0, 0
    for _ in range(12_000):
        while len(flying) >= adaptive.limit:
            end, sent = heapq.heappop(flying)
            now += (end - steps) * (0.004 + 0.00002 * len(flying))
            tokens, steps = tokens + (end - steps) * len(flying), end
            adaptive.replied(sent, now)
        heapq.heappush(flying, (steps + min(int(draw.lognormvariate(3.7, 0.9)), 1024), now))
    with_64, with_1024 = (size / (0.004 + 0.00002 * size) for size in (64, 1024))
    assert tokens / now > max(2.5 * with_64, 0.75 * with_1024)


def test_timeouts_of_one_crowd_halve_the_limit_once():
    adaptive = AdaptiveLimit(600)
    for _ in range(32):
        adaptive.timed_out(0, 600)
    assert adaptive.limit == 16
    adaptive.timed_out(600, 1200)
    assert adaptive.limit == 8


def test_only_many_refusals_lower_the_limit():
    adaptive = AdaptiveLimit(600)
    for _ in range(4):
        adaptive.refused(0, 1)
    assert adaptive.limit == 32
    for _ in range(20):
        adaptive.refused(0, 1)
    assert adaptive.limit == 16


def test_slots_go_to_the_lowest_rank_and_survive_cancelling():
    order = []

    async def use(slots, rank):
        async with slots.taken(rank):
            order.append(rank)
            await asyncio.sleep(0)

    async def main():
        slots = Slots(lambda: 1)
        tasks = [asyncio.ensure_future(use(slots, rank)) for rank in (5, 4, 1, 3, 2)]
        await asyncio.sleep(0)
        tasks[3].cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await use(slots, 9)

    asyncio.run(main())
    assert order == [5, 1, 2, 4, 9]


@pytest.mark.parametrize(("given", "peak"), [(None, 64), (40, 40)])
def test_a_run_sends_more_than_it_began_with_unless_told_a_number(serve, given, peak):
    """After its first replies, the server answers only once that many requests wait."""
    crowd, flying, peaks, lock = threading.Event(), set(), [], threading.Lock()

    def answer(request):
        with lock:
            flying.add(id(request))
            peaks.append(len(flying))
            first = len(peaks) <= 32
            if len(flying) >= peak:
                crowd.set()
        first or crowd.wait(20)
        with lock:
            flying.remove(id(request))
        return "No."

    options = {"category": "irrelevance", "sample": 100, "concurrency": given}
    result = evaluate("m", base_url=serve(answer).url, **options)
    assert result.scores["irrelevance"].percent == 100
    assert max(peaks) >= peak if given is None else max(peaks) == peak


OFF = b'vllm:cache_config_info{block_size="16",enable_prefix_caching="False",engine="0"} 1.0\n'


@pytest.mark.parametrize("metrics", [OFF, OFF.replace(b"False", b"True"), b"Not found"])
def test_a_vllm_that_caches_no_prefix_is_named(serve, metrics):
    server = serve(models=[{"id": "m", "owned_by": "vllm"}])
    server.pages["/metrics"] = Response(200, b"# HELP\n" + metrics)
    warnings = evaluate("m", base_url=server.url, ids="irrelevance_0").summary["warnings"]
    assert any("--enable-prefix-caching" in each for each in warnings) == (metrics == OFF)


@pytest.mark.parametrize("details", [{"cached_tokens": 0}, {"cached_tokens": 2048}, None])
def test_a_server_that_reports_no_cached_token_is_named(serve, details):
    def answer(request):
        call = {"id": "c", "function": {"name": "pwd", "arguments": "{}"}}
        message = {"tool_calls": [call]} if request["messages"][-1]["role"] == "user" else {}
        choice = {"message": {"content": "Done."} | message, "finish_reason": "stop"}
        size = 9000 + len(json.dumps(request["messages"]))
        usage = {"prompt_tokens": size, "prompt_tokens_details": details}
        return Response(200, {"choices": [choice], "usage": usage})

    server = serve(answer, models=[{"id": "m", "owned_by": "sglang"}])
    result = evaluate("m", base_url=server.url, category="multi_turn_base", sample=16)
    named = [each for each in result.summary["warnings"] if "--disable-radix-cache" in each]
    assert len(named) == (details == {"cached_tokens": 0})
