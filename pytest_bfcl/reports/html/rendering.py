"""Fills the templates, in which every value is text unless it is one of our own files."""

import re
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from pytest_bfcl.reports import sentences
from pytest_bfcl.reports.failure import printable

_HERE = Path(__file__).parent
_NOT_PLAIN = re.compile(r"[^\w.:-]", re.ASCII)


def link(view: str = "entries", **filters: str) -> str:
    """As scripts/address.js spells it: without `%`, which pytest-html decodes in the address."""
    pairs = (
        f"{key}={_NOT_PLAIN.sub(lambda found: f'~{ord(found[0]):x}~', value)}"
        for key, value in filters.items()
    )
    return "#" + "&".join([view, *pairs])


def _inline(folder: str, *names: str) -> Markup:
    return Markup("\n".join((_HERE / folder / name).read_text("utf-8") for name in names))


def _as_text(value: object) -> object:
    """Autoescaping leaves lone surrogates, which no UTF-8 file can hold."""
    return printable(value) if type(value) is str else value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,
    )
    environment.globals |= {"link": link, "inline": _inline, "sentences": sentences}
    environment.filters["commas"] = "{:,}".format
    return environment


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)
