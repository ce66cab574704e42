"""Right answers, bent at random: types, nesting, optional arguments, order, literals and syntax."""

import json
from dataclasses import replace

from pytest_bfcl import Call
from pytest_bfcl.core.answers import ExpectedCalls
from pytest_bfcl.entries.reference import reference_calls

ODD_VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2.0,
    0.5,
    "",
    "x",
    "1",
    "true",
    [],
    {},
    [[]],
    [1],
    ["a"],
    {"k": 1},
]
JAVA_LITERALS = [
    *("1", "-7", "1L", "1.5f", "1.5", "1e3", "true", "null", "'c'", '"text"', '"é"', "name", "a.b"),
    *("Foo.class", "f(1, 2)", "new Foo()", 'new Foo(1, "a")', "new int[]{1, 2}", "new int[3]"),
    *('new String[]{"a", "b"}', "new long[] { 1L,2 }", "new ArrayList<>()", "x -> x", "(int) 1"),
    *('new ArrayList<String>(Arrays.asList("a", "b"))', "new ArrayList<>() {{ add(1); add(2); }}"),
    *("new HashMap<>()", 'new HashMap<String, Object>() {{ put("a", 1); put("b", "c"); }}', "[1]"),
]
JS_LITERALS = [
    *("1", "-7", "1n", "1.5", "1e3", "true", "null", "'c'", '"text"', "`t`", "name", "a.b", "f(1)"),
    *("[]", "[1, 2]", "['a', \"b\"]", "[[1, 2], [3]]", "new Array(1, 2)", "new Array([1], [2])"),
    *(
        "{}",
        "{a: 1}",
        "{'a': [1, 2], b: 'c'}",
        "{a: {b: 1}}",
        "{a: 'x, y: z'}",
        "() => 1",
        "[{a: 1}]",
    ),
]
PYTHON_SOURCES = [
    *(
        "1+1",
        "2*3.5",
        "10/4",
        "2**3",
        "-1",
        "+1",
        "not 1",
        "-x",
        "name",
        "a.b",
        "a[0]",
        "f(1)",
        "f(a=1)",
    ),
    *(
        "(1, 2)",
        "{1}",
        "...",
        "'a' 'b'",
        "'a'+'b'",
        "[1]*2",
        "b'x'",
        "1j",
        "lambda x: x",
        "1<2",
        "f'x'",
    ),
    *(
        "len('ab')+1",
        "2*math.pi",
        "1/0",
        "{'a': {'b': 1}}",
        "[x for x in y]",
        "1_000",
        "07",
        "true",
    ),
]
NOISE = [*"[](){},;:='\"`\n .-\\", "```", "python\n", "é", "#"]


def value(random, old):
    if isinstance(old, list) and old and random.random() < 0.7:
        new, index = list(old), random.randrange(len(old))
        new[index] = value(random, new[index])
        return random.choice([new, new, old[::-1], old[:-1], [*old, old[0]], tuple(old), old[0]])
    if isinstance(old, dict) and old and random.random() < 0.8:
        key = random.choice(list(old))
        without = {k: v for k, v in old.items() if k != key}
        return random.choice([old | {key: value(random, old[key])}, without, old | {"extra": 1}])
    near = [str(old), [old]]
    if isinstance(old, str):
        near += [old.upper(), old.replace(" ", "_"), f" {old}.", old[:-1], f"'{old}'", f"{old} (x)"]
    elif isinstance(old, int | float):
        near += [float(old), int(old), old + 1, -old, bool(old)]
    return random.choice(near if random.random() < 0.7 else ODD_VALUES)


def text(random, old):
    at = random.choice([0, len(old), random.randint(0, len(old)), random.randint(0, len(old))])
    inserted = old[:at] + random.choice(NOISE) + old[at:]
    return random.choice(
        [inserted, inserted, old[:at] + old[at + 1 :], old[1:-1], old.replace(", ", ",")]
    )


class Source(str):
    """Stands in a Python call as it is."""

    def __repr__(self):
        return str(self)


def call(random, entry, old, as_python):
    arguments = dict(old.arguments)
    name = random.choice(list(arguments) or ["extra"])
    docs = [doc for doc in entry.all_functions if doc["name"] == old.name]
    declared = list(docs[0]["parameters"]["properties"]) if docs else []
    choice = random.random()
    if choice < 0.05:
        return replace(old, name=random.choice([d["name"] for d in entry.functions] + ["other"]))
    if choice < 0.15:
        arguments.pop(name, None)
    elif choice < 0.25:
        arguments = dict(random.sample(list(arguments.items()), len(arguments)))
    elif choice < 0.45 and isinstance(entry.expected, ExpectedCalls) and entry.language == "python":
        allowed = random.choice(entry.expected.calls)[1]
        for key, options in allowed.items():
            if options and random.random() < 0.5:
                arguments[key] = random.choice(options)
    elif choice < 0.55:
        arguments[random.choice([*declared, "extra"])] = random.choice(ODD_VALUES)
    elif entry.language != "python":
        literals = JAVA_LITERALS if entry.language == "java" else JS_LITERALS
        arguments[name] = random.choice(
            [text(random, str(arguments.get(name))), random.choice(literals)]
        )
    elif as_python and choice < 0.65:
        arguments[name] = Source(random.choice(PYTHON_SOURCES))
    else:
        arguments[name] = value(random, arguments.get(name))
    return Call(old.name, arguments)


def calls(random, entry, turn, as_python, changes):
    made = reference_calls(entry, turn) or [
        Call(doc["name"], {}) for doc in entry.functions[:changes]
    ]
    for _ in range(changes if made else 0):
        index = random.randrange(len(made))
        made[index] = call(random, entry, made[index], as_python)
    if changes and random.random() < 0.15:
        made = random.choice([made[::-1], made[:-1], [*made, *made[:1]]])
    return made


def stored_reply(random, entry, format, turn=0, changes=1):
    """As the official harness would store it."""
    as_python = not format.renames_functions
    made = calls(random, entry, turn, as_python and not entry.variant, changes)
    if as_python and entry.language != "python":
        quote = random.choice([str, str, json.dumps])
        listed = (", ".join(f"{k}={quote(v)}" for k, v in each.arguments.items()) for each in made)
        reply = (
            f"[{', '.join(f'{c.name}({given})' for c, given in zip(made, listed, strict=True))}]"
        )
    elif as_python:
        reply = format.spell(made, entry).text
    else:
        spelled = format.spell(made, entry).tool_calls
        bend = changes and random.random() < 0.05
        return [
            {each.name: text(random, each.arguments) if bend else each.arguments}
            for each in spelled
        ]
    return text(random, reply) if changes and random.random() < 0.25 else reply
