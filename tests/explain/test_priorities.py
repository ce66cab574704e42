"""The ranked list of what to fix, and the entries that are disputed."""

import json
import random
from dataclasses import replace

import pytest
from report_support import listed, settled

from pytest_bfcl import Call, Episode, Reply, evaluate, judge, load_entries
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.explain import faults
from pytest_bfcl.explain.disputes import disputes

DISPUTED = "live_multiple_17-4-9", "live_multiple_862-181-3"


def written(calls):
    return f"[{', '.join(map(str, calls))}]" if calls else "There is nothing to call."


def only_the_first(prompt, calls):
    return written(calls if prompt.entry.interactive else calls[:1])


def without_the_last(prompt, calls):
    return written(calls[:-1] if prompt.entry.interactive and len(calls) > 1 else calls)


def cut_off(prompt, calls):
    return Reply(written(calls)[:-3], cut_off=True) if calls else written(calls)


def numbers_as_text(prompt, calls):
    def quoted(call):
        return {k: str(v) if type(v) is int else v for k, v in call.arguments.items()}

    return written(calls if prompt.entry.interactive else [Call(c.name, quoted(c)) for c in calls])


def too_soon(prompt, calls):
    idle = not (prompt.step or calls) and prompt.entry.interactive
    if idle:
        return written(reference_calls(prompt.entry, prompt.turn + 1))
    was_idle = prompt.turn and not reference_calls(prompt.entry, prompt.turn - 1)
    return written([] if was_idle else calls)


def always_calling(prompt, calls):
    eager = prompt.entry.category == "irrelevance"
    return written([Call(prompt.entry.functions[0]["name"], {})] if eager else calls)


def as_json(prompt, calls):
    tagged = '<tool_call>{{"name": "{}", "arguments": {{}}}}</tool_call>'
    return tagged.format(calls[0].name) if calls else written(calls)


def faulty(fault, **settings):
    """`reference`, with the fault in most entries and a call left out in a few of the others."""

    def answer(prompt):
        calls = [] if prompt.step else reference_calls(prompt.entry, prompt.turn)
        chance = random.Random(prompt.entry.id).random()
        return fault(prompt, calls) if chance < 0.8 else written(calls * (chance < 0.97))

    categories = "simple_python,parallel,irrelevance,multi_turn_miss_param"
    settings = {"category": categories, "sample": 20, "format": "python"} | settings
    return evaluate(lambda prompts: list(map(answer, prompts)), **settings)


@pytest.mark.parametrize(
    ("fault", "name", "setting"),
    [
        (only_the_first, "too_few_calls", ""),
        (without_the_last, "missing_step", ""),
        (numbers_as_text, "wrong_type", ""),
        (too_soon, "should_ask", ""),
        (always_calling, "unwanted_call", ""),
        (cut_off, "cut_off", "max_tokens"),
        (as_json, "call_as_text", "format"),
    ],
)
def test_an_injected_fault_ranks_first(fault, name, setting):
    first = faulty(fault).summary["priorities"][0]
    assert (first["name"], first["setup"]) == (name, bool(setting))
    assert setting in first["text"].replace("-", "_")


@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ({"category": "non_live", "sample": 6}, "selected"),
        ({"category": "multi_turn", "sample": 3, "repeat": 2}, "multi_turn"),
        ({"category": "ast,multi_turn", "sample": 3}, "core"),
    ],
)
def test_the_points_are_those_of_the_headline_score(settings, score):
    run = faulty(cut_off, **settings).finished
    first = run.priorities[0]
    passes = {"status": "passed", "trial_statuses": ("passed",) * run.repeats}
    verdicts = [replace(v, **passes) if v.id in first.entries else v for v in run.verdicts]
    after = replace(run, verdicts=verdicts).scoreboard.scores[score].percent
    assert (first.score, first.points) == (
        score,
        pytest.approx(after - run.scoreboard.scores[score].percent),
    )


def test_the_terminal_and_the_first_screen_lead_to_the_entries(shown):
    result = faulty(too_soon)
    assert "What to fix first, in points of selected\n  1. Calls when it should ask" in str(result)
    assert "generate" not in str(result)
    page = shown(result)
    item = page.locator("[data-fix=should_ask]")
    assert item.bounding_box()["y"] < page.viewport_size["height"] / 2
    item.locator("a").click()
    assert listed(page) == list(result.priorities[0].entries)


def test_disputed_entries_are_marked_and_stay_out_of_the_list(bfcl, serve, visit):
    ids = ",".join([*DISPUTED, "simple_python_1"])
    run = bfcl(f"--bfcl-ids={ids}", server=serve(lambda request: "No."))
    marks = {key: row.get("disputed") for key, row in run.verdicts.items()}
    assert marks["simple_python_1"] is None
    assert marks[DISPUTED[0]][0]["source"].endswith("gorilla/issues/1169")
    assert "journey_start_time" in marks[DISPUTED[1]][0]["objection"]
    assert [each["entries"] for each in run.summary["priorities"]] == [["simple_python_1"]]
    assert run.summary["scores"]["selected"]["total"] == 3
    page = settled(visit(run.folder / "report.html"))
    page.click("text=See them")
    assert listed(page) == list(DISPUTED)
    notice = page.locator(".disputes").inner_text()
    assert ("Labelled by the issue's author" in notice, "a model's labels" in notice) == (
        True,
        True,
    )
    page.select_option("[name=disputed]", "undisputed")
    page.wait_for_url("**undisputed**")
    assert listed(page) == ["simple_python_1"]


def test_an_objection_to_a_question_holds_in_each_category_that_asks_it():
    found = [each.id for each in load_entries("web_search", "memory") if disputes(each)]
    assert len(found) == 6 * 2 + 4 * 3


@pytest.mark.parametrize("note", ["now", "now; please"])
def test_valid_json_passes_an_own_case_and_is_no_fault_of_the_model_on_an_official_one(
    tmp_path, note
):
    arguments = {"on": True, "note": note}
    reply = json.dumps({"name": "light", "parameters": arguments})
    functions = [{"name": "light", "parameters": {"on": "bool", "note": "str"}}]
    cases = [{"question": "Light!", "expect": {"light": arguments}}]
    (tmp_path / "a.yaml").write_text(json.dumps({"functions": functions, "cases": cases}))
    (own,) = load_entries(cases=tmp_path / "a.yaml")
    assert judge(own, reply, "llama3-json").passed

    episode = Episode(load_entries("simple_python")[0], "llama3-json")
    episode.step(reply)
    assert faults.fault(episode.transcript, episode.verdict, "llama3-json") == "call_as_text"
    assert ("it is valid JSON" in episode.verdict.message) == (";" not in note)
