"""With a baseline, a run says what the model does differently, or that nothing stands out."""

import itertools
import json
import math
import random
from dataclasses import replace

import pytest
from counting import counter, write_cases
from hypothesis import given
from hypothesis import strategies as st
from model_support import official

from pytest_bfcl import Episode, Reply, UsageError, evaluate, load_entries
from pytest_bfcl.core.records import ToolCall
from pytest_bfcl.explain.causes import findings
from pytest_bfcl.explain.causes.pairing import PairedEntry
from pytest_bfcl.explain.causes.search import search
from pytest_bfcl.explain.causes.traits import differences, read_traits, traits_line
from pytest_bfcl.reports.summary import summary_markdown
from pytest_bfcl.storage.baselines import baseline_text, read_baseline_file

RIGHT = "[echo(number={})]"
NOTHING = "Nothing stands out in what the model does"


@pytest.fixture
def run(tmp_path):
    """Asks sixty questions. `faults` has a range of them for each wrong reply."""
    cases = write_cases(tmp_path, 60).partition("=")[2]

    def evaluated(faults=(), **settings):
        replies = {n: reply for reply, numbers in dict(faults).items() for n in numbers}

        def model(prompts):
            numbers = (int(each.entry.id[1:]) for each in prompts)
            return [replies.get(n, RIGHT).format(n) for n in numbers]

        return evaluate(model, cases=cases, format="python", **settings)

    return evaluated


def causes(result):
    return [(c["name"], c["more"], c["fewer"]) for c in result.summary["changes"]["causes"]]


def traits(entry, format, *replies):
    episode = Episode(entry, format)
    for reply in replies:
        episode.step(reply)
    return read_traits(traits_line(entry, episode.transcript, episode.verdict))


def native(name, arguments):
    return Reply(tool_calls=(ToolCall("1", name, arguments),))


AREA = "calculate_triangle_area"
CALL = f"{AREA}(base=10, height=5)"


@pytest.mark.parametrize(
    ("format", "reply", "behaviours"),
    [
        ("python", f"[{CALL}]", ""),
        ("python", f"[{AREA}(base=10, hei", "cut_off"),
        ("python", Reply("Let me think", cut_off=True), "cut_off"),
        ("python", f"[{AREA}(base=10 height=5)]", "unreadable_call"),
        ("python", f"I would call {CALL} for that.", "call_as_text"),
        ("hermes", f'["{AREA}", {{"base": 10, "height": 5}}]', "call_as_text"),
        ("python", "It is 25 (half of 50).", "no_call"),
        ("python", "", "empty_reply"),
        ("python", "[area(base=10, height=5)]", "unknown_function"),
        ("python", f"[{AREA}(base='10', height=5)]", "wrong_type"),
        ("python", f"[{AREA}(base=11, height=5)]", "wrong_value"),
        ("python", f"[{AREA}(base=10)]", "missing_argument"),
        ("python", f"[{AREA}(base=10, height=5, width=1)]", "unknown_argument"),
        ("python", f"[{CALL}, {CALL}]", "repeated_call too_many_calls"),
        (
            "native",
            f'<tool_call>{{"name": "{AREA}", "arguments": {{}}}}</tool_call>',
            "call_as_text",
        ),
        ("native", Reply("", reasoning=CALL), "call_in_reasoning"),
        ("native", native(f"{AREA}<|channel|>commentary", "{}"), "control_token"),
        ("native", native(AREA, '{"base": 10 "height": 5}'), "unreadable_call"),
    ],
)
def test_the_behaviours_of_one_reply(format, reply, behaviours):
    found = traits(official("simple_python_0"), format, reply)
    assert found.keys() - {"failed", f"-{AREA}"} == set(behaviours.split())


