"""Viterbi and forward-backward over many runs of words at once. Every trainer's model uses it."""

from functools import cached_property
from itertools import pairwise

import numpy as np

IMPOSSIBLE = -1e4


class Chain:
    """Runs of words laid end to end: `scores` has a row a word, and `firsts` marks each run's start.

    Inside, the runs stand side by side, longest first, so that one NumPy call takes them all
    one word further.
    """

    def __init__(self, scores: np.ndarray, firsts: np.ndarray, transitions: np.ndarray) -> None:
        starts = firsts.nonzero()[0]
        run = firsts.cumsum() - 1
        step = np.arange(len(firsts)) - starts[run]
        rank = (-np.bincount(run)).argsort(kind="stable").argsort()
        bounds = np.concatenate(([0], np.bincount(step).cumsum()))
        self._place = bounds[step] + rank[run]
        self._width = len(starts)
        # For each step after the first: the rows of the words before, and of the words at it.
        self._steps = [
            (slice(before, before + end - start), slice(start, end))
            for (before, start), end in zip(
                pairwise(bounds.tolist()), bounds[2:].tolist(), strict=False
            )
        ]
        self._firsts, self._transitions = firsts, transitions
        self._scores = np.empty_like(scores)
        self._scores[self._place] = scores

    def best_tags(self) -> np.ndarray:
        best, into = self._scores.copy(), self._transitions.T.astype(self._scores.dtype)
        for before, here in self._steps:
            best[here] += (best[before].T[:, :, None] + into.T[:, None, :]).max(axis=0)
        tags = best.argmax(axis=1)
        for before, here in reversed(self._steps):
            tags[before] = (best[before] + into[tags[here]]).argmax(axis=1)
        return tags[self._place]

    def marginals(self) -> np.ndarray:
        """Each tag's probability at each word."""
        forward, backward, _, _ = self._messages
        return (forward * backward)[self._place]

    def expected_transitions(self, weights: np.ndarray) -> np.ndarray:
        """How often each tag is expected to follow each other, with a weight for each word."""
        forward, _, onward, moves = self._messages
        later = (~self._firsts).nonzero()[0]
        return moves * (
            forward[self._place[later - 1]].T @ (onward[self._place[later]] * weights[later, None])
        )

    def span_probabilities(
        self, tags: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> np.ndarray:
        """The probability that the words of each stretch have exactly the given tags."""
        forward, backward, onward, moves = self._messages
        place = self._place
        # Given the text, the tags are a Markov chain: a marginal, then one factor a step.
        steps = np.ones(len(tags) + 1)
        later = (~self._firsts).nonzero()[0]
        before, here = tags[later - 1], tags[later]
        steps[later] = moves[before, here] * onward[place[later], here]
        steps[later] /= np.maximum(backward[place[later - 1], before], 1e-300)
        first = place[starts], tags[starts]
        steps[starts] = forward[first] * backward[first]
        return np.multiply.reduceat(steps, np.stack((starts, ends), axis=1).ravel())[::2]

    @cached_property
    def _messages(self) -> tuple[np.ndarray, ...]:
        """Rescaled at every word, so that no length of run underflows."""
        moves = np.exp(self._transitions, dtype=np.float64)
        onward = np.exp(self._scores - self._scores.max(axis=1, keepdims=True), dtype=np.float64)
        forward, backward = onward.copy(), np.ones_like(onward)
        forward[: self._width] /= forward[: self._width].sum(axis=1, keepdims=True)
        for before, here in self._steps:
            reached = forward[before] @ moves
            onward[here] /= np.einsum("ij,ij->i", reached, onward[here])[:, None]
            np.multiply(reached, onward[here], out=forward[here])
        for before, here in reversed(self._steps):
            onward[here] *= backward[here]
            np.matmul(onward[here], moves.T, out=backward[before])
        return forward, backward, onward, moves


def runs(words: np.ndarray, sentence_starts: np.ndarray) -> np.ndarray:
    """Which of these words start a run: a stretch of them with no gap, within one sentence."""
    firsts = sentence_starts[words]
    firsts[1:] |= words[1:] != words[:-1] + 1
    firsts[:1] = True
    return firsts
