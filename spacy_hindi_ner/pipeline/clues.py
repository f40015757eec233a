"""hindi_clues: titles, kinship words, surnames, and the endings of places and organisations."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..corpus.files import read_word_list
from ..errors import InputError
from ..text.cache import TypeCache
from ..text.fold import fold
from ..text.proposals import Proposals, propose
from ..text.words import Words
from .component import Component

BUILT_IN_LISTS = Path(__file__).parent.parent / "clue_lists"
MAX_KINDS = 62  # a word's kinds are the bits of one integer
_SHORTEST_STEM = 2


class Clues(Component):
    """Writes a one-word span to `doc.spans["clues"]` for each clue, labelled with its kind."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.set_state({"lists": {}})
        self.add_files([BUILT_IN_LISTS])

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._lists)

    def add(self, kind: str, words: Iterable[str]) -> None:
        """Extend a kind of clue, or start one. An entry such as "-पुर" is a suffix."""
        keys = {fold(word).rstrip(".") for word in ([words] if isinstance(words, str) else words)}
        if phrases := sorted(key for key in keys if " " in key):
            raise InputError(f"A clue is a single word, and {phrases[0]!r} is not.")
        if len({*self._lists, kind}) > MAX_KINDS:
            raise InputError(f"There can be at most {MAX_KINDS} kinds of clue.")
        keys = keys.union(self._lists.get(kind, ())) - {""}
        self.set_state({"lists": self._lists | {kind: sorted(keys)}})

    def add_files(self, paths: Iterable[str | Path]) -> None:
        """Read lists, or folders of them. A file's name is its kind: title.txt extends TITLE."""
        for path in map(Path, paths):
            for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
                self.add(file.stem.upper(), read_word_list(file))

    def initialize(
        self, get_examples: Any = None, *, nlp: Any = None, paths: list[str] | None = None
    ) -> None:
        self.add_files(paths or ())

    def annotate(self, words: Words) -> None:
        kinds = words.lookup(self._cache)
        clued = kinds.nonzero()[0]
        which, kind = (kinds.take(clued)[:, None] & self._bits).nonzero()
        starts = clued.take(which)
        propose(words, "clues", Proposals(starts, starts + 1, kind, self.labels))

    def _kinds(self, texts: list[str]) -> np.ndarray:
        keys = [fold(text).rstrip(".") for text in texts]
        kinds = [self._words.get(key, 0) for key in keys]
        for bit, suffixes in self._suffixes.items():
            for i, key in enumerate(keys):
                if key[_SHORTEST_STEM:].endswith(suffixes):
                    kinds[i] |= bit
        return np.array(kinds, dtype=np.int64)

    def get_state(self) -> dict[str, Any]:
        return {"lists": self._lists}

    def set_state(self, state: dict[str, Any]) -> None:
        self._lists: dict[str, list[str]] = state["lists"]
        self._bits = 1 << np.arange(len(self._lists))
        self._words: dict[str, int] = {}
        self._suffixes: dict[int, tuple[str, ...]] = {}
        for bit, keys in zip(self._bits.tolist(), self._lists.values(), strict=True):
            self._words |= {key: self._words.get(key, 0) | bit for key in keys}
            if suffixes := tuple(key[1:] for key in keys if key[0] == "-" and key[1:]):
                self._suffixes[bit] = suffixes
        self._cache = TypeCache(self._kinds)
