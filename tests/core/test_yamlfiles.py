import math

import pytest
import yaml

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files import yamlfiles


@pytest.fixture(params=["libyaml", "python"])
def load(request, tmp_path, monkeypatch):
    if request.param == "python":
        monkeypatch.delattr(yaml, "CBaseLoader", raising=False)
    monkeypatch.chdir(tmp_path)

    def load(text):
        (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
        return yamlfiles.load_yaml((tmp_path / "a.yaml").relative_to(tmp_path))

    return load


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *((text, text) for text in ("NO", "on", "2024-01-05", "12:30", "1_000", "1.2.3", "=")),
        ("007", 7),
        ("0x1F", 31),
        ("0o17", 15),
        ("1e3", 1000.0),
        ("-.inf", -math.inf),
        ("True", True),
        ("~", None),
        ("", None),
        ("'1'", "1"),
        ("!!str 1", "1"),
        ("!!float 1", 1.0),
        ("text # a comment", "text"),
        ("'order #5'", "order #5"),
    ],
)
def test_scalars_follow_the_core_schema(load, written, value):
    loaded = load(f"key: {written}")["key"]
    assert (loaded, type(loaded)) == (value, type(value))


def test_keys_are_text(load):
    assert load("{1: a, true: b, null: c}") == {"1": "a", "true": "b", "null": "c"}


def test_lines_and_spellings_are_kept_at_any_depth(load):
    document = load("a: 1\nb:\n  c:\n    - x\n    - 1.10\n")
    items = document["b"]["c"]
    assert (document.where(), document.where("b")) == ("a.yaml:1", "a.yaml:2")
    assert (items.where(1), items.children[1].spelling, items.children[0].spelling) == (
        "a.yaml:5",
        "1.10",
        None,
    )


def test_own_keys_beat_merged_ones_and_earlier_merges_beat_later(load):
    merged = load("a: &a {x: 007, y: 1}\nb: &b {x: 2, z: 2}\nc:\n  y: 3\n  <<: [*a, *b]")["c"]
    assert merged == {"x": 7, "y": 3, "z": 2}
    assert (merged.children["x"].spelling, merged.where("z")) == ("007", "a.yaml:2")


def test_an_anchor_may_be_defined_again(load):
    assert load("[&a [1], *a, &a [2], *a]") == [[1], [1], [2], [2]]


def test_a_quoted_merge_key_is_a_plain_key(load):
    assert load("{'<<': {a: 1}, b: <<}") == {"<<": {"a": 1}, "b": "<<"}


def test_empty_documents_do_not_count(load):
    assert load("# nothing") is None
    assert load("---\na: 1\n---\n") == {"a": 1}


def bomb(level):
    lines = [f"a{n}: &a{n} {level(f'*a{n - 1}')}" for n in range(1, 12)]
    return "\n".join(["a0: &a0 {text: abc}", *lines])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", ":3: the key 'a' is also on line 1"),
        ("a: 1\nb: !!python/name:os.getcwd", ":2: the tag !!python/name"),
        ("a: !include b.yaml", ":1: the tag !include"),
        ("a: !!int x", "'x' is no !!int"),
        ("a: " + "[" * 70 + "]" * 70, "nested deeper than the limit of 64"),
        ("- " * 200_000, ":1: .*nest"),
        ("b: " + "[" * 5000, ":1: .*nest"),
        ("a: &a " + "[" * 40 + "]" * 40 + "\nb: " + "[" * 40 + "*a", ":2: nested deeper"),
        (bomb(lambda alias: f"[{', '.join([alias] * 9)}]"), "aliases expand beyond"),
        (bomb(lambda alias: f"{{<<: [{', '.join([alias] * 9)}]}}"), "aliases expand beyond"),
        ("a: &a [*a]", r"\*a follows no finished &a"),
        ("a: {<<: 1}", "`<<` takes a mapping"),
        ("a: 1\n---\nb: 2", ":3: a second document"),
        ("a: {{name}}", "a key must be text"),
        ("a: 1\nb: Cancel order #5", ":2: ` #` starts a comment"),
        ("a: 1\nb: \x07", ":2: a control character"),
        ("a:\n\tb: 1", ":2: .*plain spaces"),
        ("a:\xa01\nb: 2", "ASCII colon and a plain space"),
        ("a：1\nb: 2", "ASCII colon and a plain space"),
        ("```yaml\na: 1\n```", ":1: .*Markdown fence"),
        ("a: 1\nb: Note: this", ":2: not valid YAML .*quote text"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals_name_line_and_cause(load, text, message):
    with pytest.raises(UsageError, match=message):
        load(text)


def test_an_oversized_file_is_refused(load, monkeypatch):
    monkeypatch.setattr(yamlfiles, "MAX_YAML_BYTES", 10)
    with pytest.raises(UsageError, match="over the limit of 10 bytes"):
        load("key: a longer value")
