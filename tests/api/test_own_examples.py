"""The examples of the docs and of cases/ pass with the reference model, outside the checkout."""

import shutil

import pytest
from manual import ROOT, save_files


@pytest.fixture
def folder(pytester):
    folder = pytester.mkdir("我的 cases")
    for page in ("write-cases.md", "case-files.md", "data-sets.md"):
        save_files(page, folder)
    # A task file is no case file.
    (folder / "mine.yaml").unlink()
    return folder


def test_the_examples_of_the_docs(pytester, folder):
    options = ["--bfcl-model=reference", f"--bfcl-cases={folder}"]
    result = pytester.runpytest_subprocess(*options)
    result.assert_outcomes(passed=12)
    result.stdout.no_fnmatch_line("Warning:*")


def test_the_example_file(pytester):
    for name in ("examples.yaml", "example_library.py"):
        shutil.copy(ROOT / "cases" / name, pytester.path)
    result = pytester.runpytest_subprocess("--bfcl-model=reference", "--bfcl-cases=examples.yaml")
    result.assert_outcomes(passed=6)
