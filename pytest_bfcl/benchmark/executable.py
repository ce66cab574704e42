"""The retired executable categories, which the wheels keep among their unused data."""

from pytest_bfcl.records import Entry


def load_executable(version: str, category: str) -> tuple[Entry, ...]:
    return ()
