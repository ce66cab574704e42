"""The one turn loop. Whoever drives it sends the prompts and brings the replies."""

from collections import Counter
from dataclasses import replace

from pytest_bfcl.core.errors import (
    Fault,
    LimitExceeded,
    ReplyError,
    RunAborted,
    TimedOut,
    UsageError,
)
from pytest_bfcl.core.records import (
    CallOutcome,
    Entry,
    Json,
    Problem,
    Reply,
    Step,
    Transcript,
    Turn,
)
from pytest_bfcl.formats.base import Format, with_system_text
from pytest_bfcl.formats.history import REASONING_KEYS, one_call_per_message, without_keys
from pytest_bfcl.formats.prompts import Messages, Prompt
from pytest_bfcl.formats.recorded import with_recorded_calls
from pytest_bfcl.judging import concluded, follow
from pytest_bfcl.judging.endings import step_limit
from pytest_bfcl.judging.expected_calls import own_answers
from pytest_bfcl.judging.turns import Turns
from pytest_bfcl.judging.words import asks, not_words
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult
from pytest_bfcl.tools.web_search import SearchEngine


class Conversation:
    """`remembered` is the memory that earlier conversations left; `search`, a search engine.

    With `gives_up`, it ends at its first failed turn, which no later turn can mend.
    """

    def __init__(
        self,
        entry: Entry,
        format: Format,
        remembered: str | None = None,
        search: SearchEngine | None = None,
        repeat: int = 0,
        gives_up: bool = False,
    ) -> None:
        self.entry, self._repeat, self._gives_up = entry, repeat, gives_up
        self.done = False
        self.toolbox = Toolbox(entry, remembered, search) if entry.interactive else None
        self._judge: Turns | None = None
        if self.toolbox and entry.kind == "multi_turn":
            self._judge = follow(entry, self.toolbox)
        # Of the latest reply with calls.
        self.results: list[ToolResult] = []
        self._ended_early = False
        self._finished: Transcript | None = None
        self._format = format
        self._turns: list[list[Step]] = [[]]
        self._failure: Problem | None = None
        self._fault: Problem | None = None
        self._encoded: list[str] = []
        self._tools = format.tools(entry, 0)
        opening = with_recorded_calls(format.turn_messages(entry, entry.turns[0]), entry, format)
        if self.toolbox:
            opening = with_system_text(opening, self.toolbox.instruction)
        self._messages: list[Json] = format.opening_messages(entry, opening)

    @property
    def prompt(self) -> Prompt:
        """The next request."""
        self._require_open()
        turn, step = len(self._turns) - 1, len(self._turns[-1])
        messages = Messages(self._messages, self._encoded)
        latest = self.toolbox.found.latest if self.toolbox and self.toolbox.found else {}
        prompt = Prompt(self.entry, messages, self._tools, turn=turn, step=step, latest=latest)
        try:
            return self._format.frame(prompt)
        except Fault as refusal:
            # Some chat templates take only one call in a message.
            split = one_call_per_message(messages)
            if split == messages or isinstance(refusal, RunAborted):
                raise
            return self._format.frame(replace(prompt, messages=split))

    @property
    def transcript(self) -> Transcript:
        """A finished conversation's has its verdict."""
        if self._finished:
            return self._finished
        turns, endings = tuple(map(tuple, self._turns)), (self._failure, self._fault)
        transcript = Transcript(self.entry.id, turns, *endings, self._repeat, self._ended_early)
        if self.done and self._judge:
            transcript = self._finished = concluded(self.entry, transcript, self._judge)
        return transcript

    def answer(self, reply: Reply, outcomes: tuple[CallOutcome, ...] = ()) -> Step:
        """Takes the model's reply to `prompt`, runs its calls, and moves on.

        `outcomes` are those of calls that have been run already, as an agent's in a single turn.
        """
        self._require_open()
        step = None
        try:
            step = self._format.read(reply, self.entry)
            step = replace(step, outcomes=outcomes) if outcomes and step.calls else step
            if self.toolbox and step.calls:
                results = self.toolbox.run_reply(step.calls, len(self._turns) - 1)
                self.results = results
                step = replace(step, outcomes=tuple(each.outcome for each in results))
                if self._judge:
                    self._judge.add(step.calls, results)
        except RunAborted:
            raise
        except (LimitExceeded, Fault) as cause:
            self.end(cause)
        step = step or Step(_clipped(reply))
        if not self.done and (answer := self._answer_to(step)):
            step = replace(step, answered=answer)
        self._turns[-1].append(step)
        try:
            if not self.done:
                self._move_on(step)
        except TimedOut as cause:
            self.end(cause)
        if self.done:
            self.close()
        return step

    def end(self, cause: ReplyError | Fault) -> None:
        problem = Problem(cause.kind, str(cause))
        if isinstance(cause, Fault):
            self._fault = problem
        else:
            self._failure = problem
        self.done = True
        self.close()

    def close(self) -> None:
        """Ends the tools' sessions. A conversation that is done has done so."""
        if self.toolbox:
            self.toolbox.close()
        if self._judge:
            self._judge.close()
        if self.toolbox:
            self.toolbox.end_thread()

    def _answer_to(self, step: Step) -> str:
        """The case's `if_asked`, if this reply asks while an expected call is still to be made."""
        number, steps = len(self._turns) - 1, self._turns[-1]
        answer = self.entry.turns[number].if_asked
        if not answer or step.calls or any(each.answered for each in steps):
            return ""
        made = (pair for e in steps for pair in zip(e.calls, e.outcomes, strict=False))
        done = Counter(call.name for call, outcome in made if outcome.status == "done")
        wanted = (Counter(e.name for e in each.calls) for each in own_answers(self.entry, number))
        in_words = not not_words(step, self.entry) and asks(step.reply.text or "")
        return answer if in_words and all(each - done for each in wanted) else ""

    def _move_on(self, step: Step) -> None:
        if step.answered:
            self._messages += self._format.step_messages(step)
            said = Turn(({"role": "user", "content": step.answered},))
            self._messages += self._format.turn_messages(self.entry, said)
            return
        if step.calls and self.toolbox:
            # The official harness lets one step more than its limit through.
            # A step that a flaky tool wasted is not held against the model.
            statuses = ([each.status for each in one.outcomes] for one in self._turns[-1])
            steps = sum("fault" not in each for each in statuses)
            self.done = steps > step_limit(self.entry)
        else:
            self.done = not self.toolbox or len(self._turns) == len(self.entry.turns)
        if self._judge and (self.done or not step.calls):
            self._judge.end_turn(step)
            if self._gives_up and self._judge.mismatch and not self.done:
                self.done = self._ended_early = True
        if self.done:
            return
        self._messages += self._format.step_messages(step)
        if not step.calls:
            turn = self.entry.turns[len(self._turns)]
            if turn.new_functions:
                self._tools = self._format.tools(self.entry, len(self._turns))
            self._forget_reasoning()
            self._messages += self._format.turn_messages(self.entry, turn)
            self._turns.append([])

    def _forget_reasoning(self) -> None:
        """Thinking models are trained to see their reasoning of the current turn only."""
        for index, message in enumerate(self._messages):
            # A format that renders a template leaves that choice to the template.
            if all(key in message for key in REASONING_KEYS):
                self._messages[index] = without_keys(message, *REASONING_KEYS)
                self._encoded = self._encoded[:index]

    def _require_open(self) -> None:
        if self.done:
            raise UsageError(f"the conversation of {self.entry.id} is over: check `done` first")


def _clipped(reply: Reply, limit: int = 10_000) -> Reply:
    """What is kept of a reply that is over a limit."""
    calls = tuple(replace(call, arguments=call.arguments[:limit]) for call in reply.tool_calls[:10])
    return replace(reply, text=reply.text and reply.text[:limit], tool_calls=calls)
