"""The GPU's attention on a CPU, over a plain version of what torch documents of its kernel."""

import inspect

import pytest
import tiny
import torch
from test_decoding import GREEDY, SHARP, TOKENIZER, again, alone, finish, repetitive, text, tokens
from torch.nn.attention import varlen

from pytest_bfcl.models.in_memory import abilities, transformers_engine
from pytest_bfcl.models.in_memory.engine import Request
from pytest_bfcl.models.in_memory.flash_attention import GatheredFlashAttention, PagedFlashAttention
from pytest_bfcl.models.in_memory.masked_attention import MaskedAttention
from pytest_bfcl.models.in_memory.transformers_engine import TransformersEngine

REAL_SIGNATURE = inspect.signature(varlen.varlen_attn)


def one_sequence(query, key, value, scale, window):
    """The last query stands at the last key, and sees `window` keys to its left and right."""
    left, right = (len(key) if each == -1 else each for each in window)
    distance = torch.arange(len(key) - len(query), len(key))[:, None] - torch.arange(len(key))
    key, value = (e.repeat_interleave(query.shape[1] // e.shape[1], 1) for e in (key, value))
    scores = torch.einsum("qhd,khd->hqk", query, key) * (scale or query.shape[-1] ** -0.5)
    scores = scores.masked_fill((distance > left) | (distance < -right), -torch.inf)
    return torch.einsum("hqk,khd->qhd", scores.softmax(-1), value)


def without_pages(query, key, value, cu_seq_q, cu_seq_k, max_q, max_k, *, scale, window_size):
    """The kernel of torch 2.11."""
    assert query.dtype == key.dtype == value.dtype
    assert all(each.is_contiguous() for each in (query, key, value))
    assert cu_seq_q.dtype == cu_seq_k.dtype == torch.int32
    assert (cu_seq_q[-1], cu_seq_k[-1]) == (len(query), len(key))
    assert (max_q, max_k) == (cu_seq_q.diff().max(), cu_seq_k.diff().max())
    queries = query.split(cu_seq_q.diff().tolist())
    keys, values = (each.split(cu_seq_k.diff().tolist()) for each in (key, value))
    sequences = zip(queries, keys, values, strict=True)
    return torch.cat([one_sequence(*each, scale, window_size) for each in sequences])


def with_pages(query, key, value, *bounds, enable_gqa, block_table=None, seqused_k=None, **options):
    """The kernel of torch 2.13."""
    REAL_SIGNATURE.bind(query, key, value, *bounds, **options)
    assert enable_gqa or query.shape[-2] == key.shape[-2]
    if block_table is not None:
        assert block_table.dtype == seqused_k.dtype == torch.int32
        assert key.shape[1] % 256 == 0
        assert key.is_contiguous()
        rows = list(zip(block_table, seqused_k, strict=True))
        key, value = (
            torch.cat([pages[row].flatten(0, 1)[:used] for row, used in rows])
            for pages in (key, value)
        )
    return without_pages(query, key, value, *bounds, **options)


@pytest.fixture
def kernel(monkeypatch):
    """Makes the CPU try what a GPU tries, with this function as the kernel."""
    monkeypatch.setitem(abilities._KERNELS, "cpu", abilities._KERNELS["cuda"])
    return lambda function: monkeypatch.setattr(varlen, "varlen_attn", function)


def long_requests():
    shared = tokens(520, "shared")
    prompts = [shared + tokens(count, count) for count in (0, 1, 240)]
    prompts += [shared[:256], shared[:257], tokens(250, 1), tokens(1, 0)]
    return [Request(each, 12, GREEDY, conversation=str(at)) for at, each in enumerate(prompts)]


def equals_generate(model, requests):
    """Returns the attention that the engine chose."""
    expected = [text(alone(model, each)) for each in requests]
    engine = TransformersEngine(model, TOKENIZER)
    assert [each.text for each in finish(engine, requests)] == expected
    return engine._abilities.attention


@pytest.mark.parametrize(
    ("function", "chosen"),
    [(with_pages, PagedFlashAttention), (without_pages, GatheredFlashAttention)],
)
@pytest.mark.parametrize(
    ("kind", "changes"),
    [("llama", {}), ("gpt2", {}), ("mistral", {"sliding_window": 300}), ("gemma4", {})],
)
def test_replies_equal_generate(kernel, function, chosen, kind, changes):
    kernel(function)
    assert equals_generate(tiny.model(kind, **SHARP, **changes), long_requests()) is chosen


@pytest.mark.parametrize("cache_tokens", [800, 100_000])
def test_a_cache_that_grows_or_is_full_changes_no_reply(kernel, cache_tokens, monkeypatch):
    kernel(with_pages)
    monkeypatch.setattr(transformers_engine, "_FIRST_BYTES", 1)
    monkeypatch.setattr(transformers_engine, "_spare_bytes", lambda *_: cache_tokens * 256)
    assert equals_generate(tiny.model(**SHARP), long_requests()) is PagedFlashAttention


def test_each_layer_makes_one_call_in_a_pass_and_reads_the_cache_in_place(kernel):
    model, read = repetitive(), []

    def watched(query, key, *others, enable_gqa, **options):
        read.append(key.data_ptr())
        return with_pages(query, key, *others, enable_gqa=enable_gqa, **options)

    kernel(watched)
    engine = TransformersEngine(model, TOKENIZER)
    finish(engine, [Request([3], 1, GREEDY)])
    read.clear()
    passes = tiny.passes(model)
    finish(engine, [again(each, max_tokens=40) for each in long_requests()])
    stored = [keys.data_ptr() for keys, _ in engine._packed._attention.store.layers]
    assert read == stored * len(passes) != []


def test_autocast_hands_the_kernel_numbers_of_one_type(kernel):
    kernel(with_pages)
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        assert abilities.abilities_of(tiny.model().eval()).attention is PagedFlashAttention


def misreads_the_table(*given, enable_gqa, block_table=None, **options):
    table = None if block_table is None else block_table.sort().values
    return with_pages(*given, enable_gqa=enable_gqa, block_table=table, **options)


def sees_ahead(*given, scale, window_size):
    return without_pages(*given, scale=scale, window_size=(window_size[0], 1))


@pytest.mark.parametrize(
    ("function", "chosen"),
    [
        (misreads_the_table, GatheredFlashAttention),
        (sees_ahead, MaskedAttention),
        # The real kernel refuses a CPU.
        (varlen.varlen_attn, MaskedAttention),
    ],
)
def test_a_kernel_that_fails_the_probe_is_not_used(kernel, function, chosen):
    kernel(function)
    assert equals_generate(tiny.model(**SHARP), long_requests()[:2]) is chosen


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("gemma2", {"head_dim": 8, "attn_implementation": "eager"}),
        ("llama4_text", {"head_dim": 8, "attention_chunk_size": 500, "intermediate_size_mlp": 8}),
        ("gpt2", {"max_position_embeddings": 100}),
    ],
)
def test_a_model_that_the_kernel_cannot_serve_keeps_masked_attention(kernel, kind, changes):
    kernel(with_pages)
    with torch.no_grad():
        found = abilities.abilities_of(tiny.model(kind, **changes).eval())
    assert found.attention is MaskedAttention
