import json
import os
import sys

import hypothesis
import pytest
from fake_server import FakeServer
from report_support import chromium, settled, watched_pages

from pytest_bfcl.entries.benchmark.releases import RELEASES
from pytest_bfcl.entries.benchmark.wheel import cached_path, open_wheel
from pytest_bfcl.reports.html import report_page

# Property tests are seeded, and do not depend on how busy the machine is.
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")

# Other plugins in the environment would only slow the inner runs down.
PLUGINS = "pytest_bfcl.plugin.entry,xdist.plugin,pytest_html.plugin,pytest_metadata.plugin"


# Tests with one of these fixtures start whole runs or other programs.
THOROUGH_FIXTURES = {"pytester", "browser", "engine"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if THOROUGH_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("thorough")


@pytest.fixture(scope="session", autouse=True)
def _environment():
    """pytester moves HOME, and the inner runs must find the wheels, and no key of the user's."""
    for version in RELEASES:
        open_wheel(version)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_BFCL_CACHE", str(cached_path(RELEASES["v4"]).parent))
        for name in list(os.environ):
            if name.endswith("_API_KEY") or name == "OPENAI_BASE_URL":
                patch.delenv(name)
        yield


@pytest.fixture
def serve():
    """Starts a FakeServer that stops with the test."""
    servers = []

    def start(*arguments, **keywords):
        servers.append(FakeServer(*arguments, **keywords))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on any console message or request."""
    with watched_pages(browser) as visit:
        yield visit


@pytest.fixture
def shown(visit, tmp_path):
    """Opens the report of a Result."""

    def open_page(result, address="", **options):
        (tmp_path / "page.html").write_text(report_page(result.finished), encoding="utf-8")
        return settled(visit(tmp_path / "page.html", address, **options))

    return open_page


class Outcome:
    """An inner pytest run, with its run folder."""

    def __init__(self, result, folder):
        self.result, self.folder, self.code = result, folder, result.ret
        self.text = "\n".join([*result.outlines, *result.errlines])

    @property
    def summary(self):
        return json.loads((self.folder / "summary.json").read_text(encoding="utf-8"))

    @property
    def verdicts(self):
        lines = (self.folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
        return {row["id"]: row for row in map(json.loads, lines)}

    @property
    def statuses(self):
        return {entry_id: row["status"] for entry_id, row in self.verdicts.items()}


@pytest.fixture
def pytester(pytester, monkeypatch):
    """Keeps the libraries that a test imports, which pytester would drop from `sys.modules`.

    A dropped library is loaded twice. httpx2 then no longer knows the exceptions of httpcore2.
    """
    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", _forget_only_tests(pytester))
    return pytester


@pytest.fixture
def bfcl(pytester, monkeypatch):
    """Runs pytest for real, into a new run folder.

    `server` stands for its URL and the model `m`; `fresh` asks for a process of its own.
    """
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTEST_PLUGINS", PLUGINS)
    # The plugins are named above, and the search for others takes a tenth of a small run.
    monkeypatch.setattr("pluggy.PluginManager.load_setuptools_entrypoints", lambda *_, **__: 0)
    runs = []

    def run(*arguments, server=None, fresh=False):
        arguments = list(map(str, arguments))
        if server:
            arguments[:0] = ["--bfcl-model=m", f"--bfcl-base-url={server.url}"]
        named = [
            a.partition("=")[2]
            for a in arguments
            if a.startswith(("--bfcl-out=", "--bfcl-resume="))
        ]
        folder = pytester.path / (named[0] if named else f"run{len(runs)}")
        if not named:
            arguments.append(f"--bfcl-out={folder}")
        start = pytester.runpytest_subprocess if fresh else pytester.runpytest_inprocess
        runs.append(Outcome(start(*arguments), folder))
        return runs[-1]

    return run


def _forget_only_tests(pytester):
    def restore(snapshot):
        folder = f"{pytester.path}{os.sep}"
        for name, module in sys.modules.copy().items():
            path = getattr(module, "__dict__", {}).get("__file__") or ""
            if name == "test_bfcl" or path.startswith(folder):
                del sys.modules[name]

    return restore
