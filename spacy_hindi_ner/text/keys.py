"""Tables keyed by hashed words: they load with no parsing, and hold no readable text."""

from collections.abc import Sequence

import numpy as np
from spacy.strings import StringStore, hash_string

from .cache import TypeCache
from .fold import fold

_SHIFT, _ODD = np.uint64(29), np.uint64(0x9E3779B97F4A7C15)


def hashes(strings: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(hash_string, strings), np.uint64, len(strings))


def label_ids(labels: Sequence[str], strings: StringStore) -> np.ndarray:
    """As Docs hold them. That is not always the hash: PERSON is one of spaCy's symbols."""
    return np.array(list(map(strings.add, labels)), dtype=np.uint64)


def pair(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    """One hash for two, in order."""
    return (first ^ (first >> _SHIFT)) * _ODD + second


def find(table: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each hash, one more than its place in the sorted table; 0 if it is not there."""
    if not len(table):
        return np.zeros(wanted.shape, dtype=np.intp)
    after = table.searchsorted(wanted, side="right")
    after[table.take(after - 1) != wanted] = 0
    return after


def _key_hashes(texts: list[str]) -> np.ndarray:
    return hashes(list(map(fold, texts)))


KEYS = TypeCache(_key_hashes)  # `words.lookup(KEYS)` gives each word's hashed key
