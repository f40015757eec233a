"""MaxEnt and a linear SVM from scikit-learn. The tag before is a feature, as in a MEMM."""

import warnings
from typing import Any

import numpy as np
from spacy.util import registry

from ...errors import require
from ..dataset import Dataset, Trainer, sparse_rows
from ..model import Weights

# An SVM's margin is 1 on either side. Times this, its softmax is about as sure as it is right.
_MARGIN_TO_LOG_ODDS = 3.0


@registry.misc("spacy_hindi_ner.maxent.v1")
def maxent(c: float = 1.0, iterations: int = 80, previous_tag: bool = True) -> Trainer:
    def train(data: Dataset) -> Weights:
        make = require("sklearn.linear_model", "train").LogisticRegression
        return _fit(make(C=c, max_iter=iterations, tol=1e-7), data, previous_tag, 1.0)

    return train


@registry.misc("spacy_hindi_ner.svm.v1")
def svm(c: float = 0.05, iterations: int = 30, previous_tag: bool = True) -> Trainer:
    def train(data: Dataset) -> Weights:
        make = require("sklearn.svm", "train").LinearSVC
        classifier = make(C=c, max_iter=iterations, dual=True, tol=0.1, random_state=0)
        return _fit(classifier, data, previous_tag, _MARGIN_TO_LOG_ODDS)

    return train


def _fit(classifier: Any, data: Dataset, previous_tag: bool, scale: float) -> Weights:
    features, count, tags = data.features, len(data.ids) + 1, data.tag_count
    if previous_tag:
        features = np.column_stack((features, count + data.previous_tags()))
    matrix = sparse_rows(features, count + tags + 1)
    matrix.eliminate_zeros()
    with warnings.catch_warnings():
        # Stopping at `iterations` is meant.
        warnings.simplefilter("ignore", require("sklearn.exceptions", "train").ConvergenceWarning)
        classifier.fit(matrix, data.tags, sample_weight=data.weights)
    # With two classes scikit-learn keeps only the second one's weights.
    classes = classifier.classes_[-len(classifier.coef_) :]
    table, bias = np.zeros((matrix.shape[1], tags), np.float32), np.zeros(tags, np.float32)
    table[:, classes], bias[classes] = classifier.coef_.T * scale, classifier.intercept_ * scale
    return Weights(table[:count], table[count:-1] + bias, table[-1] + bias, normalised=True)
