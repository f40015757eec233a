"""Labelled words as numbered features: what every trainer takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError, require
from ..text.keys import KEYS, find
from ..text.words import Words
from .model import Model, Weights
from .tags import OUTSIDE, TagSet
from .templates import Extractor, Template

_NEVER = -50.0


@dataclass
class Labels:
    """For each word of a batch."""

    tags: np.ndarray
    allowed: np.ndarray  # every tag that the annotation leaves open, the given one included
    weights: np.ndarray  # how far the tag can be trusted, from 0 to 1
    guide: np.ndarray | None = None  # as in `Dataset`


@dataclass
class Dataset:
    extractor: Extractor
    ids: np.ndarray  # of all features, sorted; feature number i + 1 is `ids[i]`, and 0 is none
    columns: list[Template]
    features: np.ndarray  # a row of feature numbers for each word
    table_rows: np.ndarray  # each word's row in the word table
    starts: np.ndarray  # True at each sentence's first word
    tags: np.ndarray
    allowed: np.ndarray
    weights: np.ndarray
    tag_set: TagSet | None = None  # None where the tags are not entities
    base: Model | None = None  # a model to go on from; its tags are the first of ours
    # Scores that choose among a word's allowed tags, or a row of NaN. They are those of the model
    # that labelled it, or else the base's, which stops forgetting.
    guide: np.ndarray | None = None

    @classmethod
    def build(
        cls,
        extractor: Extractor,
        parts: Iterable[tuple[Extractor, Words, Labels]],
        min_count: int = 1,
        tag_set: TagSet | None = None,
        base: Model | None = None,
    ) -> "Dataset":
        """Each part names its own extractor, since features fitted to labels differ by fold."""
        columns, blocks, per_word, guides = [], [], [], []
        for of_part, words, labels in parts:
            ids = of_part.ids(words, extractor.templates)
            columns = [t for t, b in zip(extractor.templates, ids, strict=True) for _ in b.T]
            distinct, which = np.unique(np.concatenate(ids, axis=1), return_inverse=True)
            blocks.append((distinct, which.astype(np.int32).reshape(len(words), len(columns))))
            table_rows = find(extractor.table.keys, words.lookup(KEYS))
            per_word.append((table_rows, words.starts, labels.tags, labels.allowed, labels.weights))
            guides.append(_guide(labels, base, words))
        all_ids, which = np.unique(np.concatenate([d for d, _ in blocks]), return_inverse=True)
        counts = np.concatenate([np.bincount(block.ravel()) for _, block in blocks])
        all_ids = all_ids[(np.bincount(which, counts) >= min_count) & (all_ids != 0)]
        all_ids = np.union1d(all_ids, base.ids) if base else all_ids
        features = np.concatenate([find(all_ids, d).astype(np.int32)[block] for d, block in blocks])
        table_rows, starts, tags, allowed, weights = map(
            np.concatenate, zip(*per_word, strict=True)
        )
        return cls(
            extractor,
            all_ids,
            columns,
            features,
            table_rows,
            starts,
            tags,
            allowed,
            weights,
            tag_set,
            base,
            _joined(guides, [part[3].shape for part in per_word]),
        )

    @property
    def tag_count(self) -> int:
        return self.allowed.shape[1]

    def previous_tags(self) -> np.ndarray:
        """The tag before each word; `tag_count` before a sentence's first."""
        return np.where(self.starts, self.tag_count, np.roll(self.tags, 1))

    def sentences(self) -> Sequence[slice]:
        bounds = [*self.starts.nonzero()[0].tolist(), len(self.starts)]
        return list(map(slice, bounds, bounds[1:]))

    def model(self, weights: Weights) -> Model:
        """The trained model, less the features that ended with no weight."""
        if weights.network is None:
            # A linear trainer leaves a tag that it never saw at 0, which could win.
            unseen = np.bincount(self.tags, minlength=self.tag_count) == 0
            weights.transitions[:, unseen] = _NEVER
            weights.start = np.where(unseen, _NEVER, weights.start).astype(np.float32)
        used = weights.rows[1:].any(axis=1)
        rows = weights.rows[np.append(True, used)]
        return Model(self.extractor, self.ids[used], replace(weights, rows=rows))


def _guide(labels: Labels, base: Model | None, words: Words) -> np.ndarray | None:
    if not base:
        return labels.guide
    if not base.weights.network:
        raise InputError("Only a network can be trained further. Choose another config or base.")
    scores = np.full(labels.allowed.shape, _NEVER, dtype=np.float16)
    scores[:, OUTSIDE] = 0
    passed, found = base.weights.network.scores(base.sums(words), words.sentence_of)
    scores[passed, : found.shape[1]] = found
    return (
        scores if labels.guide is None else np.where(np.isnan(labels.guide), scores, labels.guide)
    )


def _joined(guides: list[np.ndarray | None], shapes: list[tuple[int, ...]]) -> np.ndarray | None:
    if all(guide is None for guide in guides):
        return None
    parts = zip(guides, shapes, strict=True)
    return np.concatenate([no_guide(shape) if guide is None else guide for guide, shape in parts])


def no_guide(shape: tuple[int, ...]) -> np.ndarray:
    return np.full(shape, np.nan, dtype=np.float16)


def sparse_rows(features: np.ndarray, width: int) -> Any:
    """A SciPy matrix with a 1 for each feature number but 0."""
    bounds = np.arange(len(features) + 1, dtype=np.int32) * features.shape[1]
    values = (features != 0).astype(np.float32).ravel()
    make = require("scipy.sparse", "train").csr_matrix
    return make((values, features.astype(np.int32).ravel(), bounds), (len(features), width))


Trainer = Callable[[Dataset], Weights]
