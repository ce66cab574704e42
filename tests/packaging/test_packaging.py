"""The package as users install it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.packaging
CHECKOUT = Path(__file__).parents[2]
OLDEST = ["pytest==8.0.0", "pytest-xdist==3.5.0", "pytest-html==4.1.0", "aiohttp==3.10.*"]
RUN = [
    "--bfcl-model=reference",
    "--bfcl-category=non_python,multi_turn_base,memory_kv",
    "--bfcl-sample=2",
]


def run(*command, cwd=None, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def oldest_python():
    """pyenv puts a name on the path for each version that it has, usable or not."""
    for found in (
        shutil.which("python3.10"),
        *Path.home().glob(".pyenv/versions/3.10.*/bin/python"),
    ):
        if (
            found
            and subprocess.run([found, "-V"], capture_output=True, check=False).returncode == 0
        ):
            return found
    return pytest.skip("needs python3.10")


@pytest.fixture(scope="module", params=["wheel, oldest versions", "git URL"])
def installed(request, tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    if request.param == "git URL":
        if not (CHECKOUT / ".git").exists():
            pytest.skip("needs a git checkout")
        python, wanted = sys.executable, [f"git+{CHECKOUT.as_uri()}"]
    else:
        python, built = oldest_python(), tmp_path_factory.mktemp("dist")
        run(sys.executable, "-m", "build", "--outdir", built, CHECKOUT)
        wanted = [*built.glob("*.whl"), *OLDEST]
    run(python, "-m", "venv", project / ".venv")
    run(project / ".venv/bin/pip", "install", "--quiet", *wanted)
    return project


def test_in_an_empty_folder_with_an_ascii_locale(installed, tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    pytest_there = installed / ".venv/bin/pytest"
    assert "8 passed" in run(pytest_there, *RUN, "--bfcl-out=run", cwd=tmp_path, env=ascii_only)
    gated = run(pytest_there, *RUN, "-n2", "--bfcl-baseline=run", cwd=tmp_path, env=ascii_only)
    assert "Gate passed" in gated
    chinese = ["--bfcl-model=reference", f"--bfcl-cases={CHECKOUT / 'cases/examples.yaml'}"]
    assert "6 passed" in run(pytest_there, *chinese, cwd=tmp_path, env=ascii_only)
    run(installed / ".venv/bin/pytest-bfcl", "report", "run", "-o", "again.html", cwd=tmp_path)
    assert "multi_turn_base" in (tmp_path / "again.html").read_text(encoding="utf-8")


def test_in_a_project_with_its_own_tests_and_settings(installed):
    (installed / "tests").mkdir()
    (installed / "tests/test_own.py").write_text("def test_own(): assert 2 > 1")
    settings = "testpaths = tests\naddopts = --strict-markers\nfilterwarnings = error"
    (installed / "pytest.ini").write_text(f"[pytest]\n{settings}")
    pytest_there = installed / ".venv/bin/pytest"
    assert "1 passed" in run(pytest_there, cwd=installed)
    assert "8 passed" in run(pytest_there, *RUN, cwd=installed)
    # The package lies under .venv/lib/python3, and -k must not see that.
    assert "8 passed" in run(pytest_there, *RUN, "-k", "not python", cwd=installed)


def test_the_base_install_is_small(installed):
    files = (each for each in (installed / ".venv").rglob("*") if not each.is_symlink())
    megabytes = sum(each.stat().st_blocks * 512 for each in files) / 1e6
    print(f"{megabytes:.0f} MB")
    assert megabytes <= 200
    assert not re.search("torch|numpy", run(installed / ".venv/bin/pip", "freeze"))
