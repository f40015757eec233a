"""From a model's scores to entities, with the probability of each."""

from dataclasses import dataclass, field
from functools import cached_property
from math import exp

import numpy as np
from numpy.typing import ArrayLike

from ..text.cache import TypeCache
from ..text.fold import fold
from ..text.keys import KEYS
from ..text.words import Words
from .chain import IMPOSSIBLE, Chain, Moves, odds, runs
from .model import Model
from .tags import OUTSIDE, TagSet
from .word_table import IN_LEXICON

# Text with no sentence ends is cut this often, so that its pieces too are decoded side by side.
LONGEST_RUN = 1000
_RARE = 7  # log 2 of a count in the raw corpus
_RARE_PULL = 4


@dataclass
class Entities:
    starts: np.ndarray
    ends: np.ndarray
    labels: np.ndarray
    confidences: np.ndarray


@dataclass
class Decoder:
    """`recurrence` is how much a name gains, in log-odds, from a sure mention in its document.

    `calibration` is the slope and shift that are applied to the log-odds of each confidence.
    """

    model: Model
    tags: TagSet
    recurrence: float = 0.0
    calibration: list[float] = field(default_factory=lambda: [1.0, 0.0])

    def __post_init__(self) -> None:
        weights = self.model.weights
        self._set_moves(weights.transitions, weights.start, weights.end)
        self.pulls = TypeCache(self._pulls)

    def __call__(self, words: Words) -> "Decoding":
        return Decoding(self, words)

    def scores(self, batch: Words) -> tuple[np.ndarray, np.ndarray]:
        """The words that may be in an entity, and their tags' scores."""
        weights, scores = self.model.weights, self.model.sums(batch)
        if weights.network:
            return weights.network.scores(scores, batch.sentence_of)
        if weights.normalised:
            scores = _normalised(scores, weights.transitions, batch.starts)
        return np.arange(len(batch)), scores

    def _set_moves(self, transitions: np.ndarray, start: ArrayLike, end: ArrayLike) -> None:
        self.moves = Moves(np.where(self.tags.may_follow, transitions, IMPOSSIBLE))
        start = np.where(self.tags.opens, start, IMPOSSIBLE)
        end = np.where(self.tags.closes, end, IMPOSSIBLE)
        # What a word gains within a run, at its start, at its end, and alone.
        self.edges = np.array([0 * start, start, end, start + end], dtype=np.float32)

    def _pulls(self, texts: list[str]) -> np.ndarray:
        """How strongly each word's mentions pull one another.

        An everyday word is a name only where its own context says so. A rare one is nearly
        always the same thing throughout a document.
        """
        keys, table = list(map(fold, texts)), self.model.extractor.table
        rows = table.rows(keys)
        lettered = np.array([key[:1].isalpha() and key[-1] != "." for key in keys], dtype=bool)
        rare = (table.frequency[rows] < _RARE) & (table.prose[rows] < IN_LEXICON)
        # The network is surer of a wrong guess at a new word, so it takes more to move it.
        rare &= bool(self.model.weights.network) and len(table.keys) > 0
        return (lettered & (table.prose[rows] <= IN_LEXICON)) * np.where(rare, _RARE_PULL, 1)


