"""The engines that can be launched, and the command line of each."""

import json
import os
import re
import shutil
import sys
import sysconfig
from dataclasses import replace
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.servers import codegeex4_tokenizer
from pytest_bfcl.servers.server_process import shown_command

HOST = "127.0.0.1"
USUAL_PORT = 8000
_RESERVED_FLAGS = ("--host", "--port", "--api-key", "--uds")
# Ignoring one of these would change the score or the memory used, so engines without it refuse it.
_STRICT_OPTIONS = ("tensor_parallel", "gpu_memory", "context_length")
_VLLM_LORA_RANKS = (16, 32, 64, 128, 256, 320, 512)
_PREFIX_CACHING, _NO_PREFIX_CACHING = "--enable-prefix-caching", "--no-enable-prefix-caching"
_ABOUT_CACHING = re.compile(r"prefix.cach|mamba.cache.mode", re.IGNORECASE)
# The first release whose `serve` takes the model as an argument.
_OLDEST_TRANSFORMERS = (5, 5)
_UPGRADE_TRANSFORMERS = (
    'Serving needs transformers 5.5 or later: run `pip install -U "transformers[serving]>=5.5"`.'
)


def _checkpoint(name: str) -> str:
    """A shell does not expand the `~` in `--flag=~/model`."""
    return os.path.expanduser(name)  # noqa: PTH111


class ServerProgram:
    name: ClassVar[str]
    program: ClassVar[str]
    how_to_install: ClassVar[str]
    # The flag for each option of a profile's `launch` that the engine has.
    flags: ClassVar[dict[str, str]]
    template_flag: ClassVar[str | None] = None
    tokenizer_flag: ClassVar[str | None] = None
    needs_gpu: ClassVar[bool] = False

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.launch = profile.launch
        self.model = _checkpoint(profile.model)
        self.adapters = {name: _checkpoint(path) for name, path in self.launch.lora.items()}

    def validate(self) -> None:
        """Raises UsageError for what this engine cannot launch on this machine."""
        for name in (self.model, *self.adapters.values()):
            if (name.startswith(".") or Path(name).is_absolute()) and not Path(name).exists():
                raise UsageError(
                    f"there is no checkpoint at {name}. Correct the path, or give a hub id."
                )
        for flag in filter(self.has_argument, _RESERVED_FLAGS):
            raise UsageError(
                f"{flag} cannot be among the launch arguments: the server gets a free loopback "
                "port and no key. Remove it, or start the server yourself and pass "
                f"{setting('base_url')}."
            )
        for option in _STRICT_OPTIONS:
            if option not in self.flags and getattr(self.launch, option) not in (None, 1):
                raise self._unsupported(option)

    def find(self) -> list[str] | None:
        """The start of the command: from pytest's own environment first, then from PATH."""
        if self.launch.program:
            if found := shutil.which(self.launch.program):
                return [str(Path(found).absolute()), *self.subcommand()]
            raise UsageError(f"`launch.program`: cannot run {self.launch.program}. Check the path.")
        own = shutil.which(self.program, path=sysconfig.get_path("scripts"))
        if own and not self.is_usable_here():
            return None
        found = own or shutil.which(self.program)
        return [found, *self.subcommand()] if found else None

    def is_usable_here(self) -> bool:
        return True

    def subcommand(self) -> list[str]:
        return ["serve"]

    def arguments(self, port: int) -> list[str]:
        words = [*self.model_arguments(), "--host", HOST, "--port", str(port)]
        for option, flag in self.flags.items():
            if value := getattr(self.launch, option):
                words += [flag] if value is True else [flag, str(value)]
        if self.profile.chat_template and self.profile.format == "native":
            if not self.template_flag:
                raise self._unsupported("chat_template")
            words += [self.template_flag, str(self.profile.chat_template)]
        if self.tokenizer_flag and self.replaces_tokenizer():
            words += [self.tokenizer_flag, codegeex4_tokenizer.REPLACEMENT]
        return [*words, *self.further_arguments(), *self.launch.args]

    def replaces_tokenizer(self) -> bool:
        if not self.tokenizer_flag or self.has_argument(self.tokenizer_flag):
            return False
        return codegeex4_tokenizer.needs_replacement(self.profile)

    def shell_command(self) -> str:
        """The command for a user to run, with any key in it masked."""
        return shown_command([self.program, *self.subcommand(), *self.arguments(USUAL_PORT)])

    def model_arguments(self) -> list[str]:
        return [self.model]

    def further_arguments(self) -> list[str]:
        return []

    def without_refused_default(self, cause: str) -> "ServerProgram | None":
        """What to start instead, if a start failed with `cause` on a flag of our own choosing."""
        return None

    def served_profile(self) -> Profile:
        """The profile, with the model name that requests to this server must use."""
        return replace(self.profile, model=self.model, aliases=())

    def warnings(self) -> list[str]:
        unparsed = not (self.launch.tool_parser or self.has_argument("--tool-call-parser"))
        if "tool_parser" in self.flags and self.profile.format == "native" and unparsed:
            return [
                f"{self.name} needs a tool parser for the native format, and none is set. Put "
                f'"--tool-call-parser NAME" in {setting("serve_args")}, or choose another '
                f"{setting('format')}."
            ]
        return []

    def advice(self, cause: str) -> str:
        """What to do about a start that failed with `cause`, where that is known."""
        folder = Path(self.model)
        if (folder / "adapter_config.json").is_file() and not (folder / "config.json").is_file():
            return (
                f"{self.model} holds only a LoRA adapter. Merge it into its base model. Or, for "
                "vllm or sglang, write a profile whose `model` is the base model and whose "
                "`launch.lora` names this folder."
            )
        if self.replaces_tokenizer() and codegeex4_tokenizer.REPLACEMENT in cause:
            return (
                f"CodeGeeX4 is served with the tokenizer of {codegeex4_tokenizer.REPLACEMENT}. To "
                f'use a local copy, put "{self.tokenizer_flag} FOLDER" in {setting("serve_args")}.'
            )
        return ""

    def has_argument(self, flag: str) -> bool:
        return any(word.partition("=")[0].replace("_", "-") == flag for word in self.launch.args)

    def adapter_arguments(self, flag: str) -> list[str]:
        pairs = [f"{name}={path}" for name, path in self.adapters.items()]
        return ["--enable-lora", flag, *pairs] if pairs else []

    def _unsupported(self, option: str) -> UsageError:
        return UsageError(
            f"{self.name} has no `{option}` option. Take it out of the profile, or use vllm."
        )


