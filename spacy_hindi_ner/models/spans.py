"""The other components' spans as features: each one's label, with a word's place in it."""

import numpy as np

from ..text.proposals import proposed
from ..text.words import Words, positions

# For each key of `doc.spans`: how many of the spans over one word count. The longest do.
SLOTS = {"gazetteer": 3, "clues": 2, "global": 1}
_LAST, _FIRST, _ALONE = np.arange(1, 4, dtype=np.uint64)


def evidence(key: str, words: Words) -> tuple[np.ndarray, np.ndarray]:
    """The words under the spans, and a value for each."""
    word, values, lengths = _covered(key, words)
    if len(word) - len(set(word.tolist())) >= SLOTS[key] and np.bincount(word).max() > SLOTS[key]:
        kept = _ranks(word, lengths, len(words)) < SLOTS[key]
        return word[kept], values[kept]
    return word, values


def evidence_columns(key: str, words: Words) -> np.ndarray:
    """The same, as a row for each word."""
    word, values, lengths = _covered(key, words)
    columns = np.zeros((len(words), SLOTS[key]), dtype=np.uint64)
    ranks = _ranks(word, lengths, len(words))
    kept = ranks < SLOTS[key]
    columns[word[kept], ranks[kept]] = values[kept]
    return columns


def _covered(key: str, words: Words) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word of each span and its value, and the spans' lengths."""
    found = proposed(words, key)
    starts, ends, labels = found.starts, found.ends, found.label_hashes()
    if found.has_users:
        # A user's own names were not there in training, so they must not move the model.
        starts, ends, labels = (a[~found.attrs["user"]] for a in (starts, ends, labels))
    lengths = ends - starts
    after = np.add.accumulate(lengths)
    if not len(after) or after.item(-1) == len(after):
        return starts, labels + _ALONE, lengths
    values = labels.repeat(lengths)
    values[after - lengths] += _FIRST
    values[after - 1] += _LAST
    return positions(starts, ends), values, lengths


def _ranks(word: np.ndarray, lengths: np.ndarray, longest: int) -> np.ndarray:
    """Where each span stands among those over the same word, longest first."""
    order = (word * longest - lengths.repeat(lengths)).argsort(kind="stable")
    ranks, by_word = np.empty_like(order), word.take(order)
    ranks[order] = np.arange(len(order)) - by_word.searchsorted(by_word)
    return ranks
