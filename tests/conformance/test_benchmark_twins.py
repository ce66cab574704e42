"""The twins of the whole benchmark: their answers are true, and the originals' are not theirs."""

from collections import Counter

import pytest

from pytest_bfcl import Reply, evaluate, load_entries, perturb
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats.native import NativeFormat

pytestmark = [pytest.mark.conformance, pytest.mark.xdist_group("twins")]


@pytest.fixture(scope="module")
def entries():
    return {each.id: each for each in load_entries("ast", "multi_turn")}


@pytest.fixture(scope="module")
def passed(entries):
    result = evaluate("reference", entries=entries.values(), progress=0)
    return [entries[key] for key, verdict in result.verdicts.items() if verdict]


@pytest.mark.parametrize("kind", ["values", "names", "crowd", "flaky"])
def test_reference_passes_each_twin_whose_original_it_passes(passed, kind):
    result = evaluate("reference", entries=perturb(passed, kind, seed=3), progress=0)
    assert [(each.id, each.message) for each in result.verdicts.values() if not each] == []


@pytest.mark.parametrize(("kind", "score"), [("values", 0), ("names", 0), ("crowd", 100)])
def test_answers_by_heart_pass_only_among_a_crowd(entries, passed, kind, score):
    def by_heart(prompt):
        original = entries[prompt.entry.original]
        calls = [] if prompt.step else reference_calls(original, prompt.turn)
        return NativeFormat().spell(calls, original) if calls else Reply("No.")

    twins = perturb(passed, kind)
    result = evaluate(lambda prompts: list(map(by_heart, prompts)), entries=twins, progress=0)
    assert [each.id for each in result.verdicts.values() if each.passed != bool(score)] == []


def test_values_cover_two_in_five_of_the_simple_entries(entries):
    sizes = Counter(each.category for each in entries.values())
    covered = Counter(each.twin.category for each in perturb(entries.values(), "values"))
    assert min(covered[name] / sizes[name] for name in ("simple_python", "multiple")) >= 0.4
