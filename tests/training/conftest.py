import importlib.util
import os
from pathlib import Path

import pytest

# Threads that wait for each other make these tiny models many times slower on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# `make test-training` installs what these tests need. Making rows needs none of it.
if not all(map(importlib.util.find_spec, ("torch", "transformers", "peft", "trl"))):
    found = Path(__file__).parent.glob("test_*.py")
    collect_ignore = [each.name for each in found if each.name != "test_training_rows.py"]


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    """A folder with a tiny model that has learnt to answer `tiny.CASES`."""
    import tiny

    folder = tmp_path_factory.mktemp("checkpoint")
    trainer = tiny.trainer(folder, max_steps=150, learning_rate=5e-3)
    trainer.train()
    trainer.save_model()
    return folder
