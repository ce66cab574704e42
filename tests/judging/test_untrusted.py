"""No text from a model crashes a parser, runs as code, or hangs the run."""

import copy
import decimal
import json
import warnings

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_bfcl import Call, Episode, Reply, ToolCall, judge, load_entries
from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import Step, Transcript
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.reports.failure import explain
from pytest_bfcl.storage.codec import transcript_from_json, transcript_to_json
from pytest_bfcl.tools.official import backend_module
from pytest_bfcl.tools.toolbox import Toolbox

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
ENTRIES = load_entries("simple_python", "non_python", "irrelevance", "parallel", sample=2)
VARIANTS = load_entries("format_sensitivity")[:24:3]
CONVERSATIONS = load_entries("multi_turn_base")
PIECES = [
    *"[](){},;:='\"`\\\n .-+*%<>",
    *("f(a=", "9**9", "1e999", "lambda", "None", "true", "new ", "\ud800", "\x00", "é", "0x", "<<"),
    *('{"name": "f", "arguments": ', '"parameters": ', '"function": ', "```json\n", "```"),
    *(
        "<tool_call>\n",
        "\n</tool_call>",
        "<TOOLCALL>",
        "</TOOLCALL>",
        "<functions>",
        "</functions>",
    ),
    *('<function name="f">', "</function>", '<param name="a" type="array">', "</param>", "&a;"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.text(max_size=5)
    | st.integers()
    | st.sampled_from([10**9, -(10**9), 10**400, ".", ".."]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


def everywhere(text):
    """The text's verdict in each format, language and prompt variant."""
    reply = Reply(text, (ToolCall("id", "f", text),))
    yield from (judge(entry, reply, name) for name in FORMATS for entry in ENTRIES[:1])
    yield from (judge(entry, text, "python") for entry in (*ENTRIES, *VARIANTS))


def with_backend(name):
    return next(e for e in CONVERSATIONS if name in (backend.name for backend in e.backends))


@seeded
@given(texts)
def test_any_text_gets_a_verdict(text):
    assert {verdict.status for verdict in everywhere(text)} <= {"passed", "failed"}


HOSTILE = {
    "power tower": "[f(a=9**9**9)]",
    "shift": "[f(a=1<<10**12)]",
    "repeat": "[f(a='x'*10**12)]",
    "nested repeat": "[f(a=[[[0]*9999]*9999]*9999)]",
    "format width": "[f(a='%0999999999d'%1)]",
    "round": "[f(a=round(1,-10**12)+1)]",
    "long hex": "[f(a=0x" + "f" * 9000 + ")]",
    "nesting": "[f(a=" + "[" * 90 + "]" * 90 + ")]",
    "many calls": "[" + "f()," * 2000 + "]",
}


@pytest.mark.parametrize("text", HOSTILE.values(), ids=list(HOSTILE))
def test_hostile_python_is_over_a_limit(text):
    assert judge(ENTRIES[0], text, "python").kind == "limit_exceeded"


@pytest.mark.parametrize(
    "piece",
    [
        "[",
        "(",
        "{",
        "-",
        "1+",
        "a.",
        "f(a=",
        '{"a":',
        "[{",
        "},{",
        "<tool_call>\n",
        "```json",
        "<functions>",
        " ",
        "'",
        "\\",
    ],
)
def test_long_repetition_gets_a_verdict(piece):
    text = f"[f(a={piece * (12_000 // len(piece))}1)]"
    assert {verdict.status for verdict in everywhere(text)} <= {"passed", "failed"}
    longest = f"[f(a={piece * (900_000 // len(piece))}1)]"
    assert judge(VARIANTS[1], longest, "python").status == "failed"


@pytest.mark.parametrize(
    "piece",
    ["[1],", "[[", " ", ",", ":", 'put("', '",', "add(", "new HashMap<>() ", "new ArrayList<>(){{"],
)
def test_repetition_inside_java_and_javascript_literals(piece):
    from pytest_bfcl.judging.java_and_js import literal_value

    body = piece * (3900 // len(piece))
    for language, declared, text in [
        ("javascript", "array", f"[{body}"),
        ("javascript", "dict", f"{{a:{body}}}"),
        ("java", "HashMap", f"new HashMap<>(){{{{{body})}}}}"),
        ("java", "ArrayList", f"new ArrayList<>(){{{{{body}"),
    ]:
        assert isinstance(literal_value(language, text, declared), str | list | dict)


@pytest.mark.parametrize(
    "attack",
    [
        "open({path!r}, 'w')",
        "open({path!r}, 'w').write('x') + 1",
        "1 + __import__('pathlib').Path({path!r}).touch()",
        "(lambda: open({path!r}, 'w'))() * 2",
        "[open({path!r}, 'w') for _ in 'x'] + []",
        "open(file={path!r}, mode='w')",
        "f'{{open({path!r}, chr(119))}}' + ''",
    ],
)
def test_nothing_is_run(tmp_path, attack):
    code = attack.format(path=str(tmp_path / "proof"))
    for text in (code, f"[cd(folder={code})]", f"{{'name': 'f', 'parameters': {{'a': {code}}}}}"):
        list(everywhere(text))
        Episode(with_backend("GorillaFileSystem"), "python").step(text)
    for name, arguments in ((f"{code} or pwd", {}), ("cd", {f"folder={code},x": 1})):
        reply = Reply(tool_calls=(ToolCall("id", name, json.dumps(arguments)),))
        (result,) = Episode(with_backend("GorillaFileSystem")).step(reply).results
        assert result.startswith("Error during execution: ")
    assert list(tmp_path.iterdir()) == []


def test_xml_entities_are_not_expanded():
    entry = next(e for e in VARIANTS if "concise_xml&tool_call_tag=False" in e.variant)
    call = '<function name="math.gcd"><param name="num1" type="integer">{}</param>'
    call += '<param name="num2" type="integer">50</param></function>'
    document = f'<!DOCTYPE functions [<!ENTITY n "40">]><functions>{call}</functions>'
    assert judge(entry, document.format("40"), "python").passed
    assert judge(entry, document.format("&n;"), "python").kind == "ast_decoder:decoder_failed"


def test_warning_filters_do_not_change_a_verdict():
    entry = load_entries("simple_python")[0]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        verdict = judge(entry, r"[calculate_triangle_area(base=10, height=5, unit='\d')]", "python")
    assert verdict.kind == "value_error:string"


@pytest.mark.parametrize(
    "call",
    [
        "power(base=9, exponent=10**12)",
        "logarithm(value=3, base=2, precision=10**9)",
        "logarithm(value=3, base=2, precision='1000000000')",
        "square_root(number=2, precision=10**9)",
        "round_number(number=5, decimal_places=-1000000000)",
    ],
)
def test_a_vast_tool_call_fails_its_entry(call):
    episode = Episode(with_backend("MathAPI"), "python")
    episode.step(f"[{call}]")
    assert episode.verdict.kind == "limit_exceeded"


def test_a_file_system_made_vast_is_not_walked():
    toolbox = Toolbox(with_backend("GorillaFileSystem"))
    toolbox.run_code("mkdir(dir_name='d0')")
    for level in range(40):
        for source in (
            "mkdir('d{1}')",
            "cp('d{0}', 'twin')",
            "mv('twin', 'd{1}')",
            "mv('d{0}', 'd{1}')",
        ):
            toolbox.run_code(source.format(level, level + 1))
    with pytest.raises(LimitExceeded):
        toolbox.run_code("find()")


def test_a_memory_cannot_be_blown_up():
    episode = Episode(load_entries("memory_rec_sum")[0], "python")
    episode.step("[memory_update(text='x'*9000), memory_replace(old_text='', new_text='y'*9000)]")
    assert episode.verdict.kind == "limit_exceeded"


@seeded
@given(st.sampled_from(CONVERSATIONS), st.data())
def test_any_arguments_get_a_result_and_a_verdict(entry, data):
    episode = Episode(entry)
    for doc in data.draw(st.lists(st.sampled_from(entry.functions), max_size=6)):
        arguments = {name: data.draw(values) for name in doc["parameters"]["properties"]}
        if not episode.done:
            episode.step(Reply(tool_calls=(ToolCall("id", doc["name"], json.dumps(arguments)),)))
    while not episode.done:
        episode.step("Done.")
    assert episode.verdict.status == "failed"
    assert episode.verdict.kind in explain(entry, episode.transcript, episode.verdict)


def test_entries_share_no_state():
    entry = next(
        each
        for each in load_entries("multi_turn_long_context")
        if "TravelAPI" in (backend.name for backend in each.backends)
    )
    module = backend_module("v4", "TravelAPI")
    before = copy.deepcopy(module.CREDIT_CARD_EXTENSION)
    for card in Toolbox(entry).sessions[-1].instance.credit_card_list.values():
        card["balance"] = -1
    assert before == module.CREDIT_CARD_EXTENSION
    precisions = mpmath.mp.dps, decimal.getcontext().prec
    toolbox = Toolbox(with_backend("MathAPI"))
    assert toolbox.run_code("square_root(2, 3)").text == "{'result': Decimal('1.41')}"
    toolbox.run_code("logarithm(2, 3, 4)")
    assert (mpmath.mp.dps, decimal.getcontext().prec) == precisions


def test_any_argument_survives_the_run_folder():
    arguments = {"a": (1, [b"x", 2j]), None: {1: {"$python": 1}}, "s": "\ud800", "n": {1.5}}
    transcript = Transcript("id", ((Step(Reply("\ud83d"), (Call("f", arguments),)),),))
    line = dumps(transcript_to_json(transcript))
    assert line.isascii()
    assert transcript_from_json(json.loads(line)).turns == transcript.turns
