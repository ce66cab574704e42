"""The callback in real trainings of a tiny model."""

import copy

import datasets
import pytest
import tiny
import transformers
import trl

from pytest_bfcl import UsageError, evaluate
from pytest_bfcl.training import BfclCallback

WRONG = ["No."] * len(tiny.ANSWERS)
# Enough to unlearn the answers within a few steps.
FORGETFUL = {"answers": WRONG, "learning_rate": 2e-2, "max_steps": 12}
BY_OUR_SCORE = {"metric_for_best_model": "bfcl_selected", "load_best_model_at_end": True}


def add(trainer, **settings):
    callback = BfclCallback(trainer, **tiny.SETTINGS | {"max_tokens": 12} | settings)
    trainer.add_callback(callback)
    return callback


def trained(trainer, **settings):
    add(trainer, **settings)
    trainer.train()
    return trainer


def steps(trainer, name="eval_bfcl_selected"):
    return [step for step, _ in tiny.logged(trainer, name)]


def test_the_losses_are_those_of_a_training_without_it(tmp_path):
    def losses(**settings):
        model = tiny.model(attention_dropout=0.3)
        trainer = tiny.trainer(
            tmp_path, model, gradient_checkpointing=True, per_device_train_batch_size=3
        )
        if settings:
            add(trainer, **settings)
        trainer.train()
        return tiny.logged(trainer, "loss")

    without = losses()
    assert len(without) == 4
    assert losses(every=1, temperature=1, baseline="start", max_tokens=2) == without


@pytest.mark.parametrize(
    ("arguments", "every", "expected"),
    [
        ({}, 3, [3, 4]),
        ({}, None, [4]),
        ({"save_strategy": "steps", "save_steps": 2}, None, [2, 4]),
        ({"eval_strategy": "steps", "eval_steps": 2}, None, [2, 4]),
        ({"eval_strategy": "steps", "eval_steps": 2, "eval_on_start": True}, None, [0, 2, 4]),
        ({"eval_strategy": "steps", "eval_steps": 2}, 3, [3, 4]),
    ],
)
def test_when_it_runs(tmp_path, arguments, every, expected):
    held_out = tiny.examples() if "eval_strategy" in arguments else None
    trainer = tiny.trainer(tmp_path, eval_dataset=held_out, **arguments)
    assert steps(trained(trainer, every=every, max_tokens=1)) == expected
    assert steps(trainer, "eval_bfcl_weather") == expected


def test_trackers_and_evaluate_get_the_scores(tmp_path, checkpoint):
    seen = []

    class Tracker(transformers.TrainerCallback):
        def on_log(self, args, state, control, logs, **_):
            seen.append(logs.get("eval_bfcl_selected"))

    trainer = tiny.trainer(tmp_path, tiny.loaded(checkpoint), callbacks=[Tracker()])
    callback = add(trainer)
    assert trainer.evaluate()["eval_bfcl_selected"] == 100
    assert seen == [100]
    assert callback.result.metrics["selected"] == 100


@pytest.mark.parametrize("with_data", [True, False])
def test_early_stopping_and_the_best_model(tmp_path, checkpoint, with_data):
    with_set = {"eval_dataset": tiny.examples(), "eval_strategy": "steps", "eval_steps": 1}
    saving = (
        with_set | {"save_strategy": "steps", "save_steps": 1}
        if with_data
        else {"save_strategy": "best"}
    )
    trainer = tiny.trainer(
        tmp_path,
        tiny.loaded(checkpoint),
        callbacks=[transformers.EarlyStoppingCallback(3)],
        warmup_steps=4,
        **FORGETFUL | BY_OUR_SCORE | saving,
    )
    scores = tiny.logged(trained(trainer, every=None if with_data else 1))
    assert (scores[0], scores[-1][0]) == ((1, 100), 4)
    assert scores[-1][1] < 100
    assert trainer.state.best_model_checkpoint.endswith("checkpoint-1")
    assert trainer.evaluate()["eval_bfcl_selected"] == 100


@pytest.mark.parametrize("baseline", ["start", "best", "file"])
def test_a_failed_gate_stops_the_training_if_asked(tmp_path, checkpoint, baseline):
    model = tiny.loaded(checkpoint)
    if baseline == "file":
        baseline = tmp_path / "baseline.json"
        evaluate(model, tokenizer=tiny.tokenizer(), save_baseline=baseline, **tiny.SETTINGS)
    trainer = tiny.trainer(tmp_path, model, **FORGETFUL)
    trained(trainer, every=6, baseline=baseline, stop_on_regression=True)
    assert tiny.logged(trainer, "eval_bfcl_gate_passed") == [(6, 0)]
    assert trainer.state.global_step == 6


