"""Reads one Java or JavaScript call with tree-sitter. Arguments stay source text."""

import ctypes
import importlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call, Language
from pytest_bfcl.formats.reading import WRONG_SHAPE

if TYPE_CHECKING:
    from tree_sitter import Node

_CAPSULE_NAME = b"tree_sitter.Language"
_JAVA_QUOTED = ("string_literal", "character_literal")
_JAVA_AS_WRITTEN = (*_JAVA_QUOTED, "class_literal", "method_invocation")


def _parser(language: Language) -> Any:
    """Supports tree-sitter 0.21, which an installed `bfcl_eval` requires, and later versions.

    The pinned grammars give an address, and later versions need it wrapped in a capsule.
    """
    tree_sitter: Any = importlib.import_module("tree_sitter")
    address = importlib.import_module(f"tree_sitter_{language}").language()
    if hasattr(tree_sitter.Language, "build_library"):
        parser = tree_sitter.Parser()
        parser.set_language(tree_sitter.Language(address, language))
        return parser
    signature = ctypes.PYFUNCTYPE(
        ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
    )
    capsule = signature(("PyCapsule_New", ctypes.pythonapi))(address, _CAPSULE_NAME, None)
    return tree_sitter.Parser(tree_sitter.Language(capsule))


def parse_foreign_call(source: str, language: Language) -> list[Call]:
    limits.require(len(source), limits.JAVA_OR_JS_CALL_CHARACTERS, "the length of a call")
    root = _parser(language).parse(source.encode()).root_node
    # A missing token, such as the closing semicolon, is no error here.
    if root.has_error and _first(root, "ERROR"):
        raise ReplyError(f"not valid {language} syntax")
    call = _java_call(root, source) if language == "java" else _javascript_call(root)
    if call is None:
        raise ReplyError("the reply holds no call", WRONG_SHAPE)
    return [call]


def _first(root: "Node", node_type: str) -> "Node | None":
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type == node_type:
            return node
        pending += reversed(node.children)
    return None


def _arguments(
    nodes: Iterable["Node"],
    unnamed_types: tuple[str, ...],
    name_of: Callable[["Node"], str],
    value_of: Callable[["Node"], str],
) -> dict[Any, str]:
    """An unnamed argument counts, under the name None, only if it is of one of `unnamed_types`."""
    arguments: dict[Any, str] = {}
    for node in nodes:
        if node.type == "assignment_expression":
            name, value = name_of(node.children[0]), node.children[2]
        elif node.type in unnamed_types:
            name, value = None, node
        else:
            continue
        if name in arguments:
            raise ReplyError("two arguments have the same name, or none")
        arguments[name] = value_of(value)
    return arguments


def _java_call(root: "Node", source: str) -> Call | None:
    def text(node: "Node") -> str:
        # Like the official parser, this slices by byte offsets, so non-ASCII text shifts the rest.
        return source[node.start_byte : node.end_byte]

    def child_of(node: "Node", field: str) -> "Node":
        child = node.child_by_field_name(field)
        if child is None:
            raise ReplyError(f"a Java expression has no {field}")
        return child

    def compact(node: "Node") -> str:
        if node.type == "array_creation_expression":
            return f"new {compact(child_of(node, 'type'))}[]{compact(child_of(node, 'value'))}"
        if node.type == "object_creation_expression":
            given = child_of(node, "arguments").children
            listed = ", ".join(compact(each) for each in given if each.type not in (",", "(", ")"))
            return f"new {compact(child_of(node, 'type'))}({listed})"
        if node.type in _JAVA_AS_WRITTEN or not node.children:
            return text(node)
        return "".join(map(compact, node.children))

    def value(node: "Node") -> str:
        return text(node)[1:-1] if node.type in _JAVA_QUOTED else compact(node)

    call = _first(root, "method_invocation")
    if call is None:
        return None
    name = ".".join(
        text(node) for node in map(call.child_by_field_name, ("object", "name")) if node
    )
    given = child_of(call, "arguments").children
    return Call(name, _arguments(given, ("identifier", "class_literal"), text, value))


def _javascript_call(root: "Node") -> Call | None:
    def text(node: "Node") -> str:
        return (node.text or b"").decode()

    def value(node: "Node") -> str:
        source = text(node)
        return source[1:-1] if source[:1] in ("'", '"') and source[-1] == source[0] else source

    for statement in root.children:
        for node in statement.children if statement.type == "expression_statement" else ():
            if node.type == "call_expression":
                function, given = node.children[:2]
                arguments = _arguments(given.children, ("identifier", "true"), text, value)
                return Call(text(function), arguments)
    return None
