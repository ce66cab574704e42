"""One expected call, in each form that an answer has, and what a model's call has wrong with it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from pytest_bfcl.core.answers import (
    Answer,
    CallPattern,
    ExpectedCalls,
    ExpectedConversation,
    ExpectedReply,
)
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.pairing import pair_up
from pytest_bfcl.core.patterns.allowed import from_allowed
from pytest_bfcl.core.patterns.from_result import from_results_in
from pytest_bfcl.core.patterns.matchers import AnyValue, OneOf
from pytest_bfcl.core.patterns.matching import (
    Place,
    describe,
    example,
    is_blank,
    is_usual,
    matchers_in,
    may_be_absent,
    mismatch,
)
from pytest_bfcl.core.records import Call, Entry, Problem
from pytest_bfcl.core.schemas.validation import violations
from pytest_bfcl.core.verdicts import Difference, Mismatch, Pairing
from pytest_bfcl.core.wording import ABSENT, shorten, show
from pytest_bfcl.entries.expectations import pattern_choices, pattern_text
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats.schemas import api_names
from pytest_bfcl.judging import java_and_js
from pytest_bfcl.judging.kinds import NO_MATCH, NOT_SOURCE_TEXT, UNFIT, WRONG_NAME

# Protocol: the official error types.
_MISSING_REQUIRED = "simple_function_checker:missing_required"
_MISSING_OPTIONAL = "simple_function_checker:missing_optional"
_UNEXPECTED = "simple_function_checker:unexpected_param"


class Objection(NamedTuple):
    # Empty where the function is wrong.
    argument: str
    mismatch: Mismatch


class ExpectedCall:
    """The schema has `required` arguments. The answer has `needed` and `permitted` ones."""

    name: str
    required: Sequence[str] = ()
    needed: Sequence[str]
    permitted: Collection[str]

    def __init__(self, entry: Entry, name: str) -> None:
        self.entry, self.name = entry, name

    def problem(self, argument: str, value: Any) -> Problem | None:
        raise NotImplementedError

    def allowed(self, argument: str, given: bool = False) -> str:
        """In words. With `given`, only the values, and not that it may be left out."""
        raise NotImplementedError

    def flaws(self, call: Call) -> Iterator[Objection]:
        """In the order in which the official checker finds them. Raises LimitExceeded."""
        if call.name != self.name or call.misnamed:
            actual, name = shorten(call.name), self.name
            offered = api_names(self.entry).get(name, name) if call.name == name else name
            problem = Problem(WRONG_NAME, f"called {actual}, expected {offered}")
            yield Objection("", self._flaw("function", problem, offered, actual).mismatch)
            return
        absent = [each for each in self.required if each not in call.arguments]
        yield from (self._missing(_MISSING_REQUIRED, each) for each in absent)
        for argument, value in call.arguments.items():
            if argument not in self.permitted:
                label = shorten(str(argument or "without a name"))
                unexpected = Problem(_UNEXPECTED, f"unexpected argument {label}")
                yield self._flaw(label, unexpected, ABSENT, show(value))
            elif found := self.problem(argument, value):
                wanted = self.allowed(argument)
                if found.kind in NOT_SOURCE_TEXT.values():
                    values = self.allowed(argument, given=True)
                    wanted = f"a string that holds the source text for {values}"
                named = Problem(found.kind, f"argument {argument}: {found.message}")
                yield self._flaw(argument, named, wanted, show(value))
        for argument in self.needed:
            if argument not in call.arguments and argument not in absent:
                yield self._missing(_MISSING_OPTIONAL, argument)

    def first_flaw(self, call: Call) -> Mismatch | None:
        return next((each.mismatch for each in self.flaws(call)), None)

    def all_flaws(self, call: Call) -> list[Objection]:
        """For pairing and credit, where a value over a limit is merely wrong."""
        found: list[Objection] = []
        try:
            found += self.flaws(call)
        except LimitExceeded as cause:
            found += [Objection(each, Mismatch(cause.kind, str(cause))) for each in call.arguments]
        return found

    def _flaw(self, where: str, problem: Problem, expected: str, actual: str) -> Objection:
        differences = (Difference(where, shorten(expected), actual),)
        return Objection(
            where, Mismatch(problem.kind, problem.message, self.name, None, differences)
        )

    def _missing(self, kind: str, argument: str) -> Objection:
        # Some answers let a required argument be left out, and the check does not.
        wanted = self.allowed(argument, given=True) or "a value"
        return self._flaw(
            argument, Problem(kind, f"argument {argument} is missing"), wanted, ABSENT
        )


class PatternCall(ExpectedCall):
    def __init__(self, entry: Entry, pattern: CallPattern) -> None:
        super().__init__(entry, pattern.name)
        self.pattern, self.parameters = pattern, entry.parameters(pattern.name)
        # In a conversation, text is always compared exactly, as the state is.
        exact = entry.rules.exact or entry.interactive
        self._place = Place(self.parameters, exact)
        # Of the call that is being looked at.
        self._latest: Mapping[str, Any] | None = None
        self.required = self.parameters.required
        self.needed = [
            key
            for key, each in pattern.arguments.items()
            if not may_be_absent(each, self._at(key))
            # Where calls are run, leaving out a value that is the default does the same.
            and not (entry.interactive and is_usual(each, self._at(key)))
        ]
        self.permitted = {*self.parameters.properties, *pattern.arguments}

    def flaws(self, call: Call) -> Iterator[Objection]:
        self._latest = call.latest
        found = list(super().flaws(call))
        yield from found
        if found or not self.entry.rules.exact or self.entry.language != "python":
            return
        given = {
            key: each
            for key, each in call.arguments.items()
            if key in self.required or not is_usual(each, self._at(key))
        }
        for unfit in violations(given, self.parameters):
            argument = str(unfit.path[0]) if unfit.path else "arguments"
            problem, actual = Problem(UNFIT, str(unfit)), show(given.get(argument, given))
            yield self._flaw(argument, problem, "a value that fits the schema", actual)

    def _at(self, argument: str) -> Place:
        return Place(self.parameters.of_key(argument), self._place.exact, latest=self._latest)

    def problem(self, argument: str, value: Any) -> Problem | None:
        place, language = self._at(argument), self.entry.language
        declared = place.schema.written.get("type")
        if language != "python":
            if problem := java_and_js.require_source_text(language, value):
                return problem
            items = place.schema.items.written.get("type")
            value = java_and_js.literal_value(language, value, declared, items)
        elif type(value) is tuple and declared == "tuple":
            value = list(value)
        pattern = self.pattern.arguments.get(argument)
        optional = argument not in self.needed and argument not in self.required
        listed = all(isinstance(each, OneOf | AnyValue) for each in matchers_in(pattern))
        if optional and listed and is_blank(value, place):
            return None
        if argument in self.pattern.arguments:
            return mismatch(pattern, value, place)
        if is_usual(value, place):
            return None
        usual = " or ".join(["to be left out", *map(repr, place.schema.usual)])
        return place.wrong_value(value, f"it {usual}")

    def allowed(self, argument: str, given: bool = False) -> str:
        if argument in self.pattern.arguments:
            return (describe if given else pattern_choices)(self.pattern.arguments[argument])
        usual = map(repr, self._at(argument).schema.usual)
        return " | ".join(usual if given else [*usual, ABSENT])

    @cached_property
    def free(self) -> list[str]:
        """The arguments that have a matcher."""
        return [key for key, each in self.pattern.arguments.items() if matchers_in(each)]

    def unmatched(self, call: Call) -> Mismatch | None:
        """What is wrong with the first argument that its matcher does not accept."""
        for argument, wrong in self.flaws(call) if self.free else ():
            if argument in self.free:
                said = f"argument {argument}"
                message = f"{said} of {self.name}{wrong.message.removeprefix(said)}"
                return replace(wrong, kind=NO_MATCH, message=message)
        return None

    def taking_values_of(self, call: Call) -> Call:
        """The expected call, with the other's values wherever it has a matcher."""
        if not self.free:
            return Call(self.name, self.pattern.arguments, self.pattern.code)
        fixed = {key: each for key, each in self.pattern.arguments.items() if key not in self.free}
        arguments = fixed | {key: each for key, each in call.arguments.items() if key in self.free}
        for key in (key for key in arguments if from_results_in(self.pattern.arguments[key])):
            # The expected side has its own.
            arguments[key] = example(self.pattern.arguments[key], self.parameters.of_key(key))
        return Call(self.name, arguments, str(Call(self.name, arguments)))

    def __str__(self) -> str:
        return pattern_text(self.pattern)


