"""Training rows on the makers' own chat templates."""

import json
import re
from collections import defaultdict
from itertools import count

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import generate_cases
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.training import conversation_rows, supervised_rows

pytestmark = [*NEEDS_SHARED, pytest.mark.filterwarnings("ignore:The (chat template|longest)")]
TEMPLATES = sorted((SHARED / "templates").glob("*.jinja"))
# For these, the evaluation adds a list of the tools or changes the ids, which needs the template.
ADAPTED = ("DeepSeek-V3.1", "Phi-3.5", "Kimi-K2")


class Words:
    """A tokenizer whose tokens are words, runs of white space and single signs."""

    def __init__(self, template):
        self.chat_template, self._ids = template, defaultdict(count().__next__)
        self.special_tokens_map = {"bos_token": "<s>", "eos_token": "</s>"}

    def encode(self, text, **_):
        return [self._ids[each] for each in re.findall(r"\w+|\s+|.", text)]

    def __call__(self, text, **_):
        return {"input_ids": self.encode(text)}

    def decode(self, ids):
        return ""


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda each: each.stem)
def test_conversation_rows_train_the_same_tokens(path):
    cases, tokenizer = generate_cases(9, seed=1, spare_tools=1), Words(path.read_text("utf-8"))
    apart = []
    for row in supervised_rows(cases, tokenizer=tokenizer):
        asked, ids = map(tokenizer.encode, (row["prompt"], row["prompt"] + row["completion"]))
        start = len(asked) - (asked != ids[: len(asked)])
        apart += (hash(tuple(ids[: at + 1])) for at in range(start, len(ids)))
    whole = [
        hash(tuple(row["input_ids"][: at + 1]))
        for row in conversation_rows(cases, tokenizer=tokenizer)
        for at, is_learnt in enumerate(row["completion_mask"])
        if is_learnt
    ]
    assert whole == apart != []


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda each: each.stem)
def test_a_template_renders_messages_as_the_evaluation_does(path):
    cases, source = generate_cases(9, seed=1, difficulty=2), path.read_text("utf-8")
    # Without a template, each call has a reply of its own.
    cases = [e for e in cases if all(size == 1 for turn in e.turns for size in turn.groups)]
    template = ChatTemplate(source, {"bos_token": "", "eos_token": ""})
    rows = supervised_rows(cases)
    rendered = [template.render(row["prompt"], json.loads(row["tools"]), False) for row in rows]
    assert rendered
    if not any(name in path.name for name in ADAPTED):
        assert rendered == [row["prompt"] for row in supervised_rows(cases, chat_template=source)]
