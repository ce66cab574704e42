"""Seeded random backends, whose true effects the test knows: no wrong answer may pass."""

import json
import random
import sys
from collections import Counter

import pytest
from fake_server import calls

from pytest_bfcl import Episode, load_entries

pytestmark = pytest.mark.thorough
BACKENDS = 300
PEOPLE, ITEMS = ("ann", "bob", "eve"), ("tea", "mug", "pot")
# Where the data lies: what the module has, what `__init__` does, and how a row is kept and counted.
STORES = {
    "instance": ("", "self.rows = []", "self.rows.append({row})", "len(self.rows)"),
    "module": ("ROWS = []", "self.name = 'shop'", "ROWS.append({row})", "len(ROWS)"),
    "fixture": ("ROWS = []", "self.rows = ROWS", "self.rows.append({row})", "len(self.rows)"),
    "class": ("", "pass\n    rows = []", "self.rows.append({row})", "len(self.rows)"),
    "set": ("", "self.rows = set()", "self.rows.add({row})", "len(self.rows)"),
    "ids": ("", "self.rows = {}", "self.rows[len(self.rows) + 1] = {row}", "len(self.rows)"),
    "closure": (
        "def _make():\n    rows = []\n"
        "    return (lambda row: rows.append(row)), (lambda: len(rows))\n"
        "_keep, _size = _make()",
        "self.name = 'shop'",
        "_keep({row})",
        "_size()",
    ),
    "sqlite": (
        "import sqlite3",
        "self.db = sqlite3.connect(':memory:'); self.db.execute('create table rows(row)')",
        "self.db.execute('insert into rows values(?)', [repr({row})])",
        "self.db.execute('select count(*) from rows').fetchone()[0]",
    ),
}
# How an argument is recorded: whole, in part, or not at all.
TEXTS = ("{0}", "{0}", "len({0})", "{0}[0]", "None")
NUMBERS = ("{0}", "{0}", "{0} >= 3", "min({0}, 4)", "None")
REFUSALS = (
    "raise ValueError('too many')",
    "return {'error': 'too many'}",
    "return {'ok': False, 'reason': 'too many'}",
    "return 'Sorry, that is too many.'",
    "return {'accepted': False}",
    "return False",
)
MODULE = """{top}
class Shop:
    def __init__(self):
        {init}

    def order(self, to: str, item: str, amount: int):
        "Order an item."
        to, item = to.lower(), item.removeprefix("./")
        if amount > 50:
            {refusal}
        {keep}
        return {success}

    def size(self):
        "Count the orders."
        return {size}

    def notify(self, to: str):
        "Send a letter."
        return "sent"
"""


def source(chance, refusal):
    top, init, keep, size = STORES[chance.choice(list(STORES))]
    kinds = (("to", TEXTS), ("item", TEXTS), ("amount", NUMBERS))
    row = f"({', '.join(chance.choice(ways).format(name) for name, ways in kinds)})"
    success = chance.choice(["{'ok': True}", "'done'", "f'ordered {amount}'"])
    parts = {"top": top, "init": init, "keep": keep.format(row=row), "size": size}
    return MODULE.format(**parts, refusal=refusal, success=success)


def effects(made):
    """What really happened, whatever the state shows of it."""
    return Counter(
        (name, each["to"].lower(), each.get("item", "").removeprefix("./"), each.get("amount"))
        for name, each in made
        if name != "size" and each.get("amount", 0) <= 50
    )


def answers(chance, expected):
    (_, first), *rest = expected

    def changed(**others):
        return [("order", first | others), *rest]

    def other(name, values):
        return changed(**{name: chance.choice([e for e in values if e != first[name]])})

    refused = ("order", first | {"amount": 99})
    yield from (expected, expected[::-1], [("size", {}), *expected])
    yield from ([refused, *expected], [*expected, refused], [refused, *rest])
    yield from (changed(to=first["to"].upper()), changed(item=f"./{first['item']}"))
    yield from (other("to", PEOPLE), other("item", ITEMS), other("amount", (2, 4, 5, 40)))
    yield [*expected, other("amount", (2, 4, 5, 40))[0]]
    yield from ([*expected, ("notify", {"to": "ann"})], rest)


def status(entry, made):
    episode = Episode(entry)
    for call in made:
        episode.step(calls(call))
    episode.step("That is all.")
    return episode.verdict.status


@pytest.fixture
def backend(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    names = []

    def load(seed, refusal):
        chance = random.Random(seed)
        names.append(name := f"random_shop_{seed}_{len(names)}")
        (tmp_path / f"{name}.py").write_text(source(chance, refusal))
        people = chance.sample(PEOPLE, chance.randint(1, 2))
        expected = [
            ("order", {"to": to, "item": chance.choice(ITEMS), "amount": chance.randint(2, 5)})
            for to in people
        ]
        turn = {"question": "Please.", "expect": [dict([each]) for each in expected]}
        document = {"functions": f"{name}:Shop", "cases": [{"turns": [turn]}]}
        (tmp_path / "a.yaml").write_text(json.dumps(document))
        (entry,) = load_entries(cases=tmp_path / "a.yaml")
        return expected, [(made, status(entry, made)) for made in answers(chance, expected)]

    yield load
    for name in names:
        del sys.modules[name]


def test_no_wrong_answer_passes_and_no_exact_one_fails(backend):
    by_another_route = []
    for seed in range(BACKENDS):
        expected, played = backend(seed, REFUSALS[seed % len(REFUSALS)])
        for made, verdict in played:
            if effects(made) != effects(expected):
                assert verdict == "failed", (seed, made)
            elif made in (expected, expected[::-1]):
                assert verdict == "passed", (seed, made)
            else:
                by_another_route.append(verdict == "passed")
    print(f"{sum(by_another_route)} of {len(by_another_route)} right answers by another route pass")
    assert sum(by_another_route) > len(by_another_route) / 2


def test_the_spelling_of_a_refusal_changes_no_verdict(backend):
    for seed in range(24):
        first, *others = (backend(seed, refusal)[1] for refusal in REFUSALS[1:])
        for each in others:
            assert each == first, seed
