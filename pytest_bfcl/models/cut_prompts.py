"""Notices a server that drops part of a long prompt without a word, as Ollama does."""

from dataclasses import dataclass, field, replace
from typing import Any

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.prompts import Prompt

# No context is shorter, so a lower count says something else, such as what was not cached.
_SHORTEST_CONTEXT = 400
# A tokenizer gives each word a token at least. The rest is room for what a template leaves out.
_TOKENS_FOR_A_WORD = 0.8
# A context's length, give or take a few markers.
_MARKERS = 4
# In units of 1,024 tokens, such as 4,096, 6,144 or 40,960.
_USUAL_CONTEXTS = frozenset(odd << doubled for odd in (1, 3, 5) for doubled in range(11))
PADDING = 64


def cut_prompt(tokens: int, sign: str) -> Fault:
    return Fault(
        f"the server has cut the prompt: it counts {tokens:,} tokens, {sign}. Serve the model with "
        "a longer context. For Ollama, set OLLAMA_CONTEXT_LENGTH, or num_ctx in the Modelfile."
    )


def _words(value: Any) -> int:
    if isinstance(value, str):
        # Chinese and Japanese have no spaces, and a token holds a few of their characters.
        wide = 0 if value.isascii() else len(value.encode(errors="replace")) - len(value)
        return max(len(value.split()), wide // 8)
    if isinstance(value, dict):
        return sum(map(_words, value.values()))
    return sum(map(_words, value)) if isinstance(value, list) else 0


_tool_words = once_per_doc(_words)


def _message_words(message: Json) -> int:
    """Without thinking, which a template may drop."""
    content = message.get("content")
    said = content.rpartition("</think>")[2] if isinstance(content, str) else content
    return _words(said) + len(message.get("tool_calls") or ())


@dataclass
class CutWatch:
    """Follows the prompts of one conversation."""

    # The words and tokens of the latest prompt, and of the latest that began a turn.
    _latest: tuple[int, int] = (0, 0)
    _opening: tuple[int, int] = (0, 0)
    # The latest prompt's tools and messages by their ids, with their words. Each is counted once.
    _counted: dict[int, tuple[object, int]] = field(default_factory=dict)

    def _words_of(self, prompt: Prompt) -> int:
        known, tools = self._counted, prompt.tools
        counts = [known.get(id(tools)) or (tools, sum(map(_tool_words, tools)))]
        counts += (known.get(id(each)) or (each, _message_words(each)) for each in prompt.messages)
        self._counted = {id(each[0]): each for each in counts}
        return sum(words for _, words in counts)

    def check(self, prompt: Prompt, tokens: int) -> None:
        """Raises Fault."""
        if tokens < _SHORTEST_CONTEXT:
            return
        words = self._words_of(prompt)
        if tokens < words * _TOKENS_FOR_A_WORD:
            raise cut_prompt(tokens, f"though it has {words:,} words")
        # A turn's last prompt may be longer than the next turn's first, which has no thinking.
        earlier_words, earlier_tokens = self._latest if prompt.step else self._opening
        if words > earlier_words and tokens <= earlier_tokens:
            raise cut_prompt(tokens, f"and {earlier_tokens:,} for a shorter one")
        self._latest = words, tokens
        self._opening = self._opening if prompt.step else self._latest


def fills_a_context(tokens: int) -> bool:
    """Whether the count is as round as a context's length, which may also be chance."""
    length, over = divmod(tokens + _MARKERS // 2, 1024)
    return over <= _MARKERS and length in _USUAL_CONTEXTS


def padded(prompt: Prompt) -> Prompt:
    """With `PADDING` more words, which a server that has room must count."""
    more, (*messages, last) = " and" * PADDING, prompt.messages
    messages.append(last | {"content": f"{last.get('content') or ''}{more}"})
    return replace(prompt, messages=messages, text=prompt.text and prompt.text + more)
