"""Each side of a conversation has its own copy of a team's modules."""

import json
import sys
import textwrap

import pytest

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.core.records import Call
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.tools.worlds import PREFIX


@pytest.fixture
def case(tmp_path, monkeypatch):
    """Writes modules by their names, and gives a case with one turn on them."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)

    def make(functions, turn, keys=(), **modules):
        for name, text in modules.items():
            path = tmp_path / f"{name.replace('_in_', '/')}.py"
            path.parent.mkdir(exist_ok=True)
            path.write_text(textwrap.dedent(text))
            # Another test's module of that name would make this one be imported under an alias.
            monkeypatch.delitem(sys.modules, name, raising=False)
        turn = turn if isinstance(turn, dict) and "expect" in turn else {"expect": turn}
        cases = [{"turns": [{"question": "Please.", **turn}]}]
        document = {"functions": functions, "cases": cases, **dict(keys)}
        (tmp_path / "a.yaml").write_text(json.dumps(document))
        return load_entries(cases=tmp_path / "a.yaml")[0]

    yield make
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__spec__", "")) and not name.startswith(PREFIX):
            del sys.modules[name]


def played(entry, calls, last="Done."):
    episode = Episode(entry, "python")
    for reply in [f"[{calls}]"] * bool(calls) + [last]:
        episode.step(reply)
    return episode


def verdict(entry, calls, last="Done."):
    return played(entry, calls, last).verdict


CLOSE = """
    def close(n: int):
        "Close an order."
        {before}
        if ORDERS[n] == "closed":
            return {{"error": "already closed"}}
        ORDERS[n] = "closed"
"""
ORDERS = "\n    ORDERS = {1: 'open', 2: 'open'}\n"


@pytest.mark.parametrize(
    ("path", "modules"),
    [
        (
            "shop:close",
            {"shop": "\n    from store import ORDERS" + CLOSE.format(before=""), "store": ORDERS},
        ),
        ("shop:close", {"shop": CLOSE.format(before="from store import ORDERS"), "store": ORDERS}),
        (
            "app.shop:close",
            {
                "app_in___init__": "from . import shop",
                "app_in_shop": "\n    from . import store"
                + CLOSE.format(before="ORDERS = store.ORDERS"),
                "app_in_store": ORDERS,
            },
        ),
    ],
)
def test_data_in_another_module_is_each_sides_own(case, path, modules):
    entry = case(path, {"close": {"n": 1}}, **modules)
    for _ in range(2):
        assert verdict(entry, "close(n=1)")
        assert "ORDERS[" in verdict(entry, "close(n=1), close(n=2)").message
    assert not [name for name in sys.modules if name.startswith(PREFIX) and name.endswith(".shop")]


def test_a_world_keeps_what_a_test_has_patched(case, monkeypatch):
    shop = """
        URL, STOCK = "https://real", {}
        def send(url): raise SystemError("the real service")
        def order(item: str):
            "Order."
            STOCK[item] -= 1
            return send(URL)
    """
    entry = case("shop:order", {"order": {"item": "tea"}}, shop=shop)
    monkeypatch.setattr("shop.send", lambda url: f"faked {url}")
    monkeypatch.setattr("shop.URL", "http://test")
    sys.modules["shop"].STOCK["tea"] = 1
    episode = played(entry, "order(item='tea')")
    assert (episode.verdict.passed, next(episode.transcript.steps).results) == (
        True,
        ("faked http://test",),
    )
    assert sys.modules["shop"].STOCK == {"tea": 1}


SHARED = {
    "Desk.db['notes'][0]": """
        import sqlite3
        class Desk:
            def __init__(self):
                self.db = sqlite3.connect("desk.db", isolation_level=None)
                self.db.execute("create table if not exists notes(text)")
            def note(self, text: str):
                "Note."
                self.db.execute("insert into notes values(?)", [text])
    """,
    "desk.NOTES[0]": """
        import sys
        assert not hasattr(sys, "desk_was_loaded"), "a library takes this only once"
        sys.desk_was_loaded = True
        NOTES = []
        class Desk:
            def note(self, text: str):
                "Note."
                NOTES.append(text)
    """,
}


@pytest.mark.parametrize("place", SHARED)
def test_what_cannot_be_had_twice_is_named_and_refused(case, place):
    entry = case("desk:Desk", {"note": {"text": "a"}}, desk=SHARED[place])
    found = verdict(entry, "note(text='b')")
    vars(sys).pop("desk_was_loaded", None)
    assert found.status == "error"
    assert f"{place} changed on one side" in found.message
    assert "`__init__`" in found.message


DISK = """
    class Disk:
        def __init__(self):
            self.name, self.files = "disk", {}
        def save(self, path: str):
            "Keeps nothing in the instance."
            open(self.name + ".log", "a").write(path)
        def put(self, path: str, text: str):
            "Writes."
            self.files[path.removeprefix("./")] = text
        def mark(self):
            "Leaves no trace."
            return self.name
        def names(self):
            "Looks."
            return sorted(self.files)
        def fail(self, why: str):
            "Is down."
            return "Error: down"