class Vllm(ServerProgram):
    name = program = "vllm"
    how_to_install = install_hint("vllm")
    needs_gpu = True
    tokenizer_flag = "--tokenizer"
    template_flag = "--chat-template"
    flags: ClassVar = {
        "tensor_parallel": "--tensor-parallel-size",
        "gpu_memory": "--gpu-memory-utilization",
        "context_length": "--max-model-len",
        "tool_parser": "--tool-call-parser",
        "reasoning_parser": "--reasoning-parser",
        "dtype": "--dtype",
        "trust_remote_code": "--trust-remote-code",
    }

    def further_arguments(self) -> list[str]:
        words = self.adapter_arguments("--lora-modules")
        # vLLM refuses an adapter of a higher rank than it was told to expect.
        rank = max(map(_lora_rank, self.adapters.values()), default=0)
        if rank > _VLLM_LORA_RANKS[0] and not self.has_argument("--max-lora-rank"):
            words += [
                "--max-lora-rank",
                str(next((r for r in _VLLM_LORA_RANKS if r >= rank), rank)),
            ]
        parses = self.launch.tool_parser or self.has_argument("--tool-call-parser")
        if parses and not self.has_argument("--enable-auto-tool-choice"):
            words.append("--enable-auto-tool-choice")
        return [*words, _PREFIX_CACHING] if self._turns_caching_on else words

    @property
    def _turns_caching_on(self) -> bool:
        """By itself, vLLM leaves it off for some architectures that can have it."""
        return not any(map(self.has_argument, (_PREFIX_CACHING, _NO_PREFIX_CACHING, "--config")))

    def without_refused_default(self, cause: str) -> ServerProgram | None:
        if not (self._turns_caching_on and _ABOUT_CACHING.search(cause)):
            return None
        launch = replace(self.launch, args=(*self.launch.args, _NO_PREFIX_CACHING))
        return Vllm(replace(self.profile, launch=launch))

    def served_profile(self) -> Profile:
        return replace(super().served_profile(), model=next(iter(self.adapters), self.model))


