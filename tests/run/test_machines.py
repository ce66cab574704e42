"""Shards and remote workers give what a single run gives."""

import json
import os
import re
import subprocess
import sys

import pytest
from counting import counter, write_cases

WRONG = {1, 5, 6, 20}


def merge(pytester, *arguments):
    command = [sys.executable, "-c", "from pytest_bfcl.cli import main; raise SystemExit(main())"]
    return pytester.run(*command, "merge", *arguments)


@pytest.fixture
def shard(bfcl, serve, pytester):
    cases = write_cases(pytester.path, 25)

    def run(which, *arguments):
        return bfcl(
            cases,
            *[f"--bfcl-shard={which}"] * bool(which),
            *arguments,
            server=serve(counter(WRONG)),
        )

    return run


def test_merged_shards_equal_one_run(shard, pytester):
    whole = shard(None, "--bfcl-save-baseline=base.json")
    folders = [shard(f"{index}/3").folder for index in (2, 3, 1)]
    assert merge(pytester, *folders, "--out=merged").ret == 1
    merged = pytester.path / "merged"
    for name in ("verdicts.jsonl", "score/m/own/BFCL_v4_count_score.json"):
        assert (merged / name).read_text() == (whole.folder / name).read_text()
    assert json.loads((merged / "summary.json").read_text())["scores"] == whole.summary["scores"]
    assert (merged / "report.html").exists()
    assert merge(pytester, *folders, "--out=gated", "--baseline=base.json", "--strict").ret == 0
    assert merge(pytester, *folders, "--out=floored", "--min=count=90").ret == 1


def test_merge_refuses_what_is_not_one_whole(shard, pytester):
    first = shard("1/3").folder
    for other, message in [
        (shard("2/3").folder, "missing shards: 3/3"),
        (first, "both shard 1"),
        (shard("2/2").folder, "number of shards differs"),
        (shard("2/3", "--bfcl-temperature=1").folder, "temperature differs"),
        (shard("2/3", "-k", "not n1").folder, "keyword differs"),
        (shard("2/3", "--deselect=x").folder, "deselect differs"),
        (shard("2/3", "-x").folder, "unfinished"),
        (shard(None).folder, "is no shard"),
    ]:
        result = merge(pytester, first, other, "--out=merged")
        assert result.ret == 4
        assert message in result.stderr.str()
    assert not (pytester.path / "merged").exists()


def test_a_shard_with_no_entry_merges_too(shard, pytester):
    shards = [shard(f"{index}/2", "--bfcl-ids=n0") for index in (1, 2)]
    assert [each.code for each in shards] == [0, 0]
    assert merge(pytester, *(each.folder for each in shards), "--out=merged").ret == 0


def test_a_remote_worker_needs_no_file_of_the_controllers(bfcl, serve, pytester, tmp_path_factory):
    home = tmp_path_factory.mktemp("remote")
    environment = os.environ | {"PYTEST_BFCL_CACHE": str(home / "cache"), "PYTHONUNBUFFERED": "1"}
    listen = (
        "from execnet.script import socketserver as s; import execnet;"
        "s.execmodel = execnet.gateway_base.get_execmodel('thread');"
        "sock = s.bind_and_listen(('127.0.0.1', 0), s.execmodel);"
        "print('port', sock.getsockname()[1]); s.startserver(sock)"
    )
    write_cases(pytester.path, 25)
    server = serve(
        lambda r: counter(WRONG)(r) if r["tools"][0]["function"]["name"] == "echo" else "No."
    )
    selection = [
        "--bfcl-cases=count.yaml",
        "--bfcl-category=count,multi_turn_base",
        "-k",
        "not multi_turn or base_0",
    ]
    with subprocess.Popen(
        [sys.executable, "-c", listen], cwd=home, env=environment, stdout=subprocess.PIPE, text=True
    ) as remote:
        try:
            (port,) = re.findall(r"\d+", remote.stdout.readline())
            run = bfcl(
                *selection,
                "--dist=load",
                f"--tx=socket=127.0.0.1:{port}",
                server=server,
                fresh=True,
            )
        finally:
            remote.kill()
    assert len(run.verdicts) == 26
    assert run.verdicts == bfcl(*selection, server=server).verdicts
    assert not (home / "cache").exists()
