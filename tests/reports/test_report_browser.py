"""The report as a reader uses it. Every test also fails on a console message or a request."""

import shlex
from dataclasses import replace

import pytest
from report_support import (
    IMAGE,
    MODEL,
    ODD_ID,
    OTHER_TESTS,
    PHONE,
    SCRIPT,
    listed,
    run_pytest,
    sample_runs,
    settled,
)

from pytest_bfcl.core.records import Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.reports.html import report_page
from pytest_bfcl.run.finished import FinishedRun


@pytest.fixture(scope="module")
def runs(browser, tmp_path_factory):
    return sample_runs(tmp_path_factory.getbasetemp())


@pytest.fixture
def report(visit, runs):
    """Opens the page that pytest-html wrote."""
    return lambda address="", **options: settled(
        visit(runs / "new/report.html", address, **options)
    )


@pytest.fixture
def rebuilt(visit, runs, tmp_path):
    """Opens a page of its own, of the same run with some fields replaced."""

    def open_page(address, change):
        run = FinishedRun.read(runs / "new")
        (tmp_path / "page.html").write_text(report_page(replace(run, **change(run))), "utf-8")
        return settled(visit(tmp_path / "page.html", address))

    return open_page


def detail(page):
    return settled(page).locator(".detail").inner_text()


def test_the_first_screen_needs_no_script_and_no_scrolling(visit, runs):
    page = visit(runs / "new/report.html", java_script_enabled=False)
    assert page.title() == f"BFCL v4: {MODEL}, native format"
    assert page.locator(".top h1").inner_text() == MODEL
    assert page.locator(".top").bounding_box()["y"] < 10
    assert "Gate FAILED" in page.locator(".outcome").inner_text()
    assert page.locator(".legend").bounding_box()["y"] < 768
    line = page.locator(".line[data-score=weather]").inner_text().split()
    assert " ".join(line) == "weather 25.00% 7.1 to 59.1 2/8 +0.0 1 error"
    assert not page.locator("#results-table").is_visible()
    assert not page.locator(".controls").is_visible()


def test_bars_and_counts_filter_the_entries(report):
    page = report()
    page.click(".line[data-score=weather] .bar [data-status=passed]", position={"x": 3, "y": 3})
    assert listed(page) == ["gained", "steady"]
    page.go_back()
    page.click(".line[data-score=weather] .notes a")
    assert listed(page) == ["refused"]
    page.select_option("[name=status]", "failed")
    assert listed(page) == ["eager", "long_reply", "lost", "markup", "odd_text"]
    page.select_option("[name=reason]", "Wrong value")
    assert listed(page) == ["lost", "markup"]
    page.click(".clear")
    assert len(listed(page)) == 9


def test_every_figure_of_the_failures_lists_that_many_entries(report):
    page = report("#failures")
    assert page.locator(".ranking").first.locator("a").first.inner_text() == "Wrong value\n3"
    assert page.locator(".ranking").last.inner_text() == "Turn 2\n1"
    figures = page.locator(".ranking b, .matrix td a").evaluate_all(
        "nodes => nodes.map(node => [node.closest('a').hash, Number(node.textContent)])"
    )
    assert len(figures) == 5 + 2 + 1 + 6
    for address, count in figures:
        page.evaluate("address => location.hash = address", address)
        assert len(listed(page)) == count


def test_search_finds_ids_questions_and_the_ends_of_replies(report):
    page = report("#entries")
    searches = {
        "北京": ["lost"],
        "NEEDLE": ["long_reply"],
        "norway think": ["steady"],
        '"think norway"': [],
        "count": ["counting"],
    }
    for query, found in searches.items():
        before = page.url
        page.fill("[type=search]", query)
        page.wait_for_function("before => location.href !== before", arg=before)
        assert listed(page) == found


