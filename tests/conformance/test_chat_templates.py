"""The format `auto` on model makers' chat templates, and on right answers as each spells them."""

import json
import lzma
from functools import cache
from types import SimpleNamespace

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import Episode, judge, load_entries, render_prompt
from pytest_bfcl.api.prompting import format_of
from pytest_bfcl.core.records import Call
from pytest_bfcl.entries.reference import reference_calls

pytestmark = NEEDS_SHARED
FOLDER = SHARED / "templates"
WITHOUT_TOOLS = "microsoft-Phi-3.5-mini-instruct"
ALL = sorted(path.stem for path in FOLDER.glob("*.jinja"))
WITH_CALLS = [name for name in ALL if name != WITHOUT_TOOLS]
TOKENS = {"bos_token": "<s>", "eos_token": "</s>"}


def tokenizer(name):
    return SimpleNamespace(chat_template=(FOLDER / f"{name}.jinja").read_text("utf-8"), **TOKENS)


@cache
def entries():
    return {entry.id: entry for entry in load_entries("ast", "multi_turn_miss_func")}


@cache
def replies(name):
    with lzma.open(FOLDER / "replies.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if f'"template": "{name}"' in line]


def prompts_of_a_passed_conversation(name):
    entry, format = entries()["multi_turn_miss_func_0"], format_of("auto", None, tokenizer(name))
    episode, prompts = Episode(entry, format), []
    while not episode.done:
        prompts.append(prompt := episode.prompt)
        calls = reference_calls(entry, prompt.turn)
        if format.several_calls_in_a_reply:
            calls = [] if prompt.step else calls
        else:
            calls = calls[prompt.step : prompt.step + 1]
        episode.step(format.spell(calls, entry) if calls else "Done.")
    assert episode.verdict.passed
    return prompts


@pytest.mark.filterwarnings("ignore:The chat template uses")
@pytest.mark.parametrize("name", WITH_CALLS)
def test_right_answers_pass(name):
    source, failed = tokenizer(name).chat_template, {}
    for row in replies(name):
        episode = Episode(entries()[row["id"]], "auto", chat_template=source)
        episode.step(row["reply"])
        if not episode.verdict.passed:
            failed[row["id"]] = episode.verdict.message
    assert len(replies(name)) > 200
    assert failed == {}


@pytest.mark.parametrize("name", WITH_CALLS)
def test_calls_are_written_as_the_template_writes_them(name):
    format = format_of("auto", None, tokenizer(name))
    for row in replies(name)[::20]:
        written = format.spell([Call(**call) for call in row["calls"]], entries()[row["id"]])
        # DeepSeek V3.2 closes the thinking again, which its generation prompt has closed.
        assert written.text in (row["reply"], row["reply"].removeprefix("</think>"))


@pytest.mark.parametrize("name", WITH_CALLS)
def test_a_cut_off_call_is_malformed(name):
    format = format_of("auto", None, tokenizer(name))
    row = replies(name)[0]
    text, function = row["reply"], row["calls"][0]["name"]
    whole = text.removesuffix(format.syntax.call_stop).rstrip()
    for end in range(text.index(function), len(whole)):
        assert judge(entries()[row["id"]], text[:end], format).kind == "malformed_call", text[:end]


@pytest.mark.parametrize("name", ALL)
def test_plain_words_pass_irrelevance(name):
    words = "I can't: no function fits {this} [request], as 1 < 2."
    assert judge(entries()["irrelevance_0"], words, "auto", tokenizer=tokenizer(name)).passed


@pytest.mark.parametrize("name", ALL)
def test_a_conversation_from_the_ground_truth_passes(name):
    last = prompts_of_a_passed_conversation(name)[-1]
    assert "current_working_directory" in last.text


@pytest.mark.parametrize("name", ALL)
def test_prompts_equal_those_of_transformers(name):
    pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models
    from transformers import PreTrainedTokenizerFast

    real = PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer(models.BPE()), **vars(tokenizer(name))
    )
    for prompt in prompts_of_a_passed_conversation(name):
        assert prompt.text == real.apply_chat_template(
            list(prompt.messages),
            tools=list(prompt.tools) or None,
            add_generation_prompt=True,
            tokenize=False,
        )


def test_a_template_without_tools_gets_the_python_prompt():
    entry, given = entries()["simple_python_0"], tokenizer(WITHOUT_TOOLS)
    auto, python = (render_prompt(entry, name, tokenizer=given) for name in ("auto", "python"))
    assert auto.text == python.text


@pytest.mark.parametrize(
    "header",
    [
        "<|channel|>commentary to=pay <|constrain|>json",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant to=pay<|channel|>commentary",
        " to=functions.pay<|channel|>commentary json",
    ],
)
def test_a_gpt_oss_call_needs_no_namespace(header):
    template = (SHARED / "templates/openai-gpt-oss-120b.jinja").read_text(encoding="utf-8")
    reply = f'{header}<|message|>{{"note": "a<|end|>b"}}<|call|>'
    verdict = judge(load_entries("irrelevance")[0], reply, "auto", chat_template=template)
    assert verdict.message.startswith("called pay")
