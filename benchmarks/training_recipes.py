"""Trains granite on a CPU, and measures what it learnt and what it lost.

Learnt is the loss on held-out conversations. Lost is the score on 150 single-turn entries.
"""

import argparse
import time
from pathlib import Path

import torch
from peft import LoraConfig
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

from pytest_bfcl import evaluate, generate_cases, load_entries
from pytest_bfcl.training import AnchoredTrainer, conversation_rows, make_anchors

MODEL = "ibm-granite/granite-4.0-350m"
HELD_OUT, BATCH, LONGEST = 12, 2, 2_500
# Each is whether it has anchors, whether it uses LoRA, and its learning rate.
RECIPES = {
    "plain": (False, False, 2e-5),
    "lora": (False, True, 1.2e-4),
    "anchored": (True, False, 2e-5),
    "anchored-lora": (True, True, 1.2e-4),
}
tokenizer = AutoTokenizer.from_pretrained(MODEL)


def load(dtype="bfloat16"):
    return AutoModelForCausalLM.from_pretrained(MODEL, dtype=dtype)


def scores(model):
    categories = "simple_python,parallel,live_simple"
    settings = {"category": categories, "sample": 50, "max_tokens": 400, "progress": 0}
    found = evaluate(model, tokenizer=tokenizer, format="hermes", **settings).metrics
    return ", ".join(f"{name} {found[name]:.1f}" for name in ("selected", *categories.split(",")))


def anchors(options):
    """They depend only on the starting model, so the recipes share them."""
    path = options.out / f"anchors-{options.anchors}.pt"
    if not path.exists():
        found = make_anchors(load(), tokenizer, options.anchors, batch_size=6, format="hermes")
        torch.save(found, path)
    # A longer batch would not fit into 24 GB without gradient checkpointing.
    return [e for e in torch.load(path, weights_only=False) if e.input_ids.numel() <= 6_000]


def train(name, options):
    is_anchored, is_lora, rate = RECIPES[name]
    size = HELD_OUT + options.steps * BATCH
    # Short conversations with few tools are what a CPU can afford.
    cases = options.cases and load_entries(cases=options.cases)
    cases = cases or generate_cases(3 * size, seed=1, spare_tools=1)
    rows = conversation_rows(cases, "hermes", tokenizer=tokenizer).dataset()
    rows = rows.filter(lambda each: len(each["input_ids"]) <= LONGEST)
    held_out, rows = rows.select(range(HELD_OUT)), rows.select(range(HELD_OUT, size))
    args = SFTConfig(
        options.out / name,
        max_length=None,
        max_steps=options.steps,
        learning_rate=options.rate or rate,
        warmup_steps=2,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        gradient_accumulation_steps=BATCH,
        use_cpu=True,
        gradient_checkpointing=False,
        logging_steps=2,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    settings = {"train_dataset": rows, "eval_dataset": held_out}
    if is_anchored:
        settings["anchors"] = anchors(options)
    if is_anchored and options.anchor_weight is not None:
        settings["anchor_weight"] = options.anchor_weight
    if is_lora:
        settings["peft_config"] = LoraConfig(r=32, lora_alpha=64, target_modules="all-linear")
    model = load("bfloat16" if is_lora else "float32")
    kind = AnchoredTrainer if is_anchored else SFTTrainer
    trainer = kind(model, args, processing_class=tokenizer, **settings)
    with disable_input_dtype_casting(trainer.model):
        before = trainer.evaluate()["eval_loss"]
        trainer.train()
        after = trainer.evaluate()["eval_loss"]
    print(f"{name}: the held-out loss went from {before:.3f} to {after:.3f}", flush=True)
    model = trainer.accelerator.unwrap_model(trainer.model, keep_fp32_wrapper=False)
    if is_lora:
        model.save_pretrained(options.out / name)
    return model.merge_and_unload() if is_lora else model.bfloat16()


def averaged(model):
    for weights, start in zip(model.parameters(), load().parameters(), strict=True):
        weights.data.lerp_(start.data, 0.5)
    return model


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="+", choices=["start", *RECIPES])
    parser.add_argument("--out", type=Path, default=Path("reports/training-recipes"))
    parser.add_argument("--cases", help="a case file to train on, in place of generated cases")
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--anchors", type=int, default=192)
    parser.add_argument("--anchor-weight", type=float)
    parser.add_argument("--rate", type=float)
    parser.add_argument("--average", action="store_true", help="also with the starting weights")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for name in options.recipes:
        began = time.monotonic()
        model = load() if name == "start" else train(name, options)
        print(f"{name}: {scores(model)}; {time.monotonic() - began:.0f} s", flush=True)
        if options.average and name != "start":
            print(f"{name}, averaged: {scores(averaged(model))}", flush=True)
