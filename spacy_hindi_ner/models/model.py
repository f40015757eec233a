"""The one model that every trainer makes: a row of weights a feature, and tag transitions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np

from ..text.cache import TypeCache
from ..text.keys import find
from ..text.words import Words, spaced
from .features import Types
from .network import OPS, Network
from .spans import SLOTS, evidence
from .templates import PAST_THE_EDGE, Extractor, Template, salt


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
        # Few words have evidence, so that of the word itself is not spread into columns.
        sparse: dict[Template, str] = {((key, 0),): key for key in SLOTS}
        self._evidence = [(sparse[t], salt(t)) for t in extractor.templates if t in sparse]
        self._in_context = [t for t in extractor.templates if t not in (*per_type, *sparse)]
        self._offsets = sorted({0, *(offset for ((_, offset),) in per_type)})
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
        sums = by_offset[:, 0] if len(self._offsets) == 1 else self._from_around(by_offset, words)
        if self._in_context or self._evidence:
            word, ids = map(np.concatenate, zip(*self._context_ids(words), strict=True))
            rows = self.weights.rows.take(find(self.ids, ids), axis=0)
            OPS.scatter_add(sums, word.astype(np.int32), rows.astype(np.float32, copy=False))
        return sums

    def _from_around(self, by_offset: np.ndarray, words: Words) -> np.ndarray:
        """What each word gets from itself, its neighbours and its sentence's edges."""
        count, width = by_offset.shape[1:]
        rows = np.concatenate((self._edge, by_offset)).reshape(-1, width)
        places, size = spaced(words.sentence_of, max(-self._offsets[0], self._offsets[-1]))
        row_at = np.zeros(size, dtype=np.intp)
        row_at.put(places, np.arange(count, len(rows), count))
        parts = (
            rows[number:].take(row_at.take(places + offset), axis=0)
            for number, offset in enumerate(self._offsets)
        )
        return reduce(iadd, parts)

    def _context_ids(self, words: Words) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Some words, and the id of a feature that each has."""
        for ids in self.extractor.ids(words, self._in_context):
            present = ids.ravel().nonzero()[0]
            yield present // ids.shape[1], ids.take(present)
        for key, of_key in self._evidence:
            word, values = evidence(key, words)
            yield word, values * of_key

    def _describe(self, texts: list[str]) -> np.ndarray:
        types = Types(texts, self.extractor.table)
        sums = self._sum_by_offset(self.extractor.word_values(types))
        if network := self.weights.network:
            own = sums[:, self._offsets.index(0)]
            own += network.embed(types.table.vectors.take(types.rows, axis=0))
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
