"""A trainer that learns new conversations, and keeps what the model knew."""

import random
from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.installation import install_hint

try:
    from trl import SFTConfig, SFTTrainer

    from pytest_bfcl.training.anchors import AnchorBatch
except ModuleNotFoundError as cause:
    raise ImportError(f"AnchoredTrainer needs {cause.name}: {install_hint('trl')}") from cause

from pytest_bfcl.training.lengths import Rows


class AnchoredTrainer(SFTTrainer):  # type: ignore[misc]
    """TRL's `SFTTrainer`, with a KL term towards the starting model on one batch of `anchors`.

    `train_dataset` may be the rows of `conversation_rows` as they are.
    """

    def __init__(
        self,
        model: Any,
        args: Any = None,
        *,
        train_dataset: Any,
        anchors: Sequence[AnchorBatch],
        anchor_weight: float = 8.0,
        **others: Any,
    ) -> None:
        if not anchors or not all(isinstance(each, AnchorBatch) for each in anchors):
            raise UsageError("`anchors` takes what `make_anchors(model, tokenizer)` returns.")
        args = args or SFTConfig(max_length=None)
        _require_room(train_dataset, getattr(args, "max_length", None))
        self._anchors = random.Random(args.seed).sample(anchors, len(anchors))
        self._anchor_weight, self._batches = anchor_weight, 0
        dataset = train_dataset.dataset() if isinstance(train_dataset, Rows) else train_dataset
        super().__init__(model, args, train_dataset=dataset, **others)

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        loss = super().compute_loss(model, inputs, return_outputs, num_items_in_batch)
        if return_outputs or not self.model.training:
            return loss
        ranks, rank = self.accelerator.num_processes, self.accelerator.process_index
        batch = self._anchors[(self._batches * ranks + rank) % len(self._anchors)]
        self._batches += 1
        divergence = batch.divergence(model, self.accelerator.device)
        self._metrics["train"]["anchor_kl"].append(divergence.item())
        # Given the number of tokens, `Trainer` leaves gradient accumulation to the loss.
        steps = 1 if num_items_in_batch is None else self.current_gradient_accumulation_steps
        return loss + self._anchor_weight * divergence / steps


def _require_room(dataset: Any, limit: int | None) -> None:
    if isinstance(dataset, Rows):
        longest = dataset.longest_row
    elif "input_ids" in (getattr(dataset, "column_names", None) or ()) and hasattr(dataset, "data"):
        longest = max(map(len, dataset["input_ids"]))
    else:
        return
    if limit and longest > limit:
        raise UsageError(
            f"`max_length` is {limit:,}, and the longest row has {longest:,} tokens, so right "
            "answers would be cut. Give SFTConfig `max_length=None`."
        )
