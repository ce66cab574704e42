"""Compares each format's requests, for each kind of entry, with the files in snapshots/.

After a deliberate change, rewrite the files and read their diff:

    UPDATE_SNAPSHOTS=1 pytest tests/test_request_snapshots.py
"""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from model_support import reference_steps

from pytest_bfcl.core.answers import ExpectedText
from pytest_bfcl.core.records import Backend, Call, Turn
from pytest_bfcl.entries.benchmark.official import VARIANTS, prompt_texts
from pytest_bfcl.entries.benchmark.releases import RELEASES
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.formats.prompts import Example, PromptStyle
from pytest_bfcl.formats.templated import TemplatedFormat

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"
# Shows everything that a checkpoint's template is given.
TEMPLATE = """\
{% for tool in tools or [] %}<tool> {{ tool | tojson }}
{% endfor %}{% for message in messages %}<message> {{ message | tojson }}
{% endfor %}"""
CUSTOM_STYLE = {
    "system": "Use: {functions}",
    "user": "Q: {question}",
    "examples": (Example("Ping.", calls=(Call("ping", {"n": 1}),)), Example("Hi.", "Hello.")),
}


def stand_in(name, value):
    if isinstance(value, dict):
        return {key: stand_in(f"{name}.{key}", each) for key, each in value.items()}
    if isinstance(value, str):
        return f"«{' '.join([name, *re.findall(r'{[a-z_]+}', value)])}»"
    return value


@pytest.fixture(autouse=True)
def _names_for_official_texts(monkeypatch):
    """The wheel's wording is pinned by its hash, so a snapshot shows only which text goes where."""
    for texts in map(prompt_texts, RELEASES):
        for name in filter(str.isupper, list(vars(texts))):
            monkeypatch.setattr(texts, name, stand_in(name.lower(), getattr(texts, name)))


def own_entries(version="v4"):
    return {entry.id: entry for entry in load_cases(SNAPSHOTS / "cases", version)}


def memory_question(entry):
    return replace(
        entry,
        turns=(Turn(({"role": "user", "content": "Where do I sail?"},)),),
        expected=ExpectedText(("Oban",)),
        backends=(Backend("MemoryAPI_rec_sum", {"scenario": "student"}),),
    )


def make_format(name, **style):
    templated = issubclass(FORMATS[name], TemplatedFormat)
    template = (lambda: ChatTemplate(TEMPLATE)) if templated else None
    return FORMATS[name](PromptStyle(template=template, **style))


def request_lines(prompt):
    if prompt.text is not None:
        tokens = f"prefix {prompt.prefix!r}, stop {prompt.stop} {prompt.stop_token_ids}"
        return [tokens, *prompt.text.split("\n")]
    lines = [f"offered: {json.dumps(tool, ensure_ascii=False)}" for tool in prompt.tools]
    for message in prompt.messages:
        rest = {key: value for key, value in message.items() if key != "role"}
        text = rest["content"] if rest.keys() == {"content"} else json.dumps(rest)
        lines += f"{message['role']}: {text}".split("\n")
    return lines


def section(title, entry, format):
    """Shows each request of the conversation, without the lines that start the one before it."""
    shown, previous = [], []
    for number, (prompt, _) in enumerate(reference_steps(entry, format), 1):
        lines = request_lines(prompt)
        same = len(os.path.commonprefix([previous, lines]))  # noqa: RUF071
        repeated = f", after the first {same} lines of the last" if same else ""
        shown += [f"=== {title}: request {number}{repeated}", *lines[same:]]
        previous = lines
    return "\n".join(shown) + "\n\n"


def assert_snapshot(name, sections):
    path, text = SNAPSHOTS / f"{name}.txt", "".join(sections)
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        path.write_text(text, "utf-8", newline="\n")
    assert text == path.read_text("utf-8"), "If this is meant, run with UPDATE_SNAPSHOTS=1."


@pytest.mark.parametrize("name", FORMATS)
def test_requests_of_a_format(name):
    entries = own_entries()
    entries["memory"] = memory_question(entries["single_turn"])
    sections = [section(title, entry, make_format(name)) for title, entry in entries.items()]
    custom = make_format(name, **CUSTOM_STYLE)
    assert_snapshot(name, [*sections, section("custom prompt", entries["single_turn"], custom)])


def test_requests_of_v3():
    entry = own_entries("v3")["multi_turn_held_out_function"]
    assert_snapshot("v3", [section(n, entry, make_format(n)) for n in ("native", "python")])


def test_requests_of_format_sensitivity():
    entry, format = own_entries()["single_turn"], make_format("python")
    # These have each value of each choice at least once.
    chosen = [*VARIANTS[::7], *VARIANTS[-2:]]
    assert choices(chosen) == choices(VARIANTS)
    sections = [section(each, replace(entry, variant=each), format) for each in chosen]
    assert_snapshot("format_sensitivity", sections)


def choices(variants):
    return {choice for variant in variants for choice in variant.split("&")}
