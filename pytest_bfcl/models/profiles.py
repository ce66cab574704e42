"""Finds a model's profile, among the user's own and the built-in ones."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.files.yamlfiles import Located, load_yaml
from pytest_bfcl.core.records import Call, Json
from pytest_bfcl.formats.prompts import Example
from pytest_bfcl.models.profile import Launch, Prices, Profile

_MERGED_BY_KEY = ("headers", "sampling", "extra_body", "template_variables", "launch")
# The services' names for the number of replies to one request.
_REPLY_COUNTS = ("n", "candidate_count", "candidateCount", "num_return_sequences")
_GENERATION_CONFIGS = ("generation_config", "generationConfig")


@dataclass(frozen=True, eq=False)
class _Definition:
    """A profile as it is written, before `extends`."""

    name: str
    settings: Json
    source: Located


def find_profile(name: str, user_file: Path | None) -> Profile:
    """An unknown name is taken as a model on an OpenAI-compatible server."""
    own = _read_file(user_file)
    definition = own.get(name) or _built_in().get(name)
    if definition is None:
        return Profile(name, name)
    chain = _ancestry(definition, own)
    settings = _merged(chain)
    for key in ("sampling", "extra_body"):
        written = [each.source[key] for each in chain if each.settings.get(key)]
        for field in settings.get(key) or ():
            _require_one_reply(key, field, next(each for each in written if field in each))
    return _profile(name, _with_files(settings, chain))


def list_profiles(user_file: Path | None) -> list[Profile]:
    """Opens no file that a profile names, so its `system_prompt_file` is left unread."""
    own = _read_file(user_file)
    known = _built_in() | own
    return [_profile(name, _merged(_ancestry(each, own))) for name, each in known.items()]


@cache
def _built_in() -> dict[str, _Definition]:
    """A test validates this file, which spares every run the import of pydantic."""
    models = load_yaml(Path(__file__).with_name("built_in.yaml"))["models"]
    plain = json.loads(json.dumps(models))
    return {name: _Definition(name, plain[name], models[name]) for name in models}


def _read_file(path: Path | None) -> dict[str, _Definition]:
    if path is None or (document := load_yaml(path)) is None:
        return {}
    from pytest_bfcl.models.profile_schema import validate_profiles

    profiles = validate_profiles(document, path)
    return {name: _Definition(name, profiles[name], document["models"][name]) for name in profiles}


def _ancestry(definition: _Definition, own: dict[str, _Definition]) -> list[_Definition]:
    """Returns the profile and those that it extends, nearest first."""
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
            # Inherited aliases name the parent's model, which must not be scored instead.
            merged.pop("aliases", None)
        if settings.keys() & {"system_prompt", "system_prompt_file"}:
            merged |= {"system_prompt": None, "system_prompt_file": None}
        for key, value in settings.items():
            if key in _MERGED_BY_KEY and value is not None:
                inherited = merged.get(key) or {}
                value = {k: v for k, v in (inherited | value).items() if v is not None}
            merged[key] = value
    return merged


def _require_one_reply(key: str, name: str, fields: Located) -> None:
    """Checks only the profile that is run, so that the rest of its file stays usable."""
    value = fields[name]
    if name in _GENERATION_CONFIGS and isinstance(value, Located):
        for inner in value:
            _require_one_reply(key, inner, value)
    elif name in _REPLY_COUNTS and value not in (1, "1", None):
        raise UsageError(
            f"{fields.where(name)}: `{name}` in `{key}` must be 1, because only the first reply "
            "to a request is scored. Remove it."
        )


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
    for key in fields.keys() & {"aliases", "base_url"}:
        fields[key] = (fields[key],) if isinstance(fields[key], str) else tuple(fields[key])
    launch = fields.get("launch", {})
    fields["launch"] = Launch(**launch | {"args": tuple(launch.get("args", ()))})
    fields["prices"] = Prices(**fields["prices"]) if "prices" in fields else None
    fields["examples"] = tuple(map(_example, fields.get("examples", ())))
    return Profile(name, **fields)


def _example(written: Json) -> Example:
    fields = {key: value for key, value in written.items() if value is not None}
    fields["calls"] = tuple(
        Call(*pair) for call in fields.get("calls", ()) for pair in call.items()
    )
    fields["functions"] = tuple(fields.get("functions", ()))
    return Example(**fields)
