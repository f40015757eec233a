"""What raw text tells about each word: a vector, clusters, and how ordinary a word it is."""

from dataclasses import dataclass, field

import numpy as np

from ..text.keys import find, hashes

CLUSTER_SIZES = (64, 256, 1024)
# Levels of `prose`. From IN_LEXICON up, a word is spread so evenly that it is a common word.
ABSENT, RARE, BURSTY, IN_LEXICON = range(4)


@dataclass
class WordTable:
    """Row 0 of each array stands for all unknown words, and row i + 1 for `keys[i]`."""

    keys: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    vectors: np.ndarray = field(default_factory=lambda: np.zeros((1, 0), np.int8))
    clusters: np.ndarray = field(default_factory=lambda: np.zeros((1, 3), np.int16))
    frequency: np.ndarray = field(default_factory=lambda: np.zeros(1, np.int8))  # log 2 of count
    prose: np.ndarray = field(default_factory=lambda: np.zeros(1, np.int8))

    def rows(self, keys: list[str]) -> np.ndarray:
        return find(self.keys, hashes(keys))