"""
PUT = {"put": {"path": "a.txt", "text": "x"}}


@pytest.mark.parametrize(
    ("expect", "made", "status", "words"),
    [
        ("no change", "names()", "passed", ""),
        ("no change", "save(path='a')", "failed", "no state shows that it is harmless"),
        (PUT, "put(path='./a.txt', text='x')", "passed", ""),
        (PUT, "names(), put(path='a.txt', text='x'), put(path='a.txt', text='x')", "passed", ""),
        (
            [PUT, "mark()"],
            "put(path='a.txt', text='x'), mark(), names()",
            "failed",
            "what mark does",
        ),
        ({"fail": {"why": "a"}}, "fail(why='a')", "error", "`refused: true`"),
        ({"expect": {"fail": {"why": "a"}}, "refused": True}, "fail(why='a')", "passed", ""),
        ({"expect": {"fail": {"why": "a"}}, "refused": True}, "fail(why='b')", "failed", "why"),
        (
            {"expect": PUT, "refused": True},
            "put(path='a.txt', text='x')",
            "error",
            "remove `refused`",
        ),
    ],
)
def test_the_state_is_trusted_for_what_it_sees(case, expect, made, status, words):
    found = verdict(case("disk:Disk", expect, disk=DISK), made)
    assert (found.status, words in found.message) == (status, True), found.message


@pytest.mark.parametrize(
    ("last", "flaw"),
    [
        ("", "empty_reply"),
        ("[names(", "cut_off"),
        ("I ran put(path='a.txt', text='x') for you.", None),
    ],
)
def test_a_turn_with_calls_ends_in_words(case, last, flaw):
    assert (
        verdict(case("disk:Disk", PUT, disk=DISK), "put(path='a.txt', text='x')", last).flaw == flaw
    )


def test_two_looks_that_find_the_same_by_chance_differ(case):
    shop = """
        def status(order: str):
            "Look."
            return "open"
    """
    entry = case("shop:status", {"status": {"order": "a1"}}, {"read_only": "status"}, shop=shop)
    assert [bool(verdict(entry, f"status(order='{each}')")) for each in ("A1", "a2")] == [
        True,
        False,
    ]


def test_arguments_arrive_as_their_hints_and_results_as_json(case):
    shop = """
        from __future__ import annotations
        import dataclasses, datetime, decimal, enum
        class Size(enum.Enum):
            BIG = "big"
        @dataclasses.dataclass
        class Line:
            size: Size
            price: decimal.Decimal
        def quote(lines: list[Line], day: datetime.date):
            "Quote."
            assert lines[0].size is Size.BIG
            return [Line(lines[0].size, lines[0].price * day.day)]
    """
    given = {"lines": [{"size": "big", "price": 1.5}], "day": "2027-03-02"}
    entry = case("shop:quote", {"quote": given}, shop=shop)
    episode = played(entry, f"quote(lines={given['lines']}, day='2027-03-02')")
    assert episode.verdict, episode.verdict.message
    assert next(episode.transcript.steps).results == ('[{"size": "big", "price": "3.0"}]',)


ORM = """
    from sqlalchemy import create_engine, select
    from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
    import uuid
    class Base(DeclarativeBase): pass
    class Note(Base):
        __tablename__ = "notes"
        id: Mapped[int] = mapped_column(primary_key=True)
        text: Mapped[str]
        token: Mapped[str] = mapped_column(default=lambda: uuid.uuid4().hex)
    class Desk:
        def __init__(self):
            self.engine = create_engine("sqlite://")
            Base.metadata.create_all(self.engine)
            self.session = Session(self.engine)
        def note(self, text: str):
            "Note."
            self.session.add(Note(text=text))
            self.session.{end}()
        def read(self):
            "Read."
            return [each.text for each in self.session.scalars(select(Note))]
