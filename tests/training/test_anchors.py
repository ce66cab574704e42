"""The recipe: rows for whole conversations, and a KL term towards the starting model."""

import copy

import pytest
import tiny
import torch
import transformers
import trl
from chat_templates import TAGS

from pytest_bfcl import UsageError, generate_cases
from pytest_bfcl.training import AnchoredTrainer, conversation_rows, make_anchors, supervised_rows

CPU = torch.device("cpu")


def config(folder, **settings):
    return trl.SFTConfig(**tiny.arguments(folder) | {"max_length": None} | settings)


def labelled(trainer):
    """For each trained token, the token and all before it."""
    rows = ((row["input_ids"], row["labels"]) for row in trainer.train_dataset)
    return [ids[: at + 1] for ids, labels in rows for at, e in enumerate(labels) if e != -100]


@pytest.mark.filterwarnings("ignore:The longest prompt")
def test_trl_trains_the_same_tokens_with_either_kind_of_row(tmp_path):
    cases, tokenizer = generate_cases(3, seed=1, spare_tools=0), tiny.tokenizer()
    kinds = [
        rows(cases, "python", tokenizer=tokenizer) for rows in (conversation_rows, supervised_rows)
    ]
    whole, apart = (
        trl.SFTTrainer(
            tiny.model(), config(tmp_path), train_dataset=each.dataset(), processing_class=tokenizer
        )
        for each in kinds
    )
    assert labelled(whole) == labelled(apart) != []
    assert len(kinds[0]) == 3


def test_a_table_gives_no_call_the_arguments_of_another():
    rows = supervised_rows(generate_cases(3, seed=1))
    assert rows.dataset().to_list() == rows
    assert supervised_rows(generate_cases(1), chat_template=TAGS).dataset().num_rows


def test_anchors_hold_the_model_near_its_start(tmp_path, checkpoint):
    start, tokenizer = (
        transformers.AutoModelForCausalLM.from_pretrained(checkpoint),
        tiny.tokenizer(),
    )
    start.config.max_position_embeddings = 8192
    anchors = make_anchors(start, tokenizer, 4, batch_size=4, profile=tiny.PROFILE)
    assert anchors[0].divergence(start.eval(), CPU).item() == pytest.approx(0, abs=1e-4)
    cases = generate_cases(2, seed=1, spare_tools=0, turns=1)
    rows = conversation_rows(cases, tokenizer=tokenizer, profile=tiny.PROFILE)

    def drift(weight):
        arguments = config(tmp_path, max_steps=8, learning_rate=3e-3)
        given = {"train_dataset": rows, "anchors": anchors, "processing_class": tokenizer}
        trainer = AnchoredTrainer(copy.deepcopy(start), arguments, anchor_weight=weight, **given)
        trainer.train()
        return anchors[0].divergence(trainer.model.eval(), CPU).item()

    assert drift(8) < drift(0) / 3
    with pytest.raises(UsageError, match="right answers would be cut"):
        AnchoredTrainer(start, config(tmp_path, max_length=9), train_dataset=rows, anchors=anchors)
