"""The one model that every trainer makes: a row of weights a feature, and tag transitions."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..text.cache import TypeCache
from ..text.keys import find
from ..text.words import Words, neighbours
from .features import Types
from .network import Network
from .templates import PAST_THE_EDGE, Extractor, salt


@dataclass
class Weights:
    """What a trainer returns. Row 0 of `rows` is for unknown features and is all zeros.

    The sum of a word's rows is its tags' scores or, if there is a network, that network's input.
    """

    rows: np.ndarray
    transitions: np.ndarray
    start: np.ndarray | float = 0.0
    end: np.ndarray | float = 0.0
    normalised: bool = False  # each word's tags are a distribution given the tag before (a MEMM)
    network: Network | None = None


class Model:
    def __init__(self, extractor: Extractor, ids: np.ndarray, weights: Weights) -> None:
        self.extractor, self.ids, self.weights = extractor, ids, weights
        per_type = [t for t in extractor.templates if extractor.is_per_type(t)]
        self._in_context = [t for t in extractor.templates if t not in per_type]
        self._offsets = sorted({0, *(offset for ((_, offset),) in per_type)})
        self._places = np.arange(len(self._offsets))[:, None]
        self._columns = [extractor.word_features.index(name) for ((name, _),) in per_type]
        self._salts = np.array(list(map(salt, per_type)), dtype=np.uint64)
        of_templates = [offset for ((_, offset),) in per_type]
        self._at_offset = np.equal.outer(self._offsets, of_templates).astype(np.float32)
        edge = np.full((1, len(extractor.word_features)), PAST_THE_EDGE)
        self._edge = self._sum_by_offset(edge)
        self._cache = TypeCache(self._describe)

    def sums(self, words: Words) -> np.ndarray:
        """The sum of each word's rows."""
        by_offset = words.lookup(self._cache)
        if len(self._offsets) == 1:
            sums = by_offset[:, 0]
        else:
            rows = np.concatenate((by_offset, self._edge)).reshape(-1, by_offset.shape[2])
            near = neighbours(words.sentence_of, self._offsets).T * len(self._offsets)
            sums = rows.take(near + self._places, axis=0).sum(axis=0)
        if self._in_context:
            ids = np.concatenate(self.extractor.ids(words, self._in_context), axis=1).T
            # Most words have no evidence, so most columns are nearly empty.
            present = ids != 0
            column, word = present.nonzero()
            rows = self.weights.rows.take(find(self.ids, ids[present]), axis=0)
            for start, end in pairwise(column.searchsorted(np.arange(len(ids) + 1)).tolist()):
                if start < end:
                    sums[word[start:end] if end - start < len(words) else ...] += rows[start:end]
        return sums

    def _describe(self, texts: list[str]) -> np.ndarray:
        types = Types(texts, self.extractor.table)
        sums = self._sum_by_offset(self.extractor.word_values(types))
        if network := self.weights.network:
            sums[:, self._offsets.index(0)] += network.embed(
                types.table.vectors.take(types.rows, axis=0)
            )
        return sums

    def _sum_by_offset(self, values: np.ndarray) -> np.ndarray:
        """What each word type adds to the word at each offset from it."""
        numbers = find(self.ids, values.take(self._columns, axis=1) * self._salts)
        return self._at_offset @ self.weights.rows.take(numbers, axis=0).astype(np.float32)

    def get_state(self) -> dict[str, Any]:
        network = self.weights.network
        weights = vars(self.weights) | {"network": network and vars(network)}
        return {"extractor": self.extractor.get_state(), "ids": self.ids, "weights": weights}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Model":
        network = state["weights"]["network"]
        weights = Weights(**state["weights"] | {"network": network and Network(**network)})
        return cls(Extractor.from_state(state["extractor"]), state["ids"], weights)
