"""Renders the templates. Every value is escaped, except our own scripts and styles."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from pytest_bfcl.core.version import __version__
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, RELEASES
from pytest_bfcl.entries.benchmark.wheel import cached_path
from pytest_bfcl.reports import commands, gate_words, priorities, sentences
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.links import link

_HERE = Path(__file__).parent


def _inline(folder: str, *names: str) -> Markup:
    return Markup("\n".join((_HERE / folder / name).read_text("utf-8") for name in names))


def _as_text(value: object) -> object:
    """Autoescaping leaves lone surrogates, which no UTF-8 file can hold."""
    return printable(value) if type(value) is str else value


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Caches the templates, since compiling is most of a small report's time. Never fails."""

    def __init__(self) -> None:
        folder = cached_path(RELEASES[DEFAULT_VERSION]).parent / "templates"
        super().__init__(str(folder), f"{__version__}-{jinja2.__version__}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        # A damaged file can fail in any way, and is then written anew.
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.globals |= {"link": link, "inline": _inline}
    environment.globals |= {"sentences": sentences, "gate_words": gate_words}
    environment.globals |= {"commands": commands, "priorities": priorities}
    environment.filters["commas"] = "{:,}".format
    return environment


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)
