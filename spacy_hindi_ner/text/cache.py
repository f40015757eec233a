"""Work that is done once for each word type and then looked up at NumPy speed."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.strings import StringStore

CAPACITY = 1 << 17
_RECENT, _LONG_BATCH = 1 << 16, 200
_lock = threading.RLock()


class Numbering(dict[int, int]):
    """A number for each word type, in order of arrival. All caches share it.

    It is keyed by spaCy's hash of the text, so it serves any Vocab.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.strings = StringStore()
        # The hash and number of the last type seen with each ending of a hash.
        self._recent = np.zeros((2, _RECENT), dtype=np.int64)

    def numbers(self, orths: np.ndarray) -> np.ndarray:
        """A long batch takes most numbers from an array, at a fifth of a dictionary's cost."""
        if len(orths) < _LONG_BATCH:
            return self._look_up(orths)
        (hashes, numbers), wanted = self._recent, orths.view(np.int64)
        slots = wanted & (_RECENT - 1)
        found, missed = numbers.take(slots), (hashes.take(slots) != wanted).nonzero()[0]
        found[missed] = self._look_up(orths[missed])
        self._recent[:, slots[missed]] = wanted[missed], found[missed]
        return found

    def _look_up(self, orths: np.ndarray) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, orths.tolist()), np.intp, len(orths))

    def __missing__(self, orth: int) -> int:
        self.texts.append(self.strings[orth])
        return self.setdefault(orth, len(self.texts) - 1)


_numbering = Numbering()


def number_types(orths: np.ndarray, strings: StringStore) -> tuple[Numbering, np.ndarray]:
    """Each token's type number. A full numbering makes way for a new one, which bounds memory."""
    global _numbering
    with _lock:
        if len(_numbering) >= CAPACITY:
            _numbering = Numbering()
        _numbering.strings = strings
        return _numbering, _numbering.numbers(orths)


class TypeCache:
    """`describe` turns a list of token texts into one row each."""

    def __init__(self, describe: Callable[[list[str]], np.ndarray]) -> None:
        self.__setstate__({"describe": describe})

    def __getstate__(self) -> dict[str, Any]:
        return {"describe": self._describe}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._describe = state["describe"]
        self._texts: list[str] | None = None
        self._complete = 0  # Every type below this is described, and so are the `_known` ones.
        self._rows = self._known = np.zeros(0)

    def __call__(self, numbering: Numbering, types: np.ndarray) -> np.ndarray:
        """One row for each token."""
        with _lock:
            texts = numbering.texts
            if texts is not self._texts or len(texts) > len(self._rows):
                self._start_afresh(texts)
            if self._complete < len(texts):
                self._fill(texts, types)
            return self._rows.take(types, axis=0)

    def _fill(self, texts: list[str], types: np.ndarray) -> None:
        """A cache that meets every batch needs just the newest types. Others look for theirs."""
        new: Any = slice(self._complete, len(texts))
        if len(texts) - self._complete <= len(types):
            self._rows[new] = self._describe(texts[new])
            self._complete = len(texts)
        elif new := list(set(types[(types >= self._complete) & ~self._known[types]].tolist())):
            self._rows[new] = self._describe([texts[number] for number in new])
            self._known[new] = True

    def _start_afresh(self, texts: list[str]) -> None:
        # The last batch may take a numbering past its capacity.
        size, empty = max(len(texts), CAPACITY), self._describe([])
        self._rows = np.zeros((size, *empty.shape[1:]), dtype=empty.dtype)
        self._complete, self._known = 0, np.zeros(size, dtype=bool)
        self._texts = texts
