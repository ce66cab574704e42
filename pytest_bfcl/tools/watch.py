"""Keeps a snapshot of a toolbox's state up to date, so that each call's changes are known."""

from collections.abc import Sequence

from pytest_bfcl.core.records import Changes
from pytest_bfcl.tools.own import PythonSession
from pytest_bfcl.tools.session import ToolSession
from pytest_bfcl.tools.snapshots import Camera, Snapshot
from pytest_bfcl.tools.worlds import World

_Group = tuple[ToolSession, ...]


class Watch:
    """Use it on the tools' own thread. A call changes only its session, or else its world."""

    def __init__(
        self, sessions: Sequence[ToolSession], world: World | None, camera: Camera
    ) -> None:
        self._world, self._camera = world, camera
        python = tuple(each for each in sessions if isinstance(each, PythonSession))
        self._groups = {each: python if each in python else (each,) for each in sessions}
        self._first: dict[_Group, Snapshot] = {}
        self._latest: dict[_Group, Snapshot] = {}

    def _take(self, group: _Group) -> Snapshot:
        objects = {name: each for session in group for name, each in session.state().items()}
        world = self._world if isinstance(group[0], PythonSession) else None
        taken = self._latest[group] = self._camera.take(objects, world)
        self._first.setdefault(group, taken)
        return taken

    def of(self, session: ToolSession) -> Snapshot:
        group = self._groups[session]
        return self._latest.get(group) or self._take(group)

    def update(self, session: ToolSession) -> Changes:
        before = self.of(session)
        return self._take(self._groups[session]).changes_since(before)

    def unexplained_changes(self) -> Changes:
        """What has changed since the last call. The simulated backends share nothing."""
        changes: dict[str, tuple[str | None, str | None]] = {}
        for group in [each for each in self._latest if not each[0].simulated]:
            group[0].forget_state()
            changes |= self.update(group[0])
        return changes

    def places(self) -> tuple[dict[str, str], dict[str, str]]:
        """All places now, and before the first call."""
        now = {at: each for one in self._groups for at, each in self.of(one).places.items()}
        return now, {at: each for one in self._first.values() for at, each in one.places.items()}
