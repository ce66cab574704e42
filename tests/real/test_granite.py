"""Granite calls functions for real, through each server's parser and through `auto`."""

from dataclasses import replace

import pytest
from model_support import converse, official
from real_setup import asked_for

from pytest_bfcl.models.profile import Launch, Profile
from pytest_bfcl.servers.launch import served

CHECKPOINT = "ibm-granite/granite-4.0-350m"


def on_llama_cpp():
    program = asked_for("BFCL_REAL_LLAMA_CPP", "the `llama-server` program")
    model = asked_for("BFCL_REAL_GRANITE_GGUF", f"a GGUF file of {CHECKPOINT}")
    launch = Launch(engine="llama.cpp", program=program, context_length=4096)
    profile = Profile("granite", model=model, tokenizer=CHECKPOINT, launch=launch)
    return profile, [("auto", False), ("native", False), ("native", True)]


def on_transformers():
    program = asked_for("BFCL_REAL_TRANSFORMERS", "the `transformers` program")
    launch = Launch(engine="transformers", program=program, dtype="float32")
    # This server has no parser for Granite's calls, so `native` cannot pass.
    return Profile("granite", model=CHECKPOINT, launch=launch), [("auto", False)]


@pytest.mark.parametrize("set_up", [on_llama_cpp, on_transformers])
def test_two_calls_in_a_reply_pass_on_every_path(set_up, tmp_path):
    entry = official("live_parallel_1-0-1")
    unserved, paths = set_up()
    with served(unserved, tmp_path, print, look_first=False) as profile:
        outcomes = [
            converse(replace(profile, format=format, stream=stream, max_tokens=128), [entry])
            for format, stream in paths
        ]

    assert [bool(outcome.verdicts[0]) for outcome in outcomes] == [True] * len(paths)
    assert len({outcome.replies[0].input_tokens for outcome in outcomes}) == 1
