"""The command that serves a profile's model, and the versions that it needs."""

import shlex
from dataclasses import replace

import pytest

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.servers import programs
from pytest_bfcl.servers.programs import serve_command

CODEGEEX4 = find_profile("codegeex4", None)
GLM4 = "zai-org/glm-4-9b-chat-hf"


def tokenizer_words(profile=CODEGEEX4, **launch):
    words = shlex.split(serve_command(replace(profile, launch=replace(profile.launch, **launch))))
    words = [each for each in words if each != "--enable-prefix-caching"]
    start = next((i for i, word in enumerate(words) if word.startswith("--tokenizer")), len(words))
    return words[start:]


@pytest.mark.parametrize(
    "profile",
    [
        CODEGEEX4,
        replace(CODEGEEX4, format="python"),
        replace(CODEGEEX4, model="org/our-fine-tune"),
        replace(CODEGEEX4, model="/on/another/machine"),
    ],
)
def test_codegeex4_gets_a_tokenizer_that_works(profile):
    assert tokenizer_words(profile) == ["--tokenizer", GLM4]
    assert tokenizer_words(profile, args=("--seed", "1")) == ["--tokenizer", GLM4, "--seed", "1"]
    assert tokenizer_words(profile, engine="sglang") == ["--tokenizer-path", GLM4]


@pytest.mark.parametrize("args", [("--tokenizer", "mine"), ("--tokenizer=mine",)])
def test_a_users_own_tokenizer_is_kept(args):
    assert tokenizer_words(args=args) == list(args)


def test_another_model_in_the_same_format_keeps_its_tokenizer():
    command = serve_command(Profile("m", "org/m", format="codegeex4"))
    assert command == "vllm serve org/m --host 127.0.0.1 --port 8000 --enable-prefix-caching"


@pytest.mark.parametrize(
    ("name", "content", "replaced"),
    [
        ("tokenization_chatglm.py", "def _pad(\n self, max_length=None,\n) -> dict:", True),
        ("tokenization_chatglm.py", "def _pad(self):\n assert self.padding_side == 'left'", True),
        ("tokenization_chatglm.py", "def _pad(self, padding_side=None):", False),
        ("tokenization_chatglm.py", "def _pad(self, **others):", False),
        ("tokenizer.json", "{}", False),
        ("config.json", "{}", True),
    ],
)
def test_a_local_copy_keeps_a_tokenizer_that_works(tmp_path, name, content, replaced):
    (tmp_path / name).write_text(content)
    assert bool(tokenizer_words(replace(CODEGEEX4, model=str(tmp_path)))) == replaced


@pytest.mark.parametrize("version", ["4.57.1", "5.4.0", "5.0.0rc1"])
def test_an_old_transformers_is_refused(monkeypatch, version):
    engine = programs.program_for(find_profile("smollm2", None))
    monkeypatch.setattr(programs.shutil, "which", lambda *given, **named: "/bin/transformers")
    monkeypatch.setattr(programs, "find_spec", lambda name: True)
    monkeypatch.setattr(programs.metadata, "version", lambda name: version)
    with pytest.raises(UsageError, match=rf"{version} is installed.*5\.5 or later"):
        engine.find()
    monkeypatch.setattr(programs.metadata, "version", lambda name: "5.10.0")
    assert engine.find() == ["/bin/transformers", "serve"]
    assert "5.5" in engine.advice(f"Error: Got unexpected extra argument ({engine.model})")
