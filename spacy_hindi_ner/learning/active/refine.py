"""Train a tagger further on a few answers, without losing what it knows."""

from dataclasses import replace

import numpy as np

from ...errors import InputError
from ...models.decoder import Decoder
from ...models.tags import OUTSIDE
from ...models.trainers.network import network
from ..word_corpus import UNKNOWN
from .pool import Pool

_OTHER_WORDS = 40_000  # drawn from the sentences with no answer
# Of the labels that nobody checked. Missed names hide among the others, so those count least.
_NAME_WEIGHT, _OUTSIDE_WEIGHT = 0.03, 0.015


def refine(pool: Pool) -> Decoder:
    """The pool's other labels hold the tagger steady, and weigh far less than an answer."""
    corpus, base, (tags, checked) = pool.corpus, pool.decoder, pool.tags()
    if not checked.any():
        raise InputError(f"{pool.queue.path} has no answers yet. Run hi-ner annotate on it.")
    _doubt_other_mentions(pool, tags, checked)
    answered = corpus.in_sentence_with(checked)
    others = corpus.sample(~answered, _OTHER_WORDS, np.random.default_rng(checked.sum()))
    weights = np.where(tags > OUTSIDE, _NAME_WEIGHT, _OUTSIDE_WEIGHT).astype(np.float32)
    if not pool.labelled:
        # The tagger's own guesses should not harden its doubts.
        for here, chances in corpus.probabilities(base):
            weights[here] *= chances[np.arange(len(chances)), tags[here].clip(0)] ** 2
    weights[checked] = 1
    data = corpus.dataset(base.model.extractor, tags, answered | others, weights, base.model)
    trainer = network(epochs=4, min_steps=100, learn_rate=0.0015, row_learn_rate=0.04)
    return replace(base, model=data.model(trainer(data)), tags=corpus.tag_set)


def _doubt_other_mentions(pool: Pool, tags: np.ndarray, checked: np.ndarray) -> None:
    """Where answers never gave a word its present tag, its other mentions must not outvote them."""
    corpus = pool.corpus
    given = np.zeros((len(corpus.keys), corpus.tag_set.size), dtype=bool)
    given[corpus.types[checked], tags[checked]] = True
    doubted = np.isin(corpus.types, corpus.types[checked]) & ~given[corpus.types, tags] & ~checked
    for start, end, _ in corpus.spans(tags):
        doubted[start:end] = doubted[start:end].any()
    tags[doubted] = UNKNOWN
