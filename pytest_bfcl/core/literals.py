"""Reads Python expressions from untrusted text, and works out their values without running them."""

import ast
import copy
import math
import operator
import re
import sys
import threading
import unicodedata
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from keyword import iskeyword
from numbers import Number
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded

_ALIAS = "_odd_name_"
# A string that is never closed runs to the end, so that no text is searched twice.
_STRING = "|".join(rf"{q}(?:\\.|(?!{q}).)*(?:{q}|\Z)" for q in ('"""', "'''", '"', "'"))
_FILENAME = "<model reply>"
# CPython's AST builder keeps its recursion depth in state that threads share.
_PARSING = threading.Lock()
_LONG_TEXT = 10_000
_PLAIN_NUMBERS = (int, float, complex)

_BINARY: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.BitAnd: operator.and_,
}
_UNARY: dict[type, Callable[[Any], Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
}
_COLLECTIONS: dict[type, Callable[[Any], Any]] = {ast.List: list, ast.Tuple: tuple, ast.Set: set}
_WIDE_FORMAT = re.compile(r"%[^a-zA-Z%]{0,20}(\d{4}|\*)|%[^a-zA-Z%]{21}|%\(")


def odd_names(docs: Iterable[Mapping[str, Any]]) -> frozenset[str]:
    """The names of functions and parameters that Python would not take, such as `get-sum`."""
    names = set()
    for doc in docs:
        if not all(map(_is_name, doc["name"].split("."))):
            names.add(doc["name"])
        names.update(
            e for e in (doc.get("parameters") or {}).get("properties", ()) if not _is_name(e)
        )
    return frozenset(filter(None, names))


def _is_name(text: str) -> bool:
    # Python would read some letters as others.
    is_kept = text.isascii() or unicodedata.is_normalized("NFKC", text)
    return text.isidentifier() and not iskeyword(text) and is_kept


def parse_calls(text: str, odd: Collection[str]) -> ast.expr:
    """`parse_expression`, where functions and parameters may also have the `odd` names."""
    if not (present := sorted((each for each in odd if each in text), key=len, reverse=True)):
        return parse_expression(text)
    names = rf"(?<![^\s,(\[])({'|'.join(map(re.escape, present))})(?=\s*(?:\(|=(?!=)))"

    def alias(found: re.Match[str]) -> str:
        return f"{_ALIAS}{present.index(found[1])}" if found[1] else found[0]

    tree = parse_expression(re.sub(f"{names}|{_STRING}", alias, text, flags=re.DOTALL))
    by_alias = {f"{_ALIAS}{number}": name for number, name in enumerate(present)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = by_alias.get(node.id, node.id)
        elif isinstance(node, ast.keyword) and node.arg:
            node.arg = by_alias.get(node.arg, node.arg)
    return tree


def parse_expression(text: str) -> ast.expr:
    """Raises SyntaxError and nothing else, whatever the text and the warning filters."""
    try:
        with _PARSING:
            try:
                return _parse(text)
            except (SyntaxError, SystemError):
                # Again, for pytest may have swapped the filters or used `ast` on its own thread.
                return _parse(text)
    except (ValueError, RecursionError, MemoryError) as cause:
        raise SyntaxError(str(cause) or "too complex to parse") from None


def _parse(text: str) -> ast.expr:
    if "\\" in text or len(text) > _LONG_TEXT or re.search(r"[\d.][a-z]", text):
        _ignore_warnings()
    if sys.version_info < (3, 11) and len(text) > _LONG_TEXT:
        # Python 3.10 crashes on building a very deep tree; compiling checks the depth first.
        compile(text, _FILENAME, "eval", dont_inherit=True)
    return ast.parse(text, _FILENAME, "eval").body


def _ignore_warnings() -> None:
    """Under `-W error`, an odd escape in a reply must not change its verdict."""
    module = warnings.filters[0][3] if warnings.filters else None
    if getattr(module, "pattern", None) != _FILENAME:
        warnings.filterwarnings("ignore", module=_FILENAME)


def require_bounded_power(base: object, exponent: object) -> None:
    # The math tools return Decimal and mpmath numbers, whose powers have no useful bound.
    if any(isinstance(n, Number) and not isinstance(n, _PLAIN_NUMBERS) for n in (base, exponent)):
        raise LimitExceeded("a power of a number with arbitrary precision is over the limit")
    if isinstance(base, int) and isinstance(exponent, int) and abs(base) > 1 and exponent > 0:
        bits = min(exponent, limits.INTEGER_BITS + 1) * math.log2(abs(base))
        limits.require(bits, limits.INTEGER_BITS, "the number of bits in a power")


def _size(value: object) -> int:
    """How long the value is when written out, roughly. Counts a repeated item each time."""
    total, pending = 0, [value]
    while pending and total <= limits.SEQUENCE_LENGTH:
        item = pending.pop()
        if isinstance(item, str | bytes):
            total += len(item) + 1
        elif isinstance(item, int):
            total += item.bit_length() // 64 + 1
        else:
            total += 1
            if isinstance(item, dict):
                pending += item.items()
            elif isinstance(item, list | tuple | set):
                pending += item
    return total


def _bounded_sum(items: Any) -> Any:
    # No start value, with which it would join lists in quadratic time.
    return sum(items)


def _bounded_round(number: Any, ndigits: Any = None) -> Any:
    limits.require(abs(ndigits or 0), limits.DIGITS_OF_PRECISION, "the number of digits")
    return round(number, ndigits)


def _bounded_pow(base: Any, exp: Any) -> Any:
    require_bounded_power(base, exp)
    return base**exp


def _bounded_int(value: Any = 0) -> int:
    limits.require(_size(value), limits.DIGITS_OF_PRECISION, "the number of digits")
    return int(value)


PURE_FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "abs": abs,
    "float": float,
    "int": _bounded_int,
    "len": len,
    "max": max,
    "min": min,
    "pow": _bounded_pow,
    "round": _bounded_round,
    "str": lambda value="": str(value),
    "sum": _bounded_sum,
}


class Evaluator:
    """Literals, arithmetic on them, the given `values`, and calls to the given `functions`.

    Anything else raises what Python would for an undefined name, or ValueError. Work and sizes
    are bounded by LimitExceeded.
    """

    def __init__(
        self,
        functions: Mapping[str, Callable[..., Any]] = PURE_FUNCTIONS,
        values: Mapping[str, Any] | None = None,
    ) -> None:
        self._functions = functions
        self._values = values or {}
        self._work = limits.Budget(limits.EVALUATION_STEPS, "the work to evaluate an expression")

    def evaluate(self, node: ast.expr, depth: int = 0) -> Any:
        if isinstance(node, ast.Constant):
            return _small(node.value)
        limits.require(depth, 4 * limits.NESTING, "the nesting of an expression")
        self._work.spend(1)
        depth += 1
        match node:
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return _COLLECTIONS[type(node)](self.evaluate(item, depth) for item in items)
            case ast.Dict(keys=keys, values=values) if None not in keys:
                return {
                    self.evaluate(key, depth): self.evaluate(value, depth)
                    for key, value in zip(filter(None, keys), values, strict=True)
                }
            case ast.UnaryOp(op=unary, operand=operand):
                return _UNARY[type(unary)](self.evaluate(operand, depth))
            case ast.BinOp(left=left, op=binary, right=right) if type(binary) in _BINARY:
                return self._apply(binary, self.evaluate(left, depth), self.evaluate(right, depth))
            case ast.Subscript(value=container, slice=index):
                return self.evaluate(container, depth)[self.evaluate(index, depth)]
            case ast.Name() | ast.Attribute():
                return self._look_up(node, self._values, depth)
            case ast.Call():
                return self._call(node, depth)
        raise ValueError(f"{type(node).__name__} is not a literal")

    def _look_up(self, node: ast.expr, table: Mapping[str, Any], depth: int) -> Any:
        parts = []
        while isinstance(node, ast.Attribute):
            parts.append(node.attr)
            node = node.value
        if not isinstance(node, ast.Name):
            self.evaluate(node, depth)
            raise ValueError("only a tool can be called")
        name = ".".join([node.id, *reversed(parts)])
        if name not in table:
            raise NameError(f"name {node.id!r} is not defined")
        return table[name]

    def _call(self, node: ast.Call, depth: int) -> Any:
        function = self._look_up(node.func, self._functions, depth)
        arguments = [self.evaluate(argument, depth) for argument in node.args]
        keywords = {}
        for keyword in node.keywords:
            if keyword.arg is None:
                raise ValueError("** is not a literal")
            keywords[keyword.arg] = self.evaluate(keyword.value, depth)
        result = function(*arguments, **keywords)
        if depth == 1:
            return result
        self._work.spend(_size(result))
        # A tool's record that was stored in its other records could grow exponentially.
        return copy.deepcopy(result) if type(result) in (dict, list) else result

    def _apply(self, op: ast.operator, left: Any, right: Any) -> Any:
        if isinstance(op, ast.Pow):
            require_bounded_power(left, right)
        elif isinstance(op, ast.LShift) and isinstance(right, int):
            limits.require(right, limits.INTEGER_BITS, "the number of bits in a shift")
        elif isinstance(op, ast.Mod) and isinstance(left, str | bytes):
            if _WIDE_FORMAT.search(str(left)):
                raise LimitExceeded("the width of a % format is over the limit")
        elif isinstance(op, ast.Mult):
            for sequence, times in ((left, right), (right, left)):
                if isinstance(sequence, str | bytes | list | tuple) and isinstance(times, int):
                    size = _size(sequence) * times
                    limits.require(size, limits.SEQUENCE_LENGTH, "the size of a repeated value")
        result = _small(_BINARY[type(op)](left, right))
        self._work.spend(_size(result))
        return result


def _small(value: Any) -> Any:
    if isinstance(value, int):
        limits.require(value.bit_length(), limits.INTEGER_BITS, "the number of bits in an integer")
    return value
