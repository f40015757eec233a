"""Work that is done once for each word type and then looked up at NumPy speed."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.strings import StringStore

CAPACITY = 1 << 17
_SLOTS = 1 << 20  # far more than the rows, so that two cached words rarely share one


class TypeCache:
    """`describe` turns a list of token texts into one row each. The oldest rows make way.

    Rows are keyed by spaCy's hash of the text, so one cache serves any Vocab.
    """

    def __init__(self, describe: Callable[[list[str]], np.ndarray]) -> None:
        self.__setstate__({"describe": describe})

    def __getstate__(self) -> dict[str, Any]:
        return {"describe": self._describe}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._describe = state["describe"]
        self._lock = threading.Lock()
        self._row_at = np.zeros(_SLOTS, dtype=np.int32)
        self._orths = np.zeros(CAPACITY, dtype=np.uint64)
        self._rows: np.ndarray | None = None
        self._next = 0

    def __call__(self, orths: np.ndarray, strings: StringStore) -> np.ndarray:
        """One row for each token."""
        with self._lock:
            if self._rows is None:
                empty = self._describe([])
                self._rows = np.zeros((CAPACITY, *empty.shape[1:]), dtype=empty.dtype)
            slots = orths.view(np.int64) & (_SLOTS - 1)
            at = self._row_at.take(slots)
            rows = self._rows.take(at, axis=0)
            missed = (self._orths.take(at) != orths).nonzero()[0]
            if missed.size:
                order: dict[int, int] = {}
                which = [order.setdefault(orth, len(order)) for orth in orths[missed].tolist()]
                described = self._describe([strings[orth] for orth in order])
                rows[missed] = described[which]
                new = np.fromiter(order, np.uint64, min(len(order), CAPACITY))
                at = np.arange(self._next, self._next + len(new)) % CAPACITY
                self._rows[at], self._orths[at] = described[: len(new)], new
                self._row_at[new.view(np.int64) & (_SLOTS - 1)] = at
                self._next += len(new)
            return rows
