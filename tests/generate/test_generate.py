"""Generated conversations: they can be passed, are fair, and come again from their seed."""

import itertools
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from manual import example, shell

from pytest_bfcl import UsageError, evaluate, generate_cases, load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.entries.reference import expected_functions
from pytest_bfcl.generate.case_text import case_file
from pytest_bfcl.generate.drafts import Draft, DraftCall, DraftJob, DraftTurn
from pytest_bfcl.generate.fairness import unfair
from pytest_bfcl.generate.task_files import built_in, read_task_file
from pytest_bfcl.generate.templates import compiled
from pytest_bfcl.training import supervised_rows


@pytest.fixture(scope="module")
def fresh():
    return generate_cases(300, seed=1)


@pytest.fixture
def pantry(pytester):
    for name in ("pantry.py", "mine.yaml"):
        (pytester.path / name).write_text(example("case-files.md", name), encoding="utf-8")
    return pytester.path / "mine.yaml"


def functions(entries):
    return {name for entry in entries for turn in expected_functions(entry) for name in turn}


def questions(entry):
    return [turn.messages[-1]["content"] for turn in entry.turns]


def requests(entry):
    return str(questions(entry))


def content(entry):
    return str((questions(entry), entry.turns[0].messages, entry.backends))


def test_the_reference_passes_all_and_words_alone_pass_none(fresh):
    right = evaluate("reference", entries=fresh, progress=0).metrics
    assert set(right.values()) == {100}
    skills = ("lookup", "unstated_step", "reference", "unit", "two_backends", "condition")
    assert {f"skill/{each}" for each in skills} | {"difficulty/1", "fresh_miss_func"} < set(right)
    idle = evaluate(lambda p: ["It is done."] * len(p), format="python", entries=fresh, progress=0)
    assert set(idle.metrics.values()) == {0}


def test_they_are_varied_and_two_seeds_share_none(fresh):
    assert len({str(expected_functions(each)) for each in fresh}) >= 270
    official = functions(load_entries("multi_turn_base"))
    assert len(functions(fresh) & official) >= 0.9 * len(official)
    assert not set(map(requests, fresh)) & set(map(requests, generate_cases(300, seed=2)))


def test_the_file_holds_the_same_cases_and_no_benchmark_text(tmp_path, fresh, capsys):
    path = tmp_path / "fresh.yaml"
    assert main(["generate", "--count=300", "--seed=1", f"--out={path}"]) == 0
    read = {each.id: replace(each, source="") for each in load_entries(cases=path)}
    assert [(content(read[e.id]), read[e.id].expected) for e in fresh] == [
        (content(each), each.expected) for each in fresh
    ]
    rows = tmp_path / "rows.jsonl"
    rows.write_text("\n".join(json.dumps({"text": questions(each)}) for each in fresh))
    assert main(["overlap", str(rows)]) == 0


def test_another_process_writes_the_same_bytes(pytester):
    for number in "12":
        command = f"pytest-bfcl generate --count 90 --seed 4 -o {number}.yaml"
        assert shell(command, pytester.path, PYTHONHASHSEED=number).returncode == 0
    assert (pytester.path / "1.yaml").read_bytes() == (pytester.path / "2.yaml").read_bytes()


def test_the_settings_narrow_them():
    made = generate_cases(20, 3, backends="MathAPI", categories="fresh_base", turns=4, difficulty=2)
    facts = {(e.category, len(e.turns), e.metadata["difficulty"], e.backends[0].name) for e in made}
    assert facts == {("fresh_base", 4, 2, "MathAPI")}


def test_the_endless_supply_starts_like_the_list_and_refuses_to_become_one(fresh):
    first = itertools.islice(generate_cases(seed=1), 5)
    assert list(map(content, first)) == list(map(content, fresh[:5]))
    for collect in (list, supervised_rows, lambda each: evaluate("reference", entries=each)):
        with pytest.raises(UsageError, match="never ends"):
            collect(generate_cases(seed=1))


@pytest.mark.filterwarnings("error")
def test_each_gives_rows_in_which_slips_are_only_history(fresh):
    slips = [e for e in fresh[:90] if any(turn.steps != turn.groups for turn in e.turns)]
    rows = supervised_rows(fresh[:90], format="python")
    assert len(slips) > 9
    for entry in slips:
        own = [row for row in rows if row["id"] == entry.id]
        history = [each for each in own[-1]["prompt"] if each["role"] == "assistant"]
        made = sum(len(turn.steps) - len(turn.groups) for turn in entry.turns)
        assert len(history) + 1 - len(own) == made


def test_they_are_in_peoples_words_and_have_no_crutch(fresh):
    asked = [question for entry in fresh[:200] for question in questions(entry)]
    assert fmean(len(each.split()) for each in asked) >= 22
    assert len(set(re.findall("[a-z]+", str(asked).lower()))) >= 1_500
    replies = Counter(turn.reply for entry in fresh[:200] for turn in entry.turns)
    assert max(replies.values()) < 0.05 * replies.total()
    assert fmean(entry.turns[0].messages[0]["role"] == "system" for entry in fresh) < 0.2


