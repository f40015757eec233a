"""Which words of a corpus are probably names, from their spread over its documents alone."""

from collections import Counter
from collections.abc import Collection
from itertools import compress

import numpy as np

from ..corpus.counts import Counts
from .word_table import IN_LEXICON, WordTable

HEURISTICS = ("lexicon", "suffixes", "clusters", "phrases")
# Plural and future endings, folded. Names seldom take them.
_INFLECTIONS = ("ों", "ओं", "एं", "ें", "ियां", "ेंगे", "एंगे", "ेगा", "ेगी")
_NAME_CLUSTER, _COMMON_CLUSTER = 0.5, 0.2  # shares of a cluster's words that are on the list
_PLURAL_SHARE = 0.05  # even a name has the odd plural: गांधियों (Gandhis)
_STEPS = 100


class Nouns:
    """The words that a corpus mostly uses as nouns, and what speaks for or against each."""

    def __init__(self, counts: Counts, table: WordTable) -> None:
        self.counts = counts
        self.keys = sorted(
            key
            for key, times in counts.as_noun.items()
            if 2 * times >= counts.words[key] and key[:1].isalpha()
        )
        rows = table.rows(self.keys)
        self.common = table.prose[rows] >= IN_LEXICON
        self.inflected = np.array([_inflected(key, counts) for key in self.keys], dtype=bool)
        self.clusters = table.clusters[rows, -1]  # the finest ones; 0 for an unknown word

    def select(
        self, measure: str, threshold: float, heuristics: Collection[str] = HEURISTICS
    ) -> dict[str, int]:
        """The nouns above the threshold, pruned and extended, each with its count."""
        listed = self._listed(self.counts.measure(measure, self.keys) > threshold, heuristics)
        return {key: self.counts.words[key] for key in compress(self.keys, listed)}

    def best_threshold(
        self, measure: str, named: Counter[str], heuristics: Collection[str] = HEURISTICS
    ) -> float:
        """The threshold with the best F1, given how often each word is part of a name."""
        scores = self.counts.measure(measure, self.keys)
        mentions = self.counts.frequencies(self.keys)[0]
        right = np.array([named[key] for key in self.keys])

        def f1(threshold: float) -> float:
            listed = self._listed(scores > threshold, heuristics)
            return 2 * right[listed].sum() / max(mentions[listed].sum() + named.total(), 1)

        # Most words occur once and share one score, so the steps are over distinct scores.
        distinct = np.unique(scores)
        return float(max([-np.inf, *distinct[:: len(distinct) // _STEPS + 1]], key=f1))

    def _listed(self, above: np.ndarray, heuristics: Collection[str]) -> np.ndarray:
        allowed = ~(self.inflected & ("suffixes" in heuristics))
        listed = above & allowed & ~(self.common & ("lexicon" in heuristics))
        if "clusters" in heuristics:
            # A word among names is one even if the lexicon has it; one among common words is not.
            share = np.bincount(self.clusters, listed) / np.bincount(self.clusters).clip(1)
            share, known = share[self.clusters], self.clusters > 0
            listed &= ~known | (share >= _COMMON_CLUSTER)
            listed |= known & allowed & (share >= _NAME_CLUSTER)
        return listed


def _inflected(key: str, counts: Counts) -> bool:
    """Whether a word has an inflection, or often takes one: सड़कों and सड़क (roads, road)."""
    stem = key.rstrip("ाीे")
    plurals = sum(counts.words[plural] for plural in (stem + "ों", key + "ओं", stem + "ियों"))
    return key.endswith(_INFLECTIONS) or plurals > _PLURAL_SHARE * counts.words[key]
