"""A `vllm.LLM`, which batches and caches prefixes by itself."""

from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.in_memory.engine import Completion, Engine, Request

# Greedy decoding for an engine that refuses temperature 0. `top_k` keeps all tokens that tie for
# first place, so a fixed seed makes the choice among them the same in every evaluation.
_ONLY_THE_BEST = {"temperature": 1.0, "top_k": 1, "seed": 0}


class VllmEngine(Engine):
    library = "vllm"
    concurrency = 256

    def __init__(self, llm: Any, tokenizer: Any = None) -> None:
        self._llm = llm
        self.tokenizer = llm.get_tokenizer() if tokenizer is None else tokenizer
        self.name = str(llm.model_config.model)
        self.context_length = llm.model_config.max_model_len
        # TRL turns this on for `top_k`, `top_p` and `min_p`. vLLM has it from 0.28.
        self._returns_masks = getattr(llm.model_config, "return_sampling_mask", False)
        self._started = False

    def check(self, sampling: Json) -> None:
        try:
            parameters = self._parameters(Request([], 1, sampling))
        # vLLM's validation error is no ValueError in newer releases.
        except Exception as cause:
            raise UsageError(f"vLLM refuses the profile's sampling fields: {cause}") from None
        # A `top_k` of the whole vocabulary would pass, but return all of it for every token.
        if self._returns_masks and parameters.top_k <= 0:
            raise UsageError(
                "this vLLM was built with `return_sampling_mask`, as TRL does for `top_k`, `top_p` "
                "and `min_p`, so it samples only with a `top_k`. Set one in the profile's "
                "`sampling`, or evaluate at temperature 0."
            )

    def generate(self, requests: Sequence[Request]) -> list[Completion | Fault]:
        if not self._started:
            # The weights may have changed since it cached those prefixes.
            self._llm.reset_prefix_cache()
            self._started = True
        prompts = [{"prompt_token_ids": each.tokens} for each in requests]
        parameters = list(map(self._parameters, requests))
        outputs = self._llm.generate(prompts, parameters, use_tqdm=False)
        return [self._completion(each.outputs[0]) for each in outputs]

    def _parameters(self, request: Request) -> Any:
        from vllm import SamplingParams

        fields = self._llm.model_config.get_diff_sampling_param() | {
            "max_tokens": request.max_tokens,
            "seed": request.seed,
            "stop": list(request.stop),
            "stop_token_ids": list(request.stop_token_ids),
            "skip_special_tokens": False,
        }
        fields |= request.sampling
        if self._returns_masks and fields.get("temperature") == 0:
            fields |= _ONLY_THE_BEST
        return SamplingParams(**fields)

    def _completion(self, output: Any) -> Completion | Fault:
        if output.finish_reason not in ("stop", "length", "repetition"):
            return Fault(f"vLLM gave up on the reply: {output.finish_reason}")
        return Completion(output.text, len(output.token_ids), output.finish_reason != "stop")
