from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_hindi_ner.models.chain import Chain, Moves
from spacy_hindi_ner.models.decoder import _normalised

TAGS = 3


def every_path(scores, transitions):
    paths = np.array(list(product(range(TAGS), repeat=len(scores))))
    totals = scores[np.arange(len(scores)), paths].sum(1)
    totals += transitions[paths[:, :-1], paths[:, 1:]].sum(1)
    return paths, np.exp(totals) / np.exp(totals).sum()


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0, 1000))
def test_agrees_with_trying_every_path(lengths, seed):
    rng, ends = np.random.default_rng(seed), np.cumsum(lengths)
    scores, transitions = rng.normal(0, 2, (ends[-1], TAGS)), rng.normal(0, 2, (TAGS, TAGS))
    starts = ends - lengths
    chain = Chain(scores, np.isin(np.arange(ends[-1]), starts), Moves(transitions))
    best, moves = chain.best_tags(), np.zeros((TAGS, TAGS))
    tails = np.maximum(starts, ends - 2)
    spans = chain.span_probabilities(best, tails, ends)
    for start, end, tail, span in zip(starts, ends, tails, spans, strict=True):
        paths, chances = every_path(scores[start:end], transitions)
        assert best[start:end].tolist() == paths[chances.argmax()].tolist()
        marginals = np.einsum("p,pwt->wt", chances, np.eye(TAGS)[paths])
        assert chain.marginals[start:end] == pytest.approx(marginals)
        assert span == pytest.approx(
            chances[(paths[:, tail - start :] == best[tail:end]).all(1)].sum()
        )
        np.add.at(moves, (paths[:, :-1], paths[:, 1:]), chances[:, None])
    assert chain.expected_transitions(np.ones(ends[-1])) == pytest.approx(moves)


def test_a_long_run_does_not_underflow():
    scores = np.random.default_rng(0).normal(0, 30, (3000, TAGS))
    marginals = Chain(scores, np.arange(3000) == 0, Moves(np.eye(TAGS))).marginals
    assert marginals.sum(axis=1) == pytest.approx(1)


def test_a_memm_gets_the_product_of_its_local_distributions():
    rng = np.random.default_rng(0)
    scores, transitions = rng.normal(0, 2, (2, TAGS)), rng.normal(0, 2, (TAGS, TAGS))
    first, second = np.exp(scores[0]), np.exp(scores[1] + transitions)
    joint = (first / first.sum())[:, None] * second / second.sum(axis=1, keepdims=True)
    starts = np.array([True, False])
    chain = Chain(_normalised(scores, transitions, starts), starts, Moves(transitions))
    assert chain.marginals == pytest.approx(np.stack((joint.sum(1), joint.sum(0))))
