"""Real steps of TRL's trainers, on our rows and rewards."""

from pathlib import Path

import data_set_rows
import datasets
import pytest
import tiny
import trl

from pytest_bfcl import UsageError, evaluate, load_entries
from pytest_bfcl.training import BfclCallback, BfclReward, supervised_rows
from pytest_bfcl.training.trl_internals import TESTED

pytestmark = pytest.mark.filterwarnings("ignore:You are using .rollout_func")


def grpo(folder, checkpoint, reward, rows, temperature=1.5, **options):
    arguments = tiny.arguments(folder, max_steps=3, learning_rate=1e-4)
    return trl.GRPOTrainer(
        tiny.loaded(checkpoint),
        reward_funcs=reward,
        args=trl.GRPOConfig(
            **arguments, num_generations=4, max_completion_length=16, temperature=temperature
        ),
        train_dataset=datasets.Dataset.from_list(rows),
        processing_class=tiny.tokenizer(),
        **options,
    )


def values(trainer, name):
    return [value for _, value in tiny.logged(trainer, name)]


@pytest.fixture
def reward():
    return BfclReward(tiny.tokenizer(), profile=tiny.PROFILE)


def test_grpo_learns_from_our_reward_with_the_callback_beside_it(tmp_path, checkpoint, reward):
    trainer = grpo(tmp_path, checkpoint, reward, reward.rows(tiny.CASES))
    trainer.add_callback(BfclCallback(trainer, **tiny.SETTINGS))
    trainer.train()
    rewards = values(trainer, "rewards/bfcl/mean")
    assert len(rewards) == 3
    assert 0 < sum(rewards) < 3
    assert max(values(trainer, "grad_norm")) > 0
    assert [step for step, _ in tiny.logged(trainer)] == [3]


def test_right_answers_earn_it_all_in_the_trainer(tmp_path, checkpoint, reward):
    trainer = grpo(tmp_path, checkpoint, reward, reward.rows(tiny.CASES), temperature=0.01)
    trainer.train()
    assert values(trainer, "rewards/bfcl/full_credit") == [1, 1, 1]


def test_episodes_train_only_on_the_models_own_tokens(tmp_path, checkpoint, reward):
    played = []

    def rollout(prompts, trainer):
        played.append(reward.rollout(prompts, trainer))
        return played[-1]

    rows = reward.episode_rows([tiny.CASES[0], tiny.CONVERSATION])
    trainer = grpo(tmp_path, checkpoint, reward, rows, rollout_func=rollout)
    trainer.train()
    assert len(values(trainer, "rewards/bfcl/mean")) == 3
    decode = tiny.tokenizer().decode
    parts = [
        [decode([id for id, own in zip(*pair, strict=True) if own == side]) for side in (0, 1)]
        for each in played
        for pair in zip(each["completion_ids"], each["env_mask"], strict=True)
    ]
    assert any("Rain in Oslo?" in theirs for theirs, _ in parts)
    assert not any("Rain in Oslo?" in own for _, own in parts)


@pytest.mark.parametrize(
    ("sampler", "cause"),
    [
        (None, "has no `_generate_single_turn`"),
        (lambda self, prompts, num_generations: None, "takes no `prompt_ids`"),
        (lambda self, prompt_ids, images, multimodal_fields: None, "takes no `num_generations`"),
        (lambda self, prompt_ids, num_generations, audio: None, "needs an unknown `audio`"),
    ],
)
def test_a_trl_that_does_not_fit_is_refused_before_the_training(
    monkeypatch, reward, sampler, cause
):
    if sampler:
        monkeypatch.setattr(trl.GRPOTrainer, "_generate_single_turn", sampler)
    else:
        monkeypatch.delattr(trl.GRPOTrainer, "_generate_single_turn")
    with pytest.raises(UsageError) as refusal:
        reward.episode_rows([tiny.CONVERSATION])
    for part in (f"TRL {trl.__version__}", cause, TESTED, '[trl]"'):
        assert part in str(refusal.value)
    # Single turns need nothing private.
    assert len(reward.rows(tiny.CASES)) == len(tiny.CASES)


