"""hindi_tagger: the one component that decides, and writes `doc.ents`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.scorer import get_ner_prf
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import load_model

from ..corpus.labelled import WEIGHTS
from ..errors import InputError
from ..models.blas import one_thread
from ..models.decoder import Decoder
from ..models.model import Model
from ..models.tags import TagSet
from ..models.word_table import WordTable
from ..text.fold import fold
from ..text.keys import hashes
from ..text.words import Words, batches, words_of
from .component import Component
from .entities import given_entities, write_entities

DEFAULT_FEATURES = [
    "bias length lexicon prefix2 prefix3 suffix1 suffix2 suffix3 suffix4 cluster1024",
    "word@-2..2 shape@-1..1 cluster64@-2..2 cluster256@-1..1",
    "pos@-1..1 gazetteer@-1..1 clues@-1..1 global",
]


class Tagger(Component):
    """Entities that were set before it stay, and so do the names that the user listed."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.decoder: Decoder | None = None
        self.word_table = WordTable()
        self._seen = np.zeros(0, dtype=np.uint64)
        if not Span.has_extension("confidence"):
            Span.set_extension("confidence", default=None)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.decoder.tags.labels if self.decoder else ()

    @cached_property
    def seen_names(self) -> frozenset[int]:
        """A hash of the folded words, joined by spaces, of each entity that people labelled."""
        return frozenset(self._seen.tolist())

    def annotate(self, words: Words) -> None:
        self._decide(words)

    def probabilities(self, docs: Sequence[Doc]) -> list[np.ndarray]:
        """Set the entities, and return each token's probability of each of `labels`."""
        tables = []
        for batch in batches(docs):
            words = words_of(batch)
            by_word = np.split(self._decide(words, True), words.doc_bounds[1:-1])
            for number, doc in enumerate(batch):
                tables.append(np.zeros((len(doc), len(self.labels)), dtype=np.float32))
                tables[-1][words.token_numbers(number)] = by_word[number]
        return tables

    def _decide(self, words: Words, with_probabilities: bool = False) -> Any:
        if not self.decoder:
            raise InputError(f"{self.name} is not trained. Train it, or take it from hi_ner.")
        words.reread_sentences()
        with one_thread(len(words) * self.decoder.tags.size**2):
            decoding = self.decoder(words)
            probabilities = decoding.probabilities() if with_probabilities else None
            given = given_entities(words, decoding, self.labels)
            write_entities(words, decoding.entities(), self.labels)
        for doc, spans in zip(words.docs, given, strict=True):
            if spans:
                doc.set_ents(spans, default="unmodified")
        return probabilities

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        trainer: Callable | None = None,
        features: list[str] = DEFAULT_FEATURES,
        min_count: int = 1,
        base: str | None = None,
        resume: bool = False,
        lookups: dict[str, str | None] = {},  # noqa: B006
        recurrence: float | None = None,
    ) -> None:
        """Train. docs/components.md describes the settings."""
        # Imported here, so that loading a pipeline does not wait for training code.
        from ..models.trainers.crf import crf
        from ..models.training import Recipe, read_lookups
        from .evidence import with_evidence
        from .rehearsal import with_rehearsal

        docs = [example.reference for example in get_examples()]
        if not any(doc.ents for doc in docs):
            if self.decoder:
                return  # spaCy made up an example, as a bare `nlp.initialize()` does.
            raise InputError(
                f"{self.name} has no entities to learn from. To reuse a trained one, "
                'give it source = "hi_ner" in place of its factory.'
            )
        if nlp and nlp.config["training"]["max_epochs"] == -1:
            raise InputError(f"With max_epochs = -1, {self.name} would see 100 examples only.")
        source = find_tagger(load_model(base)) if base else self
        if resume and not source.decoder:
            raise InputError(f"There is nothing to resume: the tagger of {base} is not trained.")
        old = source.decoder if resume else None
        if nlp:
            docs = with_evidence(nlp, with_rehearsal(nlp, docs, old) if old else docs, self.name)
        recipe = Recipe(
            trainer or crf(),
            features,
            source.word_table,
            read_lookups(lookups),
            min_count,
            old,
        )
        decoder = recipe.fit(docs)
        if old:
            decoder.recurrence, decoder.calibration = old.recurrence, old.calibration
        if recurrence is not None:
            decoder.recurrence = recurrence
        self.set_decoder(decoder, docs, source._seen if resume else None)

    def set_decoder(
        self, decoder: Decoder, docs: Iterable[Doc] = (), seen: np.ndarray | None = None
    ) -> None:
        """Put a trained decoder in place. `docs` are those that it was trained on."""
        names = {
            " ".join(filter(None, (fold(token.text) for token in ent)))
            for doc in docs
            if WEIGHTS not in doc.user_data
            for ent in doc.ents
        }
        self._seen = np.union1d(hashes(list(names)), self._seen[:0] if seen is None else seen)
        self.decoder, self.word_table = decoder, decoder.model.extractor.table
        self.__dict__.pop("seen_names", None)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return get_ner_prf(examples)

    def get_state(self) -> dict[str, Any]:
        if not self.decoder:
            return {"word_table": vars(self.word_table)}
        return {
            "model": self.decoder.model.get_state(),
            "labels": list(self.labels),
            "recurrence": self.decoder.recurrence,
            "calibration": self.decoder.calibration,
            "seen": self._seen,
        }

    def set_state(self, state: dict[str, Any]) -> None:
        if "model" in state:
            model, tags = Model.from_state(state["model"]), TagSet(state["labels"])
            decoder = Decoder(model, tags, state["recurrence"], state["calibration"])
            self.set_decoder(decoder, seen=state["seen"])
        else:
            self.decoder, self.word_table = None, WordTable(**state["word_table"])


def find_tagger(nlp: Language) -> Tagger:
    for _, component in nlp.components:
        if isinstance(component, Tagger):
            return component
    raise InputError(f"The pipeline {nlp.meta['name']!r} has no hindi_tagger.")
