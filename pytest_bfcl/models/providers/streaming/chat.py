"""The chunks of the OpenAI chat and completions endpoints."""

from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.history import REASONING_KEYS
from pytest_bfcl.models.providers.openai_wire import text_of, thinking_in_parts
from pytest_bfcl.models.providers.streaming.assembler import Assembler
from pytest_bfcl.models.providers.streaming.chat_calls import ChatCalls

# Without this a stream has no token counts. Some servers refuse it.
USAGE_OPTIONS = {"stream_options": {"include_usage": True}}
_TEXT_FIELDS = ("refusal", *REASONING_KEYS)
# The kinds of OpenRouter's `reasoning_details` that come in pieces, and the field that does.
_TEXT_OF_DETAIL = {"reasoning.text": "text", "reasoning.summary": "summary"}


class ChatAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._texts: dict[str, list[str]] = {}
        self._thinking_parts: list[str] = []
        self._details: list[tuple[Json, list[str]]] = []
        self._calls = ChatCalls(self)
        self._reasons: Json = {}
        self._usage: object = None

    def error_in(self, event: Json) -> object:
        choices = event.get("choices")
        return super().error_in(event) or (choices and choices[0].get("error"))

    def add(self, event: Json) -> None:
        # A chunk with no choice holds the usage, or Azure's filter results.
        choice = (event.get("choices") or [{}])[0]
        self._usage = event.get("usage") or choice.get("usage") or self._usage
        if "delta" in choice:
            self._add_delta(choice["delta"] or {})
        elif "message" in choice and not self.generated:
            # A gateway may send a whole reply as one event.
            calls = choice["message"].get("tool_calls")
            numbered = calls and [call | {"index": index} for index, call in enumerate(calls)]
            self._add_delta(choice["message"] | {"tool_calls": numbered})
        else:
            self._add_text("content", choice.get("text"))
        for key in ("finish_reason", "native_finish_reason"):
            reason = choice.get(key)
            # A last chunk may say "stop" after the real reason.
            if reason and reason != "null" and not (reason == "stop" and key in self._reasons):
                self._reasons[key] = reason

    def _add_delta(self, delta: Json) -> None:
        content = delta.get("content")
        if isinstance(content, list):
            self.append(self._thinking_parts, thinking_in_parts(content))
            content = text_of(content)
        self._add_text("content", content)
        for key in _TEXT_FIELDS:
            self._add_text(key, delta.get(key))
        for detail in delta.get("reasoning_details") or ():
            self._add_detail(detail)
        pieces = delta.get("tool_calls")
        if not pieces and (legacy := delta.get("function_call")):
            pieces = [{"index": 0, "function": legacy}]
        for piece in pieces or ():
            self._calls.add(piece)

    def _add_text(self, key: str, piece: object) -> None:
        if piece is not None:
            self.append(self._texts.setdefault(key, []), piece, is_answer=key == "content")

    def _add_detail(self, detail: Json) -> None:
        """A signature is good only for its whole text, so the pieces must go back as one."""
        key = _TEXT_OF_DETAIL.get(detail.get("type", ""), "")
        fields = {name: value for name, value in detail.items() if name != key and value != ""}
        last, pieces = self._details[-1] if self._details else ({}, [])
        same = all(last.get(name) == detail.get(name) for name in ("type", "index"))
        if not (key and same) or last.get("signature"):
            last, pieces = {}, []
            self._details.append((self.keep(last), pieces))
        if new := {name: value for name, value in fields.items() if last.get(name) != value}:
            last |= self.keep({name: value for name, value in new.items() if value is not None})
        self.append(pieces, detail.get(key))

    def body(self) -> Json | None:
        if "finish_reason" not in self._reasons:
            return None
        message: Json = {key: "".join(pieces) for key, pieces in self._texts.items()}
        text = message.get("content", "")
        if calls := self._calls.joined():
            # A stream opens with an empty text, where a whole reply has none.
            message["content"] = text or None
        # A stream has no form for an empty list of calls, which vLLM's whole replies hold.
        message["tool_calls"] = calls
        if self._thinking_parts:
            thinking = {"type": "thinking", "thinking": "".join(self._thinking_parts)}
            message["content"] = [thinking, {"type": "text", "text": text}]
        if self._details:
            message["reasoning_details"] = [_joined_detail(*each) for each in self._details]
        choice = {"message": message, "text": text, **self._reasons}
        return {"choices": [choice], "usage": self._usage}


def _joined_detail(fields: Json, pieces: list[str]) -> Json:
    key = _TEXT_OF_DETAIL.get(fields.get("type", ""))
    return fields | {key: "".join(pieces)} if key else fields