class Decoding:
    """The tags' scores for the words of one batch that may be in an entity (`words`)."""

    def __init__(self, decoder: Decoder, batch: Words) -> None:
        self._decoder, self._size = decoder, len(batch)
        self.words, scores = decoder.scores(batch)
        self._firsts = runs(self.words, batch.starts)
        if len(self.words) > LONGEST_RUN:
            place = np.arange(len(self.words))
            self._firsts |= (place - np.maximum.accumulate(place * self._firsts)) % LONGEST_RUN == 0
        firsts = self._firsts.astype(np.intp)
        lasts = np.concatenate((firsts[1:], firsts[:1]))
        scores += decoder.edges.take(firsts + 2 * lasts, axis=0)
        self._scores = scores
        self._probabilities: np.ndarray | None = None
        if decoder.recurrence:
            self._add_recurrence(batch)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self._scores, self._firsts, self._decoder.moves)

    def rule_out(self, taken: np.ndarray) -> None:
        """Keep entities off the marked words of the batch."""
        self._scores[taken[self.words], OUTSIDE + 1 :] = IMPOSSIBLE
        self.__dict__.pop("_chain", None)

    def tag_probabilities(self) -> np.ndarray:
        """For every word of the batch, the probability of each tag."""
        found = np.zeros((self._size, self._decoder.tags.size), dtype=np.float32)
        found[:, OUTSIDE] = 1
        if len(self.words):
            found[self.words] = self._chain.marginals
        return found

    def probabilities(self) -> np.ndarray:
        """For every word of the batch, the probability of each label."""
        if self._probabilities is None:
            self._probabilities = np.zeros((self._size, len(self._decoder.tags.labels)), "f")
            if len(self.words):
                self._probabilities[self.words] = _by_label(self._chain.marginals)
        return self._probabilities

    def entities(self) -> Entities:
        tags = self._chain.best_tags() if len(self.words) else self.words
        starts, ends, labels = self._decoder.tags.spans(tags)
        if not len(starts):
            return Entities(starts, ends, labels, np.zeros(0))
        sure = np.maximum(self._chain.span_probabilities(tags, starts, ends), 1e-9)
        slope, shift = self._decoder.calibration
        confidences = 1 / (1 + np.maximum(1 / sure - 1, 1e-9) ** slope * exp(-shift))
        starts, ends = self.words.take(starts), self.words.take(ends - 1) + 1
        return Entities(starts, ends, labels, np.rint(confidences * 1e4) / 1e4)

    def _add_recurrence(self, batch: Words) -> None:
        """Draw each mention of a word towards the labels of its surest mentions."""
        keys = batch.lookup(KEYS, self.words)
        if len(set(keys.tolist())) == len(keys):
            return
        # Mentions of one word in one document get one value.
        mentions = keys.view(np.int64) + batch.doc_bounds.searchsorted(self.words, "right")
        rows = mentions.argsort()
        mentions = mentions.take(rows)
        again = np.zeros(len(rows) + 1, dtype=bool)
        again[1:-1] = mentions[1:] == mentions[:-1]
        repeated = (again[1:] | again[:-1]).nonzero()[0]
        pull = batch.lookup(self._decoder.pulls, self.words[rows[repeated]])
        repeated, pull = repeated[pull > 0], pull[pull > 0]
        if not len(repeated):
            return
        rows, first = rows[repeated], ~again[repeated]
        if self._decoder.model.weights.network:
            # Each word's own scores are a good enough guess here, and spare a second decoding.
            own = odds(self._scores[rows])
        else:
            # A linear model keeps much of a tag's prior in its transitions.
            own = Chain(self._scores, self._firsts, self._decoder.moves).marginals[rows]
        own = _by_label(own) / np.einsum("ij->i", own)[:, None]
        best = np.maximum.reduceat(own, first.nonzero()[0])[first.cumsum() - 1]
        gain = self._decoder.recurrence * pull[:, None] * (best - own)
        self._scores[rows, 1:] += gain.round(3).repeat(4, 1)


def _by_label(by_tag: np.ndarray) -> np.ndarray:
    return by_tag[:, 1::4] + by_tag[:, 2::4] + by_tag[:, 3::4] + by_tag[:, 4::4]


def _normalised(scores: np.ndarray, transitions: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """A MEMM's normaliser depends only on the tag before, so it joins the scores of that word."""
    scores = scores - scores.max(axis=1, keepdims=True)
    totals = np.log(np.exp(scores, dtype=np.float64) @ np.exp(transitions.T, dtype=np.float64))
    scores[:-1] -= np.where(starts[1:, None], 0, totals[1:])
    return scores
