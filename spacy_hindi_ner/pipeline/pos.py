"""hindi_pos: coarse parts of speech, as evidence for the other components."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import SPACE
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import InputError
from ..models.dataset import Dataset, Labels
from ..models.model import Model
from ..models.templates import Extractor
from ..models.trainers.classifiers import maxent
from ..models.word_table import WordTable
from ..text.words import Words, batches
from .component import Component

FEATURES = ["shape suffix2 lexicon", "word@-1..1 cluster256@-1..1 cluster64 cluster1024"]


class PartsOfSpeech(Component):
    """A MaxEnt model that decides each word alone. It replaces any earlier `token.pos`."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.model: Model | None = None
        self._tags = np.zeros(0, dtype=np.int64)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None) -> None:
        docs = [eg.reference for eg in get_examples() if eg.reference.has_annotation("POS")]
        if docs and not self.model:
            self.fit(docs, WordTable())

    def fit(self, docs: Iterable[Doc], table: WordTable) -> None:
        """Train on Docs with gold `token.pos`."""
        all_words = [Words(batch) for batch in batches(docs)]
        self._tags = np.unique(np.concatenate([w.column(POS) for w in all_words])).astype(np.int64)
        # The vectors are the bulk of the table, and a linear model has no use for them.
        extractor = Extractor(
            FEATURES, WordTable(**vars(table) | {"vectors": table.vectors[:, :0]}), {}
        )
        parts = []
        for words in all_words:
            allowed = words.column(POS).astype(np.int64)[:, None] == self._tags
            parts.append(
                (extractor, words, Labels(allowed.argmax(1), allowed, np.ones(len(words))))
            )
        data = Dataset.build(extractor, parts)
        self.model = data.model(maxent(c=2.0, previous_tag=False)(data))

    def annotate(self, words: Words) -> None:
        if not self.model:
            raise InputError(f"{self.name} is not trained. Take it from hi_ner with source=.")
        best = (self.model.sums(words) + self.model.weights.start).argmax(axis=1)
        words.set_columns([POS], words.for_tokens(self._tags.take(best), SPACE))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return Scorer.score_token_attr(examples, "pos")

    def get_state(self) -> dict[str, Any]:
        return {"model": self.model and self.model.get_state(), "tags": self._tags}

    def set_state(self, state: dict[str, Any]) -> None:
        self.model = state["model"] and Model.from_state(state["model"])
        self._tags = state["tags"]
