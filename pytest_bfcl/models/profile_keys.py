"""The keys of a profile, and how each is read."""

import os
import re
from collections.abc import Callable
from typing import Any

from pytest_bfcl.errors import UsageError
from pytest_bfcl.formats.prompts import Example
from pytest_bfcl.models.profile import ENGINE_NAMES, Prices
from pytest_bfcl.models.profile_values import Value
from pytest_bfcl.records import Call, Json

Readers = dict[str, Callable[[Value], Any]]

# Upper case, and no stretch as long as a key's random part.
_VARIABLE_NAME = re.compile(r"(?!\d)(?!.*[A-Z0-9]{20})[A-Z0-9_]+")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_API_VERSION = re.compile(r"\d{4}-\d\d-\d\d(-\w+)?")
_SET_BY_THE_RUN = ("model", "messages", "prompt", "input", "tools", "stream")
_OWN_KEYS = ("temperature", "max_tokens")


def _variable_name(value: Value) -> str:
    name = value.name()
    if not (_VARIABLE_NAME.fullmatch(name) or (name.isidentifier() and name in os.environ)):
        value.refuse(
            "the name of an environment variable, like MY_API_KEY, and never the key itself. "
            "Put the key in that variable, or in .env"
        )
    return name


def _api_version(value: Value) -> str:
    name = value.name()
    return name if _API_VERSION.fullmatch(name) else value.refuse("written like 2024-10-21")


def _headers(value: Value) -> dict[str, str | None]:
    headers = {}
    for name, each in value.entries().items():
        if not _HEADER_NAME.fullmatch(name):
            value.refuse("lines of `Name: value`, with no space or colon in a name")
        text = headers[name] = None if each.raw is None else each.name()
        if text and not (text.isascii() and text.isprintable()):
            each.refuse("one line of ASCII text")
    return headers


def _request_fields(value: Value) -> Json:
    for name, each in value.entries().items():
        if name in _SET_BY_THE_RUN:
            raise UsageError(f"{each.where}: the run sets `{name}` itself. Remove it.")
        if name in _OWN_KEYS:
            raise UsageError(f"{each.where}: move `{name}` out of `{value.label}`, one level up.")
    return value.json()


def _user_prompt(value: Value) -> str:
    text = value.text()
    return text if "{question}" in text else value.refuse("text with {question} in it")


def _call(value: Value) -> Call:
    given = value.entries() if isinstance(value.raw, dict) else {}
    if given.keys() == {"name", "arguments"}:
        return Call(given["name"].name(), given["arguments"].json())
    if len(given) != 1:
        value.refuse("a list of calls, each like `- get_weather: {city: Paris}`")
    [(name, arguments)] = given.items()
    return Call(name, {} if arguments.raw is None else arguments.json())


def _function(value: Value) -> Json:
    value.record({"name": Value.name, "description": Value.text, "parameters": Value.json}, "name")
    return value.json()


def _example(value: Value) -> Example:
    readers: Readers = {
        "user": Value.text,
        "assistant": Value.text,
        "calls": lambda calls: tuple(map(_call, calls.items())),
        "functions": lambda functions: tuple(map(_function, functions.items())),
    }
    given = {key: each for key, each in value.record(readers, "user").items() if each is not None}
    if bool(given.get("assistant")) == bool(given.get("calls")):
        value.refuse("a list in which each has either `assistant` (text) or `calls`")
    return Example(**given)


def _adapters(value: Value) -> dict[str, str]:
    if isinstance(value.raw, str):
        return {"adapter": value.checkpoint()}
    return {name: each.checkpoint() for name, each in value.entries().items()}


def _prices(value: Value) -> Prices:
    return Prices(
        **value.record({"input": Value.amount, "output": Value.amount}, "input", "output")
    )


LAUNCH_KEYS: Readers = {
    "engine": lambda value: value.choice(*ENGINE_NAMES),
    "program": Value.checkpoint,
    "tensor_parallel": Value.count,
    "gpu_memory": lambda value: value.number("a share up to 1, like 0.9", lambda n: 0 < n <= 1),
    "context_length": Value.count,
    "tool_parser": Value.name,
    "reasoning_parser": Value.name,
    "dtype": Value.name,
    "lora": _adapters,
    "trust_remote_code": Value.switch,
    "args": Value.words,
    "timeout": Value.seconds,
}

PROFILE_KEYS: Readers = {
    "extends": Value.name,
    "description": Value.text,
    "model": Value.checkpoint,
    "aliases": Value.names,
    "check_model": Value.switch,
    "provider": Value.name,
    "format": Value.name,
    "base_url": Value.names,
    "api_key_env": _variable_name,
    "api_version": _api_version,
    "headers": _headers,
    "temperature": Value.amount,
    "max_tokens": Value.count,
    "sampling": _request_fields,
    "extra_body": _request_fields,
    "concurrency": Value.count,
    "timeout": Value.seconds,
    "system_prompt": Value.text,
    "system_prompt_file": Value.path,
    "user_prompt": _user_prompt,
    "examples": lambda value: tuple(map(_example, value.items())),
    "chat_template": Value.path,
    "tokenizer": Value.checkpoint,
    "template_variables": Value.json,
    "endpoint": lambda value: value.choice("chat", "completions"),
    "launch": lambda value: value.record(LAUNCH_KEYS),
    "prices": _prices,
}
