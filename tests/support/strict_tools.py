"""Tools for the tests of the strict judge: some keep a state, some a part of one, and some none."""

import sqlite3
import threading
import uuid


def text(to: str, body: str) -> str:
    """Send a text."""
    return "sent"


def wipe(path: str) -> str:
    """Delete a folder."""
    return "sent"


def weather(city: str) -> str:
    """Today's weather."""
    if not city.strip():
        raise ValueError("no city")
    return f"rain in {city.title()}"


class Stubs:
    def text(self, to: str, body: str) -> str:
        """Send a text."""
        return "sent"

    def wipe(self, path: str) -> str:
        """Delete a folder."""
        return "sent"


class Bank:
    def __init__(self):
        self.accounts = {"ada": 500.0, "bob": 200.0, "eve": 0.0, "ida": 70.0}
        self._frozen = set()
        self._lock = threading.Lock()
        self._session = uuid.uuid4()

    def balance(self, name: str) -> dict:
        """What an account holds."""
        return {"balance": self.accounts[name]}

    def transfer(self, source: str, to: str, amount: float, fast: bool = False) -> dict:
        """Move money."""
        if to not in self.accounts or source not in self.accounts:
            return {"error": "no such account"}
        self.accounts[source] -= amount
        self.accounts[to] += amount
        return {"status": "done"}

    def freeze(self, name: str) -> dict:
        """Freeze an account."""
        self._frozen.add(name)
        return {"status": "done"}

    def close(self) -> dict:
        """Close the bank."""
        self.closed = True
        return {"status": "done"}


class Wallet:
    """Records how much was paid, and not to whom."""

    def __init__(self):
        self.left = 100

    def pay(self, to: str, amount: int) -> str:
        """Pay someone."""
        self.left -= amount
        return "paid"


class Ledger:
    def __init__(self):
        self._db = sqlite3.connect(":memory:")
        self._db.execute("create table notes (text)")
        self.commits = {}

    def note(self, text: str) -> str:
        """Add a note."""
        self._db.execute("insert into notes values (?)", [text])
        return "ok"

    def count(self) -> int:
        """Count the notes."""
        return self._db.execute("select count(*) from notes").fetchone()[0]

    def commit(self, message: str) -> str:
        """Record a commit."""
        self.commits[name := uuid.uuid4().hex] = message
        return f"made {name}"
