"""The official harness, in a venv of its own, with one model added to its registry."""

import os
import subprocess
import sys
from pathlib import Path

from pytest_bfcl.entries.benchmark.releases import RELEASES

HERE = Path(__file__).parent
# The harness makes file names of a model's name, and takes "FC" in it for the native format.
MODELS = {"native": "bench-FC", "python": "bench"}


def official_python():
    """Made on first use: about 2 GB, and more with a CUDA build of torch."""
    venv = Path(os.environ.get("BFCL_OFFICIAL_VENV", HERE.parent / ".venv-official"))
    python = venv / "bin/python"
    if not (venv / "bin/bfcl").exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        # Its own requirements leave out soundfile, which one of them imports.
        wanted = [f"bfcl-eval=={RELEASES['v4'].package_version}", "soundfile"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
    return python


def official_command(*arguments):
    """`bfcl ARGUMENTS`, or `judge`, which checks the replies on standard input."""
    return [official_python(), HERE / "official_entry.py", *map(str, arguments)]


def official_environment(root, url="http://127.0.0.1:9/v1"):
    """The default URL is never used: judging builds a client, and sends nothing."""
    root.mkdir(parents=True, exist_ok=True)
    given = {"BFCL_PROJECT_ROOT": str(root), "OPENAI_BASE_URL": url, "OPENAI_API_KEY": "unused"}
    return os.environ | given
