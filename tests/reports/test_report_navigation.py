"""In a browser: links, history, search, scrolling and the keyboard keep the reader's place."""

import pytest
from model_support import official
from report_support import PHONE, listed, sample_runs, settled

from pytest_bfcl import evaluate, load_entries


def answering(entries, reply):
    return evaluate(lambda prompts: [reply] * len(prompts), entries=entries, format="python")


@pytest.fixture(scope="module")
def many():
    return answering(load_entries("simple_python")[:150], "I can\u2019t \u201csee\u201d it.")


@pytest.fixture
def hosted(visit, tmp_path_factory):
    """Opens the page that pytest-html wrote."""
    path = sample_runs(tmp_path_factory.getbasetemp()) / "new/report.html"
    return lambda address="", **options: settled(visit(path, address, **options))


def test_a_copied_link_keeps_the_search_and_the_filters(hosted):
    permissions = ["clipboard-read", "clipboard-write"]
    page = hosted("#entries&status=failed&q=wrong~20~value", permissions=permissions)
    page.click(".row:has-text('markup')")
    settled(page).click("text=Copy link")
    page.locator(".copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    other = hosted(f"#{copied.partition('#')[2]}")
    assert listed(other) == ["lost", "markup", "counting"]
    assert other.locator(".detail h2").inner_text() == "markup"
    assert other.input_value("[type=search]") == "wrong value"


def test_loading_adds_no_step_to_the_history(hosted):
    page = hosted("#entries")
    page.reload()
    settled(page).go_back()
    assert page.url == "about:blank"


@pytest.mark.parametrize("address", ["#entries&q=%E5%8C%97%E4%BA%AC", "#entries%26q%3D北京"])
def test_a_failed_chinese_case_is_found_by_a_link_with_percent_codes(hosted, address):
    page = hosted(address, viewport=PHONE)
    assert listed(page) == ["lost"]
    assert page.input_value("[type=search]") == "北京"
    page.click(".row")
    assert settled(page).locator(".message .said").inner_text() == "北京天气如何？"
    assert page.locator(".difference dd").all_inner_texts() == ["'北京'", "'北京市区'"]
    assert page.locator(".difference del").inner_text() == "市区"


def test_search_finds_offered_functions_and_curly_quotes(shown, many):
    page = shown(answering([official("multiple_0"), official("multiple_1")], "No."))
    page.evaluate("location.hash = '#entries&q=circle_properties_get'")
    assert listed(page) == ["multiple_0"]
    page = shown(many, "#entries&q=can~27~t")
    assert page.locator(".total b").inner_text() == "150 entries"
    for query, found in {"\u201cI can't\u201d": 150, "\u201ccan't I\u201d": 0}.items():
        page.fill("[type=search]", query)
        page.keyboard.press("Enter")
        assert settled(page).locator(".total b").inner_text() == f"{found} entries"


def test_enter_in_the_search_box_moves_on_to_the_results(shown, many):
    page = shown(many, "#entries")
    page.fill("[type=search]", "simple_python_12")
    page.keyboard.press("Enter")
    assert page.locator(".row:focus b").inner_text() == "simple_python_12"
    page.fill("[type=search]", "nowhere")
    page.keyboard.press("Enter")
    assert listed(page) == []
    assert page.locator("[type=search]:focus").count() == 1


@pytest.mark.parametrize("back", ["button", "history", "escape"])
def test_on_a_phone_an_entry_opens_at_its_verdict_and_the_list_keeps_its_place(shown, many, back):
    page = shown(many, "#entries", viewport=PHONE)
    row = page.locator(".row").nth(80)
    row.scroll_into_view_if_needed()
    place = row.bounding_box()["y"]
    row.click()
    assert 0 < settled(page).locator(".verdict").bounding_box()["y"] < PHONE["height"] / 2
    assert page.locator(".detail:focus").count() == 1
    ways = {"button": lambda: page.click(".back"), "history": page.go_back}
    ways.get(back, lambda: page.keyboard.press("Escape"))()
    assert settled(page).locator(".row:focus b").inner_text() == "simple_python_80"
    assert row.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_a_jump_to_a_turn_moves_only_the_entrys_pane(hosted):
    page = hosted("#entries&entry=counting", viewport={"width": 1366, "height": 500})
    page.click(".jump:has-text('in turn 2')")
    assert page.evaluate("[scrollY, document.querySelector('.detail').scrollTop > 0]") == [0, True]
    assert page.locator(".culprit:focus").bounding_box()["y"] < 400
