"""The one download, against a package index on loopback."""

import functools
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pytest_bfcl.entries.benchmark.releases import RELEASES
from pytest_bfcl.entries.benchmark.wheel import cached_path, open_wheel

NAME = cached_path(RELEASES["v4"]).name
COUNT = "from pytest_bfcl import load_entries; print(len(load_entries('live_simple')))"


@pytest.fixture
def index(tmp_path):
    """Holds the wheel, and gives the environment of a machine that has never had it."""
    downloads = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            downloads.extend([self.path] * self.path.endswith(".whl"))

    (tmp_path / "index/bfcl-eval").mkdir(parents=True)
    (tmp_path / "index/bfcl-eval" / NAME).write_bytes(open_wheel("v4").content)
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path / "index")
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    server.downloads = downloads
    server.environment = {k: v for k, v in os.environ.items() if not k.startswith("PIP_")} | {
        "PYTEST_BFCL_CACHE": str(tmp_path / "cache"),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_INDEX_URL": f"http://127.0.0.1:{server.server_port}",
        "PIP_NO_CACHE_DIR": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        # A locale in which reading the data as the default encoding would fail.
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    yield server
    server.shutdown()
    server.server_close()


def start(index):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, "-c", COUNT], env=index.environment, text=True, **pipes
    )


def test_processes_that_start_together_download_once(index, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / NAME).write_bytes(b"half a download")
    outputs = [process.communicate() for process in [start(index) for _ in range(3)]]
    assert [out for out, _ in outputs] == ["258\n"] * 3
    assert sum("Downloading BFCL v4" in err for _, err in outputs) == 1
    assert start(index).communicate() == ("258\n", "")
    assert len(index.downloads) == 1


def test_a_wheel_with_another_hash_is_refused(index, tmp_path):
    with (tmp_path / "index/bfcl-eval" / NAME).open("ab") as wheel:
        wheel.write(b"\0")
    assert "its sha256 is not" in start(index).communicate()[1]
    assert not (tmp_path / "cache" / NAME).exists()


def test_a_machine_with_no_network(bfcl, index, tmp_path, monkeypatch):
    wheel = (tmp_path / "index/bfcl-eval" / NAME).rename(tmp_path / NAME)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    for name, value in index.environment.items():
        monkeypatch.setenv(name, value)
    arguments = ["--bfcl-model=reference", "--bfcl-ids=multi_turn_base_0"]
    without = bfcl(*arguments, fresh=True)
    assert without.code == 4
    assert "--bfcl-wheel" in without.text
    assert bfcl(*arguments, f"--bfcl-wheel={wheel}", "-n1", fresh=True).code == 0
    other = bfcl(*arguments, f"--bfcl-wheel={wheel}", "--bfcl-version=v3")
    assert "is not the wheel of BFCL v3" in other.text


def test_the_releases_load_apart_under_private_names():
    name = "eval_checker.multi_turn_eval.func_source_code.trading_bot"
    assert open_wheel("v3").module(name).TradingBot is not open_wheel("v4").module(name).TradingBot
    assert "bfcl_eval" not in sys.modules
