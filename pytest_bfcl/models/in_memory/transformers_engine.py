"""A transformers or PEFT model, in batches that fit its device's memory."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from pytest_bfcl.core.errors import Fault, RunAborted, UsageError, unknown_name
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.in_memory.abilities import Abilities, abilities_of
from pytest_bfcl.models.in_memory.cpu_linear import fast_linear_layers
from pytest_bfcl.models.in_memory.engine import Engine, Outcome, Request, Until, text_tokenizer
from pytest_bfcl.models.in_memory.packed_decoder import PackedDecoder, device_of
from pytest_bfcl.models.in_memory.padded_decoder import generate_padded, left_padded
from pytest_bfcl.models.in_memory.rows import Row
from pytest_bfcl.models.in_memory.sampling import SAMPLING_FIELDS, Sampler, without_adapter
from pytest_bfcl.models.in_memory.store import empty_gpu_cache

# The cache of keys and values starts at this size, and grows as it is needed. Off a GPU, it grows
# only for a large model, to half of what the weights take.
_FIRST_BYTES = 900_000_000
_SHARE_OF_FREE_GPU_MEMORY = 0.5
# Enough for some forty of BFCL's conversations, or for hundreds of single turns.
_MOST_CACHED_TOKENS = 200_000
# A pass on a GPU takes about as long for one reply as for many.
_CONVERSATIONS_ON_A_GPU = 256
_FEWEST_TOKENS_PER_PASS = 128
# A padded batch hands its replies over together, and a CPU gains little from a larger one.
_PADDED_ROWS_ON_A_CPU = 8
_ROOM_FOR_A_REPLY = 256


def refuse_sharded() -> UsageError:
    return UsageError(
        "the model's weights are sharded (FSDP, ZeRO-3 or tensor parallelism), so no process can "
        "generate by itself. Save a checkpoint and evaluate that in a process of its own, with "
        f"{setting('serve', 'vllm')} or {setting('serve', 'in-process')}. With GRPO, a colocated "
        "vLLM works too."
    )


class TransformersEngine(Engine):
    library = "transformers"

    def __init__(self, model: Any, tokenizer: Any) -> None:
        if any(map(_is_shard, model.parameters())):
            raise refuse_sharded()
        self._model = model = _unwrapped(model)
        if not hasattr(model, "generate") or model.config.is_encoder_decoder:
            raise UsageError(
                f"a {type(model).__name__} is no causal language model. "
                "Load the checkpoint with AutoModelForCausalLM."
            )
        self.tokenizer = tokenizer
        self.name = model.config.name_or_path or type(model).__name__
        config = model.config.get_text_config()
        self.context_length = getattr(config, "max_position_embeddings", None)
        self._device = device_of(model)
        if self._device.type == "cuda":
            self.concurrency = _CONVERSATIONS_ON_A_GPU
        self._modes = ExitStack()
        self._sampler: Sampler | None = None
        self._abilities: Abilities | None = None
        self._packed: PackedDecoder | None = None
        self._cache_tokens = 0
        # The unfinished requests, by their ids.
        self._rows: dict[int, Row] = {}
        # The order in which conversations and single prompts were first seen.
        self._order: dict[str | int, int] = {}

    def check(self, sampling: Json) -> None:
        for name in sampling.keys() - SAMPLING_FIELDS:
            known = [*SAMPLING_FIELDS, "seed", "stop"]
            raise UsageError(unknown_name("sampling field for a model in memory:", name, known))

    def generate(self, requests: Sequence[Request], until: Until = bool) -> list[Outcome]:
        done: dict[int, Outcome] = {}
        with torch.no_grad(), fast_linear_layers(self._model), _without_cudnn_attention():
            abilities = self._abilities or self._start()
            self._rows = {each.id: self._rows.get(each.id) or self._row(each) for each in requests}
            while self._rows:
                rows = sorted(self._rows.values(), key=lambda row: self._order[row.request.owner])
                if not self._step(rows, abilities) and not self._ask_for_less(rows):
                    size = len(rows[0].request.tokens)
                    done[rows[0].request.id] = Fault(
                        f"out of memory on one prompt of {size:,} tokens"
                    )
                    # The limits that it brought down say nothing about shorter prompts.
                    self._start()
                done |= {key: row.completion for key, row in self._rows.items() if row.completion}
                self._rows = {key: row for key, row in self._rows.items() if key not in done}
                if self.cancelled:
                    raise RunAborted("the run has ended")
                if until(bool(done)):
                    break
        return [done.get(each.id) for each in requests]

    def _start(self) -> Abilities:
        self._packed = None
        if not self._abilities:
            # Once for the evaluation: on a GPU, switching takes a good part of a pass's time.
            self._modes.enter_context(_in_eval_mode(self._model))
        abilities = self._abilities = self._abilities or abilities_of(self._model)
        size = abilities.bytes_per_token
        spare = _spare_bytes(self._model, self._device)
        self._cache_tokens = min(spare // size, _MOST_CACHED_TOKENS)
        if abilities.attention:
            self._packed = PackedDecoder(
                self._model,
                abilities.attention,
                first_tokens=_FIRST_BYTES // size,
                cache_tokens=self._cache_tokens,
                longest=abilities.longest_shared,
            )
        return abilities

    def _row(self, request: Request) -> Row:
        follows = request.owner in self._order
        self._order.setdefault(request.owner, len(self._order))
        if not (self._sampler and self._sampler.fits(request)):
            self._sampler = Sampler(self._model, request)
        defaults = self._model.generation_config
        return Row(request, self._sampler, defaults, text_tokenizer(self.tokenizer), follows)

    def _step(self, rows: list[Row], abilities: Abilities) -> bool:
        """False if memory ran out. It is free again only once the exception is gone."""
        try:
            if long := [row for row in rows if len(row.tokens) > abilities.longest_shared]:
                self._generate_whole(long[:1])
            elif self._packed:
                self._packed.step(rows)
            else:
                self._generate_whole(self._padded_batch(rows, abilities))
        except RuntimeError as cause:
            said = str(cause).lower()
            if "out of memory" not in said and "allocate memory" not in said:
                raise
            return False
        return True

    def _padded_batch(self, rows: list[Row], abilities: Abilities) -> list[Row]:
        """The first row, and those that fit beside it with little padding."""
        first, longest = rows[0], abilities.longest_shared
        width = len(first.tokens)
        if not abilities.pads or width + first.request.max_tokens > longest:
            return [first]
        alike = [
            row
            for row in rows
            if width / 2 - _ROOM_FOR_A_REPLY < len(row.tokens) <= width + _ROOM_FOR_A_REPLY
            and width + _ROOM_FOR_A_REPLY + row.request.max_tokens <= longest
        ]
        most = self._cache_tokens // (width + 2 * _ROOM_FOR_A_REPLY)
        most = min(most, _PADDED_ROWS_ON_A_CPU) if self._device.type == "cpu" else most
        return alike[:most] or [first]

    def _generate_whole(self, rows: list[Row]) -> None:
        """Starts the rows afresh, so that their replies are those of `generate` alone."""
        fresh = {row.request.id: self._row(row.request) for row in rows}
        self._rows |= fresh
        # Dynamic rope remembers the longest sequence so far, until it sees a short one.
        without_adapter(self._model)(**left_padded([[0]], self._device), use_cache=False)
        generate_padded(self._model, self._device, list(fresh.values()), lambda: self.cancelled)

    def _ask_for_less(self, rows: list[Row]) -> bool:
        """False if the first row had all the memory, in the smallest passes."""
        before, per_pass = self._cache_tokens, 0
        self._cache_tokens = max(before // 2, len(rows[0].tokens))
        if packed := self._packed:
            per_pass = packed.tokens_per_pass
            packed.tokens_per_pass = max(per_pass // 2, _FEWEST_TOKENS_PER_PASS)
            packed.reset(self._cache_tokens)
        empty_gpu_cache(self._device)
        return self._cache_tokens < before or per_pass > _FEWEST_TOKENS_PER_PASS

    def release(self) -> None:
        self._abilities, self._packed, self._sampler = None, None, None
        self._rows, self._order = {}, {}
        self._modes.close()
        empty_gpu_cache(self._device)


def _is_shard(parameter: Any) -> bool:
    """The marks of DeepSpeed, of the first FSDP, and of a DTensor."""
    marks = ("ds_id", "_fsdp_flattened", "_is_flat_param", "device_mesh")
    return any(hasattr(parameter, mark) for mark in marks)


def _unwrapped(model: Any) -> Any:
    """Without the wrappers of data parallelism and of `torch.compile`."""
    inner = dict(model.named_children())
    if len(inner) == 1 and inner.keys() & {"module", "_orig_mod"}:
        return _unwrapped(*inner.values())
    return model


@contextmanager
def _in_eval_mode(model: Any) -> Iterator[None]:
    """Which also suspends gradient checkpointing. Each module gets its own mode back."""
    modes = [(module, module.training) for module in model.modules()]
    model.eval()
    try:
        yield
    finally:
        model.train(modes[0][1])
        for module, training in modes:
            module.training = training


@contextmanager
def _without_cudnn_attention() -> Iterator[None]:
    """It makes a new plan for each shape, and nearly every pass has a new one."""
    enabled = torch.backends.cuda.cudnn_sdp_enabled()
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        torch.backends.cuda.enable_cudnn_sdp(enabled)


def _spare_bytes(model: Any, device: Any) -> int:
    if device.type != "cuda":
        return max(_FIRST_BYTES, sum(int(each.nbytes) for each in model.parameters()) // 2)
    idle = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return int((torch.cuda.mem_get_info(device)[0] + idle) * _SHARE_OF_FREE_GPU_MEMORY)
