"""What a run's report costs to build and to open, beside a plain pytest-html page of as many rows.

    python benchmarks/report_open.py RUN_FOLDER

Needs playwright, and Chromium on PATH or in the variable CHROMIUM.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from pytest_bfcl.reports.text import scoreboard_lines
from pytest_bfcl.run.finished import FinishedRun

# A row for each verdict, with its outcome and its message, and no transcript.
PLAIN_TESTS = """
import json, pathlib, pytest

VERDICTS = json.loads(pathlib.Path("verdicts.json").read_text())

@pytest.mark.parametrize("entry", VERDICTS)
def test_entry(entry):
    status, message = VERDICTS[entry]
    if status == "skipped":
        pytest.skip(message)
    if status != "passed":
        pytest.fail(message, pytrace=False)
"""
READY = "() => document.getElementById('bfcl').dataset.shown === location.hash"
PLAIN_READY = "() => document.querySelector('.results-table-row')"
# The second frame begins once the first is drawn.
DRAWN = """() => new Promise(done =>
    requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))"""


STEP_THROUGH = """async () => {
  const root = document.getElementById("bfcl"), wide = [];
  const tick = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
  });
  const total = parseInt(root.querySelector(".total b").textContent.replace(",", ""));
  for (let number = 0; number < total; number++) {
    if (number) root.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
    else root.querySelector(".row").click();
    const shown = root.dataset.shown;
    while (root.dataset.shown === shown) await tick();
    for (let depth = 0; depth < 3; depth++) {
      for (const each of root.querySelectorAll(".detail details")) each.open = true;
      await tick();
      await tick();
    }
    const pane = root.querySelector(".detail");
    if (document.documentElement.scrollWidth > 360 || pane.scrollWidth > pane.clientWidth) {
      wide.push(pane.querySelector("h2").textContent);
    }
  }
  return wide;
}"""


def measure_causes(path: Path) -> None:
    run = FinishedRun.read(path)
    if run.baseline is None or run.no_result:
        return
    started = time.process_time()
    # A baseline that is a run folder takes as long again to tell what its model did.
    run.as_baseline()
    reading = time.process_time() - started
    found = len(run.causes)
    seconds = time.process_time() - started
    print(
        f"finding {found} causes: {seconds:.2f} s of CPU against a baseline file, "
        f"and about {seconds + reading:.2f} s against a run folder"
    )


def measure_building(run: FinishedRun) -> None:
    # A run has worked out its scores for the terminal by then.
    list(scoreboard_lines(run))
    started = time.process_time()
    from pytest_bfcl.reports.html import report_fragment

    report_fragment(run)
    seconds = time.process_time() - started
    tracemalloc.start()
    report_fragment(run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"building, imports included: {seconds:.2f} s of CPU, {peak / 1e6:.1f} MB at the peak")


def plain_page(run: FinishedRun, folder: Path) -> Path:
    verdicts = {each.id: (each.status, each.message) for each in run.verdicts}
    (folder / "verdicts.json").write_text(json.dumps(verdicts))
    (folder / "test_plain.py").write_text(PLAIN_TESTS)
    flags = ["-q", "--tb=line", "--html=plain.html", "--self-contained-html"]
    subprocess.run([sys.executable, "-m", "pytest", *flags], cwd=folder, capture_output=True)
    return folder / "plain.html"


def opening_time(browser: Browser, address: str, ready: str) -> tuple[float, float]:
    """Milliseconds until the finished view is drawn: by the clock, and of the page's CPU time."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")
    page.goto(address)
    page.wait_for_function(ready)
    elapsed = float(page.evaluate(DRAWN))
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    page.context.close()
    return elapsed, 1000 * next(each["value"] for each in metrics if each["name"] == "ProcessTime")


def too_wide(browser: Browser, report: Path) -> list[str]:
    """The entries that scroll sideways in a window of 360 px, with all their folds open."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{report.as_uri()}#entries")
    page.wait_for_function(READY)
    return list(page.evaluate(STEP_THROUGH))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a run folder that holds its report.html")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--narrow", action="store_true", help="also open each entry at 360 px")
    arguments = parser.parse_args()
    report = arguments.run.resolve() / "report.html"
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        parser.error("no Chromium on PATH: install it, or name it in the variable CHROMIUM")
    if not report.is_file():
        parser.error(f"{report} is missing: make it with `pytest-bfcl report`")
    run = FinishedRun.read(arguments.run)
    measure_causes(arguments.run)
    measure_building(run)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        plain = plain_page(run, Path(scratch))
        sizes = (f"{path.name} {path.stat().st_size / 1e6:.1f} MB" for path in (report, plain))
        print(f"{len(run.verdicts):,} entries: {', '.join(sizes)}")
        pages = {
            "plain pytest-html": (plain.as_uri(), PLAIN_READY),
            "the scores": (report.as_uri(), READY),
            "the last entry": (f"{report.as_uri()}#entries&entry={run.verdicts[-1].id}", READY),
            "a search": (f"{report.as_uri()}#entries&q=weather", READY),
        }
        flags = ["--disable-gpu", "--disable-ipc-flooding-protection"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        if arguments.narrow:
            print(f"scroll sideways at 360 px: {too_wide(browser, report)}")
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in pages}
        # In turns, so that other load on the machine falls on all alike.
        for _ in range(arguments.repeats):
            for name, page in pages.items():
                times[name].append(opening_time(browser, *page))
        print(f"Chromium {browser.version}, median of {arguments.repeats} (least to most)")
        browser.close()
    base = statistics.median(elapsed for elapsed, _ in times["plain pytest-html"])
    for name, pairs in times.items():
        each, cpu = zip(*pairs, strict=True)
        median = statistics.median(each)
        print(
            f"{name:18} {median:5.0f} ms ({min(each):.0f} to {max(each):.0f})  "
            f"{median / base:.2f}x  {statistics.median(cpu):5.0f} ms of CPU"
        )


if __name__ == "__main__":
    main()
