"""Runs that are cut short, and finished later."""

import os
import signal
import threading

import pytest
from counting import asked, counter, lines_in, number, start_pytest, wait_until, write_cases
from fake_server import error

from pytest_bfcl.storage import folder as run_folder

WRONG = {2, 11}
EXPECTED = {f"n{n}": "failed" if n in WRONG else "passed" for n in range(20)}


@pytest.fixture
def stalled(bfcl, serve, pytester):
    """Starts a real process whose server answers the first 8 entries, and then no more."""
    release, processes = threading.Event(), []

    def answer(request):
        if number(request) >= 8:
            release.wait(120)
        return counter(WRONG)(request)

    def start(*arguments):
        cases = write_cases(pytester.path, 20)
        processes.append(
            start_pytest(pytester.path, serve(answer), cases, "--bfcl-out=run", *arguments)
        )
        wait_until(lambda: lines_in(pytester.path / "run/transcripts.jsonl") == 8)
        return processes[0]

    yield start
    release.set()
    for process in processes:
        process.kill()
        process.wait()


def resume(bfcl, server, *arguments):
    return bfcl("--bfcl-resume=run", f"--bfcl-base-url={server.url}", *arguments)


@pytest.mark.parametrize(
    ("sent", "workers"),
    [(signal.SIGKILL, "0"), (signal.SIGINT, "0"), (signal.SIGTERM, "0"), (signal.SIGINT, "2")],
)
def test_resume_after_a_signal(bfcl, serve, pytester, stalled, sent, workers):
    process = stalled("-n", workers)
    process.send_signal(sent)
    assert process.wait(60) == (-sent if sent == signal.SIGKILL else 2)
    if sent != signal.SIGKILL:
        assert "--bfcl-resume=" in (pytester.path / "out.txt").read_text()
        assert (pytester.path / "run/report.html").exists()
    with (pytester.path / "run/transcripts.jsonl").open("a") as transcripts:
        transcripts.write('{"id": "n8", "tur')
    server = serve(counter(WRONG))
    run = resume(bfcl, server)
    assert (run.code, run.statuses) == (1, EXPECTED)
    assert asked(server) == list(range(8, 20))
    assert len(run_folder.RunFolder(run.folder).transcripts()) == 20


def test_two_runs_cannot_write_one_folder(bfcl, serve, stalled):
    stalled()
    for second in (resume(bfcl, serve()), bfcl("--bfcl-model=reference", "--bfcl-out=run")):
        assert second.code == 4
        assert "another run is writing" in second.text


def test_a_killed_worker_costs_no_verdict_and_no_request(bfcl, serve, pytester):
    pytester.makepyfile(
        killer="""
        import os
        from pathlib import Path

        def pytest_runtest_call(item):
            if item.name.endswith("[n5]") and not Path("killed").exists():
                Path("killed").touch()
                os.kill(os.getpid(), 9)
        """
    )
    server = serve(counter(WRONG))
    run = bfcl(write_cases(pytester.path, 20), "-n", "2", "-p", "killer", server=server, fresh=True)
    assert (pytester.path / "killed").exists()
    assert (run.statuses, asked(server)) == (EXPECTED, list(range(20)))


def test_resume_asks_again_for_errors_only(bfcl, serve, pytester):
    flaky = serve(lambda r: error(400) if number(r) == 3 else counter(WRONG)(r))
    first = bfcl(write_cases(pytester.path, 20), "-k", "not n19", "--bfcl-out=run", server=flaky)
    assert first.code == 2
    server = serve(counter(WRONG))
    assert len(resume(bfcl, server).statuses) == 19
    assert asked(server) == [3]


def test_resume_after_a_full_disk(bfcl, serve, pytester, monkeypatch):
    room, write = [2000], os.write

    def filling(descriptor, data):
        if not isinstance(data, memoryview):
            return write(descriptor, data)
        if not room[0]:
            raise OSError(28, "No space left on device")
        written = write(descriptor, data[: room[0]])
        room[0] -= written
        return written

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", filling)
        first = bfcl(write_cases(pytester.path, 20), "--bfcl-out=run", server=serve(counter(WRONG)))
    assert first.code == 2
    assert "No space left on device" in first.text
    kept = lines_in(first.folder / "transcripts.jsonl")
    server = serve(counter(WRONG))
    assert resume(bfcl, server).statuses == EXPECTED
    assert 0 < len(server.requests) == 20 - kept < 20


@pytest.mark.parametrize(
    ("argument", "named"),
    [
        ("--bfcl-temperature=0.7", "temperature"),
        ("--bfcl-model=other", "model"),
        ("--bfcl-format=python", "format"),
        ("--bfcl-sample=1", "--bfcl-sample"),
        ("-kn1", "selects others"),
    ],
)
def test_resume_refuses_other_settings(bfcl, serve, pytester, argument, named):
    server = serve(counter())
    before = bfcl(write_cases(pytester.path, 3), "--bfcl-out=run", server=server).summary
    refused = resume(bfcl, server, argument)
    assert refused.code == 4
    assert named in refused.text
    assert refused.summary == before


def test_resume_refuses_changed_cases(bfcl, serve, pytester):
    server, cases = serve(counter()), pytester.path / "count.yaml"
    bfcl(write_cases(pytester.path, 3), "--bfcl-out=run", server=server)
    cases.write_text(cases.read_text().replace("number: 2", "number: 7"))
    assert "the case n2 has changed" in resume(bfcl, server).text
