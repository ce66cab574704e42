"""What the report holds, as far as that shows without a browser."""

import base64
import html
import json
import re
import zlib
from dataclasses import replace

import pytest
from report_support import IMAGE, LONG_REPLY, sample_runs

from pytest_bfcl.cli import main
from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.verdicts import NOT_RUN, Verdict
from pytest_bfcl.explain.faults import KINDS
from pytest_bfcl.reports.html import rendering, report_fragment, report_page
from pytest_bfcl.reports.html.chunks import as_line
from pytest_bfcl.run.finished import FinishedRun


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return sample_runs(tmp_path_factory.getbasetemp())


@pytest.fixture
def run(runs):
    return FinishedRun.read(runs / "new")


def table(page, name):
    chunks = re.findall(rf'data-table="{name}" data-first="\d+">([^<]*)', page)
    lines = (zlib.decompress(base64.b64decode(chunk)).splitlines() for chunk in chunks)
    return [json.loads(line) for chunk in lines for line in chunk]


def view(page, name):
    markup = re.search(rf'<section data-view="{name}"[^>]*>(.*?)</section>', page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def test_every_entry_has_a_reason_in_plain_words(run):
    assert {row["id"]: row.get("reason") for row in table(report_page(run), "rows")} == {
        "steady": None,
        "gained": None,
        "lost": "Wrong value",
        "markup": "Wrong value",
        "odd_text": "Wrong type",
        "long_reply": "Made no call",
        "refused": "Request failed",
        "eager": "Called when it should not",
        "counting": "Wrong value",
    }


def test_every_flaw_has_plain_words():
    assert [each for each in Flaw if each not in KINDS] == []


def test_replies_are_kept_whole_and_function_docs_once(run):
    page = report_page(run)
    assert sorted(doc["name"] for doc in table(page, "functions")) == ["add", "weather"]
    replies = [turn for each in table(page, "entries") for turn in each["trials"][0]["replies"]]
    assert LONG_REPLY in [step.get("text") for turn in replies for step in turn]
    assert len(page) < len(LONG_REPLY) / 5


def test_numbers_that_json_lacks_become_text():
    assert as_line({"default": [float("nan"), float("inf")]}) == '{"default":["NaN","Infinity"]}'


def test_an_interrupted_run_says_so_and_counts_what_did_not_run(run):
    unfinished = [
        Verdict(each.id, each.category, "skipped", NOT_RUN, "the run ended before it")
        for each in run.verdicts[1:]
    ]
    ending = replace(run.ending, aborted="interrupted")
    page = report_page(replace(run, ending=ending, verdicts=[run.verdicts[0], *unfinished]))
    assert view(page, "scores").startswith("No result See the 8 skipped Interrupted Gate undecided")
    assert "Skipped 8 entries: the run ended before it." in view(page, "scores")
    assert [row.get("reason") for row in table(page, "rows")].count("Not run") == 8


def test_a_warning_is_on_the_first_screen_as_text_that_utf8_can_hold(run):
    ending = replace(run.ending, warnings=[f"{IMAGE} \ud800"])
    fragment = report_fragment(replace(run, ending=ending)).encode().decode()
    assert f"Warning: {IMAGE} \\ud800" in view(fragment, "scores")
    assert "<img" not in fragment


def test_cost_shows_only_with_prices(run):
    assert "Replies 11 Tokens in 1,100 Tokens out 110 Latency p50" in view(
        report_page(run), "usage"
    )
    manifest = replace(run.manifest, prices={"input": 1000, "output": 10_000})
    assert "Cost $2.20" in view(report_page(replace(run, manifest=manifest)), "usage")


def test_prompt_variants_have_bars_of_their_own(bfcl):
    selection = ("--bfcl-category=format_sensitivity", "--bfcl-sample=6")
    outcome = bfcl("--bfcl-model=reference", "--bfcl-format=python", *selection)
    page = (outcome.folder / "report.html").read_text(encoding="utf-8")
    variants = outcome.summary["format_sensitivity"]["variants"]
    assert len(
        re.findall(r'href="#entries&amp;variant=[^"&]*&amp;status=passed" style', page)
    ) == len(variants)
    assert "the variants lie 0.00 points apart" in view(page, "scores")


def test_the_cache_of_templates_may_be_damaged_or_unwritable(run, tmp_path, monkeypatch):
    def page_with_cache(folder):
        monkeypatch.setattr(rendering, "cached_path", lambda release: folder / "any.whl")
        rendering._environment.cache_clear()
        return report_page(run)

    page = page_with_cache(tmp_path)
    compiled = list((tmp_path / "templates").iterdir())
    for path in compiled:
        path.write_bytes(path.read_bytes()[:30])
    assert page_with_cache(tmp_path) == page
    assert page_with_cache(compiled[0]) == page
    rendering._environment.cache_clear()


def test_the_command_rebuilds_the_same_report(runs, tmp_path):
    assert main(["report", str(runs / "new"), "-o", str(tmp_path / "again.html")]) == 0
    again = (tmp_path / "again.html").read_text(encoding="utf-8")
    first = (runs / "new/report.html").read_text(encoding="utf-8")
    for name in ("scores", "changes"):
        assert view(again, name) == view(first, name)
    assert table(again, "rows") == table(first, "rows")


def test_the_command_names_what_is_wrong(runs, tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == 4
    assert "is not a run folder" in capsys.readouterr().err
    assert main(["report", str(runs / "new"), "-o", str(tmp_path)]) == 4
    assert "is a folder. Give -o a file name" in capsys.readouterr().err
    assert main(["report", str(runs / "new"), "-o", str(runs / "weather.yaml/page.html")]) == 4
    assert "Choose another with -o" in capsys.readouterr().err
