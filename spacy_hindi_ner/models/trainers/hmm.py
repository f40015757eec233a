"""A hidden Markov model from counts, with a model of unknown words."""

import numpy as np
from spacy.util import registry

from ..dataset import Dataset, Trainer
from ..model import Weights


@registry.misc("spacy_hindi_ner.hmm.v1")
def hmm(smoothing: float = 5.0, word_smoothing: float = 0.3, rare: int = 3) -> Trainer:
    """List the features from coarse to fine, ending with the word: "bias suffix1 suffix2 word".

    P(word | tag) is proportional to P(tag | word) / P(tag). Each feature's estimate of the tag
    is smoothed towards that of the one before, and its row is the logarithm of their ratio.
    The rows of a word then add up to the estimate of the finest feature that training saw.
    All but the last are counted on `rare` words, since unknown words behave like those.
    """

    def train(data: Dataset) -> Weights:
        tags, count = data.tag_count, len(data.ids) + 1
        prior = _shares(np.bincount(data.tags, data.weights, tags) + 0.1)
        moves = _table(data.previous_tags(), tags + 1, data, data.weights)
        moves = np.log(_shares(moves + prior)).astype(np.float32)

        word = data.features[:, -1]
        _, firsts = np.unique(word, return_index=True)
        of_rare = data.weights * (np.bincount(word)[word] <= rare)
        rows, estimate = np.zeros((count, tags), np.float32), np.tile(prior, (len(firsts), 1))
        for number, column in enumerate(data.features.T, start=1):
            last = number == len(data.columns)
            counts = _table(column, count, data, data.weights if last else of_rare)[column[firsts]]
            finer = _shares(counts + (word_smoothing if last else smoothing) * estimate)
            finer[column[firsts] == 0] = estimate[column[firsts] == 0]
            rows[column[firsts]], estimate = np.log(finer / estimate), finer
        return Weights(rows, transitions=moves[:-1], start=moves[-1])

    return train


def _table(values: np.ndarray, count: int, data: Dataset, weights: np.ndarray) -> np.ndarray:
    """How often each value goes with each tag."""
    cells = values.astype(np.int64) * data.tag_count + data.tags
    return np.bincount(cells, weights, count * data.tag_count).reshape(count, -1)


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=-1, keepdims=True)
