"""Work that is done once for each word type and then looked up at NumPy speed."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.strings import StringStore

CAPACITY = 1 << 17
_lock = threading.RLock()


class Numbering(dict[int, int]):
    """A number for each word type, in order of arrival. All caches share it.

    It is keyed by spaCy's hash of the text, so it serves any Vocab.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.strings = StringStore()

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
        numbers = map(_numbering.__getitem__, orths.tolist())
        return _numbering, np.fromiter(numbers, np.intp, len(orths))


class TypeCache:
    """`describe` turns a list of token texts into one row each."""

    def __init__(self, describe: Callable[[list[str]], np.ndarray]) -> None:
        self.__setstate__({"describe": describe})

    def __getstate__(self) -> dict[str, Any]:
        return {"describe": self._describe}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._describe = state["describe"]
        self._texts: list[str] | None = None

    def __call__(self, numbering: Numbering, types: np.ndarray) -> np.ndarray:
        """One row for each token."""
        with _lock:
            texts = numbering.texts
            if texts is not self._texts or len(texts) > len(self._rows):
                self._start_afresh(texts)
            missed = self._unknown.take(types).nonzero()[0]
            if len(missed):
                new = list(set(types.take(missed).tolist()))
                self._rows[new] = self._describe([texts[number] for number in new])
                self._unknown.put(new, False)
            return self._rows.take(types, axis=0)

    def _start_afresh(self, texts: list[str]) -> None:
        # The last batch may take a numbering past its capacity.
        size, empty = max(len(texts), CAPACITY), self._describe([])
        self._rows = np.zeros((size, *empty.shape[1:]), dtype=empty.dtype)
        self._unknown = np.ones(size, dtype=bool)
        self._texts = texts
