"""vLLM's own wheel reads our command line and renders our requests. Neither needs a GPU."""

import json
import subprocess
import urllib.request
from dataclasses import replace
from pathlib import Path

import pytest
from model_support import completion, converse, json_server, official, reference_steps
from real_setup import asked_for, checkpoint_that_adds_bos

from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profile import Launch, Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.servers.launch import served
from pytest_bfcl.servers.programs import Vllm

PARSE = """
import json, sys
from vllm.entrypoints.cli.serve import ServeSubcommand
from vllm.utils.argparse_utils import FlexibleArgumentParser

parser, serve = FlexibleArgumentParser(), ServeSubcommand()
serve.subparser_init(parser.add_subparsers(dest="subparser"))
found = [parser.parse_args(words) for words in json.load(sys.stdin)]
for each in found:
    serve.validate(each)
print(json.dumps([vars(each) for each in found], default=str))
"""
ENTRIES = (
    "simple_python_1",
    "simple_java_0",
    "simple_javascript_0",
    "parallel_multiple_0",
    "multi_turn_miss_func_0",
)
TEMPLATE = (
    "{{ bos_token }}{% for tool in tools or [] %}{{ tool | tojson }}\n{% endfor %}"
    "{% for message in messages %}{{ message.role }}: {{ message.content }}\n{% endfor %}"
)


@pytest.fixture(scope="module")
def program():
    found = asked_for("BFCL_REAL_VLLM", "the `vllm` program in a virtual environment")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VLLM_TARGET_DEVICE", "cpu")
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        patch.setenv("VLLM_NO_USAGE_STATS", "1")
        yield found


def test_vllm_accepts_the_command_line(program, tmp_path):
    (tmp_path / "adapter_config.json").write_text('{"r": 48}')
    launch = Launch(
        "vllm",
        tensor_parallel=2,
        gpu_memory=0.8,
        context_length=4096,
        tool_parser="hermes",
        reasoning_parser="qwen3",
        dtype="bfloat16",
        lora={"tuned": str(tmp_path)},
        args=("--max-num-seqs", "128"),
    )
    profiles = [find_profile("codegeex4", None), Profile("own", "org/own", launch=launch)]
    lines = json.dumps([["serve", *Vllm(profile).arguments(8123)] for profile in profiles])
    python = Path(program).with_name("python")
    done = subprocess.run([python, "-c", PARSE], input=lines, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    codegeex4, own = json.loads(done.stdout.splitlines()[-1])
    assert codegeex4["model_tag"] == "THUDM/codegeex4-all-9b"
    assert codegeex4["trust_remote_code"]
    expected = {
        "host": "127.0.0.1",
        "port": 8123,
        "tensor_parallel_size": 2,
        "gpu_memory_utilization": 0.8,
        "max_model_len": 4096,
        "tool_call_parser": "hermes",
        "enable_auto_tool_choice": True,
        "reasoning_parser": "qwen3",
        "dtype": "bfloat16",
        "enable_lora": True,
        "max_lora_rank": 64,
        "max_num_seqs": 128,
        "trust_remote_code": False,
    }
    assert {name: own[name] for name in expected} == expected
    assert "tuned" in own["lora_modules"][0]


@pytest.fixture(scope="module")
def renderer(program, tmp_path_factory):
    """`vllm launch render`, started by our launcher with the arguments of `vllm serve`."""
    folder = tmp_path_factory.mktemp("vllm")
    (folder / "tools.jinja").write_text(TEMPLATE)
    checkpoint = checkpoint_that_adds_bos(folder / "checkpoint")
    launch = Launch("vllm", program, tool_parser="hermes", context_length=32768)
    profile = Profile("own", checkpoint, chat_template=folder / "tools.jinja", launch=launch)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VLLM_ALLOW_LONG_MAX_MODEL_LEN", "1")
        patch.setattr(Vllm, "subcommand", lambda engine: ["launch", "render"])
        with served(profile, folder, print, look_first=False) as running:
            yield running


@pytest.mark.parametrize(
    "format", ["native", "python", "codegeex4", "hermes", "llama3-json", "xlam", "glm4"]
)
def test_vllm_renders_our_requests(renderer, format):
    profile = replace(renderer, format=format, max_tokens=64)
    if format in ("python", "codegeex4"):
        profile = replace(profile, chat_template=None)
    entries, kind = list(map(official, ENTRIES)), Model(profile).format
    replies = iter([reply for entry in entries for _, reply in reference_steps(entry, kind)])

    def answer(request):
        reply = next(replies)
        body = completion(reply.text)
        body["choices"][0]["message"]["tool_calls"] = [
            {"id": call.id, "function": {"name": call.name, "arguments": call.arguments}}
            for call in reply.tool_calls
        ]
        return body

    with json_server(answer, [{"id": profile.model, "owned_by": "vllm"}]) as recorder:
        converse(replace(profile, base_url=(recorder.url,)), entries)

    assert len(recorder.posts) > len(entries)
    for request in recorder.posts:
        url = f"{renderer.base_url[0].removesuffix('/v1')}{request.path}/render"
        sent = urllib.request.Request(
            url, json.dumps(request.body).encode(), {"Content-Type": "application/json"}
        )
        with urllib.request.urlopen(sent) as response:
            rendered = json.load(response)
        tokens = (rendered[0] if isinstance(rendered, list) else rendered)["token_ids"]
        # The BOS token is 1. CodeGeeX4 has a prefix of its own in its place.
        assert tokens[:2].count(1) == (0 if format == "codegeex4" else 1)
    print(len(recorder.posts), "requests rendered")
