"""The `names` twin: functions and parameters get other names that mean the same."""

import ast
import keyword
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pytest_bfcl.core import answers
from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import CALLS, Entry, Json, Turn
from pytest_bfcl.core.twins import Renamed
from pytest_bfcl.entries.reference import expected_functions
from pytest_bfcl.generate.twins.edits import (
    WORD,
    Edit,
    asked_text,
    texts_in,
    word_set,
    word_table,
    words_of_name,
)
from pytest_bfcl.tools.official import REFUSED_NAMES

_NAME = re.compile(r"[A-Za-z_]\w*(?:[.-]\w+)*", re.ASCII)
_QUOTED = re.compile(r"""['"`](\w+)['"`]|(\w+)[(=]""")
# A name with one of these cannot be mistaken for a word of the sentence.
_LIKE_CODE = re.compile(r"[_.0-9]|[a-z][A-Z]")
# These tie a schema's rules to its keys.
_BY_KEY = ("$ref", "allOf", "anyOf", "oneOf", "not", "if", "dependentRequired", "dependencies")


class _Doc(NamedTuple):
    parameters: tuple[str, ...]
    # The names that its texts use: those that can be replaced there, and those that cannot.
    mentions: frozenset[str]
    quoted: frozenset[str]


@once_per_doc
def _read(doc: Json) -> _Doc:
    schema = doc.get("parameters") or {}
    properties = schema.get("properties") or {}
    plain = schema.keys().isdisjoint(_BY_KEY) and "'#/properties/" not in repr(schema)
    text = "\n".join(texts_in([doc.get("description"), properties, doc.get("response")]))
    commands = word_set("shell_commands")
    mentions = frozenset(e for e in _NAME.findall(text) if _LIKE_CODE.search(e) or e in commands)
    quoted = {one or other for one, other in _QUOTED.findall(text)} - mentions
    # Such as ListExports for list_exports, which no replacement would find.
    own = {doc["name"], *properties}
    spellings = {words_of_name(each) for each in mentions - own}
    quoted |= {each for each in own if words_of_name(each.rpartition(".")[2]) in spellings}
    return _Doc(tuple(properties) * plain, mentions, frozenset(quoted))


def _joined(first: str, second: str, like: str) -> str:
    """In the style of the name `like`."""
    if "_" in like or "-" in like or like.islower():
        return f"{first}{'-' if '-' in like else '_'}{second}"
    joined = first + second[0].upper() + second[1:]
    return joined[0].upper() + joined[1:] if like[0].isupper() else joined


def _with_synonym(
    name: str, table: Mapping[str, list[str]], seed: int, skip: int = 0
) -> str | None:
    """Replaces the first word after `skip` that has one, in the last part of a dotted name."""
    start = name.rfind(".") + 1
    for found in WORD.finditer(name, max(start, skip)):
        word = found[0]
        leads = found.start() == start or re.search("[0-9]_$", name[: found.start()])
        if table is word_table("verbs") and word.lower() in word_set("also_nouns") and not leads:
            continue
        others = set(words_of_name(name[start:])) - {word.lower()}
        options = [e for e in table.get(word.lower(), ()) if others.isdisjoint(e.split())]
        if options:
            words = options[zlib.crc32(f"{seed} {word.lower()}".encode()) % len(options)].split()
            camel = re.search("[a-z][A-Z]", name[start:])
            new = words[0] + "".join(e.title() if camel else f"_{e}" for e in words[1:])
            if word[0].isupper():
                new = new.upper() if name[start:].isupper() else new[0].upper() + new[1:]
            return name[: found.start()] + new + name[found.end() :]
    return None


@lru_cache(maxsize=16384)
def _function_name(name: str, verb: str, seed: int) -> str:
    """`verb` is the first word of the function's description."""
    if new := _with_synonym(name, word_table("verbs"), seed):
        return new
    # A noun before the last word may name the backend, as it does in the other functions' names.
    start = max((each.start() for each in WORD.finditer(name)), default=0)
    if new := _with_synonym(name, word_table("nouns"), seed, start):
        return new
    module, dot, last = name.rpartition(".")
    if not last:
        return name
    verb = next((e for e in (verb, verb[:-1], verb[:-2]) if e in word_set("plain_verbs")), "")
    has_verb = not verb or verb in words_of_name(last)
    return module + dot + (_joined(last, "tool", last) if has_verb else _joined(verb, last, last))


