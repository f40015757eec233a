"""Viterbi and forward-backward over many runs of words at once. Every trainer's model uses it."""

from functools import cached_property
from itertools import accumulate

import numpy as np

IMPOSSIBLE = -1e4


class Moves:
    """The score of each tag after each other, and what every chain derives from those."""

    def __init__(self, scores: np.ndarray) -> None:
        self.scores = scores.astype(np.float32)
        self.odds = np.exp(scores, dtype=np.float64)
        self.ones = np.ones((len(scores), 1))  # A product with these is quicker than a sum.


class Chain:
    """Runs of words laid end to end: `scores` has a row a word; `firsts` marks each run's start.

    Inside, the runs stand side by side, longest first, so that one NumPy call takes them all
    one word further.
    """

    def __init__(self, scores: np.ndarray, firsts: np.ndarray, moves: Moves) -> None:
        self._starts = starts = firsts.nonzero()[0]
        self._lengths = lengths = np.concatenate((starts[1:], [len(firsts)])) - starts
        longest_first = starts.take((-lengths).argsort())
        ending = np.bincount(lengths).tolist()[1:]
        widths = list(accumulate(reversed(ending)))[::-1]  # how many runs reach each step
        order = np.concatenate([longest_first[:width] + step for step, width in enumerate(widths)])
        self._place = np.empty(len(order), dtype=np.intp)
        self._place.put(order, np.arange(len(order)))
        bounds = [0, *accumulate(widths)]
        # For each step after the first: the rows of the words before, and of the words at it.
        self._steps = [
            (slice(before, before + end - start), slice(start, end))
            for before, start, end in zip(bounds, bounds[1:], bounds[2:], strict=False)
        ]
        self._firsts, self._moves = firsts, moves
        self._scores = scores.take(order, axis=0)

    def best_tags(self) -> np.ndarray:
        """The most probable tags of each run."""
        marginals = self.marginals
        tags = marginals.argmax(axis=1)
        # A run's likeliest tags have a chance of at least 1 less the sum of their doubts, and any
        # other path at most that of the greatest doubt.
        doubt = 1 - _at(marginals, tags)
        risk = np.add.reduceat(doubt, self._starts) + np.maximum.reduceat(doubt, self._starts)
        if np.count_nonzero(risky := risk >= 1):
            unsure = risky.repeat(self._lengths).nonzero()[0]
            scores = self._scores.take(self._place.take(unsure), axis=0)
            tags[unsure] = Chain(scores, self._firsts.take(unsure), self._moves).viterbi()
        return tags

    def viterbi(self) -> np.ndarray:
        best, moves = self._scores.copy(), self._moves.scores
        for before, here in self._steps:
            best[here] += (best[before].T[:, :, None] + moves[:, None, :]).max(axis=0)
        tags = best.argmax(axis=1)
        for before, here in reversed(self._steps):
            tags[before] = (best[before] + moves.T[tags[here]]).argmax(axis=1)
        return tags[self._place]

    @cached_property
    def marginals(self) -> np.ndarray:
        """Each tag's probability at each word."""
        forward, backward, _, _ = self._messages
        return (forward * backward).take(self._place, axis=0)

    def expected_transitions(self, weights: np.ndarray) -> np.ndarray:
        """How often each tag is expected to follow each other, with a weight for each word."""
        forward, backward, emitted, moves = self._messages
        later = (~self._firsts).nonzero()[0]
        before, here = self._place[later - 1], self._place[later]
        return moves * (forward[before].T @ (emitted[here] * backward[here] * weights[later, None]))

    def span_probabilities(
        self, tags: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> np.ndarray:
        """The probability that the words of each stretch have exactly the given tags."""
        forward, backward, emitted, moves = self._messages
        at = self._place * len(moves) + tags
        # The way to the first word, one factor a step, and the way on from the last.
        steps = np.zeros(len(tags) + 1)
        steps[1:-1] = moves.take(tags[:-1] * len(moves) + tags[1:]) * emitted.take(at[1:])
        steps.put(ends, 0)  # or the unused products between the stretches could overflow
        steps.put(starts, forward.take(at.take(starts)))
        products = np.multiply.reduceat(steps, np.array((starts, ends)).T.ravel())[::2]
        return products * backward.take(at.take(ends - 1))

    @cached_property
    def _messages(self) -> tuple[np.ndarray, ...]:
        """Rescaled at every word, so that no length of run underflows."""
        moves, ones = self._moves.odds, self._moves.ones
        emitted = odds(self._scores).astype(np.float64)
        forward, backward = emitted.copy(), np.empty(emitted.shape)
        backward.fill(1)
        opening = forward[: len(self._starts)]
        opening /= opening.dot(ones)
        for before, here in self._steps:
            reached, ahead = forward[here], emitted[here]
            forward[before].dot(moves, reached)
            reached *= ahead
            total = reached.dot(ones)
            reached /= total
            ahead /= total
        for before, here in reversed(self._steps):
            (emitted[here] * backward[here]).dot(moves.T, backward[before])
        return forward, backward, emitted, moves


def _at(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return rows.take(np.arange(0, rows.size, rows.shape[1]) + columns)


def odds(scores: np.ndarray) -> np.ndarray:
    """Each tag's odds against the best of its row."""
    best = _at(scores, scores.argmax(axis=1))[:, None]  # quicker than max
    # The floor keeps float32 out of its slow subnormal range.
    return np.exp(np.maximum(scores - best, -80))


def runs(words: np.ndarray, sentence_starts: np.ndarray) -> np.ndarray:
    """Which of these words start a run: a stretch of them with no gap, within one sentence."""
    firsts = sentence_starts.take(words)
    firsts[1:] |= words[1:] != words[:-1] + 1
    firsts[:1] = True
    return firsts
