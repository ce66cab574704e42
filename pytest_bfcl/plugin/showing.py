"""--bfcl-list and --bfcl-show-prompt: they print, and send nothing."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pytest

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.records import Entry
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, get_release
from pytest_bfcl.formats import ALL_FORMATS
from pytest_bfcl.formats.auto.format import SYNTAX
from pytest_bfcl.formats.base import Format
from pytest_bfcl.models.profiles import list_profiles
from pytest_bfcl.plugin.settings import read_settings, usage_errors
from pytest_bfcl.run.config import RunConfig
from pytest_bfcl.run.plan import (
    PythonInputs,
    make_model,
    make_perturbation,
    make_selection,
    own_cases,
    profiles_file,
)


def show(config: pytest.Config) -> int:
    with usage_errors():
        settings, objects = read_settings(config)
        version = settings.version or DEFAULT_VERSION
        own = own_cases(settings, objects, partial(print, file=sys.stderr), version)
        if (entry_id := config.getoption("bfcl_show_prompt")) is not None:
            selection = replace(make_selection(settings, version), ids=[entry_id], shard=None)
            candidates = selection.candidates(own)
            selection.require_ids(candidates)
            entry = make_perturbation(settings).added_to(selection.narrow(candidates), selection)[0]
            text = _prompt(entry, make_model(settings, objects).format)
        else:
            text = "\n".join(_listing(settings, objects, version, own))
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def _listing(
    settings: RunConfig, objects: PythonInputs, version: str, own: list[Entry]
) -> Iterator[str]:
    release = get_release(version)
    yield "profiles (--bfcl-model also takes any name that a server knows)"
    for each in list_profiles(profiles_file(settings)):
        yield f"  {each.name:<26}{each.provider:<20}{each.format:<13}{each.model}".rstrip()
        if each.description:
            yield f"      {each.description}"
    yield f"\nformats\n  {', '.join(ALL_FORMATS | dict(objects.formats))}"
    sizes = {name: len(load_category(version, name)) for name in release.categories}
    yield f"\ncategories of BFCL {version}"
    yield from (f"  {name:<26}{size:>6,}" for name, size in sizes.items())
    yield "\ngroups"
    for name, members in release.groups.items():
        yield f"  {name:<26}{sum(sizes[each] for each in members):>6,}"
    if own:
        yield "\nyour own categories"
        for name, size in Counter(entry.category for entry in own).items():
            yield f"  {name:<26}{size:>6,}"


def _prompt(entry: Entry, format: Format) -> str:
    prompt = Conversation(entry, format).prompt
    # On stderr, so that the output stays the prompt alone.
    if syntax := format.findings.get(SYNTAX):
        print(f"Reply syntax: {syntax}", *format.notes, sep="\n", file=sys.stderr)
    if prompt.text is not None:
        return prompt.text
    request = {"messages": prompt.messages} | ({"tools": prompt.tools} if prompt.tools else {})
    return json.dumps(request, indent=2, ensure_ascii=False)
