"""A hint for a missing extra fits the way in which the package was installed."""

import json
from types import SimpleNamespace

import pytest

from pytest_bfcl.core.installation import install_hint

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc"}}


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        ({"url": "CLONE", "dir_info": {}}, '"CLONE[mcp]"'),
        ({"url": "CLONE", "dir_info": {"editable": True}}, '-e "CLONE[mcp]"'),
        ({"url": "CLONE/a.whl", "archive_info": {}}, '"CLONE/a.whl[mcp]"'),
        ({"url": "CLONE/gone.whl", "archive_info": {}}, '"pytest-bfcl[mcp]"'),
        ({"url": "https://h.test/a.whl"}, '"pytest-bfcl[mcp] @ https://h.test/a.whl"'),
        ({"url": "https://token@h.test/r"} | GIT, '"pytest-bfcl[mcp] @ git+https://h.test/r@abc"'),
        ({"url": "ssh://git@h.test/r"} | GIT, '"pytest-bfcl[mcp] @ git+ssh://git@h.test/r@abc"'),
        (None, '"pytest-bfcl[mcp]"'),
    ],
)
def test_the_hint(monkeypatch, tmp_path, origin, wanted):
    (clone := tmp_path / "my clone").mkdir()
    (clone / "a.whl").touch()
    recorded = origin and json.dumps(origin).replace("CLONE", clone.as_uri())
    installed = SimpleNamespace(read_text=lambda name: recorded)
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: installed)
    assert install_hint("mcp") == f"run `pip install {wanted.replace('CLONE', str(clone))}`"
