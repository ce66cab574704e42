"""From a config to the entries to run and the source of their replies. Sends no request."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from pytest_bfcl.agents.agent import Agent
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, get_release
from pytest_bfcl.entries.benchmark.wheel import open_wheel, use_wheel
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.order import natural_order
from pytest_bfcl.entries.selection import Selection, read_ids, require_distinct, shuffled_rank
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.gate.blind import require_can_fail
from pytest_bfcl.gate.floors import require_floors_can_run
from pytest_bfcl.gate.rechecks import is_settled, rechecks_due
from pytest_bfcl.gate.sequential import SequentialGate
from pytest_bfcl.generate.twins import CROWD, Perturbation
from pytest_bfcl.models.in_memory.provider import InMemoryProvider
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profile import IN_PROCESS, Profile
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.run.agent_responder import AgentResponder
from pytest_bfcl.run.baselines import baseline_for, read_rules
from pytest_bfcl.run.checkpoints import CHECKPOINT, one_checkpoint
from pytest_bfcl.run.config import Role, RunConfig, settings_with
from pytest_bfcl.run.live import LiveResponder
from pytest_bfcl.run.replay import ReplayResponder
from pytest_bfcl.run.responder import Responder
from pytest_bfcl.run.settings import storable
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.folder import Manifest, RunFolder
from pytest_bfcl.storage.migrations.runs import is_same_case
from pytest_bfcl.tools.web_search import SearchEngine

_PROFILE_FIELDS = settings_with(Role.PROFILE)


@dataclass(frozen=True)
class PythonInputs:
    """The inputs of a run that are Python objects, and so cannot be settings."""

    formats: Mapping[str, type[Format]] = field(default_factory=dict)
    providers: Mapping[str, type[Provider]] = field(default_factory=dict)
    search: SearchEngine | None = None
    # Each of these takes the place of what the settings would name.
    profile: Profile | None = None
    provider: Provider | None = None
    agent: Agent | None = None
    template: ChatTemplate | None = None
    entries: Sequence[Entry] = ()
    # The rows of a data set.
    rows: Iterable[Mapping[str, Any]] | None = None
    baselines: Sequence[Baseline] = ()
    # pytest's root folder.
    project: Path | None = None

    @property
    def has_objects(self) -> bool:
        """Whether the run has a model or cases that no command could name."""
        model = self.profile or self.provider or self.template or self.agent
        return bool(model) or self.rows is not None or not all(e.official for e in self.entries)

    @property
    def places(self) -> Json:
        start = Path.cwd()
        project = self.project if self.project and start.is_relative_to(self.project) else start
        return {"project": str(project), "start": str(start)}


def make_model(config: RunConfig, inputs: PythonInputs) -> Model:
    if config.model is None:
        raise UsageError(
            f"name a model with {setting('model')}, an agent with {setting('agent')}, or stored "
            f"replies with {setting('replay')}."
        )
    profile = inputs.profile or find_profile(config.model, profiles_file(config))
    changes = {name: value for name, value in config.changed.items() if name in _PROFILE_FIELDS}
    if config.base_url:
        changes["base_url"] = tuple(config.base_url)
    if config.served_name:
        changes |= {"model": config.served_name, "aliases": ()}
    try:
        arguments = (*profile.launch.args, *shlex.split(config.serve_args))
    except ValueError as cause:
        raise UsageError(f"{setting('serve_args')}: {cause}. Quote it as for a shell.") from None
    launch = replace(profile.launch, engine=config.serve or profile.launch.engine, args=arguments)
    profile = replace(profile, launch=launch, **changes)
    serve, provider = bool(config.serve), inputs.provider
    if launch.engine == IN_PROCESS and (serve or not profile.base_url) and not provider:
        serve, provider = False, InMemoryProvider(profile)
    if isinstance(provider, InMemoryProvider):
        profile = provider.adopt(profile, config.changed)
    return Model(profile, inputs.formats, inputs.providers, serve, provider, inputs.template)


def make_responder(config: RunConfig, inputs: PythonInputs) -> LiveResponder:
    if not config.agent:
        return LiveResponder(make_model(config, inputs), inputs.search)
    agent = inputs.agent or Agent(config.agent, inputs.places["start"])
    return AgentResponder(agent, config, inputs.search)


def profiles_file(config: RunConfig) -> Path | None:
    return Path(config.profiles) if config.profiles else None


def own_cases(
    config: RunConfig,
    inputs: PythonInputs,
    note: Callable[[str], None],
    version: str,
    left_out: dict[str, list[str]] | None = None,
) -> list[Entry]:
    """Also opens the release, which own cases and replays may lean on."""
    if config.wheel:
        try:
            use_wheel(version, Path(config.wheel).read_bytes(), config.wheel)
        except OSError as cause:
            raise UsageError(f"{setting('wheel')}: {config.wheel}: {cause.strerror}.") from None
    open_wheel(version)
    given: list[Any] = [*config.cases, *([] if inputs.rows is None else [inputs.rows])]
    if not given:
        return []
    from pytest_bfcl.entries.own import load_cases

    return [
        entry
        for cases in given
        for entry in load_cases(cases, version, note, config.columns, left_out)
    ]


def make_selection(config: RunConfig, version: str) -> Selection:
    ids = () if config.resume else read_ids(config.ids)
    narrowing = (ids, config.sample, config.seed, config.shard)
    return Selection(version, config.category, *narrowing, config.live_apis, config.compare)


def make_perturbation(config: RunConfig) -> Perturbation:
    return Perturbation(list(dict.fromkeys(config.perturb)), config.seed, config.crowd or CROWD)


class Plan:
    """`entries` are those to run, in running order. A front may `choose` others before the run."""

    def __init__(self, config: RunConfig, inputs: PythonInputs) -> None:
        self.config = config
        self.warnings: list[str] = []
        self.rules, self._baselines = read_rules(config, inputs.baselines)
        self.baseline: Baseline | None = None
        self.responder: Responder
        self.model: Model | None = None
        default, selected, twins = None, {}, {}
        self.perturbation, options = make_perturbation(config), storable(config)
        options |= {"objects": True} if inputs.has_objects else {}
        options |= {} if inputs.rows is None else {"rows": True}
        left_out: dict[str, list[str]] = {}
        load_own = partial(own_cases, config, inputs, self.warnings.append, left_out=left_out)
        if config.replay:
            self.responder = replay = ReplayResponder(config, load_own, inputs.formats)
            version, own = replay.version, replay.own
            default, selected = replay.categories, replay.selected
            self.perturbation, twins = replay.perturbation, replay.twins
            options |= replay.twin_options
        else:
            self.responder = live = make_responder(config, inputs)
            self.model = live.model
            version = config.version or next((e.version for e in inputs.entries), DEFAULT_VERSION)
            own = load_own(version)
        self.selection = make_selection(config, version)
        settings: Json = self.responder.settings | {
            "version": version,
            "live_apis": config.live_apis,
        }
        # A replayed run keeps its repeats.
        self.repeats: int = config.repeat or settings.get("repeat", 1)
        if self.repeats > 1 or "repeat" in settings:
            if config.replay and self.repeats > settings.get("repeat", 1):
                raise UsageError(f"the recording has fewer repeats. Leave {setting('repeat')} out.")
            settings["repeat"] = self.repeats
        self.responder.ends_early = config.stop_early
        if config.resume:
            self._resume(RunFolder(Path(config.resume)), settings, [*own, *inputs.entries])
            return
        given = inputs.entries
        self.candidates = [*given, *own] if given else self.selection.candidates(own, default)
        sizes = dict(Counter(entry.category for entry in self.candidates))
        sizes |= {e.category: len(load_category(version, e.category)) for e in given if e.official}
        # A replayed run that was a sample stays that sample.
        chosen = {category: set(ids) for category, ids in selected.items() if not config.ids}
        offered = [e for e in self.candidates if e.id in chosen.get(e.category, [e.id])]
        narrowed = self.selection.narrow(offered)
        self.entries = self.perturbation.added_to(narrowed, self.selection, twins)
        self.manifest = Manifest(
            settings,
            options,
            sizes=sizes,
            prices=self.responder.prices,
            served=self.responder.served,
            places=inputs.places,
            left_out=left_out,
        )
        if config.shard:
            whole = replace(self.selection, shard=None).narrow(offered)
            named = [[entry.id, entry.official or case_digest(entry)] for entry in whole]
            self.manifest = replace(self.manifest, selection_digest=digest(named))

    def _resume(self, folder: RunFolder, settings: Json, own: list[Entry]) -> None:
        self.manifest = folder.manifest()
        _require_unchanged(self.manifest.settings, settings)
        if isinstance(self.responder, LiveResponder):
            self.responder.model.served_before = self.manifest.served
        # Own cases are read afresh, so that the run sees if one has changed.
        stored = self.manifest.options
        files = stored.get("case_files") or stored.get("paths", ())
        files = [each for each in files if each.endswith((".yaml", ".yml")) and Path(each).exists()]
        # pytest collects those files again, and then tells what was left out of them.
        own += own_cases(
            RunConfig(cases=files), PythonInputs(), lambda _: None, settings["version"]
        )
        fresh = {entry.id: entry for entry in self.selection.compared(own)}
        fresh = {each.id: each for each in folder.own_cases_for_today()} | fresh
        self.entries = [fresh.get(each.id, each) for each in folder.entries(self.manifest)]
        self.candidates = self.entries

    def choose(self, entries: Sequence[Entry], sizes: Mapping[str, int]) -> None:
        """Settles what is run. `sizes` are those of categories that the front found by itself."""
        require_distinct(entries)
        if self.config.resume:
            self._require_same_entries(RunFolder(Path(self.config.resume)), entries)
        self.entries = list(entries)
        if self.config.stop_early:
            self.entries.sort(key=lambda entry: running_rank(entry.id, self.config.seed))
        names = (*self.manifest.sizes, *sizes, *TWIN_CATEGORIES)
        selected: dict[str, list[str]] = {name: [] for name in names}
        for entry in sorted(entries, key=lambda each: natural_order(each.id)):
            selected[entry.category].append(entry.id)
        self.manifest = replace(
            self.manifest,
            selected={name: ids for name, ids in selected.items() if ids},
            sizes={**self.manifest.sizes, **sizes},
            format_version=FORMAT_VERSION,
        )

    def in_reading_order(self) -> dict[str, Entry]:
        known = {entry.id: entry for entry in self.entries}
        return {each: known[each] for ids in self.manifest.selected.values() for each in ids}

    def _require_same_entries(self, folder: RunFolder, entries: Sequence[Entry]) -> None:
        before = {each for ids in self.manifest.selected.values() for each in ids}
        if differing := before ^ {entry.id for entry in entries}:
            raise UsageError(
                f"{setting('resume')} finishes the {len(before):,} entries that the run selected, "
                f"and this one selects others ({min(differing)}, for one). Leave the selection out."
            )
        stored = {each.id: each for each in folder.own_cases()}
        for entry in (each for each in entries if not each.official):
            was = stored.get(entry.id)
            if not (was and is_same_case(was, entry, self.manifest.format_version)):
                raise UsageError(
                    f"{setting('resume')}: the case {entry.id} has changed. Start a new run."
                )

    def prepare_gate(self, runnable: Sequence[Entry]) -> SequentialGate | None:
        """Refuses a gate that cannot decide. Returns the test that may stop the run early."""
        gate, release = self.rules.gate, get_release(self.selection.version)
        if gate:
            require_floors_can_run(gate, release, runnable)
        self.baseline = baseline_for(runnable, release.version, self._baselines)
        if gate and runnable:
            require_can_fail(gate, release, runnable, self.baseline, self.repeats)
        if gate and self.baseline and gate.stop_early:
            return SequentialGate(gate, release, self.entries, self.baseline)
        return None

    def rechecks(self, entry: Entry, verdict: Verdict) -> range:
        """The repeats with which the entry is asked again, to see whether this verdict lasts."""
        if not (self.model and entry.is_own):
            return range(0)
        is_saved = bool(self.config.save_baseline)
        if is_saved and self._saves_over_baseline and self.baseline:
            is_saved = not is_settled(entry, verdict, self.baseline)
        size = self.manifest.sizes.get((entry.twin or entry).category, 0)
        due = rechecks_due(entry, verdict, self.baseline, is_saved, size)
        return range(self.repeats, self.repeats + due)

    @cached_property
    def _saves_over_baseline(self) -> bool:
        paths = (self.config.save_baseline or "", *self.config.baseline)
        return not self.config.accept_drop and len({Path(each).resolve() for each in paths}) == 1

    def require_same_model(self, folder: RunFolder | None) -> None:
        """Some of what decides the replies is known only once the model has been reached."""
        if not isinstance(self.responder, LiveResponder):
            return
        named = [("the run so far", self.manifest.served.get(CHECKPOINT))]
        named += [
            (each.get("url", "the server"), each.get("root")) for each in self.responder.servers
        ]
        root = one_checkpoint(named)
        served = self.responder.model.served | ({CHECKPOINT: root} if root else {})
        _require_unchanged(self.manifest.served, self.manifest.served | served)
        self.manifest = replace(self.manifest, served=self.manifest.served | served)
        if folder and served:
            folder.write_manifest(self.manifest)

    def open_folder(self, parent: Path | None) -> RunFolder | None:
        if self.config.resume:
            return RunFolder(Path(self.config.resume)).lock()
        if self.config.out:
            return RunFolder.create(Path(self.config.out))
        return RunFolder.create_under(parent, self.manifest.settings["model"]) if parent else None


def running_rank(entry_id: str, seed: int) -> bytes:
    """The random order of a run that may stop early."""
    return shuffled_rank(entry_id, f"order {seed}")


def _require_unchanged(stored: Json, settings: Json) -> None:
    for name, before in stored.items():
        if json.dumps(settings.get(name), sort_keys=True) != json.dumps(before, sort_keys=True):
            raise UsageError(
                f"{setting('resume')}: the run had {name} {before!r}, and this one has "
                f"{settings.get(name)!r}. Use the same settings, or start a new run."
            )
