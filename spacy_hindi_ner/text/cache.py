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
            at = self._row_at.take(orths.view(np.int64) & (_SLOTS - 1))
            rows = self._rows.take(at, axis=0)
            missed = (self._orths.take(at) != orths).nonzero()[0]
            if missed.size:
                new, texts, which, slots = _distinct(orths.take(missed), strings)
                described = self._describe(texts)
                rows[missed] = described.take(which, axis=0)
                start = self._next if self._next + len(slots) <= CAPACITY else 0
                self._next = end = start + len(slots)
                self._rows[start:end] = described[:CAPACITY]
                self._orths[start:end] = new[:CAPACITY]
                self._row_at[slots] = np.arange(start, end)
            return rows


_last = threading.local()


def _distinct(orths: np.ndarray, strings: StringStore) -> tuple[Any, ...]:
    """The distinct words, their texts, each token's place among them, and their slots.

    One cache after another misses the same words of a batch, so the last answer is kept.
    """
    question = orths.tobytes()
    if getattr(_last, "question", None) != question:
        order: dict[int, int] = {}
        which = np.array([order.setdefault(orth, len(order)) for orth in orths.tolist()])
        new = np.fromiter(order, np.uint64, len(order))
        slots = new[:CAPACITY].view(np.int64) & (_SLOTS - 1)
        _last.answer = new, [strings[orth] for orth in order], which, slots
        _last.question = question
    return _last.answer
