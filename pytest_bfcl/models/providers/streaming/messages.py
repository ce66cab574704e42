"""The events of Anthropic's Messages API."""

import json
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.models.providers.streaming.assembler import Assembler

# For each kind of delta, the field that holds its piece.
_FIELD_OF_DELTA = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


class MessagesAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: list[tuple[Json, dict[str, list[str]]]] = []
        self._pieces_at: dict[int, dict[str, list[str]]] = {}
        self._stop_reason: object = None
        self._usage: Json = {}

    def add(self, event: Json) -> None:
        match event.get("type"):
            case "message_start":
                self._add_usage(event["message"])
            case "content_block_start":
                pieces = self._pieces_at[int(event["index"])] = {}
                self._blocks.append((self.keep(event["content_block"]), pieces))
                # A call begins with its name.
                self.append([], event["content_block"].get("name"))
            case "content_block_delta":
                if key := _FIELD_OF_DELTA.get(event["delta"]["type"]):
                    pieces = self._pieces_at[int(event["index"])]
                    is_answer = key in ("text", "partial_json")
                    self.append(pieces.setdefault(key, []), event["delta"][key], is_answer)
            case "message_delta":
                self._stop_reason = event["delta"].get("stop_reason") or self._stop_reason
                self._add_usage(event)
            case "message_stop":
                self.done = True

    def _add_usage(self, holder: Json) -> None:
        """Counts are totals so far, and a later event leaves out those that it does not know."""
        usage = holder.get("usage") or {}
        self._usage |= self.keep({name: count for name, count in usage.items() if count})

    def body(self) -> Json | None:
        if not self._stop_reason:
            return None
        content = [_joined(block, pieces) for block, pieces in self._blocks]
        return {"content": content, "stop_reason": self._stop_reason, "usage": self._usage}


def _joined(block: Json, pieces: dict[str, list[str]]) -> Json:
    texts = {key: (block.get(key) or "") + "".join(each) for key, each in pieces.items()}
    if arguments := texts.pop("partial_json", "").strip():
        return block | {"input": _object_or_text(arguments)}
    return block | texts


def _object_or_text(arguments: str) -> Any:
    """Arguments that were cut off or garbled stay text, and are judged as they stand."""
    try:
        parsed = json.loads(arguments)
    except (ValueError, RecursionError):
        return arguments
    return parsed if isinstance(parsed, dict) else arguments
