"""Every use of TRL's private names, each with a check that can be made before the training.

TRL has no public way for a `rollout_func` to sample from transformers, sharded or not.
"""

import inspect
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.installation import install_hint

# As in the extra `trl`. A release outside it is refused only if it does not fit.
TESTED = ">=1.20,<1.22"
_SAMPLER = "_generate_single_turn"
_ASLEEP = "_llm_weights_sleeping"


def _misfit(task: str, cause: str) -> UsageError:
    import trl

    return UsageError(
        f"TRL {trl.__version__} cannot be used for {task}: {cause}. "
        f"To get a tested one (trl{TESTED}, for Python 3.11 or later), {install_hint('trl')}."
    )


def _sampler_arguments(prompts: list[list[int]]) -> dict[str, Any]:
    """By name, since releases add, drop and reorder them."""
    from trl import GRPOTrainer

    task = "multi-turn rollouts"
    if not hasattr(GRPOTrainer, _SAMPLER):
        raise _misfit(task, f"its GRPOTrainer has no `{_SAMPLER}` to sample with")
    _, *parameters = inspect.signature(getattr(GRPOTrainer, _SAMPLER)).parameters.values()
    taken = [each.name for each in parameters]
    # Without `num_generations`, a vLLM server is sent only the first prompt of each group.
    needed = {"prompt_ids": prompts, "num_generations": 1}
    known = needed | {"images": None, "multimodal_fields": {}}
    for name in needed:
        if name not in taken:
            raise _misfit(task, f"its `GRPOTrainer.{_SAMPLER}` takes no `{name}`")
    for each in parameters:
        variadic = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if each.name not in known and each.default is each.empty and not variadic:
            raise _misfit(task, f"its `GRPOTrainer.{_SAMPLER}` needs an unknown `{each.name}`")
    return {name: value for name, value in known.items() if name in taken}


def check_sampling() -> None:
    _sampler_arguments([])


def sample(
    trainer: Any, prompts: list[list[int]]
) -> tuple[list[list[int]], list[list[float]] | None]:
    """One completion for each prompt. Only vLLM gives log-probabilities."""
    completions, logprobs, *_ = getattr(trainer, _SAMPLER)(**_sampler_arguments(prompts))
    return completions, logprobs


def check_sleeping(vllm: Any) -> None:
    """`vllm` is a trainer's `vllm_generation`."""
    if vllm.enable_sleep_mode and not (hasattr(vllm, "sleep") or hasattr(vllm, _ASLEEP)):
        raise _misfit(
            "an evaluation with `vllm_enable_sleep_mode`",
            "it cannot be told that its vLLM was put to sleep and has lost the weights",
        )


def put_to_sleep(vllm: Any) -> None:
    """That discards the weights, so TRL must know to send them again before it generates."""
    if hasattr(vllm, "sleep"):
        vllm.sleep()
    else:
        # TRL 1.20 has no method for it.
        vllm.llm.sleep(level=2)
        setattr(vllm, _ASLEEP, True)


def completion_limit(log_metric: object) -> int | None:
    """A reward is not handed its trainer, but `log_metric` is a method of it."""
    settings = getattr(getattr(log_metric, "__self__", None), "args", None)
    return getattr(settings, "max_completion_length", None)
