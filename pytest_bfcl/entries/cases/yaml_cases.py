"""Reads a YAML case file."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import Expected, ExpectedConversation, ExpectedResults, main_answer
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.patterns.from_result import sources_of
from pytest_bfcl.core.patterns.matchers import FromResult
from pytest_bfcl.core.records import Entry, Json, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.entries.cases.answers import answer_in_words, read_reply, read_steps, read_turn
from pytest_bfcl.entries.cases.demands import read_check, read_never, with_words
from pytest_bfcl.entries.cases.keys import (
    CASE_KEYS,
    CONVERSATION_KEYS,
    FILE_KEYS,
    FORMAT_VERSION,
    QUESTION_KEYS,
    TURN_KEYS,
)
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.messages import read_messages, read_metadata
from pytest_bfcl.entries.cases.names import category_from_stem, category_name, safe_name
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.tools import Toolset, ToolsetReader
from pytest_bfcl.entries.cases.written_calls import MATCH_TYPES, offered, read_code
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.entries.reference import expected_functions, reference_calls, unfit_answer

_CASE_SIGNS = (*QUESTION_KEYS, "expect", "expect_results", "turns")


@dataclass(frozen=True)
class _File:
    """What the cases of a file share."""

    fields: dict[str, YamlNode]
    category: str
    toolsets: ToolsetReader
    reader: PatternReader
    version: str
    metadata: Json


def is_case_document(document: Any) -> bool:
    """Whether something in it looks like a case, so that a misspelt key hides no file."""
    if isinstance(document, dict):
        if not document.keys().isdisjoint(("cases", *_CASE_SIGNS)):
            return True
        return any(is_case_document(each) for each in document.values() if isinstance(each, list))
    items = document if isinstance(document, list) else []
    signs = (isinstance(each, dict) and each.keys() & _CASE_SIGNS for each in items)
    return document is None or any(signs)


def read_yaml_cases(path: Path, document: YamlNode, loading: Loading) -> Iterator[Entry]:
    if document.value is None:
        return
    if isinstance(document.value, list):
        fields, cases = {}, document.items()
    else:
        # The version is checked first, because a newer format may have unknown keys.
        if stated := document.fields().get("version"):
            _require_known_format(stated)
        anchors = [key for key in document.value if key.startswith("x-")]
        fields = document.fields([*FILE_KEYS, *anchors])
        cases = document.field("cases").items()
    if "category" in fields:
        category = category_name(fields["category"])
    else:
        stem = re.sub(r"^test_|\.bfcl$", "", path.stem, flags=re.IGNORECASE)
        category = category_from_stem(stem, document.where)
    toolsets = ToolsetReader(str(path.resolve().parent), fields.get("functions"), loading)
    reader = PatternReader(fields["version"].value if "version" in fields else None)
    metadata = read_metadata(document) if fields else {}
    file = _File(fields, category, toolsets, reader, loading.version, metadata)
    names = dict(toolsets.shared.docs)
    for case in cases:
        case.label = "the case"
        entry = _entry(case, file)
        names |= {doc["name"]: doc for doc in entry.all_functions}
        if entry.rules.exact and (unfit := unfit_answer(entry)):
            loading.note(f"{case.where}: no model can pass {entry.id}, as its expected {unfit}.")
        yield entry
    places = [fields, *(each.fields() for each in cases)]
    _require_offered((each.get(key) for each in places for key in ("read_only", "never")), names)


def _require_known_format(node: YamlNode) -> None:
    if type(node.value) is not int or node.value < 1:
        node.refuse_shape(f"the file format's number, {FORMAT_VERSION}")
    if node.value > FORMAT_VERSION:
        node.refuse(
            f"the file is in format {node.value}, and this pytest-bfcl reads up to format "
            f"{FORMAT_VERSION}. Upgrade pytest-bfcl."
        )


def _entry(case: YamlNode, file: _File) -> Entry:
    if asked := case.fields().get("if_asked"):
        asked.refuse("`if_asked` belongs to a turn of a conversation. Move it under `turns`.")
    fields, toolsets = case.fields(CASE_KEYS), file.toolsets
    inherited = file.fields | fields
    category = category_name(fields["category"]) if "category" in fields else file.category
    toolset = toolsets.read(fields["functions"]) if "functions" in fields else toolsets.shared
    kind = _one_key(case, fields, ("expect", "expect_results", "turns"))
    if "match" in fields and kind != "expect_results":
        fields["match"].refuse("`match` belongs with `expect_results`. Remove it.")
    for key in CONVERSATION_KEYS:
        if key in fields and kind != "turns":
            fields[key].refuse(f"`{key}` belongs with `turns`. Remove it.")
    functions = toolset.functions
    expected: Expected
    if kind == "turns":
        _one_key(case, fields, ("turns", *QUESTION_KEYS))
        for key in fields.keys() & {"reply", "says"}:
            fields[key].refuse(f"in a conversation, `{key}` belongs to a turn. Move it there.")
        turns, expected = _turns(fields["turns"], toolset, file.reader)
        ignored = _ignored(inherited.get("ignore_state"))
        if any(each.name == "GorillaFileSystem" for each in toolset.code.values()):
            # The simulated file system notes the time of each change.
            ignored += ("_last_modified",)
        expected = replace(
            expected,
            ignored=ignored,
            ignored_text=_ignored_text(inherited.get("ignore_text")),
            read_only=_read_only(inherited.get("read_only"), toolset),
        )
        if held_back := {doc["name"] for turn in turns for doc in turn.new_functions}:
            functions = tuple(doc for doc in functions if doc["name"] not in held_back)
    else:
        turn = Turn(_question(case, fields), reply=_reply(fields))
        turns = [with_words(turn, fields, file.reader)]
        if kind == "expect":
            expected = read_reply(fields[kind], toolset.docs, file.reader)
        else:
            expected = _results(fields[kind], fields.get("match"), toolset, file.reader)
    if "id" in fields:
        name = safe_name(fields["id"])
    else:
        # This id stays the same when cases are added or reordered, or an answer changes.
        name = f"{category}_{digest([[turn.messages for turn in turns], sorted(toolset.docs)])}"
    turns[0] = _with_system(turns[0], inherited.get("system"))
    backends = () if kind == "expect" else toolset.backends(case)
    on_server = any(each.is_mcp for each in backends)
    if on_server and kind == "expect_results":
        fields[kind].refuse("`expect_results` is for Python tools. For an MCP server, use `turns`.")
    entry = Entry(
        name,
        category,
        tuple(turns),
        functions,
        expected,
        file.version,
        backends=backends,
        rules=Rules.STRICT if on_server else _rules(inherited.get("compare")),
        bfcl_prompt=False,
        must_pass="must_pass" in inherited and inherited["must_pass"].flag(),
        required=not ("sample" in file.fields and file.fields["sample"].flag()),
        check=read_check(inherited.get("check"), toolsets.folder),
        code=() if backends else toolset.own_code,
        source=case.where,
        metadata=file.metadata | read_metadata(case),
    )
    if "never" in inherited:
        called = (name for turn in expected_functions(entry) for name in turn or ())
        entry = replace(entry, never=read_never(inherited["never"], toolset.docs, called))
    if sources := sources_of(entry):
        _require_results_first(case, entry, sources.values())
        # The official comparison has no way to tell that two ids stand for the same thing.
        entry = replace(entry, rules=Rules.STRICT)
    return entry


def _require_results_first(case: YamlNode, entry: Entry, sources: Iterable[FromResult]) -> None:
    calls = [call for turn in range(len(entry.turns)) for call in reference_calls(entry, turn)]
    for each in sources:
        first = next((at for at, call in enumerate(calls) if each.describe() in call.code), None)
        if each.value[0] not in (call.name for call in calls[:first]):
            case.refuse(
                f"`from_result` needs a result of {each.value[0]}, which is not expected before "
                "it. Add that call."
            )


def _rules(node: YamlNode | None) -> Rules:
    if node and node.text().lower() not in ("exact", "official"):
        node.refuse(unknown_name("comparison", node.text(), ("exact", "official")))
    return Rules.LENIENT if node and node.text().lower() == "official" else Rules.STRICT


def _ignored(node: YamlNode | None) -> tuple[str, ...]:
    names = node.one_or_more() if node else []
    for name in names:
        if not all(steps := name.text().split(".")) or steps[-1] == "*":
            name.refuse_shape("a field's name or path, such as created_at or orders.*.id")
    return tuple(name.text() for name in names)


def _ignored_text(node: YamlNode | None) -> tuple[str, ...]:
    expressions = node.one_or_more() if node else []
    for each in expressions:
        try:
            matches_nothing = re.fullmatch(each.text(), "")
        except (re.error, OverflowError, RecursionError) as cause:
            each.refuse(f"not a regular expression ({cause}). Put it in single quotes.")
        if matches_nothing:
            each.refuse("this expression also matches an empty text. Use + in place of *.")
    return tuple(each.text() for each in expressions)


def _read_only(node: YamlNode | None, toolset: Toolset) -> tuple[str, ...] | None:
    names = {each.text() for each in node.one_or_more()} if node else None
    return None if names is None else tuple(sorted(names & toolset.docs.keys()))


def _require_offered(lists: Iterable[YamlNode | None], names: Collection[str]) -> None:
    """A file's list may name what only some of its cases offer."""
    for name in (each for node in lists if node for each in node.one_or_more()):
        if name.text() not in names:
            name.refuse(unknown_name("function", name.text(), names))


