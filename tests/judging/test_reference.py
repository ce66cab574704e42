"""The reference model passes all but the entries that the docs list."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from model_support import reference_steps

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.tools.toolbox import Toolbox


@pytest.mark.parametrize("format", ["native", "python"])
@pytest.mark.thorough
def test_only_the_listed_entries_fail(format):
    page = (Path(__file__).parents[2] / "docs/scores.md").read_text(encoding="utf-8")
    table = page.partition("## Entries that cannot be passed")[2].partition("(v3 only)")[0]
    listed = set(re.findall(r"`((?:simple|live)_\w+_[\d-]+)`", table))
    failed = set()
    for entry in (*load_entries("single_turn"), *load_entries("multi_turn", sample=15)):
        episode = Episode(entry, format)
        for _, reply in reference_steps(entry, FORMATS[format]()):
            episode.step(reply)
        if not episode.verdict.passed:
            failed.add(entry.id)
    assert failed == listed


def test_a_tweets_default_mentions_belong_to_its_own_conversation():
    (entry,) = (each for each in load_entries("multi_turn_base") if each.id.endswith("_58"))

    def second_tweet(toolbox, mention):
        toolbox.sessions[0].instance.authenticated = True
        posted = json.loads(toolbox.run_code("post_tweet(content='a')").text)
        if mention:
            toolbox.run_code(f"mention(tweet_id={posted['id']}, mentioned_usernames=['x'])")
        return json.loads(toolbox.run_code("post_tweet(content='b')").text)["mentions"]

    entry = replace(entry, backends=tuple(e for e in entry.backends if e.name == "TwitterAPI"))
    # Within one conversation, the official harness shows the same.
    assert second_tweet(Toolbox(entry), mention=True) == ["x"]
    assert second_tweet(Toolbox(entry), mention=False) == []
