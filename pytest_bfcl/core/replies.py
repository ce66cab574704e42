"""The one reading of what a reply holds beside the calls that its format read.

Every search here takes time linear in the text.
"""

import ast
import json
import re
import zlib
from collections.abc import Sequence

from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.literals import parse_expression
from pytest_bfcl.core.records import Entry, Holds, Json, Reply, Step, parameters_of

CONTROL_TOKEN = re.compile(r"<[|｜]|[|｜]>|\[(TOOL_CALLS|ARGS|CALL_ID)\]|</?(tool|arg|func|think)")
# What marks a call in some model's syntax, whichever function it names.
_MARKUP = re.compile(
    r"</?(?:\w{1,20}:)?(?:tool_?(?:calls?|use|code)\b|function(?:_?calls?\b|=|\s+name=)|invoke\s)"
    r"|<[|｜](?:tool.?call|python_(?:tag|start)|start_action|action_start|call[|｜]|plugin)"
    r"|<start_function_call>|\[/?TOOL_(?:CALLS?|REQUEST)\]|\bfunctools\[|```tool_(?:code|call)"
    r"|to=functions\.|(?:commentary|analysis|assistant) ?to=\w|^ {0,8}Action Input:"
    r"|<(?:tool_?c|function_?c|\|tool)\w{0,8}\Z",
    re.IGNORECASE | re.MULTILINE,
)
_NAME = r"[^\W\d][\w./-]{0,127}"
_START = r"(?<![\w./-])"
_PYTHON_CALL = re.compile(
    rf"(?P<listed>\[\s{{0,8}})?{_START}(?P<name>{_NAME})\(\s{{0,40}}"
    r"""(?:(?P<keyword>[\w-]{1,80}\s?=(?!=)|\*\*)|(?P<value>["'\d{\[-]|\Z)|(?P<empty>\)))?"""
)
# A name in the place where JSON, XML, YAML or ReAct have the function's.
_NAME_KEY = r"(?:name|tool|function|action|recipient)(?:_name)?"
_NAMED = re.compile(
    rf"""\b{_NAME_KEY}["']?\s{{0,8}}[:=]\s{{0,8}}["'](?P<quoted>{_NAME})["']"""
    rf"|^[ *-]{{0,8}}{_NAME_KEY}: {{0,8}}(?P<labelled>{_NAME})[ \t]{{0,8}}$"
    rf"""|{_START}(?P<before>{_NAME})(?:["'],|["']?\s{{0,8}}:?)\s{{0,8}}\{{"""
    rf"|<(?P<tag>{_NAME})[\s/>]",
    re.IGNORECASE | re.MULTILINE,
)
_ARGUMENTS_KEY = re.compile(r"""["'](?:arguments|parameters|args|action_input)["']\s{0,8}:""")
_KEY = re.compile(r"""["']([\w.-]{1,100})["']\s{0,8}:""")
_FENCE = r"\s*(?:```\w*\s*|<\|python_tag\|>)?"
_OPENS_A_CALL = re.compile(rf"""{_FENCE}(?:\[\s*(?:[\w.]+(?:\(|$)|[{{"]|$)|\{{|[\w.]+\(|<tool_c)""")
# The text ends just as a call begins.
_BARELY_BEGUN = re.compile(r"""(?:\[\s{0,8}[^\W\d][\w.]*|\[|\{\s{0,8}(?:["']\w*["']?:?)?)\Z""")
_EMPTY_LIST = re.compile(r"[\s`]*(?:(?<=`)[a-z]+\s*)?\[ ?\][\s`]*")
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""", re.DOTALL)
_SIGNS = re.compile(r"[({<\[:=]")
_NOT_IN_API_NAMES = re.compile(r"[^\w-]")
_MEANT_AS_DATA = re.compile(r"\s*(?:[{[]|[\w.]+\()")
_SPECIAL_TOKEN = re.compile(
    r"<[|｜][^<>]{1,40}[|｜]>|</s>|<eos>|<end_of_turn>|[\s\u200b-\u200f\ufeff]"
)
# An argument's text: quoted where a value stands, or between the tags of a parameter.
_ARGUMENT = re.compile(
    r"""(?<=[=:,\[(])\s{0,40}(?:\"{3}(?:(?!\"{3}).)*\"{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
    r"(?=\s{0,40}[,)}\]])"
    r"|<(?P<tag>parameter|param|arg_value)\b(?:(?!<(?P=tag)\b).)*?</(?P=tag)>",
    re.DOTALL,
)
_OPENING, _CLOSING = "<tool_call>", "</tool_call>"
_LONG_TEXT, _LONG_LINE = 20_000, 400
# Prose and calls shrink to about half when they are compressed, and a loop to far less.
_LOOP_CHARACTERS, _SHORTEST_LOOP, _LOOP_SIZE = 2000, 200, 0.2


def holdings(step: Step, entry: Entry, own_syntax: bool = True) -> Holds:
    """`own_syntax` is False if the format saw nothing of its own syntax in the text."""
    if step.holds is not None:
        return step.holds
    reply = step.reply
    text = (reply.text or "").strip()
    found = Holds.CUT_OFF if reply.cut_off else Holds(0)
    # Result files do not say why a reply ended. A server that counts tokens does.
    unreported = not reply.output_tokens
    if step.calls:
        return found | Holds.BROKEN_CALL if _dropped_blocks(step) else found
    if reply.tool_calls:
        cut = unreported and _left_open(reply.tool_calls[-1].arguments)
        return found | Holds.BROKEN_CALL | (Holds.CUT_OFF if cut else found)
    if reply.reasoning and not reply.cut_off:
        # A model that answers in words after it weighed a call has left nothing.
        left = reply.reasoning.rstrip().endswith(_CLOSING)
        if left or (not text and tries_to_call(reply.reasoning, entry.all_functions)):
            found |= Holds.CALL_IN_REASONING
    if len(text) < 100 and not _SPECIAL_TOKEN.sub("", text) and not _MARKUP.search(text):
        # A result file keeps an empty list of calls, and drops the words that came with it.
        dropped = reply.listed_no_calls and unreported and not entry.rules.exact
        return found | (Holds.WORDS if dropped else Holds.EMPTY)
    if len(text) < 100 and _EMPTY_LIST.fullmatch(text.replace("\n", "")):
        return found | Holds.EMPTY_LIST
    malformed = bool(step.unreadable and step.unreadable.kind == MalformedCall.kind)
    if not (malformed or tries_to_call(text, entry.all_functions)):
        return found | Holds.WORDS
    opens = _OPENS_A_CALL.match(text, 0, _LONG_LINE)
    if unreported and (opens or _OPENING in text) and _left_open(text):
        found |= Holds.CUT_OFF
    parsed = own_syntax if step.unreadable else _OPENING in text
    return found | (Holds.BROKEN_CALL if malformed or (opens and parsed) else Holds.FOREIGN_CALL)


def without_arguments(text: str) -> str:
    """Blanks out each argument's text and keeps all positions, since a tag in there is text."""
    return _ARGUMENT.sub(lambda found: "_" * len(found[0]), text)


def split_thinking(text: str) -> tuple[str, str]:
    """The thinking, and the rest. Some templates open the tag in the prompt themselves."""
    end = without_arguments(text).rfind("</think>") if "</think>" in text else -1
    if end < 0 and not text.lstrip().startswith("<think>"):
        return "", text
    thinking, rest = (text, "") if end < 0 else (text[:end], text[end + len("</think>") :])
    return thinking.split("<think>")[-1].strip("\n"), rest.lstrip("\n")


def has_call_markup(text: str) -> bool:
    """Whether the text has the tags or the JSON of a call, as a server's parser would take it."""
    return bool(_MARKUP.search(text) or (_ARGUMENTS_KEY.search(text) and _NAMED.search(text)))


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def repeats_itself(reply: Reply) -> bool:
    """Whether its end is a loop, which more tokens would only go on with."""
    text = "".join([reply.reasoning, reply.text or "", *(e.arguments for e in reply.tool_calls)])
    # Numbers may count up in a loop.
    end = re.sub(r"\d+", "0", text[-_LOOP_CHARACTERS:]).encode(errors="replace")
    return len(end) > _SHORTEST_LOOP and len(zlib.compress(end)) < len(end) * _LOOP_SIZE


def is_prose(text: str) -> bool:
    """Whether it begins and ends as words do, and has no markup of a call."""
    bracketed = text.rstrip().rstrip("`").rstrip().endswith((")]", "}"))
    return not (_OPENS_A_CALL.match(text, 0, _LONG_LINE) or bracketed or has_call_markup(text))


def is_data(text: str, functions: Sequence[Json]) -> bool:
    """Whether it is a structured answer: a mapping that is neither a call nor arguments."""
    parameters = {name for doc in functions for name in parameters_of(doc).properties}
    if not text.lstrip().startswith("{") or _left_open(text):
        return False
    names = [{"name": doc["name"]} for doc in functions]
    return not parameters.issuperset(_KEY.findall(text)) and not tries_to_call(text, names)


def _plain_name(name: str) -> str:
    return _NOT_IN_API_NAMES.sub("_", name.removeprefix("functions."))


def tries_to_call(text: str, functions: Sequence[Json]) -> bool:
    """In any syntax, whole or broken. Naming a function, as in `area(base, height)`, is no try."""
    if not _SIGNS.search(text):
        return False
    if has_call_markup(text) or _BARELY_BEGUN.search(text[-_LONG_LINE:].rstrip()):
        return True
    offered = {_plain_name(doc["name"]) for doc in functions}
    for call in _PYTHON_CALL.finditer(text) if "(" in text else ():
        if call["keyword"] or (call["listed"] and (call["empty"] or not call.start())):
            return True
        if _plain_name(call["name"]) in offered and (
            call["value"] is not None or call["listed"] or _stands_alone(text, call)
        ):
            return True
    if any(" " in doc["name"] and f"{doc['name']}(" in text for doc in functions):
        return True
    if any(_plain_name(each[each.lastgroup or 0]) in offered for each in _NAMED.finditer(text)):
        return True
    # Some servers leave only the arguments.
    keys = set(_KEY.findall(text)) if text.lstrip().startswith("{") else set()
    needed = (parameters_of(doc).required for doc in functions if keys)
    return any(each and keys.issuperset(each) for each in needed)


def mentions(reply: Reply, function: str) -> bool:
    said = " ".join([reply.reasoning, reply.text or "", *(each.name for each in reply.tool_calls)])
    return bool(re.search(rf"(?<![^\W_]){re.escape(function.rpartition('.')[2])}\b", said))


def calls_only_others(text: str, functions: Sequence[str]) -> bool:
    """Whether the calls that are written in the text are known to be of none of these."""
    names = {each["quoted"] or each["labelled"] for each in _NAMED.finditer(text)}
    names |= {each["name"] for each in _PYTHON_CALL.finditer(text)}
    written = set(map(_plain_name, filter(None, names)))
    return bool(written) and written.isdisjoint(map(_plain_name, functions))


def _stands_alone(text: str, call: re.Match[str]) -> bool:
    """Whether the call is a line of its own, or ends its line and has no parameter to name."""
    before = text[max(call.start() - _LONG_LINE, 0) : call.start()].rpartition("\n")[2]
    rest = text[call.end("name") : call.end() + _LONG_LINE].partition("\n")[0].rstrip("`; ")
    return rest.endswith(")") and rest.count(")") == 1 and (rest == "()" or not before.strip("` "))


def _left_open(text: str) -> bool:
    if text.count(_OPENING) > text.count(_CLOSING):
        return True
    if len(text) > _LONG_TEXT:
        return not text.rstrip().endswith((")", "]", "}", ">", "`"))
    bare = _STRING.sub("", text)
    unclosed = sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
    # A reply that ends as a call does and lacks one bracket was miscounted, not cut.
    return unclosed > text.rstrip().endswith((")]", "}]", "}}", ">"))


def _dropped_blocks(step: Step) -> bool:
    """Whether the text has more tagged calls than were read."""
    tags = 0 if step.reply.tool_calls else (step.reply.text or "").count(_OPENING)
    return tags > len(step.calls) and tags > len(step.calls) + str(step.calls).count(_OPENING)


def dropped_in_reading(step: Step) -> str:
    """Says what the official readers drop without a word, which would leave a failure a riddle."""
    text = step.reply.text or ""
    if len(text) > _LONG_TEXT or step.reply.tool_calls:
        return ""
    if _dropped_blocks(step) and (why := _broken_block(text)):
        return why
    if step.calls and "(" in text and _has_positional_arguments(text):
        return "the reply has positional arguments, which are ignored: each needs name=value"
    return ""


def _broken_block(text: str) -> str:
    for block, closed, _ in (rest.partition(_CLOSING) for rest in text.split(_OPENING)[1:]):
        # Some formats have XML or a bare name between these tags.
        if not _MEANT_AS_DATA.match(block):
            continue
        try:
            json.loads(block.strip())
        except (ValueError, RecursionError) as cause:
            return f"the text inside {_OPENING} is not valid JSON ({cause}), so it is no call"
        if not closed:
            return f"{_OPENING} is never closed"
        if not block[0] == block[-1] == "\n":
            return f"the format hermes needs a line break after {_OPENING} and before {_CLOSING}"
    return ""


def _has_positional_arguments(text: str) -> bool:
    try:
        tree = parse_expression(text.strip("`\n "))
    except SyntaxError:
        return False
    nodes = tree.elts if isinstance(tree, ast.List | ast.Tuple) else [tree]
    return any(isinstance(node, ast.Call) and node.args for node in nodes)
