"""Makes the format and chat template that the API's arguments name."""

import os
import pickle
import warnings
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.formats.prompts import Messages, Prompt, PromptStyle, Tools
from pytest_bfcl.models.model import Model, format_class
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.models.templates import SPECIAL_TOKENS, load_template


def template_of(source: str | None, tokenizer: Any) -> ChatTemplate | None:
    """`tokenizer` is a transformers tokenizer, a checkpoint's folder or a hub id."""
    if tokenizer is None:
        return _template(source) if source else None
    if isinstance(tokenizer, str | os.PathLike):
        return _checkpoint_template(os.fspath(tokenizer), source)
    found = source or getattr(tokenizer, "chat_template", None)
    if isinstance(found, dict):
        found = found.get("tool_use") or found.get("default")
    if not isinstance(found, str):
        raise UsageError("the tokenizer has no chat template. Pass `chat_template` too.")
    # A processor holds its tokenizer.
    inner = getattr(tokenizer, "tokenizer", tokenizer)
    return _template(found, **{n: str(getattr(inner, n, None) or "") for n in SPECIAL_TOKENS})


@lru_cache(maxsize=16)
def _template(source: str, **tokens: str) -> ChatTemplate:
    used = [name for name in SPECIAL_TOKENS[:2] if name in source and f"set {name}" not in source]
    if used and not tokens:
        tokens = dict.fromkeys(used, "")
        warning = f"The chat template uses {used[0]}, which stays empty without `tokenizer`."
        warnings.warn(warning, stacklevel=5)
    return ChatTemplate(source, tokens)


@lru_cache(maxsize=16)
def _checkpoint_template(checkpoint: str, source: str | None) -> ChatTemplate:
    template = load_template(Profile(checkpoint, checkpoint, tokenizer=checkpoint), ())
    return ChatTemplate(source, template.variables) if source else template


def profiles_here() -> Path | None:
    return path if (path := Path("bfcl.yaml").absolute()).is_file() else None


def format_of(
    format: str | Format | None,
    chat_template: str | None = None,
    tokenizer: Any = None,
    profile: str | Profile | None = None,
) -> Format:
    if isinstance(format, Format):
        return format
    template = template_of(chat_template, tokenizer)
    if profile is None:
        return _format(format or "native", template)
    found = find_profile(profile, profiles_here()) if isinstance(profile, str) else profile
    made = Model(replace(found, format=format or found.format), template=template).format
    made.prepare()
    return made


@lru_cache(maxsize=16)
def _format(name: str, template: ChatTemplate | None) -> Format:
    made = format_class(name, {})(PromptStyle(template=(lambda: template) if template else None))
    if template:
        made.prepare()
    return made


def detached(prompt: Prompt) -> Prompt:
    """A copy that its receiver may change. The original shares its dicts with other prompts."""
    # Several times as fast as deepcopy, and the bytes are our own.
    messages, tools = pickle.loads(pickle.dumps((list(prompt.messages), list(prompt.tools))))
    return replace(prompt, messages=Messages(messages), tools=Tools(tools))
