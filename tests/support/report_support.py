"""Two small finished runs, and a headless browser that minds errors and requests."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

import pytest
from fake_server import FakeServer, calls, error, question

SCRIPT = "</script><script>window.injected = 1</script><!--"
IMAGE = '<img src="x" onerror="window.injected = 1">'
MODEL = f"m{IMAGE}"
ODD_ID = "50%25&<b>x#茶"
PHONE = {"width": 375, "height": 800}
LONG_REPLY = "word " * 190_000 + "needle"

CASES = f"""
version: 1
functions:
  - name: weather
    description: '{IMAGE}'
    parameters:
      city: {{type: string, description: 城市的名称。}}
cases:
  - {{id: steady, question: Oslo, expect: {{weather: {{city: Oslo}}}}}}
  - {{id: lost, question: 北京天气如何？, expect: {{weather: {{city: 北京}}}}}}
  - {{id: gained, question: Lima, expect: {{weather: {{city: Lima}}}}}}
  - {{id: markup, question: '{SCRIPT}', expect: {{weather: {{city: Rome}}}}}}
  - {{id: odd_text, question: Kyiv, expect: {{weather: {{city: Kyiv}}}}}}
  - {{id: long_reply, question: Bern, expect: {{weather: {{city: Bern}}}}}}
  - {{id: refused, question: Riga, expect: {{weather: {{city: Riga}}}}}}
  - {{id: eager, question: Hello, expect: no call}}
"""
COUNTER_CASES = """
version: 1
cases:
  - id: counting
    functions: [{import: "abacus:Abacus"}]
    turns:
      - {question: Add one, expect: {add: {beads: 1}}}
      - {question: Add two, expect: {add: {beads: 2}}}
"""
ABACUS = '''
class Abacus:
    def __init__(self):
        self.total = 0

    def add(self, beads: int) -> dict:
        """Moves beads."""
        self.total += beads
        return {"total": self.total}
'''
OTHER_TESTS = f"""
import pytest

@pytest.mark.parametrize("name", [{IMAGE!r}])
def test_named(name):
    assert name

def test_failing():
    assert False, "a failure of another test"

@pytest.mark.bfcl()
def test_entry(entry, model):
    model.converse(entry)
"""


def _weather(city):
    return calls(("weather", {"city": city}))


def _answer(request, changed):
    last = request["messages"][-1]
    if last["role"] == "tool":
        return "Done."
    replies = {
        "Oslo": _weather("Oslo") | {"reasoning_content": "Norway, I think."},
        "北京天气如何？": _weather("北京市区" if changed else "北京"),
        "Lima": _weather("Lima") if changed else "It is sunny.",
        SCRIPT: _weather(IMAGE) | {"content": SCRIPT, "reasoning_content": IMAGE},
        "Kyiv": _weather(float("nan")) | {"content": "half \ud83d escape \x1b[31m nul \0"},
        "Bern": LONG_REPLY,
        "Riga": error(400, IMAGE),
        "Hello": _weather("Paris"),
        "Add one": calls(("add", {"beads": 1 if last["content"] == "Add one" else 5})),
    }
    return replies[question(request)]


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@cache
def sample_runs(parent):
    """A folder with the runs `old` and `new`, which lost an entry and gained one."""
    folder = parent / "reports"
    folder.mkdir()
    files = {"weather.yaml": CASES, "counter.yaml": COUNTER_CASES, "abacus.py": ABACUS}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, gate in (("old", []), ("new", ["--bfcl-baseline=old", "--bfcl-strict"])):
        server = FakeServer(lambda request, new=bool(gate): _answer(request, new), [MODEL])
        try:
            result = run_pytest(
                folder,
                *(f"--bfcl-model={MODEL}", f"--bfcl-base-url={server.url}", f"--bfcl-out={name}"),
                *("--bfcl-cases=weather.yaml", "--bfcl-cases=counter.yaml"),
                *("--bfcl-max-errors=50", *gate),
            )
        finally:
            server.stop()
        assert result.returncode == 1, result.stdout + result.stderr
    return folder


@contextmanager
def chromium():
    """Playwright holds the thread's event loop, so a browser must not outlive its test module."""
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("no Chromium on PATH: install it, or name it in the variable CHROMIUM")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def watched_pages(browser):
    """Gives `visit`. In the end no page may have logged an error, made a request or run a reply."""
    pages, problems = [], []

    def visit(path, address="", **options):
        page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}} | options)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda cause: problems.append(str(cause)))
        page.on("console", lambda message: problems.append(message.text))
        page.on(
            "request", lambda request: request.is_navigation_request() or problems.append(request)
        )
        pages.append(page)
        page.goto(path.as_uri() + address)
        return page

    yield visit
    for page in pages:
        if page.locator("img[src='x']").count() or page.evaluate("window.injected"):
            problems.append("text became markup")
        page.context.close()
    assert problems == []


def settled(page):
    """Waits until the report shows what its address names."""
    page.wait_for_function("() => document.getElementById('bfcl').dataset.shown === location.hash")
    return page


def listed(page):
    return settled(page).locator(".row b").all_inner_texts()


def rewrite_json(path, change):
    stored = json.loads(path.read_text(encoding="utf-8"))
    change(stored)
    path.write_text(json.dumps(stored), encoding="utf-8")
