"""The commands that the reports offer. They must still work once the run folder has moved."""

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_bfcl.core.records import Entry
from pytest_bfcl.run.config import Role, settings_with
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.moving import PATHS

LOST_IDS = "lost.txt"
# A system takes only so many characters in one argument.
_IDS_IN_A_FLAG = 200
_IDS_IN_A_TERMINAL = 20


def _from_the_project(run: FinishedRun, path: str) -> str:
    """Relative to where the run was started, if it lies in the project."""
    places = run.manifest.places
    project, start = (places.get(key) or str(Path.cwd()) for key in ("project", "start"))
    inside = Path(path).is_absolute() and Path(path).is_relative_to(project)
    return os.path.relpath(path, start) if inside else path


def source_of(run: FinishedRun, entry: Entry) -> str:
    """An own case's file and line."""
    return _from_the_project(run, entry.source)


def has_commands(run: FinishedRun) -> bool:
    """No command can name a function, weights in memory, or entries that a program made."""
    options = run.manifest.options
    is_object = run.settings.get("provider") in ("function", "in-process")
    return not (options.get("objects") or (is_object and not options.keys() & {"replay", "serve"}))


def rerun_start(run: FinishedRun) -> str:
    """All of the command but its ids."""

    def flags() -> Iterator[str]:
        for name in settings_with(Role.ASKS):
            value, flag = options.get(name), f"--bfcl-{name.replace('_', '-')}"
            if value is True:
                yield flag
            elif value is not None:
                for each in map(str, value if isinstance(value, list | tuple) else [value]):
                    yield f"{flag}={_from_the_project(run, each) if name in PATHS else each}"
        yield from (f"--bfcl-columns={name}={path}" for name, path in options.get("columns", ()))

    options = dict(run.manifest.options)
    if (model := _from_the_project(run, options.get("model", ""))) != options.get("model", ""):
        options["model"] = f".{os.sep}{model}"
    paths = (_from_the_project(run, each) for each in options.get("paths", ()))
    return shlex.join(["pytest", *paths, "--bfcl-rerun", *flags()])


def ids_flags(ids: Sequence[str]) -> str:
    parts = (",".join(ids[at : at + _IDS_IN_A_FLAG]) for at in range(0, len(ids), _IDS_IN_A_FLAG))
    # Without the comma, it would be taken for a file of ids.
    listed = (each + ("," if each.lower().endswith((".json", ".txt")) else "") for each in parts)
    return shlex.join(f"--bfcl-ids={each}" for each in listed)


def rerun_command(run: FinishedRun, *ids: str) -> str:
    return f"{rerun_start(run)} {ids_flags(ids)}"


def rerun_lost(run: FinishedRun, short: bool = False) -> str | None:
    """With `short`, many ids give way to their file, for a terminal, where it has not yet moved."""
    if not (has_commands(run) and run.gate and run.gate.lost) or run.no_result:
        return None
    if not short or len(run.gate.lost) <= _IDS_IN_A_TERMINAL:
        return rerun_command(run, *run.gate.lost)
    if run.folder is None:
        return None
    path = _from_the_project(run, str(run.folder.path / LOST_IDS))
    return f"{rerun_start(run)} {shlex.quote(f'--bfcl-ids={path}')}"


def how_to_go_on(run: FinishedRun) -> str | None:
    """For a run with no result, if what it has is worth keeping."""
    errors = any(each.status == "error" for each in run.verdicts)
    undecided = run.gate and run.gate.depends_on
    unfinished = run.ending.aborted or errors or undecided or not run.complete
    asked = run.folder and run.transcripts and "replay" not in run.manifest.options
    if not (run.no_result and unfinished and run.folder and asked):
        return None
    if has_commands(run):
        return f"To finish the run: {resume_command(run)}"
    path = _from_the_project(run, str(run.folder.path))
    return f"To finish the run, give the same `evaluate` call resume={path!r} in place of `out`."


def resume_command(run: FinishedRun) -> str:
    assert run.folder
    return shlex.join(["pytest", f"--bfcl-resume={_from_the_project(run, str(run.folder.path))}"])
