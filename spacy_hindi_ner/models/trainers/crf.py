"""A linear-chain CRF, trained by CRFsuite."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from spacy.util import registry

from ...errors import require
from ..dataset import Dataset, Trainer
from ..model import Weights


@registry.misc("spacy_hindi_ner.crf.v1")
def crf(c1: float = 0.1, c2: float = 0.5, iterations: int = 80) -> Trainer:
    def train(data: Dataset) -> Weights:
        model = require("sklearn_crfsuite", "train").CRF(
            c1=c1, c2=c2, max_iterations=iterations, all_possible_transitions=True
        )
        # CRFsuite has no sample weights, so a sentence is drawn by its most trusted word.
        rng, most = random.Random(0), data.weights.max()
        drawn = [s for s in data.sentences() if rng.random() * most < data.weights[s].max()]
        model.fit(_items(data, drawn), (list(map(str, data.tags[s].tolist())) for s in drawn))
        rows = np.zeros((len(data.ids) + 1, data.tag_count), dtype=np.float32)
        for (feature, tag), weight in model.state_features_.items():
            rows[int(feature), int(tag)] = weight
        transitions = np.zeros((data.tag_count, data.tag_count), dtype=np.float32)
        for (before, tag), weight in model.transition_features_.items():
            transitions[int(before), int(tag)] = weight
        return Weights(rows, transitions)

    return train


def _items(data: Dataset, sentences: list[slice]) -> Iterator[list[Any]]:
    """A word's trust, as a share of its sentence's, becomes the value of all its features."""
    names = np.arange(len(data.ids) + 1).astype(str).astype(object)
    for sentence in sentences:
        features, trust = names[data.features[sentence]].tolist(), data.weights[sentence]
        items = list(map(dict.fromkeys, features, (trust / trust.max()).tolist()))
        for item in items:
            item.pop("0", None)
        yield items
