"""From labelled Docs to a trained decoder."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from ..corpus.files import read_lines
from ..corpus.labelled import DOUBTS, WEIGHTS
from ..errors import InputError
from ..text.fold import fold
from ..text.words import Words, batches
from .chain import IMPOSSIBLE
from .dataset import Dataset, Labels, Trainer, no_guide
from .decoder import Decoder
from .fitted import FITTED_FEATURES, FOLDS
from .tags import TagSet
from .templates import Extractor, Lookups, parse
from .word_table import WordTable


@dataclass
class Recipe:
    """What to train. With a `base`, training goes on from its weights, labels and features."""

    trainer: Trainer
    features: Sequence[str] = ()
    table: WordTable = field(default_factory=WordTable)
    lookups: Lookups = field(default_factory=dict)
    min_count: int = 1
    base: Decoder | None = None

    def fit(self, docs: Sequence[Doc]) -> Decoder:
        """The Docs hold their gold entities, and the evidence of the components before."""
        data = self.dataset(docs)
        assert data.tag_set
        return Decoder(data.model(self.trainer(data)), data.tag_set)

    def dataset(self, docs: Sequence[Doc]) -> Dataset:
        old = self.base.tags.labels if self.base else ()
        tags = TagSet(dict.fromkeys((*old, *TagSet.from_docs(docs).labels)))
        if not any(doc.ents for doc in docs):
            raise InputError("The training data holds no entities.")
        if self.base:
            extractor = self.base.model.extractor
            parts = ((extractor, *part) for part in _labelled(docs, tags))
            return Dataset.build(extractor, parts, self.min_count, tags, self.base.model)

        names = {name for template in parse(self.features) for name, _ in template}
        fitted = sorted(names & FITTED_FEATURES.keys())
        count = FOLDS if fitted else 1
        cuts = [len(docs) * i // count for i in range(count + 1)]
        folds = [list(_labelled(docs[a:b], tags)) for a, b in pairwise(cuts)]

        def without(left_out: int | None) -> Extractor:
            rest = [part for i, fold in enumerate(folds) if i != left_out for part in fold]
            seen = [(words, tags.label_of[labels.tags]) for words, labels in rest if fitted]
            lookups = self.lookups | {name: FITTED_FEATURES[name](seen) for name in fitted}
            return Extractor(self.features, self.table, lookups)

        by_fold = zip(map(without, range(count)), folds, strict=True)
        parts = ((extractor, *part) for extractor, fold in by_fold for part in fold)
        return Dataset.build(without(None), parts, self.min_count, tags)


def _labelled(docs: Sequence[Doc], tag_set: TagSet) -> Iterator[tuple[Words, Labels]]:
    for batch in batches(docs):
        words, per_doc = Words(batch), []
        for number, doc in enumerate(batch):
            tokens = words.token_numbers(number)
            trust = np.array(doc.user_data.get(WEIGHTS, [1.0] * len(doc)), dtype=np.float32)
            per_doc.append((*tag_set.gold(doc, tokens), trust[tokens]))
        labels = Labels(*map(np.concatenate, zip(*per_doc, strict=True)))
        if any(DOUBTS in doc.user_data for doc in batch):
            _add_doubts(labels, words, tag_set)
        # No sentence starts inside a gold entity, whatever the splitter thought.
        words.starts = words.starts & tag_set.opens[labels.tags]
        if len(words):
            yield words, labels


def _add_doubts(labels: Labels, words: Words, tag_set: TagSet) -> None:
    """Where a labeller was in doubt, its scores take the place of its one tag."""
    labels.guide = no_guide(labels.allowed.shape)
    for doc, offset in zip(words.docs, words.offsets, strict=False):
        if doubts := doc.user_data.get(DOUBTS):
            rows = words.tokens.searchsorted(offset + doubts["tokens"])
            scores = tag_set.take_scores(doubts["scores"], doubts["labels"])
            labels.guide[rows], labels.allowed[rows] = scores, scores > IMPOSSIBLE


def read_lookups(paths: Mapping[str, str | Path | None]) -> Lookups:
    """Each file has a word, a tab and that word's value a line. No file is an empty table."""
    lookups: Lookups = {name: {} for name in paths}
    for name, path in paths.items():
        for number, line in enumerate(read_lines(Path(path)) if path else (), start=1):
            word, tab, value = line.partition("\t")
            if line.strip() and not tab:
                raise InputError(f"{path}:{number}: expected a word, a tab and a value.")
            lookups[name][fold(word)] = value.strip()
    return lookups
