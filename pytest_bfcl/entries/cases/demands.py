"""Reads what a case demands beside its calls: `says`, `if_asked`, `never` and `check`."""

import inspect
from collections.abc import Collection, Iterable
from dataclasses import replace

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.patterns.matchers import MATCHERS, Not
from pytest_bfcl.core.patterns.matching import describe, example
from pytest_bfcl.core.patterns.words import TEXT, first_unmet
from pytest_bfcl.core.records import Backend, Turn
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode

_FOR_TEXT = ("contains", "regex", "not", "one_of", "exact")


def with_words(turn: Turn, fields: dict[str, YamlNode], reader: PatternReader) -> Turn:
    """Where `says` has no `reply` beside it, the turn gets one that fits."""
    turn = replace(turn, if_asked=fields["if_asked"].text()) if "if_asked" in fields else turn
    if not (node := fields.get("says")):
        return turn
    reader = replace(reader, is_words=True, retyped=False)
    says = tuple(reader.read(each, TEXT) for item in node.one_or_more() for each in _matchers(item))
    if not says:
        node.refuse("`says` is empty, so any words would pass. Write a matcher, or remove it.")
    if turn.reply and (unmet := first_unmet(says, turn.reply)):
        fields["reply"].refuse(f"`reply` must fit `says`, which wants {describe(unmet)}.")
    wanted = " ".join(example(each, TEXT) for each in says if not isinstance(each, Not))
    tries = filter(None, [turn.reply, wanted, *(example(each, TEXT) for each in says)])
    if not (reply := next((each for each in tries if not first_unmet(says, each)), "")):
        node.refuse("found no words that fit all of `says`. Give some beside it, as `reply`.")
    return replace(turn, says=says, reply=reply)


def _matchers(node: YamlNode) -> list[YamlNode]:
    """One mapping may hold several."""
    if not isinstance(node.value, dict):
        node.refuse(
            "`says` takes a matcher. Write {contains: TEXT} for a part, or {exact: TEXT} for all."
        )
    if isinstance(node.value.get("not"), str):
        node.field("not").refuse("to forbid a part of the words, write {not: {contains: TEXT}}.")
    fields = node.fields((*_FOR_TEXT, "example"))
    if len(kinds := [key for key in fields if key in MATCHERS]) < 2:
        return [node] * len(kinds)
    return [YamlNode({key: node.value[key]}, fields[key].where, node.label) for key in kinds]


def read_never(
    node: YamlNode | None, offered: Collection[str], expected: Iterable[str]
) -> tuple[str, ...]:
    names = {each.text(): each for each in node.one_or_more()} if node else {}
    for name in names.keys() & expected:
        names[name].refuse(
            f"{name!r} is under `never`, and a case expects it. Give that case its own `never`."
        )
    return tuple(sorted(names.keys() & offered))


def read_check(node: YamlNode | None, folder: str) -> Backend | None:
    if node is None or node.value is None:
        return None
    try:
        inspect.signature(import_object(node.text(), folder)).bind("the transcript")
    except UsageError as cause:
        node.refuse(str(cause))
    except (TypeError, ValueError):
        node.refuse(f"{node.text()} must be a function of one argument, which is the transcript.")
    return Backend(node.text(), folder=folder)