def test_the_samplers_arguments_may_move_and_gain_optional_ones(
    monkeypatch, tmp_path, checkpoint, reward
):
    answer = tiny.tokenizer().encode(f"{tiny.ANSWERS[0]}<|im_end|>")

    def sampler(self, num_generations, *, prompt_ids, audio=None, **others):
        return [answer] * len(prompt_ids) * num_generations, None

    monkeypatch.setattr(trl.GRPOTrainer, "_generate_single_turn", sampler)
    rows = reward.episode_rows(tiny.CASES[:2])
    trainer = grpo(tmp_path, checkpoint, reward, rows, rollout_func=reward.rollout)
    played = reward.rollout([row["prompt"] for row in rows], trainer)
    assert played["completion_ids"] == [answer, answer]
    assert played["bfcl_grade"][0] == 1 > played["bfcl_grade"][1]


def test_the_refusal_names_the_range_that_the_extra_installs():
    project = Path(__file__).parents[2] / "pyproject.toml"
    assert f'"trl{TESTED};' in project.read_text(encoding="utf-8")


def test_a_model_trained_on_supervised_rows_passes_their_cases(tmp_path):
    rows = supervised_rows(tiny.CASES, tokenizer=tiny.tokenizer(), profile=tiny.PROFILE)
    trainer = trl.SFTTrainer(
        tiny.model(),
        trl.SFTConfig(**tiny.arguments(tmp_path, max_steps=150, learning_rate=5e-3)),
        train_dataset=datasets.Dataset.from_list(rows),
        processing_class=tiny.tokenizer(),
    )
    trainer.train()
    result = evaluate(trainer.model, tokenizer=tiny.tokenizer(), **tiny.SETTINGS)
    assert result.metrics["selected"] == 100


def test_a_trainer_set_up_as_the_manual_says_keeps_every_multi_turn_row(tmp_path):
    entries = load_entries("multi_turn_base", sample=1)
    with pytest.warns(UserWarning, match=r"need SFTConfig\(max_length=\d+\)"):
        rows = supervised_rows(entries, tokenizer=tiny.tokenizer(), include_benchmark=True)
    trainer = trl.SFTTrainer(
        tiny.model(),
        trl.SFTConfig(**tiny.arguments(tmp_path), max_length=rows.longest_row),
        train_dataset=datasets.Dataset.from_list(rows),
        processing_class=tiny.tokenizer(),
    )
    kept = [tiny.tokenizer().decode(each) for each in trainer.train_dataset["input_ids"]]
    assert kept == [row["prompt"] + row["completion"] for row in rows]
    assert len(rows) > 3
    assert all(each.endswith("<|im_end|>") for each in kept)


def test_the_reward_refuses_a_limit_that_cuts_the_right_answer(tmp_path, checkpoint, reward):
    trainer = grpo(tmp_path, checkpoint, reward, reward.rows(tiny.CASES))
    trainer.args.max_completion_length = 2
    (row, *_) = reward.rows(tiny.CASES)
    with pytest.raises(UsageError, match="`max_completion_length` is 2"):
        reward(
            [row["prompt"]], ["No."], bfcl_entry=[row["bfcl_entry"]], log_metric=trainer._log_metric
        )


def test_rows_keep_their_labels_through_a_data_sets_json(tmp_path):
    table = datasets.Dataset.from_list(
        [data_set_rows.openai(dict), data_set_rows.with_parameters()]
    )
    table.to_json(tmp_path / "cases.jsonl")
    table.to_parquet(tmp_path / "cases.parquet")
    wanted = [each.expected for each in load_entries(cases=[data_set_rows.openai()] * 2)]
    for source in (table, tmp_path / "cases.jsonl", tmp_path / "cases.parquet"):
        assert [each.expected for each in load_entries(cases=source)] == wanted