def test_the_traits_of_a_conversation_have_their_turns():
    entry = official("multi_turn_base_1")
    found = traits(entry, "python", "[ls(a=True)]", "Done.", *["[cd(folder='none')]"] * 21)
    in_turn_2 = ("failed", "ended", "repeated_call", "step_limit", "tool_error")
    assert found == dict.fromkeys(in_turn_2, 2) | {"-mv": 1, "#1.21": 1}


def test_turns_that_one_side_never_reached_are_not_compared():
    entry = official("multi_turn_base_1")
    old = read_traits("tool_error@3 +pwd@2 repeated_call")
    new = read_traits("failed@2 ended@2 repeated_call@2 from_a_later_release")
    assert differences(entry, old, new, to_failure=False) == {("function", "pwd"): -1}


@given(st.lists(st.sampled_from(["+ls", "-ls", "ended", "cut_off", "@", "2", "%", "²", " "])))
def test_any_line_of_a_baseline_file_can_be_compared(pieces):
    entry, found = official("multi_turn_base_1"), read_traits("".join(pieces))
    assert differences(entry, found, found, to_failure=True) == {}
    forward, back = differences(entry, {}, found, False), differences(entry, found, {}, False)
    assert forward == {subject: -move for subject, move in back.items()}


def test_causes_are_ranked_by_their_net_losses(run):
    faults = {"[echo(number='{}')]": range(12), "[echo(number={}": range(20, 45)}
    result = run(faults, baseline=run({"[echo(number={}": [59]}))
    assert causes(result)[:2] == [("cut_off", 25, 1), ("wrong_type", 12, 0)]
    first = result.summary["changes"]["causes"][0]
    assert list(first) == ["name", "subject", "more", "fewer", "p", "text"]
    assert first["text"] == (
        "A reply is cut off before its end more often: 25 of the 37 lost entries. "
        "It is the other way round in 1 gained."
    )
    assert 2 * 27 / 2**26 < first["p"] < 0.001


def test_an_improvement_is_explained_too(run):
    result = run(baseline=run({"[echo(number='{}')]": range(20)}))
    assert causes(result) == [("wrong_type", 0, 20)]
    assert "declared type less often: all 20 gained entries." in str(result)


def test_a_behaviour_of_all_lost_entries_is_no_cause_if_as_many_dropped_it(run):
    result = run({"Sorry.": range(20)}, baseline=run({"Sorry.": range(20, 40)}))
    assert causes(result) == []
    assert NOTHING in str(result)
    assert NOTHING in summary_markdown(result.finished)


def test_without_a_baseline_there_are_no_changes(run):
    result = run(min={"selected": 50})
    assert result.summary["changes"] is None
    assert "stands out" not in str(result)


def test_a_baseline_file_gives_the_causes_that_its_run_gives(run, tmp_path):
    path, faults = tmp_path / "baseline.json", {"[echo(number='{}')]": range(20)}
    before = run({"Sorry.": range(40, 60)}, save_baseline=path)
    assert '\n  "n40": "failed no_call -echo",\n' in path.read_text()
    assert causes(run(faults, baseline=path)) == causes(run(faults, baseline=before))
    assert ("no_call", 0, 20) in causes(run(faults, baseline=path))


def test_a_baseline_file_without_behaviours_says_so(run, tmp_path):
    path = tmp_path / "baseline.json"
    path.write_text(baseline_text(replace(run().finished.as_baseline(), traits=None)))
    result = run({"Sorry.": range(20)}, baseline=path)
    assert causes(result) == []
    assert "The baseline does not record what the model did" in str(result)


@pytest.mark.parametrize("behaviours", [[], None, {"n0": 1}, {"n0": ["failed"]}])
def test_damaged_behaviours_are_refused(run, tmp_path, behaviours):
    stored = json.loads(baseline_text(run().finished.as_baseline())) | {"behaviours": behaviours}
    (tmp_path / "baseline.json").write_text(json.dumps(stored))
    with pytest.raises(UsageError, match="is not a baseline"):
        read_baseline_file(tmp_path / "baseline.json")


