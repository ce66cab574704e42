"""Seeded mutations of right answers: no wrong one passes, and no right variant fails."""

import json
import random
import string

import pytest
from fake_server import calls

from pytest_bfcl import Episode, judge, load_entries

NAMES = ("ada", "bob", "eve", "ida")
SCHEMA = {
    "to": {"type": "string"},
    "amount": {"type": "number"},
    "count": {"type": "integer"},
    "rush": {"type": "boolean"},
    "tags": {"type": "array", "items": {"type": "string"}},
    "box": {"type": "object"},
    "unit": {"type": "string", "default": "kg"},
}


def word(chance):
    return "".join(chance.choices(string.ascii_letters + " ./-_*", k=6)).strip() + "x"


def changed(value, chance):
    """A character, a sign or a type, at any depth."""
    if isinstance(value, list):
        return [changed(value[0], chance), *value[1:]]
    if isinstance(value, dict):
        key = chance.choice(list(value))
        return value | {key: changed(value[key], chance)}
    if isinstance(value, bool):
        return chance.choice([not value, int(value), str(value).lower()])
    if isinstance(value, str):
        at = chance.randrange(len(value))
        head, tail = value[:at], value[at + 1 :]
        return chance.choice(
            [value.swapcase(), f"{head}^{tail}", head + tail, [value], f"{value} "]
        )
    return chance.choice([-value, str(value), value + 1, [value]])


def mutations(made, chance, stranger):
    at = chance.randrange(len(made))
    name, arguments = made[at]
    before, after = made[:at], made[at + 1 :]
    yield [*before, (name, changed(arguments, chance)), *after]
    yield [*before, *after]
    yield [*made, made[at]]
    yield [*before, stranger, made[at], *after]
    if "to" in arguments:
        other = chance.choice([each for each in NAMES if each != arguments["to"]])
        yield [*before, (name, arguments | {"to": other}), *after]


def load(tmp_path, document):
    (tmp_path / "a.yaml").write_text(json.dumps(document))
    return load_entries(cases=tmp_path / "a.yaml")


def test_single_replies(tmp_path):
    chance = random.Random(0)

    def call():
        values = {
            "amount": chance.randint(1, 999) / 4,
            "count": chance.randint(1, 99),
            "rush": chance.random() < 0.5,
            "tags": [word(chance), word(chance)],
            "box": {"label": word(chance), "size": {"depth": [chance.randint(1, 9)]}},
        }
        return "ship", {"to": word(chance), **dict(chance.sample(sorted(values.items()), 2))}

    answers = [[call() for _ in range(chance.randint(1, 3))] for _ in range(1000)]
    cases = [{"question": f"q{n}", "expect": [dict([c]) for c in a]} for n, a in enumerate(answers)]
    ship = {"name": "ship", "parameters": {"type": "object", "properties": SCHEMA}}
    for entry, made in zip(
        load(tmp_path, {"functions": [ship], "cases": cases}), answers, strict=True
    ):
        assert judge(entry, calls(*[(n, each | {"unit": "kg"}) for n, each in made[::-1]])).passed
        for wrong in mutations(made, chance, call()):
            assert judge(entry, calls(*wrong)).status == "failed", wrong


def status(entry, turns):
    episode = Episode(entry)
    for turn in turns:
        for call in turn:
            episode.step(calls(call))
        episode.step("That is all.")
    return episode.verdict.status


@pytest.mark.parametrize("on_class", [True, False])
def test_conversations(tmp_path, on_class):
    chance = random.Random(1)

    def call():
        if not on_class:
            return "text", {"to": chance.choice(NAMES), "body": word(chance)}
        source, to = chance.sample(NAMES, 2)
        return "transfer", {"source": source, "to": to, "amount": chance.randint(1, 9999) / 8}

    plans = [[[call() for _ in range(chance.randint(n, 2))] for n in (0, 1, 1)] for _ in range(60)]
    cases = [
        {"turns": [{"question": f"q{n}", "expect": [dict([c]) for c in turn]} for turn in plan]}
        for n, plan in enumerate(plans)
    ]
    plain = {"functions": [f"strict_tools:{each}" for each in ("text", "wipe", "weather")]}
    shared = {"functions": "strict_tools:Bank"} if on_class else plain | {"read_only": "weather"}
    look = ("balance", {"name": "ada"}) if on_class else ("weather", {"city": "Oslo"})
    stranger = ("close", {}) if on_class else ("wipe", {"path": "/"})
    for entry, (first, turn, last) in zip(
        load(tmp_path, shared | {"cases": cases}), plans, strict=True
    ):
        (name, arguments), *rest = turn
        right = [turn, [look, *turn], turn[::-1], [(name, {"to": "bob"}), *turn]]
        if on_class:
            right.append([(name, arguments | {"amount": arguments["amount"] / 2})] * 2 + rest)
        assert {status(entry, [first, each, last]) for each in right} == {"passed"}
        for wrong in mutations(turn, chance, stranger):
            assert status(entry, [first, wrong, last]) == "failed", (turn, wrong)
        assert status(entry, [[*first, turn[0]], [*rest, look], last]) == "failed"
