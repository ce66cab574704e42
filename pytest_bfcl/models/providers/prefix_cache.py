"""Notices a server that computes the start of every prompt again."""

import re
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.prompts import Prompt

# Among a server's facts. It is there only where the server is known to cache nothing.
PREFIX_CACHING = "prefix_caching"
_OFF_IN_VLLM = re.compile(rb'^vllm:cache_config_info\{.*\benable_prefix_caching="False"', re.M)
# So many prompts must have gone on from an earlier one, each long enough to fill a cache's block.
_PROMPTS_AS_PROOF, _LONG_PROMPT = 32, 2048
# By `owned_by`.
_FIXES = {
    "vllm": "Start it with --enable-prefix-caching.",
    "vllm, in this process": "Make the `vllm.LLM` with `enable_prefix_caching=True`.",
    "sglang": "Start it without --disable-radix-cache.",
    "llamacpp": "Start it with --cache-prompt.",
}
_ANY_FIX = "Turn its prefix cache on. For vLLM, the flag is --enable-prefix-caching."


def is_off_in_metrics(metrics: bytes) -> bool:
    return bool(_OFF_IN_VLLM.search(metrics))


class CacheWatch:
    """Reads the cached tokens that a server reports. Many report none, which proves nothing."""

    def __init__(self) -> None:
        self._misses, self._hit = 0, False

    def add(self, prompt: Prompt, usage: Any) -> None:
        details = usage.get("prompt_tokens_details") if isinstance(usage, dict) else None
        if not isinstance(details, dict) or "cached_tokens" not in details:
            return
        self._hit = self._hit or bool(details["cached_tokens"])
        tokens = usage.get("prompt_tokens")
        self._misses += prompt.step > 0 and isinstance(tokens, int) and tokens >= _LONG_PROMPT

    @property
    def is_off(self) -> bool:
        return not self._hit and self._misses >= _PROMPTS_AS_PROOF


def uncached_warning(facts: Json) -> str:
    where = f"The server at {facts['url']}" if "url" in facts else "The engine"
    return (
        f"{where} reports that it caches no prompt prefix, so it computes the tools and the whole "
        f"conversation again for every reply. {_FIXES.get(str(facts.get('owned_by')), _ANY_FIX)}"
    )
