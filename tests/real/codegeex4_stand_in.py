"""A hub cache with CodeGeeX4's configuration and two tokenizers of its shape, and no weights."""

import json

from pytest_bfcl.servers.codegeex4_tokenizer import REPLACEMENT

FIRST_SPECIAL_ID = 151329
SPECIAL = [
    *("<|endoftext|>", "[MASK]", "[gMASK]", "[sMASK]", "<sop>", "<eop>"),
    *("<|system|>", "<|user|>", "<|assistant|>", "<|observation|>"),
]
CONFIG = {
    "model_type": "chatglm",
    "architectures": ["ChatGLMModel"],
    "hidden_size": 4096,
    "num_attention_heads": 32,
    "num_layers": 40,
    "padded_vocab_size": 151552,
    "seq_length": 131072,
    "torch_dtype": "bfloat16",
}
# As in the checkpoint, `_pad` has the parameters that it had before transformers 4.45.
REMOTE_CODE = """
from transformers import PreTrainedTokenizer


class ChatGLM4Tokenizer(PreTrainedTokenizer):
    vocab_size = 151329

    def get_vocab(self):
        return {chr(number): number for number in range(256)} | self.added_tokens_encoder

    def _tokenize(self, text, **options):
        return list(text.encode().decode("latin-1"))

    def _convert_token_to_id(self, token):
        return ord(token)

    def _convert_id_to_token(self, number):
        return chr(number % 256)

    def _pad(self, encoded_inputs, max_length=None, padding_strategy=None,
             pad_to_multiple_of=None, return_attention_mask=None):
        return encoded_inputs
"""
FLAGS = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False) | {"special": True}
ADDED = {FIRST_SPECIAL_ID + n: {"content": token} | FLAGS for n, token in enumerate(SPECIAL)}


def _converted_tokenizer():
    """One token for each byte. Like GLM-4's, it puts `[gMASK]<sop>` before every text."""
    vocabulary = {f"<0x{n:02X}>" if n < 256 else f"unused{n}": n for n in range(FIRST_SPECIAL_ID)}
    prefix = {"[gMASK]": 151331, "<sop>": 151333}
    single = [{"SpecialToken": {"id": token, "type_id": 0}} for token in prefix]
    single.append({"Sequence": {"id": "A", "type_id": 0}})
    return {
        "version": "1.0",
        "added_tokens": [{"id": number} | token for number, token in ADDED.items()],
        "model": {"type": "BPE", "vocab": vocabulary, "merges": [], "byte_fallback": True},
        "post_processor": {
            "type": "TemplateProcessing",
            "single": single,
            "pair": [*single, {"Sequence": {"id": "B", "type_id": 1}}],
            "special_tokens": {t: {"id": t, "ids": [n], "tokens": [t]} for t, n in prefix.items()},
        },
    }


def _add_repository(cache, name, files):
    repository, commit = cache / f"models--{name.replace('/', '--')}", "0" * 40
    snapshot = repository / "snapshots" / commit
    snapshot.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    for file, content in files.items():
        (snapshot / file).write_text(content if isinstance(content, str) else json.dumps(content))


def fill_hub_cache(cache):
    common = {"added_tokens_decoder": ADDED, "eos_token": SPECIAL[0], "pad_token": SPECIAL[0]}
    remote = {
        "tokenizer_class": "ChatGLM4Tokenizer",
        "auto_map": {"AutoTokenizer": ["tokenization_chatglm.ChatGLM4Tokenizer", None]},
    }
    codegeex4 = {
        "config.json": CONFIG,
        "tokenizer_config.json": common | remote,
        "tokenization_chatglm.py": REMOTE_CODE,
    }
    glm4 = {
        "config.json": {"model_type": "glm"},
        "tokenizer_config.json": common | {"tokenizer_class": "PreTrainedTokenizerFast"},
        "tokenizer.json": _converted_tokenizer(),
    }
    _add_repository(cache, "THUDM/codegeex4-all-9b", codegeex4)
    _add_repository(cache, REPLACEMENT, glm4)
