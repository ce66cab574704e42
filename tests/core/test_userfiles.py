import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_json, read_json_records, read_text


@pytest.fixture
def records(tmp_path):
    def records(text):
        (tmp_path / "a.json").write_bytes(text.encode())
        return list(read_json_records(tmp_path / "a.json"))

    return records


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["a: 杭州\nb: ø\n", "\na"])
def test_encodings_and_line_ends(tmp_path, text, encoding, mark, line_end):
    (tmp_path / "a").write_bytes((mark + text.replace("\n", line_end)).encode(encoding))
    assert read_text(tmp_path / "a") == text


def test_a_legacy_encoding_is_refused_with_its_line(tmp_path):
    (tmp_path / "a").write_bytes("a: 1\nb: 杭州".encode("gbk"))
    with pytest.raises(UsageError, match=r"a:2: not UTF-8 text\. Save the file as UTF-8"):
        read_text(tmp_path / "a")


def test_a_missing_file_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match="Check the path"):
        read_text(tmp_path / "absent")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('{"a": 1}\n{"a": 2}', [1, 2]),
        ('\n{"a": 1}\n  \n\ufeff{"a": 2}\n\x1a', [2, 4]),
        ('[\n  {\n    "a": 1\n  },\n  {"a": 2}\n]\n', [2, 5]),
        ('{"a": 1}{"a": 2}', [1, 1]),
        ('[{"a": 1}]\n{\n"a": 2}', [1, 2]),
        ('{"a": 1},\n{"a": 2},\n', [1, 2]),
    ],
)
def test_layouts_of_records(records, text, lines):
    assert records(text) == list(zip(lines, [{"a": 1}, {"a": 2}], strict=True))


@settings(derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.dictionaries(st.text(), st.text() | st.lists(st.integers()), max_size=3)),
    st.sampled_from([None, 2]),
    st.sampled_from(["", "\n", ",\r\n", "\n\ufeff"]),
)
def test_records_survive_any_layout(records, rows, indent, separator):
    joined = separator.join(json.dumps(row, indent=indent, ensure_ascii=False) for row in rows)
    for text in (joined, json.dumps(rows, indent=indent)):
        assert [row for _, row in records(text)] == rows


def test_a_line_separator_inside_a_string_splits_no_record(records):
    assert records('{"a": "x\u2028y"}') == [(1, {"a": "x\u2028y"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1}\n{"a": ', ":2: not valid JSON"),
        ('[{\n"a": 1\n"b": 2}]', ":1: not valid JSON .*noticed on line 3"),
        ('{"a": 1}\n7', ":2: expected a JSON object"),
        ('{"a": 1}\n[{"a": 2}]', ":2: expected a JSON object"),
        ('[[{"a": 1}]]', ":1: expected a JSON object"),
        ('[{"a": 1},', "never closed"),
        ('```json\n{"a": 1}\n```', ":1: .*Markdown fence"),
        ('{"a": 1}\n// note', ":2: .*no comments"),
        ('{"a": 1, }', ":1: .*comma"),
        ('{"a": ' + "[" * 100_000, ":1: not valid JSON"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals_name_line_and_cause(records, text, message):
    with pytest.raises(UsageError, match=message):
        records(text)


def test_a_whole_document_in_any_encoding(tmp_path):
    (tmp_path / "a").write_text('{\n"a": ["杭州"]}', encoding="utf-16")
    assert read_json(tmp_path / "a") == {"a": ["杭州"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: not valid JSON"),
        ('{"a": 1}\n{"a": 2}', r":2: not valid JSON \(Extra data"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ("9" * 5_000, ":1: not valid JSON"),
    ],
    ids=["empty", "two", "deep", "long number"],
)
def test_a_bad_document_is_a_usage_error(tmp_path, text, message):
    (tmp_path / "a").write_text(text)
    with pytest.raises(UsageError, match=message):
        read_json(tmp_path / "a")
