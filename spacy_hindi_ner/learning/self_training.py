"""Label raw text with a trained pipeline, weighing each label by how far it can be trusted."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.labelled import WEIGHTS
from ..models.decoder import Decoder
from ..models.features import NETWORK_FEATURES
from ..models.panel import Panel
from ..models.trainers.network import network
from ..models.training import Recipe
from ..models.word_table import WordTable
from ..pipeline.evidence import with_evidence
from ..pipeline.tagger import find_tagger
from ..text.keys import label_ids
from ..text.words import Words, batches, words_of
from .confidence import WindowConfidence

# The paper's statistics of the words around, the model's own probabilities, or their product.
Confidence = Literal["window", "marginals", "both"]
_RECURRENCE = 4.0
_NETWORKS = 3
_PANEL_WORTH = 3  # times the labelled words: the most that a panel's labels may weigh
_FEATURES = [*NETWORK_FEATURES, "pos gazetteer clues global"]


def uses_panel(nlp: Language, own_labels: bool) -> bool:
    """Its own labels teach a linear model nothing. Networks see the word vectors too."""
    tagger = find_tagger(nlp)
    assert tagger.decoder
    linear = not tagger.decoder.model.weights.network
    return linear and not own_labels and len(tagger.word_table.keys) > 0


def label_raw(
    nlp: Language,
    labelled: Sequence[Doc],
    texts: Iterable[str],
    source: Confidence,
    own_labels: bool = False,
) -> Iterator[Doc]:
    """One Doc for each raw sentence that holds an entity, with each word's confidence.

    The others are left out: they are most of the text, and would only teach caution.
    """
    tagger = copy(find_tagger(nlp))
    assert tagger.decoder
    labellers = [tagger.decoder]
    if uses_panel(nlp, own_labels):
        labellers += _networks(with_evidence(nlp, labelled, tagger.name), tagger.word_table)
    # A name's other mentions are the one thing that raw text can tell which the model cannot.
    labellers = [replace(labeller, recurrence=_RECURRENCE) for labeller in labellers]
    tagger.decoder = Panel(labellers) if labellers[1:] else labellers[0]
    window = WindowConfidence(labelled)
    for batch in batches(nlp.pipe(map(nlp.tokenizer, texts), disable=[tagger.name])):
        tables, words = tagger.probabilities(batch), words_of(batch)
        labels, trust = words.column(ENT_TYPE), np.ones(len(words))
        if source != "marginals":
            trust *= window(words)
        if source != "window":
            by_label = np.concatenate([t[words.token_numbers(i)] for i, t in enumerate(tables)])
            chosen = labels[:, None] == label_ids(tagger.labels, words.strings)
            trust *= np.where(labels, (by_label * chosen).sum(axis=1), 1 - by_label.sum(axis=1))
        yield from _sentences(words, labels, trust.clip(0, 1))


def _networks(docs: Sequence[Doc], table: WordTable) -> Iterator[Decoder]:
    for seed in range(_NETWORKS):
        trainer = network(
            hidden=[192], dropout=0.25, learn_rate=0.003, row_learn_rate=0.02, seed=seed
        )
        yield Recipe(trainer, _FEATURES, table, min_count=2).fit(docs)


def as_prior(docs: Sequence[Doc], labelled: Sequence[Doc], by_panel: bool = False) -> Iterator[Doc]:
    """Every word counts by its confidence, up to a limit on what they all weigh together.

    Most neighbours speak for "no name", so each confidence is taken against the mean of its kind.
    """
    if not docs:
        return
    weights = np.concatenate([doc.user_data[WEIGHTS] for doc in docs])
    named = np.concatenate([doc.to_array(ENT_TYPE) > 0 for doc in docs])
    for kind in named, ~named:
        weights[kind] *= kind.sum() / max(weights[kind].sum(), 1e-9)
    limit = (_PANEL_WORTH if by_panel else 1) * sum(map(len, labelled))
    weights = np.minimum(1, weights * min(1, limit / len(weights)))
    for doc, end in zip(docs, accumulate(map(len, docs)), strict=True):
        weighed = doc.copy()
        weighed.user_data[WEIGHTS] = weights[end - len(doc) : end].tolist()
        yield weighed


def select(docs: Iterable[Doc], threshold: float) -> Iterator[Doc]:
    """The sentences whose mean confidence reaches the threshold, from then on fully trusted."""
    for doc in docs:
        if np.mean(doc.user_data[WEIGHTS]) >= threshold:
            chosen = doc.copy()
            chosen.user_data[WEIGHTS] = [1.0] * len(doc)
            yield chosen


def _sentences(words: Words, labels: np.ndarray, trust: np.ndarray) -> Iterator[Doc]:
    texts, iob = words.texts(), words.column(ENT_IOB)
    bounds = [*words.starts.nonzero()[0].tolist(), len(words)]
    for start, end in pairwise(bounds):
        if labels[start:end].any():
            doc = Doc(words.docs[0].vocab, texts[start:end])
            doc.from_array(
                [ENT_IOB, ENT_TYPE], np.column_stack((iob[start:end], labels[start:end]))
            )
            doc.user_data[WEIGHTS] = trust[start:end].round(3).tolist()
            yield doc
