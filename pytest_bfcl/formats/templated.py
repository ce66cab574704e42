"""Formats whose prompt is the checkpoint's own chat template, rendered with the tools."""

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Entry, Turn
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.prompts import Prompt, Tools

_PROBE_FUNCTION = {
    "name": "probe_function",
    "description": "",
    "parameters": {"type": "dict", "properties": {}, "required": []},
}
_PROBE_TURN = Turn(({"role": "user", "content": "Hello."},))
_PROBE = Entry("probe", "probe", (_PROBE_TURN,), (_PROBE_FUNCTION,), ExpectedRelevance(False))
_HOW_TO_SET = "In the model's profile, set `chat_template` to a Jinja file, or set `tokenizer`."


class TemplatedFormat(Format):
    def tools(self, entry: Entry, turn: int) -> Tools:
        # Held-back functions arrive in a user message, as with the official handlers.
        return self.shown_functions(entry)

    def frame(self, prompt: Prompt) -> Prompt:
        if self.template is None:
            raise UsageError(f"this format needs the checkpoint's chat template. {_HOW_TO_SET}")
        return self.templated(prompt, self.template, prompt.tools)

    def prepare(self) -> None:
        try:
            text = self.frame(Prompt(_PROBE, _PROBE_TURN.messages, self.tools(_PROBE, 0))).text
        except Fault as cause:
            raise UsageError(f"{cause}. {_HOW_TO_SET}") from None
        if "probe_function" not in (text or ""):
            raise UsageError(
                "the chat template leaves the tools out, so the model would never see them. "
                f"{_HOW_TO_SET} Or use {setting('format', 'python')}."
            )
