"""The one place where bytes become text, and where output files are put in place."""

import json
import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a text file, without their line ends."""
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        yield from (line.rstrip("\n") for line in lines)


def read_word_list(path: Path) -> list[str]:
    """One entry a line. Blank lines and lines that begin with "#" are skipped."""
    entries = (line.strip() for line in read_lines(path))
    return [entry for entry in entries if entry and not entry.startswith("#")]


def read_texts(paths: Iterable[Path]) -> Iterator[str]:
    """The documents of a raw corpus."""
    for path in paths:
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            yield from (json.loads(line)["text"] for line in read_lines(file))
