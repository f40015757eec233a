"""Keeps test sentences out of training, though raw text may come from the same publishers."""

from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ..text.keys import KEYS, find, pair
from ..text.words import Words, batches

_PASSAGE = 8  # this many words in a row make a copy


class HeldOut:
    def __init__(self, docs: Iterable[Doc]) -> None:
        passages = [_passages(Words(batch)) for batch in batches(docs)]
        self._passages = np.unique(np.concatenate([np.zeros(0, np.uint64), *passages]))

    def copied(self, words: Words) -> np.ndarray:
        """True for each word that starts a passage of the held-out text."""
        return find(self._passages, _passages(words)) > 0


def _passages(words: Words) -> np.ndarray:
    keys = passage = words.lookup(KEYS)
    for step in range(1, _PASSAGE):
        passage = pair(passage, np.roll(keys, -step))
    return passage