@pytest.mark.thorough
def test_each_built_in_template_is_valid_and_each_task_has_its_words():
    for file in built_in("v4"):
        assert all(len(task.ask) >= 12 and task.reply for task in file.tasks), file.name
    for path in Path(file.folder).glob("*.yaml"):
        assert read_task_file(path, "v4").tasks


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"count": 0}, "`count` takes"),
        ({"difficulty": 4}, "`difficulty` takes"),
        ({"seed": "1"}, "`seed` takes"),
        ({"backends": ["Math"]}, "MathAPI"),
        ({"turn": 2}, "turns"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(UsageError, match=cause):
        generate_cases(**{"count": 1} | settings)


def test_a_file_of_the_users_is_not_overwritten(tmp_path, capsys):
    path = tmp_path / "mine.yaml"
    path.write_text("cases: []")
    assert main(["generate", f"--out={path}"]) != 0
    assert "was not generated" in capsys.readouterr().err
    assert path.read_text() == "cases: []"


def test_tasks_on_an_own_class(pantry):
    made = generate_cases(30, tasks=pantry, turns=2)
    assert len({each.category for each in made}) == 3
    assert evaluate("reference", entries=made, progress=0).metrics["selected"] == 100


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{restock: {item", "{restok: {item", "restock"),
        ("{{ between(2, 90) }}", "{{ between(2, }}", r"mine.yaml:\d+.*not valid Jinja"),
        ("{{ between(2, 90) }}", "{{ betwen(2, 90) }}", r"mine.yaml:\d+.*betwen"),
        ("Double our stock of {{ item }}.", "", r"mine.yaml:\d+.*is empty"),
        ("{{ amount }} bags", "some bags", "amount of restock is in no request"),
    ],
)
def test_a_mistake_in_a_task_file_is_named(pantry, old, new, cause):
    pantry.write_text(pantry.read_text().replace(old, new))
    with pytest.raises(UsageError, match=cause):
        generate_cases(30, tasks=pantry, turns=2)


def test_a_rewording_is_kept_only_while_it_is_fair(pantry):
    def made(reword):
        def writer(prompts):
            return [reword(each.messages[-1]["content"].split("\n\n")[-1]) for each in prompts]

        settings = {"tasks": pantry, "turns": 1, "difficulty": 1}
        return [questions(e)[0] for e in generate_cases(5, **settings, writer=reword and writer)]

    plain = made(None)
    assert made(lambda text: f"Hello! {text}") == [f"Hello! {each}" for each in plain]
    assert made(lambda text: "Add some bags.") == plain


@pytest.mark.parametrize(
    ("question", "value", "fair"),
    [
        ("Send 15.", 15, True),
        ("Send 150.", 15, False),
        ("Send 1.5.", 5, False),
        ("Send to Ann.", "Ann", True),
        ("Send to Anna.", "Ann", False),
        ('Say "we are late today".', "we are late today", True),
        ("Say we are late today.", "we are late today", False),
        ("Say 'we are late today'.", "we are late today", True),
        ("Send two dozen.", 24, True),
        ("Send a few dozen.", 24, False),
        ("[send(what=15)]", 15, False),
    ],
)
def test_the_fairness_check(question, value, fair):
    call = DraftCall({"name": "send", "parameters": {}}, {"what": value}, "ok", False)
    turn = DraftTurn(question, "Sent.", [DraftJob([call])])
    draft = Draft("a", "fresh_base", "", [], [], [turn], {}, [(24, "two dozen")])
    assert (not list(unfair(draft))) == fair


def test_a_tweet_shares_nothing_with_other_conversations(tmp_path):
    path = tmp_path / "tweet.yaml"
    backend = {"import": "bfcl:TwitterAPI", "config": {"authenticated": True}}
    turn = {"question": "Post it.", "expect": [{"post_tweet": {"content": "Hi"}}]}
    path.write_text(json.dumps({"cases": [{"id": "a", "functions": [backend], "turns": [turn]}]}))
    replies = iter(["[post_tweet(content='Hi'), mention(tweet_id=0, mentioned_usernames=['x'])]"])
    model = lambda prompts: [next(replies, "Done.")]  # noqa: E731
    assert evaluate(model, format="python", cases=path, progress=0).metrics["selected"] == 0
    result = evaluate("reference", cases=path, progress=0)
    assert '"mentions": []' in result.transcripts["a"].turns[0][0].results[0]


VALUES = st.recursive(
    st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(VALUES)
def test_a_written_case_reads_back(value):
    case = {"id": "a", "metadata": {"x": value}, "turns": [{"question": "?", "expect": value}]}
    assert yaml.safe_load(case_file([case]))["cases"] == [case]


@given(VALUES)
def test_a_single_expression_keeps_its_value(value):
    assert compiled({"a": ["{{ x }}"]})({"x": value}) == {"a": [value]}
