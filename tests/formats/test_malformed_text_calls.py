"""A call that a text format recognizes as malformed fails its entry in every category."""

import pytest

from pytest_bfcl import Episode, judge, load_entries

REPLY = '```json\n{"name": "f", "parameters": {"a": 1}}\n```'


@pytest.mark.parametrize("category", ["irrelevance", "live_relevance", "simple_python"])
def test_a_single_turn(category):
    verdict = judge(load_entries(category)[0], REPLY, "codegeex4")
    assert (verdict.status, verdict.kind) == ("failed", "malformed_call")


def test_a_conversation():
    episode = Episode(load_entries("multi_turn_base")[0], "codegeex4")
    while not episode.done:
        episode.step(REPLY)
    assert (episode.verdict.kind, episode.verdict.turn) == ("malformed_call", 0)
