import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from counting import restore_sigint
from model_support import completion, converse, json_server

from pytest_bfcl.core.errors import RunAborted, UsageError
from pytest_bfcl.models.profile import Launch, Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.servers import launch, programs, server_process
from pytest_bfcl.servers.launch import served

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

CODEGEEX4 = find_profile("codegeex4", None)


def eventually(condition):
    """The limit only keeps a broken run from hanging."""
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_running(pid):
    """A zombie counts as ended: in a container, nothing may reap it."""
    try:
        os.kill(pid, 0)
        status = Path(f"/proc/{pid}/stat")
        return not status.exists() or status.read_text().rpartition(") ")[2][0] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        self.program = folder / "vllm"
        script = Path(__file__).parents[1] / "support/engine_stand_in.py"
        self.program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
        self.program.chmod(0o755)

    def profile(self, base=CODEGEEX4, **changes):
        return replace(base, launch=replace(base.launch, program=str(self.program), **changes))

    @property
    def starts(self):
        file = self.folder / "starts.jsonl"
        return list(map(json.loads, file.read_text().splitlines())) if file.exists() else []

    def all_ended(self):
        [start] = self.starts
        return eventually(lambda: not any(map(is_running, start["pids"])))


@pytest.fixture(autouse=True)
def nothing_at_the_usual_address(monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("BFCL_LOCAL_URL", f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
        yield


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_FOLDER", str(tmp_path))
    return StandIn(tmp_path)


def test_a_server_is_started_on_loopback_and_ended(engine, tmp_path):
    outcome = converse(engine.profile(), logs=tmp_path)

    [start] = engine.starts
    port = outcome.servers[0]["url"].removesuffix("/v1").rpartition(":")[2]
    expected = f"serve THUDM/codegeex4-all-9b --host 127.0.0.1 --port {port} --trust-remote-code"
    expected += " --tokenizer zai-org/glm-4-9b-chat-hf --enable-prefix-caching"
    assert start["arguments"] == expected.split()
    assert "Loading weights" in (tmp_path / "server.log").read_text()
    assert engine.all_ended()


@pytest.mark.parametrize(
    ("mode", "given", "flags"),
    [
        ("", (), ["--enable-prefix-caching"]),
        ("", ("--no-enable-prefix-caching",), ["--no-enable-prefix-caching"]),
        ("cannot cache", (), ["--enable-prefix-caching", "--no-enable-prefix-caching"]),
    ],
)
def test_vllm_caches_prefixes_wherever_it_can(engine, tmp_path, monkeypatch, mode, given, flags):
    monkeypatch.setenv("ENGINE_MODE", mode)
    assert converse(engine.profile(args=given), logs=tmp_path).replies
    assert [w for each in engine.starts for w in each["arguments"] if "caching" in w] == flags


def test_a_launched_server_sees_no_key(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private-1")
    monkeypatch.setenv("VLLM_API_KEY", "sk-private-2")
    outcome = converse(engine.profile(args=("--hf-token", "private-3")), logs=tmp_path)

    assert outcome.replies[0].text == "authorization: None"
    assert engine.starts[0]["keys"] == []
    assert "private-" not in (tmp_path / "server.log").read_text() + "".join(outcome.told)


def test_a_server_that_dies_shows_its_log_and_leaves_no_worker(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "dies")
    with pytest.raises(RunAborted, match=r"(?s)exit code 1.*server\.log.*CUDA out of memory"):
        converse(engine.profile(), logs=tmp_path)
    assert engine.all_ended()


def test_a_death_during_the_run_is_told(engine, tmp_path):
    told = []
    with served(engine.profile(), tmp_path, told.append, look_first=False):
        supervisor, server, _ = engine.starts[0]["pids"]
        os.kill(server, signal.SIGKILL)
        # It looks like a zombie already while its last thread is ending.
        os.waitid(os.P_PID, supervisor, os.WEXITED | os.WNOWAIT)
        assert engine.all_ended()
    assert "during the run, with exit code 137" in told[-1]


def test_progress_is_told_and_ctrl_c_while_loading_ends_the_server(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "hangs")
    monkeypatch.setattr(launch, "PROGRESS_SECONDS", 0)

    def tell(line):
        if line.endswith("): Loading weights 50%"):
            raise KeyboardInterrupt

    with (
        pytest.raises(KeyboardInterrupt),
        served(engine.profile(timeout=120), tmp_path, tell, True),
    ):
        pass
    assert engine.all_ended()


def test_a_server_that_is_never_ready_is_given_up(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "hangs")
    with pytest.raises(RunAborted, match=r"not ready after 0\.2 s.*launch\.timeout"):
        converse(engine.profile(timeout=0.2), logs=tmp_path)
    assert not engine.starts or engine.all_ended()


def test_a_server_that_ignores_sigterm_is_killed(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "deaf")
    monkeypatch.setattr(server_process, "GRACE_SECONDS", 0.2)
    converse(engine.profile(), logs=tmp_path)
    assert engine.all_ended()


@pytest.fixture
def flags(engine, pytester):
    pytester.makefile(
        ".yaml",
        bfcl=f"models: {{own: {{extends: codegeex4, launch: {{program: {engine.program}}}}}}}",
    )
    return ["--bfcl-model=own", "--bfcl-category=simple_java", "--bfcl-sample=4"]


def test_one_server_serves_all_workers(engine, pytester, flags):
    more = ["-n2", "--bfcl-serve=vllm", "--bfcl-serve-args=--seed 1", "--bfcl-out=run"]
    pytester.runpytest_subprocess(*flags, *more).assert_outcomes(failed=4)

    assert engine.starts[0]["arguments"][-2:] == ["--seed", "1"]
    assert (pytester.path / "run" / "server.log").is_file()
    assert engine.all_ended()


def test_a_failed_start_ends_the_run(engine, pytester, flags, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "dies")
    result = pytester.runpytest_subprocess(*flags)
    assert result.ret == 2
    assert "CUDA out of memory" in result.stdout.str() + result.stderr.str()


@pytest.mark.parametrize(
    ("mode", "name"),
    [("stalls", "SIGINT"), ("stalls", "SIGTERM"), ("stalls", "SIGKILL"), ("hangs", "SIGTERM")],
)
def test_no_process_outlives_pytest(engine, flags, monkeypatch, mode, name):
    monkeypatch.setenv("ENGINE_MODE", mode)
    command = [sys.executable, "-m", "pytest", *flags]
    sign = engine.folder / ("asked" if mode == "stalls" else "starts.jsonl")
    with subprocess.Popen(command, preexec_fn=restore_sigint) as run:
        eventually(lambda: (sign.exists() and engine.starts) or run.poll() is not None)
        run.send_signal(signal.Signals[name])
    assert run.returncode == (-signal.SIGKILL if name == "SIGKILL" else 2)
    assert engine.all_ended()


@pytest.mark.parametrize(
    "listing",
    [
        {"id": "THUDM/codegeex4-all-9b"},
        {"id": "zai-org/codegeex4-all-9b"},
        {"id": "/models/codegeex4-all-9b/"},
        {"id": "coder", "root": "THUDM/codegeex4-all-9b"},
    ],
    ids=lambda listing: listing["id"],
)
def test_a_server_at_the_usual_address_is_used(engine, monkeypatch, listing):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    with json_server(lambda request: completion("No."), ["other", listing]) as server:
        monkeypatch.setenv("BFCL_LOCAL_URL", server.url)
        converse(engine.profile())

    assert server.posts[0].body["model"] == listing["id"]
    assert not any(each.headers["Authorization"] for each in server.gets + server.posts)
    assert not engine.starts


@pytest.mark.parametrize(
    ("listed", "serve"), [(["org/other"], False), ([], False), ([CODEGEEX4.model], True)]
)
def test_the_usual_server_is_passed_over(engine, tmp_path, monkeypatch, listed, serve):
    with json_server(lambda request: completion("No."), listed) as server:
        monkeypatch.setenv("BFCL_LOCAL_URL", server.url)
        converse(engine.profile(), logs=tmp_path, serve=serve)
    assert not server.posts
    assert len(engine.starts) == 1


@pytest.mark.parametrize("gpu", [True, False])
def test_the_engine_is_found_on_path_or_one_message_gives_the_commands(engine, monkeypatch, gpu):
    monkeypatch.setattr(launch, "has_gpu", lambda: gpu)
    empty = str(engine.folder / "empty")
    monkeypatch.setattr(programs.sysconfig, "get_path", lambda name: empty)
    monkeypatch.setenv("PATH", str(engine.folder))
    assert programs.Vllm(CODEGEEX4).find() == [str(engine.program), "serve"]

    monkeypatch.setenv("PATH", empty)
    with pytest.raises(UsageError) as caught:
        converse(CODEGEEX4)
    for part in (
        "No server answers at http://127.0.0.1:",
        '[vllm]"',
        "vllm serve THUDM/codegeex4-all-9b --host 127.0.0.1 --port 8000 --trust-remote-code",
        "--bfcl-base-url=http://127.0.0.1:8000/v1",
    ):
        assert part in str(caught.value)
    assert ("no GPU" in str(caught.value)) == ("`make demo`" in str(caught.value)) == (not gpu)


WORKER_FAILURE = """\
(Worker pid=7) ERROR [core.py:1] Traceback (most recent call last):
(Worker pid=7) ERROR [core.py:1]     raise ValueError(message)
(Worker pid=7) ERROR [core.py:1] ValueError: The cache is too small.
RuntimeError: Engine core initialization failed. See root cause above.
Shutting down"""


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (WORKER_FAILURE, "ValueError: The cache is too small."),
        ("load: error: bad magic\nmain: exiting due to error\nbye", "load: error: bad magic"),
        ("Goodbye", "Goodbye"),
    ],
)
def test_the_cause_of_a_death_comes_first(engine, tmp_path, monkeypatch, output, cause):
    monkeypatch.setenv("ENGINE_MODE", "dies")
    monkeypatch.setenv("ENGINE_LAST_WORDS", output)
    monkeypatch.setattr(launch, "has_gpu", lambda: False)
    (tmp_path / "server.log").write_text("OSError: from before the run was resumed\n")
    with pytest.raises(RunAborted) as caught:
        converse(engine.profile(), logs=tmp_path)

    first, advice, *rest = str(caught.value).splitlines()
    assert first.endswith(f"exit code 1: {cause}")
    assert all(part in advice for part in ("no GPU", "make demo", "--bfcl-base-url"))
    assert rest[3:] == [f"    {line}" for line in output.splitlines()]


def test_a_folder_with_only_an_adapter_is_explained(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_MODE", "dies")
    (tmp_path / "adapter_config.json").write_text("{}")
    with pytest.raises(RunAborted, match=r"only a LoRA adapter.*`launch\.lora`"):
        converse(engine.profile(replace(CODEGEEX4, model=str(tmp_path))), logs=tmp_path)


def test_without_a_folder_the_log_is_temporary(engine, tmp_path, monkeypatch):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setattr(launch.tempfile, "tempdir", str(temporary))
    with served(engine.profile(), None, print, look_first=False):
        assert list(temporary.glob("*/server.log"))
    monkeypatch.setenv("ENGINE_MODE", "dies")
    with (
        pytest.raises(RunAborted, match=r"(?s)The end of its output:.*CUDA out of memory"),
        served(engine.profile(), None, print, look_first=False),
    ):
        pass
    assert not list(temporary.iterdir())


def test_a_launch_changes_no_global_state_and_works_on_any_thread(engine):
    def state():
        return dict(os.environ), list(map(signal.getsignal, (signal.SIGINT, signal.SIGTERM)))

    def while_served():
        with served(engine.profile(), None, print, look_first=False):
            return state()

    before = state()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(while_served).result() == while_served() == state() == before


@pytest.mark.parametrize(
    ("name", "given", "used"), [("llama.cpp", None, 3), ("llama.cpp", 9, 9), ("vllm", None, None)]
)
def test_the_concurrency_matches_the_slots_of_llama_cpp(engine, name, given, used):
    profile = engine.profile(Profile("m", "org/m", concurrency=given), engine=name)
    with served(profile, None, print, look_first=False) as running:
        assert running.concurrency == used


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([200, {"tokens": [1, 2]}], r"as \[1, 2\], and the model needs \[151329"),
        ([400, {"error": "_pad() got an unexpected keyword argument 'padding_side'"}], "4.45"),
    ],
)
def test_a_wrong_tokenizer_ends_the_run_at_launch(engine, tmp_path, monkeypatch, answer, message):
    monkeypatch.setenv("ENGINE_TOKENIZES", json.dumps(answer))
    with pytest.raises(RunAborted, match=f"{message}.*--tokenizer to a copy of zai-org/glm-4"):
        converse(engine.profile(), logs=tmp_path)
    assert not (tmp_path / "asked").exists()
    assert engine.all_ended()


