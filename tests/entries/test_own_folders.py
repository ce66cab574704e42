"""Folders of cases: BFCL's format, translations, and files as editors save them."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from pytest_bfcl.core.answers import ExpectedRelevance, ExpectedResults
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.rows import read_rows
from pytest_bfcl.entries.benchmark.wheel import open_wheel
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.own import load_cases

SAMPLES = Path(__file__).parents[1] / "samples"
FUNCTION = {"name": "f", "parameters": {"properties": {"a": {"type": "integer"}}}}
ROW = {"id": "x_0", "question": "q", "function": [FUNCTION]}
ANSWER = {"id": "x_0", "ground_truth": [{"f": {"a": [1]}}]}


@pytest.fixture
def load(tmp_path):
    def load(rows, answers=None, name="x.json", answer_name=None):
        for path, records in ((name, rows), (f"possible_answer/{answer_name or name}", answers)):
            if records is not None:
                (tmp_path / path).parent.mkdir(exist_ok=True)
                (tmp_path / path).write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        return load_cases(tmp_path, "v4")

    return load


def test_the_samples_hold_what_they_say():
    entries = {entry.id: entry.expected for entry in load_cases(SAMPLES, "v4")}
    assert list(entries) == ["to_norway", "寄到中国", "orders_0", "orders_1"]
    assert entries["orders_1"].calls[0][1] == {"city": ["杭州"], "kilos": [""]}
    assert entries["to_norway"].answers[0].calls[0].arguments == {
        "country": "NO",
        "code": "007",
        "day": "2024-01-05",
        "time": "12:30",
        "kilos": 1.5,
    }


def as_array(text):
    if not text.startswith("{"):
        return text.encode()
    return json.dumps([json.loads(line) for line in text.splitlines()], indent=2).encode()


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="bom"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="powershell"),
        pytest.param(lambda text: f"\n\n{text}\n\n".encode(), id="blank-lines"),
        pytest.param(as_array, id="array"),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    folder = shutil.copytree(SAMPLES, tmp_path / "我的 cases")
    for file in folder.rglob("*.*"):
        file.write_bytes(save(file.read_text(encoding="utf-8")))
    saved, clean = ([e.content for e in load_cases(each, "v4")] for each in (folder, SAMPLES))
    assert saved == clean


def test_other_files_are_passed_over(tmp_path):
    for name in ("bfcl.yaml", ".github/ci.yml", "._a.yaml", "run/verdicts.jsonl", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("[", encoding="utf-8")
    with pytest.raises(UsageError, match="holds no cases"):
        load_cases(tmp_path, "v4")


def test_an_id_in_two_files_is_refused(load, tmp_path):
    (tmp_path / "a.yaml").write_text("- {id: x_0, question: q, expect: no call}", encoding="utf-8")
    with pytest.raises(UsageError, match=r"x\.json:1: .* also that of the case at .*a\.yaml:1"):
        load([ROW], [ANSWER])


def test_answers_are_matched_by_id_whatever_the_prefix(load):
    other = {"id": "x_1", "ground_truth": []}
    first, second = load(
        [ROW, ROW | {"id": "x_1"}], [other, ANSWER], "bfcl_V3_shop.json", "BFCL_v3_Shop.json"
    )
    assert (first.category, first.version, first.rules) == ("shop", "v3", "bfcl")
    assert first.expected.calls == (("f", {"a": [1]}),)
    assert second.expected == ExpectedRelevance(should_call=False)
    assert first.functions[0] is second.functions[0]
    assert first.functions[0]["parameters"].keys() == {"type", "properties", "required"}


MESSAGE = {"role": "user", "content": "q"}


@pytest.mark.parametrize("question", ["q", [MESSAGE], [[MESSAGE]]])
def test_older_shapes(load, question):
    (entry,) = load([ROW | {"question": question, "function": FUNCTION}], [ANSWER])
    assert [turn.messages for turn in entry.turns] == [(MESSAGE,)]


@pytest.mark.parametrize(("name", "call"), [("Irrelevance_ja", False), ("shop_relevance", True)])
def test_relevance_needs_no_answers(load, name, call):
    assert load([ROW], name=f"{name}.json")[0].expected == ExpectedRelevance(call)


def test_an_executable_row_on_own_code(load):
    row = {"id": "x_0", "question": "q", "involved_classes": ["textwrap:dedent"]}
    answer = {"ground_truth": ["dedent(text=' a')"], "execution_result_type": ["exact_match"]}
    (entry,) = load([row | answer])
    assert entry.expected == ExpectedResults(("dedent(text=' a')",), ("exact_match",))
    assert [backend.name for backend in entry.backends] == ["textwrap:dedent"]


def answer(truth, **more):
    return [{"id": "x_0", "ground_truth": truth, **more}]


@pytest.mark.parametrize(
    ("row", "answers", "message"),
    [
        (ROW, None, "x.json:1: 'x_0' has no answer"),
        (ROW | {"id": "x_1"}, [ANSWER], "'x_1' has no answer in"),
        (ROW, [ANSWER, ANSWER], "x.json:2: 'x_0' already has an answer"),
        (ROW, answer([{"g": {}}]), "possible_answer.x.json:1: unknown function 'g'"),
        (ROW, answer([{"f": {"b": [1]}}]), "unknown argument"),
        (ROW, answer([{"f": {"a": 1}}]), "must be a list of one or more allowed values"),
        (ROW, answer([{"f": {"a": [{"k": 1}]}}]), "'k' must be a list"),
        (ROW, answer(["f(a=1)"]), "Calls as text need `execution_result_type`"),
        (ROW, answer(["f(a=1)"], execution_result_type="exact"), "Did you mean 'exact_match'"),
        (ROW, answer(["f(a=1)"], execution_result_type="exact_match"), "Name its code"),
        (ROW | {"question": [["a"], ["b"]]}, [ANSWER], "has 2 turns"),
        (ROW | {"involved_classes": ["MathApi"]}, [ANSWER], "unknown class 'MathApi'"),
        (
            ROW | {"involved_classes": ["MemoryAPI"]},
            [ANSWER],
            "passed over 1 file .* x.json",
        ),
        (ROW | {"initial_confg": {}}, [ANSWER], "Did you mean 'initial_config'"),
        (ROW | {"id": "simple_python_0"}, None, "official one is for functions or parameters"),
        (ROW, answer(None), "Write .. where no call is expected"),
        (ANSWER, None, "has no `question`"),
    ],
)
def test_refusals(load, row, answers, message):
    with pytest.raises(UsageError, match=message):
        load([row], answers)


@pytest.mark.parametrize(
    "category", ["simple_java", "live_parallel", "multi_turn_miss_func", "multi_turn_long_context"]
)
def test_a_translation_gets_the_official_answers_and_backends(load, category):
    row = read_rows("v4", f"BFCL_v4_{category}.json")[1]
    row["question"][0][-1]["content"] = "请帮忙。"
    (entry,), original = load([row], name="中文.json"), load_category("v4", category)[1]
    assert (entry.category, entry.official) == ("中文", False)
    assert entry.turns[0].messages[-1]["content"] == "请帮忙。"
    for name in ("expected", "backends", "language", "functions"):
        assert getattr(entry, name) == getattr(original, name)


@pytest.mark.parametrize("category", ["javascript", "multi_turn_base"])
def test_a_copy_of_an_official_file_loads_with_its_flaws(load, category):
    name = f"BFCL_v3_{category}.json"
    entries = load(read_rows("v3", name), read_rows("v3", f"possible_answer/{name}"), name)
    originals = load_category("v3", category)
    assert list(map(case_digest, entries)) == list(map(case_digest, originals))


def test_a_key_with_two_values_is_refused(tmp_path):
    (tmp_path / "x.json").write_text(json.dumps(ROW)[:-1] + ', "question": "other"}')
    with pytest.raises(UsageError, match=r"x\.json:1: .*'question' has two values"):
        load_cases(tmp_path, "v4")


def test_both_rows_of_a_doubled_id_load_with_their_own_answers(load):
    second = ANSWER | {"ground_truth": [{"f": {"a": [2]}}]}
    entries = load([ROW, ROW | {"question": "again"}], [ANSWER, second])
    assert [(e.id, e.turns[0].messages[0]["content"], e.expected.calls) for e in entries] == [
        ("x_0", "q", (("f", {"a": [1]}),)),
        ("x_0+2", "again", (("f", {"a": [2]}),)),
    ]
    with pytest.raises(UsageError, match="'x_0' has more rows than answers"):
        load([ROW, ROW], [ANSWER])


def test_files_that_hold_no_cases_are_passed_over_with_one_note(load, tmp_path):
    others = {
        "unused_datasets/old.json": json.dumps(ROW),
        "stats.json": '{"rows": 1}',
        "ids.json": '["x_0"]',
        "ci.yaml": "jobs: {}",
    }
    for name, text in others.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match="passed over 4 files") as notes:
        assert len(load([ROW], [ANSWER])) == 1
    (note,) = notes
    assert all(name in str(note.message) for name in others)


def test_a_broken_case_file_is_not_passed_over(load, tmp_path):
    (tmp_path / "cut.json").write_text(json.dumps(ROW)[:-9])
    with pytest.raises(UsageError, match=r"cut\.json:1: "):
        load([ROW], [ANSWER])


@pytest.mark.parametrize("version", ["v3", "v4"])
def test_a_copy_of_the_whole_data_folder_loads(tmp_path, version):
    with zipfile.ZipFile(io.BytesIO(open_wheel(version).content)) as wheel:
        wheel.extractall(tmp_path, [name for name in wheel.namelist() if "/data/" in name])
    notes = []
    entries = load_cases(tmp_path / "bfcl_eval" / "data", version, notes.append)
    assert len(entries) == 4_441
    (note,) = notes
    assert "multi_turn_func_doc/" in note
    # Earlier editions had the retired categories beside the others.
    data = tmp_path / "bfcl_eval" / "data"
    retired = (data / "unused_datasets" / "question").rename(tmp_path / "retired")
    (data / "unused_datasets" / "possible_answer").rename(retired / "possible_answer")
    assert len(load_cases(retired, version, notes.append)) == 410
    assert "passed over 2 files" in notes[1]
