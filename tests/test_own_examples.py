"""The examples of the docs and of cases/ pass with the reference model, outside the checkout."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
_EXAMPLE = re.compile(r"<!-- file: (\S+) -->\n```\w*\n(.*?)```", re.DOTALL)


@pytest.fixture
def folder(pytester):
    folder = pytester.mkdir("我的 cases")
    page = (ROOT / "docs" / "own-cases.md").read_text(encoding="utf-8")
    for name, text in _EXAMPLE.findall(page):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_the_examples_of_the_docs(pytester, folder):
    options = ["--bfcl-model=reference", f"--bfcl-cases={folder}"]
    pytester.runpytest_subprocess(*options).assert_outcomes(passed=10)


def test_the_example_file(pytester):
    for name in ("examples.yaml", "example_library.py"):
        shutil.copy(ROOT / "cases" / name, pytester.path)
    result = pytester.runpytest_subprocess("--bfcl-model=reference", "--bfcl-cases=examples.yaml")
    result.assert_outcomes(passed=6)