@lru_cache(maxsize=16384)
def _parameter_name(name: str, seed: int) -> str | None:
    if name in word_set("fixed_parameters") or "." in name:
        return None
    return _with_synonym(name, word_table("nouns"), seed)


@lru_cache(maxsize=16384)
def _meaning(name: str) -> tuple[str, ...]:
    """Equal for two names that differ only by synonyms, which a renaming could swap."""
    groups = _groups()
    return tuple(groups.get(each, each) for each in words_of_name(name))


@lru_cache(maxsize=1)
def _groups() -> dict[str, str]:
    groups: dict[str, str] = {}
    for word, synonyms in (*word_table("verbs").items(), *word_table("nouns").items()):
        first = next((groups[each] for each in (word, *synonyms) if each in groups), word)
        groups |= {each: first for each in (word, *synonyms) if each not in groups}
    return groups


def _distinct(proposed: Mapping[str, str | None], kept: set[str]) -> dict[str, str]:
    """Drops each new name that is taken, or could be taken for another one's."""
    meanings = Counter(map(_meaning, proposed))
    spellings = Counter(words_of_name(each) for pair in proposed.items() for each in pair if each)
    return {
        old: new
        for old, new in proposed.items()
        if new
        and old.lower() not in kept
        and _NAME.fullmatch(old)
        and meanings[_meaning(old)] == spellings[words_of_name(new)] == 1
        and not (keyword.iskeyword(new) or new in REFUSED_NAMES)
    }


class _Renaming:
    def __init__(self, entry: Entry, seed: int) -> None:
        docs = {doc["name"]: doc for doc in reversed(entry.all_functions)}
        said = _NAME.findall("\n".join([asked_text(entry), *_answer_texts(entry)]).lower())
        kept = {*said, *(part for each in said if "." in each for part in each.split("."))}
        kept |= {each.lower() for doc in docs.values() for each in _read(doc).quoted}
        kept |= {name.lower() for name in docs if name.lower().rpartition(".")[2] in kept}
        commands = word_table("commands") if any(e.official for e in entry.backends) else {}
        proposed = {
            name: "_".join(commands[name][0].split())
            if name in commands
            else _function_name(name, _verb(doc), seed)
            for name, doc in docs.items()
        }
        self.functions = _distinct(proposed, kept)
        self.parameters = {
            name: _distinct({e: _parameter_name(e, seed) for e in _read(doc).parameters}, kept)
            for name, doc in docs.items()
        }
        # A description may name another function, or a parameter of one.
        self._anywhere = {k: v for each in self.parameters.values() for k, v in each.items()}
        self._anywhere |= self.functions

    def doc(self, doc: Json) -> Json:
        name, read = doc["name"], _read(doc)
        own = self.parameters[name]
        others = (e for e in read.mentions & self._anywhere.keys() if e not in read.parameters)
        mentioned = {each: self._anywhere[each] for each in sorted(others)} | own
        new = self.functions.get(name, name)
        return _renamed_doc(doc, new, tuple(own.items()), tuple(mentioned.items()))

    def call(self, name: str, arguments: Json) -> tuple[str, Json]:
        own = self.parameters.get(name, {})
        return self.functions.get(name, name), {own.get(k, k): v for k, v in arguments.items()}

    def code(self, code: str) -> str:
        if not code:
            return code
        tree = ast.parse(code.strip(), mode="eval")
        for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call)):
            name = call.func.id if isinstance(call.func, ast.Name) else ast.unparse(call.func)
            call.func = ast.Name(self.functions.get(name, name))
            for each in call.keywords:
                each.arg = self.parameters.get(name, {}).get(each.arg or "", each.arg)
        return ast.unparse(tree)

    def turn(self, turn: Turn) -> Turn:
        def message(each: Json) -> Json:
            made = [[*self.call(name, given), result] for name, given, result in each[CALLS]]
            return each | {CALLS: made}

        messages = tuple(message(each) if CALLS in each else each for each in turn.messages)
        arriving = tuple(map(self.doc, turn.new_functions))
        return replace(
            turn, messages=messages, new_functions=arriving, reasoning="", steps=turn.groups
        )

    def _answers(self, listed: tuple[answers.Answer, ...]) -> tuple[answers.Answer, ...]:
        def pattern(each: answers.CallPattern) -> answers.CallPattern:
            name, arguments = self.call(each.name, each.arguments)
            # A tool's name need not be one of Python's, and then the code is only shown.
            plain = each.name.isidentifier() and all(map(_is_keyword_argument, each.arguments))
            code = self.code(each.code) if plain else each.code.replace(each.name, name, 1)
            return answers.CallPattern(name, arguments, code)

        return tuple(replace(each, calls=tuple(map(pattern, each.calls))) for each in listed)

    def expected(self, expected: answers.Expected) -> answers.Expected:
        match expected:
            case answers.ExpectedCalls():
                return replace(expected, calls=tuple(self.call(*e) for e in expected.calls))
            case answers.ExpectedTurns():
                return answers.ExpectedTurns(tuple((*map(self.code, e),) for e in expected.turns))
            case answers.ExpectedReply():
                return answers.ExpectedReply(self._answers(expected.answers))
        assert isinstance(expected, answers.ExpectedConversation)
        looks = expected.read_only and tuple(self.functions.get(e, e) for e in expected.read_only)
        return replace(expected, turns=tuple(map(self._answers, expected.turns)), read_only=looks)


