"""One backend in a random starting state, on which a task's calls really run."""

from contextlib import nullcontext
from typing import Any

from pytest_bfcl.core.records import Backend, Json
from pytest_bfcl.entries.cases.tools import BFCL
from pytest_bfcl.generate.drafts import DraftCall
from pytest_bfcl.generate.task_files import Step, TaskFile
from pytest_bfcl.tools import official
from pytest_bfcl.tools.own import open_own, tools_of
from pytest_bfcl.tools.refusals import is_refusal
from pytest_bfcl.tools.toolbox import as_text
from pytest_bfcl.tools.worlds import World


class Dropped(Exception):
    """Why an attempt gives no conversation."""


class Stage:
    """`names` are what the file's templates may use."""

    def __init__(self, file: TaskFile, shared: Json, version: str) -> None:
        self.file, self.names = file, dict(shared)
        for name, each in file.let.items():
            self.names[name] = each(self.names)
        self.config, self.details = file.config(self.names), file.details(self.names)
        if file.backend.startswith(BFCL):
            instance = official.open_simulated(version, Backend(file.name, self.config))
            self._tools = {name: getattr(instance, name) for name in file.docs}
        else:
            backend = Backend(file.backend, self.config, folder=file.folder)
            self._world = World()
            self._tools = tools_of(backend, instance := open_own(backend, self._world))
        self.names["state"] = instance
        self.untried, self.untold = list(file.tasks), list(file.facts)
        # The functions that the conversation cannot do without.
        self.used: set[str] = set()

    @property
    def is_signed_out(self) -> bool:
        return self.file.sign_in is not None and bool(self.file.sign_in.when(self.names))

    def run(self, step: Step, names: Json, is_refused: bool = False) -> DraftCall:
        """Gives the result its name among `names`. Raises Dropped."""
        arguments = step.arguments(names)
        guard = official.own_precision if self.file.name == "MathAPI" else nullcontext
        tool, given = self._tools[step.function], {k: _example(v) for k, v in arguments.items()}
        if self.file.backend.startswith(BFCL):
            given = official.DefaultLists().of(tool) | given
        try:
            with guard():
                result = tool(**given)
        except Exception as cause:
            if not (is_refused or step.slip):
                raise Dropped(f"{step.function} raised {cause!r}") from None
            result = {"error": str(cause)}
        if is_refusal(result) != (is_refused or step.slip):
            outcome = "was refused" if is_refusal(result) else "was not refused"
            raise Dropped(f"{step.function} {outcome}: {as_text(result):.100}")
        self.used.add(step.function)
        doc, text = self.file.docs[step.function], as_text(result, False)
        if step.slip:
            return DraftCall(doc, {k: _example(v) for k, v in arguments.items()}, text, slip=True)
        names[step.name] = result
        return DraftCall(doc, arguments, text, step.look, step.beside)


def _example(value: Any) -> Any:
    """What the reference model gives for a value that may hold matchers."""
    if isinstance(value, list):
        return list(map(_example, value))
    if not isinstance(value, dict):
        return value
    for key in ("example", "close_to", "contains", "any_order", "exact", "one_of"):
        if key in value:
            return _example(value[key][0] if key == "one_of" else value[key])
    return {key: _example(each) for key, each in value.items()}
