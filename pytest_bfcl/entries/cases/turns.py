"""Reads what one turn of a multi-turn case expects."""

from dataclasses import replace

from pytest_bfcl.core.patterns import example, is_given, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.entries.cases.answers import in_order, relevance, whole_answers, written_calls
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.written_calls import as_source, read_sources


def read_turn(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> tuple[tuple[str, ...], tuple[Json, ...]]:
    """Returns the calls of the reference model, and the turn's `ExpectedTurns.answers`."""
    reader = replace(reader, retyped=False)
    answers = [_answer(each, functions, reader) for each in whole_answers(node, functions)]
    main = next((each for each in answers if each["calls"]), answers[0])
    is_plain = len(answers) == 1 and not main["ordered"] and not any(main["patterns"])
    return tuple(main["calls"]), () if is_plain else tuple(answers)


def _answer(node: YamlNode, functions: dict[str, Json], reader: PatternReader) -> Json:
    node, ordered = in_order(node, functions)
    sources: list[str] = []
    patterns: list[Json] = []
    for each in [node] if relevance(node) else node.one_or_more():
        if not isinstance(each.value, dict):
            written = read_sources(each, functions, reader)
            sources += written
            patterns += [{} for _ in written]
            continue
        for doc, arguments in written_calls(each, functions):
            schema = Schema(doc["parameters"], doc["parameters"])
            values = {key: reader.read(arg, schema.of_key(key)) for key, arg in arguments.items()}
            patterns.append({key: value for key, value in values.items() if matchers_in(value)})
            for key, pattern in patterns[-1].items():
                if may_be_left_out(pattern) and key in schema.required:
                    arguments[key].refuse(
                        f"{doc['name']} requires {key!r}, so it cannot be optional."
                    )
                if is_given(values.pop(key)):
                    values[key] = example(pattern, schema.of_key(key))
            sources.append(as_source(each, doc["name"], values))
    return {"calls": sources, "patterns": patterns, "ordered": ordered}
