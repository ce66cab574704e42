"""Generated conversations in TRL's trainer, and on OpenEnv's server."""

import json
import socket
import threading

import datasets
import pytest
import tiny
import trl
import uvicorn
from openenv.core import GenericEnvClient

from pytest_bfcl import UsageError, generate_cases, load_entries
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.training import BfclReward, openenv_app

EASY = {"backends": "MathAPI", "difficulty": 1}


@pytest.mark.filterwarnings("ignore:You are using .rollout_func")
def test_grpo_gets_new_conversations_on_each_step(tmp_path):
    reward, played = BfclReward(tiny.tokenizer(), profile=tiny.PROFILE), []

    def rollout(prompts, trainer):
        played.append(set(prompts))
        return reward.rollout(prompts, trainer)

    model = tiny.model()
    model.config.max_position_embeddings = 8192
    arguments = tiny.arguments(tmp_path, max_steps=3) | {"per_device_train_batch_size": 2}
    trainer = trl.GRPOTrainer(
        model,
        reward_funcs=reward,
        rollout_func=rollout,
        args=trl.GRPOConfig(**arguments, num_generations=2, max_completion_length=120),
        train_dataset=datasets.IterableDataset.from_generator(
            lambda: reward.endless_rows(generate_cases(seed=1, **EASY))
        ),
        processing_class=tiny.tokenizer(),
    )
    trainer.train()
    assert len(tiny.logged(trainer, "rewards/bfcl/mean")) == 3
    assert [len(each) for each in played] == [1, 1, 1]
    assert len(set.union(*played)) == 3
    trainer.args.max_completion_length = 4
    with pytest.raises(UsageError, match="`max_completion_length` is 4, and the right answer"):
        reward.rollout(list(played[0]), trainer)


@pytest.fixture
def served():
    entries = generate_cases(3, seed=1, **EASY)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(openenv_app(entries), log_level="error"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield entries, f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def message(call):
    function = {"name": call.name, "arguments": json.dumps(call.arguments)}
    return {"tool_calls": [{"id": "1", "type": "function", "function": function}]}


def test_openenvs_client_plays_to_the_reward(served):
    entries, url = served
    with GenericEnvClient(url).sync() as good, GenericEnvClient(url).sync() as idle:
        first, last = good.reset(seed=5), idle.reset(seed=0)
        assert first.observation["id"] == entries[2].id
        assert first.observation["messages"] == list(entries[2].turns[0].messages)
        assert len(first.observation["tools"]) == len(entries[2].functions)
        steps = [
            good.step({"reply": reply})
            for turn in range(len(entries[2].turns))
            for reply in (*map(message, reference_calls(entries[2], turn)), "That is all.")
        ]
        assert [(e.done, e.reward) for e in steps] == [(False, 0)] * (len(steps) - 1) + [(True, 1)]
        while not last.done:
            last = idle.step({"reply": "It is done."})
        assert last.reward == 0
        with pytest.raises(RuntimeError, match="Call `reset`"):
            good.step({"reply": "More?"})


def test_the_benchmark_is_not_served_by_default():
    with pytest.raises(UsageError, match="include_benchmark"):
        openenv_app(load_entries("multi_turn_base", sample=1))
