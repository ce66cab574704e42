"""SmolLM2 generates for real, on servers that are launched as a run launches them."""

from dataclasses import replace

import pytest
from model_support import QUESTION, converse, official
from real_setup import SMOLLM2, asked_for, checkpoint_that_adds_bos, smollm2

from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.servers.launch import served


def on_transformers(folder, adds_bos):
    program = asked_for("BFCL_REAL_TRANSFORMERS", "the `transformers` program")
    model = checkpoint_that_adds_bos(folder / "checkpoint") if adds_bos else SMOLLM2.model
    return smollm2({"program": program}, model=model)


def on_llama_cpp(folder, adds_bos):
    program = asked_for("BFCL_REAL_LLAMA_CPP", "the `llama-server` program")
    model = asked_for("BFCL_REAL_GGUF", "a GGUF file of SmolLM2-135M-Instruct")
    args = ("--override-kv", f"tokenizer.ggml.add_bos_token=bool:{str(adds_bos).lower()}")
    # Several threads wait for each other, which is very slow on a busy machine.
    launch = {"engine": "llama.cpp", "program": program, "args": (*args, "--threads", "1")}
    return smollm2(launch, model=model, tokenizer=SMOLLM2.model)


@pytest.mark.parametrize("adds_bos", [False, True], ids=["plain", "adds_bos"])
@pytest.mark.parametrize("set_up", [on_transformers, on_llama_cpp])
def test_chat_and_completions_see_the_same_tokens(set_up, adds_bos, tmp_path):
    entries = [official(f"simple_python_{number}") for number in range(2 if adds_bos else 6)]
    with served(set_up(tmp_path, adds_bos), tmp_path, print, look_first=False) as profile:
        one_letter = Prompt(QUESTION, (), text="a")
        [counted] = converse(replace(profile, max_tokens=1), [one_letter]).replies
        chat = converse(replace(profile, endpoint="chat"), entries)
        completions = converse(replace(profile, endpoint="completions"), entries)

    for outcome in (chat, completions):
        print(sum(map(bool, outcome.verdicts)), "of", len(entries), "right")
        assert adds_bos or any(outcome.verdicts)
    assert counted.input_tokens == 1 + adds_bos
    assert [r.input_tokens for r in completions.replies] == [r.input_tokens for r in chat.replies]
