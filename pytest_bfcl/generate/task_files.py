"""Reads a task file: one backend, its random starting state, and the tasks that can be asked."""

from collections.abc import Callable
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
from pytest_bfcl.generate.templates import Template, compiled, expression

_BUILT_IN = Path(__file__).parent / "tasks"
_WORDS = "words.yaml"
_FILE_KEYS = ("backend", "let", "config", "details", "ignore_state", "sign_in", "tasks")
_STEP_KEYS = ("when", "as", "look")
_TASK_KEYS = (
    *("name", "level", "skills", "when", "let", "calls", "or", "ask", "remember", "without"),
    *("sign_in", "only_way", "last"),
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


@dataclass(frozen=True)
class Omission:
    """A way to ask that leaves a value out, and how the user then gives it."""

    value: Template
    ask: list[Template]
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
    remember: Template
    without: Omission | None
    sign_in: bool
    # No other function could do the job of its last call.
    only_way: bool
    # Nothing more is asked of its backend afterwards.
    last: bool

    @property
    def weight(self) -> int:
        """Hard tasks, and those that refer back, fit less often. So they are tried sooner."""
        return self.level * (6 if "reference" in self.skills else 1)


@dataclass(frozen=True, eq=False)
class TaskFile:
    backend: str
    folder: str
    docs: dict[str, Json]
    let: dict[str, Template]
    config: Template
    details: Template
    ignored: list[str]
    sign_in: Step | None
    tasks: list[Task]

    @property
    def name(self) -> str:
        return self.backend.partition(":")[2]


@cache
def built_in(version: str) -> list[TaskFile]:
    paths = sorted(each for each in _BUILT_IN.glob("*.yaml") if each.name != _WORDS)
    return [read_task_file(each, version) for each in paths]


@cache
def words() -> Json:
    """Lists of names and phrases, which every task file can draw from."""
    found: Json = YamlNode(load_yaml(_BUILT_IN / _WORDS), _WORDS, "the words").plain()
    return found


def read_task_file(path: Path, version: str) -> TaskFile:
    document = YamlNode(load_yaml(path), f"{path}:1", "a task file")
    fields, folder = document.fields(_FILE_KEYS), str(path.resolve().parent)
    docs = {doc["name"]: doc for doc in backend_docs(document.field("backend"), folder, version)}
    tasks = [_task(each, docs) for each in document.field("tasks").items()]
    if not tasks:
        fields["tasks"].refuse("`tasks` is empty. Add a task.")
    ignored = fields["ignore_state"].one_or_more() if "ignore_state" in fields else []
    return TaskFile(
        fields["backend"].text(),
        folder,
        docs,
        _values(fields.get("let")),
        _template(fields.get("config"), {}),
        _template(fields.get("details"), ""),
        [each.text() for each in ignored],
        _step(fields["sign_in"], docs) if "sign_in" in fields else None,
        tasks,
    )


def _checked(node: YamlNode, compile_it: Callable[[], Template]) -> Template:
    try:
        return compile_it()
    except jinja2.TemplateSyntaxError as cause:
        node.refuse(f"{node.label} is not valid Jinja: {cause.message}.")


def _template(node: YamlNode | None, default: Any) -> Template:
    return _checked(node, lambda: compiled(node.plain())) if node else compiled(default)


def _condition(node: YamlNode | None) -> Template:
    return _checked(node, lambda: expression(node.text())) if node else compiled(True)


def _values(node: YamlNode | None) -> dict[str, Template]:
    return {key: _template(each, None) for key, each in node.fields().items()} if node else {}


def _texts(node: YamlNode) -> list[Template]:
    if not (texts := node.one_or_more()) or not all(each.value for each in texts):
        node.refuse(f"{node.label} is empty. Write at least one way to say it.")
    return [_template(each, "") for each in texts]


def _step(node: YamlNode, docs: dict[str, Json]) -> Step:
    fields = node.fields()
    names = [key for key in fields if key not in _STEP_KEYS]
    if len(names) != 1:
        node.refuse("a call names one function, as in {add: {item: tea}}.")
    offered(fields[names[0]], names[0], docs)
    return Step(
        names[0],
        _template(fields[names[0]] if fields[names[0]].value else None, {}),
        _condition(fields.get("when")),
        fields["as"].text() if "as" in fields else "result",
        "look" in fields and fields["look"].flag(),
    )


def _task(node: YamlNode, docs: dict[str, Json]) -> Task:
    node.label = "the task"
    fields, without = node.fields(_TASK_KEYS), None
    if "level" in fields and fields["level"].value not in (1, 2, 3):
        fields["level"].refuse_shape("1, 2 or 3")
    if omitted := fields.get("without"):
        omitted.fields(("value", "ask", "answer"))
        texts = _texts(omitted.field("ask")), _texts(omitted.field("answer"))
        without = Omission(_condition(omitted.field("value")), *texts)
    return Task(
        node.field("name").text(),
        node.where,
        fields["level"].value if "level" in fields else 1,
        [each.text() for each in fields["skills"].one_or_more()] if "skills" in fields else [],
        _condition(fields.get("when")),
        _values(fields.get("let")),
        [_step(each, docs) for each in node.field("calls").one_or_more()],
        [_step(each, docs) for each in fields["or"].one_or_more()] if "or" in fields else [],
        _texts(node.field("ask")),
        _template(fields.get("remember"), {}),
        without,
        *(key in fields and fields[key].flag() for key in ("sign_in", "only_way", "last")),
    )