def _one_key(node: YamlNode, fields: dict[str, YamlNode], keys: tuple[str, ...]) -> str:
    given = [key for key in fields if key in keys]
    if not given:
        node.refuse(f"{node.label} has no `{keys[0]}`. Add it, or `{'` or `'.join(keys[1:])}`.")
    if len(given) > 1:
        fields[given[1]].refuse(f"`{given[0]}` and `{given[1]}` exclude each other. Keep one.")
    return given[0]


def _question(node: YamlNode, fields: dict[str, YamlNode]) -> tuple[Json, ...]:
    key = _one_key(node, fields, tuple(QUESTION_KEYS))
    if key == "question":
        fields[key].text()
    messages = read_messages(fields[key])
    if all(message["role"] == "system" for message in messages):
        fields[key].refuse(f"`{key}` has nothing for the model to answer. Add a user message.")
    return messages


def _reply(fields: dict[str, YamlNode]) -> str:
    return fields["reply"].text() if "reply" in fields else ""


def _with_system(turn: Turn, system: YamlNode | None) -> Turn:
    """A system message among the case's own `messages` wins."""
    if system is None or system.value in (None, "") or turn.messages[0]["role"] == "system":
        return turn
    return replace(turn, messages=({"role": "system", "content": system.text()}, *turn.messages))


