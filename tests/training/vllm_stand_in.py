"""A `vllm.LLM` with a fixed number of slots, each of which makes one token in a step."""

import enum
import itertools
import sys
from types import SimpleNamespace


class ValidationError(Exception):
    """Like vLLM's, it is no ValueError."""


class RequestOutputKind(enum.Enum):
    CUMULATIVE = 0
    FINAL_ONLY = 2


class SamplingParams(SimpleNamespace):
    def __init__(self, temperature=1.0, top_k=0, seed=None, **others):
        if top_k < -1:
            raise ValidationError("top_k is out of range")
        # vLLM drops `top_k` when it decodes greedily.
        top_k = top_k if temperature else 0
        super().__init__(temperature=temperature, top_k=top_k, seed=seed, **others)


def install(monkeypatch):
    for name in ("vllm", "vllm.sampling_params"):
        monkeypatch.setitem(sys.modules, name, sys.modules[__name__])


def output(text, steps=1, finish_reason="stop"):
    return SimpleNamespace(text=text, token_ids=[1] * steps, finish_reason=finish_reason)


class LLMEngine:
    def __init__(self, llm, reply, slots):
        self._llm, self._reply, self._slots = llm, reply, slots
        self.vllm_config = SimpleNamespace(
            cache_config=SimpleNamespace(enable_prefix_caching=True),
            parallel_config=SimpleNamespace(distributed_executor_backend="uni", world_size=1),
        )
        self.requests = {}
        # The sampling parameters of all requests, and every call that changed the engine.
        self.asked, self.calls = [], []
        # For each step: how many slots were busy, and how many requests had been added.
        self.loads = []

    def is_sleeping(self):
        return bool(self._llm.asleep)

    def add_request(self, request_id, prompt, params):
        assert isinstance(request_id, str)
        assert request_id not in self.requests
        assert prompt["type"] == "token"
        assert params.output_kind is RequestOutputKind.FINAL_ONLY
        reply = self._reply(prompt, params)
        self.requests[request_id] = SimpleNamespace(reply=reply, left=len(reply.token_ids))
        self.asked.append(params)
        self.calls.append(f"add {request_id}")
        # Outputs bear the caller's id, and not this one.
        return f"{request_id}-internal"

    def abort_request(self, request_ids):
        assert isinstance(request_ids, list)
        self.calls.append(f"abort {request_ids}")
        for each in request_ids:
            self.requests.pop(each, None)

    def step(self):
        assert self.requests, "an engine core in another process would never answer"
        running = dict(itertools.islice(self.requests.items(), self._slots))
        self.calls.append("step")
        self.loads.append((len(running), len(self.asked)))
        for each in running.values():
            each.left -= 1
        return [
            SimpleNamespace(request_id=name, finished=True, outputs=[self.requests.pop(name).reply])
            for name, each in running.items()
            if not each.left
        ]


class LLM:
    """`reply` makes an `output` of a prompt and its sampling parameters."""

    __module__ = "vllm.entrypoints.llm"

    def __init__(self, tokenizer, reply, slots=4):
        self.get_tokenizer = lambda: tokenizer
        self.model_config = SimpleNamespace(
            model="served", max_model_len=2048, get_diff_sampling_param=lambda: {"temperature": 0.7}
        )
        self.renderer = SimpleNamespace(
            render_cmpl=lambda prompts: [each | {"type": "token"} for each in prompts]
        )
        self.llm_engine = LLMEngine(self, reply, slots)
        self.asleep = set()

    def reset_prefix_cache(self):
        self.llm_engine.calls.append("reset")
