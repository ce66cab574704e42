"""Our batches and caches must give what `generate` gives for each prompt alone."""

import itertools
import random
import string
from unittest.mock import Mock

import peft
import pytest
import tiny
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, decoders, models
from transformers import PreTrainedTokenizerFast

from pytest_bfcl import Fault
from pytest_bfcl.models.in_memory import packed_decoder, transformers_engine
from pytest_bfcl.models.in_memory.blocks import BlockPool
from pytest_bfcl.models.in_memory.engine import Request
from pytest_bfcl.models.in_memory.masked_attention import MaskedAttention
from pytest_bfcl.models.in_memory.transformers_engine import TransformersEngine


def spelling_tokenizer():
    """Each token has a word of its own, so that equal texts mean equal tokens."""
    words = map("".join, itertools.product(string.ascii_uppercase, string.ascii_lowercase))
    vocabulary = ["<pad>", "<start>", "<end>", *words]
    made = Tokenizer(models.WordLevel({word: at for at, word in enumerate(vocabulary)}))
    made.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(tokenizer_object=made, pad_token="<pad>", eos_token="<end>")


TOKENIZER = spelling_tokenizer()
BLOCK = MaskedAttention.block
GREEDY = {"temperature": 0}
# Large weights make each token depend on all that came before.
SHARP = {"initializer_range": 0.4}
ADAPTERS = {
    "lora": peft.LoraConfig(task_type="CAUSAL_LM", init_lora_weights=False),
    "prompt": peft.PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=3),
}


def tokens(count, seed):
    return random.Random(seed).choices(range(3, 300), k=count)


def mixed_requests():
    shared = tokens(70, "shared")
    prompts = [shared + tokens(count, count) for count in (0, 1, 5, 6, 40, 41)]
    prompts += [shared, shared[:50], tokens(1, 0), tokens(30, 1), tokens(33, 2)]
    return [Request(p, 1 + at * 2, GREEDY, conversation=str(at)) for at, p in enumerate(prompts)]


def alone(model, request, **options):
    given = torch.tensor([request.tokens])
    # Makes dynamic rope forget the prompt before.
    model.eval()(input_ids=given[:, :1])
    output = model.eval().generate(
        input_ids=given,
        attention_mask=torch.ones_like(given),
        max_new_tokens=request.max_tokens,
        do_sample=False,
        **options,
    )
    return output[0, given.shape[1] :].tolist()


def text(generated):
    return TOKENIZER.decode(generated).removesuffix(TOKENIZER.eos_token)


def finish(engine, requests):
    done = {}
    while waiting := [each for each in requests if not done.get(each.id)]:
        done |= zip((each.id for each in waiting), engine.generate(waiting), strict=True)
    return [done[each.id] for each in requests]


def again(request, **changes):
    fields = vars(request) | changes
    return Request(**{name: value for name, value in fields.items() if name != "id"})


LONGROPE = {
    "rope_type": "longrope",
    "short_factor": [1.0] * 4,
    "long_factor": [8.0] * 4,
    "original_max_position_embeddings": 80,
}
DYNAMIC = {"rope_type": "dynamic", "factor": 4.0}


@pytest.mark.filterwarnings("ignore:Position ids")
@pytest.mark.parametrize(
    ("kind", "changes", "way"),
    [
        ("llama", {}, "packs"),
        ("llama", {"attn_implementation": "eager"}, "packs"),
        ("llama", {"adapter": "lora"}, "packs"),
        ("llama", {"adapter": "prompt"}, "alone"),
        ("gpt2", {}, "packs"),
        ("mistral", {"sliding_window": 16}, "packs"),
        ("gemma2", {"sliding_window": 16, "head_dim": 8, "attn_implementation": "eager"}, "packs"),
        ("lfm2", {"layer_types": ["conv", "full_attention"]}, "pads"),
        ("bloom", {}, "pads"),
        ("rwkv", {"attention_hidden_size": 32}, "alone"),
        ("phi3", {"rope_parameters": LONGROPE, "original_max_position_embeddings": 80}, "packs"),
        ("llama", {"rope_parameters": LONGROPE}, "packs"),
        ("llama", {"rope_parameters": DYNAMIC, "max_position_embeddings": 80}, "packs"),
        *((kind, {}, "packs") for kind in tiny.MULTIMODAL),
    ],
)
def test_two_turns_equal_generate(kind, changes, way):
    adapter = ADAPTERS.get(changes.get("adapter"))
    model = tiny.model(kind, **SHARP, **changes)
    model = peft.get_peft_model(model, adapter) if adapter else model
    engine, requests = TransformersEngine(model, TOKENIZER), mixed_requests()
    for turn in range(2):
        expected = [alone(model, each) for each in requests]
        assert [each.text for each in finish(engine, requests)] == list(map(text, expected))
        assert engine._abilities[:2] == (MaskedAttention if way == "packs" else None, way == "pads")
        if engine._packed:
            engine._packed.tokens_per_pass = 16
        requests = [
            again(each, tokens=each.tokens + reply + tokens(at % 3 * 9, turn))
            for at, (each, reply) in enumerate(zip(requests, expected, strict=True))
        ]


