"""Entries to JSON and back, for run folders, training rows and xdist's channel."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat
from typing import Any

from pytest_bfcl.core import answers
from pytest_bfcl.core.patterns.matchers import pattern_from_json, pattern_to_json
from pytest_bfcl.core.records import Backend, Entry, Json, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.twins import Renamed, Twin
from pytest_bfcl.storage.codec import FORMAT_VERSION, without_empty
from pytest_bfcl.storage.migrations.cases import upgraded_case


def entries_to_json(entries: Iterable[Entry]) -> Json:
    """Function docs and preludes that entries share are stored once."""
    functions: dict[int, tuple[int, Json]] = {}
    preludes: Json = {}

    def numbered(docs: Iterable[Json]) -> list[int]:
        return [functions.setdefault(id(doc), (len(functions), doc))[0] for doc in docs]

    def row(entry: Entry) -> Json:
        prelude = entry.prelude[0].id if entry.prelude else ""
        if prelude and prelude not in preludes:
            preludes[prelude] = [row(each) for each in entry.prelude]
        always = {
            "id": entry.id,
            "category": entry.category,
            "version": entry.version,
            "language": entry.language,
            "rules": entry.rules.value,
            "turns": [[turn.messages, numbered(turn.new_functions)] for turn in entry.turns],
            "functions": numbered(entry.functions),
            "expect": _expected_to_json(entry.expected),
        }
        optional = {
            "backends": list(map(_backend_to_json, entry.backends)),
            "code": list(map(_backend_to_json, entry.code)),
            "check": entry.check and _backend_to_json(entry.check),
            "never": entry.never,
            "words": any(t.says or t.if_asked for t in entry.turns)
            and [[pattern_to_json(turn.says), turn.if_asked] for turn in entry.turns],
            "bfcl_prompt": entry.bfcl_prompt,
            "prelude": prelude,
            "variant": entry.variant,
            "uses_web": entry.uses_web,
            "live": entry.live,
            "scenario": entry.scenario,
            "replies": any(t.reply or t.reasoning or t.steps for t in entry.turns)
            and [[turn.reply, turn.reasoning, *turn.steps] for turn in entry.turns],
            "must_pass": entry.must_pass,
            "required": entry.required,
            "source": entry.source,
            "metadata": dict(entry.metadata),
            "twin": entry.twin and _twin_to_json(entry.twin),
            "official": entry.official,
            "from_benchmark": entry.published is not None,
        }
        return always | without_empty(optional)

    rows = [row(entry) for entry in entries]
    docs = [doc for _, doc in functions.values()]
    shared = {"format_version": FORMAT_VERSION, "functions": docs, "preludes": preludes}
    return shared | {"entries": rows}


def entries_from_json(packed: Json) -> list[Entry]:
    preludes: dict[str, tuple[Entry, ...]] = {}

    def docs(numbers: list[int]) -> tuple[Json, ...]:
        return tuple(packed["functions"][number] for number in numbers)

    def entry(row: Json) -> Entry:
        said = zip(row["turns"], row.get("replies") or repeat(()), strict=False)
        turns = tuple(
            Turn(tuple(messages), docs(new), *reply[:2], steps=tuple(reply[2:]))  # type: ignore[misc]
            for (messages, new), reply in said
        )
        if "words" in row:
            turns = tuple(
                replace(turn, says=tuple(pattern_from_json(says)), if_asked=if_asked)
                for turn, (says, if_asked) in zip(turns, row["words"], strict=True)
            )
        if packed.get("format_version", 2) < 3:
            return upgraded_case(row, turns, docs(row["functions"]))
        read = Entry(
            row["id"],
            row["category"],
            turns,
            docs(row["functions"]),
            _expected_from_json(row["expect"]),
            row["version"],
            row["language"],
            tuple(Backend(*each) for each in row.get("backends", ())),
            rules=Rules(row["rules"]),
            bfcl_prompt="bfcl_prompt" in row,
            prelude=preludes.get(row.get("prelude", ""), ()),
            variant=row.get("variant", ""),
            uses_web="uses_web" in row,
            live="live" in row,
            scenario=row.get("scenario", ""),
            must_pass="must_pass" in row,
            required="required" in row,
            never=tuple(row.get("never", ())),
            check=Backend(*row["check"]) if "check" in row else None,
            code=tuple(Backend(*each) for each in row.get("code", ())),
            source=row.get("source", ""),
            metadata=row.get("metadata", {}),
            twin=_twin_from_json(row["twin"]) if "twin" in row else None,
            published=() if "from_benchmark" in row else None,
        )
        return read.as_published() if "official" in row else read

    for name, rows in packed["preludes"].items():
        preludes[name] = tuple(map(entry, rows))
    return [entry(row) for row in packed["entries"]]


def _backend_to_json(backend: Backend) -> list[Any]:
    return [backend.name, backend.config, backend.long_context, backend.folder]


def _twin_to_json(twin: Twin) -> Json:
    always = {"kind": twin.kind, "original": twin.original, "category": twin.category}
    tools = {"renamed": dict(twin.renamed), "flaky": twin.flaky}
    return always | without_empty({"official": twin.of_official, "changes": twin.changes} | tools)


def _twin_from_json(row: Json) -> Twin:
    changes = tuple((old, new) for old, new in row.get("changes", ()))
    renamed = {name: Renamed(*each) for name, each in row.get("renamed", {}).items()}
    origin = row["kind"], row["original"], row["category"], "official" in row
    return Twin(*origin, changes, renamed, "flaky" in row)


def _expected_to_json(expected: answers.Expected) -> Json:
    match expected:
        case answers.ExpectedCalls():
            return {"allowed": expected.calls, "style": expected.style}
        case answers.ExpectedRelevance():
            return {"call": expected.should_call}
        case answers.ExpectedResults():
            return {"results": expected.calls, "match": expected.match_types}
        case answers.ExpectedRequest():
            return {"request": expected.call, "response": expected.response}
        case answers.ExpectedTurns():
            return {"effects": expected.turns}
        case answers.ExpectedText():
            return {"text": expected.answers}
        case answers.ExpectedReply():
            return {"one_of": list(map(_answer_to_json, expected.answers))}
        case answers.ExpectedConversation():
            turns = [list(map(_answer_to_json, each)) for each in expected.turns]
            left_out = {"ignore_state": expected.ignored, "ignore_text": expected.ignored_text}
            return {"turns": turns, "read_only": expected.read_only} | left_out


def _expected_from_json(row: Json) -> answers.Expected:
    if "allowed" in row:
        return answers.ExpectedCalls(tuple(map(tuple, row["allowed"])), row["style"])
    if "call" in row:
        return answers.ExpectedRelevance(row["call"])
    if "results" in row:
        return answers.ExpectedResults(tuple(row["results"]), tuple(row["match"]))
    if "request" in row:
        return answers.ExpectedRequest(row["request"], row["response"])
    if "effects" in row:
        return answers.ExpectedTurns(tuple(map(tuple, row["effects"])))
    if "text" in row:
        return answers.ExpectedText(tuple(row["text"]))
    if "one_of" in row:
        return answers.ExpectedReply(tuple(map(_answer_from_json, row["one_of"])))
    turns = tuple(tuple(map(_answer_from_json, each)) for each in row["turns"])
    left_out = tuple(row["ignore_state"]), tuple(row["ignore_text"])
    read_only = None if row["read_only"] is None else tuple(row["read_only"])
    return answers.ExpectedConversation(turns, *left_out, read_only)


def _answer_to_json(answer: answers.Answer) -> Json:
    calls: list[Any] = [
        [each.name, pattern_to_json(each.arguments), each.code] for each in answer.calls
    ]
    marks = {"in_order": answer.ordered, "any": answer.any_call, "no_change": answer.harmless_calls}
    return without_empty({"calls": calls, "refused": answer.refused} | marks)


def _answer_from_json(row: Json) -> answers.Answer:
    calls = tuple(
        answers.CallPattern(name, pattern_from_json(arguments), code)
        for name, arguments, code in row.get("calls", ())
    )
    return answers.Answer(
        calls,
        ordered="in_order" in row,
        any_call="any" in row,
        harmless_calls="no_change" in row,
        refused="refused" in row,
    )
