"""A `datasets.Dataset` gives each row the keys of all others, with nulls."""

import data_set_rows as rows
import datasets
import pytest

from pytest_bfcl import UsageError, evaluate, load_entries
from pytest_bfcl.entries.case_digests import case_digest


@pytest.mark.parametrize("kind", [rows.openai, rows.with_parameters, rows.sharegpt, rows.hermes])
def test_a_dataset_gives_the_cases_of_its_rows(kind):
    table = datasets.Dataset.from_list([kind()])
    for ours, theirs in zip(load_entries(cases=table), load_entries(cases=[kind()]), strict=True):
        assert (ours.id, case_digest(ours)) == (theirs.id, case_digest(theirs))
    assert evaluate("reference", cases=table).scores["cases"].passed == 3


def test_splits_need_a_choice():
    splits = datasets.DatasetDict(test=datasets.Dataset.from_list([rows.xlam()]))
    with pytest.raises(UsageError, match="pick one"):
        evaluate("reference", cases=splits)
    assert evaluate("reference", cases=splits["test"].to_iterable_dataset()).scores["cases"].passed
