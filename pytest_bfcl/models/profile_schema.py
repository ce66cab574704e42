"""Validates a user's profile file with pydantic, and explains its errors by file and line."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.yamlfiles import Located
from pytest_bfcl.core.records import Json
from pytest_bfcl.models import profile_values as values

FILE_VERSION = 1
_LAYOUT = "Profiles stand under `models:`, each under its name."
# What a value must be, by the first word of pydantic's error type.
_WANTED = {
    "string": "text. Quote text that starts with a bracket or holds `: `",
    "bool": "true or false",
}
_NAME_OF_A_KEY = re.compile(r"[\w .<-]{1,28}")


def _call(raw: Any) -> Json:
    if isinstance(raw, dict) and raw.keys() == {"name", "arguments"}:
        call = _NamedCall.model_validate(raw)
        return {call.name: call.arguments}
    if not isinstance(raw, dict) or len(raw) != 1:
        raise ValueError("a list of calls, each like `- get_weather: {city: Paris}`")
    return {name: {} if given is None else values.as_json(given) for name, given in raw.items()}


def _function(raw: Any) -> Any:
    _Function.model_validate(raw)
    return values.as_json(raw)


def _require_known_keys(mapping: Located, known: Collection[str], hint: str = "") -> None:
    for key in mapping:
        if key not in known:
            # In `{api_key:sk-1}` the missing space makes the value a part of the key.
            shown = key if _NAME_OF_A_KEY.fullmatch(key) else re.split(r"\W", key)[0][:12] + "..."
            raise UsageError(f"{mapping.where(key)}: {unknown_name('key', shown, known)}{hint}")


class _Section(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, raw: Any) -> Any:
        if isinstance(raw, Located):
            _require_known_keys(raw, cls.model_fields)
        return raw


class _NamedCall(_Section):
    name: values.Name
    arguments: values.JsonObject


class _Function(_Section):
    name: values.Name
    description: str | None = None
    parameters: values.JsonObject | None = None


class _Example(_Section):
    user: str
    assistant: str | None = None
    calls: values.OneOrMore[Annotated[Json, BeforeValidator(_call)]] | None = None
    functions: values.OneOrMore[Annotated[Json, BeforeValidator(_function)]] | None = None


_HasOneAnswer = values.must_be(
    "a list in which each has either `assistant` (text) or `calls`",
    lambda example: bool(example.assistant) != bool(example.calls),
)


class _Prices(_Section):
    input: values.Amount
    output: values.Amount


class LaunchSchema(_Section):
    engine: values.Engine | None = None
    program: values.Checkpoint | None = None
    tensor_parallel: values.Count | None = None
    gpu_memory: values.Share | None = None
    context_length: values.Count | None = None
    tool_parser: values.Name | None = None
    reasoning_parser: values.Name | None = None
    dtype: values.Name | None = None
    lora: values.Adapters | None = None
    trust_remote_code: values.Switch | None = None
    args: values.Words | None = None
    timeout: values.Seconds | None = None


class ProfileSchema(_Section):
    """A key with no value resets what the profile inherits."""

    extends: Annotated[values.Name | None, values.must_be("the name of a profile", bool)] = None
    description: str | None = None
    model: values.Checkpoint | None = None
    aliases: values.OneOrMore[values.Name] | None = None
    check_model: values.Switch | None = None
    provider: values.Name | None = None
    format: values.Name | None = None
    base_url: values.OneOrMore[values.Name] | None = None
    api_key_env: values.VariableName | None = None
    api_version: values.ApiVersion | None = None
    headers: values.Headers | None = None
    temperature: values.Amount | None = None
    max_tokens: values.Count | None = None
    stream: values.Switch | None = None
    sampling: values.RequestFields | None = None
    extra_body: values.RequestFields | None = None
    concurrency: values.Count | None = None
    timeout: values.Seconds | None = None
    system_prompt: str | None = None
    system_prompt_file: values.FilePath | None = None
    user_prompt: values.UserPrompt | None = None
    examples: values.OneOrMore[Annotated[_Example, _HasOneAnswer]] | None = None
    chat_template: values.FilePath | None = None
    tokenizer: values.Checkpoint | None = None
    template_variables: values.JsonObject | None = None
    endpoint: values.Endpoint | None = None
    launch: LaunchSchema | None = None
    prices: _Prices | None = None


class _File(BaseModel):
    models: dict[str, ProfileSchema] | None = None


def validate_profiles(document: Any, path: Path) -> dict[str, Json]:
    """Returns the settings that each profile of the file writes, by its name."""
    if not isinstance(document, Located):
        raise UsageError(f"{path}:1: expected a mapping. {_LAYOUT}")
    _require_known_layout(document)
    try:
        file = _File.model_validate(values.as_written(document), context=path.absolute().parent)
    except ValidationError as cause:
        raise UsageError(_explain(document, cause.errors()[0])) from None
    profiles: Json = file.model_dump(exclude_unset=True, warnings=False).get("models") or {}
    for name, settings in profiles.items():
        if "system_prompt" in settings and "system_prompt_file" in settings:
            raise UsageError(
                f"{document['models'][name].where('system_prompt_file')}: {name} has both "
                "`system_prompt` and `system_prompt_file`. Keep one."
            )
    return profiles


def _require_known_layout(document: Located) -> None:
    # The version comes first, because a newer file may have keys that this release does not know.
    version, where = (
        values.as_number(document.get("version", FILE_VERSION)),
        document.where("version"),
    )
    if version > FILE_VERSION:
        raise UsageError(
            f"{where}: the file has version {version:g}, and this pytest-bfcl reads "
            f"version {FILE_VERSION}. Upgrade pytest-bfcl."
        )
    if not version >= 1:
        raise UsageError(
            f"{where}: `version` must be {FILE_VERSION}, the version of this file's layout."
        )
    # Keys that start with `x-` are a place for YAML anchors.
    anchors = [key for key in document if key.startswith("x-")]
    _require_known_keys(document, ["version", "models", *anchors], f" {_LAYOUT}")
    models: Any = document.get("models")
    for name in models if isinstance(models, Located) else ():
        if name in ProfileSchema.model_fields:
            where = models.where(name)
            raise UsageError(f"{where}: `{name}` is a setting. Indent it under a profile's name.")


def _explain(value: Any, error: Any) -> str:
    """Follows the error's location through the document, to name the line and the key."""
    where = label = ""
    for step in error["loc"]:
        if step in getattr(value, "children", ()):
            where, value = value.where(step), value[step]
            label = step if isinstance(step, str) else label
    wanted = _WANTED.get(error["type"].partition("_")[0], values.A_MAPPING)
    if error["type"] == "value_error":
        wanted = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        wanted = f"a mapping with `{error['loc'][-1]}` in it"
    return f"{where}: `{label}` must be {wanted}."
