"""Joins the run folders of all shards into one run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.entries.order import natural_order
from pytest_bfcl.gate.blind import require_can_fail
from pytest_bfcl.gate.floors import require_floors_can_run
from pytest_bfcl.run.baselines import baseline_for, read_rules
from pytest_bfcl.run.checkpoints import CHECKPOINT, one_checkpoint, roots
from pytest_bfcl.run.config import Role, RunConfig, settings_with
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.folder import PYTEST_SELECTING
from pytest_bfcl.storage.migrations.judging import alike

# Paths may differ from machine to machine, and the digest of the selection stands for them.
_SELECTING = sorted({*settings_with(Role.SELECTS), *PYTEST_SELECTING} - {"cases", "ids", "shard"})


def _what_must_agree(shard: FinishedRun) -> Json:
    options = shard.manifest.options
    selecting = {name: options.get(name) or None for name in _SELECTING}
    whole = {"number of shards": options["shard"][1]}
    # Each format has a digest of its own, so shards of two are only checked for overlaps.
    whole[f"selection (format {shard.manifest.format_version})"] = shard.manifest.selection_digest
    served = {name: value for name, value in shard.manifest.served.items() if name != CHECKPOINT}
    return shard.settings | served | selecting | whole


def _require_one_whole(shards: Sequence[tuple[Path, FinishedRun]]) -> None:
    # Each value, and the first shard that had it. An older release may not have recorded it.
    agreed: Json = {}
    seen: dict[int, Path] = {}
    for path, shard in shards:
        if "shard" not in shard.manifest.options:
            raise UsageError(f"{path} is no shard: it was run without {setting('shard')}.")
        for name, value in _what_must_agree(shard).items():
            before, other = agreed.setdefault(name, (value, path))
            if value != before:
                raise UsageError(
                    f"{path} and {other} are not shards of one run: their {name} differs "
                    f"({value!r} and {before!r})."
                )
        index, count = shard.manifest.options["shard"]
        if index in seen:
            raise UsageError(f"{seen[index]} and {path} are both shard {index}. Leave one out.")
        seen[index] = path
        if not shard.complete:
            raise UsageError(
                f"the shard in {path} is unfinished: run pytest {setting('resume', path)}"
            )
    if doubled := [
        key for key, n in Counter(e for _, s in shards for e in s.entries).items() if n > 1
    ]:
        raise UsageError(f"these are not shards of one run: two of them have {doubled[0]}.")
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in seen]:
        raise UsageError(f"missing shards: {', '.join(missing)}. Name their folders too.")


def merge(paths: Sequence[Path], config: RunConfig) -> FinishedRun:
    """Only the gate's settings of `config` count. The run that is returned has no folder yet."""
    rules, baselines = read_rules(config)
    shards = [FinishedRun.read(path) for path in paths]
    _require_one_whole(list(zip(paths, shards, strict=True)))
    one_checkpoint(
        (str(path), root)
        for path, shard in zip(paths, shards, strict=True)
        for root in (shard.manifest.served.get(CHECKPOINT), *roots(shard.ending.servers))
    )
    shards = alike(shards)
    first = shards[0]
    sizes = {name: size for shard in shards for name, size in shard.manifest.sizes.items()}
    rank = {name: index for index, name in enumerate({**sizes, **dict.fromkeys(TWIN_CATEGORIES)})}
    verdicts = sorted(
        (verdict for shard in shards for verdict in shard.verdicts),
        key=lambda each: (rank[each.category], natural_order(each.id)),
    )
    known = {key: entry for shard in shards for key, entry in shard.entries.items()}
    entries = {each.id: known[each.id] for each in verdicts}
    judged = [entries[each.id] for each in verdicts if each.status != "skipped"]
    if rules.gate:
        require_floors_can_run(rules.gate, first.release, judged)
    baseline = baseline_for(judged, first.release.version, baselines)
    if rules.gate and judged:
        require_can_fail(rules.gate, first.release, judged, baseline, first.repeats)
    selected = defaultdict(list)
    for each in verdicts:
        selected[each.category].append(each.id)
    options = {name: value for name, value in first.manifest.options.items() if name != "shard"}
    manifest = replace(
        first.manifest,
        options=options,
        selected=dict(selected),
        sizes=sizes,
        format_version=FORMAT_VERSION,
    )
    transcripts = {key: each for shard in shards for key, each in shard.transcripts.items()}
    ending = replace(
        rules,
        servers=[server for shard in shards for server in shard.ending.servers],
        warnings=list(dict.fromkeys(each for shard in shards for each in shard.ending.warnings)),
        seconds=max(shard.ending.seconds for shard in shards),
    )
    trials = {key: each for shard in shards for key, each in shard.trials.items()}
    whole = FinishedRun(None, manifest, ending, entries, verdicts, transcripts, baseline, trials)
    return whole.with_losses_to_new_rules()
