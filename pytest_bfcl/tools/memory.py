"""The release's memory backends, with their content handed on as a value instead of as files."""

import importlib.util
import json
import threading
from functools import cache, lru_cache
from typing import Any

from pytest_bfcl.core.errors import RunAborted
from pytest_bfcl.core.records import Backend, Json
from pytest_bfcl.entries.benchmark.official import prompt_texts
from pytest_bfcl.tools.official import backend_module

VECTOR_BACKEND = "MemoryAPI_vector"
_STORES = ("core_memory", "archival_memory", "memory")
_ENCODING = threading.Lock()


def is_memory(backend: Backend) -> bool:
    return backend.name.startswith("MemoryAPI_")


def has_vector_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("sentence_transformers", "faiss"))


class _RememberingEncoder:
    """Embeds each text once, however many questions load the memory that holds it."""

    def __init__(self, encoder: Any) -> None:
        self._encoder = encoder
        self._vector = lru_cache(maxsize=20_000)(self._encode)

    def _encode(self, text: str) -> Any:
        return self._encoder.encode([text], normalize_embeddings=True, show_progress_bar=False)[0]

    def encode(self, texts: list[Any], **options: Any) -> Any:
        with _ENCODING:
            if texts and all(isinstance(text, str) for text in texts):
                return [self._vector(text) for text in texts]
            return self._encoder.encode(texts, **options)


@cache
def _vector_module(version: str) -> Any:
    try:
        module = backend_module(version, VECTOR_BACKEND)
    except Exception as cause:
        raise RunAborted(
            f"memory_vector could not load its embedding model: {cause}. Make "
            "sentence-transformers/all-MiniLM-L6-v2 available, or leave the category out."
        ) from None
    module.ENCODER = _RememberingEncoder(module.ENCODER)
    return module


def open_memory(version: str, backend: Backend, content: str | None) -> Any:
    """`content` is what `save_memory` returned; None for an empty memory."""
    if backend.name == VECTOR_BACKEND:
        with _ENCODING:
            module = _vector_module(version)
    else:
        module = backend_module(version, backend.name)
    memory = getattr(module, backend.name)()
    memory._prepare_snapshot = lambda _: content and json.loads(content)
    memory._load_scenario({})
    return memory


def save_memory(memory: Any) -> str:
    stores: Json = {name: getattr(memory, name) for name in _STORES if hasattr(memory, name)}
    return json.dumps(stores, default=lambda store: store.export())


def memory_instruction(version: str, backend: Backend, memory: Any) -> str:
    texts = prompt_texts(version)
    template: str = (
        texts.MEMORY_BACKEND_INSTRUCTION_CORE_ARCHIVAL
        if hasattr(memory, "core_memory")
        else texts.MEMORY_BACKEND_INSTRUCTION_UNIFIED
    )
    return template.format(
        scenario_setting=texts.MEMORY_AGENT_SETTINGS[backend.config["scenario"]],
        memory_content=memory._dump_core_memory_to_context(),
    )
