"""Train a tagger further on a few answers, without losing what it knows."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..models.decoder import Decoder
from ..models.trainers.network import network
from .pool import Pool
from .word_corpus import UNKNOWN

_OTHER_WORDS = 40_000  # drawn from the sentences with no answer
_UNCHECKED_WEIGHT = 0.1


def refine(pool: Pool) -> Decoder:
    """The pool's other labels hold the tagger steady, and weigh far less than an answer."""
    corpus, base, (tags, checked) = pool.corpus, pool.decoder, pool.tags()
    if not checked.any():
        raise InputError(f"{pool.queue.path} has no answers yet. Run hi-ner annotate on it.")
    _doubt_other_mentions(pool, tags, checked)
    answered = corpus.in_sentence_with(checked)
    others = corpus.sample(~answered, _OTHER_WORDS, np.random.default_rng(0))
    weights = np.where(checked, 1, _UNCHECKED_WEIGHT).astype(np.float32)
    data = corpus.dataset(base.model.extractor, tags, answered | others, weights, base.model)
    trainer = network(epochs=4, min_steps=100, learn_rate=0.001, row_learn_rate=0.02)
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
