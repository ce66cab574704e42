from dataclasses import replace

import pytest

from pytest_bfcl.models.profile import Launch, Profile
from pytest_bfcl.servers import programs

FULL = Launch(
    tensor_parallel=2,
    gpu_memory=0.8,
    context_length=99,
    tool_parser="hermes",
    lora={"a": "org/a", "b": "org/b"},
    args=("--seed", "1"),
)


@pytest.mark.parametrize(
    ("options", "line", "asked_as"),
    [
        (
            replace(FULL, engine="vllm"),
            "org/m --tensor-parallel-size 2 --gpu-memory-utilization 0.8 --max-model-len 99 "
            "--tool-call-parser hermes --enable-lora --lora-modules a=org/a b=org/b "
            "--enable-auto-tool-choice --enable-prefix-caching --seed 1",
            "a",
        ),
        (
            replace(FULL, engine="sglang"),
            "--model-path org/m --tp-size 2 --mem-fraction-static 0.8 --context-length 99 "
            "--tool-call-parser hermes --enable-lora --lora-paths a=org/a b=org/b --seed 1",
            "org/m:a",
        ),
        (
            replace(FULL, engine="llama.cpp", tensor_parallel=None, gpu_memory=None),
            "--hf-repo org/m --ctx-size 99 --jinja --lora org/a --seed 1",
            "org/m",
        ),
        (Launch("transformers", dtype="float32"), "org/m --dtype float32", "org/m"),
    ],
    ids=lambda value: getattr(value, "engine", ""),
)
def test_command_lines(options, line, asked_as):
    engine = programs.program_for(Profile("m", "org/m", launch=options))
    assert " ".join(engine.arguments(5)).replace(" --host 127.0.0.1 --port 5", "") == line
    assert engine.served_profile().model == asked_as


def test_native_calls_without_a_tool_parser_are_warned_of():
    def warnings(*args):
        return programs.Vllm(Profile("m", "org/m", launch=Launch(args=args))).warnings()

    assert "--tool-call-parser NAME" in warnings()[0]
    assert not warnings("--tool-call-parser=hermes")
