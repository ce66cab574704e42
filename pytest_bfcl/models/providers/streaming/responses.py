"""The events of OpenAI's Responses API."""

from pytest_bfcl.core.records import Json
from pytest_bfcl.models.providers.streaming.assembler import Assembler

_ENDINGS = ("response.completed", "response.incomplete")
# The type of the item that each kind of piece belongs to.
_ITEM_OF_DELTA = {
    "response.function_call_arguments.delta": "function_call",
    "response.output_text.delta": "message",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
}


class ResponsesAssembler(Assembler):
    """The last event repeats the output, but a server may parse that copy with other code.

    So calls and text are taken from the pieces that an application would have been given.
    """

    def __init__(self) -> None:
        super().__init__()
        self._items: dict[int, Json] = {}
        self._items_done: set[int] = set()
        self._phases: dict[int, str] = {}
        self._pieces: dict[tuple[int, str], list[str]] = {}
        self._response: Json | None = None

    def error_in(self, event: Json) -> object:
        if event.get("type") == "response.failed":
            return event["response"].get("error") or "the response failed"
        return super().error_in(event)

    def add(self, event: Json) -> None:
        kind = event.get("type")
        if kind in _ITEM_OF_DELTA:
            key = int(event.get("output_index", -1)), _ITEM_OF_DELTA[kind]
            if piece := event["delta"]:
                pieces = self._pieces.setdefault(key, [])
                self.append(pieces, piece, is_answer=key[1] != "reasoning")
        elif kind in ("response.output_item.added", "response.output_item.done"):
            index = int(event["output_index"])
            self._items[index] = self.keep(event["item"])
            if phase := event["item"].get("phase"):
                self._phases[index] = phase
            # A call begins with its name.
            self.append([], event["item"].get("name"))
            if kind.endswith(".done"):
                self._items_done.add(index)
        elif kind in _ENDINGS:
            self._response = {"status": kind.removeprefix("response.")} | event["response"]
            self.done = True

    def body(self) -> Json | None:
        if self._response is None:
            return None
        # Some gateways leave the output out of the last event, and others send it only there.
        repeated = self._response.get("output") or []
        items = dict(enumerate(repeated)) if len(repeated) > len(self._items_done) else self._items
        # A message's phase may be in only one of its three copies.
        in_step = repeated if len(repeated) == len(items) else ()
        phases = {n: each["phase"] for n, each in enumerate(in_step) if each.get("phase")}
        phases |= self._phases
        output = [
            self._with_pieces(n, items[n] | ({"phase": phases[n]} if n in phases else {}))
            for n in sorted(items)
        ]
        return self._response | {"output": output}

    def _with_pieces(self, index: int, item: Json) -> Json:
        text = "".join(self._pieces.get((index, item["type"]), ()))
        if text and item["type"] == "function_call":
            return item | {"arguments": text}
        if text and item["type"] == "message":
            others = [part for part in item.get("content") or () if part["type"] != "output_text"]
            said = {"type": "output_text", "text": text, "annotations": []}
            return item | {"content": [said, *others]}
        return item