def repetitive(kind="llama", **changes):
    """Its best next token is the last one."""
    return tiny.model(kind, tie_word_embeddings=True, initializer_range=0.01, **changes)


@pytest.mark.parametrize("kind", ["llama", "lfm2"])
@pytest.mark.parametrize(
    "name",
    [
        "suppress_tokens",
        "begin_suppress_tokens",
        "bad_words_ids",
        "no_repeat_ngram_size",
        "repetition_penalty",
        "sequence_bias",
    ],
)
def test_the_checkpoints_generation_config_applies(kind, name):
    layers = {"layer_types": ["conv", "full_attention"]} if kind == "lfm2" else {}
    model = repetitive(kind, **layers)
    requests = [Request(tokens(count, count), 30, GREEDY) for count in (20, 3)]
    without = alone(model, requests[1])
    values = {
        "bad_words_ids": [without[:2]],
        "no_repeat_ngram_size": 1,
        "repetition_penalty": 3.0,
        "sequence_bias": [[without[:1], -9.0]],
    }
    setattr(model.generation_config, name, values.get(name, without[:1]))
    replies = [each.text for each in finish(TransformersEngine(model, TOKENIZER), requests)]
    assert replies == [text(alone(model, each)) for each in requests]
    assert replies[1] != text(without)


@pytest.mark.parametrize(
    ("do_sample", "asked", "varies"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, GREEDY, False),
        (False, {"temperature": 1}, True),
    ],
)
def test_the_checkpoint_decides_on_sampling_unless_a_temperature_is_given(do_sample, asked, varies):
    model = tiny.model()
    model.generation_config.do_sample = do_sample
    model.generation_config.temperature = 0.9
    requests = [Request(tokens(5, 0), 4, asked, seed) for seed in range(4)]
    replies = {each.text for each in finish(TransformersEngine(model, TOKENIZER), requests)}
    assert (len(replies) > 1) == varies


def never_ending(kind="llama"):
    model = tiny.model(kind, **SHARP)
    model.lm_head.weight.data[TOKENIZER.all_special_ids] = 0
    return model


def started(model):
    """An engine that has tried the model out, and the sizes of its later passes."""
    engine = TransformersEngine(model, TOKENIZER)
    finish(engine, [Request([3], 1, GREEDY)])
    return engine, tiny.passes(model)


@pytest.mark.parametrize("kind", ["llama", "gemma4"])
def test_a_shared_prefix_and_an_earlier_turn_are_computed_once(kind):
    model, shared = never_ending(kind), tokens(12 * BLOCK, "shared")
    first = [Request(shared + tokens(BLOCK, n), 1, GREEDY, conversation=str(n)) for n in range(4)]
    second = [again(each, tokens=each.tokens + tokens(7, 0)) for each in first]
    engine, shapes = started(model)
    finish(engine, first)
    finish(engine, second)
    assert shapes == [(1, 16 * BLOCK), (1, 4 * 7)]


def test_a_reply_is_handed_over_at_once_and_a_new_prompt_joins_the_others():
    model = never_ending()
    short, long, late = (Request(tokens(10, most), most, GREEDY) for most in (2, 40, 3))
    expected = [text(alone(model, each)) for each in (short, long, late)]
    engine, shapes = started(model)
    first, unfinished = engine.generate([short, long])
    assert (first.text, unfinished) == (expected[0], None)
    unfinished, second = engine.generate([long, late])
    assert (second.text, unfinished) == (expected[2], None)
    assert finish(engine, [long])[0].text == expected[1]
    assert len(shapes) <= 40


def test_a_reply_that_repeats_itself_takes_fewer_passes_than_tokens():
    model, request = repetitive(), Request(tokens(10, 0), 60, GREEDY)
    expected = text(alone(model, request))
    engine, shapes = started(model)
    assert finish(engine, [request])[0].text == expected
    assert len(shapes) < 20


@pytest.mark.parametrize("cache_tokens", [16, 130, 200])
def test_a_full_cache_changes_no_reply(cache_tokens, monkeypatch):
    monkeypatch.setattr(transformers_engine, "_spare_bytes", lambda *_: cache_tokens * 256)
    model = never_ending()
    requests = [again(each, max_tokens=40) for each in mixed_requests()]
    replies = finish(TransformersEngine(model, TOKENIZER), requests)
    assert [each.text for each in replies] == [text(alone(model, each)) for each in requests]


def test_the_cache_grows_only_as_far_as_the_open_replies_need(monkeypatch):
    monkeypatch.setattr(transformers_engine, "_FIRST_BYTES", 64 * 256)
    monkeypatch.setattr(transformers_engine, "_spare_bytes", lambda *_: 10**9)
    model = never_ending()
    engine = TransformersEngine(model, TOKENIZER)
    requests = [Request(tokens(90, seed), 6, GREEDY) for seed in range(20)]
    for each in requests:
        finish(engine, [each])
    store = engine._packed._attention.store
    assert store.slots <= 2 * 96
    engine._packed.tokens_per_pass = 2000
    replies = finish(engine, requests)
    assert 20 * 96 <= store.slots <= 2 * 20 * 96
    assert [each.text for each in replies] == [text(alone(model, each)) for each in requests]


