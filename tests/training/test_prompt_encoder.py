"""Tokenising a prompt in parts must give the ids of its whole text."""

from functools import cache

import pytest
import tiny
import vllm_stand_in
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import AddedToken, Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from pytest_bfcl import evaluate
from pytest_bfcl.models.in_memory.prompt_encoder import PromptEncoder

GRANITE = "ibm-granite/granite-4.0-350m"
WORDS = [
    "a",
    "Rain",
    " in",
    "Oslo",
    "12",
    ".",
    " ",
    "  ",
    "\n",
    "\t",
    "é",
    "\u0301",
    "天",
    "▁",
    "<",
]
# Like Qwen3's, it drops the thinking of all replies before the last question.
FORGETFUL = (
    "{% for m in messages %}{{ start }}{{ m.role }}\n"
    "{{ m.content.split('</think>')[-1] if loop.revindex > 2 else m.content }}{{ end }}\n"
    "{% endfor %}{{ start }}assistant\n"
)


def sentencepiece(normalizer=None, pre_tokenizer=None):
    made = Tokenizer(models.BPE(unk_token="<unk>"))
    made.normalizer, made.pre_tokenizer = normalizer, pre_tokenizer
    special = ["<unk>", "<s>", "</s>"]
    learner = trainers.BpeTrainer(vocab_size=200, special_tokens=special, show_progress=False)
    made.train_from_iterator([*tiny.prompts(), "".join(WORDS)], learner)
    return PreTrainedTokenizerFast(tokenizer_object=made)


@cache
def loaded(name):
    if name == "space before the first part":
        return sentencepiece(None, pre_tokenizers.Metaspace(prepend_scheme="first", split=False))
    if name == "space before each part":
        steps = [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
        return sentencepiece(normalizers.Sequence(steps))
    return AutoTokenizer.from_pretrained(name)


def texts(fragments):
    return st.lists(st.sampled_from(fragments) | st.text(max_size=2), max_size=8).map("".join)


def whole(tokenizer, text):
    return tokenizer.encode(text, add_special_tokens=False)


@pytest.fixture
def tokenised(monkeypatch):
    """Collects the texts that reach a tokenizer."""
    seen, encode = [], PromptEncoder._encode_whole
    monkeypatch.setattr(
        PromptEncoder, "_encode_whole", lambda self, text: seen.append(text) or encode(self, text)
    )
    return seen


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        (GRANITE, "<|start_of_role|>", "<|end_of_text|>"),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", "<|im_start|>", "<|im_end|>"),
        ("gpt2", "", "<|endoftext|>"),
        ("t5-small", "<extra_id_1>", "</s>"),
        ("space before the first part", "<s>", "</s>"),
        ("space before each part", "<s>", "</s>"),
    ],
)
def test_each_prompt_of_a_conversation_has_the_ids_of_its_whole_text(name, start, end):
    tokenizer = loaded(name)
    encoder = PromptEncoder(tokenizer, cached_characters=500)
    contents = texts([*WORDS, start, end, end[:3], end[3:], "<think>", "</think>"])

    @settings(derandomize=True, deadline=None, max_examples=60)
    @given(st.lists(contents, min_size=1, max_size=6), st.booleans())
    def check(said, forgets):
        messages = [
            {"role": ("user", "assistant")[at % 2], "content": each} for at, each in enumerate(said)
        ]
        template = FORGETFUL if forgets else FORGETFUL.replace("> 2", "< 0")
        for count in range(1, len(messages) + 1):
            text = tokenizer.apply_chat_template(
                messages[:count], chat_template=template, tokenize=False, start=start, end=end
            )
            assert encoder.encode(text) == whole(tokenizer, text)

    check()
    assert 1 < len(encoder._parts) <= sum(map(len, encoder._parts)) <= 500


ODD_TOKENS = st.builds(
    AddedToken,
    st.text("<a> ", min_size=1, max_size=3),
    special=st.booleans(),
    normalized=st.booleans(),
    lstrip=st.booleans(),
    rstrip=st.booleans(),
    single_word=st.sampled_from([False, False, False, True]),
).filter(lambda each: each.content.strip() or not (each.lstrip or each.rstrip))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(ODD_TOKENS, max_size=3, unique_by=str), st.booleans(), st.data())
def test_added_tokens_that_overlap_or_strip_change_no_id(added, normalises, data):
    made = Tokenizer(models.BPE({each: at for at, each in enumerate("<a> ▁")}, []))
    made.normalizer = normalizers.Prepend("▁") if normalises else None
    made.add_tokens(added)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=made)
    encoder = PromptEncoder(tokenizer)
    fragments = st.sampled_from([*"<a> ", *map(str, added)])
    for text in data.draw(st.lists(st.lists(fragments).map("".join), min_size=5)):
        assert encoder.encode(text) == whole(tokenizer, text)


class Shouting(PreTrainedTokenizerFast):
    def encode(self, text, **options):
        return super().encode(text.capitalize(), **options)


@pytest.mark.parametrize(
    ("kind", "options"), [(Shouting, {}), (PreTrainedTokenizerFast, {"split_special_tokens": True})]
)
def test_a_tokenizer_with_ways_of_its_own_is_given_the_whole_text(kind, options, tokenised):
    tokenizer = kind(tokenizer_object=tiny.tokenizer().backend_tokenizer, **options)
    text = tiny.prompts()[0]
    assert PromptEncoder(tokenizer).encode(text) == whole(tokenizer, text)
    assert tokenised == [text]


def test_at_most_a_quarter_of_multi_turn_base_is_tokenised(tokenised, monkeypatch):
    """The model makes no call, which gives the fewest prompts and so the least to share."""
    tokenizer, prompts = loaded(GRANITE), []

    def reply(prompt, _):
        prompts.append(prompt["prompt_token_ids"])
        return vllm_stand_in.output(f"This is reply {len(prompts)}.")

    vllm_stand_in.install(monkeypatch)
    llm = vllm_stand_in.LLM(tokenizer, reply)
    llm.model_config.max_model_len = 32768
    result = evaluate(llm, category="multi_turn_base", format="hermes", progress=0)
    assert len(result.verdicts) == 200
    assert 0 < sum(map(len, tokenised)) <= sum(map(len, tokenizer.decode(prompts))) / 4
