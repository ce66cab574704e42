"""Reads Python call syntax by the official checker's rules."""

import ast
from collections.abc import Collection
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.literals import Evaluator, parse_calls
from pytest_bfcl.core.records import Call


def parse_python_calls(text: str, strict: bool = False, odd: Collection[str] = ()) -> list[Call]:
    """With `strict`, a call means what it means in Python, and nothing in it is dropped."""
    tree = parse_calls(text, odd)
    nodes = tree.elts if isinstance(tree, ast.List | ast.Tuple | ast.Set) else [tree]
    evaluator = Evaluator()
    calls = []
    for node in nodes:
        if not isinstance(node, ast.Call):
            raise ReplyError("expected a list of calls")
        if strict:
            calls.append(_literal_call(node, evaluator))
        else:
            calls.append(Call(_function_name(node.func), _keywords(node, evaluator)))
    return calls


def _literal_call(call: ast.Call, evaluator: Evaluator) -> Call:
    name, keys = _function_name(call.func), [each.arg for each in call.keywords]
    if name != _source(call.func):
        raise ReplyError("a function's name is an expression")
    if call.args or None in keys:
        raise ReplyError(f"{name} has a positional argument, and each needs name=value")
    if len(set(keys)) < len(keys):
        raise ReplyError(f"{name} has an argument twice")
    try:
        return Call(name, {each.arg: evaluator.evaluate(each.value) for each in call.keywords})
    except NameError as cause:
        raise ReplyError(f"an argument of {name} is no literal: {cause}") from None


def _function_name(node: ast.expr) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        parts.append(node.id)
    return ".".join(reversed(parts))


def _keywords(call: ast.Call, evaluator: Evaluator) -> dict[Any, Any]:
    """Positional arguments are dropped."""
    return {keyword.arg: _value(keyword.value, evaluator) for keyword in call.keywords}


def _value(node: ast.expr | None, evaluator: Evaluator) -> Any:
    match node:
        case ast.Constant():
            return "..." if node.value is ... else evaluator.evaluate(node)
        case ast.UnaryOp(operand=ast.Constant() as operand):
            # Any sign negates, `+` and `not` too.
            return -evaluator.evaluate(operand)
        case ast.List(elts=items):
            return [_value(item, evaluator) for item in items]
        case ast.Tuple(elts=items):
            return tuple(_value(item, evaluator) for item in items)
        case ast.Dict(keys=keys, values=values):
            pairs = zip(keys, values, strict=True)
            return {_value(key, evaluator): _value(value, evaluator) for key, value in pairs}
        case ast.BinOp():
            return evaluator.evaluate(node)
        case ast.Name(id=name):
            return name
        case ast.Call(keywords=[]):
            return _source(node)
        case ast.Call():
            return {_function_name(node.func): _keywords(node, evaluator)}
        case ast.Subscript(value=container, slice=index):
            return f"{_source(container)}[{_source(index)}]"
    raise ReplyError(f"an argument's syntax is not supported: {type(node).__name__}")


def _source(node: ast.expr) -> str:
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, int):
            limits.require(each.value.bit_length(), limits.INTEGER_BITS, "an integer's bit length")
    return ast.unparse(node)
