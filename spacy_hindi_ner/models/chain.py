"""Viterbi and forward-backward over many runs of words at once. Every trainer's model uses it."""

from functools import cached_property, lru_cache
from itertools import accumulate
from math import isqrt

import numpy as np

IMPOSSIBLE = -1e4


class Chain:
    """Runs of words laid end to end: `scores` has a row a word; `firsts` marks each run's start.

    Inside, the runs stand side by side, longest first, so that one NumPy call takes them all
    one word further.
    """

    def __init__(self, scores: np.ndarray, firsts: np.ndarray, transitions: np.ndarray) -> None:
        starts = firsts.nonzero()[0]
        self._run = run = firsts.cumsum() - 1
        step = np.arange(len(firsts)) - starts.take(run)
        # By step, then longest run first. The sort is stable, so equal runs keep their order.
        order = (step * len(firsts) - np.bincount(run).take(run)).argsort(kind="stable")
        self._place = np.empty_like(order)
        self._place[order] = np.arange(len(order))
        bounds = [0, *accumulate(np.bincount(step).tolist())]
        self._width = len(starts)
        # For each step after the first: the rows of the words before, and of the words at it.
        self._steps = [
            (slice(before, before + end - start), slice(start, end))
            for before, start, end in zip(bounds, bounds[1:], bounds[2:], strict=False)
        ]
        self._firsts, self._transitions = firsts, transitions
        self._scores = scores.take(order, axis=0)

    def best_tags(self) -> np.ndarray:
        """The most probable tags of each run."""
        marginals = self.marginals
        tags = marginals.argmax(axis=1)
        # If a run's likeliest tags are together more likely than not, no path can beat them.
        doubt = np.bincount(self._run, 1 - marginals[np.arange(len(tags)), tags])
        unsure = (doubt >= 0.5)[self._run].nonzero()[0]
        if len(unsure):
            scores = self._scores[self._place[unsure]]
            tags[unsure] = Chain(scores, self._firsts[unsure], self._transitions).viterbi()
        return tags

    def viterbi(self) -> np.ndarray:
        best, moves = self._scores.copy(), self._transitions.astype(self._scores.dtype)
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
        steps = np.ones(len(tags) + 1)
        steps[1:-1] = moves[tags[:-1], tags[1:]] * emitted.take(at[1:])
        steps[starts] = forward.take(at.take(starts))
        products = np.multiply.reduceat(steps, np.array((starts, ends)).T.ravel())[::2]
        return products * backward.take(at.take(ends - 1))

    @cached_property
    def _messages(self) -> tuple[np.ndarray, ...]:
        """Rescaled at every word, so that no length of run underflows."""
        moves = _moves(self._transitions.tobytes(), self._transitions.dtype)
        emitted = odds(self._scores).astype(np.float64)
        forward, backward = emitted.copy(), np.ones(emitted.shape)
        ones, opening = np.ones((len(moves), 1)), forward[: self._width]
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


@lru_cache(maxsize=8)
def _moves(transitions: bytes, kind: np.dtype) -> np.ndarray:
    """Cached, as the exponential of so many impossible moves is dear beside a short text."""
    flat = np.exp(np.frombuffer(transitions, kind), dtype=np.float64)
    return flat.reshape(isqrt(len(flat)), -1)


def odds(scores: np.ndarray) -> np.ndarray:
    """Each tag's odds against the best of its row."""
    best = scores[np.arange(len(scores)), scores.argmax(axis=1), None]  # quicker than max
    # The floor keeps float32 out of its slow subnormal range.
    return np.exp(np.maximum(scores - best, -80))


def runs(words: np.ndarray, sentence_starts: np.ndarray) -> np.ndarray:
    """Which of these words start a run: a stretch of them with no gap, within one sentence."""
    firsts = sentence_starts[words]
    firsts[1:] |= words[1:] != words[:-1] + 1
    firsts[:1] = True
    return firsts
