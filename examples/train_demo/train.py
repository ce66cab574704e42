"""Fine-tunes SmolLM2-135M on generated cases, and scores it on BFCL entries as it learns.

python examples/train_demo/train.py FOLDER
"""

import json
import sys
from pathlib import Path

import torch
from datasets import Dataset
from make_cases import make_cases
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

from pytest_bfcl import Profile
from pytest_bfcl.training import BfclCallback, supervised_rows

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STEPS, BATCH = 24, 4
# BFCL's stock prompt is three times as long, which a CPU would feel.
PROMPT = Profile(
    "short",
    MODEL,
    format="python",
    system_prompt="Answer with a function call.",
    user_prompt="Functions: {functions}\nRequest: {question}",
    max_tokens=64,
)

out = Path(sys.argv[1])
out.mkdir(parents=True)
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
tokenizer = AutoTokenizer.from_pretrained(MODEL)

(out / "cases.yaml").write_text(json.dumps(make_cases(STEPS * BATCH), indent=1))
rows = supervised_rows(out / "cases.yaml", tokenizer=tokenizer, profile=PROMPT)
Dataset.from_list(rows).to_json(out / "rows.jsonl")

torch.manual_seed(0)
trainer = SFTTrainer(
    model,
    SFTConfig(
        out / "checkpoints",
        max_length=rows.longest_row,
        max_steps=STEPS,
        per_device_train_batch_size=BATCH,
        learning_rate=1e-3,
        logging_steps=4,
        bf16=False,
        gradient_checkpointing=False,
        dataloader_pin_memory=False,
        report_to="none",
    ),
    train_dataset=Dataset.from_list(rows),
    processing_class=tokenizer,
    peft_config=LoraConfig(r=16, lora_alpha=16, target_modules="all-linear"),
)
trainer.add_callback(
    BfclCallback(
        trainer,
        profile=PROMPT,
        category="simple_python",
        sample=40,
        every=8,
        baseline="start",
        out=out / "bfcl",
    )
)
trainer.train()

print("\nstep  simple_python")
for row in trainer.state.log_history:
    if (percent := row.get("eval_bfcl_simple_python")) is not None:
        print(f"{row['step']:4}  {percent:5.1f}%  {'#' * round(percent / 2)}")
print(f"\nThe curve, and what changed between steps: {out / 'bfcl' / 'index.html'}")
