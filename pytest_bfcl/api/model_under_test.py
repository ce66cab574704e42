"""What the `model` fixture is."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Entry, Transcript, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.schemas.type_hints import is_model


class ModelUnderTest:
    """The model of `--bfcl-model`, as the `model` fixture hands it to a test."""

    def __init__(self, name: str, version: str, hold: Callable[[Entry], Transcript]) -> None:
        self.name = name
        self._version = version
        self._hold = hold

    def converse(self, entry: Entry) -> Transcript:
        """Returns the model's conversation on an entry. Raises Fault if a request failed."""
        __tracebackhide__ = True
        transcript = self._hold(entry)
        if transcript.fault:
            raise Fault(transcript.fault.message)
        return transcript

    def ask(
        self,
        question: str | Sequence[Mapping[str, Any]],
        functions: Sequence[Mapping[str, Any] | type] = (),
    ) -> Transcript:
        """Asks one question, as text or messages. `functions` are written as in case files."""
        __tracebackhide__ = True
        from pytest_bfcl.entries.cases.messages import read_messages
        from pytest_bfcl.entries.cases.nodes import YamlNode
        from pytest_bfcl.entries.cases.written_functions import read_function
        from pytest_bfcl.entries.pydantic_models import model_doc

        asked = question if isinstance(question, str) else list(question)
        turn = Turn(read_messages(YamlNode(asked, "model.ask", "the question")))
        docs = tuple(
            model_doc(doc)
            if is_model(doc)
            else read_function(YamlNode(doc, "model.ask", "a function"))
            for doc in functions
        )
        expected = ExpectedRelevance(should_call=bool(docs))
        return self.converse(
            Entry(
                "ask",
                "ask",
                (turn,),
                docs,
                expected,
                self._version,
                rules=Rules.STRICT,
                bfcl_prompt=False,
            )
        )

    def __repr__(self) -> str:
        return f"<model {self.name}>"
