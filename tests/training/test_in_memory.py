"""`evaluate` on a model object, and `--bfcl-serve=in-process`."""

import json
import random
from dataclasses import replace

import numpy as np
import peft
import pytest
import tiny
import torch

from pytest_bfcl import Profile, RunAborted, UsageError, evaluate
from pytest_bfcl.core.records import Turn
from pytest_bfcl.models.in_memory import transformers_engine
from pytest_bfcl.models.profile import Launch

TOKENIZER = tiny.tokenizer()
PROFILES = """
models:
  tiny: {{model: "{folder}", format: python, system_prompt: Call., max_tokens: 16}}
"""


def run(model, **changes):
    return evaluate(model, **tiny.SETTINGS | {"tokenizer": TOKENIZER} | changes)


def silenced(checkpoint):
    """The trained model, under an adapter that spoils its answers."""
    config = peft.LoraConfig(task_type="CAUSAL_LM", lora_alpha=999, init_lora_weights=False)
    return peft.get_peft_model(tiny.loaded(checkpoint), config)


def test_a_trained_model_passes_and_an_untrained_one_fails(checkpoint):
    result = run(tiny.loaded(checkpoint))
    assert [each for (each,) in tiny.texts(result).values()] == tiny.ANSWERS
    assert result.metrics["selected"] == 100
    assert run(tiny.model()).metrics["selected"] == 0


def test_the_default_format_is_auto():
    result = evaluate(tiny.model(), tokenizer=TOKENIZER, entries=tiny.CASES[:1], max_tokens=2)
    assert result.finished.settings["format"] == "auto"
    assert result.verdicts["weather_0"].status == "failed"


def test_a_peft_model_is_scored_with_its_adapter(checkpoint):
    model = silenced(checkpoint)
    assert run(model).metrics["selected"] == 0
    with model.disable_adapter():
        assert run(model).metrics["selected"] == 100


def test_the_model_and_the_random_state_are_left_as_they_were(checkpoint):
    model, tokenizer = tiny.loaded(checkpoint).train(), tiny.tokenizer()
    model.gradient_checkpointing_enable()
    model.config.use_cache = False
    model.model.norm.eval()

    def state():
        return (
            [module.training for module in model.modules()],
            (model.is_gradient_checkpointing, torch.is_grad_enabled()),
            (model.config.to_dict(), model.config._attn_implementation),
            (model.generation_config.to_dict(), tokenizer.padding_side),
            (random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()),
        )

    before = state()
    assert run(model, tokenizer=tokenizer, temperature=0.01).metrics["selected"] == 100
    assert state() == before


def test_a_prompt_longer_than_the_context_fails_and_the_others_are_scored(checkpoint):
    turn = Turn(({"role": "user", "content": "Rain? " * 3000},))
    entries = [tiny.CASES[0], replace(tiny.CASES[1], turns=(turn,))]
    short, long = run(tiny.loaded(checkpoint), entries=entries).verdicts.values()
    assert (short.status, long.status, long.kind) == ("passed", "failed", "context_overflow")


def test_conversations_take_turns_with_a_small_cache(monkeypatch):
    """Each is finished before the next evicts it, so its start is computed once."""
    turns = [Turn(({"role": "user", "content": "Go on."},))] * 2
    entries = [
        replace(
            tiny.CONVERSATION,
            id=f"talk_{n}",
            turns=(Turn(({"role": "user", "content": f"{n} " * 150},)), *turns),
        )
        for n in range(4)
    ]

    def computed(tokens):
        model = tiny.model(initializer_range=0.4)
        monkeypatch.setattr(transformers_engine, "_spare_bytes", lambda *_: tokens * 256)
        shapes = tiny.passes(model)
        result = run(model, entries=entries, max_tokens=2)
        return sum(each.numel() for each in shapes), tiny.texts(result)

    (roomy, expected), (tight, texts) = computed(100_000), computed(1000)
    assert texts == expected
    assert [len(each) for each in texts.values()] == [3] * 4
    assert tight < roomy * 1.2


