"""A small network over a window of words, behind a gate that spares it the obvious ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from thinc.api import NumpyOps

from ..text.words import spaced
from .blas import product

# The gate passes a word whose log-odds of being in an entity are above this (1 in 400).
GATE = -6.0
OPS: Any = NumpyOps()  # for sums of rows, at which it is ten times as quick as NumPy


@dataclass
class Network:
    """All of its numbers are small integers, and each layer's output is rounded to integers.

    Sums of those are exact in float32, in whatever order the matrix library adds them,
    so a text's scores are the same to the bit in any batch.
    """

    unit: float  # what 1 stands for in a word's features
    projection: np.ndarray  # from a word's vector to its features
    projection_scale: float
    gate: np.ndarray  # a column for each word of the window
    gate_scale: float
    gate_bias: float
    weights: list[np.ndarray]
    biases: list[np.ndarray]
    scales: list[float]

    def __post_init__(self) -> None:
        self.projection, self.gate = self.projection.astype("f"), self.gate.astype("f")
        self.weights = [weights.astype("f") for weights in self.weights]

    def embed(self, vectors: np.ndarray) -> np.ndarray:
        return np.rint(vectors.astype("f").dot(self.projection) * self.projection_scale)

    def scores(
        self, features: np.ndarray, sentence_of: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The words that may be in an entity, and their tags' scores."""
        window = Window(features, sentence_of, self.gate.shape[1] // 2)
        passed = (window.gate(self.gate) > (GATE - self.gate_bias) / self.gate_scale).nonzero()[0]
        np.rint(window.means, out=window.means)
        values = window.inputs(passed)
        for weights, bias, scale in zip(self.weights, self.biases, self.scales, strict=True):
            values = product(values, weights)
            values *= scale
            values += bias
            if weights is not self.weights[-1]:
                np.rint(np.maximum(values, 0, out=values), out=values)
        return passed, values


class Window:
    """What the network sees of a word: its neighbours' features, and its sentence's mean.

    `rows` has the words, with zeros past each sentence's edges, and then the means.
    """

    def __init__(self, features: np.ndarray, sentence_of: np.ndarray, reach: int) -> None:
        self.lengths = np.bincount(sentence_of)
        self.own, size = spaced(sentence_of, reach)
        self.rows = np.zeros((size + len(self.lengths), features.shape[1]), dtype=np.float32)
        self.rows[self.own] = features
        self.means = self.rows[size:]
        totals = OPS.reduce_sum(features, self.lengths.astype(np.int32))
        np.divide(totals, self.lengths.astype(np.float32)[:, None], out=self.means)
        self._reach, self._mean_at = reach, size + sentence_of

    def gate(self, weights: np.ndarray) -> np.ndarray:
        shares, width = weights.T.dot(self.rows.T), weights.shape[1]
        # A word takes the first row's share from its first neighbour, the second's from the next...
        shape, steps = (width, len(self.rows) - width + 1), (shares.strides[0] + 4, 4)
        staggered = np.ndarray(shape, np.float32, shares, 0, steps)
        return np.add.reduce(staggered).take(self.own - self._reach)

    def places(self, words: np.ndarray) -> np.ndarray:
        """The rows that each of the words sees."""
        places = self.own.take(words)[:, None] + np.arange(-self._reach, self._reach + 2)
        places[:, -1] = self._mean_at.take(words)
        return places

    def inputs(self, words: np.ndarray) -> np.ndarray:
        places = self.places(words)
        return self.rows.take(places, axis=0).reshape(-1, places.shape[1] * self.rows.shape[1])
