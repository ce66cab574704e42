"""Run by torchrun. Two ranks make up one vLLM, and each writes down the calls that it got."""

import json
import sys
import time
from pathlib import Path

import pytest
import tiny
import torch.distributed as dist
import vllm_stand_in

from pytest_bfcl import evaluate
from pytest_bfcl.models.in_memory.vllm_engine import VllmEngine
from pytest_bfcl.training.ranks import on_all_ranks

dist.init_process_group("gloo")
vllm_stand_in.install(pytest.MonkeyPatch())
tokenizer = tiny.tokenizer()


def reply(prompt, _):
    is_short = tiny.CITIES[0] in tokenizer.decode(prompt["prompt_token_ids"])
    return vllm_stand_in.output("No.", 3 if is_short else 200)


def slow_step():
    time.sleep(0.005 * dist.get_rank())
    return step()


llm = vllm_stand_in.LLM(tokenizer, reply, slots=16)
step, llm.llm_engine.step = llm.llm_engine.step, slow_step
settings = tiny.SETTINGS | {"entries": [*tiny.CASES, tiny.CONVERSATION]}
result, problem = on_all_ranks(lambda engine: evaluate(engine, **settings), VllmEngine(llm), 2)
assert not problem, problem
seen = {"calls": llm.llm_engine.calls, "replies": sum(map(len, tiny.texts(result).values()))}
Path(sys.argv[1], f"{dist.get_rank()}.json").write_text(json.dumps(seen))
dist.destroy_process_group()
