"""The network's parameters while it trains, and their rounding to the integers that it runs on."""

from itertools import pairwise

import numpy as np

from ...text.keys import find
from ..dataset import Dataset
from ..model import Model, Weights
from ..network import Network
from ..tags import OUTSIDE

# What 1 stands for in a word vector, and in a hidden layer.
VECTOR_UNIT = 1 / 32
_HIDDEN_UNIT = 1 / 32
_ROW_STEPS = 63


class Parameters:
    """`rows` has one row a feature and learns by AdaGrad; `dense` holds the rest, under Adam."""

    def __init__(
        self, data: Dataset, width: int, reach: int, hidden: list[int], rng: np.random.Generator
    ) -> None:
        def random(inputs: int, outputs: int) -> np.ndarray:
            return rng.normal(0, max(inputs, 1) ** -0.5, (inputs, outputs))

        if data.base:
            width, reach, hidden = _shape(data.base)
        tags, window = data.tag_count, 2 * reach + 1
        dense = {
            "projection": random(data.extractor.table.vectors.shape[1], width),
            "gate": random(width, window) / window,
            "gate_bias": np.zeros(1),
            "transitions": np.zeros((tags, tags)),
        }
        for i, (inputs, outputs) in enumerate(pairwise([(window + 1) * width, *hidden, tags])):
            dense[f"weights{i}"], dense[f"bias{i}"] = random(inputs, outputs), np.zeros(outputs)
        self.dense = {name: values.astype(np.float32) for name, values in dense.items()}
        self.depth = len(hidden) + 1
        self.rows = np.zeros((len(data.ids) + 1, width), dtype=np.float32)
        self._row_squares = np.full(len(self.rows), 1e-3, dtype=np.float32)
        if data.base:
            self._take_over(data.base, data)
        self._moments = {name: np.zeros((2, *v.shape), "f") for name, v in self.dense.items()}
        self._steps = 0

    def settle(self, history: float) -> None:
        """Give learned rows a history, so that only a firm gradient moves them."""
        self._row_squares[self.rows.any(axis=1)] += history

    def update(self, gradients: dict[str, np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square = self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-12 - square)
            self.dense[name] -= rate * mean / np.sqrt(square)

    def update_rows(self, rows: np.ndarray, gradient: np.ndarray, rate: float) -> None:
        self._row_squares[rows] += np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
        self.rows[rows] -= gradient * (rate / np.sqrt(self._row_squares[rows]))[:, None]

    def weights(self) -> Weights:
        dense = self.dense
        rows, unit = _rounded(self.rows, _ROW_STEPS)
        projection, projection_unit = _rounded(dense["projection"])
        gate, gate_unit = _rounded(dense["gate"])
        weights, biases, scales = [], [], []
        for i, (before, after) in enumerate(self._units(unit)):
            layer, layer_unit = _rounded(dense[f"weights{i}"])
            weights.append(layer)
            biases.append(dense[f"bias{i}"] / after)
            scales.append(layer_unit * before / after)
        network = Network(
            unit=unit,
            projection=projection,
            projection_scale=projection_unit * VECTOR_UNIT / unit,
            gate=gate,
            gate_scale=gate_unit * unit,
            gate_bias=float(dense["gate_bias"][0]),
            weights=weights,
            biases=biases,
            scales=scales,
        )
        moves = dense["transitions"]
        return Weights(
            rows, moves, moves[OUTSIDE].copy(), moves[:, OUTSIDE].copy(), network=network
        )

    def _units(self, unit: float) -> list[tuple[float, float]]:
        """What 1 stands for before and after each layer."""
        return list(pairwise([unit, *[_HIDDEN_UNIT] * (self.depth - 1), 1.0]))

    def _take_over(self, base: Model, data: Dataset) -> None:
        """Undo `weights`. Tags that the base lacks start as the mean of its like ones."""
        network = base.weights.network
        assert network
        self.rows[find(data.ids, base.ids)] = base.weights.rows[1:] * network.unit
        known = {
            "projection": network.projection
            * network.projection_scale
            * network.unit
            / VECTOR_UNIT,
            "gate": network.gate * network.gate_scale / network.unit,
            "gate_bias": np.array([network.gate_bias]),
            "transitions": base.weights.transitions,
        }
        for i, (before, after) in enumerate(self._units(network.unit)):
            known[f"weights{i}"] = network.weights[i] * network.scales[i] * after / before
            known[f"bias{i}"] = network.biases[i] * after
        # From random values, a new label would at first outbid the old ones on many words.
        widen = _widening(len(base.weights.transitions), data.tag_count)
        for name in f"weights{self.depth - 1}", f"bias{self.depth - 1}", "transitions":
            known[name] = known[name] @ widen
        known["transitions"] = widen.T @ known["transitions"]
        self.dense = {name: values.astype(np.float32) for name, values in known.items()}


def _widening(old: int, new: int) -> np.ndarray:
    """A matrix that keeps the old tags, and gives a new one the mean of those in its position."""
    widen = np.eye(old, new)
    for tag in range(old, new):
        widen[1 + (tag - 1) % 4 :: 4, tag] = 4 / (old - 1)
    return widen


def _shape(base: Model) -> tuple[int, int, list[int]]:
    network = base.weights.network
    assert network
    return len(network.gate), network.gate.shape[1] // 2, [len(b) for b in network.biases[:-1]]


def _rounded(values: np.ndarray, steps: int = 127) -> tuple[np.ndarray, float]:
    unit = float(np.abs(values).max(initial=1e-3)) / steps
    return np.rint(values / unit).astype(np.int8), unit
