"""Which words of a corpus behave like the listed names, judged by their nearest word vectors.

A long list matches many ordinary words by sound, and files some names under the wrong label.
Such a word gives itself away, as its neighbours are not on that list.
"""

import numpy as np
from spacy.tokens import Doc

from ...models.word_table import IN_LEXICON, WordTable
from ...pipeline.gazetteer import SPANS_KEY, Gazetteer
from ..word_corpus import WordCorpus

FAINT, CLEAR = 0.3, 0.6  # levels of `Resemblance.scores`
_NEIGHBOURS = 20
_MOST_CANDIDATES = 15_000  # neighbours are sought among this many frequent words
_CHUNK = 2000
_RARE = 3  # the word table's frequency, which is the log 2 of a count
# A list that matches more of the lexicon than this does so by chance.
_LOOSE_SHARE, _LOOSE_COUNT = 0.02, 100


class Resemblance:
    """The arrays have a row for each of the corpus's `keys`, and a column for each label.

    `shares` tells how many of a word's neighbours are on each list. `scores` sets that against
    what is usual for the list, so that a short one counts as much as a long one.
    """

    def __init__(self, corpus: WordCorpus, gazetteer: Gazetteer, table: WordTable) -> None:
        rows = table.rows(corpus.keys)
        self.listed = _listed(corpus, gazetteer)
        self.lettered = np.array([key[:1].isalpha() for key in corpus.keys])
        self.has_vector = (rows > 0) & self.lettered
        self.in_lexicon = table.prose[rows] >= IN_LEXICON
        self.rare = table.frequency[rows] <= _RARE
        by_chance = max(_LOOSE_SHARE * self.in_lexicon.sum(), _LOOSE_COUNT)
        self.loose = self.listed[self.in_lexicon].sum(axis=0) > by_chance  # for each label
        votes = self.listed & ~(self.in_lexicon[:, None] & self.loose)

        self.shares = np.zeros(votes.shape, dtype=np.float32)
        known = self.has_vector.nonzero()[0]
        known = known[np.argsort(-np.bincount(corpus.types)[known], kind="stable")]
        if len(known) > 1:
            self.shares[known] = _shares(table.vectors[rows[known]], votes[known])
        usual = [
            np.quantile(share[own], 0.7) if own.any() else 1
            for share, own in zip(self.shares[known].T, votes[known].T, strict=True)
        ]
        self.scores = (self.shares / np.maximum(usual, 1 / _NEIGHBOURS)).clip(0, 1)
        # A short list is believed. If it is mostly common words, as crops are, it means those too.
        of_common = 2 * self.listed[self.in_lexicon].sum(axis=0) >= self.listed.sum(axis=0)
        self.scores[self.listed & ~self.loose & (~self.in_lexicon[:, None] | of_common)] = 1

    def common(self) -> np.ndarray:
        """The words that are mostly not names, whatever the lists say."""
        own = (self.scores * self.listed).max(axis=1)
        unlike = self.has_vector & (self.scores.max(axis=1) < FAINT)
        return ~self.lettered | unlike | (self.in_lexicon & (own < CLEAR))


def _listed(corpus: WordCorpus, gazetteer: Gazetteer) -> np.ndarray:
    """Which lists have each word as a name by itself."""
    keys, labels = corpus.keys, corpus.tag_set.labels
    doc = gazetteer(Doc(corpus.docs[0].vocab, keys, sent_starts=[True] * len(keys)))
    listed = np.zeros((len(keys), len(labels)), dtype=bool)
    for span in doc.spans[SPANS_KEY]:
        listed[span.start, labels.index(span.label_)] = True
    return listed


def _shares(vectors: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """The words come most frequent first. One that is on several lists divides its vote."""
    vectors, votes = vectors.astype(np.float32), listed / listed.sum(axis=1, keepdims=True).clip(1)
    candidates, count = vectors[:_MOST_CANDIDATES], min(_NEIGHBOURS, len(vectors) // 8 + 1)
    shares = np.zeros(votes.shape, dtype=np.float32)
    for start in range(0, len(vectors), _CHUNK):
        distance = -vectors[start : start + _CHUNK] @ candidates.T
        np.fill_diagonal(distance[:, start:], np.inf)  # No word vouches for itself.
        nearest = distance.argpartition(count)[:, :count]
        shares[start : start + _CHUNK] = votes[nearest].mean(axis=1)
    return shares
