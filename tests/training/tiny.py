"""A model, a tokenizer and cases that are small enough to train on within seconds."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from pytest_bfcl import Entry, Profile, render_prompt
from pytest_bfcl.core.answers import ExpectedCalls, ExpectedTurns
from pytest_bfcl.core.records import Turn

TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
PROFILE = Profile("tiny", "tiny", format="python", system_prompt="Call.", max_tokens=16)
CITIES = ["Oslo", "Rome", "Lima", "Bern", "New York", "Cairo", "Rio de Janeiro", "Riga"]
WEATHER = {
    "name": "weather",
    "description": "",
    "parameters": {
        "type": "dict",
        "properties": {"city": {"type": "string"}},
        "required": ["city"],
    },
}
CASES = [
    Entry(
        f"weather_{number}",
        "weather",
        (Turn(({"role": "user", "content": f"Rain in {city}?"},)),),
        (WEATHER,),
        ExpectedCalls((("weather", {"city": [city]}),)),
        rules="lenient",
        bfcl_prompt=False,
    )
    for number, city in enumerate(CITIES)
]
ANSWERS = [f"[weather(city='{city}')]" for city in CITIES]
CONVERSATION = replace(
    CASES[0],
    id="talk",
    category="talk",
    turns=CASES[0].turns * 3,
    expected=ExpectedTurns(((),) * 3),
)
# A trained model passes some of these and fails others.
MIXED = [
    *CASES[:6],
    *(replace(each, expected=CASES[0].expected) for each in CASES[6:]),
    CONVERSATION,
]
SETTINGS = {"entries": CASES, "profile": PROFILE, "progress": 0}


@cache
def prompts():
    return [render_prompt(each, chat_template=TEMPLATE, profile=PROFILE).text for each in CASES]


def tokenizer():
    made = Tokenizer(models.BPE())
    made.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    made.decoder = decoders.ByteLevel()
    learner = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<pad>", "<|im_start|>", "<|im_end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    made.train_from_iterator([*prompts(), *ANSWERS], learner)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=made, pad_token="<pad>", eos_token="<|im_end|>", chat_template=TEMPLATE
    )


_QWEN = {"head_dim": 8, "rope_parameters": {"rope_type": "default", "mrope_section": [2, 1, 1]}}
_EYES = {"hidden_size": 16, "intermediate_size": 16}
_QWEN_EYES = _EYES | {"depth": 1, "num_heads": 2, "out_hidden_size": 32}
_GEMMA4 = {
    "num_hidden_layers": 4,
    "num_kv_shared_layers": 2,
    "layer_types": ["sliding_attention", "full_attention"] * 2,
    "sliding_window": 16,
    "head_dim": 8,
    "global_head_dim": 16,
    "hidden_size_per_layer_input": 8,
    "vocab_size_per_layer_input": 400,
}
# The settings of each one's language model and vision model.
MULTIMODAL = {
    "mistral3": ({"head_dim": 8}, _EYES | {"num_hidden_layers": 1, "num_attention_heads": 2}),
    "qwen2_5_vl": (_QWEN, _QWEN_EYES),
    "qwen3_vl": (_QWEN, _QWEN_EYES | {"deepstack_visual_indexes": []}),
    "gemma4": (_GEMMA4, None),
}


def model(kind="llama", **changes):
    sizes = {
        "vocab_size": len(tokenizer()),
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "max_position_embeddings": 2048,
        "pad_token_id": 0,
        "bos_token_id": None,
        "eos_token_id": 2,
    }
    torch.manual_seed(0)
    if kind in MULTIMODAL:
        text, vision = MULTIMODAL[kind]
        config = transformers.AutoConfig.for_model(
            kind, text_config=sizes | text | changes, vision_config=vision and dict(vision)
        )
        return transformers.AutoModelForImageTextToText.from_config(config)
    config = transformers.AutoConfig.for_model(kind, **sizes | changes)
    return transformers.AutoModelForCausalLM.from_config(config)


def loaded(folder):
    return transformers.AutoModelForCausalLM.from_pretrained(folder)


def examples(answers=ANSWERS):
    encode = tokenizer().encode
    pairs = [(encode(p), encode(f"{a}<|im_end|>")) for p, a in zip(prompts(), answers, strict=True)]
    return [{"input_ids": p + a, "labels": [-100] * len(p) + a} for p, a in pairs]


def arguments(folder, **changes):
    return {
        "output_dir": str(folder),
        "max_steps": 4,
        "per_device_train_batch_size": 8,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
        "use_cpu": True,
        "bf16": False,
    } | changes


def trainer(folder, start=None, answers=ANSWERS, eval_dataset=None, callbacks=None, **changes):
    return transformers.Trainer(
        start or model(),
        transformers.TrainingArguments(**arguments(folder, **changes)),
        transformers.DataCollatorForSeq2Seq(tokenizer()),
        examples(answers),
        eval_dataset,
        processing_class=tokenizer(),
        callbacks=callbacks,
    )


def passes(model):
    """Collects the shape of each forward pass's input."""
    shapes = []
    model.get_input_embeddings().register_forward_hook(lambda _, a, __: shapes.append(a[0].shape))
    return shapes


def on_two_ranks(script, *arguments):
    """Runs the script, and reads what each rank wrote into the folder that is its last argument."""
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    # `--standalone` would look this machine's name up.
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = [*torchrun, Path(__file__).with_name(script), *arguments]
    subprocess.run(command, check=True, timeout=300)
    return [json.loads((arguments[-1] / f"{rank}.json").read_text()) for rank in range(2)]


def logged(trainer, name="eval_bfcl_selected"):
    return [(row["step"], row[name]) for row in trainer.state.log_history if name in row]


def texts(result):
    return {key: [step.reply.text for step in t.steps] for key, t in result.transcripts.items()}
