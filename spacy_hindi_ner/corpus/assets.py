"""Check downloads against project.yml. `spacy project assets` only warns, and keeps a bad file."""

import hashlib
from pathlib import Path

import srsly

from ..errors import InputError

DOWNLOADS = "assets/downloads"


def verify(project: Path, folder: Path) -> None:
    """`folder` holds the project's assets: its downloads, or a mirror with the same layout."""
    for asset in srsly.read_yaml(project)["assets"]:
        path = folder / Path(asset["dest"]).relative_to(DOWNLOADS)
        if not path.is_file():
            raise InputError(f"{path} is missing. Run: spacy project assets")
        if hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != asset["checksum"]:
            raise InputError(f"{path} does not match its checksum. Delete it and fetch it again.")