class LiteralCall(ExpectedCall):
    """A reference call that is judged by what it does. Its arguments only tell which is meant."""

    def __init__(self, entry: Entry, call: Call) -> None:
        super().__init__(entry, call.name)
        self._call = call
        self.needed = self.permitted = list(call.arguments)

    def problem(self, argument: str, value: Any) -> Problem | None:
        same = value == self._call.arguments[argument]
        return None if same else Problem("value_error:others", f"expected {self.allowed(argument)}")

    def allowed(self, argument: str, given: bool = False) -> str:
        return show(self._call.arguments[argument])

    def __str__(self) -> str:
        return self._call.code


def own_answers(entry: Entry, turn: int = 0) -> tuple[Answer, ...]:
    """Empty where the answer is not made of patterns."""
    match entry.expected:
        case ExpectedReply(answers=answers):
            return answers
        case ExpectedConversation(turns=turns):
            return turns[turn]
        case ExpectedCalls(calls=calls) if entry.rules.exact:
            return (Answer(tuple(_as_pattern(entry, *each) for each in calls)),)
    return ()


def _as_pattern(entry: Entry, name: str, allowed: dict[str, list[Any]]) -> CallPattern:
    """For a file in BFCL's format, whose user has asked for the exact comparison."""
    schema = entry.parameters(name)
    patterns = {
        key: from_allowed(values, key in schema.required, schema.of_key(key))
        for key, values in allowed.items()
    }
    return CallPattern(name, patterns)


