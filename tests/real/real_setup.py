"""What the checks against real servers share. docs/contributing.md says how to run them."""

import json
import os
import shutil
from dataclasses import replace

import pytest

from pytest_bfcl.models.profiles import find_profile

SMOLLM2 = find_profile("smollm2", None)


def asked_for(variable, meaning):
    return os.environ.get(variable) or pytest.skip(f"set {variable} to {meaning}")


def smollm2(launch, **changes):
    return replace(SMOLLM2, launch=replace(SMOLLM2.launch, **launch), **changes)


def checkpoint_that_adds_bos(folder):
    """SmolLM2 with a tokenizer that, like Llama's, puts its BOS token before every text."""
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "model.safetensors"]
    shutil.copytree(snapshot_download(SMOLLM2.model, allow_patterns=wanted), folder)
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    bos = "<|im_start|>"
    single = [{"SpecialToken": {"id": bos, "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}]
    tokenizer["post_processor"] = {
        "type": "TemplateProcessing",
        "single": single,
        "pair": [*single, {"Sequence": {"id": "B", "type_id": 1}}],
        "special_tokens": {bos: {"id": bos, "ids": [1], "tokens": [bos]}},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)
