"""A CRF whose scores come from the gated network, trained by minibatches in NumPy."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ...errors import InputError
from ...text.words import positions
from ..chain import IMPOSSIBLE, Chain, Moves, runs
from ..dataset import Dataset, Trainer, sparse_rows
from ..features import TABLE_FEATURES
from ..model import Weights
from ..network import GATE, Window
from ..tags import OUTSIDE
from .parameters import VECTOR_UNIT, Parameters

logger = logging.getLogger(__name__)
_EVIDENCE = ("pos", "gazetteer", "clues", "global")


@dataclass(frozen=True)
class Settings:
    epochs: int
    min_steps: int
    batch_words: int
    learn_rate: float
    row_learn_rate: float
    dropout: float
    hide_word: float
    hide_known: float
    hide_evidence: float
    trusted_repeats: int


@registry.misc("spacy_hindi_ner.network.v1")
def network(
    width: int = 64,
    reach: int = 3,
    hidden: list[int] = [256],  # noqa: B006
    epochs: int = 10,
    min_steps: int = 300,
    batch_words: int = 1200,
    learn_rate: float = 0.002,
    row_learn_rate: float = 0.05,
    dropout: float = 0.3,
    hide_word: float = 0.3,
    hide_known: float = 0.05,
    hide_evidence: float = 0.1,
    trusted_repeats: int = 1,
    settled: float = 0.0,
    seed: int = 0,
) -> Trainer:
    """The `hide_` settings are shares of words that training sees without their identity,
    without anything that the word table knows, and without the other components' evidence.
    Context must then carry the decision, as it must for a new name.
    `settled` is how firmly a base model's features keep their weights.
    """
    settings = Settings(
        epochs, min_steps, batch_words, learn_rate, row_learn_rate, dropout,
        hide_word, hide_known, hide_evidence, trusted_repeats,
    )  # fmt: skip

    def train(data: Dataset) -> Weights:
        if data.tag_set is None:
            raise InputError("The network trainer is for entities only.")
        rng = np.random.default_rng(seed)
        parameters = Parameters(data, width, reach, hidden, rng)
        parameters.settle(settled)
        _Training(data, parameters, settings, rng).run()
        return parameters.weights()

    return train


class _Training:
    def __init__(
        self, data: Dataset, parameters: Parameters, settings: Settings, rng: np.random.Generator
    ) -> None:
        assert data.tag_set
        self.data, self.parameters, self.settings, self.rng = data, parameters, settings, rng
        self.forbidden = np.where(data.tag_set.may_follow, 0, IMPOSSIBLE).astype(np.float32)
        names = [{name for name, _ in template} for template in data.columns]
        self.word_columns = np.array(["word" in used for used in names])
        self.table_columns = np.array([not used.isdisjoint(TABLE_FEATURES) for used in names])
        self.evidence_columns = np.array([not used.isdisjoint(_EVIDENCE) for used in names])

    def run(self) -> None:
        batches = list(self._batches())
        for step, (starts, ends) in enumerate(batches):
            progress = (step + 1) / (len(batches) + 1)
            self._step(positions(starts, ends), rate=min(progress / 0.02, 1 - progress))
            if (step + 1) % 2000 == 0:
                logger.info("Training: %d%%", 100 * progress)

    def _batches(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The starts and ends of each batch's sentences."""
        starts = self.data.starts.nonzero()[0]
        ends = np.append(starts[1:], len(self.data.starts))
        trusted = np.minimum.reduceat(self.data.weights, starts) == 1
        epoch = np.arange(len(starts)).repeat(np.where(trusted, self.settings.trusted_repeats, 1))
        count = int(np.ceil((ends - starts)[epoch].sum() / self.settings.batch_words))
        for _ in range(max(self.settings.epochs, self.settings.min_steps // count)):
            for batch in np.array_split(self.rng.permutation(epoch), min(count, len(epoch))):
                yield starts[batch], ends[batch]

    def _hidden_features(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        features, table_rows = self.data.features[words], self.data.table_rows[words]
        word, known, evidence = self.rng.random((3, len(words), 1))
        unknown = known < self.settings.hide_known
        features[(unknown | (word < self.settings.hide_word)) & self.word_columns] = 0
        features[unknown & self.table_columns] = 0
        features[(evidence < self.settings.hide_evidence) & self.evidence_columns] = 0
        return features, table_rows * ~unknown[:, 0]

    def _dropout(self, shape: tuple[int, ...]) -> np.ndarray:
        kept = self.rng.random(shape, dtype=np.float32) >= self.settings.dropout
        return kept * np.float32(1 / (1 - self.settings.dropout))

    def _step(self, words: np.ndarray, rate: float) -> None:
        data, dense, grads = self.data, self.parameters.dense, {}
        features, table_rows = self._hidden_features(words)
        used, numbers = np.unique(np.append(0, features), return_inverse=True)
        bags = sparse_rows(numbers[1:].reshape(features.shape), len(used))
        vectors = data.extractor.table.vectors[table_rows] * np.float32(VECTOR_UNIT)
        sums = bags @ self.parameters.rows[used] + vectors @ dense["projection"]
        kept = self._dropout(sums.shape)
        sentence_of = data.starts[words].cumsum() - 1
        window = Window(sums * kept, sentence_of, dense["gate"].shape[1] // 2)
        gate = window.gate(dense["gate"]) + dense["gate_bias"]
        wanted = data.tags[words] != OUTSIDE
        if data.guide is not None:
            wanted |= data.guide[words].argmax(axis=1) != OUTSIDE
        passed = ((gate > GATE) | wanted).nonzero()[0]
        if not len(passed):
            return

        layers, masks = [window.inputs(passed)], []
        for i in range(self.parameters.depth):
            layers.append(layers[-1] @ dense[f"weights{i}"] + dense[f"bias{i}"])
            if i + 1 < self.parameters.depth:
                masks.append(self._dropout(layers[-1].shape) * (layers[-1] > 0))
                layers[-1] *= masks[-1]
        firsts = runs(passed, data.starts[words])
        allowed, trust = self._shown_labels(words[passed], firsts)
        scores = layers.pop()
        held = np.where(allowed, self._guide(words[passed], scores), np.float32(IMPOSSIBLE))
        grad, grads["transitions"], outside = self._chain_gradients(scores, held, firsts, trust)
        for i in reversed(range(self.parameters.depth)):
            grads[f"weights{i}"], grads[f"bias{i}"] = layers[i].T @ grad, grad.sum(axis=0)
            grad = grad @ dense[f"weights{i}"].T
            if i:
                grad *= masks[i - 1]

        # The gate learns the chain's view of the annotation, so it too copes with partial labels.
        of_gate = 1 / (1 + np.exp(-gate.clip(-30, 30)))
        of_gate[passed] -= 1 - outside
        weights = data.weights[words]
        weights[passed] = trust
        of_gate *= weights
        near = window.places(np.arange(len(words)))[:, :-1]
        by_row = np.zeros((len(window.rows), near.shape[1]), dtype=np.float32)
        by_row[near, np.arange(near.shape[1])] = of_gate[:, None]
        grads["gate"], grads["gate_bias"] = window.rows.T @ by_row, of_gate.sum(keepdims=True)

        places = window.places(passed).reshape(-1, 1) + 1
        of_rows = sparse_rows(places, len(window.rows) + 1).T @ grad.reshape(len(places), -1)
        of_rows = of_rows[1:] + by_row @ dense["gate"].T
        of_means = of_rows[-len(window.means) :] / window.lengths[:, None].astype(np.float32)
        of_sums = (of_rows[window.own] + of_means[sentence_of]) * kept
        grads["projection"] = vectors.T @ of_sums
        self.parameters.update(grads, rate * self.settings.learn_rate)
        self.parameters.update_rows(used, bags.T @ of_sums, rate * self.settings.row_learn_rate)

    def _shown_labels(self, words: np.ndarray, firsts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tags that each word may have in this step, and the weight of its run.

        A word that is trusted less than its run shows its label only that share of the time.
        Scaling its gradient instead would let neighbours outbid each other without end.
        """
        weights, run = self.data.weights[words], firsts.cumsum() - 1
        trust = np.maximum.reduceat(weights, firsts.nonzero()[0])
        hidden = weights < (trust * self.rng.random(len(trust)))[run]
        return self.data.allowed[words] | hidden[:, None], trust[run]

    def _guide(self, words: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """The scores that choose where the annotation leaves a choice: the data's, or our own."""
        if self.data.guide is None:
            return scores
        guide = self.data.guide[words]
        return np.where(np.isnan(guide[:, :1]), scores, guide)

    def _chain_gradients(
        self, scores: np.ndarray, held: np.ndarray, firsts: np.ndarray, trust: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What the model expects, less what it expects once held to the annotation.

        Returns that for the scores and for the transitions, and each word's share of "O".
        """
        transitions = self.parameters.dense["transitions"] + self.forbidden
        both, lasts = np.stack((scores, held)), np.append(firsts[1:], True)
        both[:, firsts] += transitions[OUTSIDE]
        both[:, lasts] += transitions[:, OUTSIDE]
        chain = Chain(np.concatenate(both), np.tile(firsts, 2), Moves(transitions))
        free, held = np.split(chain.marginals.astype(np.float32), 2)
        of_scores = (free - held) * trust[:, None]
        of_transitions = chain.expected_transitions(np.append(trust, -trust)).astype(np.float32)
        of_transitions[OUTSIDE] += of_scores[firsts].sum(axis=0)
        of_transitions[:, OUTSIDE] += of_scores[lasts].sum(axis=0)
        return of_scores, of_transitions, held[:, OUTSIDE]
