"""Says how to add an extra, in the way that this package itself was installed."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_NAME = "pytest-bfcl"


def _requirement(extra: str, origin: dict[str, object]) -> str:
    """`origin` is what an installer records in `direct_url.json`."""
    url, named = str(origin.get("url", "")), f"{_NAME}[{extra}]"
    if isinstance(vcs := origin.get("vcs_info"), dict):
        return f"{named} @ {vcs['vcs']}+{url}@{vcs['commit_id']}"
    if url and not url.startswith("file:"):
        return f"{named} @ {url}"
    path = Path(url2pathname(urlsplit(url).path))
    # pip takes the extra's needs from the installed package, if it is given nothing else.
    return f"{path}[{extra}]" if url and path.exists() else named


def install_hint(extra: str) -> str:
    try:
        origin = json.loads(metadata.distribution(_NAME).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    # A URL may hold a token. `git@` is none.
    wanted = re.sub(r"(?<=://)(?!git@)[^/@]*@", "", _requirement(extra, origin))
    editable = "-e " if origin.get("dir_info", {}).get("editable") else ""
    return f'run `pip install {editable}"{wanted}"`'
