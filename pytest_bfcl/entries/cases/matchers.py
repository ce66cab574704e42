"""Reads an expected value that may hold matchers, at any depth, as a pattern."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.patterns import regexes
from pytest_bfcl.core.patterns.examples import plain_value
from pytest_bfcl.core.patterns.matchers import (
    MATCHERS,
    AnyValue,
    CloseTo,
    Contains,
    Exact,
    FromResult,
    Not,
    OneOf,
    Regex,
)
from pytest_bfcl.core.patterns.matching import Matcher, Place, example, matchers_in, may_be_left_out
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.values import mapping_fields, read_scalar, require_type, spellings

_KEYS = {name: each.beside for name, each in MATCHERS.items()}
_NUMBER = Schema({"type": "number"})


@dataclass
class PatternReader:
    # From format 2 on, a matcher wins wherever the schema has no key of its name. A file that
    # states no format must not depend on that.
    format: int | None
    # Whether pasted text also passes as someone would type it.
    retyped: bool = True
    # In a conversation, the functions whose results `from_result` may name.
    functions: Collection[str] = ()
    # The value is what the user is told.
    is_words: bool = False

    def read(self, node: YamlNode, schema: Schema) -> Any:
        if kind := self._kind(node, schema):
            node.fields((kind, "optional", *_KEYS[kind]))
            found = self._matcher(kind, node, schema)
            # These two only wrap what stands in the same place, which may be optional itself.
            wrapped = [found.value] if isinstance(found, Exact) else found.choices
            optional = _is_optional(node) or any(map(may_be_left_out, wrapped))
            return replace(found, optional=optional)
        if isinstance(node.value, dict):
            fields = mapping_fields(node, schema)
            pattern = {key: self.read(each, schema.of_key(key)) for key, each in fields.items()}
            for key in schema.required:
                if may_be_left_out(pattern.get(key)):
                    fields[key].refuse(f"{node.label} requires {key!r}, so it cannot be optional.")
            return pattern
        if isinstance(node.value, list):
            require_type(node, schema, "array")
            return [self.read(item, schema.items) for item in node.items()]
        value = read_scalar(node, schema)
        both = spellings(value) if isinstance(value, str) and self.retyped else [value]
        return OneOf(both) if len(both) > 1 else value

    def literal(self, node: YamlNode, schema: Schema) -> Any:
        """A value that is handed to the team's code."""
        value = replace(self, retyped=False).read(node, schema)
        for name in (each.name for each in matchers_in(value)):
            node.refuse(
                f"{node.label} is handed to your code, so it takes one value and no `{name}`. "
                "Matchers work under `expect`."
            )
        return value

    def _kind(self, node: YamlNode, schema: Schema) -> str | None:
        keys = node.value if isinstance(node.value, dict) else ()
        kinds = [kind for kind in _KEYS if kind in keys and kind not in schema.properties]
        if not kinds:
            if keys and not schema.allows("object"):
                node.refuse_near_misses(tuple(_KEYS), "matcher")
            return None
        kind = kinds[0]
        if kind == "one_of" or _is_wildcard(node):
            return kind
        if kind == "from_result" and isinstance(node.value[kind], str) and len(node.value) == 1:
            return kind
        if kind == "not" and schema.allows("object") and (self.format or 0) < 3:
            # Filters have this key, and files were written before it was a matcher.
            return None
        is_whole = node.value.keys() <= {kind, "optional", *_KEYS[kind]}
        if not schema.allows("object"):
            return kind
        if not schema.open_ended:
            return kind if is_whole or not node.value.keys() & schema.properties else None
        if not is_whole or (kind == "any" and node.value[kind] is not True):
            return None
        if self.format is None:
            node.refuse(
                f"{node.label} may be the matcher `{kind}`, or a plain mapping with that key, "
                "since the schema allows one. Start the file with `version: 2` if it is the "
                "matcher, or with `version: 1` if it is a plain value."
            )
        return kind if self.format > 1 else None

    def _matcher(self, kind: str, node: YamlNode, schema: Schema) -> Matcher:
        operand = node.field(kind)
        match kind:
            case "one_of":
                return OneOf([self.read(each, schema) for each in _choices(node)])
            case "any":
                if not operand.flag():
                    operand.refuse("`any` can only be true. Remove it, or write the value.")
                if "example" not in node.value:
                    return AnyValue()
                sample = self._present(node.field("example"), schema)
                return AnyValue(sample=example(sample, schema))
            case "regex":
                _require(operand, schema, "text", "string")
                return _regex(node, schema)
            case "contains":
                _require(operand, schema, "text or a list", "string", "array")
                return self._contains(node, schema)
            case "close_to":
                _require(operand, schema, "a number", "integer")
                return _close_to(node, schema)
            case "not":
                return self._not(node, schema)
            case "from_result":
                return self._from_result(operand)
            case "any_order":
                _require(operand, schema, "a list", "array")
                operand.items()
            case _:
                operand.label = node.label
        return MATCHERS[kind](self.read(operand, schema))

    def _not(self, node: YamlNode, schema: Schema) -> Not:
        operand = node.field("not")
        operand.label = node.label
        inner = replace(self, functions=()).read(operand, schema)
        if isinstance(inner, Contains) and len(inner.value) > 1:
            operand.refuse(
                "this would forbid only all of these parts together. To forbid each, write "
                "{not: {one_of: [{contains: a}, {contains: b}]}}."
            )
        found, place = Not(inner, sample=None), Place(schema, True, is_words=self.is_words)
        made_up = [*(schema.enum or ["I see.", plain_value(schema), 2, 3, False, "x"])]
        given = [self.literal(node.field("example"), schema)] if "example" in node.value else []
        if not (fitting := [each for each in given or made_up if found.accepts(each, place)]):
            node.refuse(f"found no value that {node.label} accepts. Give one as `example`.")
        return replace(found, sample=fitting[0])

    def _from_result(self, node: YamlNode) -> FromResult:
        if not self.functions:
            node.refuse("`from_result` is for an argument of a call under `turns`. Remove it.")
        names = [each for each in self.functions if f"{node.text()}.".startswith(f"{each}.")]
        if not names:
            node.refuse(unknown_name("function", node.text().partition(".")[0], self.functions))
        function = max(names, key=len)
        return FromResult([function, *node.text().removeprefix(function).split(".")[1:]])

    def _present(self, node: YamlNode, schema: Schema) -> Any:
        if may_be_left_out(pattern := self.read(node, schema)):
            node.refuse(f"{node.label} cannot be optional here. Remove `optional`.")
        return pattern

    def _contains(self, node: YamlNode, schema: Schema) -> Contains:
        parts = node.field("contains").one_or_more()
        if not parts or any(part.value == "" or part.spelling == "" for part in parts):
            node.refuse("`contains` is empty, so anything would pass. Write what must be there.")
        are_texts = not any(isinstance(part.value, list | dict) for part in parts)
        if not (are_texts and schema.allows("string")):
            require_type(node.field("contains"), schema, "array")
            if "example" in node.value:
                node.field("example").refuse("`example` is for text, not for a list. Remove it.")
            items = [self._present(part, schema.items) for part in parts]
            return Contains(items, sample=example(items, schema))
        texts = [part.text() for part in parts]
        sample = _sample(node, schema, lambda text: all(t in text for t in texts), " ".join(texts))
        return Contains(texts, sample=sample)