def _lora_rank(folder: str) -> int:
    try:
        return int(json.loads(Path(folder, "adapter_config.json").read_bytes())["r"])
    except (OSError, ValueError, LookupError, TypeError):
        return 0


class Sglang(ServerProgram):
    name = program = "sglang"
    how_to_install = "run `pip install sglang`"
    needs_gpu = True
    tokenizer_flag = "--tokenizer-path"
    template_flag = "--chat-template"
    flags: ClassVar = Vllm.flags | {
        "tensor_parallel": "--tp-size",
        "gpu_memory": "--mem-fraction-static",
        "context_length": "--context-length",
    }

    def find(self) -> list[str] | None:
        # Older releases have no `sglang serve`.
        if not self.launch.program and find_spec("sglang"):
            return [sys.executable, "-m", "sglang.launch_server"]
        return super().find()

    def model_arguments(self) -> list[str]:
        return ["--model-path", self.model]

    def further_arguments(self) -> list[str]:
        return self.adapter_arguments("--lora-paths")

    def served_profile(self) -> Profile:
        profile = super().served_profile()
        if not self.adapters:
            return profile
        # SGLang takes `base:adapter`, a name that it does not list.
        return replace(
            profile, model=f"{self.model}:{next(iter(self.adapters))}", check_model=False
        )


class LlamaCpp(ServerProgram):
    name = "llama.cpp"
    program = "llama-server"
    how_to_install = "install llama.cpp so that `llama-server` is on PATH"
    template_flag = "--chat-template-file"
    flags: ClassVar = {"context_length": "--ctx-size"}

    def subcommand(self) -> list[str]:
        return []

    def model_arguments(self) -> list[str]:
        if Path(self.model).is_dir():
            raise UsageError(f"{self.model} is a folder. Give llama.cpp the path of a GGUF file.")
        is_file = self.model.endswith(".gguf") or Path(self.model).is_file()
        return ["--model" if is_file else "--hf-repo", self.model]

    def further_arguments(self) -> list[str]:
        # It applies every adapter that it loads, so it gets only the one to be scored.
        adapter = [word for path in self.adapters.values() for word in ("--lora", path)][:2]
        return ["--jinja", *adapter]

    def served_profile(self) -> Profile:
        # It answers to any name, and lists the file under a name of its own choosing.
        return replace(super().served_profile(), check_model=False)


class Transformers(ServerProgram):
    name = program = "transformers"
    how_to_install = install_hint("local")
    flags: ClassVar = {
        "context_length": "--max-model-len",
        "dtype": "--dtype",
        "trust_remote_code": "--trust-remote-code",
    }

    def is_usable_here(self) -> bool:
        installed = metadata.version("transformers")
        if tuple(map(int, re.findall(r"\d+", installed)[:2])) < _OLDEST_TRANSFORMERS:
            raise UsageError(f"transformers {installed} is installed. {_UPGRADE_TRANSFORMERS}")
        # Other packages bring transformers along, without what it needs to serve.
        return all(map(find_spec, ("torch", "fastapi", "uvicorn")))

    def advice(self, cause: str) -> str:
        # The version of a program in another environment shows only in how it refuses the model.
        too_old = re.search("unexpected extra argument|unrecognized arguments", cause)
        return _UPGRADE_TRANSFORMERS if too_old and self.model in cause else super().advice(cause)

    def further_arguments(self) -> list[str]:
        if self.adapters:
            raise self._unsupported("lora")
        return []


ENGINES: dict[str, type[ServerProgram]] = {
    engine.name: engine for engine in (Vllm, Sglang, LlamaCpp, Transformers)
}


def program_for(profile: Profile) -> ServerProgram:
    name = profile.launch.engine
    if name not in ENGINES:
        raise UsageError(unknown_name("engine", name, ENGINES))
    engine = ENGINES[name](profile)
    engine.validate()
    return engine


def serve_command(profile: Profile) -> str:
    """The shell command that serves the profile's model, on vLLM if it names no engine.

    The command may be meant for another machine, so the checkpoint need not exist on this one.
    """
    return ENGINES.get(profile.launch.engine or "", Vllm)(profile).shell_command()
