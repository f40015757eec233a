"""A linear-chain CRF, trained by CRFsuite."""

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
        model.fit(_items(data), (list(map(str, data.tags[s].tolist())) for s in data.sentences()))
        rows = np.zeros((len(data.ids) + 1, data.tag_count), dtype=np.float32)
        for (feature, tag), weight in model.state_features_.items():
            rows[int(feature), int(tag)] = weight
        transitions = np.zeros((data.tag_count, data.tag_count), dtype=np.float32)
        for (before, tag), weight in model.transition_features_.items():
            transitions[int(before), int(tag)] = weight
        return Weights(rows, transitions)

    return train


def _items(data: Dataset) -> Iterator[list[Any]]:
    """CRFsuite has no sample weights, so a word's trust becomes the value of all its features."""
    names = np.arange(len(data.ids) + 1).astype(str).astype(object)
    for sentence in data.sentences():
        items = [
            dict.fromkeys(features, weight)
            for features, weight in zip(
                names[data.features[sentence]].tolist(),
                data.weights[sentence].tolist(),
                strict=True,
            )
        ]
        for item in items:
            item.pop("0", None)
        yield items
