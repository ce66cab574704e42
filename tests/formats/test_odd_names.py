"""Every name that is offered can be called, in every format."""

import json

import pytest
from chat_templates import TAGS
from hypothesis import given
from hypothesis import strategies as st

from pytest_bfcl import evaluate, grade, load_entries
from pytest_bfcl.core.records import Call
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats import ALL_FORMATS
from pytest_bfcl.formats.python_syntax import parse_python_calls
from pytest_bfcl.training.rows import row_format

NAMES = ["get-sum", "Pause Deliveries", "a.b-c", "import", "2fa/check", "team:add", "ﬁnd"]
ARGUMENTS = {"from": "get-sum(from=1)", "user-id": 2}


@pytest.fixture
def entries(tmp_path):
    docs = [{"name": name, "parameters": {"from": "str", "user-id": "int"}} for name in NAMES]
    cases = [{"question": name, "expect": {name: ARGUMENTS}} for name in NAMES]
    (tmp_path / "a.yaml").write_text(json.dumps({"functions": docs, "cases": cases}))
    return load_entries(cases=tmp_path / "a.yaml")


@pytest.mark.parametrize("name", ALL_FORMATS)
def test_the_right_reply_earns_everything(entries, name):
    format = row_format(name, TAGS, None, None)
    for entry in entries:
        assert grade(entry, format.spell(reference_calls(entry), entry), format) == 1, entry.turns


def test_another_name_does_not(entries):
    result = evaluate(lambda p: ["[get_sum(x=1)]"] * len(p), format="python", entries=entries)
    assert result.metrics["selected"] == 0


@given(st.sampled_from(NAMES), st.sampled_from(NAMES), st.text() | st.sampled_from(NAMES))
def test_a_call_is_read_back(name, key, text):
    calls = [Call(name, {key: f"{text}(x=1), {key}=2"})] * 2
    assert parse_python_calls(f"[{calls[0]}, {calls[1]}]", True, NAMES) == calls