def test_an_entry_marks_the_difference_and_offers_its_functions(report, runs):
    page = report("#entries")
    page.click(".row:has-text('odd_text')")
    assert "Wrong type" in detail(page)
    assert page.locator(".side del").all_inner_texts() == ["city=nan"]
    assert page.locator(".side ins").all_inner_texts() == ["city='Kyiv'"]
    page.click(".function summary")
    assert "城市的名称。" in page.locator(".parameters").inner_text()
    command = shlex.split(page.locator(".detail .command code").inner_text())
    assert (command[0], command[-1]) == ("pytest", "--bfcl-ids=odd_text")
    assert f"--bfcl-model={MODEL}" in command


def test_thinking_is_folded_away(report):
    page = report("#entries&entry=steady")
    assert "Norway" not in detail(page)
    page.click("summary:text('Thinking')")
    assert page.locator(".aside .said").inner_text() == "Norway, I think."


def test_a_conversation_shows_results_the_state_and_the_turn_at_fault(report):
    page = report("#entries&entry=counting")
    assert page.locator(".result").all_inner_texts() == ['{"total": 1}', '{"total": 6}']
    assert page.locator(".difference code").all_inner_texts() == ["Abacus.total", "3", "6"]
    assert "Add two" in page.locator(".culprit").inner_text()


def test_the_baseline_view_leads_to_both_replies(report):
    page = report("#changes")
    assert page.locator("[data-scope=weather] .count").all_inner_texts() == ["1", "1"]
    page.locator("[data-scope=weather] .count").first.click()
    assert listed(page) == ["lost"]
    old, new, _ = page.locator(".side").all()
    assert old.inner_text() == "BASELINE, PASSED\ndiffers\nweather(city='北京')"
    assert new.inner_text().split("\n")[1:] == [
        "at fault",
        "differs",
        "weather(city='北京市区')",
    ]
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert page.locator(".difference del").all_inner_texts() == ["市区"]
    page.select_option("[name=change]", "gained")
    assert "It is sunny." in detail(page)


def test_a_baseline_file_has_no_replies_to_show(rebuilt):
    page = rebuilt(
        "#entries&change=lost", lambda run: {"baseline": replace(run.baseline, transcripts={})}
    )
    assert "passed in the baseline, whose replies are not at hand" in detail(page)


def test_markup_from_a_model_a_case_or_a_server_stays_text(report):
    page = report("#entries&entry=markup")
    page.click("summary:text('Thinking')")
    assert page.locator(".aside .said").inner_text() == IMAGE
    assert page.locator(".message .said").inner_text() == SCRIPT
    assert page.locator(".step > .said").inner_text() == SCRIPT
    assert IMAGE in page.locator(".step .call").inner_text()
    assert IMAGE in page.locator(".function summary").inner_text()
    page.click(".row:has-text('refused')")
    assert IMAGE in settled(page).locator(".verdict").inner_text()


def test_odd_and_long_text(report):
    page = report("#entries&entry=odd_text")
    assert r"half \ud83d escape \u001b[31m nul \u0000" in detail(page)
    page.click(".row:has-text('long_reply')")
    assert len(detail(page)) < 5000
    page.click(".step .more")
    assert page.locator(".step .said").text_content().endswith("word needle")


def test_the_keyboard(report):
    page = report()
    page.keyboard.press("/")
    settled(page).keyboard.type("wrong value")
    page.wait_for_function("() => location.hash.includes('value')")
    settled(page).keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    assert settled(page).locator(".row:focus b").inner_text() == "markup"
    page.keyboard.press("k")
    assert settled(page).locator(".detail h2").inner_text() == "lost"
    page.keyboard.press("2")
    assert settled(page).locator(".forest").is_visible()


def test_a_narrow_window_shows_one_pane_and_never_scrolls_sideways(report):
    page = report(viewport=PHONE)
    for view in ("changes", "failures", "usage", "scores", "entries"):
        page.click(f".tabs [href='#{view}']")
        assert settled(page).evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not page.locator(".detail").is_visible()
    page.click(".row:has-text('lost')")
    assert not settled(page).locator(".listing").is_visible()
    page.click(".back")
    assert settled(page).locator(".listing").is_visible()


