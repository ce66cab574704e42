"""BFCL's stock system prompt, and the variants of it and of the reply in `format_sensitivity`."""

import ast
import json
import re
from collections.abc import Callable, Sequence
from typing import Any
from xml.etree import ElementTree

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.literals import parse_expression
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.schemas.type_names import SCALAR_TYPES
from pytest_bfcl.entries.benchmark.official import STOCK_VARIANT, prompt_texts
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.formats import function_docs
from pytest_bfcl.formats.python_syntax import parse_python_calls
from pytest_bfcl.formats.reading import as_calls, between, call_pairs
from pytest_bfcl.formats.schemas import shown_functions

_TAG = ("<TOOLCALL>", "</TOOLCALL>")
_XML_ROOT = ("<functions>", "</functions>")


def _choices(variant: str) -> dict[str, str]:
    return dict(choice.split("=") for choice in variant.split("&"))


def stock_system_prompt(entry: Entry) -> str:
    texts, functions = prompt_texts(entry.version), shown_functions(entry)
    if not get_release(entry.version).composes_prompt:
        return str(texts.DEFAULT_SYSTEM_PROMPT.format(functions=functions))
    choices = _choices(entry.variant or STOCK_VARIANT)
    parts = texts.PROMPT_STYLE_TEMPLATES[choices["style"]]
    reply_format, doc_style = choices["ret_fmt"], choices["func_doc_fmt"]
    how = parts["tool_call_with_tag" if choices["tool_call_tag"] == "True" else "tool_call_no_tag"]
    if not entry.bfcl_prompt:
        listed = function_docs.as_json(functions, ascii_only=False)
    else:
        listed = function_docs.STYLES[doc_style](functions)
    filled = parts | {
        "tool_call_format": how.format(
            output_format=texts.OUTPUT_FORMAT_MAPPING[reply_format],
            param_types=texts.PARAM_TYPE_MAPPING[reply_format],
        ),
        "available_tools": parts["available_tools"].format(format=doc_style, functions=listed),
    }
    return str(texts.PROMPT_TEMPLATE_MAPPING[choices["prompt_fmt"]].format_map(filled))


def _inside(text: str, markers: tuple[str, str]) -> str:
    for found in between(text, *markers):
        return found
    raise ReplyError(f"the reply has no {markers[0]} section")


def parse(text: str, variant: str) -> list[Call]:
    choices = _choices(variant)
    if choices["tool_call_tag"] == "True":
        text = _inside(text, _TAG).strip()
    if choices["ret_fmt"] == "python":
        return parse_python_calls(text.strip("'"))
    if choices["ret_fmt"] == "json":
        return _parse_json(text)
    return _parse_xml(text, verbose=choices["ret_fmt"] == "verbose_xml")


def _parse_json(text: str) -> list[Call]:
    """Reads from the first `[{` to the first `}]`, else between the outermost brackets."""
    if 0 <= text.find("[") < text.rfind("]"):
        text = text[text.find("[") : text.rfind("]") + 1]
    opening = re.search(r"\[\s*\{", text)
    closing = opening and re.compile(r"\}\s*\]").search(text, opening.end())
    if opening and closing:
        text = text[opening.start() : closing.end()]
    try:
        objects = [each for each in json.loads(text) if isinstance(each, dict)]
    except json.JSONDecodeError:
        return []
    return as_calls(call_pairs(objects, "function", "parameters"))


def _literal(text: str) -> Any:
    return ast.literal_eval(parse_expression(text.lstrip(" \t")))


_XML_TYPES: dict[str, Callable[[str], Any]] = {
    "integer": int,
    "float": float,
    "boolean": lambda text: text.lower() == "true",
    "null": lambda text: None,
    **dict.fromkeys(("array", "tuple", "object", "dict"), _literal),
}


def _parse_xml(text: str, verbose: bool) -> list[Call]:
    # The document starts at its root element, so it has no DTD and can define no entity.
    root = ElementTree.fromstring(_inside(text, _XML_ROOT).join(_XML_ROOT))
    calls = []
    for function in root.findall("function"):
        holder = function.find("params") if verbose else None
        arguments = {}
        for parameter in (function if holder is None else holder).findall("param"):
            name = parameter.get("name") if verbose else parameter.attrib["name"]
            value = parameter.get("value", "") if verbose else (parameter.text or "").strip()
            arguments[name] = _XML_TYPES.get(parameter.get("type", ""), str)(value)
        calls.append(Call(function.attrib["name"], arguments))
    return calls


_XML_TYPE_NAMES = SCALAR_TYPES | {float: "float", dict: "dict"}


def _write_xml(calls: Sequence[Call], verbose: bool) -> str:
    root = ElementTree.Element("functions")
    for call in calls:
        function = ElementTree.SubElement(root, "function", name=call.name)
        for name, value in call.arguments.items():
            declared = _XML_TYPE_NAMES.get(type(value), "array")
            parameter = ElementTree.SubElement(function, "param", name=name, type=declared)
            if verbose:
                parameter.set("value", str(value))
            else:
                parameter.text = str(value)
    return ElementTree.tostring(root, encoding="unicode")


def write(calls: Sequence[Call], variant: str) -> str:
    choices = _choices(variant)
    if choices["ret_fmt"] == "python":
        text = f"[{', '.join(map(str, calls))}]"
    elif choices["ret_fmt"] == "json":
        text = json.dumps([{"parameters": call.arguments, "function": call.name} for call in calls])
    else:
        text = _write_xml(calls, verbose=choices["ret_fmt"] == "verbose_xml")
    return text.join(_TAG) if choices["tool_call_tag"] == "True" else text
