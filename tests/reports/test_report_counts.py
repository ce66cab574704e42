"""In a browser: each count opens its own entries, and repeats show on both sides."""

import json
import re
from collections import Counter

import pytest
from fake_server import calls
from report_support import settled

from pytest_bfcl import Fault, RunAborted, evaluate, load_entries
from pytest_bfcl.entries.reference import reference_replies
from pytest_bfcl.formats.schemas import api_names
from pytest_bfcl.reports.summary import summary_markdown

PARAMETERS = {"type": "object", "properties": {"size": {"type": "integer"}}, "required": ["size"]}


def rows(size):
    for number in range(size):
        said = [{"role": "user", "content": f"Book a table for {number + 11} people."}]
        said += [calls(("book_table", {"size": number + 11})), {"role": "tool", "content": "ok"}]
        said += [{"role": "assistant", "content": "Booked."}]
        tools = [{"name": "book_table", "description": "Books.", "parameters": PARAMETERS}]
        yield {"id": f"r{number}", "messages": said, "tools": tools}


def model(is_wrong):
    """`is_wrong` is given the entry and the number of its trial."""
    trials = Counter()

    def reply(prompt):
        entry = prompt.entry
        trials[entry.id] += not (prompt.turn or prompt.step)
        right = [*reference_replies(entry, prompt.turn, False), []][prompt.step]
        if is_wrong(entry, trials[entry.id]):
            return "No." if right else calls(("book_table", {"size": 0}))
        return calls(*((api_names(entry)[e.name], e.arguments) for e in right)) if right else "OK."

    return lambda prompts: list(map(reply, prompts))


def number_of(entry):
    return int(re.search(r"\d+", entry.id)[0])


@pytest.fixture(scope="module")
def pair():
    entries = [*load_entries(cases=list(rows(24))), *load_entries("multiple", sample=12)]
    settings = {"entries": entries, "perturb": "values,crowd", "concurrency": 1}
    old = evaluate(model(lambda e, n: number_of(e) % 24 == 0 and n < 3), repeat=3, **settings)

    def is_wrong(entry, trial):
        return number_of(entry) % 2 and not entry.official and (entry.twin or trial == 2)

    return evaluate(model(is_wrong), repeat=2, baseline=old, **settings)


LINKS = """links => links.map(a => [
    a.hash, a.matches('.tile .cover') ? a.nextElementSibling.textContent : a.title || a.textContent
])"""


def test_every_count_opens_that_many_entries(shown, pair):
    page, counts = shown(pair), {}
    for address, text in page.locator("a[href^='#entries']").evaluate_all(LINKS):
        if found := re.fullmatch(r"(?:See the )?(\d+)(?: [a-z ]+)?(?: →)?", text.strip()):
            assert counts.setdefault(address, int(found[1])) == int(found[1]), address
    assert len(counts) > 25
    assert {"part", "change", "twin", "cause", "fix"} <= set(re.findall(r"(\w+)=", str(counts)))
    for address, count in counts.items():
        page.evaluate("address => location.hash = address", address)
        total = settled(page).locator("[data-view=entries] b", has_text=re.compile(r"^\d+ entr"))
        assert int(total.first.inner_text().split()[0]) == count, address


def test_the_causes_count_the_losses_as_the_verdict_does(pair):
    lost = {str(len(each.lost)) for each in pair.gate.comparisons}
    texts = " ".join(each.text for each in pair.finished.causes)
    assert (
        set()
        < set(re.findall(r"(\d+) lost entries", texts))
        <= lost | {str(sum(e > 0 for e in pair.finished.changes.values()))}
    )


def test_both_sides_show_their_tally(shown, pair):
    text = shown(pair, "#entries&entry=cases_r1.1").locator(".parted").first.inner_text()
    assert "passed 1 of 2 trials in this run, and passed 3 of 3 trials in the baseline" in text


def test_a_twin_that_did_worse_stands_beside_a_passing_trial(shown, pair):
    twin = shown(pair, "#entries&entry=cases_r1.1~2b~crowd").locator(".twin")
    assert "It passed 0 of 2 trials, and its original passed 1 of 2 trials." in twin.inner_text()
    assert twin.locator(".side > h4:first-child").all_text_contents() == [
        "Original, passed",
        "Twin, failed",
    ]


def test_a_flaky_twin_shows_its_failed_call(shown):
    result = evaluate("reference", ids="multi_turn_base_3+flaky,multi_turn_base_3")
    page = shown(result, "#entries&entry=multi_turn_base_3~2b~flaky")
    assert "briefly unavailable" in page.locator(".twin .result").first.inner_text()


def test_a_long_message_shows_that_it_goes_on(shown, tmp_path):
    turn = {"question": "Add these. " * 80 + "End.", "expect": "no call"}
    case = {"id": "a", "functions": "bfcl:MathAPI", "turns": [turn]}
    (tmp_path / "a.yaml").write_text(json.dumps([case]))
    result = evaluate("reference", cases=tmp_path / "a.yaml")
    page = shown(result, "#entries&entry=a", viewport={"width": 360, "height": 640})
    said = page.locator(".message .said")
    assert said.evaluate("node => node.scrollHeight <= node.clientHeight")
    said.get_by_text("Show all 884 characters").click()
    assert said.inner_text().endswith("End.")


def test_a_run_with_no_result_shows_how_to_go_on(shown, tmp_path):
    def failing(prompts):
        return ["No." if each.entry.id.endswith("1") else Fault("down") for each in prompts]

    with pytest.raises(RunAborted) as raised:
        evaluate(failing, ids="multiple_1,multiple_2", out=tmp_path / "run")
    result = raised.value.result
    for text in (shown(result).locator(".outcome").inner_text(), summary_markdown(result.finished)):
        assert "To finish the run, give the same `evaluate` call resume=" in text


def test_what_a_pass_could_have_missed_is_never_folded(shown):
    settings = {"category": "multiple,parallel", "sample": 12, "min": "multiple=1,parallel=1"}
    old = evaluate("reference", **settings | {"category": "multiple,parallel,irrelevance"})
    page = shown(evaluate("reference", baseline=old, max_tokens=9, **settings))
    assert "could have missed" in " ".join(page.locator(".outcome li:visible").all_inner_texts())