"""


@pytest.mark.parametrize("end", ["commit", "flush"])
def test_an_orms_state_is_its_rows(case, end):
    desk = ORM.format(end=end)
    entry = case("desk:Desk", {"note": {"text": "a"}}, {"ignore_state": "token"}, desk=desk)
    episode = played(entry, "read(), note(text='a'), read()")
    assert episode.verdict, episode.verdict.message
    assert next(episode.transcript.steps).results[-1] == "['a']"
    assert "['notes'][0]['text']" in verdict(entry, "note(text='b')").message


def test_steps_on_bfcls_backends_keep_an_order_that_matters(case):
    root = {
        "root": {
            "home": {"type": "directory", "contents": {"a": {"type": "directory", "contents": {}}}}
        }
    }
    disk = [{"import": "bfcl:GorillaFileSystem", "config": root}]
    steps = ["cd(folder='a')", "touch(file_name='b')"]
    assert verdict(case(disk, steps), ", ".join(steps[::-1])).flaw == "wrong_order"
    steps = ["touch(file_name='c')", "touch(file_name='b')"]
    assert verdict(case(disk, steps), ", ".join(steps[::-1]))


@pytest.mark.parametrize("calls", ["", "total()"])
def test_a_function_that_is_held_back_may_not_be_called_yet(case, tmp_path, calls):
    case("till:total", {"total": {}}, till='def total():\n    "Sums up."\n    return 3')
    turns = [{"question": "Sum?", "expect": "no change"}]
    turns += [{"new_functions": ["total"], "expect": {"total": {}}}]
    document = {"functions": "till:total", "read_only": ["total"], "cases": [{"turns": turns}]}
    (tmp_path / "b.yaml").write_text(json.dumps(document))
    episode = played(load_entries(cases=tmp_path / "b.yaml")[0], calls, "I cannot.")
    for reply in ("[total()]", "It is 3."):
        episode.step(reply)
    assert episode.verdict.passed == (not calls)
    assert ("not offered until a later turn" in episode.verdict.message) == bool(calls)


@pytest.mark.parametrize(
    ("last", "passes"),
    [
        ('{"item": "tea", "euros": 4.5}', True),
        ('{"item": "mug"}', False),
        ('{"name": "price", "item": "mug"}', False),
        ('{"item": "tea", "euros": [', False),
    ],
)
@pytest.mark.parametrize("format", ["native", "python", "hermes", "llama3-json", "xlam"])
def test_a_turn_may_end_in_a_structured_answer(case, format, last, passes):
    till = 'def price(item: str):\n    "Tells a price."\n    return 4.5'
    entry = case("till:price", {"price": {"item": "tea"}}, till=till)
    episode = Episode(entry, format)
    episode.step(FORMATS[format]().spell([Call("price", {"item": "tea"})], entry))
    episode.step(last)
    assert episode.verdict.passed == passes