def test_a_server_that_cannot_tokenize_is_used_with_a_note(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("ENGINE_TOKENIZES", "[404, {}]")
    outcome = converse(engine.profile(), logs=tmp_path)
    assert outcome.replies
    assert "special tokens are unchecked" in outcome.told[-1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"launch": Launch("vlm")}, "Did you mean 'vllm'"),
        ({"launch": Launch("vllm", args=("--host=0.0.0.0",))}, "--host cannot be"),
        ({"launch": Launch("vllm", program="./gone")}, "cannot run ./gone"),
        ({"launch": Launch("vllm"), "model": "./gone"}, "no checkpoint at ./gone"),
        ({"launch": Launch("llama.cpp"), "model": "."}, "GGUF file"),
        ({"launch": Launch("llama.cpp", tensor_parallel=2)}, "has no `tensor_parallel`"),
        ({"launch": Launch("transformers", lora={"a": "org/a"})}, "has no `lora`"),
        ({"provider": "openai"}, "Leave out --bfcl-serve"),
    ],
)
def test_a_bad_option_is_refused(changes, message, tmp_path):
    with pytest.raises(UsageError, match=message):
        converse(replace(Profile("m", "org/m"), **changes), logs=tmp_path, serve=True)


def test_the_base_model_is_not_scored_in_an_adapters_place():
    with json_server(lambda request: completion(""), ["m"]) as server:
        profile = Profile("m", "m", base_url=(server.url,), launch=Launch(lora={"a": "org/a"}))
        with pytest.raises(UsageError, match="running server would ignore"):
            converse(profile)


def test_a_mistyped_profile_gets_a_suggestion():
    with pytest.raises(UsageError, match=r"--bfcl-base-url.*Did you mean 'codegeex4'"):
        converse(find_profile("codegex4", None))