def _is_keyword_argument(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)


def _verb(doc: Json) -> str:
    """The multi-turn tools say what they do after a sentence about their backend."""
    text = str(doc.get("description") or "").rpartition("Tool description: ")[2]
    return text.partition(" ")[0].lower()


def _answer_texts(entry: Entry) -> Iterator[str]:
    """A value may name a function, and must then go on doing so."""
    if isinstance(entry.expected, answers.ExpectedCalls):
        yield from texts_in([allowed for _, allowed in entry.expected.calls])
    for answer in (
        entry.expected.answers if isinstance(entry.expected, answers.ExpectedReply) else ()
    ):
        yield from texts_in([each.arguments for each in answer.calls])


_Pairs = tuple[tuple[str, str], ...]


@once_per_doc
def _renamed_doc(doc: Json, name: str, parameters: _Pairs, mentioned: _Pairs) -> Json:
    keys, in_text = dict(parameters), {k: v for k, v in mentioned if k in _read(doc).mentions}

    def retold(value: Any) -> Any:
        if not (in_text and isinstance(value, dict)):
            return value
        told = {key: retold(each) for key, each in value.items()}
        if isinstance(text := value.get("description"), str):
            told["description"] = _NAME.sub(lambda found: in_text.get(found[0], found[0]), text)
        return told

    new: Json = retold(doc) | {"name": name}
    if keys:
        schema = new["parameters"] = dict(new["parameters"])
        schema["properties"] = {keys.get(k, k): v for k, v in schema["properties"].items()}
        for listing in ("required", "optional"):
            if isinstance(schema.get(listing), list):
                schema[listing] = [keys.get(each, each) for each in schema[listing]]
    return new


def _must_call_one_of(entry: Entry, names: Mapping[str, str]) -> bool:
    """Otherwise the original's answer would pass, and the twin would tell nothing."""
    match entry.expected:
        case answers.ExpectedReply(answers=listed):
            turns = [listed]
        case answers.ExpectedConversation(turns=all_turns):
            turns = list(all_turns)
        case _:
            return any(name in names for turn in expected_functions(entry) for name in turn or ())
    return any(all(any(c.name in names for c in a.calls) for a in each) for each in turns)


def renamed(entry: Entry, seed: int) -> Edit | None:
    # An executable entry's functions are found by their names.
    if entry.kind == "executable" or (entry.twin and entry.twin.renamed):
        return None
    if isinstance(entry.expected, answers.ExpectedRelevance):
        return None
    new = _Renaming(entry, seed)
    if not _must_call_one_of(entry, new.functions):
        return None
    try:
        expected = new.expected(entry.expected)
    except SyntaxError:
        return None
    changes = [*new.functions.items(), *(p for e in new.parameters.values() for p in e.items())]
    at_the_backend = {
        new.functions.get(name, name): Renamed(name, {v: k for k, v in parameters.items()})
        for name, parameters in new.parameters.items()
        if entry.backends and (parameters or name in new.functions)
    }
    turns, docs = tuple(map(new.turn, entry.turns)), tuple(map(new.doc, entry.functions))
    return Edit(turns, docs, expected, tuple(dict.fromkeys(changes)), at_the_backend)
