"""Finds a run's files again after its project has moved, as it does from one CI job to the next."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pytest_bfcl.core.records import Json

# The stored options that hold paths: those that are read, and then all of them.
_INPUTS = ("cases", "case_files", "profiles", "baseline", "wheel", "replay")
PATHS = (*_INPUTS, "paths", "save_baseline")

Move = Callable[[str], str]


def _listed(options: Json, names: tuple[str, ...]) -> Iterator[str]:
    for value in filter(None, map(options.get, names)):
        yield from [value] if isinstance(value, str) else value


def _moving(old: Path, new: Path) -> Move:
    def move(path: str) -> str:
        return str(new / Path(path).relative_to(old)) if Path(path).is_relative_to(old) else path

    return move


def find_move(places: Json, options: Json, folder: Path) -> Move:
    """`places` has the `project` and the run's `folder` as they were, and `folder` is it now."""
    if "project" not in places:
        return str
    project, before, folder = Path(places["project"]), Path(places["folder"]), folder.absolute()
    if folder == before and project.is_dir():
        return str
    # The project has moved with the folder in it, or the user stands in a checkout of it.
    candidates = [Path.cwd(), *Path.cwd().parents]
    if before.is_relative_to(project):
        inside = before.relative_to(project).parts
        if inside and folder.parts[-len(inside) :] == inside:
            candidates.insert(0, folder.parents[len(inside) - 1])
    needed = [each for each in _listed(options, _INPUTS) if Path(each).is_relative_to(project)]
    if not needed and project.is_dir():
        return str
    moves = (_moving(project, each) for each in candidates)
    return next((move for move in moves if all(Path(move(e)).exists() for e in needed)), str)


def moved(options: Json, move: Move) -> Json:
    return options | {
        name: move(value) if isinstance(value, str) else list(map(move, value))
        for name in PATHS
        if (value := options.get(name))
    }
