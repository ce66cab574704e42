"""The formats whose prompt is a checkpoint's chat template."""

import ast
import json
import re
import textwrap
from dataclasses import replace
from types import SimpleNamespace

import pytest
from model_support import completion, converse, json_server, official, reference_steps

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import MULTI_TURN, get_release
from pytest_bfcl.entries.benchmark.wheel import open_wheel
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.formats.prompts import PromptStyle
from pytest_bfcl.formats.reading import without_thinking
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profile import Profile

HANDLERS = {"hermes": "qwen_fc.py", "llama3-json": "llama_3_1.py"}
OWN_TEMPLATE = (
    "{{ tools | tojson }}"
    "{% for m in messages %}<{{ m.role }}>{{ m.metadata }}{{ m.content }}{% endfor %}<assistant>"
)


def official_handler(format):
    """The handler's methods without its base class, and the template that it quotes."""
    source = open_wheel("v4").read(f"model_handler/local_inference/{HANDLERS[format]}").decode()
    [handler] = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    handler.bases = []
    handler.body = [node for node in handler.body if getattr(node, "name", "") != "__init__"]
    names = {"json": json, "re": re, "Any": object, "override": lambda method: method}
    exec(compile(ast.Module([handler], []), HANDLERS[format], "exec"), names)
    quoted = source.partition('"chat_template":\n')[2].partition('"""')[0]
    template = ChatTemplate(textwrap.dedent(quoted).strip(), {"bos_token": "<|begin_of_text|>"})
    return names[handler.name](), FORMATS[format](PromptStyle(template=lambda: template))


@pytest.mark.parametrize("format", HANDLERS)
def test_single_turn_prompts_equal_the_official_handlers(format):
    handler, ours = official_handler(format)
    categories, different = get_release("v4").groups["ast"], []
    for entry in (entry for name in categories for entry in load_category("v4", name)):
        prompt = Conversation(entry, ours).prompt
        if prompt.text != handler._format_prompt(list(entry.turns[0].messages), prompt.tools):
            different.append(entry.id)
    assert different == []


def official_message(handler, text):
    if not hasattr(handler, "_parse_query_response_prompting"):
        return {"role": "assistant", "content": text}
    usage = SimpleNamespace(prompt_tokens=0, completion_tokens=0)
    response = SimpleNamespace(choices=[SimpleNamespace(text=text)], usage=usage)
    parsed = handler._parse_query_response_prompting(response)
    return parsed["model_responses_message_for_chat_history"]


@pytest.mark.parametrize("category", MULTI_TURN)
@pytest.mark.parametrize("format", HANDLERS)
def test_multi_turn_prompts_equal_the_official_handlers(format, category):
    handler, ours = official_handler(format)
    thought = "<think>\nLet me see.\n</think>\n\n" if format == "hermes" else ""
    for entry in load_category("v4", category)[::20]:
        conversation, history = Conversation(entry, ours), []
        for _, reply in reference_steps(entry, ours):
            prompt = conversation.prompt
            if prompt.step == 0:
                history += ours.turn_messages(entry, entry.turns[prompt.turn])
            theirs = handler._format_prompt(history, prompt.tools)
            assert prompt.text == theirs, entry.id

            step = conversation.answer(without_thinking(replace(reply, text=thought + reply.text)))
            history.append(official_message(handler, thought + reply.text))
            history += [{"role": "tool", "content": result} for result in step.results]
        assert conversation.done


@pytest.fixture
def profile(tmp_path):
    (tmp_path / "chat.jinja").write_text(OWN_TEMPLATE)
    return Profile("m", "m", chat_template=tmp_path / "chat.jinja")


@pytest.mark.parametrize("format", ["hermes", "llama3-json", "xlam", "glm4"])
def test_right_replies_pass_and_thinking_is_kept_apart(profile, format):
    profile = replace(profile, format=format)
    entries = [official("simple_python_1"), official("multi_turn_miss_func_0")]
    kind = Model(profile).format
    texts = iter([reply.text for entry in entries for _, reply in reference_steps(entry, kind)])
    # A call that is only thought about must not count.
    thought = reference_steps(entries[0], kind)[0][1].text

    def answer(request):
        return completion(f"<think>\n{thought}\n</think>\n\n{next(texts)}")

    with json_server(answer) as server:
        outcome = converse(replace(profile, base_url=(server.url,)), entries)

    assert all(outcome.verdicts)
    assert {reply.reasoning for reply in outcome.replies} == {thought}
    assert {request.path for request in server.posts} == {"/v1/completions"}
    assert ("<observation>" if format == "glm4" else "<tool>") in server.posts[-1].body["prompt"]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ messages }}", "leaves the tools out"),
        ("{% for %}", r"chat\.jinja: the chat template is not valid Jinja, at line 1"),
        ("{{ messages.append(1) }}", "refused the conversation"),
    ],
)
def test_an_unfit_template_stops_the_run_before_any_request(profile, template, message):
    profile.chat_template.write_text(template)
    with json_server(completion) as server, pytest.raises(UsageError, match=message):
        converse(replace(profile, format="hermes", base_url=(server.url,)))
    assert not server.posts
