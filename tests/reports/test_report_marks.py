"""In a browser: the report points at the call, the turn and the difference that matter."""

import json

import pytest
from counting import write_cases
from fake_server import error
from model_support import official
from report_support import PHONE, listed, settled

from pytest_bfcl import Reply, RunAborted, evaluate, load_entries
from pytest_bfcl.core.records import ToolCall

TRAVEL = ["cd(folder='projects')", "cd(folder='photography')"]
COPIES = [
    f"cp(source='{name}', destination='backup_tests')"
    for name in ("test_image1.jpg", "test_document.txt")
]
FIND = "find(path='.', name='test')"
RIGHT = [[FIND], [*TRAVEL, *COPIES]]


def scripted(*turns):
    """A model that makes each turn's calls one at a time."""

    def model(prompts):
        todo = (turns[each.turn][each.step :] if each.turn < len(turns) else [] for each in prompts)
        return [f"[{calls[0]}]" if calls else "Done." for calls in todo]

    return model


def asked(entry_id, model, format="python", **settings):
    # Only a strict gate could fail on one entry, and only a floor if the baseline failed it.
    settings |= {"strict": True, "min": "selected=1"} if "baseline" in settings else {}
    return evaluate(model, entries=[official(entry_id)], format=format, **settings)


def texts(page, selector):
    return page.locator(f"{selector}:visible").all_inner_texts()


def echoing(is_wrong):
    def model(prompts):
        numbers = [int(each.entry.id[1:]) for each in prompts]
        return [f"[echo(number={str(n) if is_wrong(n) else n!r})]" for n in numbers]

    return model


@pytest.fixture
def cases(tmp_path):
    return {"cases": write_cases(tmp_path, 200).partition("=")[2], "format": "python"}


def test_the_call_that_changed_the_state_is_marked(shown):
    extra = "mkdir(dir_name='old')"
    result = asked("multi_turn_base_3", scripted([FIND], [*TRAVEL, extra, *COPIES, "ls()"]))
    page = shown(result, "#entries")
    assert texts(page, ".blamed .call") == [extra]
    assert extra in page.locator(".verdict").inner_text()
    page.click(".tabs [data-tab=failures]")
    assert settled(page).locator(".ranking").nth(1).inner_text() == "mkdir\n1"


def test_a_turn_that_expected_no_call_is_pointed_at_and_the_verdict_stays(shown):
    too_soon = official("multi_turn_miss_param_46").expected.turns[1]
    result = asked("multi_turn_miss_param_46", scripted(too_soon))
    page = shown(result, "#entries")
    assert "in turn 2 of 2" in page.locator(".verdict h3").inner_text()
    assert texts(page, ".turn h3 .pill") == [
        "acted, where no call was expected",
        "the check failed here",
    ]
    assert page.locator(".turn").first.locator(".blamed .call b").count() == 1


@pytest.mark.parametrize("change", ["lost", "gained"])
def test_two_conversations_fold_their_shared_start_and_mark_where_they_part(shown, change):
    sides = [RIGHT, [[FIND], [*TRAVEL, COPIES[0], "pwd()", "ls()"]]]
    old, new = sides if change == "lost" else sides[::-1]
    baseline = asked("multi_turn_base_3", scripted(*old))
    page = shown(asked("multi_turn_base_3", scripted(*new), baseline=baseline), "#entries")
    assert texts(page, ".shared > summary") == [
        "Turn 1 has the same calls in both runs",
        "3 replies with the same calls in both runs",
    ]
    assert not page.locator(".shared[open]").count()
    assert texts(page, ".parting .call b") == ["cp"]
    assert "In turn 2, " in page.locator(".parted").inner_text()
    assert [text.count("Done.") for text in texts(page, ".both")] == [0, 0, 2]
    assert len(texts(page, ".blamed")) == (change == "lost")


def test_a_missing_call_does_not_open_the_shared_start(shown):
    start = [*TRAVEL, COPIES[1]]
    baseline = asked("multi_turn_base_3", scripted([FIND], [*start, COPIES[0]]))
    page = shown(asked("multi_turn_base_3", scripted([FIND], start), baseline=baseline), "#entries")
    assert "test_image1.jpg" in page.locator(".blamed").inner_text()
    assert not page.locator(".shared[open]").count()


