"""Finds a profile's model among those that a server lists."""

import json
import re
from collections.abc import Sequence

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.profile import Profile

_HUB_CACHE = re.compile(r"models--[^/]+?--([^/]+)/snapshots/")
_MOST_NAMES_SHOWN = 8


def read_listing(body: bytes) -> list[Json]:
    """Empty for a server that does not list its models."""
    try:
        # A NaN would go on into `summary.json`.
        listed = json.loads(body, parse_constant=lambda _: None)["data"]
        return [each for each in listed if isinstance(each["id"], str)]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []


def is_transformers(listed: Sequence[Json]) -> bool:
    """Other servers give their own name as the owner. This one gives the hub's account, if any."""

    def is_its_own(each: Json) -> bool:
        account, slash, _ = each["id"].partition("/")
        loads_models = isinstance(each.get("status"), dict) and each.get("owned_by") != "llamacpp"
        return loads_models or each.get("owned_by") == (account if slash else "")

    return any(map(is_its_own, listed))


def _bare(name: str) -> str:
    """A hub id, a folder and a file can all spell one model."""
    name = name.replace("\\", "/").rstrip("/").lower()
    if cached := _HUB_CACHE.search(name):
        return cached[1]
    return re.sub(r"(:latest|@main|\.gguf)$", "", name.rpartition("/")[2])


def _same_model(wanted: str, listed: str, is_alias: bool) -> bool:
    # Two runs' `checkpoint-500` folders are different models, so a name's own path must agree.
    if "/" in wanted and "/" in listed and not is_alias and not _HUB_CACHE.search(listed):
        shorter, longer = sorted((each.lower().strip("./") for each in (wanted, listed)), key=len)
        return f"/{longer}".endswith(f"/{shorter}")
    return _bare(wanted) == _bare(listed)


def same_checkpoint(first: str, second: str) -> bool:
    """Whether two servers' `root`s can be one checkpoint, as a hub id and its cached folder are."""
    is_cached = bool(_HUB_CACHE.search(first))
    return _same_model(first, second, is_cached)


def find_model(profile: Profile, listed: Sequence[Json], url: str) -> Json:
    """The listing to use. Raises UsageError rather than let another model be scored."""
    for each in listed:
        if each["id"] == profile.model:
            return each
    if not profile.check_model or not listed:
        return {"id": profile.model}
    names = [(profile.model, False), *((alias, True) for alias in profile.aliases)]
    # An adapter's `root` or `parent` may name the model that it changes.
    bases = [each for each in listed if not each.get("parent")]
    for key, candidates in (("id", listed), ("root", bases)):
        found = [
            each
            for each in candidates
            if any(_same_model(name, str(each.get(key) or ""), alias) for name, alias in names)
        ]
        if len(found) == 1 or (found and key == "root"):
            return found[0]
    shown = ", ".join(repr(each["id"]) for each in listed[:_MOST_NAMES_SHOWN])
    raise UsageError(
        f"the server at {url} does not list {profile.model!r}; it has {shown}. If that is the "
        f"model to score, pass its name as {setting('served_name')}. For a gateway that lists only "
        "some of its models, set `check_model: false` in a profile."
    )
