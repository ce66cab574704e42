"""A `vllm.LLM`, which batches and caches prefixes by itself.

`LLM.generate` returns only when its longest reply is finished, so the engine is stepped from here.
"""

from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.in_memory.engine import Completion, Engine, Outcome, Request, Until

# Greedy decoding for an engine that refuses temperature 0. `top_k` keeps all tokens that tie for
# first place, so a fixed seed makes the choice among them the same in every evaluation.
_ONLY_THE_BEST = {"temperature": 1.0, "top_k": 1, "seed": 0}


def refuse_lockstep(llm: Any) -> None:
    """An evaluation in each process would step its part of the engine at other times, and hang."""
    parallel = llm.llm_engine.vllm_config.parallel_config
    if parallel.distributed_executor_backend == "external_launcher" and parallel.world_size > 1:
        raise UsageError(
            "this vLLM is spread over the processes of an external launcher, which `evaluate` "
            "cannot keep in step. Use BfclCallback, or build the LLM in one process."
        )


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
        self.prefix_caching = bool(llm.llm_engine.vllm_config.cache_config.enable_prefix_caching)
        self._started = False
        # Our ids of the requests that vLLM is working on, by the names that it knows them under.
        self._open: dict[str, int] = {}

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

    def generate(self, requests: Sequence[Request], until: Until = bool) -> list[Outcome]:
        """Reads no clock: the ranks of one engine must add, step and abort alike."""
        if not self._started:
            self._start()
        named = {f"bfcl-{each.id}": each for each in requests}
        self._abort([name for name in self._open if name not in named])
        for name, request in named.items():
            if name not in self._open:
                self._add(name, request)
        done: dict[int, Outcome] = {}
        # With no request open, a step would wait forever for an engine core in another process.
        while self._open:
            for output in self._llm.llm_engine.step():
                if output.finished and output.request_id in self._open:
                    done[self._open.pop(output.request_id)] = self._completion(output.outputs[0])
            if until(bool(done)):
                break
        return [done.get(each.id) for each in requests]

    def release(self) -> None:
        self._abort(list(self._open))

    def _start(self) -> None:
        if self._llm.llm_engine.is_sleeping():
            raise UsageError("this vLLM is asleep, and would never reply. Call `wake_up` first.")
        # The weights may have changed since it cached those prefixes.
        self._llm.reset_prefix_cache()
        self._started = True

    def _add(self, name: str, request: Request) -> None:
        (prompt,) = self._llm.renderer.render_cmpl([{"prompt_token_ids": request.tokens}])
        # Noted first, so that an interrupt cannot leave a request behind in the engine.
        self._open[name] = request.id
        self._llm.llm_engine.add_request(name, prompt, self._parameters(request))

    def _abort(self, names: list[str]) -> None:
        if names:
            self._llm.llm_engine.abort_request(names)
        for name in names:
            del self._open[name]

    def _parameters(self, request: Request) -> Any:
        from vllm.sampling_params import RequestOutputKind, SamplingParams

        fields = self._llm.model_config.get_diff_sampling_param() | {
            "max_tokens": request.max_tokens,
            "seed": request.seed,
            "stop": list(request.stop),
            "stop_token_ids": list(request.stop_token_ids),
            "skip_special_tokens": False,
            "output_kind": RequestOutputKind.FINAL_ONLY,
        }
        fields |= request.sampling
        if self._returns_masks and fields.get("temperature") == 0:
            fields |= _ONLY_THE_BEST
        return SamplingParams(**fields)

    def _completion(self, output: Any) -> Completion | Fault:
        if output.finish_reason not in ("stop", "length", "repetition"):
            return Fault(f"vLLM gave up on the reply: {output.finish_reason}")
        return Completion(output.text, len(output.token_ids), output.finish_reason != "stop")