def test_too_few_calls_count_under_the_missing_function(shown):
    call = "[math_toolkit.sum_of_multiples(lower_limit=1, upper_limit=1000, multiples=[3, 5])]"
    page = shown(asked("parallel_multiple_0", lambda _: [call]), "#failures")
    page.click(".ranking a:has-text('product_of_primes')")
    assert texts(settled(page), ".blamed .call") == ["math_toolkit.product_of_primes(count=5)"]


def test_a_value_that_should_be_source_text_does_not_look_right(shown):
    arguments = '{"dependent": "quiet", "otherDependents": ["verbose"]}'
    reply = Reply(tool_calls=(ToolCall("1", "OptionSpecBuilder_requiredUnless", arguments),))
    page = shown(asked("simple_java_78", lambda _: [reply], "native"), "#entries")
    expected, actual = texts(page, ".difference dd")
    assert (expected, actual) == (
        f"a string that holds the source text for {actual}",
        "['verbose']",
    )
    assert texts(page, ".wanted ins") == ["otherDependents=['verbose']"]


def test_a_final_message_is_shown_as_written_and_a_missing_conversation_as_missing(shown, tmp_path):
    entry = load_entries("memory_kv")[0]
    said = f'I don\'t know "that". {"Sorry. " * 200}The end.'
    row = json.dumps({"id": entry.id, "result": [[said]]})
    (tmp_path / "BFCL_v4_memory_kv_result.json").write_text(row)
    result = evaluate(
        replay=tmp_path / "BFCL_v4_memory_kv_result.json", ids=entry.id, format="python"
    )
    assert result.verdicts[entry.id].differences[0].actual.startswith(said[:100])
    page = shown(result, "#entries")
    assert "The end" not in page.locator(".difference").inner_text()
    page.click(".difference .more")
    assert page.locator(".difference dd").last.inner_text() == said
    page.click("summary:text('earlier conversations')")
    page.click(f"summary:has-text('{entry.prelude[0].id}')")
    assert (
        page.locator(".part .side p").first.inner_text()
        == "(the recording lacks this conversation)"
    )


def test_the_causes_are_on_the_first_screen_and_list_their_entries(shown, cases):
    baseline = evaluate(echoing(lambda n: n == 0), **cases)
    result = evaluate(echoing(lambda n: n >= 170), baseline=baseline, **cases)
    page = shown(result)
    first = page.locator("[data-view=scores] .causes li").first
    assert first.inner_text().startswith(result.summary["changes"]["causes"][0]["text"])
    assert first.bounding_box()["y"] < 400
    first.locator("a:text('See the 31')").click()
    assert listed(page) == [f"n{n}" for n in (*range(170, 200), 0)]
    assert texts(
        shown(evaluate(echoing(lambda n: n == 1), baseline=baseline, **cases)), ".causes p"
    ) == ["Only 2 entries changed, too few to tell a cause from chance."]


@pytest.mark.parametrize(
    ("wrong", "margin", "headline"),
    [(True, None, "FAILED"), (False, 20, "passed")],
)
def test_an_early_stop_is_in_the_banner_and_the_rest_is_not_run(
    shown, cases, wrong, margin, headline
):
    baseline = evaluate(echoing(lambda n: False), **cases)
    settings = {"baseline": baseline, "stop_early": True, "margin": margin, "concurrency": 4}
    result = evaluate(echoing(lambda n: wrong), **settings, **cases)
    page = shown(result, viewport=PHONE)
    assert page.locator(".outcome h2").inner_text().startswith(f"Gate {headline}")
    assert ("a margin of 20 points" in page.locator(".early").inner_text()) == bool(margin)
    assert f"after {result.gate.early_stop.after} entries" in page.locator(".outcome").inner_text()
    page.click(".tally [data-status=skipped]")
    skipped = result.summary["counts"]["skipped"]
    assert settled(page).locator(".total b").inner_text() == f"{skipped} entries"
    settled(page).click(".row")
    assert "Not run" in settled(page).locator(".verdict").inner_text()
    assert texts(page, ".side .said") == ["(not asked)"]


