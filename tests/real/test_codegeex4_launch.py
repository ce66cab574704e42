"""CodeGeeX4's launch command on vLLM's own renderer, with stand-ins for the tokenizers."""

import json
import urllib.request
from dataclasses import replace
from urllib.error import HTTPError

import pytest
from codegeex4_stand_in import fill_hub_cache
from model_support import completion, converse, json_server, official
from real_setup import asked_for

from pytest_bfcl.core.errors import RunAborted
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.servers import launch
from pytest_bfcl.servers.programs import Vllm


@pytest.fixture
def profile(tmp_path, monkeypatch):
    program = asked_for("BFCL_REAL_VLLM", "the `vllm` program in a virtual environment")
    fill_hub_cache(tmp_path / "hub")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("VLLM_TARGET_DEVICE", "cpu")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("VLLM_NO_USAGE_STATS", "1")
    monkeypatch.setattr(Vllm, "subcommand", lambda engine: ["launch", "render"])
    found = find_profile("codegeex4", None)
    return replace(found, launch=replace(found.launch, program=program))


def render(running):
    """The tokens that vLLM makes of the request that a run sends."""
    listing = [{"id": running.model, "owned_by": "vllm"}]
    with json_server(lambda request: completion("No."), listing) as recorder:
        converse(replace(running, base_url=(recorder.url,)), [official("simple_python_0")])
    body = json.dumps(recorder.posts[0].body).encode()
    url = f"{running.base_url[0]}/completions/render"
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        return json.load(response)[0]["token_ids"]


def test_the_checkpoints_own_tokenizer_fails(profile, tmp_path, monkeypatch):
    check = launch._Launched.check_special_tokens

    def expect_refusal(launched, tell):
        with pytest.raises(RunAborted, match=r"transformers 4\.45"):
            check(launched, tell)

    monkeypatch.setattr(Vllm, "replaces_tokenizer", lambda engine: False)
    monkeypatch.setattr(launch._Launched, "check_special_tokens", expect_refusal)
    with (
        launch.served(profile, tmp_path, print, look_first=False) as running,
        pytest.raises(HTTPError) as caught,
    ):
        render(running)
    answer = caught.value.read().decode()
    print(caught.value.code, answer)
    assert "padding_side" in answer


def test_the_launch_command_renders_our_request(profile, tmp_path):
    told = []
    with launch.served(profile, tmp_path, told.append, look_first=False) as running:
        tokens = render(running)
    assert not any("unchecked" in line for line in told)
    assert [each for each in tokens if each > 255] == [151331, 151333, 151335, 151336, 151337]
