"""Finds a model's profile, among the user's own and the built-in ones."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pytest_bfcl.errors import UsageError, unknown_name
from pytest_bfcl.models.profile import Launch, Profile
from pytest_bfcl.models.profile_keys import PROFILE_KEYS
from pytest_bfcl.models.profile_values import Value, require_known_keys
from pytest_bfcl.records import Json
from pytest_bfcl.userfiles import read_text
from pytest_bfcl.yamlfiles import Located, load_yaml

FILE_VERSION = 1
_MERGED_BY_KEY = ("headers", "sampling", "extra_body", "template_variables", "launch")
_LAYOUT = "Profiles stand under `models:`, each under its name."


@dataclass(frozen=True, eq=False)
class _Definition:
    """A profile as it is written, before `extends`."""

    name: str
    settings: Json
    source: Located


def find_profile(name: str, user_file: Path | None) -> Profile:
    """A name that no profile has is any model on an OpenAI-compatible server."""
    own = _read_file(user_file) if user_file else {}
    definition = own.get(name) or _built_in().get(name)
    if definition is None:
        return Profile(name, name)
    chain = _ancestry(definition, own)
    return _profile(name, _with_files(_merged(chain), chain))


def list_profiles(user_file: Path | None) -> list[Profile]:
    """Opens no file that a profile names, so its `system_prompt_file` is left unread."""
    own = _read_file(user_file) if user_file else {}
    known = _built_in() | own
    return [_profile(name, _merged(_ancestry(each, own))) for name, each in known.items()]


@cache
def _built_in() -> dict[str, _Definition]:
    return _read_file(Path(__file__).with_name("built_in.yaml"))


def _read_file(path: Path) -> dict[str, _Definition]:
    document = load_yaml(path)
    if document is None:
        return {}
    if not isinstance(document, Located):
        raise UsageError(f"{path}:1: expected a mapping. {_LAYOUT}")
    # First, because a newer file may have keys that this release does not know.
    if "version" in document:
        _require_known_version(Value(document, "version", "version"))
    try:
        # Keys that start with `x-` are a place for YAML anchors.
        known = ["version", "models", *(key for key in document if key.startswith("x-"))]
        require_known_keys(document, known)
    except UsageError as cause:
        raise UsageError(f"{cause} {_LAYOUT}") from None
    if document.get("models") is None:
        return {}
    models = Value(document, "models", "models").entries()
    return {name: _definition(name, value) for name, value in models.items()}


def _require_known_version(value: Value) -> None:
    version = value.number(f"{FILE_VERSION}, the version of this file's layout", lambda n: n >= 1)
    if version > FILE_VERSION:
        raise UsageError(
            f"{value.where}: the file has version {version:g}, and this pytest-bfcl reads "
            f"version {FILE_VERSION}. Upgrade pytest-bfcl."
        )


def _definition(name: str, value: Value) -> _Definition:
    if name in PROFILE_KEYS:
        raise UsageError(f"{value.where}: `{name}` is a setting. Indent it under a profile's name.")
    settings = value.record(PROFILE_KEYS)
    if settings.get("extends", "") is None:
        value.entries()["extends"].refuse("the name of a profile")
    if "system_prompt" in settings and "system_prompt_file" in settings:
        raise UsageError(
            f"{value.raw.where('system_prompt_file')}: {name} has both `system_prompt` and "
            "`system_prompt_file`. Keep one."
        )
    return _Definition(name, settings, value.raw)


def _ancestry(definition: _Definition, own: dict[str, _Definition]) -> list[_Definition]:
    """The profile and those that it extends, nearest first."""
    chain = [definition]
    while parent_name := chain[-1].settings.get("extends"):
        child = chain[-1]
        known = _built_in() | own
        if parent_name == child.name:
            known |= _built_in()
        where = child.source.where("extends")
        if parent_name not in known:
            raise UsageError(f"{where}: {unknown_name('profile', parent_name, known)}")
        if known[parent_name] in chain:
            circle = " -> ".join([*(each.name for each in chain), parent_name])
            raise UsageError(f"{where}: `extends` goes in a circle: {circle}. Remove one of them.")
        chain.append(known[parent_name])
    return chain


def _merged(chain: list[_Definition]) -> Json:
    merged: Json = {}
    for settings in (each.settings for each in reversed(chain)):
        merged.pop("description", None)
        if "model" in settings and settings["model"] != merged.get("model"):
            # They spell the parent's model, which must not be scored in this one's place.
            merged.pop("aliases", None)
        if settings.keys() & {"system_prompt", "system_prompt_file"}:
            merged |= {"system_prompt": None, "system_prompt_file": None}
        for key, value in settings.items():
            if key in _MERGED_BY_KEY and value is not None:
                inherited = merged.get(key) or {}
                value = {k: v for k, v in (inherited | value).items() if v is not None}
            merged[key] = value
    return merged


def _with_files(settings: Json, chain: list[_Definition]) -> Json:
    for key in ("system_prompt_file", "chat_template"):
        if (path := settings.get(key)) and not os.path.isfile(path):  # noqa: PTH113
            where = next(each.source.where(key) for each in chain if key in each.settings)
            shown = path if len(str(path)) < 300 and "{" not in str(path) else "its value"
            raise UsageError(f"{where}: `{key}` takes a path, and {shown} is no file. Correct it.")
    if path := settings.get("system_prompt_file"):
        return settings | {"system_prompt": read_text(path).rstrip("\n")}
    return settings


def _profile(name: str, settings: Json) -> Profile:
    fields = {
        key: value
        for key, value in settings.items()
        # No value means the default, except that a temperature can be left out of requests.
        if (value is not None or key == "temperature")
        and key not in ("extends", "system_prompt_file")
    }
    is_base = name in _built_in() and "model" not in _built_in()[name].settings
    fields.setdefault("model", "" if is_base else name)
    fields["launch"] = Launch(**fields.get("launch", {}))
    return Profile(name, **fields)