def test_no_result_shows_no_gate_and_no_causes_and_leads_to_the_errors(shown, serve, cases):
    baseline = evaluate(echoing(lambda n: False), **cases)
    server = serve(lambda request: error(400, "out of order"))
    with pytest.raises(RunAborted) as raised:
        evaluate("m", base_url=server.url, baseline=baseline, ids="n0,n1,n2", **cases)
    page = shown(raised.value.result)
    assert page.locator(".outcome h2").inner_text() == "No result"
    assert "Gate undecided" in page.locator(".outcome").inner_text()
    assert not page.locator(".causes").count()
    page.click(".outcome .button")
    assert listed(page)
    assert "out of order" in page.locator(".verdict").inner_text()


def test_a_skipped_entry_says_why_and_is_no_failure(shown):
    entries = [load_entries("web_search_base")[0], official("simple_python_0")]
    result = evaluate("reference", entries=entries)
    page = shown(result)
    page.click(".tally [data-status=skipped]")
    assert listed(page) == [entries[0].id]
    assert result.verdicts[entries[0].id].message in page.locator(".verdict").inner_text()
    page.evaluate("location.hash = '#failures'")
    assert texts(settled(page), ".empty") == ["No entry failed."]


def test_a_prompt_variant_leads_to_its_entries_and_fits_a_phone(shown):
    selection = {"category": "format_sensitivity", "sample": 8, "format": "python"}
    result = evaluate(lambda prompts: ["No."] * len(prompts), **selection)
    page = shown(result, viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    line = page.locator(".variants [data-score]").first
    variant = line.get_attribute("data-score")
    line.locator(".name a").click()
    ids = [key for key, entry in result.finished.entries.items() if entry.variant == variant]
    assert listed(page) == ids
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.click(".row")
    assert settled(page).locator(".detail h2").inner_text() == ids[0]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_each_trial_can_be_read_and_unstable_entries_are_listed(shown, cases):
    seen = []

    def second_time(n):
        seen.append(n)
        return n == 2 or (n == 1 and seen.count(n) == 2)

    page = shown(evaluate(echoing(second_time), repeat=3, ids="n0,n1,n2", **cases))
    page.click(".tally [data-status=unstable]")
    assert listed(page) == ["n1"]
    assert texts(page, ".row .change") == ["2/3"]
    assert page.locator(".trials [aria-current]").get_attribute("data-status") == "failed"
    calls = []
    for number in (1, 2, 3):
        page.click(f".trials a:text('Trial {number}')")
        calls.append((texts(settled(page), ".step .call"), page.locator(".verdict").count()))
    assert sorted(calls) == [(["echo(number='1')"], 1), *[(["echo(number=1)"], 0)] * 2]
    page.reload()
    assert settled(page).locator(".trials [aria-current]").inner_text() == "Trial 3"


def test_the_banner_leads_to_the_scopes_that_failed(shown):
    entries = [*load_entries("simple_python")[:40], *load_entries("irrelevance")[:20]]
    baseline = evaluate("reference", entries=entries, format="python")

    def model(prompts):
        ids = [each.entry.id for each in prompts]
        kept = (baseline.transcripts[each].text for each in ids)
        return [
            "[f()]" if "irr" in i or i.endswith("_0") else k for i, k in zip(ids, kept, strict=True)
        ]

    result = evaluate(model, entries=entries, format="python", baseline=baseline)
    page = shown(result)
    page.click(".outcome .button")
    assert listed(page)[:20] == [each.id for each in entries[40:]]
    page.go_back()
    settled(page).click(".outcome li a:text-is('irrelevance')")
    assert listed(page) == [each.id for each in entries[40:]]
    page.click(".tabs [data-tab=failures]")
    assert settled(page).locator(".ranking").first.inner_text() == "Called when it should not\n20"
    page.select_option("[data-view=failures] [name=category]", "")
    assert settled(page).locator(".ranking").first.locator("b").all_inner_texts() == ["20", "1"]
    assert "change=lost" in page.url
