"""A release's `bfcl-eval` wheel: downloaded once, hash-checked, and read in place."""

import builtins
import hashlib
import io
import os
import re
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import platformdirs

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.benchmark import bm25
from pytest_bfcl.entries.benchmark.releases import Release, get_release

_DOWNLOAD_SECONDS = 600
# Replacements for what the memory backends import. The file helpers are never called.
_STAND_INS = {
    "rank_bm25": bm25,
    "overrides": SimpleNamespace(final=lambda method: method),
    "bfcl_eval.utils": SimpleNamespace(
        get_directory_structure_by_id=None, is_first_memory_prereq_entry=None, is_memory_prereq=None
    ),
}


class Wheel:
    def __init__(self, release: Release, content: bytes) -> None:
        self.release = release
        self.content = content
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._modules: dict[str, ModuleType] = {}
        self._importing = threading.RLock()

    def read(self, path: str) -> bytes:
        return self._archive.read(f"bfcl_eval/{path}")

    def module(self, name: str) -> ModuleType:
        """Loads a module of the wheel, apart from any installed `bfcl_eval` or other release."""
        if name in self._modules:
            return self._modules[name]
        with self._importing:
            if name not in self._modules:
                self._modules[name] = self._load(name)
            return self._modules[name]

    def _load(self, name: str) -> ModuleType:
        module = ModuleType(f"_bfcl_{self.release.version}_{name.rpartition('.')[2]}")
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        source = self.read(name.replace(".", "/") + ".py")
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))
        return module

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        if name in _STAND_INS:
            return _STAND_INS[name]
        if name.startswith("bfcl_eval."):
            return self.module(name.removeprefix("bfcl_eval."))
        return builtins.__import__(name, *arguments, **keywords)


_opened: dict[str, Wheel] = {}


def cached_path(release: Release) -> Path:
    folder = os.environ.get("PYTEST_BFCL_CACHE") or platformdirs.user_cache_dir("pytest-bfcl")
    return Path(folder, f"bfcl_eval-{release.package_version}-py3-none-any.whl")


def _tell_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def open_wheel(version: str, tell: Callable[[str], None] = _tell_stderr) -> Wheel:
    if version not in _opened:
        release = get_release(version)
        content = _read_cached(release) or _download(release, tell)
        _opened.setdefault(version, Wheel(release, content))
    return _opened[version]


def use_wheel(version: str, content: bytes, origin: str) -> None:
    """Makes this process use a wheel that came from somewhere other than the cache."""
    release = get_release(version)
    if not _is_genuine(release, content):
        raise UsageError(
            f"{origin} is not the wheel of BFCL {version}: its sha256 is not {release.sha256}. "
            f"Get that with `{_pip_command(release)}`, or set {setting('version')}."
        )
    _opened.setdefault(version, Wheel(release, content))


def _pip_command(release: Release) -> str:
    return f"pip download --no-deps bfcl-eval=={release.package_version}"


def _is_genuine(release: Release, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == release.sha256


def _read_cached(release: Release) -> bytes | None:
    try:
        content = cached_path(release).read_bytes()
    except OSError:
        return None
    return content if _is_genuine(release, content) else None


def _download(release: Release, tell: Callable[[str], None]) -> bytes:
    import filelock

    path = cached_path(release)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")):
            if content := _read_cached(release):
                return content
            tell(f"Downloading BFCL {release.version} (2 MB, once) to {path.parent} ...")
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                _pip_download(release, scratch)
                downloaded = Path(scratch, path.name)
                content = downloaded.read_bytes()
                if not _is_genuine(release, content):
                    raise _download_failed(release, f"its sha256 is not {release.sha256}")
                downloaded.replace(path)
                return content
    except OSError as cause:
        raise UsageError(
            f"cannot keep the benchmark in {path.parent}: {cause.strerror}. "
            f"Set PYTEST_BFCL_CACHE to a folder that can be written, or pass {setting('wheel')}."
        ) from None


def _pip_download(release: Release, folder: str) -> None:
    command = [sys.executable, "-m", *_pip_command(release).split()]
    command += ["--only-binary=:all:", "--no-input", "--quiet", "--dest", folder]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_DOWNLOAD_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _download_failed(release, "pip timed out") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["pip failed"]
        raise _download_failed(release, re.sub(r"//[^/@\s]+@", "//", lines[-1]))


def _download_failed(release: Release, why: str) -> UsageError:
    return UsageError(
        f"could not download BFCL {release.version}: {why}. On a machine with a network, run "
        f"`{_pip_command(release)}`, then pass that file as {setting('wheel')}."
    )