def test_a_model_that_raises_gives_no_score():
    model = tiny.model()
    model.lm_head.register_forward_hook(lambda *_: 1 / 0)
    with pytest.raises(RunAborted, match="ZeroDivisionError") as caught:
        run(model)
    assert caught.value.result.metrics == {}
    assert model.training


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"tokenizer": None}, "needs its tokenizer"),
        ({"format": "native"}, "auto"),
        ({"base_url": "http://localhost:1/v1"}, "no use for `?base_url"),
        ({"profile": "smolm2"}, "smollm2"),
        ({"profile": Profile("p", "p", sampling={"top_q": 1})}, "top_p"),
    ],
)
def test_wrong_usage(changes, said):
    with pytest.raises(UsageError, match=said):
        run(tiny.model(), **changes)


def test_a_model_with_no_head_is_refused():
    with pytest.raises(UsageError, match="AutoModelForCausalLM"):
        run(tiny.model().model)


@pytest.fixture
def in_process(bfcl, pytester):
    cases = [
        {"question": f"Rain in {city}?", "expect": {"weather": {"city": city}}}
        for city in tiny.CITIES
    ]
    pytester.makefile(".yaml", weather=json.dumps({"functions": [tiny.WEATHER], "cases": cases}))

    def start(folder):
        pytester.makefile(".yaml", bfcl=PROFILES.format(folder=folder))
        return bfcl("--bfcl-model=tiny", "--bfcl-serve=in-process", "--bfcl-cases=weather.yaml")

    return start


def test_pytest_loads_a_checkpoint(in_process, checkpoint):
    in_process(checkpoint).result.assert_outcomes(passed=8)


def test_pytest_loads_an_adapter_with_its_base_and_the_bases_tokenizer(
    in_process, checkpoint, tmp_path
):
    silenced(checkpoint).save_pretrained(tmp_path)
    in_process(tmp_path).result.assert_outcomes(failed=8)


@pytest.mark.parametrize("kind", tiny.MULTIMODAL)
def test_a_checkpoint_that_also_takes_pictures_is_loaded(kind, tmp_path):
    model = tiny.model(kind, initializer_range=0.4)
    model.save_pretrained(tmp_path)
    TOKENIZER.save_pretrained(tmp_path)
    profile = replace(tiny.PROFILE, model=str(tmp_path), launch=Launch("in-process"))
    assert tiny.texts(evaluate(profile, entries=tiny.CASES)) == tiny.texts(run(model))


def test_an_interrupted_run_keeps_each_finished_reply(checkpoint, tmp_path):
    model, asked = tiny.loaded(checkpoint), []
    stored = tmp_path / "run" / "transcripts.jsonl"

    def interrupt(*_):
        if stored.exists() and stored.read_text().count("\n") >= 4:
            raise KeyboardInterrupt

    with model.register_forward_pre_hook(interrupt), pytest.raises(KeyboardInterrupt):
        run(model, out=stored.parent, concurrency=2)
    finished = stored.read_text().count("\n")
    assert 4 <= finished < 8
    tokenizer = tiny.tokenizer()
    tokenizer.encode = lambda text, **more: asked.append(text) or TOKENIZER.encode(text, **more)
    result = run(model, tokenizer=tokenizer, resume=stored.parent)
    assert (len(asked), result.metrics["selected"]) == (8 - finished, 100)


@pytest.mark.parametrize(
    ("content", "said"),
    [(None, "is no folder"), ("nothing", "cannot load"), ("weights", "holds no tokenizer")],
)
def test_pytest_says_what_a_folder_lacks(in_process, tmp_path, content, said):
    if content:
        (tmp_path / "model").mkdir()
    if content == "weights":
        tiny.model().save_pretrained(tmp_path / "model")
    outcome = in_process(tmp_path / "model")
    assert outcome.code == 4
    assert said in outcome.text