@pytest.mark.parametrize(("baseline", "gates"), [("start", []), ("best", [0])])
def test_the_baseline_moves_only_for_best(tmp_path, checkpoint, baseline, gates):
    good, bad = tiny.loaded(checkpoint).state_dict(), copy.deepcopy(tiny.model().state_dict())

    class Swap(transformers.TrainerCallback):
        def on_step_begin(self, args, state, control, model, **_):
            model.load_state_dict(bad if state.global_step else good)

    trainer = tiny.trainer(tmp_path, callbacks=[Swap()], max_steps=2, learning_rate=0)
    trained(trainer, every=1, baseline=baseline)
    assert tiny.logged(trainer) == [(0, 0), (1, 100), (2, 0)]
    # Against a baseline that passed nothing, there is no gate.
    assert [passed for _, passed in tiny.logged(trainer, "eval_bfcl_gate_passed")] == gates


def test_a_failed_gate_prints_no_command_that_would_load_other_weights(tmp_path, checkpoint):
    trainer = tiny.trainer(tmp_path, tiny.loaded(checkpoint), **FORGETFUL)
    callback = add(trainer, baseline="start", out=tmp_path / "bfcl")
    trainer.train()
    assert "Gate FAILED" in repr(callback.result)
    assert "--bfcl-model" not in repr(callback.result)


def test_folders_and_page_and_resuming(tmp_path, checkpoint):
    out = tmp_path / "bfcl"

    def trainer(**changes):
        saving = {"save_strategy": "steps", "save_steps": 6}
        made = tiny.trainer(tmp_path, tiny.loaded(checkpoint), **FORGETFUL | saving | changes)
        add(made, baseline="start", out=out)
        return made

    trainer(max_steps=6).train()
    with pytest.raises(UsageError, match="another training"):
        trainer().train()
    resumed = trainer()
    resumed.train(resume_from_checkpoint=True)
    assert {each.name for each in out.iterdir()} == {"index.html", "step-0", "step-6", "step-12"}
    # The baseline is still the model that the first training began with.
    assert tiny.logged(resumed, "eval_bfcl_gate_passed")[-1] == (12, 0)
    page = (out / "index.html").read_text(encoding="utf-8")
    assert all(each in page for each in ("step-0", "step-12", "weather_3"))
    assert page.count("stock prompt") == 1


@pytest.mark.parametrize("arguments", [{}, BY_OUR_SCORE | {"save_strategy": "best"}])
def test_a_failed_evaluation_logs_no_score_and_the_training_goes_on(tmp_path, caplog, arguments):
    trainer = tiny.trainer(tmp_path, **arguments)

    def fail(module, *_):
        if not module.training and trainer.state.global_step == 2:
            raise ValueError("no luck")

    trainer.model.lm_head.register_forward_hook(fail)
    assert steps(trained(trainer, every=1, max_tokens=1)) == [1, 3, 4]
    assert "step 2 has no result" in caplog.text
    assert "no luck" in caplog.text


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"every": 0}, "whole number"),
        ({"sampel": 3}, "sample"),
        ({"baseline": "missing.json"}, "missing.json"),
        ({"stop_on_regression": True}, "needs a gate"),
        ({"format": "hermes"}, "leaves the tools out"),
    ],
)
def test_wrong_settings_are_refused_before_the_training(tmp_path, settings, said):
    with pytest.raises(UsageError, match=said):
        add(tiny.trainer(tmp_path), **settings)


def test_trls_trainer_keeps_its_own_logs(tmp_path, checkpoint):
    pairs = zip(tiny.prompts(), tiny.ANSWERS, strict=True)
    rows = datasets.Dataset.from_list([{"prompt": p, "completion": a} for p, a in pairs])

    def trainer():
        arguments = trl.SFTConfig(**tiny.arguments(tmp_path, logging_steps=2))
        return trl.SFTTrainer(str(checkpoint), arguments, train_dataset=rows)

    plain, scored = trainer(), trained(trainer(), every=3)
    plain.train()
    assert tiny.logged(scored) == [(3, 100), (4, 100)]
    for name in ("loss", "entropy"):
        assert tiny.logged(scored, name) == tiny.logged(plain, name) != []


def test_two_ranks_under_torchrun(tmp_path, checkpoint):
    first, second = tiny.on_two_ranks("on_each_rank.py", checkpoint, tmp_path)
    alone = evaluate(
        tiny.loaded(checkpoint),
        tokenizer=tiny.tokenizer(),
        **tiny.SETTINGS | {"entries": tiny.MIXED},
    )
    assert 0 < alone.metrics["selected"] < 100
    for rank in (first, second):
        assert rank["texts"] == tiny.texts(alone)
        # At step 2, the model raises on the second rank only.
        assert rank["scores"] == [[step, alone.metrics["selected"]] for step in (1, 3)]
        assert 0 < rank["widest batch"] < len(tiny.MIXED) - 2
        assert rank["stopped at"] == 1
        assert "--bfcl-serve" in rank["sharded"] or "serve=" in rank["sharded"]
    assert {each.name for each in (tmp_path / "bfcl").glob("step-*")} >= {"step-1", "step-3"}
