"""In a browser: everyday jobs, such as finding an entry, reading it, and going back."""

import pytest
from counting import write_cases
from model_support import official
from report_support import listed, settled

from pytest_bfcl import evaluate, load_entries
from pytest_bfcl.entries.reference import reference_calls

NARROW = {"width": 360, "height": 740}
# The colour of a mark's text and of all that lies behind it, painted over each other.
CONTRAST = """(node) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (...colours) => {
    for (const each of colours) { canvas.fillStyle = each; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((each) => each / 255)
      .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = [];
  for (let each = node; each; each = each.parentElement) {
    behind.unshift(getComputedStyle(each).backgroundColor);
  }
  const both = [luminance(...behind), luminance(getComputedStyle(node).color)];
  return Math.max(...both) / Math.min(...both);
}"""


def replying(answer, entries, **settings):
    model = lambda prompts: list(map(answer, prompts))  # noqa: E731
    return evaluate(model, entries=entries, format="python", **settings)


@pytest.fixture(scope="module")
def mixed():
    """One entry calls `ls`, one offers it, and the others have those letters inside words."""

    def answer(prompt):
        calls = prompt.entry.id == "multi_turn_base_4" and not prompt.step
        return "[ls()]" if calls else "False, and no details."

    talks = [official(f"multi_turn_base_{number}") for number in (2, 4)]
    return replying(answer, [*load_entries("simple_python")[:150], *talks])


def search(page, text):
    page.locator("[type=search]").press_sequentially(text, delay=1)
    page.wait_for_url(f"**q={text}")
    return listed(page)


def test_a_search_finds_words_and_puts_the_function_first(shown, mixed):
    page = shown(mixed, "#entries&status=failed")
    assert search(page, "ls") == ["multi_turn_base_4", "multi_turn_base_2"]
    assert page.locator(".row .gist").all_inner_texts() == ["calls ls", "offers ls"]
    assert set(page.locator("mark.found").all_inner_texts()) == {"ls"}
    assert page.locator(".detail .call mark.found").count() > 0
    assert len(listed(shown(mixed, "#entries&q=user"))) < 15
    assert listed(shown(mixed, "#entries&q=hypote")) == ["simple_python_2"]


def test_a_search_reaches_a_memorys_earlier_conversations(shown):
    entry = load_entries("memory_rec_sum")[0]
    result = replying(lambda e: "Noted." if e.entry.id == entry.id else "Zanzibar.", [entry])
    page = shown(result, "#entries&q=zanzibar")
    assert listed(page) == [entry.id]
    assert page.locator(".gist").inner_text() == "earlier: Zanzibar."