def test_the_theme_follows_the_system_until_it_is_switched(report):
    page = report(color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(15, 18, 24)"
    page.click("[data-theme-switch]")
    page.reload()
    assert page.evaluate(background) == "rgb(245, 246, 248)"


def test_a_long_list_grows_and_any_entry_has_a_link(rebuilt):
    def many(run):
        entry = run.entries["steady"]
        ids = [*(f"entry_{number}" for number in range(2999)), ODD_ID]
        return {
            "entries": {each: replace(entry, id=each) for each in ids},
            "verdicts": [Verdict(each, "weather", "failed", "new:kind", each) for each in ids],
            "transcripts": {ODD_ID: Transcript(ODD_ID, run.transcripts["steady"].turns)},
        }

    page = rebuilt("#entries", many)
    assert page.locator("[data-table=entries]").count() > 1
    assert len(listed(page)) == 100
    page.locator(".row").last.scroll_into_view_if_needed()
    page.locator(".row").nth(150).wait_for(state="attached")
    page.fill("[type=search]", "茶")
    page.wait_for_function("() => location.hash.includes('q=')")
    settled(page).click(".row")
    assert "%" not in page.url.partition("#")[2]
    page.reload()
    assert settled(page).locator(".verdict").inner_text() == f"Other failure\nnew:kind\n\n{ODD_ID}."
    assert "weather(city='Oslo')" in detail(page)
    page.evaluate("location.hash = '#entries&entry=entry_2000'")
    assert settled(page).locator(".row[aria-current] b").inner_text() == "entry_2000"
    assert listed(page)[0] == "entry_1950"
    page.click(".earlier")
    page.keyboard.press("k")
    assert settled(page).locator(".row[aria-current] b").inner_text() == "entry_1999"
    assert listed(page)[0] == "entry_1850"


def test_an_empty_run_and_a_wrong_address(rebuilt):
    page = rebuilt("#nowhere&%=~", lambda run: {"entries": {}, "verdicts": [], "transcripts": {}})
    assert page.locator("text=No entry was scored.").is_visible()
    page.click(".tabs [href='#failures']")
    assert settled(page).locator("text=No entry failed.").is_visible()
    page.evaluate("location.hash = '#entries&entry=gone&score=none'")
    assert detail(page) == "This run has no entry gone."


def test_a_memory_question_shows_its_earlier_conversations(visit, tmp_path):
    selection = ("--bfcl-category=memory_kv", "--bfcl-sample=1")
    run_pytest(tmp_path, "--bfcl-model=reference", *selection, "--bfcl-out=run")
    (entry,) = FinishedRun.read(tmp_path / "run").entries.values()
    page = settled(visit(tmp_path / "run/report.html", "#entries"))
    page.click(f"summary:text('{len(entry.prelude)} earlier conversations')")
    page.click(f"summary:has-text('{entry.prelude[0].id}')")
    asked = page.locator(".part .message .said").first.text_content()
    assert asked == entry.prelude[0].turns[0].messages[-1]["content"]


def test_other_tests_keep_their_rows_and_their_filters(visit, tmp_path):
    (tmp_path / "test_other.py").write_text(OTHER_TESTS, encoding="utf-8")
    result = run_pytest(
        tmp_path,
        *("test_other.py", "--bfcl-model=reference", "--bfcl-category=live_parallel"),
        *("--bfcl-out=run", "--html=moved/page.html"),
    )
    assert "1 failed, 17 passed" in result.stdout
    page = settled(visit(tmp_path / "moved/page.html", "#entries&reason=No~20~such"))
    rows = page.locator(".col-testId")
    names = ["test_other.py::test_failing", f"test_other.py::test_named[{IMAGE}]"]
    assert rows.all_inner_texts() == names
    assert rows.first.bounding_box()["y"] > page.locator(".panes").bounding_box()["y"]
    page.uncheck("[data-test-result=failed]")
    assert page.url.endswith("#entries&reason=No~20~such")
    page.click(".clear")
    assert len(listed(page)) == 16
    page.reload()
    assert len(listed(page)) == 16
    assert rows.all_inner_texts() == names[1:]
