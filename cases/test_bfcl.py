"""The Berkeley Function Calling Leaderboard. Run it with `pytest --bfcl-model=NAME`."""

import pytest

from pytest_bfcl import assert_agentic, assert_ast, assert_executable, assert_multi_turn


@pytest.fixture(scope="session")
def model(bfcl_model):
    """Here, so that a `model` fixture in a project's conftest.py cannot take its place."""
    return bfcl_model


@pytest.mark.bfcl("multi_turn")
def test_multi_turn(entry, model):
    transcript = model.converse(entry)
    assert_multi_turn(entry, transcript)


@pytest.mark.bfcl("ast")
def test_ast(entry, model):
    transcript = model.converse(entry)
    assert_ast(entry, transcript)


@pytest.mark.bfcl("executable")
def test_executable(entry, model):
    transcript = model.converse(entry)
    assert_executable(entry, transcript)


@pytest.mark.bfcl("agentic")
def test_agentic(entry, model):
    transcript = model.converse(entry)
    assert_agentic(entry, transcript)
