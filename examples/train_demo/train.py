"""Trains Granite 4.0 350M on generated conversations, and scores it before and after.

python examples/train_demo/train.py FOLDER [cpu|gpu|check]
"""

import sys
from pathlib import Path
from typing import NamedTuple

import torch
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig

from pytest_bfcl import evaluate, generate_cases
from pytest_bfcl.training import AnchoredTrainer, BfclCallback, conversation_rows, make_anchors

MODEL = "ibm-granite/granite-4.0-350m"
MULTI_TURN = "multi_turn_base,multi_turn_miss_func,multi_turn_miss_param"


class Size(NamedTuple):
    conversations: int
    # The conversations in one step.
    batch: int
    anchors: int
    # Short prompts are all that a CPU can afford.
    spare_tools: int | None
    single_turn: dict
    multi_turn: dict


FEW = "simple_python,parallel,live_simple"
SIZES = {
    "gpu": Size(4_000, 8, 3_000, None, {"category": "ast"}, {}),
    "cpu": Size(40, 2, 192, 1, {"category": FEW, "sample": 50}, {"sample": 2}),
    # Only shows that the script runs.
    "check": Size(
        2, 2, 4, 0, {"category": "simple_python", "sample": 8}, {"ids": "multi_turn_base_50"}
    ),
}
out, on_gpu = Path(sys.argv[1]), torch.cuda.is_available()
size = SIZES[sys.argv[2] if sys.argv[2:] else "gpu" if on_gpu else "cpu"]
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="bfloat16").to(
    "cuda" if on_gpu else "cpu"
)
tokenizer = AutoTokenizer.from_pretrained(MODEL)


def multi_turn_score(model):
    settings = {"category": MULTI_TURN, "format": "hermes", "max_tokens": 200} | size.multi_turn
    return evaluate(model, tokenizer=tokenizer, **settings).metrics["selected"]


before = multi_turn_score(model)
cases = generate_cases(size.conversations, seed=1, spare_tools=size.spare_tools)
trainer = AnchoredTrainer(
    model,
    SFTConfig(
        out / "checkpoints",
        max_length=None,
        num_train_epochs=1,
        learning_rate=1.2e-4,
        warmup_steps=2,
        per_device_train_batch_size=size.batch if on_gpu else 1,
        gradient_accumulation_steps=1 if on_gpu else size.batch,
        use_cpu=not on_gpu,
        report_to="none",
    ),
    train_dataset=conversation_rows(cases, "hermes", tokenizer=tokenizer),
    anchors=make_anchors(
        model, tokenizer, size.anchors, batch_size=16 if on_gpu else 6, format="hermes"
    ),
    processing_class=tokenizer,
    peft_config=LoraConfig(r=32, lora_alpha=64, target_modules="all-linear"),
)
guard = {"format": "hermes", "max_tokens": 400, "baseline": "start", "out": out / "bfcl"}
trainer.add_callback(BfclCallback(trainer, every=size.conversations, **guard, **size.single_turn))
trainer.train()

first, *_, last = (row for row in trainer.state.log_history if "eval_bfcl_selected" in row)
lines = {"multi-turn": (before, multi_turn_score(trainer.model))}
for name in ("selected", "non_live", "live"):
    if (key := f"eval_bfcl_{name}") in first:
        lines["single-turn" if name == "selected" else name] = first[key], last[key]
print(f"\n{'':12}{'before':>8}{'after':>8}")
for name, (old, new) in lines.items():
    print(f"{name:12}{old:8.1f}{new:8.1f}")
print(f"\nWhat changed in single turns: {out / 'bfcl' / 'index.html'}")
