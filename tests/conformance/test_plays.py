"""Right and wrong answers on tools as teams write them."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import Episode, grade, load_entries

pytestmark = NEEDS_SHARED
FOLDER = SHARED / "inputs/conversations"
PLAYS = yaml.safe_load((FOLDER / "plays.yaml").read_text("utf-8")) if SHARED.is_dir() else []


def play(entry, replies):
    episode = Episode(entry, "python")
    for reply in (*replies, "Done."):
        if not episode.done:
            episode.step(reply)
    return episode.verdict.status, grade(entry, episode.transcript) == 1


@pytest.mark.parametrize("item", PLAYS, ids=lambda item: item["case"]["functions"])
def test_every_play_gets_its_verdict_twice_and_side_by_side(item, tmp_path):
    shutil.copyfile(FOLDER / "backends.py", tmp_path / "backends.py")
    case = dict(item["case"])
    case["turns"] = [{"question": "Please.", "expect": case.pop("expect")}]
    (tmp_path / "play.yaml").write_text(json.dumps({"cases": [case]}))
    (entry,) = load_entries(cases=tmp_path / "play.yaml")
    plays = [*item["right"], *item["wrong"]]
    wanted = [("passed", True)] * len(item["right"]) + [("failed", False)] * len(item["wrong"])
    assert [play(entry, each) for each in plays * 2] == wanted * 2
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda each: play(entry, each), plays * 16)) == wanted * 16
