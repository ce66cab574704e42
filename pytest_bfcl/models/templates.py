"""Loads a checkpoint's chat template, with no need for transformers or the weights."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.models.profile import Profile

_MAX_BYTES = 50_000_000
_HUB_ID = re.compile(r"\w[\w.-]*/[\w.-]+")
_HUB_CACHE = re.compile(r"models--([^/\\]+?)--([^/\\]+)[/\\]snapshots")
SPECIAL_TOKENS = ("bos_token", "eos_token", "unk_token", "pad_token")
_SOURCE, _TOKENS = "chat template source", "special tokens"
_USES_TOKENS = re.compile(r"\b[be]os_token\b")

# Returns the checkpoint's file of that name, or None if there is none.
_Fetch = Callable[[str], Path | None]


class _Unavailable(Exception):
    """Says why a checkpoint's tokenizer files cannot be loaded."""


def load_template(profile: Profile, servers: Sequence[Json]) -> ChatTemplate:
    """Loads the profile's template, or else the tokenizer's. `servers` may name the checkpoint."""
    own = read_text(profile.chat_template, _MAX_BYTES) if profile.chat_template else None
    if own is not None and set(_USES_TOKENS.findall(own)) <= profile.template_variables.keys():
        return _compiled(own, profile.template_variables, profile.chat_template)
    reasons = []
    for checkpoint in _checkpoints(profile, servers):
        try:
            fetch = _files_of(checkpoint)
            config = _json_file(fetch, "tokenizer_config.json")
            source = own or _template_source(fetch, config)
            variables = _special_tokens(fetch, config) | profile.template_variables
        except _Unavailable as cause:
            reasons.append(f"{checkpoint} {cause}")
        else:
            return _compiled(source, variables, profile.chat_template or checkpoint)
    why = profile.redact("; ".join(reasons)) or f"{profile.model!r} is no folder or hub id"
    fix = "`tokenizer` to the checkpoint's folder or hub id"
    if own:
        raise UsageError(
            f"{profile.chat_template} uses the tokenizer's bos_token or eos_token, but {why}. "
            f"In the model's profile, set {fix}, or give the tokens in `template_variables`."
        )
    raise UsageError(
        f"the {profile.format} format needs a chat template, but {why}. "
        f"In the model's profile, set {fix}, or `chat_template` to a Jinja file."
    )


def template_to_store(template: ChatTemplate) -> Json:
    """Lets a run be resumed without the checkpoint. The digest is what messages show."""
    tokens = {name: text for name, text in template.variables.items() if name in SPECIAL_TOKENS}
    return {"chat template": digest(template.source), _TOKENS: tokens, _SOURCE: template.source}


def stored_template(stored: Json, profile: Profile) -> ChatTemplate | None:
    source, tokens = stored.get(_SOURCE), stored.get(_TOKENS)
    if not (isinstance(source, str) and isinstance(tokens, dict)):
        return None
    return _compiled(source, tokens | profile.template_variables, "the run's own copy")


def _compiled(source: str, variables: Json, origin: object) -> ChatTemplate:
    try:
        return ChatTemplate(source, variables)
    except UsageError as cause:
        raise UsageError(f"{origin}: {cause}") from None


def _checkpoints(profile: Profile, servers: Sequence[Json]) -> list[str]:
    if profile.tokenizer:
        return [profile.tokenizer]
    # The checkpoint that a server reports is tried before the model's name.
    names = [str(server["root"]) for server in servers if server.get("root")]
    found = []
    for name in (*names, profile.model):
        if _folder(name):
            found.append(name)
        elif cached := _HUB_CACHE.search(name):
            found.append("/".join(cached.groups()))
        elif _HUB_ID.fullmatch(name) and not name.endswith(".gguf"):
            found.append(name)
    return list(dict.fromkeys(found))


def _folder(name: str) -> Path | None:
    try:
        folder = Path(name).expanduser()
        return folder if folder.is_dir() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _files_of(checkpoint: str) -> _Fetch:
    if folder := _folder(checkpoint):
        return lambda name: folder / name if (folder / name).is_file() else None
    if checkpoint.startswith((".", "~")) or Path(checkpoint).is_absolute():
        raise _Unavailable("is no folder")
    return lambda name: _download(checkpoint, name)


def _download(repository: str, name: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(repository, name))
    except errors.GatedRepoError:
        raise _Unavailable("is gated: accept its terms on the hub, and set HF_TOKEN") from None
    except errors.RepositoryNotFoundError:
        raise _Unavailable("is not on the hub, or is private and needs HF_TOKEN") from None
    except errors.LocalEntryNotFoundError:
        # Offline, an optional file that was never fetched counts as absent.
        if name == "tokenizer_config.json":
            raise _Unavailable("is not in the cache, and the hub does not give it") from None
        return None
    except errors.EntryNotFoundError:
        return None
    except Exception as cause:
        raise _Unavailable(f"could not be fetched from the hub ({type(cause).__name__})") from None


def _json_file(fetch: _Fetch, name: str) -> Json:
    path = fetch(name)
    try:
        content = json.loads(read_text(path, _MAX_BYTES)) if path else {}
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise _Unavailable(f"has a {name} that is no JSON object")
    return content


def _template_source(fetch: _Fetch, config: Json) -> str:
    """Like transformers, prefers a separate file, and a `tool_use` template to the default."""
    if default := fetch("chat_template.jinja"):
        return read_text(fetch("additional_chat_templates/tool_use.jinja") or default, _MAX_BYTES)
    source: Any = config.get("chat_template")
    source = source or _json_file(fetch, "chat_template.json").get("chat_template")
    if isinstance(source, list):
        source = {e.get("name"): e.get("template") for e in source if isinstance(e, dict)}
    if isinstance(source, dict):
        source = source.get("tool_use") or source.get("default")
    if not isinstance(source, str) or not source:
        raise _Unavailable("has none")
    return source


def _special_tokens(fetch: _Fetch, config: Json) -> Json:
    if not config:
        config = _json_file(fetch, "special_tokens_map.json")
    tokens = {name: config.get(name) for name in SPECIAL_TOKENS}
    texts = {k: v.get("content") if isinstance(v, dict) else v for k, v in tokens.items()}
    return {name: text for name, text in texts.items() if isinstance(text, str)}
