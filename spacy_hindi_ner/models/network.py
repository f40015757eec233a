"""A small network over a window of words, behind a gate that spares it the obvious ones."""

from dataclasses import dataclass

import numpy as np

from ..text.words import neighbours

# The gate passes a word whose log-odds of being in an entity are above this (1 in 400).
GATE = -6.0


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
        return np.rint(vectors.astype("f") @ self.projection * self.projection_scale)

    def scores(
        self, features: np.ndarray, sentence_of: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The words that may be in an entity, and their tags' scores."""
        window = Window(features, sentence_of, self.gate.shape[1] // 2)
        passed = (window.gate(self.gate) * self.gate_scale + self.gate_bias > GATE).nonzero()[0]
        np.rint(window.means, out=window.means)
        values = window.inputs(passed)
        for weights, bias, scale in zip(self.weights, self.biases, self.scales, strict=True):
            values = values @ weights
            values *= scale
            values += bias
            if weights is not self.weights[-1]:
                np.rint(np.maximum(values, 0, out=values), out=values)
        return passed, values


class Window:
    """What the network sees of a word: its neighbours' features, and its sentence's mean."""

    def __init__(self, features: np.ndarray, sentence_of: np.ndarray, reach: int) -> None:
        count, self.lengths = len(features), np.bincount(sentence_of)
        self.near = neighbours(sentence_of, range(-reach, reach + 1))
        self._mean_at = count + sentence_of
        # The words, then the sentences, then a row of zeros for places past a sentence's edge.
        self.rows = np.zeros((count + len(self.lengths) + 1, features.shape[1]), dtype=np.float32)
        self.rows[:count] = features
        self.means = self.rows[count:-1]
        np.add.reduceat(features, self.lengths.cumsum() - self.lengths, out=self.means)
        self.means /= self.lengths[:, None]

    def gate(self, weights: np.ndarray) -> np.ndarray:
        width = weights.shape[1]
        shares = self.rows.dot(weights).take(self.near * width + np.arange(width))
        return shares.dot(np.ones(width, dtype=np.float32))  # quicker than sum

    def places(self, words: np.ndarray) -> np.ndarray:
        return np.concatenate((self.near[words], self._mean_at[words, None]), axis=1)

    def inputs(self, words: np.ndarray) -> np.ndarray:
        places = self.places(words)
        return self.rows.take(places, axis=0).reshape(-1, places.shape[1] * self.rows.shape[1])
