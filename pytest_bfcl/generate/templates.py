"""The Jinja templates in a task file, and the random draws that they may use."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any

import jinja2

from pytest_bfcl.core.records import Json

# Given the names that it may use, a template gives a value.
Template = Callable[[Json], Any]
_ONE_EXPRESSION = re.compile(r"\{\{((?:(?!\{\{).)*)\}\}", re.DOTALL)
_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined)
_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


class NothingFits(Exception):
    """There is nothing to pick from, so the task does not fit the state."""


@cache
def _template(source: str) -> jinja2.Template:
    """Compiled on first use, since a run needs few of the built-in thousands."""
    return _JINJA.from_string(source)


def _assignment(source: str) -> str:
    return f"{{% set value = ({source}) %}}"


def check(written: Any, is_expression: bool = False) -> None:
    """Raises TemplateSyntaxError."""
    if isinstance(written, dict | list):
        for each in [*written, *written.values()] if isinstance(written, dict) else written:
            check(each)
    elif isinstance(written, str):
        _template(_assignment(written) if is_expression else written)


def expression(source: str) -> Template:
    assignment = _assignment(source)

    def evaluate(names: Json) -> Any:
        template = _template(assignment)
        # A shared context copies nothing, which makes this several times faster than `render`.
        context = template.new_context(names, shared=True)
        for _ in template.root_render_func(context):
            pass
        value = context.vars["value"]
        return str(value) if isinstance(value, jinja2.Undefined) else value

    return evaluate


def compiled(written: Any) -> Template:
    """A text that is one `{{ expression }}` gives its value, of any type. Any other gives text."""
    if isinstance(written, dict):
        pairs = [(compiled(key), compiled(each)) for key, each in written.items()]
        return lambda names: {str(key(names)): each(names) for key, each in pairs}
    if isinstance(written, list):
        items = list(map(compiled, written))
        return lambda names: [each(names) for each in items]
    if not (isinstance(written, str) and ("{{" in written or "{%" in written)):
        return lambda _: written
    if whole := _ONE_EXPRESSION.fullmatch(written):
        return expression(whole[1])

    def render(names: Json) -> str:
        template = _template(written)
        return "".join(template.root_render_func(template.new_context(names, shared=True)))

    return render


def _listed(items: Iterable[Any]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def _day_in_words(day: date, chance: random.Random) -> str:
    month, ending = day.strftime("%B"), _ENDINGS.get(day.day, "th")
    ways = (
        f"{month} {day.day}, {day.year}",
        f"{month} {day.day}{ending}, {day.year}",
        f"{day.day} {month} {day.year}",
        f"the {day.day}{ending} of {month} {day.year}",
        day.isoformat(),
    )
    return chance.choice(ways)


def helpers(chance: random.Random, derived: list[tuple[Any, str]]) -> Json:
    """`derived` gets each value that is said in other words, with those words."""

    def follows(value: Any, words: Any) -> str:
        derived.append((value, str(words)))
        return str(words)

    def quoted(text: Any) -> str:
        mark = '"' if "'" in str(text) else chance.choice("'\"")
        return f"{mark}{text}{mark}"

    def sample(items: Iterable[Any], size: int) -> list[Any]:
        known: Sequence[Any] = list(items)
        if len(known) < size:
            raise NothingFits
        return chance.sample(known, size)

    return {
        "pick": lambda items: sample(items, 1)[0],
        "sample": sample,
        "between": chance.randint,
        "cents": lambda low, high: chance.randint(low * 100, high * 100) / 100,
        "digits": lambda size: str(chance.randrange(10 ** (size - 1), 10**size)),
        "chance": lambda share: chance.random() < share,
        "listed": _listed,
        "quoted": quoted,
        "follows": follows,
        "spoken": lambda day: follows(day, _day_in_words(date.fromisoformat(day), chance)),
    }
