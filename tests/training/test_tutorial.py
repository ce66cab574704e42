"""The tutorial's commands on the real Granite, and the manual's examples for trainers."""

import re
from functools import partial

import pytest
import tiny
import trl
from manual import blocks, example, save_files, shell

import pytest_bfcl
from pytest_bfcl import training


def test_the_tutorial(tmp_path):
    save_files("tutorial.md", tmp_path)
    first, own, worse, undone = (shell(each, tmp_path) for each in blocks("tutorial.md", "sh"))
    assert [each.returncode for each in (first, own, worse, undone)] == [0, 0, 1, 0]
    assert "Entries" in (tmp_path / "reports/first/report.html").read_text(encoding="utf-8")
    for shown, done in zip(blocks("tutorial.md", "text")[1:], (own, worse), strict=True):
        parts = re.split(r"\n|\.\.\.", shown)
        assert [each for each in parts if each not in done.stdout] == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("page", "made"), [("README.md", "rows"), ("train.md", "trainer"), ("README_zh.md", "rows")]
)
def test_the_examples_for_trainers(tmp_path, monkeypatch, page, made):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cases.yaml").write_text(example("write-cases.md", "trips.yaml"), encoding="utf-8")
    for name in ("GRPOConfig", "SFTConfig"):
        monkeypatch.setattr(trl, name, partial(getattr(trl, name), use_cpu=True, bf16=False))
    # The recipe's sizes are for a GPU.
    anchors, cases = training.make_anchors, pytest_bfcl.generate_cases
    small = {"profile": tiny.PROFILE}
    monkeypatch.setattr(training, "make_anchors", lambda *given: anchors(*given[:2], 2, **small))
    monkeypatch.setattr(
        pytest_bfcl, "generate_cases", lambda count=None, **given: cases(count and 2, **given)
    )
    names = {
        "model": tiny.model(),
        "tokenizer": tiny.tokenizer(),
        "trainer": tiny.trainer(tmp_path),
    }
    for block in blocks(page, "python"):
        exec(block, names)
    assert names[made]
