"""The Jinja templates in a task file, and the random draws that they may use."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import jinja2

from pytest_bfcl.core.records import Json

# Given the names that it may use, a template gives a value.
Template = Callable[[Json], Any]
_ONE_EXPRESSION = re.compile(r"\{\{((?:(?!\{\{).)*)\}\}", re.DOTALL)
_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined)


class NothingFits(Exception):
    """There is nothing to pick from, so the task does not fit the state."""


@cache
def expression(source: str) -> Template:
    """Raises TemplateSyntaxError."""
    template = _JINJA.from_string(f"{{% set value = ({source}) %}}")

    def evaluate(names: Json) -> Any:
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
    template = _JINJA.from_string(written)
    return lambda names: "".join(
        template.root_render_func(template.new_context(names, shared=True))
    )


def _listed(items: Iterable[Any]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def helpers(chance: random.Random) -> Json:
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
    }