def test_an_own_case_shows_its_line_and_is_found_by_it(shown, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_cases(tmp_path, 40)
    page = shown(evaluate("reference", cases="count.yaml"), "#entries&q=count.yaml:5")
    assert (listed(page), page.locator(".source").inner_text()) == (["n1"], "count.yaml:5")


def test_a_search_is_one_step_back_and_the_list_keeps_its_place(shown, mixed):
    page = shown(mixed)
    page.click("[data-tab=entries]")
    row = settled(page).locator(".row").nth(70)
    row.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")
    place = row.bounding_box()["y"]
    search(page, "hyp")
    page.locator("[type=search]").press_sequentially("ot")
    page.wait_for_url("**q=hypot")
    page.go_back()
    page.wait_for_url("**#entries")
    assert settled(page).locator(".row").nth(70).bounding_box()["y"] == place
    page.go_back()
    assert page.url.endswith("page.html")


@pytest.mark.parametrize("tab", ["scores", "failures"])
def test_tabs_keep_the_search_the_filter_and_the_entry(shown, mixed, tab):
    address = "#entries&status=failed&q=ls&entry=multi_turn_base_2"
    page = shown(mixed, address)
    for name in (tab, "entries"):
        page.click(f"[data-tab={name}]")
        settled(page)
    assert page.url.endswith(address)
    assert page.locator(".detail h2").inner_text() == "multi_turn_base_2"


def test_a_lost_entry_stands_beside_a_trial_that_passed(shown, tmp_path):
    write_cases(tmp_path, 1)

    def run(*replies, **settings):
        left = iter(replies)
        model = lambda prompts: [f"[echo(number={next(left, 7)})]" for _ in prompts]  # noqa: E731
        return evaluate(model, cases=tmp_path / "count.yaml", format="python", **settings)

    for baseline in (run(7, 0, repeat=2), [run(7), run(0)]):
        page = shown(run(7, baseline=baseline, strict=True), "#entries")
        old, new, _ = page.locator(".side").all()
        assert ("number=0" in old.inner_text(), "number=7" in new.inner_text()) == (True, True)
        assert "are the same" not in page.locator(".detail").inner_text()


def test_reordered_calls_are_not_the_difference(shown):
    entry = official("parallel_0")
    first, second = reference_calls(entry)
    wrong = str(first).replace("20", "21")
    baseline = replying(lambda _: f"[{first}, {second}]", [entry])
    page = shown(
        replying(lambda _: f"[{second}, {wrong}]", [entry], baseline=baseline, strict=True),
        "#entries",
    )
    marked = [" ".join(each.split()) for each in page.locator(".parting .call").all_text_contents()]
    assert marked == [str(first), wrong]


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 600}, NARROW])
def test_the_question_stays_in_view_at_the_call_at_fault(shown, viewport):
    entry = official("multi_turn_base_3")
    steps = [*["pwd()", "ls()"] * 8, "mkdir(dir_name='x')", "find(path='.', name='test')"]
    steps += ["pwd()"] * 2
    result = replying(
        lambda e: f"[{steps[e.step]}]" if e.step < len(steps) and not e.turn else "No.", [entry]
    )
    page = shown(result, f"#entries&entry={entry.id}", viewport=viewport)
    page.click("text=Show the call")
    head, call = (page.locator(f".culprit {e}").bounding_box() for e in (".turn-head", ".blamed"))
    assert -1 <= head["y"] < head["y"] + head["height"] <= call["y"] < viewport["height"] - 30
    assert page.locator(".culprit .turn-head .message").is_visible()
    assert page.locator(".culprit .columns").is_visible() == (viewport != NARROW)


def test_a_broken_call_in_a_conversation_shows_its_syntax_error(shown):
    broken = "[cd(folder='document'), mkdir(dir_name='temp']"
    page = shown(replying(lambda _: broken, [official("multi_turn_base_0")]), "#entries")
    assert page.locator(".verdict h3").inner_text().startswith("Reply not readable as calls")
    assert "closing parenthesis ']' does not match" in page.locator(".blamed").inner_text()


def test_a_long_parameter_name_leaves_room_for_its_description(shown):
    key = "live_irrelevance_299-73-6"
    page = shown(
        replying(lambda _: "No.", [official(key)]), f"#entries&entry={key}", viewport=NARROW
    )
    for summary in page.locator(".function > summary").all():
        summary.click()
    page.locator(".parameters").first.wait_for()
    widths = page.locator(".parameters td:last-child").evaluate_all(
        "e => e.map(n => n.offsetWidth)"
    )
    assert min(widths) > 200
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]


def test_all_five_tabs_fit_a_narrow_window(shown):
    entries = [official("simple_python_1")]
    baseline = replying(lambda _: "[math.factorial(number=5)]", entries)
    result = replying(lambda _: "No.", entries, baseline=baseline, strict=True)
    page = shown(result, "#entries&entry=simple_python_1", viewport=NARROW)
    assert page.locator(".tabs a").count() == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_marked_argument_is_readable(shown, theme):
    result = replying(lambda _: "[math.factorial(number=6)]", [official("simple_python_1")])
    page = shown(result, "#entries", color_scheme=theme)
    marks = page.locator(".side :is(del, ins), .side :is(del, ins) .key").all()
    assert len(marks) == 4
    assert min(each.evaluate(CONTRAST) for each in marks) >= 4.5
