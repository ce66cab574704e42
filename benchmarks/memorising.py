"""Fine-tunes a small model on some of BFCL's entries, to see whether their twins give it away."""

import random

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

from pytest_bfcl import Profile, evaluate, load_entries, perturb
from pytest_bfcl.training import supervised_rows

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KINDS, ENTRIES, EPOCHS = ["values", "names"], 40, 8
# BFCL's stock prompt is three times as long, which a CPU would feel.
PROMPT = Profile(
    "short",
    MODEL,
    format="python",
    system_prompt="Answer with a function call.",
    user_prompt="Functions: {functions}\nRequest: {question}",
    max_tokens=64,
)

with_twins = [e for e in load_entries("simple_python") if len(perturb([e], KINDS)) == len(KINDS)]
drawn = random.Random(0).sample(with_twins, 2 * ENTRIES)
groups = {"trained on": drawn[:ENTRIES], "unseen": drawn[ENTRIES:]}

torch.manual_seed(0)
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
tokenizer = AutoTokenizer.from_pretrained(MODEL)
rows = supervised_rows(
    groups["trained on"], tokenizer=tokenizer, profile=PROMPT, include_benchmark=True
)
settings = SFTConfig(
    "reports/memorising",
    max_length=rows.longest_row,
    num_train_epochs=EPOCHS,
    per_device_train_batch_size=2,
    learning_rate=4e-4,
    save_strategy="no",
    bf16=False,
    gradient_checkpointing=False,
    dataloader_pin_memory=False,
    report_to="none",
)
SFTTrainer(
    model, settings, train_dataset=Dataset.from_list(rows), processing_class=tokenizer
).train()

for name, entries in groups.items():
    result = evaluate(model, tokenizer=tokenizer, profile=PROMPT, entries=entries, perturb=KINDS)
    for kind, each in result.robustness.items():
        scores = f"{each.original:.1f}% | {each.perturbed:.1f}%"
        change = f"{each.change:+.1f} ({each.low:+.1f} to {each.high:+.1f})"
        print(f"| {name} | {kind} | {scores} | {change} |")
