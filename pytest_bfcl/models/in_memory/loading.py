"""Makes an engine of a model object, or of a checkpoint's folder or hub id."""

import importlib.util
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.in_memory.engine import Engine, text_tokenizer
from pytest_bfcl.models.in_memory.vllm_engine import VllmEngine, refuse_lockstep
from pytest_bfcl.models.profile import Profile


def engine_of(model: Any, tokenizer: Any) -> Engine | None:
    """None for what is no model in memory. Imports no library that the model is not made of."""
    if isinstance(model, Engine):
        return model
    classes = {(each.__module__.partition(".")[0], each.__name__) for each in type(model).__mro__}
    if not classes & {("vllm", "LLM"), ("torch", "Module")}:
        return None
    if isinstance(tokenizer, str | os.PathLike):
        tokenizer = _loaded("AutoTokenizer", os.fspath(tokenizer))
    if ("vllm", "LLM") in classes:
        refuse_lockstep(model)
        return VllmEngine(model, tokenizer)
    if text_tokenizer(tokenizer) is None:
        raise UsageError("a transformers model needs its tokenizer. Pass it as `tokenizer`.")
    from pytest_bfcl.models.in_memory.transformers_engine import TransformersEngine

    return TransformersEngine(model, tokenizer)


def load_checkpoint(profile: Profile) -> Engine:
    """`profile.model` may be a PEFT adapter, which names its base model."""
    _require("torch", "transformers", "accelerate")
    import torch

    from pytest_bfcl.models.in_memory.transformers_engine import TransformersEngine

    launch = profile.launch
    trust = {"trust_remote_code": launch.trust_remote_code}
    source = os.path.expanduser(profile.model)  # noqa: PTH111
    adapter = next(iter(launch.lora.values()), None)
    if adapter or Path(source, "adapter_config.json").is_file():
        _require("peft")
    # Few processors multiply 16-bit numbers quickly.
    dtype = launch.dtype or ("auto" if torch.accelerator.is_available() else "float32")
    device = "auto" if torch.accelerator.is_available() else None
    model = _loaded(_model_class(source, trust), source, dtype=dtype, device_map=device, **trust)
    if adapter:
        model.load_adapter(adapter)
    # An adapter's folder often has no tokenizer.
    bases = [each.base_model_name_or_path for each in getattr(model, "peft_config", {}).values()]
    folders = (each for each in (adapter, source) if each and _has_tokenizer(each))
    home = (
        profile.tokenizer or next(folders, None) or (bases[0] if bases and not adapter else source)
    )
    if Path(home).is_dir() and not _has_tokenizer(home):
        raise UsageError(
            f"{home} holds no tokenizer. Save it there, or set `tokenizer` in the model's profile."
        )
    engine = TransformersEngine(model, _loaded("AutoTokenizer", home, **trust))
    engine.context_length = launch.context_length or engine.context_length
    return engine


def _model_class(source: str, trust: dict[str, bool]) -> str:
    """Some models that also take pictures are not among transformers' causal language models."""
    import transformers

    # An adapter has its base model's class. The loading below explains a source that is wrong.
    with suppress(OSError, ValueError):
        if adapter := transformers.utils.find_adapter_config_file(source):
            source = json.loads(read_text(Path(adapter))).get("base_model_name_or_path") or source
    kind = type(_loaded("AutoConfig", source, **trust))
    sees = kind in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
    if sees and kind not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        return "AutoModelForImageTextToText"
    return "AutoModelForCausalLM"


def _has_tokenizer(folder: str) -> bool:
    return Path(folder, "tokenizer_config.json").is_file()


def _require(*libraries: str) -> None:
    for name in libraries:
        if not importlib.util.find_spec(name):
            raise UsageError(
                f"{setting('serve', 'in-process')} needs {name}: {install_hint('local')}."
            )


def _loaded(kind: str, source: str, **options: Any) -> Any:
    import transformers

    if source.startswith((".", os.sep)) and not Path(source).is_dir():
        raise UsageError(f"{source} is no folder. Name a checkpoint's folder or a hub id.")
    try:
        return getattr(transformers, kind).from_pretrained(source, **options)
    except Exception as cause:
        raise UsageError(f"transformers cannot load {source}: {cause}") from None
