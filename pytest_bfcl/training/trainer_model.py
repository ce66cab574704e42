"""Finds what generates for a trainer: its colocated vLLM, or else the model that it trains."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.models.in_memory.engine import Engine
from pytest_bfcl.models.in_memory.loading import engine_of
from pytest_bfcl.models.in_memory.transformers_engine import refuse_sharded
from pytest_bfcl.models.in_memory.vllm_engine import VllmEngine
from pytest_bfcl.training.trl_internals import check_sleeping, put_to_sleep


class TrainerModel:
    def __init__(self, trainer: Any, tokenizer: Any) -> None:
        self._trainer = trainer
        self.tokenizer = trainer.processing_class if tokenizer is None else tokenizer
        if self.tokenizer is None:
            raise UsageError(
                "the trainer has no tokenizer. Give it one as `processing_class`, or give the "
                "callback one as `tokenizer`."
            )
        vllm = getattr(trainer, "vllm_generation", None)
        self._vllm = vllm if getattr(vllm, "mode", None) == "colocate" else None
        self.group_size: int = self._vllm.tensor_parallel_size if self._vllm else 1
        if self._vllm:
            check_sleeping(self._vllm)
        elif _will_shard(trainer):
            raise refuse_sharded()

    def engine(self) -> Engine:
        if self._vllm:
            return VllmEngine(self._vllm.llm, self.tokenizer)
        engine = engine_of(self._trainer.model, self.tokenizer)
        assert engine
        # Loaded once, if it was given as a folder or hub id.
        self.tokenizer = engine.tokenizer
        return engine

    @contextmanager
    def ready(self) -> Iterator[Engine]:
        """Every rank enters this: vLLM is given the current weights, which may need gathering."""
        engine, vllm = self.engine(), self._vllm
        if vllm:
            vllm.sync_weights()
            if vllm.enable_sleep_mode:
                vllm.llm.wake_up(tags=["kv_cache"])
        try:
            yield engine
        finally:
            engine.release()
            if vllm and vllm.enable_sleep_mode:
                put_to_sleep(vllm)


def _will_shard(trainer: Any) -> bool:
    """The weights themselves show it only once the training has begun."""
    state = trainer.accelerator.state
    parallelism = getattr(state, "parallelism_config", None)
    return bool(
        trainer.is_fsdp_enabled
        or trainer.is_fsdp_xla_enabled
        or (trainer.is_deepspeed_enabled and state.deepspeed_plugin.zero_stage == 3)
        or (parallelism and parallelism.total_size > parallelism.dp_replicate_size)
    )
