"""TRL's real trainer and vLLM backend, over a stand-in that refuses what vLLM refuses."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import datasets
import pytest
import tiny
import trl
import vllm_stand_in
from packaging.version import Version
from trl.generation import vllm_generation
from trl.trainer import grpo_trainer
from vllm_stand_in import SamplingParams

from pytest_bfcl import UsageError
from pytest_bfcl.training import BfclCallback, BfclReward

pytestmark = pytest.mark.filterwarnings("ignore:You are using .rollout_func")
TOKENIZER = tiny.tokenizer()


class LLM(vllm_stand_in.LLM):
    """Its best reply is the right one, and any other is wrong."""

    def __init__(self, model, return_sampling_mask=False, **_):
        super().__init__(TOKENIZER, self._reply)
        self.model_config.model = model
        self.model_config.return_sampling_mask = return_sampling_mask
        self.llm_engine.model_executor, self.llm_engine.reset_encoder_cache = Mock(), Mock()
        runner = self.llm_engine.model_executor.driver_worker.model_runner
        runner.reload_weights = runner.model.load_weights = self._load
        self.has_weights = True

    def _load(self, *_, **__):
        assert "weights" not in self.asleep
        self.has_weights = True

    def sleep(self, level):
        self.asleep, self.has_weights = {"weights", "kv_cache"}, level < 2

    def wake_up(self, tags):
        self.asleep -= set(tags)

    def generate(self, prompts, sampling_params, **_):
        assert not self.llm_engine.requests
        return [
            SimpleNamespace(**each, outputs=[self._reply(each, sampling_params)])
            for each in prompts
        ]

    def _reply(self, prompt, parameters):
        assert self.has_weights
        assert not self.asleep
        masks = self.model_config.return_sampling_mask
        if masks and (parameters.temperature <= 0 or parameters.top_k <= 0):
            raise ValueError("a sampling mask needs a temperature and a top_k above 0")
        asked = TOKENIZER.decode(prompt["prompt_token_ids"])
        answers = dict(zip(tiny.prompts(), tiny.ANSWERS, strict=True))
        greedy = parameters.temperature == 0 or parameters.top_k == 1
        text = answers[asked] if greedy else "No."
        ids = TOKENIZER.encode(f"{text}<|im_end|>")
        return SimpleNamespace(
            text=text,
            token_ids=ids,
            finish_reason="stop",
            logprobs=[{id: SimpleNamespace(logprob=-0.5, rank=1)} for id in ids],
            sampling_mask=SimpleNamespace(token_ids=[[id] for id in ids]) if masks else None,
        )


@pytest.fixture
def grpo(monkeypatch, tmp_path):
    def available(min_version="0"):
        return Version(min_version) <= Version("0.35")

    vllm_stand_in.install(monkeypatch)
    for each in (LLM, SamplingParams):
        monkeypatch.setattr(vllm_generation, each.__name__, each, raising=False)
    for module in (vllm_generation, grpo_trainer):
        monkeypatch.setattr(module, "is_vllm_available", available)
    # TRL sets these for vLLM, and later trainers would take them for a distributed launch.
    monkeypatch.setattr(vllm_generation, "os", Mock(environ={}, path=vllm_generation.os.path))
    monkeypatch.setattr(vllm_generation, "ensure_master_addr_port", Mock())
    tiny.model().save_pretrained(tmp_path / "model")

    def make(**options):
        reward = BfclReward(TOKENIZER, profile=tiny.PROFILE)
        arguments = tiny.arguments(tmp_path, max_steps=2, use_vllm=True, vllm_mode="colocate")
        return trl.GRPOTrainer(
            tiny.loaded(tmp_path / "model"),
            reward_funcs=reward,
            rollout_func=reward.rollout,
            args=trl.GRPOConfig(**arguments | options, num_generations=4, max_completion_length=16),
            train_dataset=datasets.Dataset.from_list(
                reward.episode_rows([tiny.CASES[0], tiny.CONVERSATION])
            ),
            processing_class=TOKENIZER,
        )

    return make


def scored(trainer, **settings):
    trainer.add_callback(BfclCallback(trainer, every=1, **tiny.SETTINGS | settings))
    return trainer


def asked_of(trainer):
    return {(each.temperature, each.top_k) for each in trainer.vllm_generation.llm.llm_engine.asked}


@pytest.mark.parametrize("sleeps", [False, True])
def test_evaluations_between_multi_turn_steps_find_and_leave_vllm_ready(grpo, sleeps):
    trainer = scored(grpo(vllm_enable_sleep_mode=sleeps), baseline="start")
    trainer.train()
    assert tiny.logged(trainer) == [(0, 100), (1, 100), (2, 100)]
    assert len(tiny.logged(trainer, "rewards/bfcl/mean")) == 2
    assert asked_of(trainer) == {(0, 0)}
    assert bool(trainer.vllm_generation.llm.asleep) == sleeps


def test_an_evaluation_stays_greedy_where_vllm_refuses_temperature_0(grpo):
    trainer = scored(grpo(top_k=20, top_p=0.9))
    llm = trainer.vllm_generation.llm
    assert llm.model_config.return_sampling_mask
    trainer.train()
    assert tiny.logged(trainer) == [(1, 100), (2, 100)]
    # Ties for the best token are broken alike each time.
    assert len({each.seed for each in llm.llm_engine.asked}) == 1


def test_sampling_with_masks_needs_a_top_k_and_says_so_before_the_training(grpo):
    trainer = grpo(top_k=20)
    with pytest.raises(UsageError, match="samples only with a `top_k`"):
        scored(trainer, temperature=0.5)
    scored(trainer, temperature=0.5, profile=replace(tiny.PROFILE, sampling={"top_k": 5})).train()
    assert asked_of(trainer) == {(0.5, 5)}


def test_a_field_that_vllm_refuses_is_a_usage_error(grpo):
    with pytest.raises(UsageError, match="top_k is out of range"):
        scored(grpo(), profile=replace(tiny.PROFILE, sampling={"top_k": -2}))


def test_a_trl_that_cannot_be_told_of_the_sleep_is_refused(grpo, monkeypatch):
    trainer = grpo(vllm_enable_sleep_mode=True)
    monkeypatch.delattr(vllm_generation.VLLMGeneration, "sleep", raising=False)
    del trainer.vllm_generation._llm_weights_sleeping
    with pytest.raises(UsageError, match=r"vllm_enable_sleep_mode.*pip install .*\[trl\]"):
        scored(trainer)
