"""Renders a checkpoint's Jinja chat template as transformers would, in a sandbox."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NoReturn

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Json


class JsonText(str):
    """A tool's result, which `tojson` must not encode a second time."""


def _raise_exception(message: str) -> NoReturn:
    raise ValueError(message)


class ChatTemplate:
    """`variables` are the tokenizer's special tokens, and switches such as `enable_thinking`."""

    def __init__(self, source: str, variables: Mapping[str, Any] | None = None) -> None:
        import jinja2
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        @jinja2.pass_context
        def tojson(context: Any, value: Any, **options: Any) -> str:
            if isinstance(value, JsonText):
                return value
            return json.dumps(value, **{"ensure_ascii": context["_ascii_json"], **options})

        self.source = source
        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        environment.filters["tojson"] = tojson
        # These two tags only mark spans for training.
        for tag, plain in (("endgeneration", "endif"), ("generation", "if true")):
            source = re.sub(rf"(\{{%[-+]?\s*){tag}(?=\s*[-+]?%\}})", rf"\1{plain}", source)
        try:
            self._template = environment.from_string(source)
        except jinja2.TemplateSyntaxError as cause:
            raise UsageError(
                f"the chat template is not valid Jinja, at line {cause.lineno}: {cause.message}"
            ) from None
        self.variables = dict(variables or {})

    def render(
        self,
        messages: Sequence[Json],
        tools: list[Json] | None,
        ascii_json: bool,
        generation_prompt: bool = True,
    ) -> str:
        try:
            return self._template.render(
                {"documents": None} | self.variables,
                messages=messages,
                tools=tools,
                add_generation_prompt=generation_prompt,
                raise_exception=_raise_exception,
                strftime_now=lambda pattern: datetime.now().strftime(pattern),
                _ascii_json=ascii_json,
            )
        except Exception as cause:
            raise Fault(f"the chat template refused the conversation: {cause}") from None
