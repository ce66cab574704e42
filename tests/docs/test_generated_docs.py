"""The manual's tables and the JSON Schema are made from the declarations, and must be current.

After a deliberate change, rewrite them with: UPDATE_SNAPSHOTS=1 pytest tests/docs
"""

import json
import os
import re

import jsonschema
import pytest
import yaml
from manual import PAGES, ROOT, blocks, files, text_of

from pytest_bfcl.cli import main
from pytest_bfcl.core.patterns.matchers import MATCHERS
from pytest_bfcl.entries.cases import keys
from pytest_bfcl.entries.cases.json_schema import case_file_schema
from pytest_bfcl.entries.cases.yaml_cases import is_case_document
from pytest_bfcl.plugin.flags import COMMAND_FLAGS, NOT_IN_INI
from pytest_bfcl.run.config import OPTIONS

SCHEMA = ROOT / "docs/case-file.schema.json"


def table(*rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join("| " + " | ".join(e.replace("|", "\\|") for e in row) + " |\n" for row in lines)


def flags():
    def row(flag, metavar, help, key=""):
        return [f"`{flag} {metavar}`" if metavar else f"`{flag}`", key and f"`{key}`", help]

    rows = [
        row(each.flag, each.metavar, each.help, f"bfcl_{name}" * (name not in NOT_IN_INI))
        for name, each in OPTIONS.items()
    ]
    others = (row(flag, *each) for flag, each in COMMAND_FLAGS.items())
    return table(["flag", "ini key", "meaning"], *rows, *others)


def case_keys():
    places = {"file": keys.FILE_KEYS, "case": keys.CASE_KEYS, "turn": keys.TURN_KEYS}
    rows = [
        [f"`{name}`", ", ".join(at for at, each in places.items() if name in each), key.meaning]
        for name, key in (keys.FILE_KEYS | keys.CASE_KEYS | keys.TURN_KEYS).items()
    ]
    return table(["key", "of a", "meaning"], *rows)


TABLES = {
    "flags": flags(),
    "case keys": case_keys(),
    "mcp keys": table(
        ["key", "meaning"], *([f"`{k}`", e.meaning] for k, e in keys.MCP_KEYS.items())
    ),
    "matchers": table(["matcher", "passes"], *([f"`{k}`", e.passes] for k, e in MATCHERS.items())),
}


def assert_current(path, text):
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        path.write_text(text, "utf-8", newline="\n")
    assert path.read_text("utf-8") == text, "If this is meant, run with UPDATE_SNAPSHOTS=1."


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_current(name):
    start = f"<!-- generated: {name} -->\n"
    (page,) = (each for each in PAGES if start in text_of(each))
    whole = f"{start}\n{TABLES[name]}\n<!-- end -->"
    assert_current(
        PAGES[page], re.sub(f"(?s){start}.*?<!-- end -->", lambda _: whole, text_of(page))
    )


def test_the_schema_is_current_and_the_command_prints_it(capsys):
    assert_current(SCHEMA, case_file_schema())
    jsonschema.Draft202012Validator.check_schema(json.loads(case_file_schema()))
    assert (main(["schema"]), capsys.readouterr().out) == (0, case_file_schema())


def fits(text):
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text("utf-8")))
    return validator.is_valid(yaml.safe_load(text))


def case_files():
    for page in PAGES:
        saved = (text for name, text in files(page).items() if name.endswith(".yaml"))
        yield from (pytest.param(each, id=page) for each in (*saved, *blocks(page, "yaml")))
    for pattern in ("cases/*.yaml", "examples/**/*.yaml", "tests/samples/*.yaml"):
        yield from (pytest.param(e.read_text("utf-8"), id=e.name) for e in ROOT.glob(pattern))


@pytest.mark.parametrize(
    "text", [each for each in case_files() if is_case_document(yaml.safe_load(each.values[0]))]
)
def test_each_example_fits_the_schema(text):
    assert fits(text)


def test_generated_cases_fit_the_schema(tmp_path):
    assert main(["generate", "--count=9", "-o", str(tmp_path / "a.yaml")]) == 0
    assert fits((tmp_path / "a.yaml").read_text("utf-8"))


EVERY_PLACE = """
must_pass: true
functions:
  - {name: f, description: F., parameters: {a: int}}
  - {import: "shop:Cart", config: {}}
  - mcp: {command: x, setup: "a:b"}
cases:
  - {id: a, messages: [{role: user, content: Hi}], expect: no call}
  - turns: [{question: Hi, expect: no call, new_functions: [f]}]
"""


@pytest.mark.parametrize(
    "key",
    ["must_pass", "description", "config", "setup", "id", "content", "new_functions", "cases"],
)
def test_a_mistyped_key_does_not_fit(key):
    assert fits(EVERY_PLACE)
    assert not fits(EVERY_PLACE.replace(f"{key}:", f"{key[:-1]}:"))
