"""Reads the manual's pages, and runs their commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))}
_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def files(page):
    """The examples that the page tells its reader to save, by their names."""
    return {name: text for name, _, text in _BLOCK.findall(text_of(page)) if name}


def blocks(page, language):
    """The other examples. Those in `text` need a GPU, a key or the network, or are output."""
    found = _BLOCK.findall(text_of(page))
    return [text for name, written_in, text in found if written_in == language and not name]


def save_files(page, folder):
    for name, text in files(page).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def example(page, name):
    return files(page)[name]


def shell(script, folder, **variables):
    path = os.pathsep.join([str(folder), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path} | variables
    return subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
