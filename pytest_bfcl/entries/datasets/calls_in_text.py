"""Reads calls that stand in a text, in any of the usual syntaxes, where no format is known.

It reads only what leaves no doubt. `replies.tries_to_call` tells whether there is more.
"""

import ast
import json
import re
from collections.abc import Collection
from typing import Any, NamedTuple, NoReturn

from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.literals import Evaluator, parse_calls, parse_expression
from pytest_bfcl.core.replies import without_arguments

# Marks a call whose argument values are all text, and so need their schema to get a type.
UNTYPED = "(untyped)"
_JSON_WORDS = {"true": True, "false": False, "null": None}
_TAG = r"(?:\w{1,20}:)?(?:tool_?calls?|function_?calls?|tool_use|tool_code)"
_OPENING = re.compile(
    rf"<{_TAG}>|<\|(?:tool_call(?:_start)?|python_(?:tag|start))\|>|\[TOOL_CALLS\]", re.IGNORECASE
)
_CLOSING = re.compile(
    rf"</{_TAG}>|<\|(?:/tool_call|tool_call_end|python_end|eom_id|eot_id|endoftext)\|>",
    re.IGNORECASE,
)
_FENCED = re.compile(r"```[a-z_]*\s(.*)```", re.DOTALL)
_ACTION = re.compile(r"^ {0,8}Action: {0,8}(\S+) {0,8}\n {0,8}Action Input:", re.MULTILINE)
_FUNCTION = re.compile(r"""<(?:function=|(?:invoke|function) name=")([^<>"]{1,128})"?>""")
_PARAMETER = re.compile(
    r'\s*(?:<parameter(?:=| name=")([^<>"]{1,128})"?>\n?(.*?)\n?</parameter>'
    r"|<arg_key>([^<>]{1,128})</arg_key>\s*<arg_value>(.*?)</arg_value>)",
    re.DOTALL,
)
_END_OF_FUNCTION = re.compile(r"\s*(?:</(?:function|invoke)>)?\s*")
# Some data sets put a call's JSON arguments between single quotes, inside the call's own JSON.
_QUOTED_ARGUMENTS = re.compile(r"""("arguments":\s*)'(\{.*\})'(\s*\})\Z""", re.DOTALL)


class Unreadable(ValueError):
    pass


class WrittenCalls(NamedTuple):
    words: str
    # JSON values that should each be a call, such as a mapping with `name` and `arguments`.
    calls: list[Any]


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


DECODER = json.JSONDecoder(parse_constant=_no_constant, strict=False)


def loose_value(text: str) -> Any:
    """Reads JSON values one after another, or a Python literal. Raises Unreadable."""
    # Some Hermes rows have a backslash and an n where a line break was meant.
    text = text.strip().removeprefix("\\n").removesuffix("\\n").strip()
    try:
        values, end = [], 0
        while end < len(text):
            value, end = DECODER.raw_decode(text, end)
            values.append(value)
            while end < len(text) and text[end] in ",; \t\n":
                end += 1
        return values[0] if len(values) == 1 else values
    except ValueError:
        pass
    try:
        return _literal(parse_expression(text))
    except (SyntaxError, LimitExceeded):
        raise Unreadable from None


def _literal(node: ast.expr) -> Any:
    try:
        return DECODER.decode(json.dumps(Evaluator({}, _JSON_WORDS).evaluate(node)))
    except (ArithmeticError, LimitExceeded, LookupError, NameError, TypeError, ValueError):
        raise Unreadable from None


def read_calls(text: str, odd: Collection[str] = ()) -> WrittenCalls:
    """`odd` has the offered names that are none in Python. Raises Unreadable."""
    if _OPENING.search(text) and (tagged := _tagged(text, odd)).calls:
        return tagged
    if first := _FUNCTION.search(text):
        return WrittenCalls(text[: first.start()].strip(), _block(text[first.start() :]))
    words, *actions = _ACTION.split(text)
    if actions:
        pairs = zip(actions[::2], map(loose_value, actions[1::2]), strict=True)
        calls = [{"name": name, "arguments": each} for name, each in pairs]
        return WrittenCalls(words.strip().removeprefix("Thought:").strip(), calls)
    return WrittenCalls("", _block(text, odd))


def _tagged(text: str, odd: Collection[str]) -> WrittenCalls:
    """A last tag may be left open."""
    simple = text.count("<") == 2 and text.startswith("<") and text.endswith(">")
    masked = text if simple else without_arguments(text)
    words, calls, position = [], [], 0
    while opening := _OPENING.search(masked, position):
        words.append(text[position : opening.start()])
        following = _OPENING.search(masked, opening.end())
        end = following.start() if following else len(text)
        closing = _CLOSING.search(masked, opening.end(), end)
        block = text[opening.end() : closing.start() if closing else end]
        # A tag may only wrap the tags of the calls.
        calls += _block(block, odd) if block.strip() or closing or not following else []
        position = closing.end() if closing else end
    return WrittenCalls(_CLOSING.sub("", "".join([*words, text[position:]])).strip(), calls)


def _block(text: str, odd: Collection[str] = ()) -> list[Any]:
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    if text.startswith("<") or (text[:1] not in "{[" and "<arg_key>" in text):
        return _elements(text)
    try:
        value = loose_value(_QUOTED_ARGUMENTS.sub(r"\1\2\3", text) if "'{" in text else text)
    except Unreadable:
        return _python_calls(text, odd)
    if not value:
        raise Unreadable
    return value if isinstance(value, list) else [value]


def _python_calls(text: str, odd: Collection[str]) -> list[Any]:
    try:
        tree = parse_calls(text, odd)
    except (SyntaxError, LimitExceeded):
        raise Unreadable from None
    calls = []
    for node in tree.elts if isinstance(tree, ast.List | ast.Tuple) else [tree]:
        if not isinstance(node, ast.Call) or node.args:
            raise Unreadable
        arguments = {each.arg: _literal(each.value) for each in node.keywords}
        if None in arguments or len(arguments) < len(node.keywords):
            raise Unreadable
        calls.append({"name": ast.unparse(node.func), "arguments": arguments})
    return calls


def _elements(text: str) -> list[Any]:
    """Calls in XML, whose arguments are elements or one JSON object."""
    calls, position = [], 0
    while position < len(text):
        if named := _FUNCTION.match(text, position):
            name, position = named[1], named.end()
        elif not position and (position := text.find("<arg_key>")) > 0:
            name = text[:position].strip()
        else:
            raise Unreadable
        call: dict[str, Any] = {"name": name, "arguments": {}, UNTYPED: True}
        if text.startswith("{", position):
            try:
                arguments, position = DECODER.raw_decode(text, position)
            except ValueError:
                raise Unreadable from None
            call = {"name": name, "arguments": arguments}
        while each := _PARAMETER.match(text, position):
            key, value = each.group(1, 2) if each[1] else each.group(3, 4)
            call["arguments"][key], position = value, each.end()
        ending = _END_OF_FUNCTION.match(text, position)
        position = ending.end() if ending else position
        calls.append(call)
    return calls
