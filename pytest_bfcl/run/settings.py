"""Combines the settings that were given with a project's defaults and a resumed run's own."""

import json
import re
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.profile import public_url
from pytest_bfcl.run.config import OPTIONS, Role, RunConfig, settings_with
from pytest_bfcl.storage.folder import RunFolder

_SELECTING, _LIVE = settings_with(Role.SELECTS), settings_with(Role.LIVE)
# An agent has its own.
_OF_A_MODEL = (
    *("model", "base_url", "served_name", "format", "temperature", "max_tokens", "stream"),
    *("serve", "serve_args"),
)


def combine(given: Json, defaults: Json) -> RunConfig:
    clashes = [("serve", "base_url"), *(("replay", name) for name in _LIVE)]
    clashes += (("agent", name) for name in _OF_A_MODEL)
    if given.get("out") != given.get("resume"):
        clashes.append(("resume", "out"))
    for first, second in clashes:
        if first in given and second in given:
            raise UsageError(
                f"{setting(first)} and {setting(second)} exclude each other. Keep one."
            )
    if "resume" in given:
        defaults = _without(defaults, *_SELECTING) | _resumed(given)
    elif "replay" in given:
        # The defaults speak of the team's model, and the recording knows its own.
        defaults = _without(defaults, "model", "format", "version", *_LIVE)
    if "agent" in given or ("agent" in defaults and given.keys().isdisjoint(_OF_A_MODEL)):
        defaults = _without(defaults, *_OF_A_MODEL)
    else:
        defaults = _without(defaults, "agent")
    if given.keys() & {"serve", "base_url"}:
        defaults = _without(defaults, "serve", "base_url")
    return RunConfig(**defaults | given)


def _resumed(given: Json) -> Json:
    stored = RunFolder(Path(given["resume"])).manifest().options
    for name in _SELECTING:
        before = stored.get(name, {"seed": 0, "repeat": 1}.get(name))
        if json.dumps(given.get(name, before)) != json.dumps(before):
            raise UsageError(
                f"{setting('resume')}: the run had {setting(name)} as {before}, not "
                f"{given[name]}. Leave it out, or start a new run."
            )
    return {name: value for name, value in stored.items() if name in OPTIONS}


def storable(config: RunConfig) -> Json:
    """What a run folder remembers for resuming, without anything that may hold a key."""
    stored = _without(config.changed, "out")
    if any(public_url(url) != url for url in config.base_url):
        del stored["base_url"]
    if re.search(r"key|token\b|secret|password", config.serve_args, re.IGNORECASE):
        del stored["serve_args"]
    return stored


def _without(settings: Json, *names: str) -> Json:
    return {name: value for name, value in settings.items() if name not in names}