def patterns_of(entry: Entry, turn: int = 0, answer: int = 0) -> list[PatternCall]:
    return [PatternCall(entry, each) for each in own_answers(entry, turn)[answer].calls]


def literal_calls(entry: Entry, turn: int = 0) -> list[ExpectedCall]:
    return [LiteralCall(entry, each) for each in reference_calls(entry, turn)]


def pairings(
    expected: Sequence[ExpectedCall],
    calls: Sequence[Call],
    greedy: bool = False,
    fits: Callable[[int, int], bool] | None = None,
) -> tuple[Pairing, ...]:
    """By default a call `fits` if it has no flaw. A call of another function is paired last."""
    known: dict[tuple[int, int], list[Objection]] = {}

    def flaws(wanted: int, made: int) -> list[Objection]:
        if (wanted, made) not in known:
            known[wanted, made] = expected[wanted].all_flaws(calls[made])
        return known[wanted, made]

    def flawless(wanted: int, made: int) -> bool:
        return calls[made].name == expected[wanted].name and not flaws(wanted, made)

    def likeness(wanted: int, made: int) -> tuple[bool, int, int]:
        if calls[made].name != expected[wanted].name:
            return False, 0, 0
        wrong = {each.argument for each in flaws(wanted, made)}
        return True, -len(wrong.intersection(expected[wanted].needed)), -len(wrong)

    def pairing(wanted: int, made: int | None) -> Pairing:
        found = [] if made is None else flaws(wanted, made)
        wrong = tuple(each.argument for each in found if each.argument)
        return Pairing(made, wrong, found[0].mismatch.message if found else "")

    partners = pair_up(len(expected), len(calls), fits or flawless, likeness, greedy)
    return tuple(map(pairing, range(len(expected)), partners))
