"""Reads what a YAML case or one of its turns expects."""

from dataclasses import replace

from pytest_bfcl.core.answers import Answer, CallPattern, ExpectedRelevance, ExpectedReply
from pytest_bfcl.core.patterns.matching import may_be_left_out
from pytest_bfcl.core.records import Json, parameters_of
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.written_calls import literal_call, read_code, written_calls
from pytest_bfcl.entries.reference import example_call

_IN_WORDS = {
    "no call": Answer(),
    "any call": Answer(any_call=True),
    "no change": Answer(harmless_calls=True),
}


def answer_in_words(node: YamlNode) -> Answer | None:
    if node.value == []:
        return Answer()
    words = node.value.lower().replace("_", " ") if isinstance(node.value, str) else ""
    return _IN_WORDS.get(words)


def read_reply(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> ExpectedReply | ExpectedRelevance:
    answers = [_answer(each, functions, reader, False) for each in _choices(node, functions)]
    if Answer() in answers and Answer(any_call=True) in answers:
        node.refuse("`any call` or `no call` would pass any model. Keep one.")
    if not any(each.calls for each in answers):
        return ExpectedRelevance(answers[0].any_call)
    return ExpectedReply(tuple(answers))


def read_turn(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> tuple[Answer, ...]:
    # These values are handed to the team's code, so they stay as they were typed.
    reader = replace(reader, retyped=False, functions=functions)
    return tuple(_answer(each, functions, reader, True) for each in _choices(node, functions))


def read_steps(
    node: YamlNode | None, answer: Answer, functions: dict[str, Json], reader: PatternReader
) -> tuple[int | str, ...]:
    """See `Turn.steps`."""
    if node is None:
        return ()
    steps: list[int | str] = []
    named: list[str] = []
    for each in node.items():
        if isinstance(each.value, dict):
            slip = each.fields(("slip",)).get("slip") or each
            steps += read_code(slip, functions, replace(reader, retyped=False))
        elif names := [name.text() for name in each.one_or_more()]:
            steps.append(len(names))
            named += names
    if named != (expected := [each.name for each in answer.calls]):
        node.refuse(
            f"`steps` must name the expected calls in their order: [{', '.join(expected)}]."
        )
    return tuple(steps)


def _is_keyword(node: YamlNode, keyword: str, functions: dict[str, Json]) -> bool:
    return isinstance(node.value, dict) and keyword in node.value and keyword not in functions


def _choices(node: YamlNode, functions: dict[str, Json]) -> list[YamlNode]:
    """Returns the items of `{one_of: [answer, ...]}`, or else the node itself."""
    if not _is_keyword(node, "one_of", functions):
        return [node]
    answers = node.fields(("one_of",))["one_of"].items()
    if not answers:
        node.refuse("`one_of` is empty, so nothing could pass. List the allowed answers.")
    return answers


def _answer(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader, is_run: bool
) -> Answer:
    ordered = _is_keyword(node, "in_order", functions)
    if ordered:
        node = node.fields(("in_order",))["in_order"]
        ordered = len(node.items()) > 1
    if answer := answer_in_words(node):
        if answer.any_call and is_run:
            node.refuse("`any call` cannot be run. Write the calls, or `no call`.")
        if answer.harmless_calls and not is_run:
            node.refuse("`no change` is for a turn whose calls are run. Here, write `no call`.")
        if answer.any_call and not functions:
            node.refuse("a call is expected, but the case offers no function. Add `functions`.")
        return answer
    calls = []
    for each in node.one_or_more():
        if is_run and isinstance(each.value, str):
            calls.append(literal_call(each, functions))
            continue
        for doc, arguments in written_calls(each, functions):
            call = _pattern(doc, arguments, reader)
            code = str(example_call(call, parameters_of(doc), optional=True)) if is_run else ""
            calls.append(replace(call, code=code))
    return Answer(tuple(calls), ordered)


def _pattern(doc: Json, arguments: dict[str, YamlNode], reader: PatternReader) -> CallPattern:
    schema, patterns = parameters_of(doc), {}
    for key, node in arguments.items():
        patterns[key] = reader.read(node, schema.of_key(key))
        if may_be_left_out(patterns[key]) and key in schema.required:
            node.refuse(f"{doc['name']} requires {key!r}, so it cannot be optional.")
    return CallPattern(doc["name"], patterns)