def _is_wildcard(node: YamlNode) -> bool:
    return node.value.get("any") is True and node.value.keys() <= {"any", "optional"}


def _is_optional(node: YamlNode) -> bool:
    return "optional" in node.value and node.field("optional").flag()


def _choices(node: YamlNode) -> list[YamlNode]:
    choices = node.field("one_of").items()
    if not choices and not _is_optional(node):
        node.refuse("`one_of` is empty, so nothing could pass. List the allowed values.")
    for choice in choices:
        choice.label = node.label
    return choices


def _require(operand: YamlNode, schema: Schema, wanted: str, *types: str) -> None:
    if not any(map(schema.allows, types)):
        declared = " or ".join(sorted(schema.types))
        operand.refuse(f"{operand.label} is for {wanted}, and the schema says {declared}.")


def _sample(node: YamlNode, schema: Schema, fits: Callable[[str], bool], made_up: str) -> str:
    """A text that matches, which the reference model gives."""
    if "example" in node.value:
        if not fits(text := node.field("example").text()):
            node.field("example").refuse(f"the example {text!r:.80} does not match. Fix it.")
        return text
    fitting = [each for each in schema.enum or [made_up] if isinstance(each, str) and fits(each)]
    if not fitting and schema.enum:
        node.refuse(f"no value in the `enum` of {node.label} matches, so nothing could pass.")
    if not fitting:
        node.refuse(f"found no text that matches {node.label}. Give one beside it, as `example`.")
    return fitting[0]


def _regex(node: YamlNode, schema: Schema) -> Regex:
    expression = node.field("regex").text()
    try:
        fits, made_up = regexes.full_matcher(expression), regexes.example_of(expression)
    except (re.error, OverflowError, RecursionError) as cause:
        node.field("regex").refuse(f"not a regular expression ({cause}). Put it in single quotes.")
    return Regex(expression, sample=_sample(node, schema, fits, made_up))


def _close_to(node: YamlNode, schema: Schema) -> CloseTo:
    middle, within = (_number(node.field(key)) for key in ("close_to", "within"))
    if within < 0:
        node.field("within").refuse_shape("a number from 0 up")
    sample = round(middle) if schema.types and "number" not in schema.types else middle
    if abs(sample - middle) > within:
        node.refuse(f"no whole number is within {within} of {middle}, so nothing could pass.")
    return CloseTo(middle, within=within, sample=sample)


def _number(node: YamlNode) -> Any:
    if isinstance(node.value, list | dict):
        node.refuse_shape("a number")
    return read_scalar(node, _NUMBER)