def test_cudnn_attention_is_off_in_each_pass_and_on_again_afterwards():
    model, enabled = tiny.model(), set()
    model.register_forward_hook(lambda *_: enabled.add(torch.backends.cuda.cudnn_sdp_enabled()))
    finish(TransformersEngine(model, TOKENIZER), mixed_requests())
    assert (enabled, torch.backends.cuda.cudnn_sdp_enabled()) == ({False}, True)


def test_requests_with_the_same_sampling_set_it_up_once():
    model = tiny.model()
    model.generate = Mock(wraps=model.generate)
    sampling = {"temperature": 0.7, "top_p": 0.9, "repetition_penalty": 1.1}
    requests = [again(each, sampling=sampling) for each in mixed_requests()]
    finish(TransformersEngine(model, TOKENIZER), requests)
    assert model.generate.call_count == 1


def test_a_sampled_reply_is_the_same_with_drafts_and_neighbours_as_without(monkeypatch):
    model, sampling = repetitive(), {"temperature": 0.03, "top_k": 3}
    requests = [Request(tokens(10, seed), 40, sampling, seed) for seed in range(6)]
    engine, shapes = started(model)
    together = [each.text for each in finish(engine, requests)]
    assert any(each.numel() > len(requests) for each in shapes[1:])
    assert together != [text(alone(model, each)) for each in requests]
    monkeypatch.setattr(packed_decoder, "_LONGEST_DRAFT", 0)
    assert [finish(engine, [each])[0].text for each in requests] == together


def test_out_of_memory_shrinks_the_passes_and_spoils_only_what_cannot_fit():
    model = tiny.model(**SHARP)
    requests = [*mixed_requests(), Request(tokens(400, 0), 2, GREEDY)]
    expected = [text(alone(model, each)) for each in requests[:-1]]

    def fail(_, __, named):
        positions = named.get("position_ids")
        if positions is not None and (positions.numel() > 200 or positions.max() > 300):
            raise torch.OutOfMemoryError("CUDA out of memory.")

    model.register_forward_pre_hook(fail, with_kwargs=True)
    *fitting, too_long = finish(TransformersEngine(model, TOKENIZER), requests)
    assert [each.text for each in fitting] == expected
    assert isinstance(too_long, Fault)
    assert "400 tokens" in str(too_long)


def test_stops():
    model = tiny.model(**SHARP)
    request = Request(tokens(20, 0), 30, GREEDY)
    reply = alone(model, request)
    at = next(n for n in range(2, 28) if text(reply[n : n + 2]).isalpha())
    word = text(reply[at : at + 2])
    whole, by_text, by_token = finish(
        TransformersEngine(model, TOKENIZER),
        [request, again(request, stop=(word,)), again(request, stop_token_ids=(reply[at],))],
    )
    assert (whole.cut_off, whole.tokens) == (True, 30)
    assert (by_text.text, by_text.cut_off) == (whole.text.partition(word)[0], False)
    assert (by_token.text, by_token.cut_off) == (text(reply[: reply.index(reply[at])]), False)


def test_sampling_follows_the_distribution_and_each_rows_seed():
    model, prompt = tiny.model(**SHARP), tokens(5, 0)
    sampling = {"temperature": 0.7, "top_k": 3}
    requests = [Request(prompt, 1, sampling, seed) for seed in range(600)]
    engine = TransformersEngine(model, TOKENIZER)
    drawn = [each.text for each in finish(engine, requests)]
    best = model(torch.tensor([prompt])).logits[0, -1].topk(3)
    expected = dict.fromkeys(drawn, 0)
    for token, chance in zip(best.indices, (best.values / 0.7).softmax(0).tolist(), strict=True):
        expected[text([token])] += chance
    assert {each: drawn.count(each) / 600 for each in drawn} == pytest.approx(expected, abs=0.06)
    assert [each.text for each in finish(engine, requests[40:10:-1])] == drawn[40:10:-1]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(st.integers(0, 1), max_size=4), st.booleans())))
def test_a_block_holds_what_its_table_says_as_long_as_it_is_held(steps):
    def start(sequence, index):
        return sequence[: (index + 1) * BLOCK]

    pool, content, held = BlockPool(BLOCK, 8, 2), {}, []
    for runs, keep in steps:
        sequence = [token for token in runs for _ in range(BLOCK)] + [2]
        while pool.needs(sequence) > pool.free:
            pool.close(held.pop(0)[0])
        table = pool.open(sequence)
        for index in range(table.length // BLOCK, len(table.blocks)):
            content[table.blocks[index]] = start(sequence, index)
        pool.fill(table, sequence, len(sequence))
        held.append((table, sequence))
        for each, its in held:
            assert [content[b] for b in each.blocks] == [
                start(its, n) for n in range(len(each.blocks))
            ]
        assert pool.needs(sequence) == 1
        if not keep:
            pool.close(held.pop()[0])
    for table, _ in held:
        pool.close(table)
    assert pool.free == 8
