"""Reads a task file: one backend, its random starting state, and the tasks that can be asked."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from pytest_bfcl.core.files.yamlfiles import load_yaml
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.tools import backend_docs
from pytest_bfcl.entries.cases.written_calls import offered
from pytest_bfcl.generate.templates import Template, check, compiled, expression

_BUILT_IN = Path(__file__).parent / "tasks"
_WORDS = Path(__file__).parent / "words.yaml"
_FILE_KEYS = ("backend", "let", "config", "details", "facts", "ignore_state", "sign_in", "tasks")
_STEP_FLAGS = ("look", "beside", "slip")
_TASK_FLAGS = ("sign_in", "only_way", "last", "refused", "alone")
_TASK_KEYS = (
    *("name", "level", "skills", "when", "let", "calls", "or", "ask", "reply", "job", "remember"),
    *("without", *_TASK_FLAGS),
)


@dataclass(frozen=True)
class Step:
    function: str
    arguments: Template
    when: Template
    # The name that its result gets.
    name: str
    # It only finds something out, so a model that knows that already may leave it out.
    look: bool
    # It needs nothing of the call before it, and so is made in the same reply.
    beside: bool
    # A mistake that the tool refuses. Only some conversations have it, as history.
    slip: bool


@dataclass(frozen=True)
class Omission:
    """A way to ask that leaves a value out, the model's question, and the user's answer."""

    value: Template
    ask: list[Template]
    question: list[Template]
    answer: list[Template]


@dataclass(frozen=True)
class Task:
    name: str
    where: str
    level: int
    skills: list[str]
    when: Template
    let: dict[str, Template]
    steps: list[Step]
    # Other calls that would answer a question just as well.
    others: list[Step]
    ask: list[Template]
    # The last words, made from the results.
    reply: list[Template]
    # Goes on from "I cannot", where the tool is held back.
    job: list[Template]
    remember: Template
    without: Omission | None
    sign_in: bool
    # No other function could do the job of its last call.
    only_way: bool
    # Nothing more is asked of its backend afterwards.
    last: bool
    # The tool refuses its last call, and nothing can mend that.
    refused: bool
    # It changes what later calls mean, as a change of folder does, so none shares its reply.
    alone: bool

    @property
    def weight(self) -> int:
        """Hard tasks, and those that refer back, fit less often. So they are tried sooner."""
        return self.level * (4 if "reference" in self.skills else 1)


@dataclass(frozen=True, eq=False)
class TaskFile:
    backend: str
    folder: str
    docs: dict[str, Json]
    let: dict[str, Template]
    config: Template
    # For the system prompt.
    details: Template
    # The wordings of each thing that the user tells when a call first needs it.
    facts: list[list[Template]]
    ignored: list[str]
    sign_in: Step | None
    tasks: list[Task]

    @property
    def name(self) -> str:
        return self.backend.partition(":")[2]


@cache
def built_in(version: str) -> list[TaskFile]:
    """The tests check these templates, so a user need not wait for that."""
    return [_Reader(each, version, False).file() for each in sorted(_BUILT_IN.glob("*.yaml"))]


def read_task_file(path: Path, version: str) -> TaskFile:
    return _Reader(path, version, True).file()


@cache
def words() -> Json:
    """Lists of names and phrases, which every task file can draw from."""
    found: Json = YamlNode(load_yaml(_WORDS), _WORDS.name, "the words").plain()
    return found


def _flags(fields: dict[str, YamlNode], keys: tuple[str, ...]) -> list[bool]:
    return [key in fields and fields[key].flag() for key in keys]


class _Reader:
    def __init__(self, path: Path, version: str, checks: bool) -> None:
        self._document = YamlNode(load_yaml(path), f"{path}:1", "a task file")
        self._fields, self._checks = self._document.fields(_FILE_KEYS), checks
        self._folder = str(path.resolve().parent)
        docs = backend_docs(self._document.field("backend"), self._folder, version)
        self._docs = {doc["name"]: doc for doc in docs}

    def file(self) -> TaskFile:
        fields = self._fields
        if not (tasks := list(map(self._task, self._document.field("tasks").items()))):
            fields["tasks"].refuse("`tasks` is empty. Add a task.")
        ignored = fields["ignore_state"].one_or_more() if "ignore_state" in fields else []
        return TaskFile(
            fields["backend"].text(),
            self._folder,
            self._docs,
            self._values(fields.get("let")),
            self._template(fields.get("config"), {}),
            self._template(fields.get("details"), ""),
            list(map(self._texts, fields["facts"].one_or_more())) if "facts" in fields else [],
            [each.text() for each in ignored],
            self._step(fields["sign_in"]) if "sign_in" in fields else None,
            tasks,
        )

    def _checked(self, node: YamlNode, written: Any, is_expression: bool = False) -> Any:
        try:
            if self._checks:
                check(written, is_expression)
        except jinja2.TemplateSyntaxError as cause:
            node.refuse(f"{node.label} is not valid Jinja: {cause.message}.")
        return written

    def _template(self, node: YamlNode | None, default: Any) -> Template:
        return compiled(self._checked(node, node.plain()) if node else default)

    def _condition(self, node: YamlNode | None) -> Template:
        return expression(self._checked(node, node.text(), True)) if node else compiled(True)

    def _values(self, node: YamlNode | None) -> dict[str, Template]:
        fields = node.fields() if node else {}
        return {key: self._template(each, None) for key, each in fields.items()}

    def _texts(self, node: YamlNode | None) -> list[Template]:
        if node is None:
            return []
        if not (texts := node.one_or_more()) or not all(each.value for each in texts):
            node.refuse(f"{node.label} is empty. Write at least one way to say it.")
        return [self._template(each, "") for each in texts]

    def _step(self, node: YamlNode) -> Step:
        fields = node.fields()
        names = [key for key in fields if key not in ("when", "as", *_STEP_FLAGS)]
        if len(names) != 1:
            node.refuse("a call names one function, as in {add: {item: tea}}.")
        offered(fields[names[0]], names[0], self._docs)
        return Step(
            names[0],
            self._template(fields[names[0]] if fields[names[0]].value else None, {}),
            self._condition(fields.get("when")),
            fields["as"].text() if "as" in fields else "result",
            *_flags(fields, _STEP_FLAGS),
        )

    def _omission(self, node: YamlNode) -> Omission:
        return Omission(
            self._condition(node.field("value")),
            self._texts(node.field("ask")),
            self._texts(node.fields(("value", "ask", "question", "answer")).get("question")),
            self._texts(node.field("answer")),
        )

    def _task(self, node: YamlNode) -> Task:
        node.label = "the task"
        fields = node.fields(_TASK_KEYS)
        if "level" in fields and fields["level"].value not in (1, 2, 3):
            fields["level"].refuse_shape("1, 2 or 3")
        steps = list(map(self._step, node.field("calls").one_or_more()))
        if not steps or steps[-1].slip:
            fields["calls"].refuse("`calls` must end in a right call. Add it, after any slip.")
        return Task(
            node.field("name").text(),
            node.where,
            fields["level"].value if "level" in fields else 1,
            [each.text() for each in fields["skills"].one_or_more()] if "skills" in fields else [],
            self._condition(fields.get("when")),
            self._values(fields.get("let")),
            steps,
            list(map(self._step, fields["or"].one_or_more())) if "or" in fields else [],
            self._texts(node.field("ask")),
            self._texts(fields.get("reply")),
            self._texts(fields.get("job")),
            self._template(fields.get("remember"), {}),
            self._omission(fields["without"]) if "without" in fields else None,
            *_flags(fields, _TASK_FLAGS),
        )
