"""How far to trust each label that a tagger gives to raw text.

`WindowConfidence` is the measure of Saha, Mitra and Sarkar's semi-supervised MaxEnt paper.
"""

from collections.abc import Iterable

import numpy as np
from spacy.attrs import ENT_TYPE
from spacy.tokens import Doc

from ..text.keys import KEYS, find, hashes, pair
from ..text.proposals import proposed
from ..text.tokenizer import POSTPOSITIONS
from ..text.words import Words, batches, neighbours

OFFSETS = (-2, -1, 0, 1, 2)
# Half on the word itself, a quarter on each side, and on a side inversely to the distance.
SHARES = np.array([1 / 12, 1 / 6, 1 / 2, 1 / 6, 1 / 12])
_ITSELF = OFFSETS.index(0)
_POSTPOSITION, _CLUE = 0.25, 2.0  # what a neighbour's share is multiplied by


class WindowConfidence:
    """Counts from labelled Docs: how often each word stands at each offset from each class."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        keys, events = [], []
        for batch in batches(docs):
            words = Words(batch)
            near, event = _events(words)
            keys.append(words.lookup(KEYS))
            events.append(event[near >= 0])
        self._words = _Occurrences(np.concatenate(keys))
        self._events = _Occurrences(np.concatenate(events))

    def __call__(self, words: Words) -> np.ndarray:
        """For each word of tagged Docs, the confidence in its class, from 0 to 1."""
        near, events = _events(words)
        keys = words.lookup(KEYS)
        seen = self._words(keys)[near] * (near >= 0)
        class_weights = self._events(events) / np.maximum(seen, 1)

        # A postposition follows everything and says little; a clue word says much.
        telling = np.where(np.isin(keys, hashes((*POSTPOSITIONS, "पर"))), _POSTPOSITION, 1.0)
        telling[proposed(words, "clues").starts] = _CLUE
        shares = SHARES * telling[near]
        shares[:, _ITSELF] = SHARES[_ITSELF]
        shares *= seen > 0  # Unknown words pass their share to the known ones.
        confidence = (shares * class_weights).sum(axis=1) / np.maximum(shares.sum(axis=1), 1e-9)
        # An unknown word that was called no name earns no trust: that is where missed names hide.
        return confidence * ((seen[:, _ITSELF] > 0) | (words.column(ENT_TYPE) > 0))


def _events(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Each word's neighbours, and a hash of each neighbour, its offset and the word's class."""
    near = neighbours(words.sentence_of, OFFSETS)
    placed = pair(words.lookup(KEYS)[near], np.arange(len(OFFSETS), dtype=np.uint64))
    return near, pair(placed, words.column(ENT_TYPE)[:, None])


class _Occurrences:
    def __init__(self, values: np.ndarray) -> None:
        self._values, counts = np.unique(values, return_counts=True)
        self._counts = np.append(0, counts)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return self._counts[find(self._values, values)]