def _results(
    node: YamlNode, match: YamlNode | None, toolset: Toolset, reader: PatternReader
) -> ExpectedResults:
    if answer_in_words(node):
        node.refuse("`expect_results` needs a call. For none, write `expect: no call`.")
    if match and match.text() not in MATCH_TYPES:
        match.refuse(unknown_name("match", match.text(), MATCH_TYPES))
    calls = read_code(node, toolset.docs, reader)
    return ExpectedResults(calls, (MATCH_TYPES[match.text() if match else "exact"],) * len(calls))


def _turns(
    node: YamlNode, toolset: Toolset, reader: PatternReader
) -> tuple[list[Turn], ExpectedConversation]:
    items = node.items()
    arrivals: dict[str, int] = {}
    for index, item in enumerate(items):
        item.label = "the turn"
        if new := item.fields(TURN_KEYS).get("new_functions"):
            if index == 0:
                new.refuse("the first turn cannot have `new_functions`. Move them to a later one.")
            for name in new.one_or_more():
                offered(name, name.text(), toolset.docs)
                if arrivals.setdefault(name.text(), index) != index:
                    name.refuse(f"{name.text()!r} already arrives in an earlier turn. Keep one.")
    turns, answers = [], []
    for index, item in enumerate(items):
        fields = item.fields()
        arriving = tuple(toolset.docs[name] for name, turn in arrivals.items() if turn == index)
        silent = arriving and fields.keys().isdisjoint(QUESTION_KEYS)
        asked = () if silent else _question(item, fields)
        answers.append(read_turn(item.field("expect"), toolset.docs, reader))
        steps = read_steps(fields.get("steps"), main_answer(answers[-1]), toolset.docs, reader)
        turn = Turn(asked, arriving, _reply(fields), steps=steps)
        turns.append(with_words(turn, fields, reader))
        if "if_asked" in fields and not all(each.calls for each in answers[-1]):
            fields["if_asked"].refuse("`if_asked` is for a turn that needs a call. Remove it.")
        if "refused" in fields and fields["refused"].flag():
            if not any(each.calls for each in answers[-1]):
                fields["refused"].refuse("`refused` needs a call under `expect`. Remove it.")
            answers[-1] = tuple(replace(each, refused=bool(each.calls)) for each in answers[-1])
        for called in (call.name for answer in answers[-1] for call in answer.calls):
            if arrivals.get(called, 0) > index:
                fields["expect"].refuse(f"{called!r} arrives in a later turn. Expect it there.")
    if not items:
        node.refuse("`turns` is empty, so any model would pass. Add a turn.")
    return turns, ExpectedConversation(tuple(answers))
