"""xdist: the run stays on the controller, and workers ask it over an execnet channel.

Workers need no port, key, case file or disk in common with it. Messages are ASCII JSON.
"""

import base64
import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import pytest

from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import RunAborted
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.wheel import open_wheel, use_wheel
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.generate.twins import Perturbation
from pytest_bfcl.judging.trials import Judged
from pytest_bfcl.plugin.client import Catalog, Collected, RunClient
from pytest_bfcl.plugin.collection import Collection
from pytest_bfcl.plugin.items import Items
from pytest_bfcl.run.run import Run
from pytest_bfcl.storage import codec
from pytest_bfcl.storage.entries import entries_from_json, entries_to_json


def register_item_roles(config: pytest.Config, client: RunClient) -> None:
    config.pluginmanager.register(Collection(config, client), "bfcl-collection")
    items = Items(client)
    config.pluginmanager.register(items, "bfcl-items")
    config.pluginmanager.register(items.fixtures())


def configure_worker(config: pytest.Config) -> None:
    register_item_roles(config, WorkerClient(config.workerinput["bfcl"]))  # type: ignore[attr-defined]


def catalog_message(catalog: Catalog) -> str:
    versions = {catalog.selection.version, *(entry.version for entry in catalog.entries)}
    return dumps(
        vars(catalog)
        | {
            "selection": asdict(catalog.selection),
            "perturbation": asdict(catalog.perturbation),
            "entries": entries_to_json(catalog.entries),
            "wheels": {v: base64.b64encode(open_wheel(v).content).decode() for v in versions},
        }
    )


class WorkerClient:
    def __init__(self, channel: Any) -> None:
        self._channel = channel
        told = self._request("catalog", None)
        for version, content in told.pop("wheels").items():
            use_wheel(version, base64.b64decode(content), "the controller's wheel")
        told["selection"] = Selection(**told["selection"])
        told["perturbation"] = Perturbation(**told["perturbation"])
        told["entries"] = entries_from_json(told["entries"])
        self.catalog = Catalog(**told)

    def _request(self, what: str, about: object) -> Json:
        try:
            self._channel.send(dumps([what, about]))
            answer: Json = json.loads(self._channel.receive())
        except (EOFError, OSError):
            raise RunAborted("the controller is gone") from None
        return answer

    def announce(self, collected: Collected) -> None:
        entries = entries_to_json(collected.entries)
        self._request("collected", vars(collected) | {"entries": entries})

    def judged(self, entry: Entry, scored: bool) -> Judged:
        if scored:
            answer = self._request("judged", entry.id)
        else:
            answer = self._request("converse", entries_to_json([entry]))
        if "ended" in answer:
            raise RunAborted(answer["ended"])
        transcript, verdict = answer["judged"]
        verdict = codec.verdict_from_json(verdict)
        return Judged(codec.transcript_from_json(transcript).with_verdict(entry, verdict), verdict)


def serve_worker(
    channel: Any, catalog: str, run: Run, announce: Callable[[Collected], None]
) -> None:
    """Answers on execnet's thread, or on the run's, so nothing here may wait."""

    def send(text: str) -> None:
        # A worker that has crashed hears nothing more; its successor asks again.
        with suppress(OSError):
            channel.send(text)

    def deliver(future: Future[Judged]) -> None:
        if cause := future.exception():
            send(dumps({"ended": str(cause)}))
        else:
            transcript, verdict = future.result()
            judged = [codec.transcript_to_json(transcript), codec.verdict_to_json(verdict)]
            send(dumps({"judged": judged}))

    def receive(message: str) -> None:
        what, about = json.loads(message)
        if what == "catalog":
            send(catalog)
        elif what == "collected":
            announce(Collected(**about | {"entries": entries_from_json(about["entries"])}))
            send("{}")
        elif what == "judged":
            run.judged(about).add_done_callback(deliver)
        else:
            run.converse(*entries_from_json(about)).add_done_callback(deliver)

    channel.setcallback(receive)
