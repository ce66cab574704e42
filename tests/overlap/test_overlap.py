"""`pytest-bfcl overlap`, on questions of our own and on the benchmark's."""

import csv
import gzip
import io
import json

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from pytest_bfcl import load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.overlap import reading

QUESTIONS = {
    "tides": "When is high water in Whitby on 9 March 2027, and how high will it be?",
    "tea": "帮我买二百五十克龙井，明天上午送到办公室。",
    "cafe": 'Book the "Café Müller" terrace for twelve people, on the first Friday of May.',
    "short": "Find my parcel.",
    "hello": "Hi!",
}
DESCRIPTION = "Does whatever the harbour master asks."
FILLER = "Nothing in this sentence was ever asked by anyone."


@pytest.fixture
def overlap(tmp_path, capsys):
    function = {"name": "act", "description": DESCRIPTION, "parameters": {}}
    cases = [{"id": key, "question": text, "expect": "no call"} for key, text in QUESTIONS.items()]
    path = tmp_path / "own.yaml"
    path.write_text(json.dumps({"functions": [function], "cases": cases}))

    def run(content, *options, name="train.jsonl"):
        data = tmp_path / name
        data.write_bytes(content.encode() if isinstance(content, str) else content)
        code = main(["overlap", str(data), f"--cases={path}", *map(str, options)])
        out, run.said = capsys.readouterr()
        return code, [line.removeprefix("own_") for line in out.splitlines()]

    return run


def chat(*questions, **options):
    rows = ({"messages": [{"role": "user", "content": each}]} for each in questions)
    return "".join(json.dumps(row, **options) + "\n" for row in rows)


def table(*questions):
    text = io.StringIO()
    csv.writer(text).writerows([("id", "question"), *enumerate(questions)])
    return text.getvalue()


ASKED = (FILLER, *(QUESTIONS[key] for key in ("tides", "tea", "cafe", "short")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("escaped.jsonl", chat(*ASKED)),
        ("plain.jsonl", chat(*ASKED, ensure_ascii=False)),
        ("twice.json", json.dumps([{"text": chat(each)} for each in ASKED], indent=2)),
        ("table.csv", table(*ASKED)),
        ("windows.txt", "\r\n".join(ASKED).encode("utf-16")),
        ("bom.jsonl", chat(*ASKED).encode("utf-8-sig")),
        ("packed.jsonl.gz", gzip.compress(chat(*ASKED).encode())),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 20 else "",
)
def test_questions_are_found_in_any_kind_of_file(overlap, name, content):
    assert overlap(content, name=name) == (1, ["tides", "tea", "cafe", "short"])


@pytest.mark.parametrize(
    ("key", "copy", "kind"),
    [
        ("tides", QUESTIONS["tides"].upper().replace(",", " --"), "copy"),
        ("cafe", QUESTIONS["cafe"].replace('"Café Müller"', "“Cafe  Muller”"), "copy"),
        ("tides", QUESTIONS["tides"].replace("9 March", "11 March"), "near copy"),
        ("tides", QUESTIONS["tides"].replace("and how", "and just how"), "near copy"),
        ("short", "find my parcel", "copy"),
    ],
)
def test_a_changed_copy_is_found_with_its_line(overlap, tmp_path, key, copy, kind):
    found = overlap(chat(FILLER, copy), "--where")
    assert found == (1, [f"{key}\t{tmp_path / 'train.jsonl'}:2\t{kind}"])


def test_other_questions_are_not_reported(overlap):
    others = ("When is low tide at Oban?", "Please find my parcel number for me.", "Hi!", FILLER)
    assert overlap(chat(*others)) == (0, [])


def test_a_greeting_counts_only_beside_its_function(overlap):
    assert overlap(chat(DESCRIPTION, "Hi!")) == (1, ["hello"])


@settings(max_examples=30, deadline=None)
@given(st.text(), st.integers(1, 9))
def test_the_pieces_of_a_file_join_up_to_its_text(tmp_path_factory, text, size):
    path = tmp_path_factory.getbasetemp() / "pieces.jsonl"
    path.write_text(json.dumps(f"a long enough sentence, {text}"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "CHUNK_CHARACTERS", size)
        pieces = b"".join(reading.read_reduced(path))
    assert reading.letters(pieces) == reading.letters(reading.reduced(path.read_text()))


def test_a_question_across_two_pieces_of_a_long_file(overlap, monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "CHUNK_CHARACTERS", 30_000)
    before = chat(FILLER) * (60_000 // len(chat(FILLER)))
    line = before.count("\n") + 1
    found = overlap(before + chat(QUESTIONS["tides"]) + before, "--where")
    assert found == (1, [f"tides\t{tmp_path / 'train.jsonl'}:{line}\tcopy"])


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("empty.jsonl", "\n", "holds no text"),
        ("latin.csv", "Café Müller".encode("latin-1"), "not UTF-8"),
        ("cut.jsonl.gz", gzip.compress(chat(*ASKED).encode())[:-20], "cut short"),
    ],
    ids=["empty", "latin", "cut"],
)
def test_a_file_that_cannot_be_searched_is_never_called_clean(overlap, name, content, said):
    assert overlap(content, name=name) == (4, [])
    assert said in overlap.said


def test_the_training_file_is_not_overwritten(overlap, tmp_path):
    assert overlap(FILLER, "-o", tmp_path / "train.jsonl") == (4, [])
    assert (tmp_path / "train.jsonl").read_text() == FILLER


def test_the_clean_ids_select_the_rest_of_the_benchmark(bfcl, pytester, capsys):
    entries = load_entries("live_parallel")
    (pytester.path / "train.jsonl").write_text(chat(entries[-1].turns[0].messages[-1]["content"]))
    assert main(["overlap", "train.jsonl", "--category=live_parallel", "-o", "clean.txt"]) == 1
    assert capsys.readouterr().out.split() == [entries[-1].id]
    run = bfcl("--bfcl-model=reference", "--bfcl-ids=clean.txt")
    assert set(run.statuses) == {each.id for each in entries[:-1]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"input_ids": [12345] * 500, "source": "my set"}), "token ids"),
        ("version https://git-lfs.example/spec/v1\noid sha256:4d7a\nsize 12\n", "git lfs pull"),
    ],
)
def test_a_file_without_text_gets_no_all_clear(tmp_path, capsys, content, message):
    (tmp_path / "train.jsonl").write_text(content)
    assert main(["overlap", str(tmp_path / "train.jsonl"), "--category=live_parallel"]) == 4
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        "USER: Dim Ida's lamp ASSISTANT: Done",
        "### Human: Dim Ida's lamp### Assistant: Done",
        "<p>Dim Ida&#39;s&nbsp;lamp</p>",
        "Dim Ida&amp;apos;s lamp",
    ],
)
@pytest.mark.parametrize("binary", [False, True])
def test_a_short_question_after_labels_or_with_entities(tmp_path, text, binary):
    (tmp_path / "a.yaml").write_text("[{question: Dim Ida's lamp, expect: no call}]")
    path = tmp_path / ("train.parquet" if binary else "train.txt")
    if binary:
        parquet.write_table(pa.table({"text": [text.encode()]}), path)
    else:
        path.write_text(text)
    assert main(["overlap", str(path), f"--cases={tmp_path / 'a.yaml'}"]) == 1