def test_more_trials_on_one_side_are_no_cause(tmp_path):
    cases, chance = write_cases(tmp_path, 60).partition("=")[2], random.Random(0)

    def model(prompts):
        rights = (RIGHT.format(each.entry.id[1:]) for each in prompts)
        return ["Sorry." if chance.random() < 0.3 else right for right in rights]

    once = evaluate(model, cases=cases, format="python")
    assert causes(evaluate(model, cases=cases, format="python", repeat=5, baseline=once)) == []


def test_the_terminal_and_the_summary_link_each_cause_to_its_entries(bfcl, serve, pytester):
    cases = write_cases(pytester.path, 30)
    bfcl(cases, "--bfcl-out=old", server=serve(counter()))
    server = serve(counter(wrong=range(10, 30)))
    run = bfcl(cases, "--bfcl-baseline=old", "--html=moved.html", "--tb=no", server=server)
    text = run.summary["changes"]["causes"][0]["text"]
    assert text.startswith("An argument has a wrong value more often: all 20 lost entries")
    address = "#entries&cause=wrong_value"
    page = (pytester.path / "moved.html").as_uri()
    assert f"  1. {text}\n     For example n10. See all: {page}{address}\n" in run.text
    markdown = (run.folder / "summary.md").read_text(encoding="utf-8")
    assert f"1. {text} [See the 20](report.html{address}), such as n10." in markdown
    assert all("does not prove" in each for each in (run.text, markdown))


def pairs_of(entries, is_lost, turn=1):
    return [
        PairedEntry(e, e.id, lost, lost, not lost, turn if lost else None, {})
        for e, lost in zip(entries, map(is_lost, entries), strict=True)
    ]


def test_losses_gather_on_a_backend_in_a_turn_or_on_long_prompts():
    def found(*arguments):
        return [(each.name, each.subject) for each in search(pairs_of(*arguments))]

    def drives(entry):
        return any(each.name == "VehicleControlAPI" for each in entry.backends)

    talks = load_entries("multi_turn_base")
    assert ("backend", "VehicleControlAPI") in found(talks, drives, 2)
    assert found(talks, lambda e: e.id.endswith("0") or e.id.endswith("5")) == [("turn", "1")]
    single = load_entries("simple_python", "multiple")
    assert found(single, lambda e: len(e.functions) > 2) == [("prompt_length", "long_single_turn")]
    assert found(single, lambda e: e.id.endswith("0")) == []


def test_noise_seldom_yields_a_cause_however_many_things_are_tested():
    entry, chance = official("simple_python_0"), random.Random(0)
    subjects = [("no_call", ""), ("wrong_type", ""), *(("function", f"f{n}") for n in range(30))]

    def noise():
        for scenario in range(150):
            moves = {each: chance.choice((1, -1)) for each in chance.sample(subjects, 4)}
            # Four variants of a scenario move as one, and must count as one.
            yield from (
                PairedEntry(entry, str(scenario), 0, 0, True, None, moves) for _ in range(4)
            )

    assert sum(bool(search(list(noise()))) for _ in range(100)) <= 5


@given(st.lists(st.integers(-3, 3).filter(bool), min_size=1, max_size=8))
def test_the_chance_is_that_of_flipping_whole_scenarios(nets):
    def side(sign):
        moved = (scenario for scenario, net in enumerate(nets) for _ in range(net * sign))
        return [PairedEntry(None, str(each), 0, 0, True, None, {}) for each in moved]

    flips = itertools.product(*((net, -net) for net in nets))
    expected = sum(abs(sum(each)) >= abs(sum(nets)) for each in flips) / 2 ** len(nets)
    assert findings.tested("", "", side(1), side(-1)).p == pytest.approx(expected)


def test_the_chance_of_gathering_is_fishers():
    tail = sum(math.comb(8, hits) * math.comb(22, 10 - hits) for hits in range(6, 9))
    assert findings.gathering(6, 10, 8, 30) == pytest.approx(tail / math.comb(30, 10))
